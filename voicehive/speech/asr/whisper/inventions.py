"""Words that Whisper writes although nobody said them. The length of the speech gives them away."""

import re
from collections.abc import Sequence
from itertools import pairwise

from voicehive.hints import Hints
from voicehive.lexicon import phonemes
from voicehive.lexicon.tokens import normalise
from voicehive.locales import table
from voicehive.speech.asr.recordings import Clip
from voicehive.speech.asr.whisper.slots import assemble
from voicehive.speech.asr.whisper.transcript import Transcript, Written, as_text

FROM_NOISE = re.compile(table("speech/whisper")["writes"]["from_noise"])
"""What Whisper makes of clatter."""
_PHONEMES_A_SECOND = 22
_LETTERS_THAT_MAY_REPEAT = 5
_UNSUPPORTED = -3.0
_HUBBUB = -1.2
"""Nats for each token, and for each phoneme. One voice, however far away, is seldom heard so badly."""
_WORDS_OF_HUBBUB = 3


def without_run_on(words: list[Written], clip: Clip) -> list[Written]:
    """Whisper runs on after the speech ends: round a loop, or into its prompt."""
    room = 4 + _PHONEMES_A_SECOND * clip.speech
    for at, word in enumerate(words):
        room -= len(phonemes(word.text))
        if room < 0 and at:
            words = words[:at]
            break
    keys = [normalise(word.text) for word in words]
    # A word that has a stretch of speech to itself was really said.
    for end in range(max(1, len(clip.pauses)), len(keys)):
        again = keys[end:]
        if len(again) <= _LETTERS_THAT_MAY_REPEAT and all(len(key) == 1 and key.isalpha() for key in again):
            break
        for start in range(end):
            *loop, last = (keys[start:end] * len(keys))[: len(again)]
            repeats = again[:-1] == loop and (
                again[-1] == last or (bool(loop) and last.startswith(again[-1]))
            )
            if repeats and (words[end - 1].mark or (start == 0 and len(again) >= end)):
                return words[:end]
    return words


def strike(transcript: Transcript, kept: list[Written]) -> bool:
    """Leave only these words, unless the phonemes show that the others were said too: "six, two, two"."""
    if kept != transcript.words and (heard := transcript.encoded.phonemes):
        with_them, without = heard.fit([transcript.text, as_text(kept)])
        if with_them > without:
            return False
    transcript.words = kept
    return True


def is_from_hubbub(transcript: Transcript) -> bool:
    """Whisper makes a list of several voices at once, but doubts it, and so do the phonemes."""
    words, heard = transcript.words, transcript.encoded.phonemes
    if heard is None or len(words) < _WORDS_OF_HUBBUB or transcript.support(words) > _HUBBUB * words[-1].end:
        return False
    return heard.shortfall(transcript.text) < _HUBBUB * len(phonemes(transcript.text))


def real_items(transcript: Transcript, clip: Clip, hints: Hints) -> list[list[Written]]:
    """A list's items. Any that only pad it are also struck from the transcript."""
    spans = items_in(transcript.words, clip, hints, hints.expectation.count)
    for earlier, span in list(pairwise(spans)):
        # Told that three were asked for, Whisper makes them up by writing one twice.
        twice = text_of(span) == text_of(earlier) and len(text_of(span)) > 1 and len(spans) > len(clip.pauses)
        if twice and strike(transcript, [word for word in transcript.words if word not in earlier]):
            spans.remove(earlier)
    if len(spans) - 1 == len(clip.pauses) == hints.expectation.count:
        # One item more than was asked for, and than there are stretches of speech.
        repeated = text_of(spans[-1]) in map(text_of, spans[:-1])
        doubted = repeated or transcript.support(spans[-1]) < _UNSUPPORTED
        if doubted and strike(transcript, transcript.words[: transcript.words.index(spans[-1][0])]):
            spans.pop()
    return spans


def items_in(words: list[Written], clip: Clip, hints: Hints, count: int) -> list[list[Written]]:
    places = hints.item_spans(assemble(words, [], clip), count)
    return [span for start, end in places if (span := words[start:end])]


def text_of(words: Sequence[Written]) -> str:
    return normalise(" ".join(word.text for word in words))
