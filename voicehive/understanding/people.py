"""Acts about people: newcomers' names, and the players that a sentence names."""

from collections.abc import Iterator
from dataclasses import replace

from voicehive.lexicon import is_word
from voicehive.lexicon.numbers import parse_number
from voicehive.lexicon.tokens import normalise
from voicehive.locales import word_class
from voicehive.messages import Expectation
from voicehive.understanding.acts import About, CallMoves, Introduce
from voicehive.understanding.context import Context, Reader, Reading, Said
from voicehive.understanding.segmenting import has_small_words, segment
from voicehive.understanding.spelling import letters_in
from voicehive.understanding.values import name_in, number_in, without_possessive

_MOST_WORDS_IN_A_NAME = 3
_LONGEST_PARTICLE = 3
"""Letters in the "van" or "the" of a name."""
_READ_BACK = 0.75
"""A new name is in no dictionary, so the ears always doubt it. Reading it back is quicker than asking."""
_NOISE = 0.1


def _unnamed(words: str) -> bool:
    return normalise(words) in word_class("replies.myself") | word_class("replies.someone")


def _surely(words: str, context: Context) -> bool:
    named = name_in(words, list(context.players))
    return named is not None and named[1] == 1


def players_in(said: Said, context: Context, role: str = "player") -> tuple[tuple[int, ...], float] | None:
    """Everyone in "Ann, Bob and Cy", and the chance of that. None if any part names nobody."""
    found: list[int] = []
    fit = 1.0
    for start, end in (*said.spans.get(role, ()), *said.spans.get(f"{role}s", ())):
        words = said.words((start, end))
        if normalise(words) in word_class("replies.everyone"):
            found += context.players.values()
            continue
        parts = [words]
        if not any(normalise(without_possessive(words)) == normalise(name) for name in context.players):
            if _unnamed(words):
                continue
            tokens = said.tokens[start:end]
            several = [token.text for token in tokens if token.key not in word_class("replies.joints")]
            parts = several if all(_surely(it, context) for it in several) else parts
        for part in parts:
            if (named := name_in(part, list(context.players), typed=said.heard.typed)) is None:
                return None
            found.append(context.players[named[0]])
            fit = min(fit, named[1])
    return tuple(dict.fromkeys(found)), fit


def names_in(said: Said) -> tuple[tuple[str, ...], float]:
    """The new names, and how plainly they are names."""
    letters = None if said.heard.typed else letters_in(said.text)
    if letters and len(letters) > 2:
        return (letters.capitalize(),), 1.0
    spans = list(said.spans.get("name", ()))
    for within in said.spans.get("names", ()):
        spans += segment(replace(said, opinion=None), "name", 0, Expectation(""), within)
    names = [said.words(span) for span in spans]
    if said.literal is None and any(_like_a_name(name.title()) == 0 for name in names):
        return (), 0.0
    names = [without_possessive(name) if said.literal is None else name for name in names]
    if any(_unnamed(name) or len(name.split()) > _MOST_WORDS_IN_A_NAME + said.heard.typed for name in names):
        return (), 0.0
    plain = min(map(_like_a_name, names), default=0.0)
    # A script gives a name as it is written, with no full stop, and must get just that. So must "Dr. Who".
    as_written = (said.heard.typed and said.text[-1].isalnum()) or has_small_words(names)
    exact = plain > 0.5 and (as_written or (len(names) > 1 and not any(map(is_word, map(normalise, names)))))
    return tuple(dict.fromkeys(name[0].upper() + name[1:] for name in names)), 1.0 if exact else plain


def _like_a_name(name: str) -> float:
    """A small word is part of a name only among capitals: "Doctor Who", "Winnie the Pooh"."""
    words = name.split()
    if any(mark in name for mark in ",!?"):
        return 0.0
    if len(words) > 1:
        lower = [it for it in words if it[0].islower() and len(it) > _LONGEST_PARTICLE]
        titled = words[0][0].isupper() and not words[-1][0].islower() and not lower
        return 0.6 if titled and not has_small_words(words[:1]) else 0.0
    return 0.0 if has_small_words(words) else 0.55 if name[0].isupper() else 0.15


def _clarity(said: Said) -> float | None:
    return _READ_BACK if said.heard.confidence >= _NOISE else None


def _introduce(said: Said, context: Context) -> Iterator[Reading]:
    names, plain = names_in(said)
    if names or (said.intent == "join" and not said.spans.get("name") and not said.spans.get("names")):
        act = Introduce(said.intent, names, "paperless" in said.spans, "done" in said.spans)
        # "I'm starving" has the shape of an introduction, so its frame adds nothing.
        framed = said.intent == "introduce" and bool(said.literal)
        yield Reading(act, plain=0.1 * plain if framed else plain if names else 1, clarity=_clarity(said))


def _about(said: Said, context: Context) -> Iterator[Reading]:
    found, (names, plain) = players_in(said, context), names_in(said)
    if found is None or (said.intent in ("rename", "share", "mend_name") and len(names) != 1):
        return
    if said.intent == "rename" and parse_number(names[0]) is not None:
        return
    numbers = [1 if it in word_class("replies.one") else number_in(it) for it in said.keys("number")]
    if None not in numbers:
        act = About(said.intent, found[0], names, numbers[0] if numbers else None)
        yield Reading(
            act,
            found[1],
            plain if names and not (plain > 0.5 and found[0]) else 1,
            _clarity(said) if names else None,
        )


def _call_moves(said: Said, context: Context) -> Iterator[Reading]:
    down, up = players_in(said, context), players_in(said, context, "up")
    if down and up and (down[0] or up[0] or not said.spans):
        yield Reading(CallMoves("call_moves", down[0], up[0]), min(down[1], up[1]))


READERS: dict[str, Reader] = {
    **dict.fromkeys(("introduce", "join"), _introduce),
    **dict.fromkeys(("call_moves", "name_movers"), _call_moves),
    **dict.fromkeys(
        (
            "same_players", "mend_name", "leave", "sit_out", "ask_later", "back_in", "rename", "share",
            "extra_levels", "way_first", "way_private", "way_paper", "add_bees", "wait", "take_list", "where",
            "what_said", "name_player", "ready", "why_moved", "wins", "how_did", "matched_most",
        ),
        _about,
    ),
}  # fmt: skip
