"""Which answers of a list a correction replaces."""

from collections.abc import Iterable, Sequence

from voicehive.lexicon import sound_similarity
from voicehive.understanding.context import Readout
from voicehive.understanding.segmenting import is_expected, thing_key
from voicehive.understanding.values import place_in

SAME_WORD = 0.75
"""How alike in sound a word must be to name one of the responses."""
MISHEARD = 0.4
"""How alike a word must be for the ears to have taken it for another."""

_USUAL_CERTAINTY = 0.6
"""Of a word that was typed, or has been mended once already."""
_UNEXPECTED, _HEARD_TWICE = 0.3, 1.0
_CLEAR_LEAD = 0.05


def nearest(words: str, responses: Iterable[str]) -> tuple[float, str]:
    """The response that sounds most like `words`, and how much, from 0 to 1."""
    responses = list(responses)
    same = next((it for it in responses if thing_key(it) == thing_key(words)), None)
    scored = [(1.0, same)] if same is not None else ((sound_similarity(words, it), it) for it in responses)
    return max(scored, key=lambda pair: pair[0], default=(0.0, ""))


def locate(words: str, responses: Sequence[str]) -> tuple[float, int]:
    """Where "the jet" or "the last one" is in a list, and how surely."""
    likeness, response = max(nearest(it, responses) for it in (words, words.partition(" ")[2] or words))
    place = place_in(words, len(responses)) if likeness < 1 else None
    if place is not None:
        return 1.0, place
    return likeness, responses.index(response) if responses else 0


def align(
    current: Sequence[str], new: Sequence[str], readout: Readout, *, adding: bool = False
) -> list[str] | None:
    """The list with the new words in it. None if one word could as well replace any of several."""
    count = readout.expectation.count
    if len(new) >= count:
        return list(new)
    mended, said = list(current), set(map(thing_key, new))
    spare = [at for at, word in enumerate(current) if thing_key(word) not in said]
    for word in (word for word in new if thing_key(word) not in map(thing_key, current)):
        likeness = nearest(word, (current[at] for at in spare))[0]
        # A word that is asked for back shows that the last correction replaced the wrong one.
        asked_back = word in readout.withdrawn
        if not spare or (len(mended) < count and (adding or asked_back or likeness < MISHEARD)):
            mended.append(word)
            continue
        (best, at), *rest = sorted(
            ((_suspicion(word, mended, at, readout), at) for at in spare), reverse=True
        )
        close = bool(rest) and best - rest[0][0] < _CLEAR_LEAD and likeness < MISHEARD
        if len(new) == 1 and rest and (asked_back or close):
            return None
        mended[at] = word
        spare.remove(at)
    return mended


def _suspicion(word: str, heard: Sequence[str], at: int, readout: Readout) -> float:
    """The wrong answer sounds like the right one, was heard least surely, and is one that nobody expected."""
    old = heard[at]
    sure = readout.certainty.get(old, _USUAL_CERTAINTY)
    echo = any(f" {it}".endswith(f" {old}") for it in heard[:at])  # "thick coat, coat"
    odd = _UNEXPECTED * (not is_expected(old, readout.expectation)) + _HEARD_TWICE * echo
    return nearest(word, [old])[0] + 1 - sure + odd
