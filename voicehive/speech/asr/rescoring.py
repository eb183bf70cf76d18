"""From any recogniser's candidates to choices with honest chances, and from those to an n-best list."""

import math
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass

import numpy as np

from voicehive.hints import Sense
from voicehive.messages import Alternative, Heard, Word

_ALTERNATIVES = 8
_WORTH_LISTING = 0.02
"""The least odds against the best choice."""


@dataclass(frozen=True)
class Candidate:
    """One reading of some words, scored by the sound alone."""

    text: str
    log: float
    """Its log probability."""


@dataclass(frozen=True)
class Choice:
    meaning: Hashable
    text: str
    chance: float
    prior: float = 0.0
    candidate: int = 0
    """The place of the best candidate with this meaning."""


@dataclass(frozen=True)
class Slot:
    """Some words of an utterance, and what they may be."""

    choices: Sequence[Choice]
    """The one to write comes first."""
    pause_before: float = 0.0
    mark: str = ""
    """The punctuation after it."""


def rescore(
    candidates: Sequence[Candidate],
    sense_of: Callable[[str], Sense],
    sharpness: float = 1.0,
    none_of_them: float = -math.inf,
) -> list[Choice]:
    """Add each candidate's prior, and pool those that mean the same. The likeliest comes first.

    `none_of_them` leaves the best of a bad lot unsure.
    """
    senses = [sense_of(candidate.text) for candidate in candidates]
    pools: dict[Hashable, list[int]] = {}
    for at, sense in enumerate(senses):
        pools.setdefault(sense.meaning, []).append(at)
    scores, leaders = [], []
    for pool in pools.values():
        logs = [candidates[at].log + senses[at].prior for at in pool]
        scores.append(np.logaddexp.reduce(logs))
        leaders.append(pool[int(np.argmax(logs))])
    sharpened = np.array([*scores, none_of_them]) * sharpness
    chances = np.exp(sharpened - np.logaddexp.reduce(sharpened))
    choices = [
        Choice(senses[at].meaning, senses[at].text, float(chance), senses[at].prior, at)
        for chance, at in zip(chances, leaders, strict=False)
    ]
    return sorted(choices, key=lambda choice: -choice.chance)


def n_best(slots: Sequence[Slot]) -> Heard:
    """Each slot's first choice, and as alternatives the likeliest readings that differ in one slot."""

    def words_with(swapped: Slot | None = None, rival: Choice | None = None) -> list[Word]:
        words: list[Word] = []
        for slot in slots:
            choice = rival if rival and slot is swapped else slot.choices[0]
            texts = enumerate((choice.text + slot.mark).split())
            words += [Word(text, choice.chance, 0 if at else slot.pause_before) for at, text in texts]
        return words

    words = words_with()
    confidence = math.prod(slot.choices[0].chance for slot in slots)
    rivals = [(it.chance / slot.choices[0].chance, slot, it) for slot in slots for it in slot.choices[1:]]
    rivals = sorted((rival for rival in rivals if rival[0] > _WORTH_LISTING), key=lambda rival: -rival[0])
    alternatives = tuple(
        Alternative(" ".join(word.text for word in words_with(slot, rival)), confidence * odds)
        for odds, slot, rival in rivals[:_ALTERNATIVES]
    )
    return Heard(0, " ".join(word.text for word in words), confidence, alternatives, tuple(words))
