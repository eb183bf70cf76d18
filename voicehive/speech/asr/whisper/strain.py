"""Asked for a list, Whisper makes one out of a television's sentence too. But it has to strain for it."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from voicehive.lexicon import phonemes
from voicehive.locales import table
from voicehive.messages import Heard
from voicehive.speech.asr.whisper.evidence import EXPECTED
from voicehive.speech.asr.whisper.slots import Weighed
from voicehive.speech.asr.whisper.transcript import Transcript

_LEAST_CONFIDENCE = 1e-4


class Strain(NamedTuple):
    """What shows that a list was never said. A `Strain` also holds the weight of each."""

    doubt: float
    """In nats, of the list as it was weighed."""
    draft_doubt: float
    """For each token of the draft."""
    misfit: float
    """For each phoneme, beside the likeliest phonemes."""
    mislength: float
    """The log of the ratio between the phonemes written and those heard, whichever are more."""
    miscounted: float
    """1 if it has more or fewer items than were asked for."""
    expected: float
    """How many of its items are. A sentence is seldom bent to more than one hint."""
    always: float = 1.0


def strain_in(draft: Transcript, items: Sequence[Weighed], heard: Heard, count: int) -> Strain | None:
    if (sound := draft.encoded.phonemes) is None or not heard.text:
        return None
    written = len(phonemes(heard.text)) + 1
    return Strain(
        doubt=-math.log(heard.confidence + _LEAST_CONFIDENCE),
        draft_doubt=-draft.support(draft.words) / draft.words[-1].end,
        misfit=-sound.shortfall(heard.text) / written,
        mislength=abs(math.log(written / (sound.count() + 1))),
        miscounted=len(items) != count,
        expected=sum(choices[0].prior > EXPECTED for _, choices in items),
    )


def is_forced(strain: Strain | None) -> bool:
    """The weights are fitted to recordings with scripts/fit_strain.py."""
    return strain is not None and float(np.dot(strain, Strain(**table("speech/strain")))) > 0
