"""Synthetic recordings for the hearing benchmark: the words that the real ones lack."""

import random

from scripts.hearing_cases import WRITING, Case, command_in
from scripts.hearing_room import RATE
from voicehive.lexicon.numbers import number_words
from voicehive.messages import Expectation
from voicehive.speech import models, sounds
from voicehive.speech.tts import synthesis

# Played faster like a tape, a voice comes from a smaller throat as well as at a higher pitch.
_PITCHES = (1.0, 1.0, 1.25)
_NAMES = ("Ann", "Bob", "Cy", "Di", "Priya", "Grandma", "Mateo", "Siobhan", "Kenji", "Lucy", "Omar", "Ruth")
_COMMANDS = ("repeat", "undo", "help", "pause", "stop", "standings", "more time", "how long is left")
_TABLE_TALK = (
    "I've got five.", "Five, I think.", "Have you done yours?", "I've done mine.", "Hi, Mum.",
    "Hey, stop that!", "Half a minute.", "I have no idea.", "Are we done?", "High five!",
    "How long is your list?", "Five points.",
)  # fmt: skip


def said_by(voice, text, pitch=1.0):
    samples, rate = synthesis.piper(models.voice_path(voice), text, 1 / pitch, threads=1)
    return 0.5 * sounds.resample(samples, rate * pitch, RATE)


def synthetic_cases(part, seed, each, groups=None):
    """One voice is held out, from Whisper's adaptation too. A third of the clips are child-like."""
    rng, cases = random.Random(seed), []
    voices = {"all": models.VOICES, "held-out": models.VOICES[2:3]}.get(part, models.VOICES[:2])
    for voice in voices:
        for _ in range(each // len(voices)):
            for group, text, expectation, truth in _scripts(rng):
                if not groups or group in groups:
                    pitch = rng.choice(_PITCHES)
                    speech = said_by(voice, text, pitch)
                    cases.append(Case(group, f"{voice} {pitch} {text}", speech, expectation, truth))
    return cases


def _scripts(rng):
    score = rng.randrange(10, 49)
    yield "score", f"{number_words(score).capitalize()}.", Expectation("score", "score", high=48), score

    names = tuple(rng.sample(_NAMES, 6))
    name = rng.choice(names)
    yield "name", f"{name}.", Expectation("who", "name", names=names), name

    command = rng.choice((*_COMMANDS, *WRITING.phrases))
    waiting = Expectation("writing", phrases=WRITING.phrases, commands=_COMMANDS, wake=True)
    yield "command", f"Hive, {command}.", waiting, command_in(command)
    yield "sound-alike", rng.choice(_TABLE_TALK), waiting, None
