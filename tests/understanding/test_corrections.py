import pytest

from voicehive.messages import Expectation, Heard
from voicehive.understanding.acts import Words
from voicehive.understanding.context import Context, Readout
from voicehive.understanding.interpreting import interpret


@pytest.mark.parametrize(
    ("text", "pair"),
    [("the dark matches dark", ("the dark", "dark")), ("the kite matches a glider", ("kite", "glider"))],
)
def test_a_ruling_keeps_an_article_only_if_the_answer_has_it(text, pair):
    expectation = Expectation("answers", "answers", count=2)
    readout = Readout(expectation, {0: ["the dark", "kite"], 1: ["dark", "glider"]}, 1)
    best = interpret(Heard(0, f"hive, {text}"), Context(expectation, ("match",), readout=readout))[0]
    assert best.act == Words("match", pair)
