import pytest
from hypothesis import given
from hypothesis import strategies as st

from voicehive.speech.tts.pronouncing import LONGEST_PIECE, first_clause, pieces, speakable


@pytest.mark.parametrize(
    ("text", "spoken"),
    [
        ("[[h@'loU]]", "h@'loU"),
        ("<break time='9s'/>kite", "break time='9s'/ kite"),
        ("\x0199Skite\u202e", "99Skite"),
        ("Dr. Who and Mr. Bean", "Dr Who and Mr Bean"),
        ("Sammy Davis Jr. sang, and so did Bob Sr.", "Sammy Davis junior sang, and so did Bob senior."),
        ("I never leave without ____, or my _.", "I never leave without blank, or my blank."),
        ("$5, £1 and #2", "five dollars, one pound and number two"),
        ("$3 billion or €2.5m", "three billion dollars or two point five million euros"),
        ("$1.25, £0.99, $4.05", "a dollar twenty-five, ninety-nine pence, four dollars five cents"),
        ("$1500, $5-$10, $3.00", "one thousand five hundred dollars, five to ten dollars, three dollars"),
        (
            "1984, 1905, 2005, 2024.",
            "nineteen eighty-four, nineteen oh-five, two thousand five, twenty twenty-four.",
        ),
        ("the 1990s, the '80s, the 1800s", "the nineteen nineties, the eighties, the eighteen hundreds"),
        ("3.14, -5, 007, 12,000", "three point one four, minus five, zero zero seven, twelve thousand"),
        ("7:00, 7:05, 19:30, 7:00 p.m.?", "seven o'clock, seven oh five, nineteen thirty, seven pee em?"),
        ("ages 5-12, 1914–1918", "ages five to twelve, nineteen fourteen to nineteen eighteen"),
        ("July 4, 25 December, the 21st", "July fourth, the twenty-fifth of December, the twenty-first"),
        ("2001-09-30", "September thirtieth, two thousand one"),
        (
            "25/12/1999, 3/4/1999",
            "December twenty-fifth, nineteen ninety-nine, three, four, nineteen ninety-nine",
        ),
        ("3/4, 1½, 24/7", "three quarters, one and one half, twenty-four seven"),
        ("World War I, Rocky IV, Henry VIII", "World War one, Rocky four, Henry the eighth"),
        ("the part I like, an IV, size XL, Malcolm X", "the part I like, an I V, size X L, Malcolm X"),
        ("A word with an A in it, or vitamin a.", "A word with an eigh in it, or vitamin eigh."),
        ("Send a letter a day. Watch A Bug's Life.", "Send a letter a day. Watch A Bug's Life."),
        ("F#, B- and R2D2", "F sharp, B minus and R2D2"),
        ("Zoë’s “kite” — again", "Zoë's kite, again"),
    ],
)
def test_text_is_read_as_a_person_would(text, spoken):
    assert speakable(text) == spoken


def test_a_line_is_parted_at_its_sentences():
    assert pieces("Dr. Who, 3.5, kite. ... Bob?") == ["Dr Who, three point five, kite.", "Bob?"]
    assert first_clause("Plane, blimp, train.") == ["Plane,", "blimp, train."]
    assert first_clause("Is Ann ready?") == ["Is Ann ready?"]


@given(st.text(max_size=400) | st.text("ab ,.[<", min_size=200, max_size=600) | st.text("019$:-/.,IVX sm"))
def test_any_text_gives_short_pieces_without_markup(text):
    for piece in pieces(text):
        assert 0 < len(piece) <= LONGEST_PIECE
        assert not set(piece) & set("[]<>\x01")


@given(st.lists(st.sampled_from(["Ann", "nine,", "Bartholomew", "down."]), max_size=80))
def test_no_word_is_lost(words):
    assert " ".join(pieces(" ".join(words))).split() == words
