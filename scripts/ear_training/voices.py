"""Synthetic voices say the sayings. Piper's Kristin is left out, so that one voice stays unheard."""

import multiprocessing
import pickle
import random
import subprocess
import tempfile

import numpy as np
import soundfile

from scripts.ear_training.sayings import Sayings
from scripts.hearing_room import RATE
from voicehive.speech import models, sounds
from voicehive.speech.tts import synthesis

_VOICES = {
    "en_US-ljspeech-medium": 20, "en_US-john-medium": 22, "en_GB-cori-high": 4,
    "slt": 12, "rms": 12, "awb": 14, "kal16": 6, "espeak-ng": 6,
}  # fmt: skip
_ESPEAK = ("en-us", "en-gb", "en-us+f3", "en-gb-x-rp+f2", "en-gb-scotland+m3")
_BATCH = 250


def record(folder, batches):
    """Every (saying, voice, samples) of `batches` batches. Those in `folder` are not made again."""
    folder.mkdir(parents=True, exist_ok=True)
    files = [folder / f"{seed}.pickle" for seed in range(batches)]
    if missing := [it for it in files if not it.exists()]:
        with multiprocessing.get_context("spawn").Pool() as pool:
            pool.map(_record_batch, missing, chunksize=1)
    return [take for file in files for take in pickle.loads(file.read_bytes())]


def _record_batch(file):
    dice, sayings = random.Random(file.stem), Sayings(int(file.stem))
    voices = sorted(dice.choices(list(_VOICES), list(_VOICES.values()), k=_BATCH))
    takes = [(saying := sayings.draw(), voice, _say(saying.text, voice, dice)) for voice in voices]
    file.write_bytes(pickle.dumps(takes))


def _say(text, voice, dice):
    speed = dice.uniform(0.8, 1.15)
    if voice in models.VOICES:
        samples, rate = synthesis.piper(models.voice_path(voice), text, speed, threads=1)
    else:
        with tempfile.NamedTemporaryFile(suffix=".wav") as file:
            if voice == "espeak-ng":
                command = [
                    voice,
                    "-v",
                    dice.choice(_ESPEAK),
                    "-s",
                    f"{160 * speed:.0f}",
                    "-w",
                    file.name,
                    "--",
                ]
            else:
                pitch = (170 if voice == "slt" else 110) * dice.uniform(0.85, 1.4)
                settings = (
                    "--setf",
                    f"duration_stretch={1 / speed}",
                    "--setf",
                    f"int_f0_target_mean={pitch}",
                )
                command = ["flite", "-voice", voice, *settings, "-o", file.name, "-t"]
            subprocess.run([*command, text], check=True)
            samples, rate = soundfile.read(file.name, dtype="float32")
    return sounds.resample(samples, rate, RATE).astype(np.float16)
