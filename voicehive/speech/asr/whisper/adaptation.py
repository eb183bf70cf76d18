"""Small changes to Whisper's weights, which fit it to short clips from across a table.

`scripts/fit_whisper.py` makes them. They are added as the model loads, so its files stay as they are.
"""

import io
import struct
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from voicehive.locales import FOLDER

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
    file.seek(0)
    return weights


def adapted_files(folder: Path, changes: Arrays) -> dict[str, io.BytesIO]:
    """A matrix changes by the product of its `up` and `down`, and any other array by the one of its name."""
    names = ("model.bin", "config.json", "vocabulary.json")
    files = {name: io.BytesIO((folder / name).read_bytes()) for name in names}
    weights = weights_in(files["model.bin"])
    for name, weight in weights.items():
        if f"{name}/up" in changes:
            rows, scale = weight.reshape(len(weight), -1), weights[f"{name}_scale"]
            up, down = (changes[f"{name}/{part}"].astype(np.float32) for part in ("up", "down"))
            changed = rows / scale[:, None] + up @ down
            scale[:] = 127 / np.abs(changed).max(axis=1)
            rows[:] = np.rint(changed * scale[:, None])
        elif name in changes:
            weight += changes[name]
    return files
