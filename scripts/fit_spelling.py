"""Fit the weights with which a spelt word is weighed, and write them to `speech/spelling.toml`.

    python -m scripts.fit_spelling

Synthetic voices say an answer and then spell it, in a measured room with loud noise. Half of the answers are
hidden from the deck, and a third are in no dictionary. It ends with a test on another voice, room and words.
"""

import argparse
import random
from dataclasses import replace
from pathlib import Path
from unittest import mock

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from scripts.fitted import save_weights
from scripts.hearing_cases import any_question
from scripts.hearing_room import Kitchen
from scripts.hearing_voices import said_by
from voicehive.lexicon import is_word
from voicehive.lexicon.tokens import squash
from voicehive.messages import Expectation
from voicehive.speech import models
from voicehive.speech.asr.recogniser import load_recogniser
from voicehive.speech.turn_taking.listener import Listener
from voicehive.understanding import spelling
from voicehive.understanding.familiar import familiar_answers
from voicehive.understanding.listening import PromptHints
from voicehive.understanding.spelling import Signs, letters_in, signs_of

_START = Signs(-2, -4, -2, 4, 1, 2, 4, -0.5)
_PULL = 0.3
_BELOW = 10
_EXPECTED, _TEMPTED = 0.15, 0.4
"""The chances that the word is a likely answer, and that each of its two nearest is."""
_LETTERS = Expectation("spelling", "letters", count=1)


def spellings(words, voices, kitchen, recogniser):
    """For each word: the letters that were heard, the signs of each rival, and the word."""
    rng = np.random.default_rng(0)

    def hear(text, voice, expectation):
        speech = kitchen.house(said_by(voice, text), rng, _BELOW)
        listener = Listener(recogniser, PromptHints(expectation))
        return listener.feed(speech) or listener.finish()

    for at, word in enumerate(words):
        voice, asked = voices[at * len(voices) // len(words)], replace(any_question(rng), count=1)
        # People spell an answer when it was taken for a likely one that is much like it.
        alike = process.extract(word, list(familiar_answers()), scorer=Levenshtein.distance, limit=3)
        hints = [it for it, *_ in alike if rng.random() < (_EXPECTED if it == word else _TEMPTED)]
        asked = replace(asked, likely=(*asked.likely, *hints))
        spoken, spelt = hear(f"{word}.", voice, asked), hear(", ".join(word.upper()), voice, _LETTERS)
        letters = spelt and letters_in(spelt.text)
        if not letters:
            yield "", {"": _START}, word
            continue
        deck = {key: it for key, it in familiar_answers().items() if at % 2 or key != word}
        heard_as = [spoken.text.rstrip(".")] if spoken else []
        with mock.patch.object(spelling, "familiar_answers", return_value=deck):
            yield letters, signs_of(letters, spelt.confidence, heard_as, asked), word


def fit(found):
    """Newton's method, on the spellings whose word is among the rivals."""
    start = np.array(_START, float)
    weights = start.copy()
    for _ in range(30):
        gradient, curvature = _PULL * (start - weights), _PULL * np.eye(len(start))
        for _, rivals, word in found:
            if word in (keys := [*map(squash, rivals)]):
                signs = np.array([*rivals.values()], float)
                chances = np.exp(signs @ weights - np.logaddexp.reduce(signs @ weights))
                signs -= chances @ signs
                gradient += signs[keys.index(word)]
                curvature += signs.T @ (signs * chances[:, None])
        weights += 0.5 * np.linalg.solve(curvature, gradient)
    return Signs(*weights.round(2).tolist())


def report(title, found, weights):
    as_heard = np.array([letters == word for letters, _, word in found])
    right = np.array(
        [squash(max(rivals, key=lambda it: np.dot(rivals[it], weights))) == word for _, rivals, word in found]
    )
    print(f"{title}, {len(found)} words: {as_heard.mean():.0%} as heard, {right.mean():.0%} once weighed;")
    print(f"  {(as_heard & ~right).sum()} that were heard rightly were changed")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--words", type=int, default=300, help="to fit on; half as many are for the test")
    parser.add_argument("--hearing", type=Path, default=Path(__file__).parents[2] / "shared" / "hearing")
    args = parser.parse_args()
    dice, recogniser = random.Random(2), load_recogniser(threads=1)
    answers = sorted(key for key in familiar_answers() if key.isalpha() and 3 <= len(key) <= 10)
    rare = [it for it in answers if not is_word(it) and " " not in familiar_answers()[it][-1]]
    words = dice.sample(sorted({*answers} - {*rare}), args.words) + dice.sample(rare, args.words // 2)
    dice.shuffle(words)
    tuning = [*spellings(words[: args.words], models.VOICES[:2], Kitchen(args.hearing, "tuning"), recogniser)]
    weights = fit(tuning)
    save_weights("spelling", "fit_spelling", weights._asdict())
    report("tuning", tuning, weights)
    test = spellings(words[args.words :], models.VOICES[2:3], Kitchen(args.hearing, "held-out"), recogniser)
    report("held out", [*test], weights)


if __name__ == "__main__":
    main()
