"""How likely a reading is before any sound is heard, given what the host has asked.

Priors are in nats, and add to the recogniser's log probabilities.
"""

import functools
import math
from collections.abc import Hashable, Iterable
from dataclasses import dataclass

from voicehive.hints import Sense
from voicehive.lexicon import commonness, is_compound, is_word, lemma
from voicehive.lexicon.numbers import number_words
from voicehive.lexicon.sounds import ways_to_say
from voicehive.lexicon.table import entries
from voicehive.lexicon.tokens import normalise, squash
from voicehive.locales import table, word_class
from voicehive.messages import WAKE_WORD, Expectation, Heard
from voicehive.understanding.familiar import familiar_answers
from voicehive.understanding.listening.readers import read_score, read_yes_no
from voicehive.understanding.values import name_in
from voicehive.understanding.wake import strip_wake

SCORE = 2.0
YES_NO = 2.0
LOOSE_YES = 0.1
COMMAND = 2.0
PHRASE = 2.5
WOKEN = 1.5
VOCABULARY = 2.5
LIKELY = 1.5
SAID = 1.0
"""More, for what another player has said this turn. The game is to match."""
FAMILIAR = 0.4
NOT_A_NOUN = -1.0
SMALL_TALK = -2.0
NOT_A_WORD = -2.5
REPEATED = -2.5

_MOST_SCORES = 100
"""That are looked for. Any other is heard only if the recogniser writes it, or nearly does."""
_ALWAYS = table("words/listening")["always"]
_PLAIN_YES_NO = word_class("listening.plain_yes") | word_class("listening.plain_no")


class Vocabulary:
    """Expected words or phrases, found by spelling, or else by being said the same: "plain" is "plane"."""

    def __init__(self, phrases: Iterable[str]) -> None:
        self.phrases = [phrase for phrase in dict.fromkeys(phrases) if normalise(phrase)]
        self._spelled = {squash(phrase): phrase for phrase in reversed(self.phrases)}
        self._said = {way: phrase for phrase in reversed(self.phrases) for way in ways_to_say(phrase) if way}

    def find(self, text: str) -> str | None:
        return self._spelled.get(squash(text)) or self._said.get(ways_to_say(text)[0])


@dataclass(frozen=True)
class Responses:
    """One response in a list."""

    _expected: Vocabulary
    _commands: Vocabulary
    _singulars: frozenset[str]
    _said: frozenset[str]
    taken: frozenset[Hashable] = frozenset()
    """The meanings of the list's other responses."""

    @classmethod
    def to(cls, expectation: Expectation) -> "Responses":
        familiar_answers()  # the first time, the deck is read while the player is still speaking
        expected = Vocabulary((*expectation.likely, *expectation.wordings, *expectation.said))
        commands = Vocabulary((*expectation.phrases, *expectation.commands, *_ALWAYS, WAKE_WORD))
        singulars, said = (frozenset(map(singular, it)) for it in (expected.phrases, expectation.said))
        return cls(expected, commands, singulars, said)

    @property
    def expected(self) -> list[str]:
        return self._expected.phrases

    def sense(self, text: str) -> Sense:
        text = self._expected.find(text) or text
        key = singular(text)
        if key in self._singulars:
            prior = LIKELY + SAID * (key in self._said) + max(0, _as_a_response(normalise(text)))
        elif self._commands.find(text):
            prior = 0
        else:
            prior = _as_a_response(normalise(text))
        return Sense(key, text, prior + REPEATED * (key in self.taken))


class Replies:
    """A whole reply that is not a list."""

    def __init__(self, expectation: Expectation) -> None:
        self._expectation = expectation
        names = expectation.names if expectation.shape == "name" else ()
        self._seated = () if expectation.expect == "players" else names  # a newcomer's name may be like one
        # A move's phrases are only examples of the style, and must not draw other moves to themselves.
        examples = expectation.shape == "move" and expectation.wake
        self._phrases = Vocabulary(() if examples else (*expectation.phrases, *names))
        self._commands = Vocabulary((*expectation.commands, *_ALWAYS))
        self.expected = [*self._phrases.phrases, *self._commands.phrases]
        orders = (*self._phrases.phrases, *self._commands.phrases)
        self.expected += [f"{WAKE_WORD.title()}, {order}" for order in orders]
        if expectation.shape == "score":
            self.expected += map(number_words, range(expectation.low, expectation.high + 1)[:_MOST_SCORES])
        if expectation.shape == "yes_no":
            self.expected += sorted(_PLAIN_YES_NO)

    def sense(self, text: str) -> Sense:
        expectation = self._expectation
        woken, rest = strip_wake(text)
        if expectation.wake and not woken:
            return Sense(("chatter", normalise(text)), text, 0)
        if expectation.shape == "score":
            score = read_score(Heard(0, text, source="speech"), expectation).value
            if score is not None:
                legal = expectation.low <= score <= expectation.high
                return Sense(("score", score), text, SCORE if legal else -1, score)
        if expectation.shape == "yes_no" and (agreed := read_yes_no(Heard(0, text)).value) is not None:
            # A recogniser writes "okay" and "yeah" for any grunt.
            plainly = normalise(rest) in _PLAIN_YES_NO or " " in normalise(rest)
            return Sense(("agreed", agreed), text, YES_NO if plainly else LOOSE_YES)
        for vocabulary, prior in ((self._phrases, PHRASE), (self._commands, COMMAND)):
            if phrase := vocabulary.find(rest):
                written = f"{WAKE_WORD.title()}, {phrase}" if woken else phrase
                return Sense(("phrase", phrase), written, prior + WOKEN * woken)
        if named := name_in(rest, self._seated):
            # Whisper spells a name as it likes: "Sigh", "Psy" and "Sai" are all votes for Cy.
            name, chance = named
            return Sense(("phrase", name), name if chance == 1 else text, PHRASE * chance)
        return Sense(("words", woken, squash(rest)), text, 1.0 * woken)


class Words:
    """One word of a sentence that is no expected reply."""

    def __init__(self, expectation: Expectation) -> None:
        lines = (*expectation.phrases, *expectation.names)
        if expectation.shape == "move":
            lines += expectation.wordings
        self._expected = Vocabulary(word.strip(",.?") for line in lines for word in line.split())
        self._names = {normalise(name) for name in expectation.names}
        self._closed = expectation.shape == "move"
        self._letters = expectation.shape == "letters"
        self.expected = self._expected.phrases

    def sense(self, text: str) -> Sense:
        found = self._expected.find(text)
        if found and (self._closed or normalise(found) in self._names):
            return Sense(normalise(found), found, VOCABULARY)
        if self._letters:
            return Sense(normalise(text), text, VOCABULARY * (len(text) == 1))
        return Sense(ways_to_say(text)[0], text, 0)


class WakeWord:
    """A word that is the wake word, however it is spelled, or else is not."""

    expected = (WAKE_WORD.title(),)

    def sense(self, text: str) -> Sense:
        if strip_wake(text) == (True, ""):
            return Sense("woken", self.expected[0], 0)
        return Sense(normalise(text), text, 0)


def singular(text: str) -> str:
    words = normalise(text).split()
    return "".join([*words[:-1], *map(lemma, words[-1:])])


@functools.lru_cache(4096)
def _as_a_response(text: str) -> float:
    words = text.split()
    if uses := max(len(familiar_answers().get(key, ())) for key in ("".join(words), singular(text))):
        return min(1.0, FAMILIAR * math.log1p(uses))  # any more would pass for expected
    if not all(word.isdigit() or is_word(word) for word in words):
        return NOT_A_WORD
    if len(words) != 1:
        return 0 if is_compound(text) else NOT_A_NOUN
    if commonness(text) >= 5.5:
        return SMALL_TALK
    nouns = [entry for entry in entries(lemma(text)) if entry.part == "n" and entry.spelling.islower()]
    return 0 if nouns else NOT_A_NOUN
