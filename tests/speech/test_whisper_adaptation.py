import io

import numpy as np
import pytest

from voicehive.speech import models
from voicehive.speech.asr.whisper import adaptation
from voicehive.speech.asr.whisper.adaptation import adaptation_file, weights_in

MATRIX, BIAS = "encoder/layer_0/ffn/linear_0/weight", "encoder/conv1/bias"


@pytest.fixture(scope="module")
def folder():
    return models.ensure("whisper-base")


@pytest.fixture(scope="module")
def published(folder):
    return weights_in(io.BytesIO((folder / "model.bin").read_bytes()))


def matrix(weights):
    return weights[MATRIX] / weights[f"{MATRIX}_scale"][:, None]


def test_changes_are_added_and_all_else_stays(folder, published):
    rng = np.random.default_rng(0)
    up, down = rng.normal(0, 0.1, (2048, 2)), rng.normal(0, 0.1, (2, 512))
    changes = {f"{MATRIX}/up": up, f"{MATRIX}/down": down, BIAS: np.ones(512, np.float16)}
    with adaptation.adapted(folder, changes) as copy:
        adapted = weights_in(io.BytesIO((copy / "model.bin").read_bytes()))
    assert not copy.exists()
    half_a_step = 0.501 / adapted[f"{MATRIX}_scale"][:, None]
    assert (np.abs(matrix(adapted) - matrix(published) - up @ down) <= half_a_step).all()
    assert np.allclose(adapted[BIAS], published[BIAS] + 1)
    changed = {name for name in published if not np.array_equal(published[name], adapted[name])}
    assert changed == {MATRIX, f"{MATRIX}_scale", BIAS}
    assert not models.faults("whisper-base")


def test_every_shipped_change_has_its_place_in_the_model(published):
    names = {it.removesuffix("/up").removesuffix("/down") for it in np.load(adaptation_file("whisper-base"))}
    assert {it.split("/")[0] for it in names - set(published)} == {"silence", "phonemes"}
