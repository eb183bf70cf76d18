"""The answers of the whole deck, which are a fair guide to what players say to any question."""

import functools

from voicehive.deck import built_in
from voicehive.lexicon.tokens import squash


@functools.cache
def familiar_answers() -> dict[str, list[str]]:
    """By an answer's letters, its wording each time that it appears."""
    found: dict[str, list[str]] = {}
    for wording in (it for question in built_in() for wordings in question.likely for it in wordings):
        found.setdefault(squash(wording), []).append(wording)
    return found
