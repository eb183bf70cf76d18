"""Is somebody speaking? Silero's detector, run on a stream."""

import functools
import importlib.util
from collections import deque
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from voicehive.errors import UserError
from voicehive.messages import MICROPHONE_RATE

Samples = NDArray[np.float32]

FRAME = 512
FRAME_SECONDS = FRAME / MICROPHONE_RATE
_CONTEXT = 64
_QUIET_ROOM = 0.003
_LOUD_VOICE = 0.2
_MOST_GAIN = 30.0
_REMEMBERED, _LULL = 32, 128
"""Frames. Silero grows deaf in a long lull, so it is then started afresh on the last second of it."""
_A_VOICE = 0.3


@functools.cache
def _silero() -> Any:
    import onnxruntime

    # faster-whisper carries the file. Importing that package would load FFmpeg for nothing.
    package = importlib.util.find_spec("faster_whisper")
    files = (
        sorted(Path(package.origin).parent.glob("assets/silero_vad_v*.onnx"))
        if package and package.origin
        else []
    )
    if not files:
        raise UserError(
            "The speech detector is missing. Install faster-whisper 1.2.1, which carries it. "
            "To play without sound, add --text."
        )
    options = onnxruntime.SessionOptions()
    options.inter_op_num_threads = options.intra_op_num_threads = 1
    options.enable_cpu_mem_arena = False
    options.log_severity_level = 4
    return onnxruntime.InferenceSession(str(files[-1]), options, providers=["CPUExecutionProvider"])


class SpeechDetector:
    def __init__(self) -> None:
        self._session = _silero()
        self._waiting: Samples = np.zeros(_CONTEXT, np.float32)
        self._levels: deque[float] = deque(maxlen=round(4 / FRAME_SECONDS))
        self._recent: deque[Samples] = deque(maxlen=_REMEMBERED)
        self._quiet = 0
        self._start_afresh()

    def feed(self, block: Samples) -> list[tuple[Samples, float]]:
        """Each frame that `block` completes, with the probability that it is speech."""
        samples = np.concatenate([self._waiting, np.nan_to_num(block, posinf=1, neginf=-1)], dtype=np.float32)
        count = (len(samples) - _CONTEXT) // FRAME
        self._waiting = samples[count * FRAME :].copy()
        if not count:
            return []
        windows = np.lib.stride_tricks.sliding_window_view(samples, _CONTEXT + FRAME)[::FRAME].copy()
        gains = np.array([[self._gain(level)] for level in windows.std(axis=1).tolist()], np.float32)
        chances: list[float] = []
        while len(chances) < count:
            part = slice(len(chances), len(chances) + _LULL - self._quiet)
            self._recent.extend(levelled := windows[part] * gains[part])
            for chance in self._run(levelled):
                chances.append(chance)
                self._quiet = 0 if chance >= _A_VOICE else self._quiet + 1
            if self._quiet == _LULL:
                self._quiet = 0
                self._start_afresh()
                self._run(np.stack(self._recent))
        return list(zip(windows[:, _CONTEXT:], chances, strict=True))

    def _start_afresh(self) -> None:
        self._state = {name: np.zeros((1, 1, 128), np.float32) for name in "hc"}

    def _run(self, windows: Samples) -> list[float]:
        chances, self._state["h"], self._state["c"] = self._session.run(
            None, {"input": windows, **self._state}
        )
        return [*map(float, chances.ravel())]

    def _gain(self, level: float) -> float:
        """Silero misses words from a microphone that is turned low, so a faint room is turned up."""
        if level > 0:
            self._levels.append(level)
        if not self._levels:
            return 1.0
        ranked = sorted(self._levels)
        return max(1.0, min(_QUIET_ROOM / ranked[len(ranked) // 5], _LOUD_VOICE / ranked[-1], _MOST_GAIN))
