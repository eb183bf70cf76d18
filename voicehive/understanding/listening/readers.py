"""A quick look at a draft, while someone may still be speaking: is it plainly the reply that was asked for?

The ears ask this of many drafts, so it uses the templates alone, and the small network to part a list.
"""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Generic, TypeVar

from voicehive.lexicon.tokens import tokenise
from voicehive.messages import Expectation, Heard
from voicehive.understanding.acts import NO, YES, Act, Number
from voicehive.understanding.choices import twin_of
from voicehive.understanding.context import Context, Said
from voicehive.understanding.interpreting import interpret
from voicehive.understanding.lists import answer_spans, answers_in, is_sure, sounds_like_a_list
from voicehive.understanding.network import SMALL, cut_into_pieces
from voicehive.understanding.segmenting import has_small_words, is_expected
from voicehive.understanding.templates import phrasebook

T = TypeVar("T")

_LONGEST_RESPONSE = 8
_A_LIST = 0.5


@dataclass(frozen=True)
class Value(Generic[T]):
    value: T | None
    sure: bool = False
    other: T | None = None
    """The runner-up, for "seven or eleven?"."""


@lru_cache(1024)
def _exactly(text: str, typed: bool, high: int, *offered: str) -> Act:
    heard = Heard(0, text) if typed else Heard(0, text, source="speech")
    return interpret(heard, Context(Expectation("", high=high), offered, network=None))[0].act


def read_score(heard: Heard, expectation: Expectation) -> Value[int]:
    """A clear number outside the legal range is given as it is, and is never sure."""
    texts = (heard.text, *(other.text for other in heard.alternatives))
    acts = (_exactly(text, heard.typed, expectation.high, "give_total") for text in texts)
    value, *rivals = (act.value if isinstance(act, Number) else None for act in acts)
    legal = range(expectation.low, expectation.high + 1)
    if value is None:
        return Value(None)
    if not heard.typed and (twin := twin_of(value, expectation)):
        return Value(value, False, twin)
    return Value(
        value,
        is_sure(heard) and value in legal,
        next((it for it in rivals if it != value and it in legal), None),
    )


def read_yes_no(heard: Heard) -> Value[bool]:
    act = _exactly(heard.text, False, 0, YES.name, NO.name)
    return Value(act == YES, is_sure(heard)) if act in (YES, NO) else Value(None)


def _as_a_list(heard: Heard, expectation: Expectation) -> Said:
    """Words that can only be things are all answers. Among others, the network picks the answers out."""
    tokens = tokenise(heard.text)
    opinion = SMALL.read(cut_into_pieces(tokens, "", ()), "list", woken=False)
    bare = Said("give_list", heard.text, tokens, {"answers": [(0, len(tokens))]}, heard, False, opinion, 0)
    things = [bare.words(span) for span in answer_spans(bare, expectation)]
    # One small word in a list that is otherwise whole is most likely a misheard answer: "that" for "cat".
    whole = len(tokens) == expectation.count == heard.text.count(",") + 1 > 2
    talk = sum(has_small_words([it]) for it in things if not is_expected(it, expectation)) > whole
    return replace(bare, literal=None) if talk else bare


def _is_talk(said: Said, expectation: Expectation) -> bool:
    doubted = (
        said.literal is None and said.opinion is not None and said.opinion.intents["give_list"] < _A_LIST
    )
    return doubted or not sounds_like_a_list(said, expectation)


def read_answers(heard: Heard, expectation: Expectation) -> list[Value[str]] | None:
    """The responses in the order given: [] for a pass, and None for nothing usable."""
    if phrasebook("hivemind", "replies").which(heard.text, "pass") and not is_expected(
        heard.text, expectation
    ):
        return []
    said = _as_a_list(heard, expectation)
    answers = () if _is_talk(said, expectation) else answers_in(said, expectation)
    if not answers or any(len(it.text.split()) > _LONGEST_RESPONSE for it in answers):
        return None
    return [Value(it.text, it.sure, it.other) for it in answers]


def response_spans(heard: Heard, expectation: Expectation) -> list[tuple[int, int]]:
    """Where each response starts and ends among the text's space-separated words."""
    said = _as_a_list(replace(heard, source="speech"), expectation)
    spans: list[tuple[int, int]] = []
    for first, last in answer_spans(said, expectation):
        start, end = (len(heard.text[: said.tokens[at].start + 1].split()) for at in (first, last - 1))
        spans.append((spans.pop()[0] if spans and start <= spans[-1][1] else start - 1, end))
    return spans
