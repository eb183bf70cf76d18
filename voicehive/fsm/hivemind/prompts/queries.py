"""Asking about a list that was heard: it is too long, or a word of it is in doubt."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from voicehive.fsm.hivemind.lists import amend_list, expectation_for, note_list
from voicehive.fsm.hivemind.party import Party
from voicehive.fsm.hivemind.reveal import with_matches
from voicehive.fsm.prompt import Prompt, Replies, ask_again
from voicehive.lexicon import is_compound, is_word, sound_similarity
from voicehive.lexicon.tokens import normalise, squash
from voicehive.locales.script import listed
from voicehive.messages import Expectation
from voicehive.rules.hivemind.state import Turn
from voicehive.understanding.acts import Answer, GiveList
from voicehive.understanding.aligning import SAME_WORD, nearest
from voicehive.understanding.context import Readout
from voicehive.understanding.segmenting import expected_responses, is_expected
from voicehive.understanding.templates import phrasebook

_NEAR_HINTS = 3


def trimming(party: Party) -> Prompt:
    turn = party.turn
    seat = party.state.next_to_read(turn)
    assert seat is not None
    given, yes = turn.lists[seat].responses, party.stage.words("yes")
    expectation = Expectation(
        "answers", "answers", party.name(seat), count=turn.count, likely=tuple(given), phrases=yes
    )

    def keep(responses: Sequence[str]) -> None:
        amend_list(party, turn, seat, responses)

    def read_again(act: GiveList) -> None:
        if act.words == given and len(given) == turn.count + 1:
            # The same list again: its last two are one thing, such as "chicken and waffles".
            keep([*given[:-2], listed(given[-2:])])
        elif len(act.words) >= turn.count or all(nearest(it, given)[0] >= SAME_WORD for it in act.words):
            note_list(
                party, turn, seat, act.answers
            )  # Other words replace the list only if they make a whole one.

    replies: Replies = {
        **dict.fromkeys(
            ("yes", "keep_first", "any", "undecided", "skip"), lambda _: keep(given[: turn.count])
        ),
        **({"pick": lambda act: keep([act.option])} if turn.count == 1 else {}),
        "keep_last": lambda _: keep(given[-turn.count :]),
        "correct": lambda act: keep(act.responses),
        "give_list": read_again,
        "keep": read_again,
        "one_thing": lambda act: keep(act.words),
        "no": ask_again,
    }
    count = party.stage.line("trim.one").lower() if turn.count == 1 else turn.count
    fields = {"number": len(given), "responses": ", ".join(given), "count": count, "last": given[-1]}
    options, readout = {it: (it,) for it in given}, Readout(expectation, {seat: given}, seat)
    return Prompt("trim", expectation, replies, fields, (turn.number, seat), options, readout=readout)


def which_is_replaced(party: Party, turn: Turn, seat: int, answers: Sequence[Answer]) -> Prompt:
    """After "same as Ann except kite", when Ann had no kite. The new answer is the last."""
    *copied, new = (it.text for it in answers)

    def drop(old: str) -> None:
        note_list(party, turn, seat, [Answer(new if it == old else it) for it in copied])

    replies: Replies = {
        "pick": lambda act: drop(act.option),
        "yes": lambda _: drop(copied[-1]),
        "no": ask_again,
    }
    fields = {"response": new, "current": listed(copied, "or")}
    expectation = Expectation("replace", player=party.name(seat), phrases=tuple(copied))
    return Prompt("instead_of", expectation, replies, fields, options={it: (it,) for it in copied})


def _makes_sense(response: str, expectation: Expectation) -> bool:
    return is_expected(response, expectation) or all(
        it.isdigit() or is_word(it) for it in normalise(response).split()
    )


def _what_it_may_be(guesses: list[str], full: Expectation) -> list[str]:
    """It is often none of them. Hinted with "sap rat", the ears would hear that for "zebra" again."""
    expected = [it for it in dict.fromkeys(expected_responses(full)) if it not in guesses]
    expected.sort(key=lambda it: -nearest(it, guesses)[0])
    things = [it for it in guesses if is_expected(it, full) or is_word(squash(it)) or is_compound(it)]
    return things + expected[:_NEAR_HINTS]


def checking(party: Party) -> Prompt:
    """Mend a doubtful word: choose between two, say it again, or spell it."""
    turn, stage = party.turn, party.stage
    assert turn.query is not None
    seat, word = turn.query
    entry, name = turn.lists[seat], party.name(seat)
    one = replace(expectation_for(party, turn, seat), expect="word", count=1, phrases=stage.words("skip"))
    other = entry.unsure.get(word)
    if other and (not _makes_sense(other, one) or sound_similarity(word, other) == 1):
        other = None  # Nobody can choose between two that sound the same, or would choose gibberish.
    stage.spellable = [word]

    def settle(response: str) -> None:
        if response in entry.responses:
            response = word  # The player cannot tell which answer is meant, and the read-back will show it.
        amend_list(
            party, turn, seat, [response if it == word else it for it in entry.responses], settled=word
        )
        if entry.revealed and response != word:
            stage.speak(with_matches(party, turn, seat, only=[response]))

    def is_believable(again: Answer) -> bool:
        """Whoever repeats a word in place of a yes is correcting it, so it must be sure or likely."""
        return _makes_sense(again.text, one) and (
            again.sure or again.text == other or is_expected(again.text, one)
        )

    def say_again(act: GiveList, *, last_try: bool = False) -> None:
        if len(act.answers) == len(entry.responses) > 1:
            amend_list(party, turn, seat, act.words, settled=word)
        elif len(act.answers) == 1:
            again = act.answers[0]
            another = again.text != word and again.text in entry.responses
            if another or last_try or stage.typed or is_believable(again):
                settle(again.text)
            else:
                letters = replace(one, expect="spelling", shape="letters", said=(), wordings=(), question="")
                last: Replies = {**replies, "give_list": partial(say_again, last_try=True)}
                stage.ask(Prompt("spell_word", letters, last, scene="list", readout=readout))

    replies: Replies = {
        **dict.fromkeys(("yes", "skip"), lambda _: settle(word)),
        "spelling": lambda act: settle(act.words[0]),
        "correct": lambda act: say_again(GiveList("give_list", tuple(map(Answer, act.said)))),
        "give_list": say_again,
    }
    readout, guesses = Readout(one, {seat: [word]}, seat), [word, other] if other else [word]
    choices: Replies = {
        **dict.fromkeys(
            ("no", "neither"), lambda _: stage.ask(Prompt("word_again", one, replies, readout=readout))
        ),
        **({"pick": lambda act: settle(act.option)} if other else {}),
        **replies,
    }
    picks = phrasebook("hivemind", "hints").hints("either") if other else stage.words("yes_no")
    expectation = Expectation(
        "confirm", "phrase", name, count=1, phrases=(*_what_it_may_be(guesses, one), *picks)
    )
    fields = {"word": word, "other": other, "name": f"{name}, " if entry.revealed else ""}
    topic, options = "either_word" if other else "this_word", dict.fromkeys(guesses, ())
    return Prompt(topic, expectation, choices, fields, (turn.number, seat), options, "list", readout)
