"""A transcript with choices in place of some of its words, as an n-best list."""

from collections.abc import Sequence

from voicehive.messages import Heard
from voicehive.speech.asr.recordings import Clip
from voicehive.speech.asr.rescoring import Choice, Slot, n_best
from voicehive.speech.asr.whisper.transcript import Written

Weighed = tuple[Sequence[Written], list[Choice]]
"""Some words of the transcript, and what they may be."""


def assemble(written: Sequence[Written], weighed: Sequence[Weighed], clip: Clip) -> Heard:
    # Whisper gives no times here, but if each word has a stretch of speech to itself, the pauses are known.
    pauses = clip.pauses if len(clip.pauses) == len(written) else [0.0] * len(written)
    starts = {span[0]: (choices, span[-1].mark) for span, choices in weighed}
    inside = {word for span, _ in weighed for word in span[1:]}
    slots = []
    for word, pause in zip(written, pauses, strict=True):
        if word not in inside:
            choices, mark = starts.get(word) or ([Choice(word, word.text, 1.0)], word.mark)
            slots.append(Slot(choices, pause, mark))
    return n_best(slots)
