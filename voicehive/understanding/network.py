"""The sentence network: a BERT encoder that gives an utterance's intent and a role for each word.

It comes in two sizes, both fitted by scripts/fit_sentences.py. The small one ships with the package. The full
one is the published all-MiniLM-L6-v2 plus our low-rank changes. Reading is a pure function of the words.
"""

import json
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from voicehive.lexicon.meaning import bert
from voicehive.lexicon.meaning.bert import Array
from voicehive.lexicon.tokens import Token, fold
from voicehive.locales import FOLDER

WEIGHTS = FOLDER / "sentences"
MOST_PIECES = 96
_START = "[CLS]"


@dataclass(frozen=True)
class Labels:
    scenes: list[str]
    intents: list[str]
    roles: list[str]
    heard_in: dict[str, list[str]]
    """The intents that have examples in each scene."""


@dataclass(frozen=True)
class Opinion:
    intents: Mapping[str, float]
    roles: Sequence[str]
    tags: Array
    """For each word, the chance of no role; then that it begins, and that it continues, each role."""

    def chances(self, role: str) -> Array:
        """For each word: that it begins this role, and that it continues it."""
        at = 1 + 2 * self.roles.index(role)
        return self.tags[:, at : at + 2]

    def spans(self) -> dict[str, list[tuple[int, int]]]:
        found: dict[str, list[tuple[int, int]]] = {}
        by_role = np.column_stack([self.tags[:, 0], self.tags[:, 1::2] + self.tags[:, 2::2]])
        for at, best in enumerate(by_role.argmax(axis=1)):
            if best:
                spans = found.setdefault(self.roles[best - 1], [])
                goes_on = (
                    spans and spans[-1][1] == at and self.tags[at, 2 * best] > self.tags[at, 2 * best - 1]
                )
                spans.append((spans.pop()[0] if goes_on else at, at + 1))
        return found


@dataclass(frozen=True)
class Pieces:
    ids: list[int]
    seated: list[int]
    """1 for each piece of a player's name."""
    starts: list[int]
    """Where each word's first piece is. Words past the limit of length have none."""


def cut_into_pieces(tokens: Sequence[Token], ending: str, seated: Collection[int]) -> Pieces:
    """`ending` is the text after the last word, and `seated` are the places of words that name a player."""
    vocabulary = bert.vocabulary()
    ids, flags, starts = [vocabulary.token_to_id(_START)], [0], []
    for at, token in enumerate(tokens):
        mark = _mark(token.gap) if at else []
        word = vocabulary.encode(fold(token.text), add_special_tokens=False).ids or ids[:1]
        if len(ids) + len(mark) + len(word) >= MOST_PIECES:
            break
        starts.append(len(ids) + len(mark))
        ids += mark + word
        flags += [0] * len(mark) + [int(at in seated)] * len(word)
    last = _mark(ending)
    return Pieces(ids + last, flags + [0] * len(last), starts)


def _mark(gap: str) -> list[int]:
    mark = next((same[0] for same in ("?", ".!…", ",;:—", "-") if any(it in gap for it in same)), None)
    return [bert.vocabulary().token_to_id(mark)] if mark else []


class Network:
    def __init__(self, published: Path | None = None) -> None:
        """`published` is MiniLM's `model.safetensors`. Nothing is loaded until a sentence needs it."""
        self._published = published

    @cached_property
    def labels(self) -> Labels:
        return Labels(**json.loads((WEIGHTS / "labels.json").read_text(encoding="utf-8")))

    @cached_property
    def _weights(self) -> dict[str, Any]:
        from safetensors import safe_open

        with np.load(WEIGHTS / ("full.npz" if self._published else "small.npz")) as file:
            weights: dict[str, Any] = {name: file[name].astype(np.float32) for name in file}
        if self._published is None:
            return weights | {"words": np.load(WEIGHTS / "small_words.npy")}
        published = safe_open(self._published, "numpy")
        for name in [name.removesuffix(".up") for name in weights if name.endswith(".up")]:
            change = weights.pop(f"{name}.up") @ weights.pop(f"{name}.down")
            weights[f"{name}.weight"] = published.get_tensor(f"{name}.weight") + change
        # Half of the model is its table of words, which stays on disk but for the rows that are used.
        return weights | {"words": published.get_slice("embeddings.word_embeddings.weight")}

    def load(self) -> None:
        """Do now what the first sentence would wait for."""
        self.read(cut_into_pieces([], "", ()), self.labels.scenes[0], False)

    def read(self, pieces: Pieces, scene: str, woken: bool) -> Opinion:
        labels, weights = self.labels, self._weights
        x = np.concatenate([weights["words"][it : it + 1] for it in pieces.ids]).astype(np.float32)
        if "widen.weight" in weights:
            x = bert.linear(weights, x, "widen")
        x += weights["positions"][: len(x)] + weights["seated"][pieces.seated]
        x += weights["scenes"][labels.scenes.index(scene)] + weights["woken"][int(woken)]
        x = bert.norm(weights, x, "embeddings.LayerNorm")
        layer = 0
        while f"encoder.layer.{layer}.output.dense.weight" in weights:
            x = bert.layer(weights, x, f"encoder.layer.{layer}")
            layer += 1
        possible = labels.heard_in[scene]
        scores = bert.linear(weights, np.concatenate([x[0], x.mean(axis=0)]), "intents")
        chances = bert.softmax(scores[[labels.intents.index(intent) for intent in possible]])
        tags = bert.softmax(bert.linear(weights, x[pieces.starts], "tags"))
        return Opinion(dict(zip(possible, chances.tolist(), strict=True)), labels.roles, tags)


SMALL = Network()
