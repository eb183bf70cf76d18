"""A second opinion that knows no words and gets no hints: the chance of each phoneme in each frame.

Whisper's decoder prices only what branches off its own transcript, and may write what it expects. This prices
any text against all of the sound, by connectionist temporal classification (Graves and others, 2006).
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from voicehive.lexicon.sounds import ways_to_say
from voicehive.lexicon.table import PHONE_LETTERS
from voicehive.speech.asr.whisper.adaptation import Arrays

CODES = {letter: code for code, letter in enumerate(PHONE_LETTERS.values(), 1)}
"""Code 0 is a frame in which no new phoneme starts."""
CONTEXT = 3
"""Frames that the head sees at once."""
_WAYS = 2


class PhonemeHead:
    """Two small layers on top of the encoder, fitted with its adaptation."""

    def __init__(self, changes: Arrays) -> None:
        self._layers = [changes[f"phonemes/{it}"].astype(np.float32) for it in ("inner", "outer", "bias")]

    def read(self, sound: NDArray[np.float32]) -> "Phonemes":
        inner, outer, bias = self._layers
        padded = np.pad(sound, ((CONTEXT // 2, CONTEXT // 2), (0, 0)))
        near = np.lib.stride_tricks.sliding_window_view(padded, CONTEXT, axis=0).reshape(len(sound), -1)
        # Not `@`, which wakes BLAS threads that then spin against the recogniser's own.
        logits = np.einsum("th,ph->tp", np.maximum(0, np.einsum("tf,hf->th", near, inner)), outer) + bias
        return Phonemes(logits - np.logaddexp.reduce(logits, axis=1, keepdims=True))


@dataclass(frozen=True)
class Phonemes:
    logs: NDArray[np.float32]
    """By frame and code."""

    def fit(self, texts: Sequence[str], before: str = "", after: str = "") -> NDArray[np.float64]:
        """The log probability that the clip is `before`, then each text, then `after`."""
        ways = [(at, way) for at, text in enumerate(texts) for way in ways_to_say(text)[:_WAYS]]
        first, last = ways_to_say(before)[0], ways_to_say(after)[0]
        fits = np.full(len(texts), -np.inf)
        np.maximum.at(fits, [at for at, _ in ways], self._forward([first + way + last for _, way in ways]))
        return fits

    def shortfall(self, text: str) -> float:
        """The text's fit, less that of the likeliest phonemes."""
        return float(self.fit([text])[0] - self.logs.max(axis=1).sum())

    def count(self) -> int:
        """How many the likeliest phonemes are."""
        codes = self.logs.argmax(axis=1)
        return int(np.count_nonzero(codes * (np.diff(codes, prepend=0) != 0)))

    def _forward(self, ways: Sequence[str]) -> NDArray[np.float64]:
        """Sums over every way to lay each string of phonemes on the frames, for all strings at once."""
        ends = np.array([2 * len(way) for way in ways])
        states = np.zeros((len(ways), ends.max() + 1), np.intp)
        for row, way in zip(states, ways, strict=True):
            row[1 : 2 * len(way) : 2] = [CODES[letter] for letter in way]
        # The gap between two phonemes may be skipped, unless they are the same.
        skips = (states[:, 2:] != states[:, :-2]).astype(np.float64)
        best = self.logs.max(axis=1, keepdims=True)
        reached = np.zeros(states.shape)
        reached[:, 0] = 1
        for chances in np.exp(self.logs - best, dtype=np.float64):
            onward = reached.copy()
            onward[:, 1:] += reached[:, :-1]
            onward[:, 2:] += reached[:, :-2] * skips
            reached = onward * chances[states]
        rows = np.arange(len(ways))
        total = reached[rows, ends] + reached[rows, ends - 1] * (ends > 0)
        return np.asarray(np.log(total + 1e-300) + best.sum())
