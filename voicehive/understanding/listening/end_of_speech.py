"""How long a silence must last before a reply is over. It depends on what has been said so far."""

from dataclasses import replace

from voicehive.lexicon.tokens import normalise
from voicehive.locales import word_class
from voicehive.messages import Expectation, Heard
from voicehive.understanding.listening.readers import read_answers, read_score, read_yes_no
from voicehive.understanding.segmenting import expected_responses, is_expected
from voicehive.understanding.values import name_in
from voicehive.understanding.wake import strip_wake

QUICK = 0.25
"""After a reply that is plainly whole."""
STEADY = 0.45
"""After a reply that is whole but often goes on: "twenty... one", "no... I said kite"."""
USUAL = 0.8
UNHURRIED = 1.2
PATIENT = 2.0
"""While a list is short, or a sentence hangs."""


def longest_wait(expectation: Expectation) -> float:
    """A pause shorter than this may fall inside a reply."""
    return PATIENT if expectation.shape in ("answers", "letters") and not expectation.wake else USUAL


def wait_after(heard: Heard, expectation: Expectation) -> float:
    woken, rest = strip_wake(heard.text)
    words = normalise(rest)
    if not heard.text:
        return QUICK
    if not words or words.split()[-1] in word_class("replies.hesitations"):
        return PATIENT
    shape = expectation.shape
    denied = words in word_class("listening.plain_no")
    if denied and expectation.read_back and expectation.expect != "ruling":
        return UNHURRIED  # "No... I said kite"
    if shape == "score" and (score := read_score(heard, expectation).value) is not None:
        return USUAL if score % 10 == 0 and 20 <= score < expectation.high else QUICK
    if shape == "yes_no" and (agreed := read_yes_no(heard).value) is not None:
        return QUICK if agreed else STEADY
    # "Stop" may be the first thing that a teacher shouts.
    begins_a_list = shape == "answers" and not woken and is_expected(rest, expectation)
    if words in map(normalise, (*expectation.phrases, *expectation.commands)) and not begins_a_list:
        return STEADY if shape == "move" else QUICK
    if words.split()[-1] in word_class("listening.hanging") and shape != "letters":
        return PATIENT
    if any(words.startswith(f"{it} ") for it in word_class("listening.corrections")):
        return USUAL  # It may be a whole list again.
    if shape == "answers" and not woken:
        return _wait_after_list(heard, expectation)
    if shape == "name" and name_in(rest, expectation.names):
        return QUICK
    return {"letters": PATIENT, "move": UNHURRIED, "free": 1.0}.get(shape, USUAL if denied else STEADY)


def _wait_after_list(heard: Heard, expectation: Expectation) -> float:
    responses = read_answers(heard, expectation)
    if responses == []:
        return QUICK
    if responses is None:
        return USUAL
    if len(responses) < expectation.count:
        return PATIENT
    # "Letter, carrier pigeon" makes three only if it has to.
    fewer = read_answers(heard, replace(expectation, count=max(1, expectation.count - 1))) or ()
    words, last = normalise(heard.text), normalise(responses[-1].value or "")
    closed = any(f" {closer} {last}" in words for closer in word_class("listening.closers"))
    if not closed and len(fewer) < expectation.count:
        return UNHURRIED
    if not closed and not all(it.sure for it in responses):
        return USUAL  # A word that was not made out may have been taken for two.
    # "Ice" may be on its way to "ice cream".
    expected = [normalise(it) for it in expected_responses(expectation)]
    return QUICK if last in expected and not any(it.startswith(f"{last} ") for it in expected) else STEADY
