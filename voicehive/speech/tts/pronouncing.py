"""A line as the voices should read it: plain words, in pieces short enough to start at once."""

import re
import textwrap
import unicodedata

from voicehive.locales import table
from voicehive.speech.tts.figures import in_words

LONGEST_PIECE = 76
"""Characters. A voice's memory and its delay both grow with the length of a piece."""

# eSpeak and macOS obey [[commands]], Windows obeys <tags>, and the rest would be read out by name.
_MARKUP = re.compile(r"[\[\]<>{}|\\^~*_`\"“”]")
_WORDS = table("speech/voices")
_TITLE = re.compile(rf"\b({'|'.join(_WORDS['titles'])})\.(?=\s+\w)")
_SHORTENED = re.compile(rf"\b({'|'.join(map(re.escape, _WORDS['abbreviations']))})\b(?:\.(?=\s*[\w,;:?!']))?")
_BLANK = re.compile(r"_{2,}|(?<!\w)_(?!\w)")
# A capital A inside a sentence, unless a title starts with it.
_LETTER_A = re.compile(
    rf"(\b(?i:{'|'.join(_WORDS['before_a_letter'])}) (?=a\b(?! \w)|A)"
    r"|[a-z,] (?=A(?! [A-Z]\w)))[Aa]\b(?![-'.]\w)"
)
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+")
_CLAUSE_END = re.compile(r"(?<=[,:;])\s+")


def speakable(text: str) -> str:
    """The text with nothing in it that a voice would obey or stumble over."""
    text = re.sub(r"(?<=\d)(?=[¼-¾⅐-⅞])", " ", text)
    text = unicodedata.normalize("NFKC", text).replace("’", "'").replace("⁄", "/")
    text = "".join(" " if unicodedata.category(character)[0] == "C" else character for character in text)
    text = _MARKUP.sub(" ", _BLANK.sub(f" {_WORDS['blank']} ", text))
    text = re.sub(r"(?<=\d) [-–] (?=\d)", "-", " ".join(text.split()))
    text = re.sub(r"\s*(?:—|\s[-–]\s)\s*", ", ", text)
    text = re.sub(r"\.(?:\s*\.)+", ".", text)
    text = _TITLE.sub(r"\1", text)
    text = _SHORTENED.sub(lambda found: _WORDS["abbreviations"][found[1]], text)
    text = re.sub(r"\b([A-G])[#♯](?!\w)", rf"\1 {_WORDS['sharp']}", text)
    text = re.sub(r"\b([A-FO]|AB)[-−](?=[\s.,;?!]|$)", rf"\1 {_WORDS['minus']}", text)
    text = _LETTER_A.sub(rf"\1{_WORDS['letter_a']}", in_words(text))
    return re.sub(r" (?=[.,:;!?])", "", " ".join(text.split()))


def pieces(text: str) -> list[str]:
    """The sentences of a line, with long ones parted at their clauses."""
    found: list[str] = []
    for sentence in _SENTENCE_END.split(speakable(text)):
        parts: list[str] = []
        for clause in _CLAUSE_END.split(sentence):
            if parts and len(parts[-1]) + len(clause) < LONGEST_PIECE:
                parts[-1] += " " + clause
            else:
                parts += _wrap_evenly(clause)
        found += parts
    return [piece for piece in found if any(unicodedata.category(c)[0] in "LNS" for c in piece)]


def first_clause(piece: str) -> list[str]:
    """A piece parted after its first clause, so that the rest is rendered while that is spoken."""
    return _CLAUSE_END.split(piece, maxsplit=1)


def _wrap_evenly(clause: str) -> list[str]:
    """Halves rather than a full piece and one stranded word."""
    if len(clause) <= LONGEST_PIECE:
        return [clause]
    count = len(clause) // LONGEST_PIECE + 1
    return textwrap.wrap(clause, min(LONGEST_PIECE, len(clause) // count + 10))
