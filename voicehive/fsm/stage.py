"""All that a game's conversation can do: speak, remember, set timers, and step aside to ask something."""

from collections import Counter
from collections.abc import Callable, Hashable, Mapping
from dataclasses import replace
from itertools import count
from typing import Any

from voicehive import messages as m
from voicehive.fsm.beats import Beats
from voicehive.fsm.machine import Dialogue
from voicehive.fsm.prompt import Prompt
from voicehive.fsm.start import Start
from voicehive.locales.script import Script, all_lines
from voicehive.understanding.templates import phrasebook

_BETWEEN_EVENINGS = 4 * 3600


class Stage:
    def __init__(self, start: Start) -> None:
        self.start = start
        self.preferences = start.preferences
        self.now = 0.0
        self.dialogue = Dialogue()
        self.spellable: list[str] = []
        """What "spell that" refers to."""
        self.typed = False
        """Whether the reply being handled was typed, and so needs no reading back."""
        self.sure = False
        """Whether the ears were sure of all of it."""
        self.on_phones: frozenset[str] = frozenset()
        """The players whose seats phones have taken. It is not saved, so no game needs a phone."""
        self.script = Script()
        self._memory = {topic: dict(values) for topic, values in start.memory.items()}
        self._effects: list[m.Effect] = []
        self._ids = count(1)
        self._awaited: dict[int, list[Callable[[Any], None]]] = {}
        self._last_unspoken: int | None = None
        self._beats = Beats()
        self._breath_due = False
        self._evening: Counter[Hashable] = Counter()
        self._evening_ends = 0.0

    def next_id(self) -> int:
        return next(self._ids)

    def do(self, effect: m.Effect) -> None:
        if isinstance(effect, m.Listen):
            self._beats.rest()
            self._breath_due = False
        self._effects.append(effect)

    def take_effects(self) -> list[m.Effect]:
        effects, self._effects = self._effects, []
        return effects

    # Speaking

    def line(self, key: str, /, **fields: object) -> str:
        return self.script.line(key, fields, brief=self.preferences.brief)

    def peek(self, key: str, /, **fields: object) -> str:
        """The line as it would be said next, without counting it as said."""
        return self.script.peek(key, fields, brief=self.preferences.brief)

    def say(self, key: str, /, sound: m.Sound | None = None, **fields: object) -> None:
        """Speak the line "topic.name" from `locales/en/lines`."""
        self.speak(self.line(key, **fields), sound=sound, key=key)

    def words(self, name: str) -> tuple[str, ...]:
        """Replies to hint the recogniser with."""
        return phrasebook("shell", "hints").hints(name)

    def say_if_written(self, key: str, fields: Mapping[str, object]) -> bool:
        if key in all_lines():
            self.speak(self.line(key, **fields), key=key)
        return key in all_lines()

    def speak(
        self, text: str, *, sound: m.Sound | None = None, voice: int = 0, private: bool = False, key: str = ""
    ) -> None:
        if not text:
            return
        sound = sound if self.preferences.sounds else None
        due, self._breath_due = self._breath_due, False
        if sound or due:
            self._beats.rest()
        for part, breath in self._beats.pace(text):
            self._last_unspoken = self.next_id()
            self.do(m.Say(self._last_unspoken, part, sound, voice, private, key, breath or due))
            sound, key, due = None, "", False

    def breathe(self) -> None:
        """Let what was just said sink in before the next line."""
        self._breath_due = True

    # Results that come later

    def when_spoken(self, then: Callable[[], None]) -> None:
        """Call back once every line so far has left the speaker."""
        if self._last_unspoken is None:
            then()
        else:
            self._awaited.setdefault(self._last_unspoken, []).append(lambda _: then())

    def set_timer(self, seconds: float, then: Callable[[], None]) -> None:
        timer = m.SetTimer(self.next_id(), max(0.0, seconds))
        self._awaited[timer.id] = [lambda _: then()]
        self.do(timer)

    def think(
        self,
        function: Callable[..., Any],
        arguments: tuple[Any, ...],
        then: Callable[[m.Thought], None],
        limit: float = 120.0,
        on_thread: bool = False,
    ) -> int:
        """Do slow work elsewhere. Pass the id to `forget` when its result is no longer wanted."""
        job = m.Think(self.next_id(), function, arguments, limit, on_thread)
        self._awaited[job.id] = [then]
        self.do(job)
        return job.id

    def forget(self, effect_id: int) -> None:
        self._awaited.pop(effect_id, None)

    def deliver(self, result: m.Spoken | m.TimerRang | m.Thought) -> bool:
        """Hand a result to whoever awaits it. False if nobody does."""
        if result.id == self._last_unspoken:
            self._last_unspoken = None
        callbacks = self._awaited.pop(result.id, [])
        for callback in callbacks:
            callback(result)
        return bool(callbacks)

    # What outlives a game

    def recall(self, topic: str) -> Mapping[str, Any]:
        return self._memory.setdefault(topic, {})

    def remember(self, topic: str, key: str, value: Any) -> None:
        values = self._memory.setdefault(topic, {})
        if values.get(key) == value:
            return
        if value is None:
            del values[key]
        else:
            values[key] = value
        self.do(m.Remember(topic, key, value))

    def evening(self) -> Counter[Hashable]:
        """A tally of what must not be said again today. It empties once the table has been away for hours."""
        if self.now > self._evening_ends:
            self._evening.clear()
        self._evening_ends = self.now + _BETWEEN_EVENINGS
        return self._evening

    def prefer(self, **changes: Any) -> None:
        self.preferences = replace(self.preferences, **changes)
        self.do(m.Prefer(self.preferences))

    # Asking

    def ask(self, prompt: Prompt) -> None:
        """Put a passing question, such as "who's speaking?". It is not saved, and any new fact ends it."""
        self.dialogue.push(prompt)
