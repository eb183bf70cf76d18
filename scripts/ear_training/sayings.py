"""Things that a table says, written as the host should write them."""

import random
import re
import sqlite3
from dataclasses import dataclass

from scripts.hive_phrasings import muse, say_move
from scripts.utterances import Speaker, template_lines, written_lines
from voicehive.deck import built_in
from voicehive.lexicon import phonemes
from voicehive.lexicon import table as word_table
from voicehive.lexicon.numbers import number_words
from voicehive.locales import table
from voicehive.rules.hive import Board

_SHARES = {
    "word": 44, "list": 15, "talk": 16, "order": 5, "move": 3, "letters": 3, "number": 5, "name": 4,
    "yes_no": 1, "correction": 4,
}  # fmt: skip
_LIKE_HIVE = ("Hi", "Hi", "Five", "Five", "Hey", "Fine", "High", "Hide", "I've", "Have", "Dive", "Right")
_YES_NO = ("Yes", "Yes", "Yes", "No", "No", "No", "Yeah", "Yep", "Nope", "Okay", "Sure", "Nah")
_LONGEST = 70
NAMES = table("examples/fillers")["names"]
QUESTIONS = [it for it in built_in() if len(it.likely) >= 8]


@dataclass(frozen=True)
class Saying:
    kind: str
    text: str
    items: tuple[str, ...] = ()
    """The answers, name or command in it, for a prompt to hint at."""
    question: int = 0
    """Its place in `QUESTIONS`."""


class _Talker(Speaker):
    def _tagged(self, line, text, marks):
        return text


class Sayings:
    def __init__(self, seed):
        self._dice, self._talker = random.Random(seed), _Talker(seed)
        self._lines = list(written_lines())
        self._asides = [it for it in self._lines if it.intent == "aside"]
        self._orders = list(template_lines({it.intent for it in self._lines}))
        self._answers = sorted({way for it in QUESTIONS for ways in it.likely for way in ways})
        self._words = everyday_words()
        self._short = [it for it in (*self._words, *self._answers) if len(phonemes(it)) <= 4]

    def draw(self):
        kind = self._dice.choices(list(_SHARES), list(_SHARES.values()))[0]
        while len((saying := getattr(self, f"_{kind}")()).text) > _LONGEST:
            pass
        return saying

    def _any_word(self):
        return self._dice.choice(self._dice.choice((self._answers, self._words, self._short, self._short)))

    def _responses(self, count):
        dice = self._dice
        at = dice.randrange(len(QUESTIONS))
        chosen = dice.sample(QUESTIONS[at].likely, count)
        return tuple(dice.choice(it[:2]) if dice.random() < 0.75 else self._any_word() for it in chosen), at

    def _word(self):
        word = self._any_word() if self._dice.random() < 0.96 else number_words(self._dice.randrange(13))
        return Saying("word", sentence(word), (word,))

    def _list(self):
        items, at = self._responses(self._dice.choice((2, 3, 3, 3, 3, 4, 5)))
        if self._dice.random() < 0.06:
            items = tuple(number_words(self._dice.randrange(13)) for _ in items)
        start = self._dice.choice(("",) * 14 + ("I put ", "I've got ", "I have ", "Um, "))
        return Saying("list", sentence(start + listed(items, self._dice.random() < 0.5)), items, at)

    def _correction(self):
        items, at = self._responses(self._dice.choice((1, 1, 1, 3)))
        start = self._dice.choice(("No, I said",) * 5 + ("I said", "No, it was", "No,", "No, I meant"))
        return Saying("correction", sentence(f"{start} {listed(items, True)}"), items, at)

    def _talk(self):
        line = self._dice.choice(self._dice.choice((self._lines, self._asides)))
        woken = self._dice.random() < line.woken / 2
        return Saying("talk", sentence("Hive, " * woken + self._talker.say(line)))

    def _order(self):
        order = self._talker.say(self._dice.choice(self._orders)).rstrip(".?!")
        start = self._dice.choice(("Hive", "Hive", "Hive", "Hey Hive", *self._dice.sample(_LIKE_HIVE, 3)))
        return Saying("order", sentence(f"{start}, {order}"), (order,))

    def _move(self):
        board = Board.from_game_string("Base+MLP")
        for _ in range(self._dice.randrange(4, 14)):
            board.push(self._dice.choice(board.legal_moves))
        words = say_move if self._dice.random() < 0.7 else muse
        return Saying("move", sentence(words(board, self._dice.choice(board.legal_moves), 0, self._dice)))

    def _letters(self):
        return Saying(
            "letters", sentence(", ".join(re.sub("[^A-Z]", "", self._any_word().upper())[:8] or "A"))
        )

    def _number(self):
        number = number_words(self._dice.randrange(self._dice.choice((13, 21, 61))))
        form = self._dice.choice(("{}",) * 6 + ("I got {}", "{} points", "Um, {}", "I have {}"))
        return Saying("number", sentence(form.format(number)))

    def _name(self):
        name = self._dice.choice(NAMES)
        return Saying("name", sentence(name), (name,))

    def _yes_no(self):
        return Saying("yes_no", sentence(self._dice.choice(_YES_NO)))


def sentence(text):
    return text[0].upper() + text[1:] + "." * (text[-1] not in ".?!")


def listed(items, with_and):
    *first, last = items
    return ", ".join([*first, f"and {last}" if with_and and first else last])


def everyday_words():
    with sqlite3.connect(word_table.TABLE) as words:
        rows = words.execute("SELECT word FROM sound WHERE commonness >= 33 ORDER BY word").fetchall()
    plain = (word for (word,) in rows if re.fullmatch("[a-z]{3,}", word))
    return [word for word in plain if any(it.spelling.islower() for it in word_table.entries(word))]
