"""The values in a role's words: a number, a place in a row, a player or an option."""

from collections.abc import Mapping, Sequence

from voicehive.lexicon import lemma, sound_similarity
from voicehive.lexicon.numbers import parse_number, parse_ordinal
from voicehive.lexicon.table import ancestors, entries
from voicehive.lexicon.tokens import fold, normalise, tokenise
from voicehive.lexicon.words import bases
from voicehive.locales import table, word_class

_WORDS = table("words/replies")

_ALIKE, _VERY_ALIKE = 0.6, 0.8
_CLEAR_LEAD = 0.08
_MAYBE = 0.5
_STEM = 4


def number_in(text: str) -> int | None:
    """The whole number that the words are, as people say it and recognisers write it. "-3" is none."""
    filler = word_class("replies.hesitations") | word_class("replies.units")
    if normalise(text) in word_class("replies.zero"):
        return 0
    words = [fold(token.text) for token in tokenise(text) if token.key not in filler]
    heard_for = _WORDS["heard_for_numbers"]
    whole = " ".join(heard_for.get(word, word) for word in words)
    value = parse_number(heard_for.get(" ".join(words), whole))
    said_again = {parse_number(word) for word in whole.split()}
    return said_again.pop() if value is None and len(said_again) == 1 and len(words) <= 3 else value


def place_in(text: str, length: int) -> int | None:
    """The index that "the second one", "number two" or "last" gives in a row of this length."""
    words = [word for word in normalise(text).split() if word not in word_class("replies.around_a_place")]
    if len(words) == 2 and parse_number(words[1]) == 1:
        words.pop()
    if len(words) != 1:
        return None
    place = _WORDS["places"].get(words[0], parse_ordinal(words[0]) or number_in(words[0]) or None)
    if place is None or not length or place > length:
        return None
    return length - 1 if place < 0 else place - 1 if place else length // 2


def without_possessive(text: str) -> str:
    return text[: -len(_WORDS["possessive"])] if fold(text).endswith(_WORDS["possessive"]) else text


def name_in(text: str, names: Sequence[str], *, typed: bool = False) -> tuple[str, float] | None:
    """Which of the names this is, by spelling and then by sound, and the chance that it is."""
    bare = without_possessive(text.strip())
    for same in (
        lambda name: name.casefold() in (text.strip().casefold(), bare.casefold()),
        lambda name: normalise(name) in (normalise(text), normalise(bare)),
        lambda name: normalise(bare) in normalise(name).split(),
        lambda name: normalise(text) == normalise(name + _WORDS["possessive"]),
    ):
        if found := [name for name in names if same(name)]:
            return (found[0], 1.0) if len(found) == 1 else None
    if normalise(bare) in word_class("replies.small") or "," in bare or len(bare.split()) > 2:
        return None
    ranked = [*sorted(((sound_similarity(bare, name), name) for name in names), reverse=True), (0.0, "")]
    if ranked[0][0] < _ALIKE or ranked[0][0] - ranked[1][0] < _CLEAR_LEAD:
        return None
    return ranked[0][1], 1.0 if ranked[0][0] >= (1 if typed else _VERY_ALIKE) else _MAYBE


def option_in(text: str, options: Mapping[str, Sequence[str]]) -> tuple[str, float] | None:
    """The option that the words name, by its place or its subject, and the share of them that fits."""
    for option, wordings in options.items():
        if any(normalise(text) == normalise(wording) for wording in wordings):
            return option, 1.0
    if (place := place_in(text, len(options))) is not None:
        return list(options)[place], 1.0
    said = _telling(text)
    shared = [
        (
            sum(max((_kinship(word, it) for it in _telling(" ".join(wordings))), default=0) for word in said),
            option,
        )
        for option, wordings in options.items()
    ]
    (best, option), *rest = sorted([*shared, (0, "")], reverse=True)
    return (option, best / len(said)) if rest and best > rest[0][0] else None


def _telling(text: str) -> set[str]:
    return {lemma(word) for word in normalise(text).split() if word not in word_class("replies.empty")}


def _kinship(said: str, offered: str) -> float:
    """ "Sneezing" is "sneeze", and "animal" is nearly "pet"."""
    stem = max(_STEM, min(len(said), len(offered)) - 1)
    if (
        said[:stem] == offered[:stem]
        or set(bases(said, "v")) & {offered, *bases(offered, "v")}
        or sound_similarity(said, offered) >= 0.9
    ):
        return 1.0
    ours, theirs = (
        {sense for entry in entries(word) if entry.part == "n" for sense, _ in entry.senses[:2]}
        for word in (said, offered)
    )
    related = (
        ours & theirs
        or any(ours & ancestors(it) for it in theirs)
        or any(theirs & ancestors(it) for it in ours)
    )
    return 0.6 if related else 0.0
