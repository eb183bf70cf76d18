from dataclasses import replace

import pytest

from voicehive.messages import Expectation, Heard
from voicehive.understanding.listening.end_of_speech import (
    PATIENT,
    QUICK,
    STEADY,
    UNHURRIED,
    USUAL,
    wait_after,
)

LIST = Expectation("answers", "answers", count=3, likely=("letter", "carrier pigeon", "telegram"))
SCORE = Expectation("score", "score", high=36)


@pytest.mark.parametrize(
    ("text", "expectation", "wait"),
    [
        ("Yes.", Expectation("ruling", "yes_no"), QUICK),
        ("No.", Expectation("confirm", "yes_no", read_back=("light",)), UNHURRIED),
        ("Seven.", SCORE, QUICK),
        ("Twenty", SCORE, USUAL),
        ("I got", SCORE, PATIENT),
        ("letter, carrier pigeon and telegram", LIST, QUICK),
        ("letter, telegram and smoke", LIST, STEADY),
        ("letter, telegram and carrier", replace(LIST, said=("carrier",)), STEADY),
        ("letter, telegram", LIST, PATIENT),
        ("letter, telegram, um", LIST, PATIENT),
        ("letter, carrier, pigeon", LIST, UNHURRIED),
        ("letter, smoke drum", LIST, UNHURRIED),
        ("pass", LIST, QUICK),
        ("Stop.", replace(LIST, commands=("stop",)), QUICK),
        ("Stop.", replace(LIST, commands=("stop",), likely=("stop", "louder")), PATIENT),
        ("Hive, stop.", replace(LIST, commands=("stop",), likely=("stop", "louder")), QUICK),
        ("No, I said kite.", LIST, USUAL),
        ("No, I said kite.", Expectation("confirm", "yes_no", read_back=("light",)), USUAL),
    ],
)
def test_the_wait_fits_what_has_been_said(text, expectation, wait):
    assert wait_after(Heard(0, text, source="microphone"), expectation) == wait
