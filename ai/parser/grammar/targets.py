"""Which saved entry some words mean: "the second one", "التاكسي", "yesterday's 50"."""

from collections.abc import Sequence
from decimal import Decimal

from rapidfuzz.distance import OSA

from ai.context import Context
from ai.intents.entries import EntryRef
from ai.parser.clause import Clause
from ai.parser.cues import (
    AMOUNT,
    CATEGORY,
    CATEGORY_NAME,
    DEBTOR,
    INCOME,
    NUMBER,
    ORDINAL,
    UNKNOWN,
    Did,
    Do,
    Figure,
    Link,
    Metric,
    Mod,
    Noun,
    Ref,
    Who,
)
from ai.parser.marking.words import Word
from locales.folding import fold
from storage.calendar import Period
from storage.records import Entry

THINGS = (CATEGORY, INCOME, CATEGORY_NAME)
_LONG_WORD = 7


def in_mind(context: Context) -> Sequence[Entry]:
    return context.about or context.dialogue.entries or context.dialogue.focus


def was_saved_twice(context: Context) -> bool:
    latest = [
        (entry.kind, entry.amount, entry.note, entry.source_id, entry.target_id) for entry in in_mind(context)[-2:]
    ]
    return len(latest) == 2 and latest[0] == latest[1]


def target(about: Clause, denied: Sequence[Decimal] = ()) -> EntryRef:
    """`denied` are amounts that it is said to have wrongly. With nothing set, it is the one last spoken of."""
    context = about.context
    if len(context.about) == 1:
        return EntryRef(id=context.about[0].id)
    if placed := _by_place(about):
        return placed
    if entry := recent(about, denied):
        return EntryRef(id=entry.id)
    things = about.without(Ref, Did, Do, Mod, Metric, Noun.ENTRY, Noun.SPENDING, Noun.INCOME, Who.TITLE)
    thing = things.first(*THINGS, Who, DEBTOR) or things.first(UNKNOWN)
    return EntryRef(
        words=about.of([thing]).name if thing and not thing.has(CATEGORY_NAME) else None,
        category=(thing.marks.get(CATEGORY_NAME) or thing.marks.get(CATEGORY)) if thing else None,
        amount=about.amount,
        period=Period(about.date, about.date) if about.date else None,
        latest=about.has(Ref.LAST),
    )


def pair(about: Clause) -> list[EntryRef]:
    """The two latest in mind, if it says "both" or "the last two"."""
    is_two = about.has(Ref.BOTH) or (about.has(Ref.LAST) and (about.has(Mod.TWO) or about.amount == 2))
    latest = in_mind(about.context)[-2:] if is_two and not about.has(*THINGS) else ()
    return [EntryRef(id=entry.id) for entry in latest] if len(latest) == 2 else []


def recent(about: Clause, denied: Sequence[Decimal] = ()) -> Entry | None:
    """The latest entry in mind that has one of these words in its note, and this amount and day if they are given."""
    things = [*about.all(*THINGS, UNKNOWN, Who, DEBTOR), *(word for word in about if _is_a_transfer(about, word))]
    amounts = denied or [word[AMOUNT].value for word in about.all(AMOUNT)]
    fitting = (
        entry
        for entry in reversed(in_mind(about.context))
        if (not things or any(_names(about, word, entry) for word in things))
        and (not amounts or entry.amount.amount in amounts)
        and about.date in (None, entry.date)
    )
    return next(fitting, None) if things or amounts else None


def _is_a_transfer(about: Clause, word: Word) -> bool:
    """As a noun: "the transfer", "السحبة"."""
    has_article = about.sentence.text(word.start).startswith("ال") or about.beside(word, -1).has(Link.THE, Ref.LAST)
    return has_article and word.has(Noun.TRANSFERS, Did.MOVED, Did.WITHDREW)


def _names(about: Clause, word: Word, entry: Entry) -> bool:
    if _is_a_transfer(about, word):
        return entry.kind == "transfer"
    tokens = about.sentence.tokens[word.start : word.end]
    note = fold(entry.note)
    is_in_note = any(_is_in(note, stem) for token in tokens for _, stem in token.readings)
    debts = {debt.id for debt in about.context.debts if debt.name == word.marks.get(DEBTOR)}
    is_theirs = not debts.isdisjoint((entry.source_id, entry.target_id))
    return is_in_note or is_theirs or (word.has(CATEGORY_NAME) and word[CATEGORY_NAME] == entry.category)


def _is_in(note: str, stem: str) -> bool:
    """In a long word, either may have a slip."""
    is_near = len(stem) >= _LONG_WORD and any(OSA.distance(stem, word) == 1 for word in note.split())
    return is_near or (len(stem) > 2 and stem in note)


def _by_place(about: Clause) -> EntryRef | None:
    """ "The last one" is the latest entry, unless it says that it means the list's."""
    if about.has(*THINGS):
        return None
    if about.has(Ref.BEFORE_LAST):
        earlier = in_mind(about.context)[-2:-1]
        return EntryRef(id=earlier[0].id) if earlier else EntryRef(numbers=(-2,))
    listed, number = about.context.dialogue.listed, about.get(NUMBER)
    if number and (about.has(Figure.LABEL) or (about.only(AMOUNT) and about.amount in range(1, len(listed) + 1))):
        return EntryRef(numbers=(int(number.value),))
    place = about.get(ORDINAL) or (-1 if about.has(Ref.LAST) else None)
    return EntryRef(numbers=(place,)) if place and (about.has(Noun.LIST) or place != -1) else None
