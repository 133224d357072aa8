"""A new sum or day for the entry just saved, whatever the chatter around it: "what am I saying, it was 4, not 3"."""

from decimal import Decimal

from ai.intents.debts import RecordDebt
from ai.intents.entries import CorrectEntry, RecordEntry
from ai.parser.clause import Clause
from ai.parser.cues import (
    AMOUNT,
    DATE,
    DEBTOR,
    ORDINAL,
    PAST,
    UNKNOWN,
    Ask,
    Did,
    Do,
    Doubt,
    Figure,
    Link,
    Metric,
    Mod,
    Noun,
    Pause,
    Ref,
    Talk,
    Topic,
    Who,
)
from ai.parser.grammar.mentions import ACCOUNT_WORDS
from ai.parser.grammar.targets import THINGS, recent
from ai.parser.marking.words import NOTHING, Word

_OTHER_BUSINESS = (Noun.BUDGET, Noun.BALANCE, Noun.NOTE, Did.LENT, Did.BORROWED, Doubt.CONDITION, *ACCOUNT_WORDS)
_NO_NAMES = (Ask, Link, Ref, DEBTOR)  # "ايه", "على" and "منه" are names too.
_NEAR = Decimal(2)  # times the old sum, either way


def restatement(clause: Clause) -> CorrectEntry | None:
    dialogue = clause.context.dialogue
    is_fresh = dialogue.entries and isinstance(dialogue.last, RecordEntry | CorrectEntry | RecordDebt)
    if not is_fresh or clause.context.about or clause.has(*_OTHER_BUSINESS) or not clause.has(UNKNOWN, Who, Ask):
        return None
    named = recent(clause.of(clause.all(*THINGS, DEBTOR)))
    is_of_another = named not in (None, dialogue.entries[-1]) or clause.without(*_NO_NAMES).has(Who.NAME)
    if is_of_another or clause.without(Ref).has(ORDINAL):
        return None
    return _of_the_day(clause) if clause.has(DATE) else _of_the_sum(clause, dialogue.entries[-1].amount.amount)


def _of_the_day(clause: Clause) -> CorrectEntry | None:
    """It ends in "it was" and the day."""
    day = clause.all(DATE)[-1]
    *_, doer, verb = (NOTHING, NOTHING, *clause.before(day).without(Talk.FILLER, Mod.MEANT))
    is_of_it = doer.has(Ref.IT) and verb.has(Mod.WAS) and not clause.after(day).without(Talk, Pause)
    is_put_right = (len(clause.all(DATE)) > 1 or clause.has(Mod.MEANT)) and not _speaks_of_more(clause)
    date = clause.of([day]).date
    return CorrectEntry(date=date) if date and is_of_it and is_put_right and not clause.has(AMOUNT, Ask.MARK) else None


def _of_the_sum(clause: Clause, old: Decimal) -> CorrectEntry | None:
    sums = [word for word in clause if word.has(AMOUNT)]
    others = [word for word in sums if word[AMOUNT].value != old]
    if len(others) != 1 or not (new := clause.of(others)).amount:
        return None
    told = clause.piece(others[0])
    if told.has(Ask.MARK, Do.SUBTRACT) or clause.beside(others[0], 1).has(Do.MORE):
        return None
    is_denied = any(word.follows(Link.NOT) for word in sums if word not in others)
    is_a_slip = clause.has(Talk.NO, Talk.SORRY) or bool(new.amount % 1)
    has_slipped = is_a_slip and told.only(AMOUNT) and _digits(new.amount) == _digits(old)
    is_put_right = is_denied or has_slipped or _is_put_in_its_place(clause, others[0], old)
    return CorrectEntry(amount=new.amount, currency=new.currency) if is_put_right else None


def _speaks_of_more(clause: Clause) -> bool:
    """Of another purchase, thing or person, which "it" may then mean."""
    things = clause.of(clause.without(Noun.BILL, Did).all(*THINGS))
    is_a_purchase = clause.without(Mod.WAS, Did.COUNTED).has(Did.BOUGHT, Did.GOT, Did.WENT, Doubt.PRICE)
    return is_a_purchase or clause.without(*_NO_NAMES).has(Who) or (bool(things) and not recent(things))


def _is_put_in_its_place(clause: Clause, amount: Word, old: Decimal) -> bool:
    """By "I mean 70" or "make it 70". A mere "…it came to 70" must also be near the old sum."""
    told = clause.piece(amount)
    if told.after(amount).has(*THINGS, Who, UNKNOWN) or told.has(Doubt.PLAN):
        return False
    *_, doer, verb = (NOTHING, NOTHING, *told.before(amount).without(Talk.FILLER, Link.BY))
    if verb.has(Mod.MEANT) or (verb.has(Ref.IT) and (verb.has(Do.SET) or doer.has(Do.SET))):
        return True
    # Arabic needs no "it", but a noun with the article may be the subject: "الحر كان 45".
    has_a_subject = doer.prefix.endswith("ال") and not told.before(doer).has(PAST, Did.COUNTED)
    is_of_it = doer.has(Ref.IT, Noun.BILL) or not (told.sentence.text(verb.start).isascii() or has_a_subject)
    is_said = verb.has(Ref.THEY, Metric.TOTAL) or (verb.has(Mod.WAS, Did.COST) and is_of_it)
    is_of_another = told.has(Topic, Figure.LABEL) or _speaks_of_more(clause)
    return is_said and not is_of_another and old / _NEAR <= amount[AMOUNT].value <= old * _NEAR


def _digits(amount: Decimal) -> tuple[int, ...]:
    """Without its point and its last zeros."""
    return amount.normalize().as_tuple().digits
