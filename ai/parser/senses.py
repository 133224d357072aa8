"""Senses that a word cannot have where it stands: "the end" is no order, and "كريم 30" no person."""

from collections.abc import Sequence
from dataclasses import replace

from ai.parser.cues import CATEGORY, DEBTOR, UNKNOWN, Cue, Did, Do, Doubt, Link, Mark, Owe, Who
from ai.parser.words import NOTHING, Word, classes

_CHANGES = (Do.SET, Do.DELETE, Do.STOP, Do.UNDO, Do.CREATE, Do.CLOSE)


def in_their_places(words: Sequence[Word]) -> list[Word]:
    is_of_people = any(word.has(Did, Owe, Do, Doubt) and not word.has(Did.BOUGHT, Did.WENT) for word in words)
    return [
        _without(word, _ruled_out(word, before, is_of_people=is_of_people))
        for before, word in zip([NOTHING, *words], words, strict=False)
    ]


def _ruled_out(word: Word, before: Word, *, is_of_people: bool) -> Sequence[Mark]:
    if word.has(*_CHANGES) and _is_a_noun(word, before):
        return _CHANGES
    if word.has(Who.NAME) and word.has(CATEGORY):
        is_a_person = word.has(DEBTOR) or word.follows(Link.TO, Link.WITH) or (is_of_people and not word.via)
        return [CATEGORY] if is_a_person else () if is_of_people else [Who.NAME]
    return [Who.NAME] if word.has(Who.NAME) and word.prefix.endswith("ال") else ()


def _is_a_noun(word: Word, before: Word) -> bool:
    """No verb follows an article, or a preposition of place."""
    return before.has(Link.THE, Link.FROM, Link.IN) and not before.has(Who) and not word.opens_a_piece


def _without(word: Word, senses: Sequence[Mark]) -> Word:
    if not senses:
        return word
    kept = {mark: value for mark, value in word.marks.items() if mark not in senses and not _is_a_class(mark)}
    return replace(word, marks=kept | classes(kept) if kept else {UNKNOWN: None})


def _is_a_class(mark: Mark) -> bool:
    return isinstance(mark, type) and issubclass(mark, Cue)
