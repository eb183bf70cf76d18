"""Hearing a reply that is no list: as a whole if it is one that was expected, and otherwise word by word."""

from collections.abc import Sequence

from voicehive.hints import Hints, Prior
from voicehive.speech.asr.rescoring import Choice
from voicehive.speech.asr.whisper.evidence import EXPECTED, Kind, gather
from voicehive.speech.asr.whisper.slots import Weighed
from voicehive.speech.asr.whisper.transcript import Transcript, Written

_WORTH_ASKING = 0.08
"""The chance from which a score, yes or no is offered although some other word is likelier."""


def weigh_reply(draft: Transcript, hints: Hints) -> list[Weighed]:
    words, expectation = draft.words, hints.expectation

    def weigh(kind: Kind, span: Sequence[Written], prior: Prior) -> list[Choice]:
        return gather(kind, draft, span, prior).weigh(prior)

    # The wake word must stand by itself, or "are we done?" is drawn to "hive, we're done".
    opening = weigh("word", words[:1], hints.wake_word) if expectation.wake else None
    if not opening or hints.wakes(opening[0].text) or hints.wakes(draft.text) != hints.wakes(words[0].text):
        choices = weigh("reply", words, hints.reply)
        if expectation.shape in ("score", "yes_no") and choices[0].prior == 0:
            # "Was that eight?" is a quicker repair than "sorry?".
            choices.sort(key=lambda choice: not (choice.prior > 0 and choice.chance >= _WORTH_ASKING))
        if choices[0].prior > EXPECTED or (len(words) == 1 and expectation.shape != "letters"):
            return [(words, choices)]
    return [
        ([word], opening if opening and word is words[0] else weigh("word", [word], hints.word))
        for word in words
    ]
