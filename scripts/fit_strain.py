"""Fit the weights that tell a list from talk forced into one, and write them to `speech/strain.toml`.

    python -m scripts.fit_strain

Run it after `fit_hearing`. It hears the tuning speakers' lists and sentences, and babble, in their rooms.
"""

import argparse
from pathlib import Path
from unittest import mock

import numpy as np

from scripts.bench_hearing import ROOMS, in_room, ours
from scripts.fitted import save_weights
from scripts.hearing_cases import real_cases
from scripts.hearing_room import Kitchen
from voicehive.speech.asr.recogniser import load_recogniser
from voicehive.speech.asr.whisper import ears
from voicehive.speech.asr.whisper.strain import Strain

_LISTS = {"unlisted": 150, "listed": 60, "nouns unlisted": 50, "children": 200, "part of a list": 150}
_TALK = {"television": 600, "babble": 60}
_A_LOST_LIST = 1.5
"""Beside talk that is taken for a list. Both are mended in a sentence, but lists are the commoner."""
_PULL = 0.5
_SEEDS = 12


def hear_all(folder):
    """The strain in each clip that gives a list, and whether the clip was talk."""
    listen, kitchen = ours(load_recogniser(threads=1)), Kitchen(folder, "tuning")
    for part, groups in (("fitting", _LISTS), ("tuning", _TALK)):
        cases = [it for seed in range(_SEEDS) for it in real_cases(folder, part, seed) if it.group in groups]
        for group, most in groups.items():
            for at, case in enumerate([it for it in cases if it.group == group][:most]):
                with mock.patch.object(ears, "is_forced", return_value=False) as asked:
                    _, value, _ = listen(in_room(case, ROOMS[at % 3], kitchen, at), case.expectation)
                if value and asked.called:
                    yield asked.call_args.args[0], case.truth is None


def fit(strains, talk):
    """Logistic regression, by Newton's method."""
    weights, costs = np.zeros(strains.shape[1]), np.where(talk, 1, _A_LOST_LIST)
    pull = np.diag([_PULL * (name != "always") for name in Strain._fields])
    for _ in range(30):
        chances = 1 / (1 + np.exp(-strains @ weights))
        curvature = (strains.T * costs * chances * (1 - chances)) @ strains + pull
        weights -= np.linalg.solve(curvature, strains.T @ (costs * (chances - talk)) + pull @ weights)
    return weights.round(2)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--hearing", type=Path, default=Path(__file__).parents[2] / "shared" / "hearing")
    strains, talk = map(np.array, zip(*hear_all(parser.parse_args().hearing), strict=True))
    weights = fit(strains, talk)
    forced = strains @ weights > 0
    for name, these in (("talk", talk), ("lists", ~talk)):
        print(f"{name}: {forced[these].sum()} of {these.sum()} refused")
    save_weights("strain", "fit_strain", Strain(*weights.tolist())._asdict())


if __name__ == "__main__":
    main()
