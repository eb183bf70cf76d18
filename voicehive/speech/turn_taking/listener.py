"""From microphone samples to one reply: detection, pre-roll, end of speech and recognition.

Time is counted in samples, so a recording is heard just as a table is.
"""

from collections import deque
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from voicehive.hints import TurnHints
from voicehive.messages import MAX_UTTERANCE_CHARACTERS, Heard
from voicehive.speech.asr.recogniser import Recogniser, Utterance
from voicehive.speech.turn_taking.background import Background
from voicehive.speech.turn_taking.detection import FRAME_SECONDS, Samples, SpeechDetector

# Each is the detector's chance of speech, and decibels above the background.
_STARTS = (0.3, 10.0)
_GOES_ON = (0.2, 4.0)
_CLEAR = (0.4, 15.0)
"""A reply that never reaches this may be a distant voice, and counts only if its words are beyond doubt."""
_DISTANT = (0.7, 13.0)
"""Speech that stays below both of these is not at the table, whatever it says."""
_PLAINLY_SPEECH = 0.9
"""Needs no margin over the background, so that a loud kitchen does not deafen the host."""
_BEYOND_DOUBT = 0.95
_PRE_ROLL = 0.5
_PEEK = 0.125
"""Recognition starts this far into a pause, so that the words are ready if it proves to be the end."""
LONGEST_UTTERANCE = 20.0


class _Frame(NamedTuple):
    samples: Samples
    chance: float
    power: float
    rise: float


def _reaches(bar: tuple[float, float], chance: float, rise: float) -> bool:
    return chance >= _PLAINLY_SPEECH or (chance >= bar[0] and rise >= bar[1])


class Listener:
    def __init__(
        self, recogniser: Recogniser, hints: TurnHints, id: int = 0, source: str = "microphone"
    ) -> None:
        self._recogniser = recogniser
        self._hints = hints
        self._id = id
        self._source = source
        self._clock = 0.0
        self.reset()

    @property
    def speaking(self) -> bool:
        """Speech has begun, and has not yet become a reply or been dropped."""
        return self._utterance is not None

    @property
    def elapsed(self) -> float:
        """Seconds of audio dealt with so far. What was fed beyond that came after the reply."""
        return self._clock

    def reset(self) -> None:
        """Forget whatever has not yet become a reply."""
        self._detector = SpeechDetector()
        self._background = Background()
        self._backlog: deque[_Frame] = deque()
        self._recent: deque[Samples] = deque(maxlen=round(_PRE_ROLL / FRAME_SECONDS))
        self._forget()

    def feed(self, block: Samples) -> Heard | None:
        """Take 16 kHz audio of any length, and return a reply once it has ended.

        This blocks while it recognises. Pass all the audio that has queued up meanwhile as one block: a pause
        that later speech shows to be inside the reply then costs nothing.
        """
        for samples, chance in self._detector.feed(block):
            power = self._background.add(samples)
            self._backlog.append(_Frame(samples, chance, power, self._background.rise(power)))
        return self._catch_up()

    def finish(self) -> Heard | None:
        """The audio ends here. Return the next reply in it, whether or not a silence followed."""
        return self._catch_up() or (self._conclude() if self._utterance else None)

    def _catch_up(self) -> Heard | None:
        while self._backlog:
            if heard := self._step(self._backlog.popleft()):
                return heard
        return None

    def _forget(self) -> None:
        self._utterance: Utterance | None = None
        self._heard: Heard | None = None
        self._started = self._quiet = self._wait = self._surest = self._loudest = 0.0

    def _step(self, frame: _Frame) -> Heard | None:
        self._clock += FRAME_SECONDS
        speech = _reaches(
            _GOES_ON if self._utterance and not self._quiet else _STARTS, frame.chance, frame.rise
        )
        if self._utterance is None and speech:
            self._utterance = self._recogniser.begin(self._hints)
            self._started = self._clock - FRAME_SECONDS
            for earlier in self._recent:
                self._utterance.add(earlier, False)
        self._recent.append(frame.samples.copy())
        if self._utterance is None:
            return None
        self._utterance.add(frame.samples, speech)
        if self._clock - self._started >= LONGEST_UTTERANCE:
            return self._conclude()
        if speech:
            self._quiet, self._heard = 0.0, None
            self._surest, self._loudest = max(self._surest, frame.chance), max(self._loudest, frame.power)
            return None
        self._quiet += FRAME_SECONDS
        if self._heard is None and self._quiet >= _PEEK and not self._resumes():
            self._heard = self._read(self._utterance)
            self._wait = self._hints.wait_after(self._heard)
        return self._conclude() if self._heard and self._quiet >= self._wait else None

    def _read(self, utterance: Utterance) -> Heard:
        rise = self._background.rise(self._loudest)
        if self._surest < _DISTANT[0] and rise < _DISTANT[1]:
            return Heard(0, "")
        heard = replace(utterance.read(), id=self._id, source=self._source, started=self._started)
        counts = _reaches(_CLEAR, self._surest, rise) or heard.confidence >= _BEYOND_DOUBT
        return replace(heard, text=heard.text[:MAX_UTTERANCE_CHARACTERS] if counts else "")

    def _resumes(self) -> bool:
        """Whether audio that is already waiting shows this pause to be inside the reply."""
        ahead = int((self._hints.longest_pause - self._quiet) / FRAME_SECONDS)
        return any(_reaches(_STARTS, it.chance, it.rise) for it in islice(self._backlog, max(0, ahead)))

    def _conclude(self) -> Heard | None:
        assert self._utterance is not None
        try:
            heard = self._heard or self._read(self._utterance)
        finally:
            self._forget()
        return heard if heard.text and self._hints.is_for_host(heard) else None
