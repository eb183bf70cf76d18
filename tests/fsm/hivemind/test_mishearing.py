"""Getting out of a mishearing in few words, and without making it worse."""

import pytest

from tests.fsm.kitchen import Kitchen
from voicehive.messages import Alternative, Word


def read(kitchen, text, rival=None, **doubts):
    """A spoken list, with the ears' confidence in any word that they doubt."""
    words = tuple(Word(word, doubts.get(word.strip(","), 1.0), 0) for word in text.split())
    rivals = (Alternative(rival, 0.2),) if rival else ()
    confidence = min(word.confidence for word in words)
    return kitchen.say(text, source="microphone", confidence=confidence, words=words, alternatives=rivals)


@pytest.fixture
def kitchen():
    return Kitchen().to_answers()


def anns(kitchen):
    return kitchen.state.turn.lists[0].responses


def test_a_short_and_doubtful_list_is_asked_for_again_but_only_once(kitchen):
    assert "ran together" in read(kitchen, "planekite and blimp", planekite=0.2)
    assert kitchen.asking == ("answers", "Ann")
    assert "ran together" not in read(kitchen, "planekite and blimp", planekite=0.2)
    assert anns(kitchen) == ["planekite", "blimp"]


def test_a_list_that_the_ears_forced_out_of_talk_is_not_taken_until_it_is_said_again(kitchen):
    assert "missed" in kitchen.say("swing, landing, coat", source="microphone", confidence=0.1, forced=True)
    assert kitchen.asking == ("answers", "Ann") and not kitchen.state.turn.lists
    kitchen.say("swim, landing, goat", source="microphone", confidence=0.1, forced=True)
    assert anns(kitchen) == ["swim", "landing", "goat"]


def test_a_short_list_that_is_sure_is_taken(kitchen):
    read(kitchen, "plane and blimp")
    assert kitchen.asking == ("answers", "Bob")


@pytest.mark.parametrize("rival", ["flewsh", "flour"])
def test_gibberish_or_the_same_sound_is_no_choice(kitchen, rival):
    said = read(kitchen, "plane, flower, blimp", f"plane, {rival}, blimp", flower=0.3)
    assert said == "Did you say flower?"


def test_a_choice_hints_the_likely_answers_and_no_gibberish(kitchen):
    assert read(kitchen, "plane, glyvver, blimp", "plane, liver, blimp", glyvver=0.3) == "Glyvver, or liver?"
    expectation = kitchen.listen.expectation
    assert {"glider", "liver", "glyvver"} & set(expectation.phrases) == {"glider", "liver"}
    kitchen.speak("glider")
    assert anns(kitchen) == ["plane", "glider", "blimp"]


@pytest.mark.parametrize(
    "reply", ["Lamp.", "The lamp.", "It's the lamp.", "It was the lamp.", "I said lamp."]
)
def test_a_choice_is_made_by_naming_it(kitchen, reply):
    assert read(kitchen, "plane, slide, kite", "plane, lamp, kite", slide=0.3) == "Slide, or lamp?"
    kitchen.speak(reply)
    assert [it.removeprefix("the ") for it in anns(kitchen)] == ["plane", "lamp", "kite"]


def test_unexpected_answers_may_have_their_articles(kitchen):
    kitchen.speak("The dog wants the ball.")
    kitchen.speak("The lamp, the chair and the table.")
    assert anns(kitchen) == ["the lamp", "the chair", "the table"]


def test_gibberish_heard_twice_without_confidence_is_spelled(kitchen):
    read(kitchen, "plane, glyvver, blimp", "plane, liver, blimp", glyvver=0.3)
    kitchen.speak("glyvver", 0.3)
    assert kitchen.expect == "spelling"


@pytest.mark.parametrize(
    ("doubts", "mended"),
    [({"glider": 0.6}, ["plane", "tiger", "kite"]), ({"kite": 0.6}, ["plane", "glider", "tiger"])],
)
def test_a_correction_replaces_the_word_that_was_least_sure(kitchen, doubts, mended):
    read(kitchen, "plane, glider, kite", **doubts)
    kitchen.speak("no, I said tiger")
    assert anns(kitchen) == mended


@pytest.mark.parametrize(
    ("misheard", "phrase"), [("opening closed", "open and closed"), ("minibuatrains", "tiny bar drinks")]
)
def test_a_phrase_in_a_correction_replaces_one_answer_and_no_more(kitchen, misheard, phrase):
    read(kitchen, f"plane, {misheard}, and kite")
    kitchen.speak(f"No, I said {phrase}.")
    assert anns(kitchen) == ["plane", phrase, "kite"]


def test_spelling_another_answer_does_not_put_it_in_twice(kitchen):
    read(kitchen, "plane, glyvver, blimp", "plane, liver, blimp", glyvver=0.3)
    kitchen.speak("glyvver", 0.3)
    kitchen.speak("B, L, I, M, P")
    assert anns(kitchen) == ["plane", "glyvver", "blimp"]


def test_a_correction_replaces_one_of_a_word_heard_twice(kitchen):
    read(kitchen, "plane, kite, plane")
    kitchen.speak("no, I said sofa")
    assert sorted(anns(kitchen)) == ["kite", "plane", "sofa"]


def test_a_word_asked_for_back_fills_a_short_list(kitchen):
    read(kitchen, "kite and blimp")
    kitchen.speak("no, I said light")
    kitchen.speak("no, I said kite")
    assert sorted(anns(kitchen)) == ["blimp", "kite", "light"]


def test_spelling_is_offered_when_a_correction_needs_correcting(kitchen):
    read(kitchen, "plane, wire, blimp")
    assert "spell" not in kitchen.speak("no, I said mine")
    assert "spell it" in kitchen.speak("no, I said line", 0.6)
    assert "spell" not in kitchen.speak("L, I, O, N")
    assert (anns(kitchen), kitchen.asking) == (["plane", "lion", "blimp"], ("answers", "Bob"))


def test_two_stray_letters_replace_nothing(kitchen):
    read(kitchen, "plane, wire, blimp")
    kitchen.speak("no, I said wire")
    kitchen.speak("B, S")
    assert (anns(kitchen), kitchen.expect) == (["plane", "wire", "blimp"], "spelling")


@pytest.mark.parametrize(
    "talk", ["Bob is really good", "Bob is now winning", "call Bob back", "not Bob then"]
)
def test_talk_about_a_player_renames_nobody(talk):
    kitchen = Kitchen()
    kitchen.speak(talk)
    assert [player.name for player in kitchen.state.table] == ["Ann", "Bob", "Cy"]


def test_changing_a_player_to_a_number_mends_their_total():
    kitchen = Kitchen(mode="scores")
    kitchen.turn("5", "4", "6")
    kitchen.say("change Bob to nine")
    assert kitchen.events("turn")[-1]["scores"] == {"Ann": 5, "Bob": 9, "Cy": 6}
