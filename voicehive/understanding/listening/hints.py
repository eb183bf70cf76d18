"""An expectation, as the hints that speech takes."""

from collections.abc import Hashable
from dataclasses import replace
from functools import cached_property

from voicehive.hints import Prior
from voicehive.lexicon.tokens import normalise
from voicehive.locales import word_class
from voicehive.messages import Expectation, Heard
from voicehive.understanding.listening import end_of_speech
from voicehive.understanding.listening.priors import Replies, Responses, WakeWord, Words
from voicehive.understanding.listening.readers import response_spans
from voicehive.understanding.lists import SURE
from voicehive.understanding.templates import phrasebook
from voicehive.understanding.wake import strip_wake

_BEYOND_DOUBT = 0.95


class PromptHints:
    """Implements `TurnHints`. The priors are built when first used, since a prompt may meet only silence."""

    def __init__(self, expectation: Expectation) -> None:
        self.expectation = expectation
        self.longest_pause = end_of_speech.longest_wait(expectation)
        self.wake_word = WakeWord()

    @cached_property
    def reply(self) -> Prior:
        return Replies(self.expectation)

    @cached_property
    def word(self) -> Prior:
        return Words(self.expectation)

    @cached_property
    def _responses(self) -> Responses:
        return Responses.to(self.expectation)

    def item(self, taken: frozenset[Hashable] = frozenset()) -> Prior:
        return replace(self._responses, taken=taken)

    def item_spans(self, heard: Heard, count: int) -> list[tuple[int, int]]:
        return response_spans(heard, replace(self.expectation, count=count))

    def is_list(self, text: str) -> bool:
        if self.expectation.shape != "answers" or self.expectation.wake:
            return False
        woken, rest = strip_wake(text)
        if woken and len(rest.split()) != self.expectation.count - 1:
            return False  # or else "hive" may be the first response
        first, second, *_ = *normalise(rest).split(), "", ""
        return not (first in word_class("listening.denials") and second in word_class("listening.denied"))

    def wakes(self, text: str) -> bool:
        return strip_wake(text)[0]

    def wait_after(self, heard: Heard) -> float:
        return end_of_speech.wait_after(heard, self.expectation)

    def is_for_host(self, heard: Heard) -> bool:
        """A table says "five" and "I've" all the time, so a doubtful wake word is none."""
        if not self.expectation.wake:
            return True
        woken, command = strip_wake(heard.text)
        confidence = heard.words[0].confidence if heard.words else heard.confidence
        # "Hi, Mum" and "high five" have little else to show that they are talk.
        meant = len(command.split()) > 1 or _is_a_command(command) or self.reply.sense(heard.text).prior > 1
        return woken and confidence >= (SURE if meant else _BEYOND_DOUBT)


def _is_a_command(text: str) -> bool:
    books = (
        phrasebook(file, part) for file in ("shell", "hivemind", "hive") for part in ("commands", "woken")
    )
    return any(book.which(text) for book in books)
