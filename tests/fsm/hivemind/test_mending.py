"""Putting things right by voice."""

import pytest

from tests.fsm.kitchen import Kitchen
from voicehive.deck import Question
from voicehive.judge import Judge, Verdict
from voicehive.judge.candidates import Candidates
from voicehive.messages import Word


def lists(kitchen):
    return list(kitchen.shell.lobby.game.party.mendable_turn.revealed().values())


@pytest.fixture
def kitchen():
    """Ann and Bob have read, and Cy is asked."""
    kitchen = Kitchen().to_answers()
    kitchen.say("plane, blimp, train", "airplane, helicopter, light")
    return kitchen


@pytest.fixture
def doubtful(monkeypatch):
    """A judge that cannot decide between kite and glider, whatever its word lists come to hold."""
    compare = Judge.compare

    def undecided(judge, a, b):
        verdict = compare(judge, a, b)
        undecidable = {a, b} == {"kite", "glider"} and "table" not in verdict.reason.lower()
        return Verdict("ask", "They are close.") if undecidable else verdict

    monkeypatch.setattr(Judge, "compare", undecided)
    monkeypatch.setattr(Candidates, "_nearest", lambda candidates, *_: list(candidates._owners))


@pytest.mark.parametrize(
    "words",
    [
        "No, I said kite.",
        "I said kite",
        "no, kite, not light",
        "Bob said kite",
        "hive, change light to kite",
        "no, I said airplane, helicopter and kite",
        "no, it's K, I, T, E",
    ],
)
def test_a_misheard_word(kitchen, words):
    kitchen.say(words)
    assert (lists(kitchen)[1], kitchen.asking) == (["airplane", "helicopter", "kite"], ("answers", "Cy"))


@pytest.mark.parametrize(
    "words",
    ["I said kite, glider and rocket", "Cy had kite, glider and rocket", "I had kite, glider, rocket"],
)
def test_a_whole_list_is_the_next_reply(kitchen, words):
    kitchen.say(words)
    assert lists(kitchen)[1:] == [["airplane", "helicopter", "light"], ["kite", "glider", "rocket"]]


def test_a_list_that_was_cut_short_can_be_finished():
    kitchen = Kitchen().to_answers()
    kitchen.say("plane, blimp", "I also had hot air balloon")
    assert lists(kitchen) == [["plane", "blimp", "hot air balloon"]]


def test_a_correction_after_the_pawns_moved_moves_them_again(kitchen):
    kitchen.say("kite, blimp, rocket", "Bob said kite")
    assert [event["down"] for event in kitchen.events("turn")] == [["Bob", "Cy"], ["Ann", "Bob", "Cy"]]
    assert set(kitchen.events("turn")[-1]["levels"].values()) == {2}
    kitchen.say("undo")
    assert kitchen.events("turn")[-1] == kitchen.events("turn")[0]
    assert kitchen.asking == ("question", "Bob")


def test_a_correction_that_changes_nothing_sends_no_event(kitchen):
    kitchen.say("kite, blimp, rocket", "no, I said socket")
    assert len(kitchen.events("turn")) == 1


def test_bob_had_nine():
    kitchen = Kitchen(mode="scores")
    assert kitchen.turn("seven", "five", "six")["down"] == ["Bob"]
    kitchen.say("Bob had nine")
    assert kitchen.events("turn")[-1]["levels"] == {"Ann": 1, "Bob": 1, "Cy": 2}


@pytest.mark.parametrize("words", ["undo", "Cy had nine"])
def test_an_ending_can_be_taken_back(words):
    kitchen = Kitchen(mode="scores")
    for turn in range(6):
        sinks = 2 if turn == 5 else None
        kitchen.turn(
            *("5" if seat != 2 and sinks else "3" if seat == 2 else "4" for seat in kitchen.state.turn.seats)
        )
    assert kitchen.memory["regulars"]["ann"]["wins"] == 1
    kitchen.say(words)
    assert not kitchen.state.over
    assert kitchen.memory["regulars"]["ann"]["wins"] == 0


def test_the_table_joins_and_parts_responses(kitchen):
    assert kitchen.say("those don't match").startswith("Plane doesn't match airplane.")
    kitchen.say("kite matches light", "kite, blimp, rocket")
    assert kitchen.events("turn")[0]["scores"] == {"Ann": 4, "Bob": 4, "Cy": 5}
    assert "The table ruled" in kitchen.say("why does kite match light")


def test_a_doubtful_pair_is_asked_once_and_remembered(doubtful):
    kitchen = Kitchen()
    replies = ("kite, plane, blimp", "glider, plane, rocket", "pass")
    kitchen.to_answers().say(*replies)
    assert (kitchen.expect, kitchen.listen.expectation.details) == ("ruling", {"a": "kite", "b": "glider"})
    assert "They are close." in kitchen.say("why")
    kitchen.say("yes")
    later = kitchen.restarted("new", "Ann,Bob,Cy", deck=kitchen.options.deck)
    assert (
        later.turn(*replies)["scores"] == kitchen.events("turn")[0]["scores"] == {"Ann": 5, "Bob": 5, "Cy": 0}
    )
    kitchen.say("undo")
    assert (kitchen.expect, kitchen.memory["rulings"]) == ("ruling", {})


@pytest.mark.parametrize(
    ("words", "total", "remembered"),
    [("close enough", 3, [True]), ("I guess not", 1, [False]), ("we can't agree", 1, [])],
)
def test_a_ruling_in_other_words(doubtful, words, total, remembered):
    kitchen = Kitchen()
    assert kitchen.turn("kite", "glider", "kite", words)["scores"]["Bob"] == total
    assert list(kitchen.memory.get("rulings", {}).values()) == remembered


def test_a_big_table_is_not_asked_what_cannot_move_a_pawn(doubtful):
    kitchen = Kitchen("Ann,Bob,Cy,Di,Ed,Flo,Gus")
    assert kitchen.turn("kite, plane", "glider, plane", *["plane"] * 4, "pass")["down"] == ["Gus"]


@pytest.mark.parametrize(
    ("reply", "kept"),
    [
        ("drop blimp", ["plane", "kite", "jet"]),
        ("yes", ["plane", "blimp", "kite"]),
        ("jet, kite and plane", ["jet", "kite", "plane"]),
    ],
)
def test_too_many_responses(reply, kept):
    kitchen = Kitchen().to_answers()
    assert "Which 3" in kitchen.say("plane, blimp, kite, jet")
    kitchen.say(reply)
    assert lists(kitchen) == [kept]


@pytest.mark.parametrize("replies", [["kite"], ["the second one"], ["neither", "kite"], ["no", "K, I, T, E"]])
def test_an_unsure_word_is_mended_by_choosing_saying_or_spelling(replies):
    kitchen = Kitchen(deck=(Question("Name a toy.", 1),)).to_answers()
    assert kitchen.speak("light", 0.2, "kite") == "Light, or kite?"
    for reply in replies:
        kitchen.speak(reply)
    assert (lists(kitchen), kitchen.asking) == ([["kite"]], ("answers", "Bob"))


def test_a_doubtful_word_that_is_repeated_and_doubted_again_is_spelled():
    kitchen = Kitchen(deck=(Question("Name a toy.", 1),)).to_answers()
    kitchen.speak("light", 0.2, "kite")
    assert "Spell" in kitchen.speak("light", 0.4)
    kitchen.speak("B, I, K, E")
    assert lists(kitchen) == [["bike"]]


def test_a_phrase_that_the_ears_cut_in_two_is_one_correction(kitchen):
    kitchen.speak("No, I said lighter, craft.")
    assert lists(kitchen)[1] == ["airplane", "helicopter", "lighter craft"]


@pytest.mark.parametrize(
    ("said", "kept"),
    [
        ("Plane, glider locked, and kite.", ["plane", "glider locked", "kite"]),
        ("Plane, tell-on, and kite.", ["plane", "tell-on", "kite"]),
        ("I put plane, a glider, and kite I think.", ["plane", "glider", "kite"]),
    ],
)
def test_an_answer_between_heard_commas_is_kept_whole(said, kept):
    kitchen = Kitchen().to_answers()
    kitchen.speak(said)
    assert lists(kitchen) == [kept]


@pytest.mark.parametrize(
    "responses",
    [
        ["mac and cheese", "stop sign", "help"],
        ["hive", "honey", "queen"],
        ["wood", "matches", "paper"],
        ["{0}", "Bob", "seven"],
    ],
)
def test_responses_that_look_like_commands(responses):
    kitchen = Kitchen().to_answers()
    kitchen.say("wood, coal, oil", ", ".join(responses))
    assert [it.strip("{}") for it in lists(kitchen)[1]] == [it.strip("{}") for it in responses]


def test_help_as_a_lone_response():
    kitchen = Kitchen(deck=(Question("Name a word to shout.", 1, (("stop",),)),)).to_answers()
    kitchen.say("stop", "help", "yes", "my answer is undo")
    assert lists(kitchen) == [["stop"], ["help"], ["undo"]]


@pytest.mark.parametrize(
    "talk", ["can you pass the salt", "hive, we're done", "okay", "let me think", "hive, flibble"]
)
def test_talk_is_not_a_list(kitchen, talk):
    kitchen.speak(talk)
    assert (len(lists(kitchen)), kitchen.asking) == (2, ("answers", "Cy"))


def test_players_called_pass_seven_and_hive():
    kitchen = Kitchen("")
    kitchen.say("Pass", "Seven", "Hive", "that's everyone", "short", "scores", "no", "no")
    kitchen.turn("seven", "pass", "three")
    kitchen.say("Seven had nine", "Hive had eight", "hive, Pass had six")
    assert kitchen.events("turn")[-1]["scores"] == {"Pass": 6, "Seven": 9, "Hive": 8}


def test_a_word_corrected_to_itself_is_spelled_and_rhyming_letters_are_mended(kitchen):
    assert "spell it" in kitchen.speak("No, I said light")
    kitchen.speak("K, I, P, E")
    assert lists(kitchen)[1] == ["airplane", "helicopter", "kite"]
    assert kitchen.asking == ("answers", "Cy")


def test_a_correction_unlike_any_response_replaces_the_one_that_nobody_expected():
    kitchen = Kitchen().to_answers()
    kitchen.say("plane, blimp, hope", "no, I said glider")
    assert lists(kitchen) == [["plane", "blimp", "glider"]]


def test_the_last_list_can_be_corrected_with_hints_and_without_hearing_the_totals_again(kitchen):
    kitchen.say("plane, rocket, sock")
    expectation = kitchen.listen.expectation
    assert expectation.expect == "question"
    assert "glider" in expectation.likely and "train" in expectation.said
    reply = kitchen.say("no, I said rock")
    assert set(kitchen.listen.expectation.read_back) == {"plane", "rocket", "rock", "sock"}
    assert "The totals stay the same." in reply and "Ann" not in reply


def test_the_one_response_to_keep_can_be_chosen_by_its_place():
    kitchen = Kitchen(deck=(Question("Name a pet.", 1, (("dog",), ("cat",))),)).to_answers()
    assert "Which one shall I keep?" in kitchen.say("dog, cat")
    kitchen.say("second")
    assert lists(kitchen) == [["cat"]]


def test_asking_for_a_word_back_asks_which_one_was_wrong():
    kitchen = Kitchen().to_answers()
    kitchen.say("light, sock, train", "no, I said kite")
    assert "instead of kite, sock or train?" in kitchen.say("no, I said light")
    kitchen.say("instead of sock")
    assert lists(kitchen) == [["kite", "light", "train"]]


@pytest.mark.parametrize(
    ("heard", "kept"),
    [
        ("Plane, lower the flaps, and kite.", "plane|lower the flaps|kite"),
        ("Plane, kite, and smoke and mirrors.", "plane|kite|smoke and mirrors"),
        ("Wings and things, plane, and kite.", "wings and things|plane|kite"),
        ("Plane, kite, and blimp I think.", "plane|kite|blimp"),
        ("Plane, kite, and blimp of course.", "plane|kite|blimp"),
        ("Plane, kite, and blimp for me.", "plane|kite|blimp"),
    ],
)
def test_an_answer_fills_its_part_of_a_list_heard_with_commas(heard, kept):
    kitchen = Kitchen().to_answers()
    kitchen.speak(heard)
    assert lists(kitchen) == [kept.split("|")]


@pytest.mark.parametrize(
    ("read", "correction", "mended"),
    [
        ("plane, flaps, kite", "lower the flaps", "plane|lower the flaps|kite"),
        ("plane, cat, kite", "catch a flight", "plane|catch a flight|kite"),
        ("plane, pepper, blimp", "paper kite", "plane|paper kite|blimp"),
        ("plane, light, zero", "kite and zebra", "plane|kite|zebra"),
        ("plane, kite, smoke", "plane, kite, and smoke and mirrors", "plane|kite|smoke and mirrors"),
        ("blimp, paper kite, kite", "saucer", "blimp|paper kite|saucer"),
    ],
)
def test_a_spoken_correction_is_parted_only_where_it_was_meant_to_be(read, correction, mended):
    kitchen = Kitchen().to_answers()
    kitchen.say(read)
    kitchen.speak(f"No, I said {correction}.")
    assert lists(kitchen) == [mended.split("|")]


def test_a_word_that_is_misheard_twice_as_a_number_is_spelled():
    kitchen = Kitchen().to_answers()
    kitchen.say("plane, four, kite")
    assert "spell it" in kitchen.speak("No, I said four.")


def test_a_long_spelling_that_loses_a_letter_is_mended():
    kitchen = Kitchen().to_answers()
    kitchen.say("plane, hello doctor, kite")
    kitchen.speak("No, I said H, L, I, C, O, P, T, E, R.")
    assert lists(kitchen) == [["plane", "helicopter", "kite"]]


@pytest.fixture
def queried():
    """The host has asked about the last word of Ann's list."""
    kitchen = Kitchen().to_answers()
    text = "plane, kite, glad air"
    words = tuple(map(Word, text.split(), (1, 1, 0.3, 0.3)))
    assert "glad air" in kitchen.say(text, source="microphone", confidence=0.3, words=words)
    return kitchen


def test_the_ears_are_not_told_to_expect_their_own_nonsense(queried):
    phrases = queried.listen.expectation.phrases
    assert "glider" in phrases and "glad air" not in phrases


def test_whoever_repeats_another_of_their_answers_hears_the_whole_list(queried):
    assert "Plane, kite, glad air." in queried.speak("Kite.")
    queried.speak("No, I said glider.")
    assert lists(queried) == [["plane", "kite", "glider"]]


@pytest.mark.parametrize("phrase", ["paper boat", "glide in air", "go up there"])
def test_a_phrase_that_is_repeated_for_a_doubtful_answer_is_kept_whole(queried, phrase):
    queried.speak(f"{phrase}.")
    assert lists(queried) == [["plane", "kite", phrase]]


@pytest.mark.parametrize("talk", ["Pass the salt.", "Where is the dog?", "Put your feet down."])
def test_talk_is_not_taken_for_a_doubtful_answer(queried, talk):
    queried.speak(talk)
    assert queried.asking == ("confirm", "Ann")


@pytest.mark.parametrize(("confidence", "expect"), [(0.95, "answers"), (0.5, "spelling")])
def test_a_second_correction_is_checked_only_if_it_is_in_doubt(kitchen, confidence, expect):
    kitchen.speak("No, I said yelling.")
    kitchen.speak("No, I said yodeling.", confidence)
    assert (lists(kitchen)[1][2], kitchen.expect) == ("yodeling", expect)
