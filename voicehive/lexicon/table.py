"""Look-ups in words.db, the table of WordNet and CMUdict that scripts/build_word_table.py builds."""

import sqlite3
import threading
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, Literal

from voicehive.lexicon.tokens import squash

TABLE = Path(__file__).with_name("words.db")

Part = Literal["n", "v", "a"]

# One letter a phoneme keeps the table small and lets string distances work on sounds.
PHONE_LETTERS = {
    "AA": "a", "AE": "@", "AH": "^", "AO": "c", "AW": "W", "AY": "Y", "EH": "E", "ER": "R", "EY": "e",
    "IH": "I", "IY": "i", "OW": "o", "OY": "O", "UH": "U", "UW": "u",
    "B": "b", "CH": "C", "D": "d", "DH": "D", "F": "f", "G": "g", "HH": "h", "JH": "J", "K": "k", "L": "l",
    "M": "m", "N": "n", "NG": "G", "P": "p", "R": "r", "S": "s", "SH": "S", "T": "t", "TH": "T", "V": "v",
    "W": "w", "Y": "y", "Z": "z", "ZH": "Z",
}  # fmt: skip

_LOCK = threading.Lock()
_CACHED = 2048


@dataclass(frozen=True, slots=True)
class Meaning:
    """A WordNet synset."""

    id: int
    field: int  # WordNet's lexicographer file: 5 is animals, 6 artifacts, 13 food, 18 people...
    individual: bool  # a named person, place or thing
    words: tuple[str, ...]
    wider: tuple[int, ...]
    similar: tuple[int, ...]
    definition: tuple[str, ...]  # its first content words; nouns only


@dataclass(frozen=True, slots=True)
class Entry:
    spelling: str
    part: Part
    senses: tuple[tuple[int, int], ...]  # a meaning and its uses in WordNet's tagged text, commonest first


@cache
def _connection() -> sqlite3.Connection:
    return sqlite3.connect(f"{TABLE.as_uri()}?mode=ro&immutable=1", uri=True, check_same_thread=False)


def _rows(query: str, *values: str | int) -> list[Any]:
    with _LOCK:
        try:
            return _connection().execute(query, values).fetchall()
        except UnicodeEncodeError:  # undecodable bytes from a command line are in no dictionary
            return []


@lru_cache(_CACHED)
def _sound(word: str) -> tuple[tuple[str, ...], float]:
    rows = _rows("SELECT phones, commonness FROM sound WHERE word = ?", word)
    return (tuple(rows[0][0].split()), rows[0][1] / 10) if rows else ((), 0.0)


def pronunciations(word: str) -> tuple[str, ...]:
    """CMUdict's ways to say a lower-case word, in PHONE_LETTERS."""
    return _sound(word)[0]


def commonness(word: str) -> float:
    """Zipf frequency of a lower-case word: 7 for "the", 5 for "dog", 3 for "zebra", 0 if rare or unknown."""
    return _sound(word)[1]


def words_of_length(least: int, most: int) -> list[str]:
    """Those that are in some use."""
    query = "SELECT word FROM sound WHERE commonness >= 20 AND length(word) BETWEEN ? AND ?"
    return [word for (word,) in _rows(query, least, most) if word.isalpha()]


@lru_cache(_CACHED)
def entries(text: str) -> tuple[Entry, ...]:
    """WordNet's entries with these letters, however they are spaced."""
    key = squash(text)
    found = []
    for part, spelling, senses in _rows("SELECT part, spelling, senses FROM entry WHERE key = ?", key):
        pairs = (sense.partition(":") for sense in senses.split())
        found.append(Entry(spelling or key, part, tuple((int(id), int(uses or 0)) for id, _, uses in pairs)))
    return tuple(found)


@lru_cache(_CACHED)
def meaning(id: int) -> Meaning:
    field, individual, words, wider, similar, definition = _rows(
        "SELECT field, individual, words, wider, similar, definition FROM meaning WHERE id = ?", id
    )[0]
    return Meaning(
        id,
        field,
        bool(individual),
        tuple(words.split("|")),
        tuple(map(int, wider.split())),
        tuple(map(int, similar.split())),
        tuple(definition.split()),
    )


@lru_cache(_CACHED)
def ancestors(id: int) -> frozenset[int]:
    """Every meaning wider than this one."""
    found: set[int] = set()
    waiting = list(meaning(id).wider)
    while waiting:  # not by recursion, since WordNet's verbs hold a cycle
        if (wider := waiting.pop()) not in found:
            found.add(wider)
            waiting.extend(meaning(wider).wider)
    return frozenset(found)


@lru_cache(_CACHED)
def irregular_bases(word: str, part: Part) -> tuple[str, ...]:
    return tuple(
        base for (base,) in _rows("SELECT base FROM irregular WHERE word = ? AND part = ?", word, part)
    )
