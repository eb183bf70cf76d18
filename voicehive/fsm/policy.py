"""The one policy: act on what was understood, ask about it, or let it go.

It weighs each score against what a mistake would cost.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum

from voicehive.understanding.acts import ASIDE, Act, Hypothesis


class Cost(Enum):
    """The value is the score from which an act is carried out unasked."""

    HARMLESS = 0.38
    """It only makes the host speak, so asking first would take as long as being wrong."""
    MENDABLE = 0.6
    """It is read back, and one sentence puts it right."""
    COSTLY = 0.8
    """It takes something away, or would go unnoticed."""


_WORTH_ASKING, _WORTH_ASKING_IF_ADDRESSED = 0.27, 0.2
_A_RIVAL = 0.15
_A_TRACE = 0.005
_PLAINLY_TALK = 0.5
_OUTWEIGHS, _OUTWEIGHS_IF_ADDRESSED = 1.25, 1.7
"""Talk that is this many times likelier than an act leaves nothing to ask about."""


@dataclass(frozen=True)
class Stakes:
    costs: Mapping[str, Cost]
    addressed: bool = False
    """The speaker said the wake word, or typed."""
    doubted: Sequence[Hypothesis] = ()
    """What the utterance before may have meant, if nothing came of it."""
    replies: Collection[str] = ()
    """The acts that answer what the host has just asked."""


@dataclass(frozen=True)
class Accept:
    act: Act


@dataclass(frozen=True)
class Confirm:
    act: Act


@dataclass(frozen=True)
class Choose:
    act: Act
    other: Act


@dataclass(frozen=True)
class Ignore:
    missed: bool
    """It was probably meant for the host, and not talk."""


def _likeliest(hypotheses: Sequence[Hypothesis]) -> Hypothesis | None:
    return next((it for it in hypotheses if it.act != ASIDE and it.score >= _A_TRACE), None)


def was_nearly_a_reply(doubted: Sequence[Hypothesis], replies: Collection[str]) -> bool:
    return any(it.act.name in replies and it.score >= _A_RIVAL for it in doubted)


def decide(hypotheses: Sequence[Hypothesis], stakes: Stakes) -> Accept | Confirm | Choose | Ignore:
    talk = next((it.score for it in hypotheses if it.act == ASIDE), 0.0)
    best = _likeliest(hypotheses)
    if best is None:
        return Ignore(missed=talk < _PLAINLY_TALK)
    cost = stakes.costs.get(best.act.name, Cost.MENDABLE)
    worth_asking = _WORTH_ASKING_IF_ADDRESSED if stakes.addressed else _WORTH_ASKING
    # Whoever says a thing twice means it: a doubt becomes a yes, and what seemed talk becomes a doubt.
    before = next((it.score for it in stakes.doubted if it.act == best.act), 0.0)
    if best.score > talk and (best.score >= cost.value or min(before, best.score) >= _A_RIVAL):
        return Accept(best.act)
    outweighs = _OUTWEIGHS_IF_ADDRESSED if stakes.addressed else _OUTWEIGHS
    doubtful = best.score >= worth_asking and talk < outweighs * best.score
    if cost is Cost.HARMLESS or not (doubtful or (before >= _A_TRACE and best.act.name in stakes.replies)):
        return Ignore(missed=talk < _PLAINLY_TALK)
    rivals = (it for it in hypotheses if it.act.name == best.act.name and it.act != best.act)
    rival = next((it for it in rivals if it.score >= _A_RIVAL), None)
    return Choose(best.act, rival.act) if rival else Confirm(best.act)
