import time

import pytest

from voicehive.speech.asr import pace

EVERY_SIZE = ("tiny", "base", "small")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("VOICEHIVE_HOME", str(tmp_path))


@pytest.mark.parametrize(
    ("seconds", "installed", "size"),
    [
        (0.05, EVERY_SIZE, "base"),
        (0.3, EVERY_SIZE, "base"),
        (0.9, EVERY_SIZE, "tiny"),
        (0.9, ("base",), "base"),
    ],
)
def test_the_best_installed_ears_that_keep_pace_are_chosen(seconds, installed, size):
    assert pace.best_size(seconds, installed) == size


def test_a_machine_is_timed_once_and_again_when_it_has_other_cores():
    assert pace.recall(2) is None
    seconds = pace.measure(lambda: sum(range(1000)), 2)
    assert (pace.recall(2), pace.recall(1)) == (seconds, None)


def test_time_spent_waiting_for_a_busy_processor_does_not_count(monkeypatch):
    clock = iter(range(0, 100, 10))
    monkeypatch.setattr(time, "perf_counter", lambda: next(clock))
    assert pace.measure(lambda: None, 1) < 10


@pytest.mark.parametrize("content", [b"", b"[1]", b"\xff\xfe", b"null"])
def test_a_damaged_record_is_timed_afresh(tmp_path, content):
    (tmp_path / "pace.json").write_bytes(content)
    assert pace.recall(1) is None
