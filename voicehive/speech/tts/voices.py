"""Lines to sound, a piece at a time, so that the first words play while the rest are being made."""

import threading
from collections import OrderedDict, deque
from collections.abc import Iterable, Iterator
from concurrent.futures import CancelledError, Future
from dataclasses import dataclass
from typing import Self

import numpy as np

from voicehive.errors import UserError
from voicehive.locales import table
from voicehive.messages import Preferences, Say
from voicehive.speech import models, sounds
from voicehive.speech.sounds import Samples
from voicehive.speech.tts import pronouncing
from voicehive.speech.tts.engines import Engines, Manner
from voicehive.workers import WorkerFailed

CACHE_SECONDS = 240
"""About 10 MB, at half precision."""
MOST_PREPARED = 96
SENTENCE_PAUSE = 0.24
CLAUSE_PAUSE = 0.12
_LULL = 20.0
"""Seconds with nothing to render, as when the table writes."""
BREATH = 1.0
_AFTER_A_SOUND = 0.04

_Key = tuple[str, Manner]


@dataclass(frozen=True)
class _Piece:
    pause: float
    samples: Future[Samples]


class Speech:
    """One line on its way. Iterating gives its chunks, and waits for each to be made."""

    def __init__(self, pieces: list[_Piece], gain: float) -> None:
        self._pieces = pieces
        self._gain = gain
        self.failed = False
        """No voice could say some of it."""

    def __iter__(self) -> Iterator[Samples]:
        for piece in self._pieces:
            try:
                samples = piece.samples.result()
            except CancelledError:
                return
            except Exception:
                self.failed = True
                return
            if len(samples):
                yield np.concatenate([sounds.silence(piece.pause), samples * self._gain])

    @property
    def ready(self) -> bool:
        return all(piece.samples.done() for piece in self._pieces)

    def whole(self) -> Samples:
        return np.concatenate([sounds.silence(0), *self])

    def cancel(self) -> None:
        for piece in self._pieces:
            piece.samples.cancel()


class Voices:
    """Renders on a thread of its own: lines that are due in order, and prepared ones when it is idle."""

    def __init__(self, engines: Engines, cache_seconds: float = CACHE_SECONDS) -> None:
        self.preferences = Preferences()
        self._engines = engines
        self._room = round(cache_seconds * sounds.RATE)
        self._cache: OrderedDict[_Key, np.ndarray] = OrderedDict()
        self._due: deque[tuple[_Key, Future[Samples], bool]] = deque()
        self._later: deque[_Key] = deque(maxlen=MOST_PREPARED)
        self._spare: deque[tuple[_Key, Future[Samples], bool]] = deque()
        self._changed = threading.Condition()
        self._closed = False
        self._thread = threading.Thread(target=self._work, name="voices", daemon=True)
        self._thread.start()

    @property
    def gain(self) -> float:
        """Equal steps of volume sound equal, and the lowest can still be heard well enough to undo it."""
        return float(10 ** (-1.2 * (1 - min(1.0, max(0.1, self.preferences.volume)))))

    def speak(self, line: Say, hurry: bool = True) -> Speech:
        """Begin to render a line. `hurry` says that nothing is playing, so its first words are awaited."""
        manner = self._manner(line.voice)
        texts = pronouncing.pieces(line.text)
        pieces, pause = [], BREATH if line.breath else 0.0
        if line.sound:
            pieces.append(_Piece(pause, _ready(sounds.sound(line.sound))))
            pause = _AFTER_A_SOUND
        with self._changed:
            if hurry and texts and not pause and (texts[0], manner) not in self._cache:
                # Two words are quick enough together, and sound better so, unless the first is ready.
                clauses = pronouncing.first_clause(texts[0])
                if len(texts[0].split()) > 2 or (clauses[0], manner) in self._cache:
                    texts[:1] = clauses
            for text in texts:
                pieces.append(_Piece(pause, self._order((text, manner), keep=not line.private)))
                pause = (SENTENCE_PAUSE if text[-1] in ".!?" else CLAUSE_PAUSE) / manner.speed
            self._changed.notify()
        return Speech(pieces, self.gain)

    def reserve(self, text: str) -> Speech:
        """Render a line when there is nothing else to do, against the day that no voice works."""
        pieces = [_Piece(SENTENCE_PAUSE, Future()) for _ in pronouncing.pieces(text)]
        with self._changed:
            for words, piece in zip(pronouncing.pieces(text), pieces, strict=True):
                self._spare.append(((words, self._manner(0)), piece.samples, False))
        return Speech(pieces, self.gain)

    def prepare(self, lines: Iterable[str]) -> None:
        """The newest wishes come first, and the oldest are forgotten."""
        manner = self._manner(0)
        keys = [(text, manner) for line in lines for text in pronouncing.pieces(line)]
        with self._changed:
            for key in reversed(keys):
                if key not in self._cache and key not in self._later:
                    self._later.appendleft(key)
            self._changed.notify()

    def close(self) -> None:
        with self._changed:
            self._closed = True
            for _, future, _ in self._due:
                future.cancel()
            self._changed.notify()
        self._engines.close()
        self._thread.join()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _manner(self, speaker: int) -> Manner:
        return Manner(self.preferences.voice, speaker, min(3.0, max(0.4, self.preferences.speed)))

    def _order(self, key: _Key, keep: bool) -> Future[Samples]:
        if (samples := self._recall(key)) is not None:
            return _ready(samples)
        future: Future[Samples] = Future()
        if self._closed:
            future.cancel()
        else:
            self._due.append((key, future, keep))
        return future

    def _recall(self, key: _Key) -> Samples | None:
        with self._changed:
            if key not in self._cache:
                return None
            self._cache.move_to_end(key)
            return self._cache[key].astype(np.float32)

    def _store(self, key: _Key, samples: Samples) -> None:
        with self._changed:
            self._cache[key] = samples.astype(np.float16)
            self._room -= len(samples) + 1
            while self._room < 0:
                self._room += len(self._cache.popitem(last=False)[1]) + 1

    def _work(self) -> None:
        while True:
            with self._changed:
                wanted = self._changed.wait_for(
                    lambda: self._closed or self._due or self._later, _LULL if self._spare else None
                )
                if self._closed:
                    return
                if self._due or not wanted:
                    key, future, keep = (self._due or self._spare).popleft()
                else:
                    key, future, keep = self._later.popleft(), Future(), True
            if not future.set_running_or_notify_cancel():
                continue
            try:
                if (samples := self._recall(key)) is None:
                    samples, wanted_voice = self._engines.render(*key)
                    if keep and wanted_voice:
                        self._store(key, samples)
                future.set_result(samples)
            except Exception as error:
                future.set_exception(error)


def open_voices(engine: str = "piper", threads: int = 1) -> tuple[Voices, str]:
    """Working voices, and a sentence for the table if they are not the ones that were asked for."""
    paths, notice = [], ""
    if engine == "piper":
        try:
            if not models.installed_voices():
                for name in models.DEFAULT_VOICES:
                    models.voice_path(name)
        except UserError:
            pass
        paths = models.installed_voices()
    engines = Engines(paths, threads)
    try:
        _, wanted_voice = engines.render(table("speech/voices")["warm_up"], Manner())
    except WorkerFailed as error:
        engines.close()
        raise UserError(
            "No voice works. Run `voicehive models fetch` for the usual one, or install the system's "
            f"(on Debian: sudo apt install espeak-ng), or play with --text. The cause: {error}"
        ) from error
    if engine == "piper" and not (paths and wanted_voice):
        notice = table("notices")["voice_missing"]
    return Voices(engines), notice


def _ready(samples: Samples) -> Future[Samples]:
    future: Future[Samples] = Future()
    future.set_result(samples)
    return future
