"""Acts that give answers: a list, a pass, another's list, or a word that is spelt."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from voicehive.lexicon.tokens import normalise, tokenise
from voicehive.locales import word_class
from voicehive.messages import WAKE_WORD, Expectation, Heard
from voicehive.understanding.acts import Answer, GiveList, Number, Words
from voicehive.understanding.aligning import SAME_WORD, locate, nearest
from voicehive.understanding.context import Context, Reader, Reading, Readout, Said
from voicehive.understanding.people import players_in
from voicehive.understanding.segmenting import (
    as_written,
    expected_responses,
    is_expected,
    is_thing,
    segment,
    thing_key,
    widened,
    without_article,
    word_details,
)
from voicehive.understanding.spelling import letters_in, spelt_word
from voicehive.understanding.templates import Span
from voicehive.understanding.values import number_in, place_in

SURE = 0.75
"""A confidence is the chance of being right. Below this, asking costs less than mending."""
BARELY_SURE = 0.35
"""Enough for a response on the likely list. Below this, nothing is taken without asking."""
LONGEST_RESPONSE = 80

_A_REPEAT = 0.5
_BEYOND_DOUBT = 30.0
"""Outweighs even a command's own wording: a question about road signs gets "stop"."""
_AS_PLAIN_AS_A_COMMAND = 5.0
_WORDS_IN_A_PHRASE, _WORTH_A_QUESTION = 5, 0.25
"""Part of a list, such as "wash the floor", sounds just like an order to a child."""


def answer_spans(said: Said, expectation: Expectation) -> list[Span]:
    if said.literal is None:
        spans = segment(said, "answer", expectation.count, expectation)
        # "I only got two, plane and kite" counts its answers first.
        numbers = [number_in(said.words(it)) for it in spans]
        counted = len(spans) > 1 and spans[0][0] and numbers == [len(spans) - 1, *[None] * (len(spans) - 1)]
        return spans[1:] if counted else widened(said, spans, expectation.count, (0, len(said.tokens)))
    spans = [
        it for slot in said.spans.get("answer", ()) for it in segment(said, "answer", 1, expectation, slot)
    ]
    for slot in said.spans.get("answers", ()):
        cut = segment(said, "answer", expectation.count, expectation, slot)
        spans += widened(said, cut, expectation.count, slot)
    return spans


def answers_in(said: Said, expectation: Expectation) -> tuple[Answer, ...]:
    """Every answer is read back, so asking first pays only if it is more likely wrong than right."""
    spans, heard = answer_spans(said, expectation), said.heard
    details = word_details(said.tokens, said.text, heard)
    answers = []
    for span in spans:
        text = as_written(said.words(span), heard.typed, expectation)
        other = next(filter(None, (_rival(said, span, it.text) for it in heard.alternatives)), None)
        other = other and as_written(other, False, expectation)
        # The recogniser favours hints less than a table does, so as not to bend other words to them.
        outvoted = other is not None and is_expected(other, expectation)
        bar = BARELY_SURE if is_expected(text, expectation) else SURE if outvoted else 0.5
        confidence = min(confidence for confidence, _ in details[slice(*span)])
        sure = heard.typed or confidence >= bar
        answers.append(Answer(text, sure, None if sure else other, confidence if heard.words else None))
    return tuple(answers)


def _rival(said: Said, span: Span, other: str) -> str | None:
    """What another reading has in this answer's place, if that is all that differs."""
    ours, theirs = [token.key for token in said.tokens], tokenise(other)
    theirs = theirs[said.woken and bool(theirs) and theirs[0].key == WAKE_WORD :]
    keys, after = [token.key for token in theirs], len(ours) - span[1]
    end = len(keys) - after
    if end <= span[0] or (keys[: span[0]] != ours[: span[0]] or keys[end:] != ours[span[1] :]):
        return None
    rival = other[theirs[span[0]].start : theirs[end - 1].end]
    return None if "," in rival or thing_key(rival) == thing_key(said.words(span)) else rival


def sounds_like_a_list(said: Said, expectation: Expectation) -> bool:
    """A television says nouns too. Unexpected answers count only if they are set apart, as in a list."""
    if said.heard.forced:
        return False
    spans = answer_spans(said, expectation)
    known = sum(is_expected(said.words(it), expectation) for it in spans)
    if said.heard.typed or said.literal or 2 * known >= len(spans) or not expected_responses(expectation):
        return True
    paused = [pause for _, pause in word_details(said.tokens, said.text, said.heard)]
    fillers = (
        word_class("replies.joints") | word_class("replies.articles") | word_class("replies.hesitations")
    )
    inside = {at for span in spans for at in range(*span)}
    strays = {at for at, token in enumerate(said.tokens) if at not in inside and token.key not in fillers}

    def breaks_before(at: int) -> bool:
        return bool(said.tokens[at].gap) or paused[at] or said.tokens[at].key in word_class("replies.joints")

    apart = [any(map(breaks_before, range(end, start + 1))) for (_, end), (start, _) in pairwise(spans)]
    whole = len(spans) == expectation.count
    if len(spans) > expectation.count and not known:
        return False
    if strays:
        return all(apart) and (whole or bool(apart)) and said.heard.confidence >= BARELY_SURE
    return all(apart) or (whole and any(apart))


def _give_list(said: Said, context: Context) -> Iterator[Reading]:
    # A prompt about one word of a list has the ears listen for its choices, but the list's answers may come.
    about_a_word = context.readout and context.expectation.shape != "answers"
    expectation = context.readout.expectation if context.readout and about_a_word else context.expectation
    if answers := answers_in(said, expectation):
        act = GiveList("give_list", answers, _says_no_more(said))
        framed = said.literal or _repeats_the_doubted(act.words, context)
        plain = 1 if framed else _plainly_a_list(said, act.words, expectation, context)
        # After the wake word, a few unexpected words are as likely a request that the host does not know.
        partial = len(answers) < max(2, expectation.count) and not said.literal
        request = said.woken and partial and not any(is_expected(it, expectation) for it in act.words)
        meant = not request and sounds_like_a_list(said, expectation)
        yield Reading(act, 1 if meant else 0.2, plain, clarity=1)


def names_a_guess(words: str, context: Context) -> bool:
    """The host has asked "slide, or lamp?", and this is one of them."""
    asking = context.readout is not None and context.readout.in_doubt
    return asking and nearest(without_article(words), context.options)[0] == 1


def _repeats_the_doubted(words: Sequence[str], context: Context) -> bool:
    """Whatever sounds like the answer that the host is asking about is that answer, however like talk."""
    readout = context.readout
    if readout is None or not readout.in_doubt or len(words) > 1:
        return False
    return (
        names_a_guess(words[0], context)
        or nearest(words[0], readout.lists[readout.last or 0])[0] >= _A_REPEAT
    )


def _says_no_more(said: Said) -> bool:
    return any(f" {it} " in f" {normalise(said.text)} " for it in word_class("replies.no_more"))


def _all_said(said: Said, context: Context) -> Iterator[Reading]:
    """Its answers are those that had not been said."""
    answers = answers_in(said, replace(context.expectation, count=0)) if said.spans else ()
    yield Reading(GiveList("all_said", answers), clarity=1 if answers else None)


def _plainly_a_list(said: Said, words: Sequence[str], expectation: Expectation, context: Context) -> float:
    """How far bare words speak for themselves, whatever the network makes of them."""
    known = [is_expected(word, expectation) for word in words]
    whole = len(words) == expectation.count
    commas = sum("," in token.gap for token in said.tokens)
    joints = sum(token.key in word_class("replies.joints") for token in said.tokens)
    if said.tokens[0].key == WAKE_WORD and not known[0] and (any(known) or not whole or commas + joints < 2):
        return 0.0
    if whole and all(known):
        return 1.0 if said.woken else _BEYOND_DOUBT
    if all(known) and len(words) == 1 and not said.woken:
        return 1.0  # The rest may have been mentioned.
    if "pick" in context.offered and place_in(said.text, len(context.options)) is not None:
        return 0.0
    if whole and not said.woken and normalise(said.text) in word_class("replies.command_or_answer"):
        return _AS_PLAIN_AS_A_COMMAND
    marked = commas >= max(1, len(words) - 2) or len(words) == expectation.count == 1
    others = [word for word, expected in zip(words, known, strict=True) if not expected]
    named = any(normalise(it) in map(normalise, context.players) for it in others)
    stammered = any(after.lower().startswith(word.lower()) for word, after in pairwise(words))
    things = all(map(is_thing, others))
    if len(words) > 1 and not (stammered or named) and (marked or not others) and things:
        return 1.0 if len(words) >= expectation.count or not others else 0.01
    capitals = [token.text[0].isupper() for token in said.tokens[1:]]
    if whole and len(words) == 1 and not commas and sum(capitals) * 2 > max(2, len(capitals)):
        return 1.0  # a title
    if said.woken:
        return 0.01
    if said.heard.typed and max(map(len, words)) > LONGEST_RESPONSE:
        return 0.9
    # A script's list must not be lost for being odd, nor a phrase where the question invites phrases.
    usual = expectation.likely or expectation.said
    phrases = sum(" " in it for it in usual) * 3 > len(usual)
    invited = said.heard.typed or phrases
    parts = [set(normalise(it).split()) for it in others]
    talk = any(part & word_class("replies.clause") or part <= word_class("replies.small") for part in parts)
    # Among phrases, a player's name is someone spoken to, and a word said twice is a correction.
    talk |= any(" " in it and not is_thing(it) for it in others) and (
        named or len(set(map(thing_key, words))) < len(words)
    )
    if whole and marked and not talk and (invited or things):
        wrapping = word_class("replies.openers") | word_class("replies.closers")
        if not said.heard.typed or any(len(part) > 1 for part in parts):
            wrapping |= {*map(normalise, context.players)}
        tagged = [said.words(it) for it in segment(said, "answer", expectation.count, expectation)]
        wrapped = any(part & wrapping for part in parts) or (
            len(tagged) == len(words) and sum(is_expected(it, expectation) for it in tagged) > sum(known)
        )
        return 1.0 if commas and not wrapped else 0.9
    if phrases and not (talk or named) and len(said.tokens) <= _WORDS_IN_A_PHRASE:
        return 0.9 if "no_more" in context.offered else _WORTH_A_QUESTION
    return 0.01


def _pass(said: Said, context: Context) -> Iterator[Reading]:
    yield Reading(GiveList("give_list", ()) if "give_list" in context.offered else Number("give_total", 0))


def _same_as(said: Said, context: Context) -> Iterator[Reading]:
    """ "Same as Ann", perhaps with a change. A bare "me too" is a cheer, unless a list is one answer."""
    readout, found = context.readout, players_in(said, context)
    if found is None:
        return
    if "give_total" in context.offered:
        source = found[0][0] if found[0] else next(reversed(list(context.totals or ())), None)
        if context.totals and source is not None and source in context.totals:
            yield Reading(Number("give_total", context.totals[source]), found[1])
        return
    source = found[0][0] if found[0] else readout.last if readout else None
    if readout and "no_more" in context.offered and source == readout.last:
        # That is the reader's own list, just begun.
        source = next((seat for seat in reversed(list(readout.lists)) if seat != source), None)
    if readout is None or source is None or not readout.lists.get(source):
        return
    copied = list(readout.lists[source])
    named = [as_written(it, said.heard.typed, readout.expectation) for it in said.all("answer")]
    olds = said.all("old")
    if said.literal and not olds and named and locate(named[0], copied)[0] >= SAME_WORD:
        olds, named = named, []  # "Except kite" takes kite out if it is there, and otherwise puts it in.
    new = [it for it in named if thing_key(it) not in map(thing_key, copied)]
    gone = {at for likeness, at in (locate(it, copied) for it in olds) if likeness >= SAME_WORD}
    for kept in said.keys("choice"):  # "the first two"
        end, _, many = kept.partition(" ")
        places = list(range(len(copied)))[:: -1 if place_in(end, len(copied)) else 1]
        gone = set(places[number_in(many) or 1 :])
    words = [it for at, it in enumerate(copied) if at not in gone] + new
    swapped = len(new) == 1 and len(words) == readout.expectation.count + 1
    if swapped and len(words) == 2:
        words, swapped = new, False
    cheer = not found[0] and not new and len(copied) > 1 and len(said.tokens) < 3
    things = all(is_expected(it, readout.expectation) or is_thing(it) for it in new)
    act = GiveList("give_list", tuple(map(Answer, words)), closed=not gone, swapped=swapped)
    yield Reading(act, 0.2 if cheer else found[1], 1 if things and len(gone) >= len(olds) else 0.1)


def _one_thing(said: Said, context: Context) -> Iterator[Reading]:
    """ "Rum and raisin is one flavour": the list again, with neighbours joined."""
    given = list(context.readout.lists[context.readout.last or 0]) if context.readout else []
    first, last = (at(it for span in said.spans.get("answer", [(0, 1)]) for it in span) for at in (min, max))
    words = f" {normalise(said.words((first, last)))} "
    inside = [at for at, it in enumerate(given) if f" {normalise(it)} " in words]
    if len(inside) > 1:
        joined = as_written(said.words((first, last)), said.heard.typed, context.expectation)
        given[inside[0] : inside[-1] + 1] = [joined]
        yield Reading(GiveList("one_thing", tuple(map(Answer, given))))


def _spelling(said: Said, context: Context) -> Iterator[Reading]:
    letters, heard = letters_in(said.text) or "", said.heard
    readout = context.readout or Readout(context.expectation, {}, None)
    # "Yes" can come out as "B, S".
    if len(letters) > (1 if heard.typed or is_expected(letters, readout.expectation) else 2):
        word = spelt_word(letters, heard, readout, readout.lists.get(readout.last or 0, ()))
        yield Reading(Words("spelling", (word,)), plain=_AS_PLAIN_AS_A_COMMAND, clarity=1)


def is_sure(heard: Heard) -> bool:
    return heard.typed or heard.confidence >= SURE


READERS: dict[str, Reader] = {
    **dict.fromkeys(("give_list", "keep"), _give_list),
    "all_said": _all_said,
    "one_thing": _one_thing,
    "pass": _pass,
    "same_as": _same_as,
    "spelling": _spelling,
}
