"""What speech is told of the open prompt by `understanding.listening`. Neither imports the other."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Protocol

from voicehive.messages import Expectation, Heard


@dataclass(frozen=True)
class Sense:
    """Readings with the same `meaning` pool their chances, and are written as `text`."""

    meaning: Hashable
    text: str
    prior: float
    """In nats, added to the recogniser's log probability. 0 is an ordinary word, and over 1 is expected."""
    number: int | None = None
    """If a number was asked for, and this is one."""


class Prior(Protocol):
    """How likely each reading of some words is before any sound is heard."""

    @property
    def expected(self) -> Sequence[str]:
        """The readings worth looking for."""

    def sense(self, text: str) -> Sense: ...


class Hints(Protocol):
    """For a recogniser."""

    @property
    def expectation(self) -> Expectation:
        """The form of the reply and its likely words, for a prompt or a grammar."""

    @property
    def reply(self) -> Prior:
        """For a whole reply that is not a list."""

    @property
    def word(self) -> Prior:
        """For one word of a sentence that is no expected reply."""

    @property
    def wake_word(self) -> Prior:
        """For a word that must be the wake word if the speech is to count."""

    def item(self, taken: frozenset[Hashable] = frozenset()) -> Prior:
        """For one item of a list. `taken` are the meanings of its other items."""

    def item_spans(self, heard: Heard, count: int) -> list[tuple[int, int]]:
        """Where each item starts and ends among the space-separated words, if `count` were asked for."""

    def is_list(self, text: str) -> bool: ...

    def wakes(self, text: str) -> bool:
        """Whether the text starts with the wake word."""


class TurnHints(Hints, Protocol):
    """For turn taking as well."""

    @property
    def longest_pause(self) -> float:
        """A pause of fewer seconds than this may fall inside a reply."""

    def wait_after(self, heard: Heard) -> float:
        """The seconds of silence after these words that end the reply."""

    def is_for_host(self, heard: Heard) -> bool:
        """False for talk among the table while the wake word is needed."""
