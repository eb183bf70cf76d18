"""The model store: a model is fetched once, and from then on found without the network.

A model is put together in a hidden folder under a lock, and renamed into place once it is on the disk. So its
folder is whole or absent, whatever happens meanwhile.
"""

import errno
import json
import os
import shutil
import sys
import zipfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from voicehive.errors import UserError
from voicehive.paths import models_dir
from voicehive.speech.catalogue import CATALOGUE, Model
from voicehive.speech.download import DownloadFailed, download, is_copy, sha256

VOICES = tuple(name for name, model in CATALOGUE.items() if model.kind == "voice")
DEFAULT_VOICES = VOICES[:2]
SENTENCES = "all-MiniLM-L6-v2"
ENTAILMENT = "nli-deberta-v3-xsmall"
DEFAULTS = ("whisper-base", "whisper-tiny", *DEFAULT_VOICES, SENTENCES, ENTAILMENT)
VOSK = "vosk-model-small-en-us-0.15"

_MANIFEST = "manifest.json"
_OR_TEXT = "To play without sound, add --text."


def ensure(name: str) -> Path:
    """The folder of a model, which is fetched first if it is missing or incomplete."""
    model = _model(name)
    if not is_installed(name):
        with _workshop(model) as bench:
            if not is_installed(name):
                _fetch(model, bench)
    return models_dir() / name


def repair(name: str) -> bool:
    """Like `ensure`, but read every byte of an installed model first. True if it had to be fetched."""
    model = _model(name)
    if not faults(name):
        return False
    with _workshop(model) as bench:
        shutil.rmtree(models_dir() / _adapted(model).name, ignore_errors=True)
        if faults(name):
            _fetch(model, bench)
    return True


def adapted_copy(name: str, version: str, make: Callable[[], Mapping[str, bytes]]) -> Path:
    """The folder of the files that `make` gives, which are kept beside the model for as long as `version`."""
    model = _adapted(_model(name))
    folder, stamp = models_dir() / model.name, f"version-{version}"

    def is_current() -> bool:
        return (folder / stamp).exists() and not _faults(model, folder, thorough=False)

    def fill(made: Path) -> None:
        for file, content in {**make(), stamp: b""}.items():
            (made / file).write_bytes(content)

    if not is_current():
        with _workshop(model) as bench:
            if not is_current():
                _assemble(model, bench, fill)
    return folder


def is_installed(name: str) -> bool:
    """A quick look, at the names and sizes of files only."""
    return not _faults(_model(name), models_dir() / name, thorough=False)


def faults(name: str) -> list[str]:
    """What is wrong with an installed model, by checksum."""
    model = _model(name)
    copy = models_dir() / _adapted(model).name
    in_copy = _faults(model, copy, thorough=True) if copy.exists() else []
    return _faults(model, models_dir() / name, thorough=True) + [f"in {copy.name}, {it}" for it in in_copy]


def voice_path(name: str = VOICES[0]) -> Path:
    return ensure(name) / f"{name}.onnx"


def installed_voices() -> list[Path]:
    """The catalogue's voices in its order, then any other Piper voices that were put in by hand."""
    known = [models_dir() / name / f"{name}.onnx" for name in VOICES if is_installed(name)]
    others = [
        path
        for path in sorted(models_dir().glob("[!.]*/*.onnx"))
        if path.parent.name not in CATALOGUE and path.with_suffix(".onnx.json").is_file()
    ]
    return known + others


def install_from(folder: Path) -> list[str]:
    """Install each model found in `folder`: a copy of an installed one, or its files as published."""
    if not folder.is_dir():
        raise UserError(f"{folder} is not a folder.")
    installed = []
    for model in CATALOGUE.values():
        if fill := _offer(model, folder):
            with _workshop(model) as bench:
                _assemble(model, bench, fill)
            installed.append(model.name)
    if not installed:
        raise UserError(
            f"{folder} holds no whole, undamaged model. Copy in the models folder of a machine that has run "
            "`voicehive models fetch`."
        )
    return installed


def _model(name: str) -> Model:
    if name not in CATALOGUE:
        raise UserError(f"There is no model called {name!r}. The models are {', '.join(CATALOGUE)}.")
    return CATALOGUE[name]


def _adapted(model: Model) -> Model:
    return replace(model, name=f"{model.name}-adapted")


def _faults(model: Model, folder: Path, *, thorough: bool) -> list[str]:
    try:
        pins = _pins(model, folder)
        found = []
        for name in dict.fromkeys((*model.needs, *pins)):
            path = folder / name
            if not path.is_file():
                found.append(f"{name} is missing")
            elif name in pins and (
                path.stat().st_size != pins[name][0] or (thorough and sha256(path) != pins[name][1])
            ):
                found.append(f"{name} is damaged")
    except OSError as error:
        return [f"it cannot be read ({error.strerror})"]
    except (ValueError, KeyError, TypeError, AttributeError):
        return [f"{_MANIFEST} is damaged"]
    return found


def _pins(model: Model, folder: Path) -> dict[str, tuple[int, str]]:
    """Sizes and checksums. A converted or unpacked model that was put in by hand has none."""
    if model.kind in ("voice", "sentences"):
        return {source.name: (source.size, source.sha256) for source in model.sources}
    if not (folder / _MANIFEST).is_file():
        return {}
    files = json.loads((folder / _MANIFEST).read_text(encoding="utf-8"))["files"]
    return {name: (pin["size"], pin["sha256"]) for name, pin in files.items()}


@contextmanager
def _workshop(model: Model) -> Iterator[Path]:
    """A hidden folder that only this process may use, with every failure turned into one message."""
    from filelock import FileLock, Timeout

    bench = models_dir() / f".{model.name}.partial"
    try:
        models_dir().mkdir(parents=True, exist_ok=True)
        lock = FileLock(models_dir() / f".{model.name}.lock")
        try:
            lock.acquire(timeout=0)
        except Timeout:
            print(f"Waiting for another voicehive to install {model.name}.", file=sys.stderr)
            lock.acquire()
        try:
            bench.mkdir(exist_ok=True)
            yield bench
        except OSError:
            # Give a full disk its room back. What a cut download left is kept, to be resumed.
            shutil.rmtree(bench, ignore_errors=True)
            raise
        finally:
            with suppress(OSError):
                bench.rmdir()
            lock.release()
    except DownloadFailed as error:
        raise UserError(
            f"Could not fetch {model.name}: {error}. Check the connection and run `voicehive models fetch "
            f"{model.name}`, or bring it from another machine with `voicehive models install FOLDER`. "
            + _OR_TEXT
        ) from error
    except OSError as error:
        full = error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
        cause = "the disk is full" if full else error.strerror or str(error)
        raise UserError(
            f"Could not install {model.name} in {models_dir()}: {cause}. Set VOICEHIVE_MODELS to a folder "
            f"that can be written and has {model.megabytes * 3 // 2 + 1} MB free, or make room. {_OR_TEXT}"
        ) from error


def _fetch(model: Model, bench: Path) -> None:
    print(f"Fetching {model.name}, {model.about} ({model.megabytes} MB, once only).", file=sys.stderr)
    published = bench / "published"
    published.mkdir(exist_ok=True)
    for source in model.sources:
        download(source, published / source.name)
    _assemble(model, bench, lambda made: _build(model, published, made))


def _offer(model: Model, folder: Path) -> Callable[[Path], object] | None:
    """How to make `model` from what `folder` holds, if it can be done."""
    places = [folder, *folder.glob("*/"), *folder.glob("*/*/")]
    for place in places:
        if all(is_copy(place / source.name, source) for source in model.sources):
            return lambda made: _build(model, place, made)
        if model.name == place.resolve().name and not _faults(model, place, thorough=True):
            return lambda made: shutil.copytree(place, made, copy_function=shutil.copy, dirs_exist_ok=True)
    return None


def _build(model: Model, published: Path, made: Path) -> None:
    if model.kind == "whisper":
        from voicehive.speech.asr.whisper.conversion import convert_whisper

        convert_whisper(published, made)
    elif model.kind == "entailment":
        from voicehive.lexicon.meaning.conversion import convert_deberta

        convert_deberta(published, made)
    elif model.kind == "vosk":
        with zipfile.ZipFile(published / model.sources[0].name) as archive:
            archive.extractall(made)
        for path in list((made / model.name).iterdir()):
            path.rename(made / path.name)
        (made / model.name).rmdir()
    else:
        for source in model.sources:
            shutil.copyfile(published / source.name, made / source.name)


def _assemble(model: Model, bench: Path, fill: Callable[[Path], object]) -> None:
    made, replaced, folder = bench / "made", bench / "replaced", models_dir() / model.name
    for stale in (made, replaced, models_dir() / _adapted(model).name):
        shutil.rmtree(stale, ignore_errors=True)
    made.mkdir()
    fill(made)
    files = [path for path in sorted(made.rglob("*")) if path.is_file() and path.name != _MANIFEST]
    pins = {p.relative_to(made).as_posix(): {"size": p.stat().st_size, "sha256": sha256(p)} for p in files}
    (made / _MANIFEST).write_text(json.dumps({"format": 1, "files": pins}, indent=1), encoding="utf-8")
    # People pull the plug, and a rename can reach the disk before the files that it names.
    for path in (*files, made / _MANIFEST):
        with path.open("rb" if os.name == "posix" else "rb+") as file:
            os.fsync(file.fileno())
    if folder.exists():
        folder.rename(replaced)
    made.rename(folder)
    shutil.rmtree(bench, ignore_errors=True)
