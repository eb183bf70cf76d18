"""Fitted weights are kept beside the language's prompts, where the game reads them."""

import tomlkit

from voicehive.locales import FOLDER


def save_weights(name, script, weights):
    document = tomlkit.document().add(tomlkit.comment(f"Written by scripts/{script}.py."))
    document.update(weights)
    (FOLDER / "speech" / f"{name}.toml").write_text(tomlkit.dumps(document), encoding="utf-8")
