import string

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from voicehive.messages import Expectation, Heard
from voicehive.understanding.context import Readout
from voicehive.understanding.spelling import letters_in, spelt_word


def spelt(letters, held="", sure=0.6, withdrawn=(), likely=(), expect="answers", source="microphone"):
    readout = Readout(Expectation(expect, "answers", likely=likely), {0: [held]}, 0, withdrawn=withdrawn)
    return spelt_word(letters, Heard(0, letters, sure, source=source), readout, [held]).lower()


@pytest.mark.parametrize(
    "text", ["K-I-T-E", "kay eye tee ee", "kilo india tango echo", "K as in king, I, T, E"]
)
def test_ways_to_spell(text):
    assert letters_in(text) == "kite"


@pytest.mark.parametrize(
    ("letters", "held", "word"),
    [
        ("naldibes", "moldy", "maldives"),
        ("dppetizer", "advertiser", "appetizer"),
        ("cucufber", "hue comber", "cucumber"),
        ("smowglobs", "snow glows", "snow globes"),
        ("tiapdoor", "tractor", "trapdoor"),
    ],
)
def test_letters_that_are_misheard_or_lost_are_mended(letters, held, word):
    assert spelt(letters, held).replace(" ", "") == word.replace(" ", "")


@pytest.mark.parametrize(
    ("letters", "held"), [("gruffalo", "buffalo"), ("feta", "tea"), ("zazu", "sour"), ("bat", "bad")]
)
def test_letters_that_were_heard_surely_stand(letters, held):
    assert spelt(letters, held, sure=1.0) == letters


@pytest.mark.parametrize(
    ("letters", "expected", "word"),
    [
        ("naldibes", (), "maldives"),
        ("bat", ("cat",), "bat"),
        ("gnoki", ("Gmoki",), "Gmoki"),
        ("zzxq", (), "zzxq"),
    ],
)
def test_rhyming_letters_are_mended_with_no_spoken_word_to_go_by(letters, expected, word):
    assert spelt(letters, likely=expected) == word.lower()


def test_the_sound_of_the_spoken_word_chooses_between_two_mendings():
    assert [spelt("mafk", held) for held in ("bark", "task")] == ["mark", "mask"]


def test_an_expected_answer_needs_no_dictionary():
    assert spelt("gnoki", "yucky", likely=("Gmoki",)) == "gmoki"


def test_a_word_that_was_heard_surely_is_not_bent_to_an_expected_one():
    assert spelt("bat", "cat", sure=1.0, likely=("cat",), expect="word") == "bat"


def test_letters_that_are_like_no_word_stand():
    assert spelt("zzxq", sure=1.0) == "zzxq"


def test_a_word_that_was_refused_is_not_offered_again():
    assert spelt("helicoptor", "hello doctor") == "helicopter"
    assert "helicopter" not in (
        spelt("helicoptor", "helicopter"),
        spelt("helicoptor", withdrawn=["helicopter"]),
    )


def test_a_word_that_the_host_only_doubted_may_be_the_one():
    assert spelt("helicoptor", "helicopter", expect="word") == "helicopter"


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.text(string.ascii_lowercase, min_size=1, max_size=30))
def test_typed_letters_stand_and_any_heard_letters_give_a_word(letters):
    assert spelt(letters, source="keyboard") == letters
    assert abs(len(spelt(letters, withdrawn=[letters]).replace(" ", "")) - len(letters)) <= 4
