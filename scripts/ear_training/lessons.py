"""A lesson is some speech as it was said and as a room gave it, with a prompt and the right words."""

import random
from collections import defaultdict
from dataclasses import dataclass, replace

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from scripts.ear_training.rooms import coloured, in_some_room, some_noise
from scripts.ear_training.sayings import NAMES, QUESTIONS, Saying, everyday_words, listed, sentence
from scripts.hearing_cases import RULING, SCORE, WRITING, asking, recordings
from scripts.hearing_room import RATE, Kitchen, silence, speech_power
from voicehive.lexicon.numbers import number_words, parse_number
from voicehive.lexicon.sounds import ways_to_say
from voicehive.messages import Expectation
from voicehive.speech import sounds
from voicehive.speech.asr.whisper.prompts import correction_prompt, plain_list_prompt, prompt_for

_LEVEL = 0.05
_NOISE, _JOINED = 0.05, 0.6
"""Shares: of lessons with nothing to write, and of lone words that are joined into lists."""


@dataclass(frozen=True)
class Lesson:
    dry: np.ndarray
    wet: np.ndarray
    prompt: str = ""
    text: str = ""


class Lessons:
    def __init__(self, takes, hearing, seed):
        self._dice, self._rng = random.Random(seed), np.random.default_rng(seed)
        self._kitchen = Kitchen(hearing, "tuning")
        self._takes, self._real = takes, _real_voices(hearing)
        self._words = defaultdict(list)
        for take in takes:
            if take[0].kind == "word":
                self._words[take[1]].append(take)
        self._orders = [saying.items[0] for saying, _, _ in takes if saying.kind == "order"]
        self._sounds = {word: ways_to_say(word)[0] for word in everyday_words()}

    def draw(self):
        dice = self._dice
        saying, voice, speech = dice.choice(self._takes)
        if saying.kind == "word" and dice.random() < _JOINED:
            saying, speech = self._joined(voice)
        else:
            speech = self._uneven(_trimmed(speech))
        if dice.random() < _NOISE:
            noise = _levelled(self._hubbub(len(speech) + RATE // 2))
            return Lesson(noise, noise, self._prompt(saying))
        return Lesson(*self._dry_and_wet(speech), self._prompt(saying), f" {saying.text}")

    def draw_real(self):
        """It has no text, so that Whisper learns the voice and gains no liking for the words."""
        clips = self._dice.choice(self._real)
        return Lesson(*self._dry_and_wet(_trimmed(self._dice.choice(clips))[: 4 * RATE]))

    def _hubbub(self, length):
        """Noise, or several people who talk at once."""
        kind = self._dice.random()
        if kind < 0.3:
            return some_noise(length, self._kitchen, self._rng)
        if kind < 0.7:
            return in_some_room(self._kitchen.babble(length, self._rng), self._kitchen, self._rng)
        talkers = (self._dice.sample(self._takes, 3) for _ in range(4))
        talk = (np.concatenate([_levelled(_trimmed(it)) for _, _, it in takes]) for takes in talkers)
        return in_some_room(sum(np.resize(it, length) for it in talk), self._kitchen, self._rng)

    def _dry_and_wet(self, speech):
        dice, rng = self._dice, self._rng
        # Played faster like a tape, a voice comes from a smaller throat.
        faster = dice.uniform(0.86, 1.15) if dice.random() < 0.85 else dice.uniform(1.15, 1.3)
        speech = sounds.resample(speech, round(RATE * faster, -2), RATE)
        dry = np.concatenate([silence(dice.uniform(0.1, 0.5)), speech, silence(dice.uniform(0.0, 0.3))])
        hiss = coloured(rng.normal(0, 3e-4, len(dry)), rng, 0, tilt=-2).astype(np.float32)
        return _levelled(dry) + hiss, _levelled(in_some_room(dry, self._kitchen, rng))

    def _uneven(self, speech):
        """People's weak syllables are far weaker than a synthetic voice's, and their voices trail off."""
        times = np.arange(len(speech))
        marks = np.arange(0, len(speech) + RATE // 5, RATE // 5)
        decibels = np.interp(times, marks, self._rng.normal(0, 3, len(marks)))
        decibels -= self._dice.uniform(0, 16) * (times / len(speech)) ** 2
        return (speech * 10 ** (decibels / 20)).astype(np.float32)

    def _joined(self, voice):
        takes = self._dice.sample(self._words[voice], self._dice.choice((2, 3, 3, 3, 4)))
        items = tuple(saying.items[0] for saying, _, _ in takes)
        words = (_levelled(self._uneven(_trimmed(it))) for _, _, it in takes)
        parts = [(word, silence(self._dice.uniform(0.03, 0.6))) for word in words]
        saying = Saying("list", sentence(listed(items, False)), items, self._dice.randrange(len(QUESTIONS)))
        return saying, np.concatenate([part for pair in parts for part in pair][:-1])

    def _prompt(self, saying):
        """Mostly one for what was said, but a table also says things that it was not asked for."""
        dice = self._dice
        fitting = {
            "list": ["answers"], "correction": ["answers", "correction"], "letters": ["letters"],
            "word": ["answers", "phrase", "phrase", "correction"], "number": ["score"], "name": ["name"],
            "yes_no": ["yes_no"], "order": ["wake"], "move": ["wake"], "talk": ["answers", "wake", "free"],
        }[saying.kind]  # fmt: skip
        scene = dice.choice(
            fitting if dice.random() < 0.8 else ("answers", "score", "yes_no", "wake", "free")
        )
        if scene == "correction":
            return correction_prompt(self._asking(saying))
        plain = scene == "answers" and dice.random() < 0.35
        return (plain_list_prompt if plain else prompt_for)(self._expectation(scene, saying))

    def _expectation(self, scene, saying):
        dice = self._dice
        given = saying.items[:1] if dice.random() < 0.7 else ()
        if scene == "answers":
            return self._asking(saying)
        if scene == "phrase":
            options = [*given, *map(self._near, saying.items * (2 - len(given)))]
            return Expectation("confirm", phrases=tuple(dice.sample(options, len(options))))
        if scene == "name":
            return Expectation("who", "name", names=tuple(sorted({*dice.sample(NAMES, 5), *given})))
        if scene == "wake":
            return replace(WRITING, commands=tuple(sorted({*dice.sample(self._orders, 4), *given})))
        if scene == "score":
            return replace(SCORE, high=dice.choice((12, 18, 36, 60)))
        return RULING if scene == "yes_no" else Expectation(scene, scene)

    def _asking(self, saying):
        """Some of the answers are on the list, and some have a word there that only sounds like them."""
        dice = self._dice
        expectation = asking(QUESTIONS[saying.question] if saying.question else dice.choice(QUESTIONS))
        likely = list(expectation.likely[: dice.randint(8, 30)])
        if saying.items and all(parse_number(it) is not None for it in saying.items):
            likely = list(map(number_words, range(11)))
        for item in saying.items:
            hints = [item] * (dice.random() < 0.4) + [self._near(item)] * (dice.random() < 0.3)
            likely = hints + likely
        return replace(expectation, likely=tuple(likely), wordings=())

    def _near(self, word):
        near = process.extract(ways_to_say(word)[0], self._sounds, scorer=Levenshtein.distance, limit=8)
        return self._dice.choice([it for _, distance, it in near if distance] or [word])


def _real_voices(hearing):
    """The clips of each collection. Only tuning speakers, and none of the clips that `fit_hearing` hears."""
    return [
        [row["clip"] for row in recordings(hearing, name, "adapting")]
        for name in ("words", "words", "clips", "clips", "children", "spelling")
    ]


def _trimmed(speech):
    speech = speech.astype(np.float32)
    loud = np.flatnonzero(np.abs(speech) > np.abs(speech).max() / 40)
    return speech[max(0, loud[0] - 800) : loud[-1] + 800]


def _levelled(samples):
    return (samples * _LEVEL / np.sqrt(speech_power(samples) + 1e-12)).astype(np.float32)
