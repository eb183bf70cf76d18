"""What some words may be, on the evidence of a draft of the speech and of its phonemes."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from heapq import nlargest
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from voicehive.hints import Prior
from voicehive.lexicon import sound_similarity
from voicehive.lexicon.sounds import ways_to_say
from voicehive.lexicon.tokens import normalise
from voicehive.locales import table
from voicehive.speech.asr.rescoring import Candidate, Choice, rescore
from voicehive.speech.asr.whisper.transcript import Price, Transcript, Written, as_text

Kind = Literal["item", "reply", "word"]
"""One answer of a list, a whole reply, or one word of a sentence."""

EXPECTED = 1.0
"""A prior above this marks an expected reading."""
_EXPECTED_KEPT, _OTHERS_KEPT = 8, 10
_RIVALS = 4
_FLOOR = -16.0
_WORST_FIT = -40.0
_FIT_SHARE = 0.35
"""Of the phonemes beside the price, for a first sifting."""


class Signs(NamedTuple):
    """What speaks for one reading. A `Signs` also holds the weight of each."""

    price: float
    """The log probability of its tokens, up to the first that the draft does not share."""
    spared: float
    """That of the draft's own tokens after that one, as far as the reading sounds like them."""
    fit: float
    """The log probability of its phonemes, less that of the reading that fits best."""
    unlike: float
    """How unlike the draft's words it sounds, from 0 to 1."""
    unpriced: float
    """The same, if it has tokens that the draft could not price."""
    shorter: float
    longer: float
    """In phonemes."""
    prompted: float
    """1 if the draft's prompt named it."""
    expected: float
    prior: float
    """On top of the prior that rescoring adds."""


@dataclass(frozen=True)
class Weights:
    sharpness: float
    signs: Signs
    unheard_of: float
    """The score of words that are none of the readings."""


@dataclass(frozen=True)
class Evidence:
    kind: Kind
    readings: list[str]
    signs: NDArray[np.float64]
    """By reading and sign."""
    has_phonemes: bool

    def weigh(self, prior: Prior) -> list[Choice]:
        weights = _weights(self.kind, self.has_phonemes)
        candidates = list(map(Candidate, self.readings, self.signs @ np.array(weights.signs)))
        return rescore(candidates, prior.sense, weights.sharpness, weights.unheard_of)[: _RIVALS + 1]


def weights_name(kind: Kind, has_phonemes: bool) -> str:
    return kind if has_phonemes else f"{kind}_without_phonemes"


def _weights(kind: Kind, has_phonemes: bool) -> Weights:
    """Fitted to recordings with scripts/fit_hearing.py."""
    row = table("speech/weights")[weights_name("item" if kind == "word" else kind, has_phonemes)]
    signs = Signs(**row["signs"])
    if kind == "word":
        # A sentence may hold any word, so it is weighed as an item is, but with no lean to what is expected.
        return Weights(1.0, signs._replace(prompted=0, expected=0, prior=0), -math.inf)
    return Weights(row["sharpness"], signs, row["unheard_of"])


def gather(kind: Kind, draft: Transcript, words: Sequence[Written], prior: Prior) -> Evidence:
    """The readings are what the draft wrote or nearly wrote, and the expected ones that suit best."""
    written, near = as_text(words), [*dict.fromkeys(draft.near_readings(words))]
    fits = _fits([*dict.fromkeys((written, *prior.expected, *near))], draft, words)
    prices = {text: draft.price(words, text) for text in fits}

    def suits(text: str) -> float:
        return max(_FLOOR, prices[text].logs) + fits[text] * _FIT_SHARE

    expected = nlargest(_EXPECTED_KEPT, prior.expected, key=suits)
    texts = (written, *expected, *nlargest(_OTHERS_KEPT, near, key=suits))
    readings = list({normalise(text): text for text in reversed(texts)}.values())
    signs = [
        _signs(it, written, prices[it], fits[it], prior.sense(it).prior, draft.was_prompted_with(it))
        for it in readings
    ]
    return Evidence(kind, readings, np.array(signs, np.float64), draft.encoded.phonemes is not None)


def _fits(texts: Sequence[str], draft: Transcript, words: Sequence[Written]) -> dict[str, float]:
    """Each text is laid on the whole clip, between the words that the draft has on either side."""
    if (phonemes := draft.encoded.phonemes) is None:
        return dict.fromkeys(texts, 0.0)
    before = as_text([it for it in draft.words if it.end <= words[0].start])
    after = as_text([it for it in draft.words if it.start >= words[-1].end])
    fits = phonemes.fit(texts, before, after)
    return dict(zip(texts, np.maximum(_WORST_FIT, fits - fits.max()).tolist(), strict=True))


def _signs(text: str, written: str, price: Price, fit: float, prior: float, prompted: bool) -> Signs:
    alike = sound_similarity(text, written)
    more = len(ways_to_say(text)[0]) - len(ways_to_say(written)[0])
    return Signs(
        price=max(_FLOOR, price.logs),
        spared=price.spared * alike,
        fit=fit,
        unlike=1 - alike,
        unpriced=(1 - alike) * (not price.whole),
        shorter=max(0, -more),
        longer=max(0, more),
        prompted=prompted,
        expected=prior > EXPECTED,
        prior=prior,
    )
