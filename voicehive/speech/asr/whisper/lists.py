"""Hearing a list: a draft is cut into items, and each item is weighed."""

import math
from collections import Counter
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from voicehive.hints import Hints
from voicehive.speech.asr.recordings import Clip
from voicehive.speech.asr.whisper.evidence import EXPECTED, gather
from voicehive.speech.asr.whisper.inventions import real_items, text_of
from voicehive.speech.asr.whisper.slots import Weighed
from voicehive.speech.asr.whisper.transcript import Transcript, Written

# Votes on the number of items, where each draft has one.
_AS_ASKED, _EACH_AMISS, _AS_PAUSED, _ALL_EXPECTED = 1.1, -0.4, 0.7, 2.0


class Draft(NamedTuple):
    transcript: Transcript
    items: list[list[Written]]


def itemise(transcript: Transcript, clip: Clip, hints: Hints) -> Draft:
    return Draft(transcript, real_items(transcript, clip, hints) if transcript.words else [])


def leading(drafts: Sequence[Draft], clip: Clip, hints: Hints) -> Draft:
    """The draft that parts the list best. One may skip a word, or pad the list with a hint."""
    count = hints.expectation.count
    votes = Counter(len(draft.items) for draft in drafts)

    def support(draft: Draft) -> float:
        if not (length := len(draft.items)):
            return -math.inf
        expected = sum(hints.item().sense(text_of(it)).prior > EXPECTED for it in draft.items) / length
        as_asked = _AS_ASKED if length == count else _EACH_AMISS * abs(length - count)
        return votes[length] + as_asked + _AS_PAUSED * (length == len(clip.pauses)) + _ALL_EXPECTED * expected

    leader = max(drafts, key=support)
    if 0 < len(leader.items) < min(count, len(clip.pauses)):
        # Whisper skips a first word that it cannot make out, unless it is made to start on it.
        longer = itemise(leader.transcript.opened_otherwise(), clip, hints)
        if [*map(text_of, longer.items[1:])] == [*map(text_of, leader.items)]:
            return longer
    return leader


def weigh_list(draft: Draft, hints: Hints, taken: frozenset[Hashable] = frozenset()) -> list[Weighed]:
    """Each item's choices. `taken` are meanings that no item is likely to have."""
    evidence = [gather("item", draft.transcript, item, hints.item()) for item in draft.items]
    choices = [it.weigh(hints.item(taken)) for it in evidence]
    # The surest first, so that a doubtful one does not become a repeat of it.
    for at in sorted(range(len(choices)), key=lambda at: -choices[at][0].chance):
        if any(choice.meaning in taken for choice in choices[at]):
            choices[at] = evidence[at].weigh(hints.item(taken))
        taken |= {choices[at][0].meaning}
    return list(zip(draft.items, choices, strict=True))
