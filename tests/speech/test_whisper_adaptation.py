import io
import shutil

import numpy as np
import pytest

from voicehive.speech import models
from voicehive.speech.asr.recordings import murmur
from voicehive.speech.asr.whisper.adaptation import adaptation_file, adapted_files, weights_in
from voicehive.speech.asr.whisper.model import WhisperModel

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
    adapted = weights_in(io.BytesIO(adapted_files(folder, changes)["model.bin"]))
    half_a_step = 0.501 / adapted[f"{MATRIX}_scale"][:, None]
    assert (np.abs(matrix(adapted) - matrix(published) - up @ down) <= half_a_step).all()
    assert np.allclose(adapted[BIAS], published[BIAS] + 1)
    changed = {name for name in published if not np.array_equal(published[name], adapted[name])}
    assert changed == {MATRIX, f"{MATRIX}_scale", BIAS}
    assert not models.faults("whisper-base")


def test_every_shipped_change_has_its_place_in_the_model(published):
    names = {it.removesuffix("/up").removesuffix("/down") for it in np.load(adaptation_file("whisper-base"))}
    assert {it.split("/")[0] for it in names - set(published)} == {"silence", "phonemes"}


@pytest.fixture
def tiny(tmp_path, monkeypatch):
    """In a models folder of its own, as a release that had no adaptation left it."""
    shutil.copytree(models.ensure("whisper-tiny"), tmp_path / "whisper-tiny")
    monkeypatch.setenv("VOICEHIVE_MODELS", str(tmp_path))
    monkeypatch.setattr(models, "download", lambda *_: pytest.fail("nothing needs a download"))
    return tmp_path / "whisper-tiny"


def phonemes_by(folder):
    return WhisperModel(folder, 1).encode(murmur()).phonemes.logs


def test_the_adapted_copy_is_made_once_for_each_version(tiny):
    def copy(version, weights):
        files = dict.fromkeys(("config.json", "vocabulary.json", "tokenizer.json", "model.bin"), weights)
        return (models.adapted_copy(tiny.name, version, lambda: files) / "model.bin").read_bytes()

    assert [copy("a", b"first"), copy("a", b"second"), copy("b", b"third")] == [b"first", b"first", b"third"]


def test_a_damaged_copy_is_found_and_mended_offline(tiny):
    whole = phonemes_by(tiny)
    with (tiny.with_name("whisper-tiny-adapted") / "model.bin").open("rb+") as file:
        file.write(b"damage")
    assert models.faults(tiny.name) == ["in whisper-tiny-adapted, model.bin is damaged"]
    assert models.repair(tiny.name)
    assert np.array_equal(phonemes_by(tiny), whole)


def test_the_ears_are_the_same_where_the_copy_cannot_be_written(tiny):
    (obstacle := tiny.with_name(".whisper-tiny-adapted.partial")).touch()
    unwritten = phonemes_by(tiny)
    assert not tiny.with_name("whisper-tiny-adapted").exists()
    obstacle.unlink()
    assert np.array_equal(phonemes_by(tiny), unwritten)
