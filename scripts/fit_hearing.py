"""Fit the weights with which the evidence for a reading is weighed, and write them to `speech/weights.toml`.

    python -m scripts.fit_hearing

It hears the tuning speakers in the tuning rooms, and makes the true words as likely as it can. Whisper's
adaptation has heard none of these recordings, so it is no surer of them than it will be at a table.
"""

import argparse
import itertools
from dataclasses import dataclass, replace
from pathlib import Path
from unittest import mock

import numpy as np
import tomlkit

from scripts.bench_hearing import in_room, ours
from scripts.fitted import save_weights
from scripts.hearing_cases import real_cases, same_response
from scripts.hearing_room import Kitchen
from voicehive.lexicon.numbers import number_words
from voicehive.speech.asr.recogniser import load_recogniser
from voicehive.speech.asr.whisper import evidence
from voicehive.speech.asr.whisper.evidence import Signs, Weights, weights_name
from voicehive.understanding.listening import PromptHints

_GROUPS = {
    "unlisted": 85, "listed": 85, "nouns listed": 24, "nouns unlisted": 24, "children": 40,
    "score": 60, "yes_no": 30, "unrelated": 40, "choice": 80,
}  # fmt: skip
_ROOMS = ("house", "table", "house", "close", "house")
_START = Signs(1, -1, 0.3, -1, -2, -0.5, -0.3, 0, 1, 0)
_PULL = 0.5
"""Towards the starting weights, since there are only some hundreds of items."""
_FIT = Signs._fields.index("fit")


@dataclass
class Item:
    group: str
    kind: str
    signs: np.ndarray
    priors: np.ndarray
    pools: np.ndarray
    """Which readings have each meaning."""
    right: np.ndarray
    """For each meaning, and last for none of them."""


def items_of(listen, case, samples):
    """None, unless the ears parted the speech as it was spoken."""
    gathered, weigh = {}, evidence.Evidence.weigh

    def keep(found, prior):
        gathered[id(found)] = found
        return weigh(found, prior)

    with mock.patch.object(evidence.Evidence, "weigh", keep):
        listen(samples, case.expectation)
    hints, is_list = PromptHints(case.expectation), isinstance(case.truth, list)
    kind, prior = ("item", hints.item()) if is_list else ("reply", hints.reply)
    truth = case.truth if is_list else [_spoken(case)]
    look = [it for it in gathered.values() if it.kind == kind]
    for found, word in zip(look, truth, strict=True) if len(look) == len(truth) else ():
        senses, meant = [prior.sense(text) for text in found.readings], prior.sense(word).meaning
        texts = {it.meaning: it.text for it in senses}
        pools = np.array([[it.meaning == meaning for it in senses] for meaning in texts])
        right = [meaning == meant or same_response(text, word) for meaning, text in texts.items()]
        priors = np.array([it.prior for it in senses])
        yield Item(case.group, kind, found.signs, priors, pools, np.array([*right, not any(right)]))


def _spoken(case):
    if case.group == "score":
        return number_words(case.truth)
    return case.truth if case.group == "choice" else Path(case.name).stem.rpartition("-")[0]


def chances(item, weights):
    """As `Evidence.weigh` gives them, and their gradient's parts: each reading's share of its pool."""
    logs = item.signs @ np.array(weights.signs) + item.priors
    pooled = np.log(item.pools @ np.exp(logs) + 1e-300)
    within = item.pools * np.exp((logs - pooled[:, None]).clip(max=0))
    pooled = np.append(pooled, weights.unheard_of)
    scores = pooled * weights.sharpness
    return np.exp(scores - np.logaddexp.reduce(scores)), pooled, within


def fit(found):
    """Fisher scoring. The weight of the price stays 1, since the sharpness sets the scale."""
    start = np.array([1, *_START[1:], -5.0])
    theta = start.copy()
    for _ in range(15):
        weights = _weights(theta)
        gradient, curvature = _PULL * (start - theta), _PULL * np.eye(len(theta))
        for item in found:
            chance, pooled, within = chances(item, weights)
            slopes = np.zeros((len(chance), len(theta)))
            slopes[:, 0] = pooled
            slopes[:-1, 1:-1] = within @ item.signs[:, 1:] * weights.sharpness
            slopes[-1, -1] = weights.sharpness
            slopes -= chance @ slopes
            wanted = (chance + 1e-30) * item.right
            gradient += wanted @ slopes / wanted.sum()
            curvature += slopes.T @ (slopes * chance[:, None])
        theta += 0.5 * np.linalg.solve(curvature, gradient)
    return _weights(theta.round(2))


def _weights(theta):
    sharpness, *signs, unheard_of = theta.tolist()
    return Weights(sharpness, Signs(1, *signs), unheard_of)


def hear_all(folder):
    listen, kitchen = ours(load_recogniser(threads=1)), Kitchen(folder, "tuning")
    cases = [it for seed in range(3) for it in real_cases(folder, "fitting", seed)]
    for group, most in _GROUPS.items():
        chosen = [it for it in cases if it.group == group]
        for at, case in enumerate(chosen[:: max(1, len(chosen) // most)][:most]):
            yield from items_of(listen, case, in_room(case, _ROOMS[at % len(_ROOMS)], kitchen, at))


def write_weights(found):
    tables = {}
    for kind, has_phonemes in itertools.product(("item", "reply"), (True, False)):
        shown = (np.arange(len(_START)) != _FIT) | has_phonemes
        look = [replace(it, signs=it.signs * shown) for it in found if it.kind == kind]
        weights, name = fit(look), weights_name(kind, has_phonemes)
        signs = tomlkit.inline_table()
        signs.update(weights.signs._asdict())
        tables[name] = {"sharpness": weights.sharpness, "unheard_of": weights.unheard_of, "signs": signs}
        loss = np.mean([-np.log(chances(it, weights)[0] @ it.right) for it in look])
        print(f"{name}: {loss:.3f} nats from the truth, over {len(look)}")
    save_weights("weights", "fit_hearing", tables)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--hearing", type=Path, default=Path(__file__).parents[2] / "shared" / "hearing")
    write_weights(list(hear_all(parser.parse_args().hearing)))


if __name__ == "__main__":
    main()
