"""How well, how fast and in how much memory the host hears, through the code that a live game uses.

    python -m scripts.bench_hearing                       # real voices
    python -m scripts.bench_hearing --voices synthetic    # names, commands, big scores, talk like "hive"
    python -m scripts.bench_hearing --stock --most 5      # beside stock faster-whisper, on the same clips

scripts/bench_table.py measures whole turns, and the delay through real audio devices.
"""

import argparse
import random
import resource
import time
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from scripts.hearing_cases import Case, command_in, real_cases, same_response
from scripts.hearing_room import RATE, Kitchen, close
from scripts.hearing_voices import synthetic_cases
from voicehive.cli.hear import hear, value_of
from voicehive.messages import Heard
from voicehive.speech import models
from voicehive.speech.asr.recogniser import EARS, WHISPER_SIZES, load_recogniser
from voicehive.speech.turn_taking.listener import Listener
from voicehive.understanding.listening import PromptHints
from voicehive.understanding.lists import is_sure
from voicehive.understanding.segmenting import is_expected
from voicehive.understanding.spelling import letters_in
from voicehive.understanding.values import name_in
from voicehive.understanding.wake import strip_wake

ROOMS = ("close", "table", "house", "party")


@dataclass(frozen=True)
class Result:
    case: Case
    text: str
    value: object
    sure: bool
    seconds: float

    @property
    def marks(self):
        """Whether each item is right. A list has an item for each response that was spoken."""
        truth = self.case.truth
        if self.case.group == "choice":
            return [same_response(self.text, truth)]
        if not isinstance(truth, list):
            return [self.value == truth]
        return [any(same_response(it, response) for it in self.value or ()) for response in truth]

    @property
    def intruders(self):
        """Hints that came back as responses although nobody said them."""
        hinted = (it for it in self.value or () if is_expected(it, self.case.expectation))
        return [it for it in hinted if not any(same_response(it, spoken) for spoken in self.case.truth)]


def in_room(case, room, kitchen, seed):
    rng = case.rng(seed)
    if case.speech is not None:
        return close(case.speech) if room == "close" else getattr(kitchen, room)(case.speech, rng)
    noise = (kitchen.babble if case.group == "babble" else kitchen.noise)(3 * RATE, rng)
    return noise * ((0.05 if room == "close" else 0.01) / noise.std())


def ours(recogniser):
    def listen(samples, expectation):
        if expectation.shape in ("score", "yes_no", "answers"):
            return hear(recogniser, samples, expectation).values()
        listener = Listener(recogniser, PromptHints(expectation))
        heard = listener.feed(samples) or listener.finish()
        if heard is None:
            return "", None, False
        words = strip_wake(heard.text)[1]
        if expectation.shape == "name":
            value = (name_in(words, expectation.names) or (None,))[0]
        else:
            value = letters_in(words) if expectation.shape == "letters" else command_in(words)
        return heard.text, value, value is not None and is_sure(heard)

    return listen


def stock(size, threads, beam):
    """Told the language and nothing else. Its text goes through our own readers of replies."""
    from faster_whisper import WhisperModel

    model = WhisperModel(str(models.ensure(f"whisper-{size}")), compute_type="int8", cpu_threads=threads)

    def listen(samples, expectation):
        segments, _ = model.transcribe(samples, language="en", beam_size=beam)
        text = "".join(segment.text for segment in segments).strip()
        return text, *value_of(Heard(0, text, source="stock"), expectation)

    return listen


def run(listen, cases, room, kitchen, seed):
    for case in cases:
        samples = in_room(case, room, kitchen, seed)
        start = time.process_time()
        text, value, sure = listen(samples, case.expectation)
        yield Result(case, text, value, sure, time.process_time() - start)


def figures(results):
    """Each figure's name, and its share of how many."""
    groups, shares = defaultdict(list), {}
    for result in results:
        groups[result.case.group].append(result)
    for group, found in groups.items():
        if found[0].case.truth is None:
            shares[f"{group}: gives a value"] = [it.value is not None for it in found]
            shares[f"{group}: gives a sure value"] = [it.sure for it in found]
            continue
        shares[f"{group}: right"] = [mark for it in found for mark in it.marks]
        shares[f"{group}: sure"] = [it.sure for it in found]
        shares[f"{group}: wrong and sure"] = [it.sure and not all(it.marks) for it in found]
        if isinstance(found[0].case.truth, list):
            shares[f"{group}: holds a hint that nobody said"] = [bool(it.intruders) for it in found]
    return {name: (np.mean(marks), len(marks)) for name, marks in shares.items()}


def report(title, by_room, verbose=False):
    print(f"\n{title}\n{'':50}" + "".join(f"{room:>15}" for room in by_room))
    columns = [figures(results) for results in by_room.values()]
    for name in columns[0]:
        print(f"{name:50}" + "".join("{:8.1%} of{:4}".format(*column[name]) for column in columns))
    seconds = [[it.seconds for it in results if it.case.speech is not None] for results in by_room.values()]
    for name, measure in (
        ("mean", np.mean),
        ("median", np.median),
        ("95th percentile", lambda it: np.percentile(it, 95)),
    ):
        print(
            f"{'seconds of CPU a reply, ' + name:50}"
            + "".join(f"{measure(it or [0]):15.2f}" for it in seconds)
        )
    for room, results in by_room.items() if verbose else ():
        for it in results:
            if not all(it.marks):
                print(room, it.case.group, it.case.name, repr(it.text), "sure" * it.sure, sep=" | ")


def chosen_cases(args, seed):
    if args.voices == "synthetic":
        return synthetic_cases(args.part, seed, args.most or 24, args.groups)
    groups = defaultdict(list)
    for case in real_cases(args.hearing, args.part, seed):
        if not args.groups or case.group in args.groups:
            groups[case.group].append(case)
    sample = random.Random(seed).sample
    return [case for group in groups.values() for case in sample(group, len(group))[: args.most]]


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--voices", choices=("real", "synthetic"), default="real")
    parser.add_argument("--part", choices=("all", "tuning", "fitting", "held-out"), default="held-out")
    parser.add_argument("--groups", nargs="+", help="only these, such as score or unlisted")
    parser.add_argument("--rooms", nargs="+", choices=ROOMS, default=ROOMS[:3])
    parser.add_argument("--most", type=int, metavar="N", help="clips of each group, for each seed and room")
    parser.add_argument("--seeds", type=int, nargs="+", default=[1], help="each deals lists, seats and noise")
    parser.add_argument("--ears", choices=EARS, default=EARS[0])
    parser.add_argument("--whisper-size", choices=WHISPER_SIZES, default="base")
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--stock", action="store_true", help="also run stock faster-whisper")
    parser.add_argument("--hearing", type=Path, default=Path(__file__).parents[2] / "shared" / "hearing")
    parser.add_argument("--verbose", action="store_true", help="list each mistake")
    args = parser.parse_args()

    kitchen, cases = Kitchen(args.hearing, args.part), {seed: chosen_cases(args, seed) for seed in args.seeds}

    def measure(title, listen):
        by_room = {
            room: [it for seed in args.seeds for it in run(listen, cases[seed], room, kitchen, seed)]
            for room in args.rooms
        }
        report(f"{title}, {args.voices} voices, {args.threads} thread(s)", by_room, args.verbose)
        return sum(it.seconds for results in by_room.values() for it in results)

    name = f"whisper-{args.whisper_size}" if args.ears == "whisper" else args.ears
    spent = measure(f"voicehive, {name}", ours(load_recogniser(args.ears, args.whisper_size, args.threads)))
    print(f"most memory resident, clips included: {resource.getrusage(0).ru_maxrss / 1000:.0f} MB")
    for beam in (5, 1) if args.stock else ():
        title = "stock faster-whisper" + (", greedy" if beam == 1 else "")
        share = spent / measure(title, stock(args.whisper_size, args.threads, beam))
        print(f"voicehive takes {share:.0%} of that time")


if __name__ == "__main__":
    main()
