import pytest

from voicehive.messages import Alternative, Expectation, Heard, Word
from voicehive.understanding.acts import ASIDE
from voicehive.understanding.context import Context
from voicehive.understanding.interpreting import interpret
from voicehive.understanding.listening import PromptHints
from voicehive.understanding.listening.readers import read_answers, read_score

WRITING = Expectation("writing", phrases=("we're done",), wake=True)
FRUIT = Expectation("answers", "answers", count=3, likely=("apple", "pear"))


def heard(text, first=1.0, *others):
    words = tuple(Word(word, 1 if at else first) for at, word in enumerate(text.split()))
    return Heard(0, text, first, tuple(Alternative(it, 0.05) for it in others), words, "microphone")


@pytest.mark.parametrize(
    ("text", "confidence", "counts"),
    [("Hive, mom.", 0.85, False), ("Hive, louder.", 0.85, True), ("Hive, add Sarah.", 0.85, True)],
)
def test_a_doubtful_wake_word_needs_a_command_after_it(text, confidence, counts):
    assert PromptHints(WRITING).is_for_host(heard(text, confidence)) == counts


@pytest.mark.parametrize(
    ("confidence", "others", "checked"), [(0.97, (), False), (0.85, (), True), (0.93, ("Hi, undo",), True)]
)
def test_at_a_move_what_may_have_been_hi_is_checked(confidence, others, checked):
    context = Context(Expectation("move", "move", wake=True), ("undo",), game="hive", network=None)
    best = interpret(heard("Hive, undo", confidence, *others), context)[0]
    assert (best.act.name, best.score < 0.6) == ("undo", checked)


@pytest.mark.parametrize(("high", "sure", "other"), [(36, False, 30), (18, True, None)])
def test_thirteen_is_sure_only_if_thirty_is_not_legal(high, sure, other):
    reading = read_score(heard("Thirteen."), Expectation("score", "score", high=high))
    assert (reading.value, reading.sure, reading.other) == (13, sure, other)


def test_a_sentence_is_no_list_unless_it_gives_answers():
    assert read_answers(heard("She said that the train was late again."), FRUIT) is None
    answers = read_answers(heard("I've got apple, pear and quince."), FRUIT)
    assert [it.value for it in answers] == ["apple", "pear", "quince"]


@pytest.mark.parametrize(("expect", "pooled"), [("who", True), ("players", False)])
def test_a_near_spelling_of_a_name_is_a_vote_for_it_except_at_sign_up(expect, pooled):
    sense = PromptHints(Expectation(expect, "name", names=("Mateo", "Ann"))).reply.sense
    assert (sense("Madeo").meaning == sense("Mateo").meaning) == pooled


@pytest.mark.parametrize(
    ("text", "is_list"),
    [
        ("Martha loves Portugal.", False),
        ("Bring a large glass of cold water and some ice.", False),
        ("I like trains.", False),
        ("Quince, mango, fig.", True),
        ("I've got quince, mango and fig.", True),
        ("Apple pear quince.", True),
    ],
)
def test_unexpected_answers_must_be_set_apart_to_be_taken(text, is_list):
    assert (read_answers(heard(text), FRUIT) is not None) == is_list
    scores = [it.score for it in interpret(heard(text), Context(FRUIT, ("give_list",))) if it.act != ASIDE]
    assert (max(scores, default=0) > 0.27) == is_list


def test_too_many_things_of_which_none_is_expected_are_no_list():
    assert read_answers(heard("Quince, mango, fig, train, story."), FRUIT) is None


def test_one_small_word_in_a_whole_list_is_kept_as_an_answer():
    assert [it.value for it in read_answers(heard("Apple, that, pear."), FRUIT)] == ["apple", "that", "pear"]
