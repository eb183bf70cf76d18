"""Acts about answers that have been given: a correction, and two that do or do not match."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from voicehive.lexicon.tokens import normalise
from voicehive.locales import word_class
from voicehive.messages import Expectation
from voicehive.understanding.acts import NO, YES, Act, Answer, Correct, GiveList, Words
from voicehive.understanding.aligning import MISHEARD, SAME_WORD, align, locate, nearest
from voicehive.understanding.context import Context, Reader, Reading, Readout, Said
from voicehive.understanding.lists import SURE, answer_spans, names_a_guess
from voicehive.understanding.people import players_in
from voicehive.understanding.segmenting import (
    as_written,
    has_small_words,
    is_expected,
    thing_key,
    without_article,
)
from voicehive.understanding.spelling import letters_in, spelt_word
from voicehive.understanding.templates import Span
from voicehive.understanding.values import number_in

_FRAME = 3
"""A template that spells out this many words is a correction whatever follows: "no, I said..."."""
_LAST_RESORT = 0.1
"""For a correction that mends nothing, whose words are more likely something else, such as a total."""


def _whose(named: Sequence[int], olds: Sequence[str], readout: Readout) -> int | None:
    """The word to be replaced tells whose list it is better than a name does: "before Cy goes, it's rat"."""
    named = [seat for seat in named if not olds or seat in readout.lists]
    holders = [seat for seat, held in readout.lists.items() if olds and nearest(olds[0], held)[0] == 1]
    return named[0] if named else holders[0] if len(holders) == 1 else readout.last


def _is_one_answer(
    said: Said, spans: Sequence[Span], current: Sequence[str], expectation: Expectation
) -> bool:
    """The ears break up a phrase that they do not know. Whoever mends two answers joins them with "and"."""
    tokens, parts = said.tokens[spans[0][0] + 1 : spans[-1][1]], [*map(said.words, spans)]
    likeness = [nearest(it, current)[0] for it in parts]
    if nearest(said.words((spans[0][0], spans[-1][1])), current)[0] >= max(SAME_WORD, *likeness):
        return True  # "Open and closed", for "opening closed".
    known, commas = [is_expected(it, expectation) for it in parts], any("," in it.gap for it in tokens)
    parted = any(it.key in word_class("replies.joints") for it in tokens) or (commas and any(known))
    together = (said.literal or 0) >= _FRAME or (spans[0][1] == spans[-1][0] and not any(known))
    a_whole_list = len(spans) >= expectation.count and (commas or any(known) or max(likeness) >= SAME_WORD)
    return together and not (parted or all(known) or a_whole_list)


def _new_words(said: Said, readout: Readout, current: Sequence[str]) -> tuple[list[str], bool]:
    """The right answers, and whether they were spelt."""
    expectation, typed = readout.expectation, said.heard.typed
    letters = letters_in(" ".join(said.all("answer", "answers"))) or ""
    if len(letters) > 2:
        return [spelt_word(letters, said.heard, readout, current)], True
    # A correction is mostly one response, so "hot air balloon" is not cut up to fill a list.
    spans = answer_spans(said, replace(expectation, count=1)) if said.intent != "strike" else []
    if spans and (not current or len(spans) > expectation.count):
        spans = answer_spans(said, expectation)
    if not typed and len(spans) > 1 and _is_one_answer(said, spans, current, expectation):
        spans = [(spans[0][0], spans[-1][1])]
    words = (as_written(said.words(span), typed, expectation) for span in spans)
    return list({thing_key(it): it for it in words}.values()), False  # People repeat the word that they mean.


def _correct(said: Said, context: Context) -> Iterator[Reading]:
    readout, found, olds = context.readout, players_in(said, context), said.all("old")
    exact = said.literal is not None
    if found is None or len(found[0]) > 1 or (exact and any("," in old for old in olds)):
        return
    seat = _whose(found[0], olds, readout) if readout else None
    if readout is None or seat is None:
        if exact and said.woken:
            things = context.totals is None and not has_small_words(said.all("answer", "answers", "old"))
            yield Reading(Act("read_again"), plain=1 if things else _LAST_RESORT)
        return
    expectation, current = readout.expectation, list(readout.lists.get(seat, ()))
    new, spelt = _new_words(said, readout, current)
    known, adding = all(is_expected(it, expectation) for it in new), said.intent == "also_had"
    # "No, I said four" may be "fork" misheard again, and "lower the heating" all of "heating".
    again = any(f" {normalise(it)} " in f" {normalise(word)} " for it in current for word in new)
    a_total = len(new) == 1 and number_in(new[0]) is not None and not (olds or known or again)
    # After a whole list, "and plane" and "I also had plane" are the next player's.
    next_list = adding and not found[0] and len(current) >= expectation.count and not said.woken
    if a_total or next_list or (exact and "answer" in said.spans and len(new) > 1):
        return
    if adding and new and "no_more" in context.offered and seat == readout.last:
        yield Reading(GiveList("give_list", tuple(map(Answer, new))))  # The host has asked for just that.
        return
    backwards = len(olds) == len(new) == 1 and nearest(new[0], current)[0] == 1 > locate(olds[0], current)[0]
    if backwards:
        olds, new = new, olds
    places = [locate(old, current) for old in olds]
    if new:  # A replacement takes out no more than it puts in.
        places = [it for it in places if it in sorted(places)[-len(new) :]]
    located = bool(places) and min(places)[0] >= (SAME_WORD if exact or not new else MISHEARD)
    mended: list[str] | None
    if located and len(places) >= len(new) and (new or said.intent == "strike"):
        changes = dict(zip((at for _, at in places), [*new, *[""] * len(places)], strict=False))
        mended = list(filter(None, (changes.get(at, it) for at, it in enumerate(current))))
    elif not new or (places and exact):
        return
    else:
        mended = [*current, *new] if adding and said.woken else align(current, new, readout, adding=adding)
    slip = len(new) == 1 and expectation.count > 1 and MISHEARD <= nearest(new[0], current)[0] < 1
    slip &= known or NO.name not in context.offered  # "no, ma'am"
    named = len(new) == 1 and names_a_guess(new[0], context)
    framed = (said.literal or 0) >= _FRAME or adding or named or (bool(found[0]) and (known or said.woken))
    ties = word_class("replies.ties") if again else frozenset()
    things = (
        known
        or named
        or not has_small_words(
            word for it in new if " " in it for word in normalise(it).split() if word not in ties
        )
    )
    # A word that the list never held is more likely about something else: "not that cupboard, the other one".
    fit = found[1] * (0.4 if (places and not located) or (backwards and not said.woken) else 1)
    act = Correct(
        "correct",
        seat,
        tuple(current if mended is None else mended),
        tuple(new),
        mended is None,
        spelt,
        adding,
    )
    yield Reading(
        act, fit, float(located or spelt or ((framed or slip) and things)), max(SURE, said.heard.confidence)
    )


def _read_again(said: Said, context: Context) -> Iterator[Reading]:
    """ "No, not light" says only what is wrong. With more words, it goes on to say what is right."""
    responses = [it for row in context.readout.lists.values() for it in row] if context.readout else []
    named = all(nearest(it, responses)[0] >= SAME_WORD for it in said.all("old"))
    yield Reading(Act(said.intent), plain=1 if named else _LAST_RESORT)


def _pair(said: Said, context: Context) -> Iterator[Reading]:
    """The two responses named, as they were given. One of them may be still to come."""
    responses = [it for row in context.readout.lists.values() for it in row] if context.readout else []
    # The article may be all that tells two answers apart: "the dark" and "dark".
    words = [
        it if nearest(it, responses)[0] == 1 else without_article(it) for it in said.all("answer", "old")
    ]
    if any("," in it for it in words):
        return
    found = [nearest(it, responses) for it in words]
    known = sum(likeness >= SAME_WORD for likeness, _ in found)
    pair = tuple(
        it if likeness >= SAME_WORD else word for word, (likeness, it) in zip(words, found, strict=True)
    )
    if said.intent == "who_said":
        if len(pair) == 1:
            yield Reading(Words(said.intent, pair), plain=float(known or said.woken))
    elif said.intent == "all_match":
        # One word stands for every answer that has it, so it stays as it was said.
        group = tuple(dict.fromkeys(pair) if len(pair) > 1 else words)
        if len(pair) < 2 or (known == len(pair) and len(group) > 1):
            yield Reading(Words(said.intent, group))
    elif said.intent in ("match", "no_match") and (
        (context.topic == "ruling" and set(pair) <= {*context.expectation.details.values()})
        or (context.topic == "group_ruling" and not pair)
    ):
        yield Reading(YES if said.intent == "match" else NO)
    elif len(pair) in (0, 2):
        ruling = any(it.key in word_class("replies.rulings") and not it.gap for it in said.tokens)
        named = known == len(pair) or (known and ruling and not has_small_words(pair))
        named = named or (said.intent == "do_match" and said.woken)  # of any two things, and harmless
        plain = float(
            bool(named) and sum(it.gap == "," for it in said.tokens) < 2
        )  # not "wood, matches, paper"
        yield Reading(Words(said.intent, pair), 1 if known or not pair or said.woken else 0.2, plain)


READERS: dict[str, Reader] = {
    **dict.fromkeys(("correct", "also_had", "strike"), _correct),
    "read_again": _read_again,
    **dict.fromkeys(("match", "no_match", "do_match", "all_match", "why", "who_said"), _pair),
}
