import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from voicehive.hints import Sense
from voicehive.messages import Alternative, Word
from voicehive.speech.asr.rescoring import Candidate, Choice, Slot, n_best, rescore


def candidates(**chances):
    return [Candidate(text, math.log(chance)) for text, chance in chances.items()]


def ordinary(text):
    return Sense(text, text, 0)


def test_readings_that_mean_the_same_pool_their_chances():
    choices = rescore(candidates(hate=0.4, ate=0.25, eight=0.35), lambda text: Sense(text == "hate", text, 0))
    assert [(it.text, it.chance) for it in choices] == [
        ("eight", pytest.approx(0.6)),
        ("hate", pytest.approx(0.4)),
    ]


@pytest.mark.parametrize(("light", "best"), [(0.6, "kite"), (0.99, "light")])
def test_a_prior_decides_a_close_call_but_not_a_clear_one(light, best):
    choices = rescore(candidates(light=light, kite=1 - light), lambda it: Sense(it, it, 1.5 * (it == "kite")))
    assert choices[0].text == best


def test_the_best_of_a_bad_lot_is_unsure():
    assert rescore(candidates(six=0.1), ordinary, none_of_them=math.log(0.9))[0].chance == pytest.approx(0.1)


@settings(derandomize=True, max_examples=40)
@given(st.lists(st.tuples(st.sampled_from("abc"), st.floats(-50, 0)), min_size=1))
def test_chances_are_ranked_and_add_up_to_one(scored):
    choices = rescore([Candidate(text, log) for text, log in scored], ordinary)
    chances = [choice.chance for choice in choices]
    assert chances == sorted(chances, reverse=True)
    assert math.isclose(sum(chances), 1)
    assert all(scored[choice.candidate][0] == choice.text for choice in choices)


def test_each_alternative_differs_in_one_slot_and_a_faint_one_is_left_out():
    first = Slot([Choice(0, "hot dog", 0.5), Choice(1, "hot tub", 0.25), Choice(2, "frog", 0.001)], mark=",")
    heard = n_best([first, Slot([Choice(0, "jam", 0.5), Choice(1, "ham", 0.375)], pause_before=0.3)])
    assert (heard.text, heard.confidence) == ("hot dog, jam", 0.25)
    assert heard.alternatives == (Alternative("hot dog, ham", 0.1875), Alternative("hot tub, jam", 0.125))
    assert heard.words[-1] == Word("jam", 0.5, 0.3)
