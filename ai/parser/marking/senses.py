"""Senses that a word cannot have where it stands: "the end" is no order, and "كريم 30" no person."""

from collections.abc import Sequence
from dataclasses import replace

from ai.parser.cues import (
    CATEGORY,
    DEBTOR,
    INCOME,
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
    Owe,
    Ref,
    Type,
    Who,
)
from ai.parser.marking.words import NOTHING, Word, classes

_CHANGES = (Do.SET, Do.DELETE, Do.STOP, Do.UNDO, Do.CREATE, Do.CLOSE, Do.SHOW)
_RELATIVE = (Ask.WHERE, Ask.WHEN, Ask.WHO)
_AMBIGUOUS = (*_CHANGES, *_RELATIVE, Who.NAME, Did.SOLD, Figure.TIMES)
_LONGEST_STARRED = 3


def in_their_places(words: Sequence[Word]) -> list[Word]:
    return [_without(word, _ruled_out(words, word)) if word.has(*_AMBIGUOUS) else word for word in words]


def _ruled_out(words: Sequence[Word], word: Word) -> Sequence[Mark]:
    before = words[word.index - 1] if word.index else NOTHING
    after = words[word.index + 1] if word.index + 1 < len(words) else NOTHING
    if word.has(*_CHANGES) and _is_a_noun(word, before):
        return _CHANGES
    if word.has(*_RELATIVE) and before.has(CATEGORY, Type) and after.has(Ref.ME, Owe):  # "a card where I owe 70"
        return _RELATIVE
    if word.has(Did.SOLD) and after.has(Who.RELATIVE) and not after.via:  # "بعت الواد" is "I sent the boy".
        return Did.SOLD, INCOME
    if word.has(Figure.TIMES) and word.has(Mod.MEANT) and len(words) > _LONGEST_STARRED:  # "*60" corrects.
        return [Mod.MEANT]
    return _of_a_name(words, word) if word.has(Who.NAME) else ()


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
