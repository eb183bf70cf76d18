"""Where one answer of a list ends and the next begins, and what is only talk around them.

Every way to cut the words is scored, and the best is taken. The score adds up the network's tags, the
pauses and commas, what is known to be one thing, and the number of answers asked for. All of it is in nats.
"""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import accumulate, pairwise

from voicehive.lexicon import commonness, is_compound, lemma
from voicehive.lexicon.numbers import parse_number
from voicehive.lexicon.table import entries
from voicehive.lexicon.tokens import Token, normalise, signs_in, squash
from voicehive.lexicon.words import mostly
from voicehive.locales import word_class
from voicehive.messages import Expectation, Heard
from voicehive.understanding.context import Said
from voicehive.understanding.templates import Span

_PAUSE = 0.25
_LONGEST_THING = 6
"""Words in the longest phrase that is looked up as one thing."""
_LONGEST_ANSWER = 24
_RARE = 3.5

_EXPECTED, _COMPOUND = 2.0, 1.6
"""For each word of an answer that is expected, or that the dictionary has as one thing."""
_WHOLE_LIST, _EACH_TOO_MANY = 2.5, -0.5
_ACROSS_A_PAUSE, _ACROSS_A_HEARD_COMMA = -2.5, -2.5
_BROKEN = -3.0
"""An answer that ends with "the", or begins with "of"."""
_AS_TYPED = -15.0
"""Whoever types commas or hyphens has said where the answers part."""
_NEVER_SURE, _NEVER_SURE_OF_A_CUT = 0.002, 0.04
_NO_FILLER = -5.0
_CUT_UNTAGGED = 0.35


@lru_cache(4096)
def thing_key(text: str) -> str:
    """The same for a singular and its plural, and for "hotdog" and "hot dog"."""
    words = normalise(text.replace("&", f" {min(word_class('replies.joints'))} ")).split()
    return "".join([*words[:-1], *map(lemma, words[-1:]), signs_in(text)])


def expected_responses(expectation: Expectation) -> tuple[str, ...]:
    return (*expectation.said, *expectation.likely, *expectation.wordings)


@lru_cache(16)
def _expected(responses: tuple[str, ...]) -> tuple[frozenset[str], dict[str, str]]:
    return frozenset(map(thing_key, responses)), {squash(it) + signs_in(it): it for it in responses}


def is_expected(response: str, expectation: Expectation) -> bool:
    return thing_key(response) in _expected(expected_responses(expectation))[0]


def as_written(text: str, typed: bool, expectation: Expectation) -> str:
    """What is typed stays as it is. What is heard takes the deck's spelling, or else loses its capitals."""
    if typed:
        return " ".join(text.split())
    text = " ".join(text.replace(",", " ").split())
    return _expected(expected_responses(expectation))[1].get(squash(text) + signs_in(text), text.lower())


def word_details(tokens: Sequence[Token], text: str, heard: Heard) -> list[tuple[float, bool]]:
    """The ears' confidence in each token, and whether a pause came before it. `text` is part of `heard`."""
    offset = heard.text.find(text)
    if offset < 0 or [word.text for word in heard.words] != heard.text.split():
        return [(heard.confidence, False)] * len(tokens)
    words = (heard.words[len(heard.text[: offset + token.start + 1].split()) - 1] for token in tokens)
    return [(word.confidence, word.pause_before >= _PAUSE) for word in words]


def segment(
    said: Said, role: str, count: int, expectation: Expectation, within: Span | None = None
) -> list[Span]:
    """The things of one role. All the words `within` a template's slot are theirs, but for fillers."""
    first, last = within or (0, min(len(said.tokens), len(said.opinion.tags) if said.opinion else 0))
    tokens, typed = said.tokens[first:last], said.heard.typed
    paused = [pause for _, pause in word_details(tokens, said.text, said.heard)]
    tagged = said.opinion.chances(role)[first:last].tolist() if said.opinion else []
    punctuated = typed and any(token.gap not in ("", "-") for token in tokens[1:])
    skip: list[float] = []
    begin, go_on = [], []
    for at, token in enumerate(tokens):
        begins, continues = tagged[at] if at < len(tagged) else (0, 0)
        opens = at == 0 or not punctuated or bool(token.gap) or skip[-1] > _NO_FILLER
        share = _filler_or_not(token, opens) if within else _clamped(begins + continues, _NEVER_SURE)
        known = begins + continues > 0.1
        cut = _clamped(begins / (begins + continues), _NEVER_SURE_OF_A_CUT) if known else _CUT_UNTAGGED
        skip.append(math.log(1 - share))
        begin.append(math.log(share * (1 if at == 0 or token.gap else cut)) + _AS_TYPED * (token.gap == "-"))
        comma = (_AS_TYPED if typed else _ACROSS_A_HEARD_COMMA) * (token.gap not in ("", "-"))
        go_on.append(math.log(share * (1 - cut)) + comma + _ACROSS_A_PAUSE * paused[at])
    going_on = list(accumulate(go_on, initial=0.0))

    # For each place and number of things so far, the best score and its spans.
    best: list[dict[int, tuple[float, tuple[Span, ...]]]] = [{0: (0.0, ())}]
    for end in range(1, len(tokens) + 1):
        ways = [(n, score + skip[end - 1], spans) for n, (score, spans) in best[end - 1].items()]
        for start in range(max(0, end - _LONGEST_ANSWER), end):
            own = (
                begin[start]
                + going_on[end]
                - going_on[start + 1]
                + _as_a_thing(tokens[start:end], expectation)
            )
            for n, (score, spans) in best[start].items():
                abuts = punctuated and not tokens[start].gap and bool(spans) and spans[-1][1] == first + start
                more = own + _AS_TYPED * abuts + _EACH_TOO_MANY * (0 < count <= n)
                ways.append((min(n + 1, count + 1), score + more, (*spans, (first + start, first + end))))
        best.append({n: (score, spans) for n, score, spans in sorted(ways, key=lambda way: way[1])})
    return list(
        max((score + _WHOLE_LIST * (n == count > 0), spans) for n, (score, spans) in best[-1].items())[1]
    )


def widened(said: Said, spans: list[Span], count: int, within: Span) -> list[Span]:
    """In a whole list that was heard with its commas, an answer fills its part: "door locked", not "door"."""
    tokens, joints = said.tokens, word_class("replies.joints")
    commas = [at for at in range(within[0] + 1, within[1]) if "," in tokens[at].gap]
    parts = list(pairwise([within[0], *commas, within[1]]))
    if said.heard.typed or not len(parts) == count > 1:
        return spans
    held = [[it for it in spans if first <= it[0] < it[1] <= last] for first, last in parts]
    # Where "and" opens the last part, any other is inside an answer: "rain, wind, and beef and broccoli".
    closed = count > 2 and tokens[commas[-1]].key in joints
    if not all(held) or sum(map(len, held)) < len(spans) or (len(spans) > count and not closed):
        return spans
    fillers = joints | word_class("replies.articles")
    talk = word_class("replies.small") | word_class("replies.openers") | word_class("replies.closers")

    def belongs(outwards: Sequence[Token]) -> bool:
        """Plain words do, and the small ones that tie them to the answer: "lower the" heating."""
        plain = [it.gap == "-" or (it.key not in talk and bool(entries(lemma(it.key)))) for it in outwards]
        ties = (it.key in word_class("replies.ties") for it in outwards)
        return all(map(any, zip(plain, ties, strict=True))) and all(plain[-1:])

    wide: list[Span] = []
    for inside, (first, last) in zip(held, parts, strict=True):
        start, end = inside[0][0], inside[-1][1]
        first = next(at for at in range(first, start + 1) if at == start or tokens[at].key not in fillers)
        # Before the first answer, even plain words are mostly a lead-in: "got plane, kite, jet".
        leads_in = not wide or not belongs(tokens[first:start][::-1])
        wide.append((start if leads_in else first, last if belongs(tokens[end:last]) else end))
    return wide


def _clamped(chance: float, least: float) -> float:
    return min(1 - least, max(least, chance))


def _filler_or_not(token: Token, opens: bool) -> float:
    """The chance that a word of a bare list is part of an answer. `opens`: one could start here."""
    if token.key in word_class("replies.hesitations") and not token.text.isupper():
        return 0.01
    filler = token.key in word_class("replies.joints") or (
        opens and token.key in word_class("replies.articles")
    )
    return 0.25 if filler else 1 - 1e-6


def _as_a_thing(tokens: Sequence[Token], expectation: Expectation) -> float:
    if len(tokens) <= _LONGEST_THING:
        text = " ".join(token.key for token in tokens)
        if is_expected(text, expectation):
            return _EXPECTED * len(tokens) + (len(tokens) > 1)
        if len(tokens) > 1 and (
            is_compound(text) or text in word_class("replies.pairs") or parse_number(text) is not None
        ):
            return _COMPOUND * len(tokens)
    hangs = tokens[-1].key in word_class("replies.hanging") and not tokens[-1].text.isupper()
    return _BROKEN * (hangs + (tokens[0].key in word_class("replies.links")))


def is_thing(text: str) -> bool:
    """A noun, perhaps with a word or two before it; or a name that the dictionary lacks."""
    words = normalise(text).split()
    noun = bool(words) and (mostly(lemma(words[-1]), "n") or commonness(words[-1]) < _RARE)
    return (
        normalise(text) in word_class("replies.pairs")
        or is_compound(text)
        or (noun and len(words) <= 3 and not has_small_words([without_article(text)]))
    )


def without_article(words: str) -> str:
    first, _, rest = words.partition(" ")
    articles = word_class("replies.articles") | word_class("replies.definite")
    return rest if rest and first.lower() in articles else words


def has_small_words(things: Iterable[str]) -> bool:
    """Things are named with few of the words that hold sentences together."""
    return any(word in word_class("replies.small") for thing in things for word in normalise(thing).split())
