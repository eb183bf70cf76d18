"""Corrections by voice: a misheard response, or a wrong total."""

from dataclasses import replace

from voicehive.fsm.game import Command
from voicehive.fsm.hivemind.lists import (
    amend_list,
    expectation_for,
    has_lists,
    is_cut_short,
    is_within_limits,
    note_list,
    public_lists,
    readout_of,
)
from voicehive.fsm.hivemind.party import Party
from voicehive.fsm.hivemind.prompts.totals import call_moves, take_total
from voicehive.fsm.hivemind.reveal import with_matches
from voicehive.fsm.policy import Cost
from voicehive.fsm.prompt import Prompt, Replies, ask_again
from voicehive.lexicon.tokens import normalise
from voicehive.locales.script import counted, listed
from voicehive.messages import Expectation
from voicehive.rules.hivemind.state import Turn
from voicehive.understanding.acts import Act, Answer, Correct, GiveTotals, Number
from voicehive.understanding.segmenting import is_expected

_LONGEST_SPELLING = 12
_AFTER_A_REPLY = ("collecting", "totalling", "rolling", "choosing", "ruling", "objecting", "game_over")


def with_hints(party: Party, expectation: Expectation) -> Expectation:
    """The last list of a turn is corrected at the next turn's first prompt, which expects no responses."""
    readout = readout_of(party)
    if readout is None or readout.last is None or party.phase not in _AFTER_A_REPLY or expectation.private:
        return expectation
    last = readout.expectation
    expectation = replace(expectation, read_back=(*readout.lists.get(readout.last, ()), *readout.withdrawn))
    if expectation.likely:
        return expectation
    return replace(
        expectation, question=last.question, likely=last.likely, wordings=last.wordings, said=last.said
    )


def _turn(party: Party) -> Turn:
    assert party.mendable_turn is not None
    return party.mendable_turn


def _can_mend(party: Party, seat: int) -> bool:
    in_turn = seat in _turn(party).seats and not party.state.players[seat].bee
    if not in_turn:
        party.say("mend.not_in_turn", name=party.name(seat))
    return in_turn


def _correct(party: Party, act: Correct) -> None:
    """Anyone may speak for anyone, also before that player is asked."""
    turn, seat, stage = _turn(party), act.player, party.stage
    if not _can_mend(party, seat) or not is_within_limits(party, act.responses):
        return
    next_up = seat == party.state.next_to_read(turn)
    if len(act.responses) > turn.count and not next_up:
        party.say("private.too_many", responses=counted(turn.count, "answer"))
    elif act.adding and seat in turn.lists and seat not in public_lists(turn):
        party.say("private.held", name=party.name(seat))  # A raised hand must not replace a whole list.
    elif seat not in turn.revealed():
        short = len(act.responses) < turn.count if act.adding else is_cut_short(party, turn, act.responses)
        note_list(party, turn, seat, [Answer(it) for it in act.responses], held=not next_up, short=short)
        if not next_up:
            line = "the_rest.noted" if short else "private.held"
            party.say(line, name=party.name(seat), responses=listed(act.said))
    elif act.unplaced:
        stage.ask(_instead_of(party, turn, seat, act.said[0]))
    else:
        gone = [it for it in turn.lists[seat].responses if it not in act.responses]
        heard_once = len(act.said) == 1 and not (stage.typed or act.spelt)
        if heard_once and list(act.responses) == turn.lists[seat].responses:
            # A word corrected to itself has probably been misheard in the same way twice.
            stage.ask(_spell_instead(party, turn, seat, act.said[0]))
            return
        # A second correction of one word is mostly misheard too. Long spellings are heard worse still.
        stuck = not stage.sure and party.withdrawn[0] == (turn.number, seat) and gone == stage.spellable
        _change(party, turn, seat, list(act.responses), list(act.said))
        spellable = heard_once and len(act.said[0]) <= _LONGEST_SPELLING
        if stuck and spellable and not is_expected(act.said[0], expectation_for(party, turn, seat)):
            stage.ask(_spell_instead(party, turn, seat, act.said[0]))


def _change(party: Party, turn: Turn, seat: int, responses: list[str], said: list[str]) -> None:
    before = turn.lists[seat].responses
    gone = [it for it in before if it not in responses]
    whose, earlier = party.withdrawn
    party.withdrawn = (turn.number, seat), (*earlier * (whose == (turn.number, seat)), *gone)
    amend_list(party, turn, seat, responses, settled=said[0] if said else "")
    party.stage.spellable = said
    matches = with_matches(
        party, turn, seat, only=[it for it in responses if normalise(it) in map(normalise, said)]
    )
    if not said:
        line = "struck"
    elif len(responses) > len(before) and not gone:
        line = "added"
    else:
        line = "swapped" if len(gone) == 1 and turn.count > 1 else "list"
    party.say(f"mend.{line}", name=party.name(seat), responses=matches, old=listed(gone))


def _replace(party: Party, turn: Turn, seat: int, old: str, new: str) -> None:
    _change(party, turn, seat, [new if it == old else it for it in turn.lists[seat].responses], [new])


def _spell_instead(party: Party, turn: Turn, seat: int, old: str) -> Prompt:
    replies: Replies = {
        "spelling": lambda act: _replace(party, turn, seat, old, act.words[0]),
        **dict.fromkeys(("yes", "skip"), ask_again),
    }
    phrases = (*party.stage.words("yes"), *party.stage.words("skip"))
    return Prompt(
        "spell_instead",
        Expectation("spelling", "letters", party.name(seat), phrases=phrases),
        replies,
        {"word": old},
    )


def _instead_of(party: Party, turn: Turn, seat: int, new: str) -> Prompt:
    current = turn.lists[seat].responses
    replies: Replies = {
        "pick": lambda act: _replace(party, turn, seat, act.option, new),
        "yes": lambda _: _replace(party, turn, seat, current[-1], new),
        "no": ask_again,
    }
    instead = (party.stage.peek("instead_of.hint", word=it).lower() for it in current)
    expectation = Expectation("replace", phrases=(*current, *instead, *party.stage.words("never_mind")))
    fields = {"response": new, "current": listed(current, "or")}
    return Prompt("instead_of", expectation, replies, fields, options={it: (it,) for it in current})


def _last_speaker(party: Party) -> int | None:
    turn = party.mendable_turn
    return turn.last_speaker if turn and turn.last_speaker in turn.seats else None


def _read_again(party: Party, _: Act) -> None:
    """The last reply was wrong, and the host has not been told what is right."""
    line = "mend.how_again" if _turn(party).mode == "readout" else "mend.how_total"
    party.say(line, name=party.name(_last_speaker(party) or 0))


def _mend_total(party: Party, act: Number) -> None:
    _give_totals(party, GiveTotals("give_totals", ((_last_speaker(party) or 0, act.value or 0),)))


def _give_totals(party: Party, act: GiveTotals) -> None:
    turn = _turn(party)
    for seat, total in act.totals:
        if turn.mode == "readout" and seat not in turn.revealed():
            party.say("tell.nothing_yet", name=party.name(seat))
        elif _can_mend(party, seat):
            take_total(party, turn, seat, total, "mend.total")


def _has_a_total(party: Party) -> bool:
    return _last_speaker(party) is not None and _turn(party).mode == "scores"


_NOTHING = "mend.nothing_yet"
COMMANDS = {
    "correct": Command(_correct, Cost.MENDABLE, when=has_lists, refusal=_NOTHING),
    "read_again": Command(
        _read_again,
        phases=set(_AFTER_A_REPLY) - {"ruling"},
        when=lambda party: _last_speaker(party) is not None,
        refusal=_NOTHING,
    ),
    "mend_total": Command(_mend_total, Cost.MENDABLE, when=_has_a_total, refusal=_NOTHING),
    "give_totals": Command(
        _give_totals, Cost.MENDABLE, when=lambda party: party.mendable_turn, refusal=_NOTHING
    ),
    "call_moves": Command(call_moves, Cost.COSTLY, when=lambda party: party.mendable_turn, refusal=_NOTHING),
}
