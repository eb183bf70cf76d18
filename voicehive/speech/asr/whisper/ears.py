"""Whisper as the host's ears: transcribe, then weigh the transcript's rivals against what was expected."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from voicehive.hints import Hints
from voicehive.lexicon.tokens import normalise
from voicehive.locales import table
from voicehive.messages import WAKE_WORD, Heard
from voicehive.speech import memory
from voicehive.speech.asr.recordings import Clip, Recording, murmur
from voicehive.speech.asr.whisper.inventions import (
    FROM_NOISE,
    is_from_hubbub,
    items_in,
    strike,
    without_run_on,
)
from voicehive.speech.asr.whisper.lists import Draft, itemise, leading, weigh_list
from voicehive.speech.asr.whisper.model import WhisperModel
from voicehive.speech.asr.whisper.prompts import PROMPTS, correction_prompt, plain_list_prompt, prompt_for
from voicehive.speech.asr.whisper.replies import weigh_reply
from voicehive.speech.asr.whisper.slots import Weighed, assemble
from voicehive.speech.asr.whisper.strain import is_forced, strain_in
from voicehive.speech.asr.whisper.transcript import Transcript

_TOKENS_A_SECOND = 9
_GLANCE = 4
"""Tokens that are searched for the wake word."""
_GLIMPSE = -5.0
"""The least log probability of the wake word among them that earns a proper hearing."""
_CORRECTION = re.compile(table("speech/whisper")["writes"]["correction_start"])


class WhisperEars:
    def __init__(self, folder: Path, threads: int) -> None:
        self._model = WhisperModel(folder, threads)
        memory.return_memory()

    def begin(self, hints: Hints) -> Recording:
        # Whatever does not depend on the sound is done now, while the player is still speaking.
        is_list = hints.expectation.shape == "answers"
        for text in (hints.item() if is_list else hints.reply).expected:
            self._model.spellings(text)

        def hear(clip: Clip) -> Heard:
            try:
                return _Hearing(self._model, hints, clip).hear()
            finally:
                memory.return_memory()

        return Recording(hear)

    def rehearse(self) -> None:
        """About the work of a usual list, for timing the machine."""
        tokens = self._model.tokens(PROMPTS["before_list"])
        encoded = self._model.encode(np.tile(murmur(), 3))
        self._model.decode(encoded, PROMPTS["letters"], len(tokens), tokens[:-1])


class _Hearing:
    def __init__(self, model: WhisperModel, hints: Hints, clip: Clip) -> None:
        self._model, self._hints, self._clip = model, hints, clip
        self._expectation = hints.expectation
        self._encoded = model.encode(clip.samples)

    def hear(self) -> Heard:
        if self._expectation.wake and not self._may_be_woken():
            return Heard(0, "")
        draft = self._draft(prompt_for(self._expectation))
        if not draft.words or is_from_hubbub(draft):
            return Heard(0, "")
        if self._expectation.likely and _CORRECTION.match(normalise(draft.text)):
            return self._hear_correction()
        if self._hints.is_list(draft.text) and (parted := self._parted(draft)).items:
            return self._hear_list(parted)
        return self._heard(draft, weigh_reply(draft, self._hints))

    def _parted(self, draft: Transcript) -> Draft:
        """A list of the wrong length is drafted again, with no hints to skip to or pad it with."""
        hints, clip = self._hints, self._clip
        hinted = itemise(draft, clip, hints)
        if len(hinted.items) == self._expectation.count:
            return hinted
        plain = itemise(self._draft(plain_list_prompt(self._expectation)), clip, hints)
        return leading([hinted, plain], clip, hints)

    def _hear_list(self, draft: Draft) -> Heard:
        items = weigh_list(draft, self._hints)
        heard = self._heard(draft.transcript, items)
        strain = strain_in(draft.transcript, items, heard, self._expectation.count)
        return replace(heard, forced=is_forced(strain))

    def _hear_correction(self) -> Heard:
        """What follows "no, I said" was misheard once already, so it needs the hints most of all."""
        start = PROMPTS["correction_start"]
        draft = self._draft(correction_prompt(self._expectation), self._model.tokens(start))
        if not (rest := draft.words[len(start.split()) :]):
            return Heard(0, "")
        items = items_in(rest, self._clip, self._hints, 1) or [rest]
        read_back = self._expectation.read_back if len(items) == 1 else ()
        ruled_out = frozenset(self._hints.item().sense(it).meaning for it in read_back)
        return self._heard(draft, weigh_list(Draft(draft, items), self._hints, ruled_out))

    def _heard(self, draft: Transcript, slots: Sequence[Weighed]) -> Heard:
        heard = assemble(draft.words, slots, self._clip)
        invented = FROM_NOISE.fullmatch(normalise(heard.text)) and slots[0][1][0].prior <= 0
        return Heard(0, "") if invented else heard

    def _draft(self, prompt: str, opening: Sequence[int] = ()) -> Transcript:
        steps = 4 + len(opening) + round(_TOKENS_A_SECOND * self._clip.speech)
        transcript = Transcript(self._model, self._encoded, prompt, steps, opening)
        strike(transcript, without_run_on(transcript.words, self._clip))
        return transcript

    def _may_be_woken(self) -> bool:
        """A glance at the first words rules out most of a table's talk."""
        glance = Transcript(self._model, self._encoded, PROMPTS["glance"], _GLANCE)
        return any(
            self._hints.wakes(word.text) or glance.price([word], WAKE_WORD).logs > _GLIMPSE
            for word in glance.words
        )
