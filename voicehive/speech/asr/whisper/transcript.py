"""A greedy transcript, and the readings that branch off it.

At each position the decoder gives a probability to every token, not only to the one that it took. So one
pass prices every reading that leaves the transcript at one point: most of what a wide beam would find.
"""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from voicehive.lexicon import commonness, is_word
from voicehive.lexicon.tokens import normalise
from voicehive.speech.asr.whisper.model import Encoded, WhisperModel

_NEAR = 12
"""Tokens at each position that may make another word."""
_COMMON = 2.5
_PAST_THE_END = -6.0


@dataclass(frozen=True)
class Written:
    """A word, with the positions of its tokens and the punctuation after it."""

    text: str
    start: int
    end: int
    mark: str = ""


class Price(NamedTuple):
    logs: float
    """The log probability of a reading's tokens, up to the first that the transcript does not share."""
    spared: float
    """That of the transcript's own tokens after that one."""
    whole: bool
    """No token of the reading is left unpriced."""


class Transcript:
    def __init__(
        self, model: WhisperModel, encoded: Encoded, prompt: str, steps: int, opening: Sequence[int] = ()
    ) -> None:
        self._model, self.encoded, self._prompt, self._steps = model, encoded, prompt, steps
        self._named = f" {normalise(prompt)} "
        first = model.decode(encoded, prompt, steps, opening)
        self._tokens = first.tokens
        self._pieces = [model.text([token]) for token in first.tokens]
        self._logs = first.logs
        self.words = self._words()

    @property
    def text(self) -> str:
        return " ".join(word.text + word.mark for word in self.words)

    def opened_otherwise(self) -> "Transcript":
        """What follows from the likeliest first token that is not the one taken."""
        taken = self._pieces[0].lower()
        opening = [it for it in self._likeliest(0) if self._model.text([it]).lower() != taken][:1]
        return Transcript(self._model, self.encoded, self._prompt, self._steps, opening)

    def was_prompted_with(self, text: str) -> bool:
        return f" {normalise(text)} " in self._named

    def price(self, words: Sequence[Written], text: str) -> Price:
        """What the decoder makes of `text` in place of `words`, with capitals making no difference."""
        ways = sorted(self._follow(words[0].start, words[-1].end, it) for it in self._model.spellings(text))
        best = ways[-1]
        return best._replace(logs=best.logs + math.log(sum(math.exp(it.logs - best.logs) for it in ways)))

    def near_readings(self, words: Sequence[Written]) -> Iterator[str]:
        """The words, with one of them changed for another that the decoder nearly wrote."""
        for word in words:
            for at in range(word.start, min(word.end + 1, len(self._logs))):
                for token in self._likeliest(at):
                    new = self._model.text([*self._tokens[word.start : at], token]).strip().lower()
                    if new.isascii() and (new.isdigit() or (new.isalpha() and _is_everyday(new))):
                        yield as_text([replace(it, text=new) if it is word else it for it in words])

    def support(self, words: Sequence[Written]) -> float:
        """The log probability of these words."""
        return sum(float(self._logs[at, self._tokens[at]]) for at in range(words[0].start, words[-1].end))

    def _likeliest(self, at: int) -> list[int]:
        best = np.argpartition(self._logs[at], -_NEAR)[-_NEAR:]
        return list(best[np.argsort(-self._logs[at, best])].tolist())

    def _follow(self, start: int, end: int, tokens: Sequence[int]) -> Price:
        logs, own, total = self._logs, self._tokens, 0.0
        at = start
        for at, token in enumerate(tokens, start):
            if at >= len(logs):
                return Price(total + _PAST_THE_END, 0.0, False)
            total += float(logs[at, token])
            if at >= len(own) or own[at] != token:
                break
        else:
            if (at := at + 1) < end:  # the reading stops where the transcript's words go on
                total += math.log1p(-min(0.9999, math.exp(logs[at, own[at]])))
        spared = sum(float(logs[it, own[it]]) for it in range(at + 1, end))
        return Price(total, spared, at + 1 >= start + len(tokens))

    def _words(self) -> list[Written]:
        starts = [at for at, piece in enumerate(self._pieces) if at == 0 or piece.startswith(" ")]
        words: list[Written] = []
        for start, stop in zip(starts, [*starts[1:], len(self._pieces)], strict=False):
            end = stop
            while end > start and re.fullmatch(r"[\s,.!?;:…—–-]*", self._pieces[end - 1]):
                end -= 1
            text, mark = (self._model.text(self._tokens[a:b]).strip() for a, b in ((start, end), (end, stop)))
            if text and len(text.split()) == 1:
                words.append(Written(text, start, end, mark[:1]))
            elif words and not words[-1].mark:
                words[-1] = replace(words[-1], mark=",")
        return words


def as_text(words: Sequence[Written]) -> str:
    """With the punctuation between them, but none after."""
    return " ".join(word.text + word.mark * (word is not words[-1]) for word in words)


def _is_everyday(word: str) -> bool:
    return len(word) == 1 or (is_word(word) and commonness(word) >= _COMMON)
