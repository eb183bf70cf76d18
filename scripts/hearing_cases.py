"""The recordings of real voices that the hearing benchmark plays, each with what the host expects of it."""

import csv
import heapq
import zlib
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np

from scripts.hearing_room import read, silence, speech_power
from voicehive.deck import built_in
from voicehive.fsm.commands import COMMANDS
from voicehive.fsm.hivemind.conversation import HiveMind
from voicehive.lexicon import sound_similarity
from voicehive.lexicon.numbers import number_words, parse_number
from voicehive.lexicon.sounds import ways_to_say
from voicehive.messages import Expectation, Heard
from voicehive.understanding.context import Context
from voicehive.understanding.interpreting import interpret
from voicehive.understanding.segmenting import is_expected, thing_key

SCORE = Expectation("score", "score", high=18)
RULING = Expectation("ruling", "yes_no")
WRITING = Expectation("writing", phrases=("we're done", "we're finished", "time's up"), wake=True)

_QUESTIONS = (
    "Name three things in a picture book.",
    "Name three things a child draws.",
    "Name three short words.",
)
# Half of these are a sound or two away from a recorded word, to tempt a hint.
_DECOYS = (
    "car", "flower", "sun", "ball", "book", "apple", "chair", "fish", "moon", "boat", "door", "train", "cow",
    "hat", "bat", "cap", "mouse", "horse", "frog", "duck", "doll", "bread", "bear", "bell", "board",
    "key", "tea",
)  # fmt: skip
_DIGITS = tuple(map(number_words, range(10)))
_NOUNS = ("bed", "bird", "cat", "dog", "house", "tree")


@dataclass(frozen=True)
class Case:
    group: str
    name: str
    speech: np.ndarray | None
    """None for noise alone."""
    expectation: Expectation
    truth: object

    def rng(self, seed=0):
        return np.random.default_rng([zlib.crc32(self.name.encode()), seed])


def command_in(words):
    """What the game would do on hearing this after the wake word. The wake word alone gets its attention."""
    context = Context(Expectation("writing", wake=True), (*HiveMind.commands, *COMMANDS), network=None)
    return interpret(Heard(0, f"hive, {words}"), context)[0].act.name


def same_response(heard, spoken):
    """A plural is as good as its singular, and no ear can tell "scent" from "cent"."""
    return thing_key(heard) == thing_key(spoken) or not set(ways_to_say(heard)).isdisjoint(
        ways_to_say(spoken)
    )


def asking(question):
    """What the host expects of a list for one of the deck's questions."""
    return Expectation(
        "answers",
        "answers",
        question=question.text,
        count=question.count,
        likely=tuple(wordings[0] for wordings in question.likely),
        wordings=tuple(wording for wordings in question.likely for wording in wordings[1:]),
        phrases=("pass",),
    )


def any_question(rng):
    deck = [it for it in built_in() if it.count == 3 and it.kind == "things" and len(it.likely) >= 12]
    return asking(deck[rng.integers(len(deck))])


def real_cases(folder, part="all", seed=0):
    """The seed deals the words into lists, and chooses the questions."""
    rng = np.random.default_rng(seed)
    clips, words, children, spelt = (
        recordings(Path(folder), name, part) for name in ("clips", "words", "children", "spelling")
    )
    sentences = [row for row in children if not _is_digits(row)]
    digits = [row for row in children if _is_digits(row)]
    sentences += [row for row in clips if row["kind"] == "chatter"]
    spelling = Expectation("spelling", "letters", count=1)
    answers = Expectation("answers", "answers", count=3, likely=_NOUNS)
    return [
        *_short_replies(clips),
        *_noun_lists(clips, rng),
        *_wide_lists(words, rng),
        *map(_digit_list, digits),
        *_choices(words, np.random.default_rng([seed, 1])),
        *_parts_of_lists(words, np.random.default_rng([seed, 2])),
        *(Case("spelling", it["file"], it["clip"], spelling, it["letters"].replace(" ", "")) for it in spelt),
        *(Case("television", it["file"], it["clip"], any_question(rng), None) for it in sentences),
        *(Case("noise", f"noise {n}", None, (SCORE, RULING, answers)[n % 3], None) for n in range(60)),
        *(Case("babble", f"babble {n}", None, any_question(rng), None) for n in range(20)),
    ]


def _is_digits(row):
    return set(row["text"].split()) <= set(_DIGITS)


def _is_held_out(row):
    """Two speakers in five are never used for tuning, and one of the two who read the wide vocabulary."""
    if row["file"].startswith("words/"):
        return row["speaker"] == "s3"
    return zlib.crc32((row["speaker"] or row["file"]).encode()) % 5 < 2


def _is_for_adapting(row):
    """Whisper's adaptation hears these of the tuning speakers' clips, so no weight may be fitted on them."""
    if row["file"].startswith("words/"):
        return zlib.crc32(row["word"].encode()) % 5 < 2
    if row["file"].startswith("clips/"):
        return row["kind"] in ("other", "chatter") or zlib.crc32(row["speaker"].encode()) % 15 == 2
    return "letters" in row or not _is_digits(row)


def recordings(folder, name, part):
    """The tuning part is itself in two: "adapting" and "fitting"."""
    with (folder / f"{name}.tsv").open(newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    rows = [row for row in rows if part == "all" or _is_held_out(row) == (part == "held-out")]
    if part in ("adapting", "fitting"):
        rows = [row for row in rows if _is_for_adapting(row) == (part == "adapting")]
    return [row | {"clip": read(folder / row["file"])} for row in rows]


def _short_replies(rows):
    for at, row in enumerate(rows):
        name, clip = row["file"], row["clip"]
        if row["kind"] == "number":
            yield Case("score", name, clip, SCORE, parse_number(row["word"]))
        elif row["kind"] == "yes_no":
            yield Case("yes_no", name, clip, RULING, row["word"] == "yes")
        else:
            group = "chatter" if row["kind"] == "chatter" else "unrelated"
            yield Case(group, name, clip, (SCORE, RULING)[at % 2], None)
        if row["kind"] == "chatter" or row["word"] in ("five", "house", "happy"):
            yield Case("unwoken", name, clip, WRITING, None)


def _noun_lists(rows, rng):
    """Six short nouns by many speakers, among hints that sound like them."""
    for group, hinted in (("nouns listed", _NOUNS), ("nouns unlisted", ())):
        for chosen in _deal([row for row in rows if row["kind"] == "noun"], rng):
            likely = tuple(map(str, rng.permutation([*rng.choice(_DECOYS, 14, replace=False), *hinted])))
            question = str(rng.choice(_QUESTIONS))
            expectation = Expectation("answers", "answers", question=question, count=3, likely=likely)
            yield _list(group, chosen, expectation, rng)


def _wide_lists(rows, rng):
    """Three words by one speaker, against one of the deck's questions that has them all, or none of them."""
    for speaker in sorted({row["speaker"] for row in rows}):
        for chosen in _deal([row for row in rows if row["speaker"] == speaker], rng):
            words, expectation = [row["word"] for row in chosen], any_question(rng)
            while any(is_expected(word, expectation) for word in words):
                expectation = any_question(rng)
            yield _list("unlisted", chosen, expectation, rng)
            likely = tuple(map(str, rng.permutation([*words, *expectation.likely])))
            yield _list("listed", chosen, replace(expectation, likely=likely), rng)


def _parts_of_lists(rows, rng):
    """One word or two: a reader may leave out what was mentioned, or be asked for just one again."""
    for chosen in _deal(rows, rng):
        said, expectation = chosen[: rng.integers(1, 3)], any_question(rng)
        hinted = [row["word"] for row in said if rng.random() < 0.5]
        likely = tuple(map(str, rng.permutation([*hinted, *expectation.likely])))
        count = len(said) if rng.random() < 0.5 else expectation.count
        yield _list("part of a list", said, replace(expectation, likely=likely, count=count), rng)


def _choices(rows, rng):
    """One word in reply to "this, or that?". A third are neither, and each rival sounds like the word."""
    words = sorted({row["word"] for row in rows} | set(_DECOYS))
    for row in (rows[at] for at in rng.permutation(len(rows))[:80]):
        rivals = (it for it in words if not same_response(it, row["word"]))
        near = heapq.nlargest(3, rivals, key=partial(sound_similarity, row["word"]))
        phrases = (*near, row["word"])[int(rng.random() < 2 / 3) :][:3]
        expectation = Expectation("confirm", phrases=(*sorted(phrases), "yes", "no"))
        yield Case("choice", row["file"], row["clip"], expectation, row["word"])


def _digit_list(row):
    digits = row["text"].split()
    expectation = Expectation(
        "answers", "answers", question="Name some numbers.", count=len(digits), likely=_DIGITS
    )
    return Case("children", row["file"], row["clip"], expectation, digits)


def _list(group, rows, expectation, rng):
    name = " ".join(Path(row["file"]).stem for row in rows)
    speech = join([row["clip"] for row in rows], rng)
    return Case(group, name, speech, expectation, [row["word"] for row in rows])


def join(clips, rng, longest_gap=0.5):
    """One after another at about one level, as if one player had said them."""
    parts = [
        (clip * (0.06 / speech_power(clip) ** 0.5), silence(rng.uniform(0, longest_gap))) for clip in clips
    ]
    return np.concatenate([part for pair in parts for part in pair][:-1], dtype=np.float32)


def _deal(rows, rng):
    """Each clip once, in lists of three different words."""
    pool, hand = [rows[at] for at in rng.permutation(len(rows))], {}
    while row := next((it for it in pool if it["word"] not in hand), None):
        pool, hand = [it for it in pool if it is not row], hand | {row["word"]: row}
        if len(hand) == 3:
            yield list(hand.values())
            hand = {}
