"""Senses that a word cannot have where it stands: "the end" is no order, and "كريم 30" no person."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from ai.parser.cues import (
    CATEGORY,
    DEBTOR,
    INCOME,
    NUMBER,
    UNKNOWN,
    Ask,
    Cue,
    Did,
    Do,
    Doubt,
    Figure,
    Link,
    Mark,
    Mod,
    Noun,
    Owe,
    Pause,
    Ref,
    Type,
    Who,
)
from ai.parser.marking.words import NOTHING, Word, classes

_CHANGES = (Do.SET, Do.DELETE, Do.STOP, Do.UNDO, Do.CREATE, Do.CLOSE, Do.SHOW)
_RELATIVE = (Ask.WHERE, Ask.WHEN, Ask.WHO)
_AMBIGUOUS = (*_CHANGES, *_RELATIVE, Who.NAME, Did.SOLD, Noun.GOAL, Figure.TIMES)
_LONGEST_STARRED = 3


def in_their_places(words: Sequence[Word]) -> list[Word]:
    return [_without(word, _ruled_out(words, word)) if word.has(*_AMBIGUOUS) else word for word in words]


def _ruled_out(words: Sequence[Word], word: Word) -> Sequence[Mark]:
    before = words[word.index - 1] if word.index else NOTHING
    after = words[word.index + 1] if word.index + 1 < len(words) else NOTHING
    if word.has(*_CHANGES) and _is_a_noun(word, before):
        return _CHANGES
    if word.has(Did.ARRIVED) and (before.has(INCOME) or (after.has(INCOME) and after.prefix == "ال")):  # "نزل المعاش"
        return *_CHANGES, Do.LOWER
    if word.has(*_RELATIVE) and before.has(CATEGORY, Type) and after.has(Ref.ME, Owe):  # "a card where I owe 70"
        return _RELATIVE
    if word.has(Did.SOLD) and word.has(Did.MOVED):
        return _of_selling_or_sending(word, words[word.index + 1 :])
    if word.has(Noun.GOAL) and word.has(CATEGORY):  # Target is a shop too.
        is_a_shop = (before is NOTHING or word.follows(Link.IN, Link.FROM)) and not after.has(Link, Mod.IS, Pause.COLON)
        is_shopped_at = before.has(Link.TO) and any(other.has(Did.PAID, Did.BOUGHT, Did.WENT) for other in words)
        return [Noun.GOAL if is_a_shop or is_shopped_at else CATEGORY]
    if word.has(Figure.TIMES) and word.has(Mod.MEANT) and len(words) > _LONGEST_STARRED:  # "*60" corrects.
        return [Mod.MEANT]
    if word.has(Who.NAME) and word.has(Link.AS) and word.prefix == "و" and before.has(Who.NAME, Ref.ME):  # "انا وباسم"
        return Link.AS, Noun.NAME
    return _of_a_name(words, word) if word.has(Who.NAME) else ()


def _of_selling_or_sending(verb: Word, rest: Sequence[Word]) -> Sequence[Mark]:
    """ "بعت" is both. Goods and prices are sold; a bare sum to someone is sent, and so is "the boy"."""
    if rest and rest[0].has(Who.RELATIVE) and not rest[0].via:
        return Did.SOLD, Did.MOVED, INCOME
    lead = takewhile(lambda word: not word.has(NUMBER) and not word.follows(Link.TO), rest)
    is_of_goods = any(word.has(CATEGORY, UNKNOWN) and not word.via for word in lead)
    is_priced = any(word.has(NUMBER) and word.follows(Link.BY) for word in rest)
    is_to_someone = verb.has(Ref.THEM) or any(word.follows(Link.TO) and not word.has(INCOME) for word in rest)
    return (Did.SOLD, INCOME) if is_to_someone and not (is_of_goods or is_priced) else [Did.MOVED]


def _is_a_noun(word: Word, before: Word) -> bool:
    """No verb follows an article, or a preposition of place."""
    return before.has(Link.THE, Link.FROM, Link.IN) and not before.has(Who) and not word.opens_a_piece


def _of_a_name(words: Sequence[Word], word: Word) -> Sequence[Mark]:
    """A name takes no article. One that is also a shop's is a person's where people deal with each other."""
    if not word.has(CATEGORY):
        return [Who.NAME] if word.prefix.endswith("ال") else ()
    is_of_people = any(other.has(Did, Owe, Do, Doubt) and not other.has(Did.BOUGHT, Did.WENT) for other in words)
    if word.has(DEBTOR) or word.follows(Link.TO, Link.WITH) or (is_of_people and not word.via):
        return [CATEGORY]
    return () if is_of_people else [Who.NAME]


def _without(word: Word, senses: Sequence[Mark]) -> Word:
    if not senses:
        return word
    kept = {mark: value for mark, value in word.marks.items() if mark not in senses and not _is_a_class(mark)}
    return replace(word, marks=kept | classes(kept) if kept else {UNKNOWN: None})


def _is_a_class(mark: Mark) -> bool:
    return isinstance(mark, type) and issubclass(mark, Cue)
