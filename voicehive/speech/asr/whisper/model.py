"""Whisper on CTranslate2: encode a short window once, then decode it as often as is useful."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, cast

import ctranslate2
import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from voicehive.errors import UserError
from voicehive.lexicon.numbers import parse_number
from voicehive.locales import table
from voicehive.messages import MICROPHONE_RATE
from voicehive.speech import models
from voicehive.speech.asr.recordings import murmur
from voicehive.speech.asr.whisper.adaptation import adaptation_file, adapted_files
from voicehive.speech.asr.whisper.phonemes import PhonemeHead, Phonemes
from voicehive.speech.download import sha256
from voicehive.speech.turn_taking.detection import Samples

_FFT = 400
_HOP = 160
_BANDS = 80
LONGEST_WINDOW = 30.0
TAIL = 0.3
"""Seconds by which the window outlasts the clip, for a model that is adapted to that."""
_UNADAPTED_TAIL = 2.0
_FADE = MICROPHONE_RATE // 10
"""Whisper hears better if the room's noise does not start with a click."""
_LONGEST_PROMPT = 140
SILENT_FRAMES = np.arange(600, 1500, 19)
"""Of the encoder's 1,500, at 50 a second."""
_START = ("<|startoftranscript|>", table("speech/whisper")["language"], "<|transcribe|>", "<|notimestamps|>")


@dataclass(frozen=True)
class Encoded:
    frames: Any
    """For the decoder."""
    phonemes: Phonemes | None
    """Only an adapted model gives them."""


@dataclass(frozen=True)
class Decoding:
    tokens: tuple[int, ...]
    logs: NDArray[np.float32]
    """For each position, the log probability of every token. A last row may follow the last token."""


class WhisperModel:
    def __init__(self, folder: Path, threads: int) -> None:
        file = adaptation_file(folder.name)
        changes = dict(np.load(file)) if file.exists() else {}
        make, files = functools.partial(adapted_files, folder, changes), None
        try:
            source = models.adapted_copy(folder.name, sha256(file)[:12], make) if changes else folder
        except UserError:
            # A full or read-only disk costs memory, since CTranslate2 keeps files that it is handed.
            source, files = folder, make()
        self._model = ctranslate2.models.Whisper(
            str(source), compute_type="int8", intra_threads=threads, files=files
        )
        self._head = PhonemeHead(changes) if changes else None
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._start = [cast(int, self._tokenizer.token_to_id(name)) for name in _START]
        self._previous = cast(int, self._tokenizer.token_to_id("<|startofprev|>"))
        self.end = cast(int, self._tokenizer.token_to_id("<|endoftext|>"))
        self._silence = (
            changes["silence"] if changes else self._encode(murmur(), LONGEST_WINDOW)[SILENT_FRAMES]
        )
        self.spellings = functools.lru_cache(4096)(self._spellings)

    def tokens(self, text: str) -> list[int]:
        # A player's "<|endoftext|>" is text like any other.
        ids = self._tokenizer.encode(text.replace("<|", "<"), add_special_tokens=False).ids
        return [token for token in ids if token < self.end]

    def _spellings(self, text: str) -> set[tuple[int, ...]]:
        """The tokens of words in mid-sentence: with and without capitals, and for a number in figures."""
        number = parse_number(text)
        ways = (text, text.lower(), text.capitalize(), text.title(), text if number is None else number)
        return {tuple(self.tokens(f" {way}")) for way in ways}

    def text(self, tokens: Sequence[int]) -> str:
        return str(self._tokenizer.decode(list(tokens)))

    def encode(self, samples: Samples) -> Encoded:
        """The encoder's cost grows faster than its window, so speech never gets Whisper's usual 30 seconds.

        The decoder hears better, and stops more surely, if it is shown some of the silence that would follow.
        """
        sound = self._encode(
            samples, len(samples) / MICROPHONE_RATE + (TAIL if self._head else _UNADAPTED_TAIL)
        )
        frames = ctranslate2.StorageView.from_array(np.concatenate([sound, self._silence])[None])
        return Encoded(frames, self._head.read(sound) if self._head else None)

    def _encode(self, samples: Samples, seconds: float) -> NDArray[np.float32]:
        features = log_mel(samples, min(seconds, LONGEST_WINDOW))
        encoded = self._model.encode(ctranslate2.StorageView.from_array(features[None]))
        return np.array(encoded, np.float32).squeeze(0)

    def start(self, prompt: str) -> list[int]:
        """The tokens that come before a transcript."""
        hint = self.tokens(prompt)[-_LONGEST_PROMPT:]
        return ([self._previous, *hint] if hint else []) + self._start

    def decode(self, encoded: Encoded, prompt: str, steps: int, forced: Sequence[int] = ()) -> Decoding:
        """Decode greedily for at most `steps` tokens, of which the first are `forced`."""
        start = self.start(prompt)
        # CTranslate2 stops at half of max_length, or when the prompt and the output together reach it.
        result = self._model.generate(
            encoded.frames,
            [[*start, *forced]],
            beam_size=1,
            max_length=max(2 * steps, len(start) - 1 + steps),
            return_logits_vocab=True,
        )[0]
        logits = np.maximum(np.stack([np.asarray(row).ravel() for row in result.logits[0]]), -1e4)
        logits -= logits.max(axis=1, keepdims=True)
        logits -= np.log(np.exp(logits).sum(axis=1, keepdims=True))
        return Decoding(tuple(result.sequences_ids[0]), logits[:, : self.end + 1])


def log_mel(samples: Samples, seconds: float) -> NDArray[np.float32]:
    """Whisper's input for `samples` followed by silence, `seconds` in all."""
    length = round(seconds * MICROPHONE_RATE / _HOP) // 2 * 2
    edge = np.minimum(1, np.minimum(np.arange(len(samples)), np.arange(len(samples))[::-1]) / _FADE)
    padded = np.pad(np.pad(samples * edge, (0, _FFT)), (_FFT // 2, 0), mode="reflect")
    windows = np.lib.stride_tricks.sliding_window_view(padded, _FFT)[::_HOP][:length]
    power = np.abs(np.fft.rfft(windows * np.hanning(_FFT + 1)[:-1])) ** 2
    features = np.full((_BANDS, length), -10, np.float32)
    # Not `@`, which wakes BLAS threads that then spin against the recogniser's own.
    features[:, : len(power)] = np.log10(np.einsum("bf,tf->bt", _mel_filters(), power) + 1e-10)
    return np.asarray((np.maximum(features, features.max() - 8) + 4) / 4, np.float32)


@functools.cache
def _mel_filters() -> NDArray[np.float64]:
    """Triangles of equal area on Slaney's scale: linear up to 1 kHz (15 mels), and then logarithmic."""
    step = np.log(6.4) / 27
    mels = np.linspace(0, 15 + np.log(MICROPHONE_RATE / 2000) / step, _BANDS + 2)
    edges = np.where(mels < 15, mels * 1000 / 15, 1000 * np.exp((mels - 15) * step))
    bins = np.fft.rfftfreq(_FFT, 1 / MICROPHONE_RATE)
    corners = np.lib.stride_tricks.sliding_window_view(edges, 3)
    return np.array([np.interp(bins, three, (0, 2 / (three[2] - three[0]), 0)) for three in corners])
