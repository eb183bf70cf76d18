"""Adapt Whisper to short clips from across a table, and write the changes beside the language's prompts.

    python -m scripts.fit_whisper base

It needs PyTorch, which the game does not, and the programs `flite` and `espeak-ng`. Run `fit_hearing` next.

Three things are learnt at once. From a short, echoing clip, the encoder learns to give the frames that the
published one gives for the dry speech in a full window. The decoder learns to write the words under the
host's own prompts, whose hints are often wrong. And a small head learns to read phonemes from the frames.
"""

import argparse
import math
import multiprocessing
import os
from pathlib import Path

import numpy as np
import torch
from torch.nn import functional

from scripts.ear_training.lessons import Lessons
from scripts.ear_training.network import Whisper
from scripts.ear_training.voices import record
from scripts.hearing_room import RATE
from voicehive.lexicon.sounds import ways_to_say
from voicehive.speech import models
from voicehive.speech.asr.whisper.adaptation import adaptation_file
from voicehive.speech.asr.whisper.model import LONGEST_WINDOW, SILENT_FRAMES, TAIL, WhisperModel, log_mel
from voicehive.speech.asr.whisper.phonemes import CODES, CONTEXT

_REAL, _SYNTHETIC = 3, 6
"""Lessons in a step."""
_TAUGHT = 6
"""Of those, the first so many are compared with the published encoder's frames, which are dear."""
_RATES = {"encoder": 2e-4, "decoder": 6e-5, "silence": 1e-3, "phonemes": 7e-4}
"""Any quicker, and Whisper learns the synthetic voices at the cost of real ones."""
_KEPT = {"encoder": 0.8, "decoder": 0.6}
"""Of each change in the end. Real voices are heard best some way back towards the published weights."""
_WARMING = 0.02
_LIKENESS, _PHONEMES = 12.0, 0.15
"""Weights beside that of the words: of the frames' likeness, and of the phonemes' pull on the encoder."""
_HEAD_WIDTH = 192
_SPEECH_ENDS = 300
"""A frame by which the clip that gives the teacher its silence is over."""
_REPORT = 50


class Pupil:
    def __init__(self, folder, lesson):
        self._whisper, self._writer = Whisper(folder), WhisperModel(folder, 1)
        # The teacher attends to one clip's silence in place of its own, at a tenth of the cost.
        with torch.no_grad():
            kept = []
            frames = self._whisper.encode([_spectrum(lesson.dry, LONGEST_WINDOW)], False, keep=kept)[-1]
        self._silence, width = [it[_SPEECH_ENDS:] for it in kept], frames.shape[1] * CONTEXT
        self.changes = self._whisper.changes | {
            "silence": frames[SILENT_FRAMES],
            "phonemes/inner": torch.randn(_HEAD_WIDTH, width) * 0.3 / width**0.5,
            "phonemes/outer": torch.randn(len(CODES) + 1, _HEAD_WIDTH) * 0.3 / _HEAD_WIDTH**0.5,
            "phonemes/bias": torch.zeros(len(CODES) + 1),
        }

    def losses(self, real, synthetic):
        lessons = [*real, *synthetic]
        dry, wet = [_spectrum(it.dry) for it in lessons[:_TAUGHT]], [_spectrum(it.wet) for it in lessons]
        with torch.no_grad():
            wanted = self._whisper.encode(dry, False, self._silence)
        given = self._whisper.encode(wet, True)
        clips = given[-1].split([len(it) // 2 for it in wet])[len(real) :]
        # What the published encoder does with silence is its own affair.
        spoken = torch.cat([(it[::2].max(1).values > it.max() - 0.9) + 0.1 for it in dry])
        middle = len(given) // 2
        unlike = sum(_unlike(given[at][: len(spoken)], wanted[at], spoken) for at in (middle, -1)) / 2
        return torch.stack(
            [_LIKENESS * unlike, self._words(clips, synthetic), self._phonemes(clips, synthetic)]
        )

    def _words(self, clips, lessons):
        answers = [[*self._writer.tokens(it.text), self._writer.end] for it in lessons]
        texts = [
            self._writer.start(it.prompt) + answer[:-1] for it, answer in zip(lessons, answers, strict=True)
        ]
        sounds = [torch.cat([it, self.changes["silence"]]) for it in clips]
        logits = self._whisper.decode(sounds, texts, [len(it) for it in answers])
        return functional.cross_entropy(logits, torch.tensor([it for answer in answers for it in answer]))

    def _phonemes(self, clips, lessons):
        inner, outer, bias = (self.changes[f"phonemes/{it}"].clone() for it in ("inner", "outer", "bias"))
        clips = [torch.lerp(it.detach(), it, _PHONEMES) for it in clips]
        near = [functional.pad(it, (0, 0, CONTEXT // 2, CONTEXT // 2)).unfold(0, CONTEXT, 1) for it in clips]
        hidden = functional.linear(torch.cat(near).flatten(1).bfloat16(), inner.bfloat16()).relu().float()
        lengths = [len(it) for it in clips]
        logs = torch.nn.utils.rnn.pad_sequence(
            functional.linear(hidden, outer, bias).log_softmax(1).split(lengths)
        )
        ways = [ways_to_say(it.text)[0] for it in lessons]
        codes = torch.tensor([CODES[letter] for way in ways for letter in way])
        counts = [len(it) for it in ways]
        return functional.ctc_loss(logs, codes, lengths, counts, reduction="sum", zero_infinity=True) / len(
            codes
        )

    def save(self, file):
        np.savez(file, **{name: it.detach().numpy().astype(np.float16) for name, it in self.changes.items()})


def _spectrum(samples, seconds=None):
    return torch.from_numpy(log_mel(samples, seconds or len(samples) / RATE + TAIL).T)


def _unlike(given, wanted, weights):
    gaps = (given - wanted) / wanted[weights > 1].std(0)
    return (
        functional.smooth_l1_loss(gaps, torch.zeros_like(gaps), reduction="none").mean(1)
        @ weights
        / weights.sum()
    )


def study(pupil, lessons, steps, file):
    """Each core runs this, and all change the same weights without waiting for one another."""
    groups = [
        {"params": [it for name, it in pupil.changes.items() if name.startswith(part)], "lr": rate}
        for part, rate in _RATES.items()
    ]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.02, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda at: min((at + 1) / steps / _WARMING, math.sqrt(1 - at / steps), 3 - 3 * at / steps)
    )
    recent = []
    for step in range(1, steps + 1):
        losses = pupil.losses(
            [lessons.draw_real() for _ in range(_REAL)], [lessons.draw() for _ in range(_SYNTHETIC)]
        )
        optimiser.zero_grad()
        losses.sum().backward()
        for group in groups:
            torch.nn.utils.clip_grad_norm_(group["params"], 3.0)
        optimiser.step()
        schedule.step()
        recent.append(losses.detach().numpy())
        if file and step % _REPORT == 0:
            print(
                f"{step} of {steps}: frames, words, phonemes", np.mean(recent[-_REPORT:], axis=0), flush=True
            )
            pupil.save(file)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("size", choices=("tiny", "base"))
    parser.add_argument("--lessons", type=int, default=18_000)
    parser.add_argument("--batches", type=int, default=28, help="of 250 sayings, for the voices to record")
    parser.add_argument("--takes", type=Path, default=Path(".takes"), help="where the recordings are kept")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--carry-on", action="store_true", help="from the changes that are there")
    parser.add_argument("--hearing", type=Path, default=Path(__file__).parents[2] / "shared" / "hearing")
    args = parser.parse_args()
    takes, name = record(args.takes, args.batches), f"whisper-{args.size}"
    torch.set_num_threads(1)
    torch.manual_seed(args.seed)
    cores, file = len(os.sched_getaffinity(0)), adaptation_file(name)
    courses = [Lessons(takes, args.hearing, args.seed * cores + core) for core in range(cores)]
    pupil = Pupil(models.ensure(name), courses[0].draw())
    for key, change in pupil.changes.items():
        if args.carry_on:
            change.copy_(torch.from_numpy(np.load(file)[key]))
        change.share_memory_().requires_grad_()
    steps, fork = args.lessons // cores // (_REAL + _SYNTHETIC), multiprocessing.get_context("fork")
    others = [fork.Process(target=study, args=(pupil, it, steps, None), daemon=True) for it in courses[1:]]
    for process in others:
        process.start()
    study(pupil, courses[0], steps, file)
    for process in others:
        process.join()
    for key, change in pupil.changes.items():
        change.detach().mul_(1 if key.endswith("/down") else _KEPT.get(key.split("/")[0], 1))
    pupil.save(file)


if __name__ == "__main__":
    main()
