"""How quickly this machine hears, and so which Whisper it can afford. It is timed once, and remembered."""

import contextlib
import json
import platform
import time
from collections.abc import Callable, Collection
from pathlib import Path

from voicehive.paths import home_dir

_SLOWEST = 0.5
"""Seconds for a rehearsal. With the end of speech and the voice, a reply then takes about 0.9 s."""
_REHEARSALS = 3


def best_size(seconds: float, installed: Collection[str]) -> str:
    """From base's time for a rehearsal. The choice never starts a download.

    Small is never chosen: it has no adaptation, and so hears a table no better than base.
    """
    return "tiny" if "tiny" in installed and seconds > _SLOWEST else "base"


def measure(rehearse: Callable[[], None], threads: int) -> float:
    """The least of the clock's and the processor's times, so that a busy moment is not held against it."""
    times = []
    for _ in range(_REHEARSALS):
        clock, processor = time.perf_counter(), time.process_time()
        rehearse()
        times += [time.perf_counter() - clock, time.process_time() - processor]
    with contextlib.suppress(OSError):  # it is then timed again at the next start
        _file().parent.mkdir(parents=True, exist_ok=True)
        _file().write_text(json.dumps({_machine(threads): min(times)}), encoding="utf-8")
    return min(times)


def recall(threads: int) -> float | None:
    try:
        return float(json.loads(_file().read_text(encoding="utf-8"))[_machine(threads)])
    except (OSError, ValueError, LookupError, TypeError):
        return None


def _machine(threads: int) -> str:
    return f"{platform.machine()} {platform.release()}, {threads} threads, a short window"


def _file() -> Path:
    return home_dir() / "pace.json"
