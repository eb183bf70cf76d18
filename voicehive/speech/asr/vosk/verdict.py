"""One reading from Vosk's two: what it hears with its whole vocabulary, and what it hears with a grammar.

A grammar makes one of its phrases out of almost any sound, at full confidence. So the open reading is the
first candidate, and the grammar's phrase is a second only as far as it sounds alike. Alone it is never sure.
The thresholds here are reasoned, not fitted to English recordings.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from voicehive.hints import Hints
from voicehive.lexicon import sound_similarity
from voicehive.lexicon.tokens import squash
from voicehive.messages import Heard
from voicehive.speech.asr.rescoring import Candidate, Choice, Slot, n_best, rescore
from voicehive.speech.asr.vosk.grammar import Grammar

_ALIKE = 0.6
_VERY_ALIKE = 0.8
_SOUNDED_OUT = 0.7
"""For a name that the model lacks, whose own sound may be only a guess from its spelling."""
_AGREED = 0.7
"""Both readings come from one acoustic model, so agreeing removes only this share of the doubt."""
_RIVALRY = 0.55
"""The most that a phrase which sounds alike takes from the confidence of the words that were heard."""
_RIVALRY_IF_OPEN = 0.15
"""The same, where any word may be the reply: "tree" is "three" as a score, but in a list it is a tree."""
_OFFERED = 0.3
"""The most confidence in a phrase that only the grammar heard: so little that the host always asks."""
_MOST_FRAGMENTS = 4
_OPEN_SHAPES = ("answers", "name", "free", "letters")


@dataclass(frozen=True)
class Timed:
    """A word or a phrase, with its seconds from the start of the utterance."""

    text: str
    start: float
    end: float
    confidence: float


def verdict(heard: Sequence[Timed], guided: Sequence[Timed], grammar: Grammar, hints: Hints) -> Heard:
    offers = _unsayable_phrases(heard, grammar.unsayable)
    offers += [
        phrase
        for phrase in _whole_phrases(guided, grammar)
        if not any(_covers(offer, word) and _covers(phrase, word) for offer in offers for word in heard)
    ]
    left = list(heard)
    parts: list[tuple[Timed, list[Choice]]] = []
    for offer in offers:
        words = [word for word in left if _covers(offer, word)]
        if words and (choices := _choices(_joined(words), offer, hints, heard)):
            left = [word for word in left if word not in words]
            parts.append((_joined(words), choices))
    parts += [(word, [Choice(word, word.text, word.confidence)]) for word in left]
    parts.sort(key=lambda part: part[0].start)
    pauses = [0.0, *(max(0.0, after.start - before.end) for (before, _), (after, _) in pairwise(parts))]
    slots = [Slot(choices, pause) for (_, choices), pause in zip(parts, pauses, strict=False)]
    return replace(n_best(slots), source="vosk")


def _covers(phrase: Timed, word: Timed) -> bool:
    return phrase.start <= (word.start + word.end) / 2 <= phrase.end


def _joined(words: Sequence[Timed], text: str | None = None) -> Timed:
    text = " ".join(word.text for word in words) if text is None else text
    return Timed(text, words[0].start, words[-1].end, min(word.confidence for word in words))


def _whole_phrases(guided: Sequence[Timed], grammar: Grammar) -> Iterator[Timed]:
    """Vosk recombines words: "ice cream" and "hot dog" also allow "ice dog", which nobody expected."""
    spoken, at = tuple(word.text for word in guided), 0
    while at < len(spoken):
        end = next((end for end in range(len(spoken), at, -1) if spoken[at:end] in grammar.phrases), None)
        if end:
            yield _joined(guided[at:end], grammar.phrases[spoken[at:end]])
        at = end or at + 1


def _unsayable_phrases(heard: Sequence[Timed], phrases: Sequence[str]) -> list[Timed]:
    """A name that the model lacks comes out as words that it has: "Pikachu" as "peek a chew"."""
    runs = [heard[at : at + size] for size in range(1, _MOST_FRAGMENTS + 1) for at in range(len(heard))]
    matches = [(sound_similarity(_joined(run).text, it), it, run) for run in runs for it in phrases]
    found: list[Timed] = []
    for likeness, phrase, run in sorted(matches, key=lambda match: -match[0]):
        if likeness >= _SOUNDED_OUT and not any(_covers(other, word) for other in found for word in run):
            found.append(_joined(run, phrase))
    return found


def _choices(own: Timed, offer: Timed, hints: Hints, heard: Sequence[Timed]) -> list[Choice]:
    """Empty if the offer is too unlike the words that were heard to be a candidate."""
    whole = _joined(heard).text
    is_whole = own.text == whole
    prior = hints.item() if hints.is_list(whole) else hints.reply if is_whole else hints.word
    likeness = sound_similarity(own.text, offer.text)
    # The sound cannot tell "plain" from "plane", so it is spelled as expected.
    text = offer.text if likeness == 1 or squash(own.text) == squash(offer.text) else own.text
    meaning, command = prior.sense(text).meaning, hints.wakes(offer.text)
    if prior.sense(offer.text).meaning == meaning:
        likeness = 1
    # Waking the host interrupts the table, so talk must be much nearer to count as a command.
    elif likeness < (_VERY_ALIKE if command else _ALIKE):
        return []
    closed = command or (is_whole and hints.expectation.shape not in _OPEN_SHAPES)
    pull = _AGREED * likeness * offer.confidence
    kept = own.confidence * (1 - pull * (_RIVALRY if closed else _RIVALRY_IF_OPEN))
    either = own.confidence + (1 - own.confidence) * pull
    logs = np.log(np.maximum([kept, either - kept], 1e-9))
    choices = rescore([Candidate(text, logs[0]), Candidate(offer.text, logs[1])], prior.sense)
    # The priors choose between the two, and do not make it likelier that either was said.
    scale = either if choices[0].meaning == meaning else min(either, _OFFERED / choices[0].chance)
    return [replace(choice, chance=choice.chance * max(scale, 1e-9)) for choice in choices]
