"""Players of Hive Mind for the demo, the benchmarks and the tests.

They know only what a person at the table would: the events that `--json` prints. They listen to the
read-back, and mend what the host got wrong.
"""

import random
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from voicehive.deck import Question, find_question
from voicehive.lexicon import sound_similarity
from voicehive.lexicon.numbers import number_words
from voicehive.lexicon.sounds import ways_to_say
from voicehive.lexicon.tokens import normalise
from voicehive.locales import table
from voicehive.rules.hivemind.scoring import score_lists

Event = Mapping[str, Any]
Answer = tuple[str, ...]
"""Every wording of one thing, and first the one that the player uses."""

MOST_CORRECTIONS = 3
_WORDS = table("demo")
_SAY: dict[str, str] = _WORDS["say"]
_HEAR = _WORDS["hear"]


@dataclass
class PlayedTurn:
    lists: dict[str, list[Answer]]
    declared: Event | None = None
    """The last `turn` event."""
    repairs: int = 0
    """Corrections, repeats, and answers to "did you say?"."""
    rulings: int = 0
    have_spoken: list[str] = field(default_factory=list)

    @property
    def totals(self) -> dict[str, int]:
        """What the host should declare."""
        return score_lists({name: list(map(frozenset, answers)) for name, answers in self.lists.items()})


def popular_answers(question: Question, rng: random.Random) -> list[Answer]:
    """Mostly from the top of the likely list, and sometimes in another wording."""
    keys = [rng.random() ** ((place + 1) ** 1.3) for place in range(len(question.likely))]
    best = sorted(zip(keys, question.likely, strict=True), reverse=True)[: question.count]
    return [(rng.choice(answer), *answer) if rng.random() < 0.15 else answer for _, answer in best]


class SyntheticPlayers:
    def __init__(
        self,
        names: Sequence[str],
        write: Callable[[str, Question], list[Answer]],
        deck: Sequence[Question] = (),
        curious_after: int | None = None,
    ) -> None:
        """`write` gives a player's list for a question, which is from `deck` or the built-in one.

        After `curious_after` turns, somebody asks the host about the game.
        """
        self._curious_after = curious_after
        self.names = list(names)
        self.turns: list[PlayedTurn] = []
        self._write = write
        self._deck = {question.text: question for question in deck}
        self._lines: list[str] = []
        self._read_back = ""
        """The lines before a turn's result, after which the host may name anyone's answer."""
        self._reader: str | None = None
        self._gave_total = False
        self._unconfirmed: list[Answer] = []
        self._corrections = 0
        self._doubted = ""

    def observe(self, event: Event) -> None:
        if event["event"] == "say":
            self._lines.append(event["text"])
        elif event["event"] == "turn":
            self._read_back = self._read_back or " ".join(self._lines)
            self.turns[-1].declared = event
        elif event["event"] == "question":
            question = self._deck.get(event["text"]) or find_question(event["text"])
            assert question is not None
            self.turns.append(PlayedTurn({name: self._write(name, question) for name in self.names}))
            self._reader = None

    def reply(self, listen: Event) -> tuple[str, str]:
        """Who speaks, and what they say."""
        expect, name = listen["expect"], listen.get("player")
        lines, self._lines = self._lines, []
        read_back, self._read_back = self._read_back or " ".join(lines), ""
        if self._reader and (expect == "replace" or (name and expect in ("confirm", "word", "spelling"))):
            self.turns[-1].repairs += 1
            name = name or self._reader
            if lines and (checked := self._answer_check(lines[-1])):
                return name, checked
            return name, self._answer_query(expect, name, lines[-1] if lines else "")
        if self._reader and (name != self._reader or expect not in ("answers", "score")):
            if correction := self._correction(self._reader, read_back):
                self.turns[-1].repairs += 1
                self._corrections += 1
                return self._reader, correction
            self._unconfirmed = []
        if expect in ("answers", "score") and name:
            return name, self._read_out(name, total=expect == "score")
        name = name or self.names[len(self.turns) % len(self.names)]
        if expect == "ruling":
            self.turns[-1].rulings += 1
            answers = [answer for answers in self.turns[-1].lists.values() for answer in answers]
            same = any(_is(listen["a"], answer) and _is(listen["b"], answer) for answer in answers)
            return name, _SAY["match" if same else "no_match"]
        if expect == "confirm" and lines and _HEAR["checking_all_done"] in lines[-1]:
            return name, _SAY["all_done"]
        if expect == "question" and len(self.turns) == self._curious_after:
            self._curious_after = None
            return name, _SAY["curious"]
        if expect == "question":
            offered = [it for it, place in _WORDS["choices"].items() if place in " ".join(lines)]
            return name, offered[len(self.turns) % len(offered)] if offered else next(iter(_WORDS["choices"]))
        return name, _WORDS["at"].get(expect, _SAY["yes"])

    def _read_out(self, name: str, total: bool) -> str:
        turn = self.turns[-1]
        if name in turn.have_spoken:
            turn.repairs += 1
        else:
            turn.have_spoken.append(name)
        self._reader, self._gave_total, self._corrections = name, total, 0
        self._unconfirmed = self._answers_of(name)
        return _SAY["total"].format(total=self._unconfirmed[0][0]) if total else _sentence(self._unconfirmed)

    def _answers_of(self, name: str) -> list[Answer]:
        turn = self.turns[-1]
        total = turn.totals[name]
        return [(number_words(total), str(total))] if self._gave_total else list(turn.lists[name])

    def _answer_check(self, line: str) -> str | None:
        """The host may doubt a whole reply, and not one word of it."""
        if re.match(_HEAR["checking_a_pick"], line):
            return _SAY["yes"]
        if self._reader and re.match(_HEAR["checking_a_list"], line):
            answers = self._answers_of(self._reader)
            return _SAY["yes"] if all(_mentions(line, it) for it in answers) else _SAY["no"]
        return None

    def _answer_query(self, expect: str, name: str, line: str) -> str:
        answers = self._answers_of(name)
        if expect == "replace":
            # A second prompt may be help, which does not name the choices again.
            self._doubted = line.lower().partition(_HEAR["instead_of"])[2] or self._doubted
            offered = re.split(f", |{_HEAR['or']}", self._doubted.rstrip("?"))
            wrong = [it for it in offered if not any(_is(it, answer) for answer in answers)]
            return _SAY["instead_of"].format(response=wrong[0]) if wrong else _SAY["no"]
        if expect == "confirm":
            self._doubted = re.sub(rf"^({name}, )?({_HEAR['before_doubted']})?", "", line, flags=re.I)
            if _HEAR["or"] not in line and any(_is(self._doubted, answer) for answer in answers):
                return _SAY["yes"]
        elif misheard := re.match(_HEAR["misheard"], line):
            self._doubted = misheard[1]
            if any(_is(self._doubted, answer) for answer in answers):
                self._unconfirmed = [it for it in self._unconfirmed if not _is(self._doubted, it)]
                return _SAY["yes"]
        options = self._doubted.split(_HEAR["or"])
        meant = max(answers, key=lambda it: max(sound_similarity(it[0], option) for option in options))[0]
        return ", ".join(meant.upper().replace(" ", "")) if expect == "spelling" else f"{meant.capitalize()}."

    def _correction(self, name: str, read_back: str) -> str | None:
        answers = self._answers_of(name)
        if not self._unconfirmed or self._corrections >= MOST_CORRECTIONS:
            return None
        # "Not light. Kite." withdraws a word.
        withdrawn = ""
        if self._corrections and (found := re.match(_HEAR["withdrawn"], read_back)):
            withdrawn, read_back = found[1], read_back[found.end() :]
        self._unconfirmed = [
            answer
            for answer in answers
            if (answer in self._unconfirmed or _is(withdrawn, answer)) and not _mentions(read_back, answer)
        ]
        if self._gave_total:
            return _SAY["total_again"].format(name=name, total=answers[0][0]) if self._unconfirmed else None
        if not self._unconfirmed:
            return None
        wrong = self._unconfirmed
        return _SAY["correction"].format(responses=_sentence(wrong if len(wrong) == 1 else answers).lower())


def _sentence(answers: Sequence[Answer]) -> str:
    *first, last = (answer[0] for answer in answers)
    text = _SAY["list"].format(first=", ".join(first), last=last) if first else last
    return f"{text[0].upper()}{text[1:]}."


def _stems(text: str) -> list[str]:
    words = normalise(text).split()
    return [re.sub(r"(?<=\w\w)e?s?$", "", word) for word in words if word not in _WORDS["articles"]]


def _is(text: str, answer: Answer) -> bool:
    return any("".join(_stems(text)) == "".join(_stems(wording)) for wording in answer)


def _mentions(line: str, answer: Answer) -> bool:
    """By ear, so "half-pipe" is "halfpipe", and "knight" is "night"."""
    words = line.replace("-", " ").split()
    runs = (words[start : start + length] for start in range(len(words)) for length in range(1, 8))
    sounds = {way for wording in answer for way in ways_to_say(wording)}
    return any(_is(text, answer) or ways_to_say(text)[0] in sounds for text in map(" ".join, runs))
