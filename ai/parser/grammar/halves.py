"""The two halves of a correction: which entry, and what it should be."""

from ai.parser.clause import Clause
from ai.parser.cues import (
    AMOUNT,
    CURRENCY,
    DATE,
    DEBTOR,
    ORDINAL,
    PERIOD,
    UNKNOWN,
    Do,
    Doubt,
    Link,
    Mod,
    Noun,
    Ref,
    Talk,
    Who,
)
from ai.parser.grammar.mentions import ACCOUNT_WORDS
from ai.parser.grammar.targets import THINGS, in_mind, recent
from ai.parser.marking.words import NOTHING, Word

POINTERS = (ORDINAL, Ref.LAST, Ref.BEFORE_LAST, Noun.ENTRY)
_VALUES = (AMOUNT, DATE, PERIOD, CURRENCY, *THINGS, *ACCOUNT_WORDS, UNKNOWN, Who, DEBTOR, Noun.INCOME)


def from_the_pronoun(clause: Clause) -> Clause:
    """Without a story before "it was actually 54", unless that names an entry."""
    amount = clause.first(AMOUNT)
    lead = clause.before(amount).without(Mod.WAS, Mod.MEANT, Talk.FILLER, Link.BY) if amount else clause.of(())
    if (
        len(lead) < 2
        or not lead.words[-1].has(Ref.IT, Noun.AMOUNT)
        or lead.words[-2].has(*THINGS)
        or not in_mind(clause.context)
    ):
        return clause
    story = clause.before(lead.words[-1])
    is_idle = story.has(UNKNOWN, Doubt, Link.NOT) and not recent(story.without(UNKNOWN)) and not story.has(DATE)
    is_plain = clause.since(lead.words[-1]).has(Mod.MEANT, Link.NOT, Noun.AMOUNT) and clause.has(
        Mod.MEANT, Link.NOT, Talk.SORRY
    )
    return clause.since(lead.words[-1]) if is_idle and is_plain else clause


def halves(clause: Clause) -> tuple[Clause, Clause]:
    """The words that say which entry, and those that say what it should be: "the taxi | was 60"."""
    last_value = next(reversed(clause.all(*_VALUES)), NOTHING)
    pivots = [word for word in clause if _is_pivot(word) and word.index <= last_value.index]
    named = clause.first(*THINGS, *POINTERS) or clause.until(Mod.WAS, Link.NOT).first(DEBTOR)
    pivot = next((word for word in pivots if _is_reset(word) or (named and word.index > named.index)), None)
    if named and not pivot and _is_the_target(clause, named) and (named is not last_value or clause.has(AMOUNT)):
        return clause.of([named]), clause.of(word for word in clause if word is not named)
    pivot = pivot or next(iter(pivots), clause.head)
    return clause.before(pivot), clause.since(pivot)


def _is_pivot(word: Word) -> bool:
    is_linked = word.has(Link.TO) or (word.follows(Link.TO) and bool(word.prefix))
    return is_linked or _is_reset(word) or word.has(Mod.WAS, Mod.IS, Mod.MEANT)


def _is_reset(word: Word) -> bool:
    """As "خليها" and "حطها" are: what follows is the new value."""
    return word.has(Do.SET, Do.ADD) and word.has(Ref.IT)


def _is_the_target(clause: Clause, named: Word) -> bool:
    """It names an entry in mind, or is what is to be changed: "عدل التاكسي 55"."""
    is_object = clause.has(Do.SET) and clause.before(named).only(Do.SET, Noun.AMOUNT) and not clause.has(Ref.IT)
    is_known = named.has(*POINTERS) or recent(clause.of([named])) is not None
    return (is_object or is_known) and not (named.follows(Link.IN, Link.ON) and not clause.has(AMOUNT))
