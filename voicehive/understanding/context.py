"""All that bears on what an utterance means, besides its words."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from voicehive.lexicon.tokens import Token, normalise
from voicehive.messages import Expectation, Heard
from voicehive.understanding.acts import Act
from voicehive.understanding.network import SMALL, Network, Opinion
from voicehive.understanding.templates import Span, Spans

if TYPE_CHECKING:
    from voicehive.understanding.hive.acts import Position

_SCENES = {"name": "names", "yes_no": "offer", "answers": "list", "score": "total", "move": "move"}


@dataclass(frozen=True)
class Readout:
    """The lists that a correction could be about."""

    expectation: Expectation
    lists: Mapping[int, Sequence[str]]
    last: int | None
    """Who read last."""
    certainty: Mapping[str, float] = field(default_factory=dict)
    """How sure the ears were of each answer of that list."""
    withdrawn: Sequence[str] = ()
    """What earlier corrections took out of it."""

    @property
    def in_doubt(self) -> bool:
        """It holds just the one answer that the host is asking about."""
        return self.expectation.expect == "word"


@dataclass(frozen=True)
class Context:
    expectation: Expectation
    offered: Sequence[str]
    """The names of the acts that could be meant. Of two with the same wording, the earlier is."""
    game: str = "hivemind"
    topic: str = ""
    """The open prompt, which may have its own ways to say yes and no."""
    scene: str = ""
    """The kind of moment, as the network's examples name it. By default it follows from the expectation."""
    attentive: bool = False
    """The wake word came just before."""
    players: Mapping[str, int] = field(default_factory=dict)
    options: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """What can be picked, in the order offered, each with what it may be called."""
    readout: Readout | None = None
    totals: Mapping[int, int] | None = None
    """In scores mode, the totals so far, the newest last."""
    replies: Collection[str] | None = None
    """Those of `offered` that answer the open prompt. By default all do."""
    out_of_place: Collection[str] = ()
    """Those that would only be refused, and so are seldom meant."""
    position: "Position | None" = None
    """In Hive, the tiles."""
    network: Network | None = SMALL
    """With none, only the templates are tried."""

    @property
    def moment(self) -> str:
        expectation = self.expectation
        usual = "open" if expectation.wake else "choice"
        return self.scene or _SCENES.get(expectation.shape, usual)


@dataclass(frozen=True)
class Said:
    """One guess at an utterance's intent, with the words that fill each of its roles."""

    intent: str
    text: str
    tokens: Sequence[Token]
    spans: Spans
    heard: Heard
    woken: bool
    opinion: Opinion | None = None
    literal: int | None = None
    """How many words a template spelt out. None for the network's guess."""

    def words(self, span: Span) -> str:
        return self.text[self.tokens[span[0]].start : self.tokens[span[1] - 1].end]

    def all(self, *roles: str) -> list[str]:
        return [self.words(span) for role in roles for span in self.spans.get(role, ())]

    def keys(self, *roles: str) -> list[str]:
        return [normalise(words) for words in self.all(*roles)]


@dataclass(frozen=True)
class Reading:
    act: Act
    fit: float = 1.0
    """The chance that its values are right, if its intent is: "Rob" may be Bob."""
    plain: float = 1.0
    """How plainly the words in a template's roles are of their kind: "Bob had a cold" fits one, too."""
    clarity: float | None = None
    """Stands in for the recogniser's confidence, for an act whose words are doubted one by one."""
    verbatim: bool = False
    """One misheard word would make it another act, however long the sentence."""


Reader = Callable[[Said, Context], Iterable[Reading]]
