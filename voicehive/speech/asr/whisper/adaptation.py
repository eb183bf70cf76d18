"""Small changes to Whisper's weights, which fit it to short clips from across a table.

`scripts/fit_whisper.py` makes them. They are added to a copy, so a release with new ones needs no download.
"""

import io
import struct
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from voicehive.locales import FOLDER
from voicehive.speech.catalogue import CATALOGUE

Arrays = Mapping[str, NDArray[Any]]
_TYPES = {0: np.float32, 1: np.int8, 2: np.int16}
"""By CTranslate2's numbers for them."""


def adaptation_file(model: str) -> Path:
    return FOLDER / "speech" / f"{model}.npz"


def weights_in(file: io.BytesIO) -> Arrays:
    """Views of the arrays in a CTranslate2 `model.bin`, through which it can be changed."""

    def number(form: str) -> int:
        return int(struct.unpack(form, file.read(struct.calcsize(form)))[0])

    def name() -> str:
        return file.read(number("H"))[:-1].decode()

    number("I"), name(), number("I")  # versions, and the kind of model
    weights = {}
    for _ in range(number("I")):
        key, shape = name(), [number("I") for _ in range(number("B"))]
        kind, size, start = _TYPES[number("B")], number("I"), file.tell()
        weights[key] = np.frombuffer(file.getbuffer()[start : start + size], kind).reshape(shape)
        file.seek(start + size)
    return weights


def adapted_files(folder: Path, changes: Arrays) -> dict[str, bytes]:
    files = {name: (folder / name).read_bytes() for name in CATALOGUE[folder.name].needs}
    with io.BytesIO(files.pop("model.bin")) as model:
        _change(weights_in(model), changes)
        return {**files, "model.bin": model.getvalue()}


def _change(weights: Arrays, changes: Arrays) -> None:
    """A matrix changes by the product of its `up` and `down`, and any other array by the one of its name."""
    for name, weight in weights.items():
        if f"{name}/up" in changes:
            rows, scale = weight.reshape(len(weight), -1), weights[f"{name}_scale"]
            up, down = (changes[f"{name}/{part}"].astype(np.float32) for part in ("up", "down"))
            changed = rows / scale[:, None] + up @ down
            scale[:] = 127 / np.abs(changed).max(axis=1)
            rows[:] = np.rint(changed * scale[:, None])
        elif name in changes:
            weight += changes[name]
