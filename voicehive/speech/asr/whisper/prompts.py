"""What Whisper is told before it listens.

It takes a prompt for the transcript of the moment before, so a prompt is written in the style of the reply.
Its adaptation is trained on these prompts, and learns from them how far a hint can be trusted.
"""

import zlib
from collections.abc import Iterable

from voicehive.lexicon.numbers import number_words
from voicehive.lexicon.tokens import normalise
from voicehive.locales import table
from voicehive.messages import WAKE_WORD, Expectation

_WAKE = WAKE_WORD.title()
_WORDS = table("speech/whisper")
PROMPTS: dict[str, str] = {name: text.replace("{wake}", _WAKE) for name, text in _WORDS["prompts"].items()}
_ANY_THINGS, _ANY_NAMES = _WORDS["any"]["things"], _WORDS["any"]["names"]
_SCORES = (7, 2, 9, 27, 0, 5, 12, 3, 8, 1, 34, 6, 10, 4)
"""In no order, or Whisper would count on."""
_LIST_CHARACTERS = 330
_SENTENCE_CHARACTERS = 300


def prompt_for(expectation: Expectation) -> str:
    shape = expectation.shape
    if expectation.wake or shape in ("phrase", "move"):
        return _phrases(expectation)
    if shape == "score":
        legal = [number_words(it) for it in _SCORES if expectation.low <= it <= expectation.high]
        return _sentences(expectation.names, 60) + PROMPTS["repairs"] + _sentences(legal, 120)
    if shape == "answers":
        # In no order, or Whisper would count on from "five, six" whatever came next.
        hints = sorted(_likely(expectation), key=lambda hint: zlib.crc32(hint.encode(errors="replace")))
        return _list(expectation, hints if len(hints) >= 5 else [*_any_things(expectation)[5:], *hints])
    if shape == "name":
        names = expectation.names if expectation.expect != "players" else (*_ANY_NAMES, *expectation.names)
        return _sentences(expectation.phrases, 80) + _sentences(names, 160)
    return PROMPTS[shape]


def plain_list_prompt(expectation: Expectation) -> str:
    """It names none of the likely answers."""
    return _list(expectation, _any_things(expectation)[:5])


def correction_prompt(expectation: Expectation) -> str:
    hints = [hint for hint in _likely(expectation) if hint not in expectation.read_back]
    return f"{_sentences([expectation.question], 120)} {', '.join(hints)}."


def _phrases(expectation: Expectation) -> str:
    phrases = _within(expectation.phrases, _SENTENCE_CHARACTERS * 2 // 3)
    commands = _within(expectation.commands or table("words/listening")["always"], _SENTENCE_CHARACTERS // 4)
    if expectation.wake:
        lines = [f"{_WAKE}, {line}" for line in (*commands[:5], *reversed(phrases))]
    else:
        lines = [*commands[:1], *(f"{_WAKE}, {line}" for line in commands[1:3]), *reversed(phrases)]
    mend = PROMPTS["correction"] if expectation.likely else ""
    return _sentences(expectation.names, 50) + mend + _sentences(lines, 2 * _SENTENCE_CHARACTERS)


def _likely(expectation: Expectation) -> list[str]:
    said = _within(expectation.said, _LIST_CHARACTERS // 2)
    return _within((*said, *expectation.likely, *expectation.wordings), _LIST_CHARACTERS)


def _any_things(expectation: Expectation) -> list[str]:
    hinted = {normalise(hint) for hint in (*expectation.said, *expectation.likely, *expectation.wordings)}
    return sorted(_ANY_THINGS, key=hinted.__contains__)


def _list(expectation: Expectation, items: list[str]) -> str:
    question = expectation.question.strip().rstrip(".?!")[:120]
    items[2] = PROMPTS["last_item"].format(item=items[2])
    return f"{PROMPTS['before_list']}{f' {question}:' if question else ''} {', '.join(items)},"


def _sentences(lines: Iterable[str], room: int) -> str:
    return "".join(f" {line[:1].upper()}{line[1:].rstrip('.')}." for line in _within(lines, room))


def _within(hints: Iterable[str], room: int) -> list[str]:
    """The first different hints that fit in `room` characters: each token of a prompt costs time."""
    kept: dict[str, str] = {}
    for hint in hints:
        if room < 3:
            break
        if (key := normalise(hint)) and key not in kept and len(hint) <= room:
            kept[key] = hint
            room -= len(hint) + 2
    return list(kept.values())
