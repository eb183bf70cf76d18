import pytest
from hypothesis import given
from hypothesis import strategies as st

from voicehive.lexicon.numbers import number_words
from voicehive.messages import Alternative, Expectation, Heard, Word
from voicehive.understanding.listening.readers import read_answers, read_score, read_yes_no
from voicehive.understanding.spelling import letters_in
from voicehive.understanding.values import name_in
from voicehive.understanding.wake import strip_wake

UP_TO_18 = Expectation("score", "score", high=18)


def spoken(text, confidence=1.0, **fields):
    return Heard(0, text, confidence, source="microphone", **fields)


def responses(heard, count=3, likely=()):
    readings = read_answers(heard, Expectation("answers", "answers", count=count, likely=likely))
    return readings if readings is None else [reading.value for reading in readings]


@pytest.mark.parametrize(
    ("text", "score"),
    [
        ("7.", 7),
        ("ate", 8),
        ("For", 4),
        ("to", 2),
        ("won", 1),
        ("night team", 19),
        ("Um, I got twelve points.", 12),
        ("six, no wait, seven", 7),
        ("none", 0),
        ("thirty", 13),
        ("Bob had nine", None),
        ("one more thing", None),
        ("-3", None),
        ("2.5", None),
    ],
)
def test_scores_as_recognisers_write_them(text, score):
    assert read_score(spoken(text), UP_TO_18).value == score


def test_a_typed_thirty_stays_thirty_and_is_not_sure():
    reading = read_score(Heard(0, "thirty"), UP_TO_18)
    assert (reading.value, reading.sure) == (30, False)


def test_a_doubtful_score_names_its_legal_rival():
    others = (Alternative("seventy", 0.3), Alternative("eleven", 0.2))
    reading = read_score(spoken("seven", 0.5, alternatives=others), Expectation("score", "score", high=12))
    assert (reading.value, reading.sure, reading.other) == (7, False, 11)


@given(st.integers(0, 600))
def test_every_total_can_be_said(total):
    assert read_score(spoken(number_words(total)), Expectation("score", "score", high=600)).value == total


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("Yes, they match.", True),
        ("um, yeah", True),
        ("Of course not!", False),
        ("no they don't", False),
        ("yes no", None),
        ("no, I said kite", None),
        ("yesterday", None),
    ],
)
def test_yes_and_no(text, value):
    assert read_yes_no(spoken(text)).value is value


@pytest.mark.parametrize(
    ("text", "likely", "expected"),
    [
        ("Plane, blimp and, um, train.", (), ["plane", "blimp", "train"]),
        ("plane blimp train", (), ["plane", "blimp", "train"]),
        ("I put a kite, a glider and a jet", (), ["kite", "glider", "jet"]),
        ("mac and cheese, pizza and soup", (), ["mac and cheese", "pizza", "soup"]),
        ("hot air balloon plane jet", ("hot air balloon", "plane"), ["hot air balloon", "plane", "jet"]),
        ("ice, cream, cake, pie", (), ["ice cream", "cake", "pie"]),
        ("stop sign, help, cone", (), ["stop sign", "help", "cone"]),
        ("cat, dog", ("cat", "dog", "bird"), ["cat", "dog"]),
        ("I only got two, plane and kite", (), ["plane", "kite"]),
        ("plane, kite, oh and glider", (), ["plane", "kite", "glider"]),
        ("pass", (), []),
        ("um", (), None),
    ],
)
def test_where_responses_part(text, likely, expected):
    assert responses(spoken(text), likely=likely) == expected


def test_only_the_doubtful_response_is_unsure():
    words = (Word("plane,", 0.9), Word("light", 0.3))
    heard = spoken("plane, light", 0.27, words=words, alternatives=(Alternative("plane, kite", 0.2),))
    readings = read_answers(heard, Expectation("answers", "answers", count=2))
    assert [(it.value, it.sure, it.other) for it in readings] == [
        ("plane", True, None),
        ("light", False, "kite"),
    ]


@given(st.text(max_size=60), st.booleans())
def test_no_text_breaks_a_reader_or_gives_a_blank_response(text, typed):
    heard = Heard(0, text) if typed else spoken(text)
    read_score(heard, UP_TO_18), read_yes_no(heard), letters_in(text), name_in(text, ("Ann", "Bob"))
    assert all(response.strip() for response in responses(heard) or ())


@pytest.mark.parametrize(
    ("text", "name"), [("anne", "Ann"), ("Sigh.", "Cy"), ("Bob's", "Bob"), ("dinner", None)]
)
def test_names_by_sound(text, name):
    assert name_in(text, ("Ann", "Bob", "Cy")) == (name and (name, 1))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Hey hive, stop", (True, "stop")),
        ("Hive.", (True, "")),
        ("I've got five", (False, "I've got five")),
        ("hives", (False, "hives")),
        ("Hive Mind", (False, "Hive Mind")),
    ],
)
def test_the_wake_word(text, expected):
    assert strip_wake(text) == expected


@pytest.mark.parametrize(
    ("text", "other", "sure"), [("kite", "light", True), ("light", "kite", False), ("light", "night", True)]
)
def test_a_likely_rival_raises_the_bar(text, other, sure):
    heard = spoken(text, 0.6, alternatives=(Alternative(other, 0.3),))
    assert read_answers(heard, Expectation("answers", "answers", count=1, likely=("kite",)))[0].sure is sure
