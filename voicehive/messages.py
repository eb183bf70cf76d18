"""The narrow waist: events go into the conversation, and effects come out.

The host carries out effects in order. A line is spoken after the lines before it, and a `Listen` opens
once those lines have ended. Each result echoes the id of its effect, so that a stale one can be dropped.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, Protocol

WAKE_WORD = "hive"
MICROPHONE_RATE = 16_000
SPEAKER_RATE = 22_050
MAX_UTTERANCE_CHARACTERS = 2000

Fact = dict[str, Any]
"""One thing that happened in a game, as JSON with a `type`."""

Memory = dict[str, dict[str, Any]]
"""What outlives a game, as JSON values by topic and key: rulings, questions seen, regulars."""

Sound = Literal["die", "your_turn", "time_up", "match", "lone", "fall", "climb", "danger", "win", "clock"]
Shape = Literal["score", "yes_no", "answers", "name", "phrase", "letters", "move", "free"]


@dataclass(frozen=True)
class Expectation:
    """What the host is listening for. It biases the recogniser and limits the parser."""

    expect: str
    """The name that `listen` events carry: "score", "ruling", "writing" and so on."""
    shape: Shape = "phrase"
    """The form of a direct reply. "phrase" is one of `phrases`, "free" is any sentence."""
    player: str | None = None
    low: int = 0
    high: int = 0
    """The legal range of a score."""
    question: str = ""
    count: int = 0
    """How many responses make a whole list."""
    likely: tuple[str, ...] = ()
    """The question's likely answers, most popular first, one wording each."""
    wordings: tuple[str, ...] = ()
    """Other wordings of the likely answers."""
    said: tuple[str, ...] = ()
    """Responses that others have given this turn."""
    read_back: tuple[str, ...] = ()
    """What the host has made of the last list so far. A correction is unlikely to be one of these."""
    names: tuple[str, ...] = ()
    phrases: tuple[str, ...] = ()
    """Whole replies that fit this prompt. Hints, not a closed set."""
    commands: tuple[str, ...] = ()
    """Commands that work here as well, without the wake word that may come before them."""
    wake: bool = False
    """Nobody has been asked anything, so speech counts only if it starts with the wake word."""
    private: bool = False
    """What is heard must reach no shared output."""
    details: Mapping[str, str] = field(default_factory=dict)
    """More fields for the `listen` event, such as `a` and `b` of a ruling."""


# Events


@dataclass(frozen=True)
class Word:
    text: str
    confidence: float
    pause_before: float = 0.0
    """Seconds of quiet before the word, where known. Pauses part the responses of a list."""


@dataclass(frozen=True)
class Alternative:
    text: str
    confidence: float


@dataclass(frozen=True)
class Heard:
    """One thing said or typed. It ends its `Listen`. Empty text stands for input that was unusable."""

    id: int
    text: str
    confidence: float = 1.0
    alternatives: tuple[Alternative, ...] = ()
    """Other readings of the same speech, best first."""
    words: tuple[Word, ...] = ()
    source: str = "keyboard"
    """The station's name. Text from "keyboard" is exactly what the player meant to give."""
    started: float = 0.0
    forced: bool = False
    """The recogniser was asked for a list, and doubts that the speech was one."""

    @property
    def typed(self) -> bool:
        return self.source == "keyboard"


@dataclass(frozen=True)
class Silence:
    """Nobody spoke within the patience of a `Listen`, which has ended."""

    id: int


@dataclass(frozen=True)
class Spoken:
    """A `Say` has left every speaker, or was cut short."""

    id: int


@dataclass(frozen=True)
class TimerRang:
    id: int


@dataclass(frozen=True)
class Thought:
    """The result of a `Think`; `failed` if it raised, died or ran out of time."""

    id: int
    result: Any = None
    failed: bool = False


@dataclass(frozen=True)
class Trouble:
    """Something outside the game that the table should know of, or that stops the clock."""

    kind: Literal["station_lost", "station_back", "not_saving", "saving_again", "recogniser_failed", "notice"]
    detail: str = ""
    """A plain sentence, fit to be spoken. A "notice" is spoken as it stands."""


@dataclass(frozen=True)
class PadsOpen:
    """The page for phones is being served."""

    hosts: tuple[str, ...]
    """What this machine is called: its mDNS name where that will do, then its number."""
    port: int
    code: str


@dataclass(frozen=True)
class PadsSeated:
    players: frozenset[str]
    """Every name that a phone has taken."""


@dataclass(frozen=True)
class ListSent:
    """A private list from a phone. It needs no `Listen`, and ends none."""

    player: str
    sheet: str
    """The key of the `Sheet` that it answers."""
    responses: tuple[str, ...]


PadEvent = PadsOpen | PadsSeated | ListSent
Event = Heard | Silence | Spoken | TimerRang | Thought | Trouble | PadEvent


# Effects


@dataclass(frozen=True)
class Say:
    id: int
    text: str
    sound: Sound | None = None
    """Played before the words."""
    voice: int = 0
    """0 is the host. Each higher number is a computer player's own voice."""
    private: bool = False
    """For one player's ears: the headset if there is one, else the speaker, and never a text output."""
    key: str = ""
    """The name of the line, where the text is just one."""
    breath: bool = False
    """A second of quiet comes first, for the table to laugh or groan in."""


@dataclass(frozen=True)
class Listen:
    """Wait for one reply, in place of any earlier `Listen`.

    It stays open across later `Say` effects, such as a countdown, and its `listen` event is sent once.
    """

    id: int
    expectation: Expectation
    patience: float | None = None
    """Seconds without speech, counted from the opening, before a `Silence`. None waits for ever."""
    chime: bool = False
    """Play the "your turn to speak" sound as the microphone opens."""
    ticking: bool = False
    """A clock is running: tick quietly meanwhile, if the station can do so and still listen."""


@dataclass(frozen=True)
class Hush:
    """Cut short the line being spoken and drop those that wait. Each still gets its `Spoken`."""


@dataclass(frozen=True)
class Prepare:
    """Lines that may be wanted soon, to be rendered while people talk."""

    lines: tuple[str, ...]


@dataclass(frozen=True)
class SetTimer:
    """Ring once, `seconds` from now. Nothing cancels a timer: the conversation ignores a stale ring."""

    id: int
    seconds: float


@dataclass(frozen=True)
class Think:
    """Call a top-level function in a worker that can be killed. A new `Think` replaces one still running."""

    id: int
    function: Callable[..., Any]
    arguments: tuple[Any, ...] = ()
    limit: float = 120.0
    on_thread: bool = False
    """Call it on a thread instead. That spares short work the memory of a process, but cannot be killed."""


@dataclass(frozen=True)
class OpenGame:
    """Begin a new saved game of this kind, and set aside any unfinished one of the same kind."""

    kind: str


@dataclass(frozen=True)
class Record:
    """Append the facts of one reply to the open game of this kind, all or none, before the next effect."""

    kind: str
    facts: tuple[Fact, ...]


@dataclass(frozen=True)
class MarkGame:
    """Say whether the open game of this kind is finished. An undo can make it unfinished again."""

    kind: str
    finished: bool


@dataclass(frozen=True)
class Remember:
    """Keep a value in `Memory`. None forgets the key."""

    topic: str
    key: str
    value: Any


@dataclass(frozen=True)
class Preferences:
    """What a table can change by voice, and finds unchanged next time."""

    speed: float = 1.0
    volume: float = 0.8
    """From 0.1 to 1."""
    voice: int = 0
    """Which of the installed voices is the host's; it wraps round."""
    brief: bool = False
    timer: int = 120
    """Seconds of writing time; 0 is no limit."""
    sounds: bool = True
    ticking: bool = True
    """The clock under the writing time, which also needs `sounds`."""


@dataclass(frozen=True)
class Prefer:
    """Apply these preferences from the next line on, and keep the fields that changed."""

    preferences: Preferences


@dataclass(frozen=True)
class Announce:
    """An event for scripts: `question`, `turn`, `game_over` or `move`."""

    event: str
    fields: Mapping[str, Any]


@dataclass(frozen=True)
class Show:
    """A picture for the optional board display. Speech carries all that it does."""

    levels: Mapping[str, int] | None = None
    depth: int = 0
    """Hive Mind's pawns, and how many levels the hive has."""
    drawing: str | None = None
    """Hive's position as text."""
    requested: bool = False
    """A player asked for the drawing, so it is shown even without the board display."""
    seconds_left: float | None = None
    """Start a countdown from here. A `Show` without it ends the countdown."""


@dataclass(frozen=True)
class ServePads:
    """Open the page for phones, which gets a `PadsOpen` even if it was open already; or close it."""

    wanted: bool


@dataclass(frozen=True)
class Sheet:
    """What the phones may do just now. It holds no answers."""

    players: tuple[str, ...] = ()
    key: str = ""
    """Tells this question from every other. Empty when there is none."""
    question: str = ""
    count: int = 0
    open_to: frozenset[str] = frozenset()
    held: frozenset[str] = frozenset()
    """Whose lists the host has."""


@dataclass(frozen=True)
class FreePad:
    """Take this player's seat from whichever phone has it."""

    player: str


@dataclass(frozen=True)
class Finish:
    """Exit, once every line has been spoken."""


Effect = (
    Say
    | Listen
    | Hush
    | Prepare
    | SetTimer
    | Think
    | OpenGame
    | Record
    | MarkGame
    | Remember
    | Prefer
    | Announce
    | Show
    | ServePads
    | Sheet
    | FreePad
    | Finish
)


class Conversation(Protocol):
    """`now` is the monotonic clock, in seconds."""

    def start(self, now: float) -> list[Effect]: ...

    def handle(self, event: Event, now: float) -> list[Effect]: ...
