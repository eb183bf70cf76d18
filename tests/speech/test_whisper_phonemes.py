import itertools

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from voicehive.lexicon.sounds import ways_to_say
from voicehive.speech.asr.whisper.phonemes import CODES, Phonemes


def frames_of(text):
    """Two clear frames for each phoneme, and a gap after it."""
    codes = [code for letter in ways_to_say(text)[0] for code in (CODES[letter], CODES[letter], 0)]
    return Phonemes(np.log(np.eye(len(CODES) + 1)[codes] * 0.96 + 0.001).astype(np.float32))


@settings(max_examples=20, deadline=None, derandomize=True)
@given(st.integers(0, 1000), st.sampled_from(["", "cat", "bee", "nine", "ten new"]))
def test_a_fit_is_the_sum_over_every_way_to_lay_the_phonemes_on_the_frames(seed, text):
    chances = np.random.default_rng(seed).dirichlet(np.ones(len(CODES) + 1), 6)
    totals = []
    for way in ways_to_say(text)[:2]:
        codes = [CODES[letter] for letter in way]
        paths = itertools.product({0, *codes}, repeat=len(chances))
        laid = (path for path in paths if [code for code, _ in itertools.groupby(path) if code] == codes)
        totals.append(sum(chances[range(len(chances)), path].prod() for path in laid))
    fit = Phonemes(np.log(chances).astype(np.float32)).fit([text, "helicopter"])
    assert np.isclose(fit[0], np.log(max(totals)), atol=1e-3)


def test_the_word_that_was_said_fits_best_between_its_neighbours():
    words = ["cow", "camel", "car", "plane"]
    assert words[frames_of("plane cow kite").fit(words, "plane", "kite").argmax()] == "cow"


def test_a_text_too_long_for_the_clip_fits_worst_and_gives_a_number():
    fits = frames_of("no").fit(["no", "a very long sentence indeed"])
    assert np.isfinite(fits).all() and fits[1] < fits[0] - 100
