"""A word that is spelt aloud. Across a table B is taken for V and letters go missing, so it has rivals."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from voicehive.lexicon import commonness, is_word, sound_similarity
from voicehive.lexicon.table import words_of_length
from voicehive.lexicon.tokens import normalise, squash, tokenise
from voicehive.locales import table, word_class
from voicehive.messages import Expectation, Heard
from voicehive.understanding.context import Readout
from voicehive.understanding.familiar import familiar_answers
from voicehive.understanding.segmenting import expected_responses

_SPELLING = table("words/replies")["spelling"]
_LETTERS = {name: names[0] for names in _SPELLING["letters"] for name in names.split()}
_RHYMES = {letter: rhymes for rhymes in _SPELLING["rhymes"] for letter in rhymes}
_MOST_SLIPS, _MOST_RIVALS = 3, 60
_SURENESS = 8
"""A power, since the ears give even wrong letters high marks."""
_COMMONEST = 4.5
"""An answer is a thing, and no likelier for being as common as "the"."""
_AS_MISHEARD = 0.8
"""A word is no likelier for being exactly what the ears made of it, since it would then need no spelling."""


class Signs(NamedTuple):
    """What speaks for one word. A `Signs` also holds the weight of each, in nats."""

    rhymes: float
    """Letters that were taken for one that rhymes."""
    slips: float
    """Other letters that were wrong, missed or added."""
    overruled: float
    """How sure the ears were of the letters, if the word has others."""
    likeness: float
    """In sound, to what the ears made of the word when it was spoken."""
    commonness: float
    familiar: float
    """1 for an answer to any of the deck's questions."""
    expected: float
    unknown: float
    """For each letter, if no list of words has it."""


def letters_in(text: str) -> str | None:
    """The word spelt by "K-I-T-E", "kay eye tee ee", "kilo india...", "B as in boy" or "double L"."""
    said = f" {normalise(text)} "
    for phrase in (*_SPELLING["opening"], *(word_class("replies.hesitations") - _LETTERS.keys())):
        said = said.replace(f" {phrase} ", " ")
    for phrase, letter in (*_SPELLING["two_words"].items(), *((it, "=") for it in _SPELLING["as_in"])):
        said = said.replace(f" {phrase} ", f" {letter} ")
    # Recognisers write a run of letters as one word in capitals.
    runs = {token.key for token in tokenise(text) if token.text.isupper()}
    letters, words = "", said.split()
    for before, word, after in zip(["", *words], words, [*words[1:], ""], strict=False):
        if word in ("=", _SPELLING["double"]) or after == "=":
            continue
        letter = word[0] if before == "=" else " " if word == _SPELLING["space"] else _LETTERS.get(word)
        if letter is None and word not in runs:
            return None
        letters += (letter or word) * (2 if before == _SPELLING["double"] else 1)
    return letters.strip() or None


def spelt_word(letters: str, heard: Heard, readout: Readout, held: Sequence[str]) -> str:
    """`held` is the speller's list. What they refused is not offered again, so a rare word gets through."""
    if heard.typed:
        return letters
    refused = {squash(it) for it in (*readout.withdrawn, *(() if readout.in_doubt else held))} - {
        squash(letters)
    }
    signs = signs_of(letters, heard.confidence, (*held, *readout.withdrawn), readout.expectation)
    weights = Signs(**table("speech/spelling"))  # fitted with scripts/fit_spelling.py
    offered = (word for word in signs if squash(word) not in refused)
    return max(offered, key=lambda word: float(np.dot(signs[word], weights)))


def signs_of(
    letters: str, sure: float, heard_as: Sequence[str], expectation: Expectation
) -> dict[str, Signs]:
    """For the letters as they were heard, and for each known word within a few slips of them."""
    key, expected = squash(letters), {squash(it): it for it in expected_responses(expectation)}
    familiar = {spelling: wordings[-1] for spelling, wordings in familiar_answers().items()}
    known = {it: it for it in words_of_length(len(key) - 1, len(key) + 1)} | familiar | expected
    near = process.extract(
        key, list(known), scorer=Levenshtein.distance, score_cutoff=_MOST_SLIPS, limit=_MOST_RIVALS
    )

    def signs(spelling: str) -> Signs:
        word, slips = known.get(spelling, letters), list(_slips(key, spelling))
        likeness = max((sound_similarity(word, it) for it in heard_as), default=0)
        return Signs(
            rhymes=sum(slips),
            slips=len(slips) - sum(slips),
            overruled=sure**_SURENESS * bool(slips),
            likeness=min(_AS_MISHEARD, likeness),
            commonness=min(_COMMONEST, commonness(spelling)),
            familiar=spelling in familiar,
            expected=spelling in expected,
            unknown=len(spelling) * (spelling not in known and not is_word(spelling)),
        )

    return {known.get(it, letters): signs(it) for it in (key, *(it for it, *_ in near))}


def _slips(heard: str, meant: str) -> Iterator[bool]:
    """For each, whether one letter was taken for another that rhymes."""
    for slip in Levenshtein.editops(heard, meant):
        yield slip.tag == "replace" and meant[slip.dest_pos] in _RHYMES.get(heard[slip.src_pos], "")
