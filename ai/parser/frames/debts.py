"""Loans, repayments, shared bills, and who owes whom."""

from decimal import Decimal

from ai.intents.debts import Direction, RecordDebt, ShowDebts, SplitBill
from ai.intents.talk import NotUnderstood
from ai.parser.clause import Clause
from ai.parser.cues import (
    AMOUNT,
    CATEGORY,
    DEBTOR,
    INCOME,
    UNKNOWN,
    Ask,
    Did,
    Do,
    Doubt,
    Link,
    Metric,
    Mod,
    Noun,
    Owe,
    Pause,
    Ref,
    Type,
    Who,
)
from ai.parser.doubts import doubt, subject
from ai.parser.frames.entries import refusal
from ai.parser.mentions import ACCOUNT_WORDS, listed, paid_with, people
from ai.parser.notes import category, note
from ai.parser.words import Word
from storage.money import Money

_LOANS = (Did.LENT, Did.BORROWED, Did.LENT_ME, Did.THEY_BORROWED)
_GIVING = (Did.GAVE, Did.PAID, Did.MOVED)
_GETTING = (Did.GOT, Did.EARNED, Did.RECEIVED)
_RETURNING = (Did.RETURNED, Did.SETTLED, Did.THEY_PAID)


def debt(clause: Clause) -> RecordDebt | NotUnderstood | None:
    person = _person(clause)
    direction = _direction(clause, person)
    is_theirs = clause.has(Did.THEY_PAID)
    if direction is None or doubt(
        clause.of(word for word in clause if not (is_theirs and word.has(Doubt.SOMEONE_ELSE)))
    ):
        return None
    if clause.strays > (5 if clause.has(AMOUNT) else 2):
        return None
    is_repayment = direction.startswith("repaid")
    return refusal(clause) or RecordDebt(
        direction=direction,
        person=person,
        amount=clause.amount or (_half(clause, person) if is_repayment else None),
        currency=clause.currency,
        in_full=is_repayment and not clause.has(AMOUNT) and not clause.has(Mod.PART, Mod.HALF),
        date=clause.date,
        account=paid_with(clause) if clause.has(*ACCOUNT_WORDS) else None,
        note=note(clause.of(clause.all(CATEGORY)).without(Who, DEBTOR)),
    )


def split(clause: Clause) -> SplitBill | None:
    """The names are those after "with" or "between", or else all that it has."""
    is_split = clause.has(Did.SPLIT) and not clause.has(Noun.INSTALMENT)
    plain = (
        clause.without(Did.SPLIT, Doubt.SOMEONE_ELSE)
        if clause.has(Did.PAID, Did.BOUGHT)
        else clause.without(Doubt.SOMEONE_ELSE, Doubt.WISH)
    )
    if not is_split or doubt(plain.without(Ask.MARK) if clause.opens_with(Did.SPLIT) else plain):
        return None
    payer = _payer(clause)
    names = list(dict.fromkeys([*filter(None, [payer]), *_company(clause)]))
    if not names and not (clause.has(AMOUNT) and clause.has(CATEGORY)):
        return None
    bill = clause.of(clause.all(CATEGORY)).without(Who, DEBTOR)
    return SplitBill(
        amount=clause.amount,
        currency=clause.currency,
        people=tuple(names),
        payer=payer,
        category=category(bill),
        date=clause.date,
        account=paid_with(clause),
        note=note(bill),
    )


def show_debts(clause: Clause) -> ShowDebts | None:
    if clause.has(AMOUNT, Ask.HOW, Ask.WHY, Doubt.PLAN, Do.DELETE) or clause.has(Type) or clause.strays > 2:
        return None
    is_asked = clause.has(Ask, Do.SHOW, Metric, Mod.LEFT)
    is_owed = clause.has(Owe) and not clause.has(
        Did.PAID, Noun.SPENDING, Noun.BUDGET, Noun.RECURRING, Noun.INSTALMENT, Noun.GOAL
    )
    is_with = clause.has(DEBTOR) and clause.has(
        Mod.LEFT, Noun.BALANCE, Noun.ACCOUNT, Mod.HAS, *_RETURNING, Did.RETURNED_TO_ME
    )
    if (is_asked and (is_owed or is_with or clause.has(*_LOANS))) or (
        clause.has(Noun.LOAN) and (clause.has(Do.SHOW) or not clause.has(Did, CATEGORY))
    ):
        names = people(clause.without(UNKNOWN) if clause.has(Ask.WHO, Noun.LOAN) else clause)
        is_pointed_at = clause.has(Ref.THEM, Owe.TO_ME) and not clause.has(
            Ask.WHO, Noun.LOAN, Metric.TOTAL, Ref.ALL, Who.RELATIVE
        )
        in_focus = clause.context.dialogue.person if is_pointed_at else None
        known = [name for name in names if clause.has(DEBTOR, Who.NAME)]
        return ShowDebts(person=next(iter(known), None) or listed(clause, "people") or in_focus)
    return None


def _direction(clause: Clause, person: str | None) -> Direction | None:
    is_theirs = subject(clause) is not None
    if clause.has(Did.LENT_ME):
        return "borrowed"
    if clause.has(Did.THEY_BORROWED) or (clause.has(Did.BORROWED) and is_theirs):
        return "lent" if clause.has(Ref.ME) else None
    if clause.has(Did.BORROWED):
        return "borrowed"
    if clause.has(Did.LENT):
        return None if is_theirs else "borrowed" if clause.via(Link.FROM).has(Who, DEBTOR) else "lent"
    if person is None:
        return None
    owed = _owed(clause, person)
    if repayment := _repayment(clause, owed, is_theirs=is_theirs):
        return repayment
    if clause.has(Noun.LOAN) and not clause.has(Noun.INSTALMENT, Owe) and not clause.head.has(Link.ON):
        is_mine = clause.has(*_GETTING) or clause.via(Link.FROM).has(Who, DEBTOR, UNKNOWN)
        is_taken_from_me = is_theirs and clause.has(Did.COST)
        return "borrowed" if is_mine and not is_taken_from_me else "lent"
    return _owing(clause) or _plain_repayment(clause, owed, is_theirs=is_theirs)


def _repayment(clause: Clause, owed: int, *, is_theirs: bool) -> Direction | None:
    """Said to be one. A shop that gives money back makes a refund, so the person must be known as one."""
    is_someone = owed != 0 or clause.has(Who, DEBTOR)
    has_goods = any(not word.has(Who, DEBTOR) for word in clause.all(CATEGORY)) and not owed
    if (not is_someone and clause.strays != 1) or has_goods:
        return None
    is_back = clause.has(Mod.BACK) or (clause.has(Noun.LOAN, Owe) and bool(owed) and not clause.has(Ref.AGAIN))
    if clause.has(Did.RETURNED_TO_ME) or (is_back and clause.has(*_GETTING) and owed >= 0):
        return "repaid_by_them"
    is_returned = (clause.has(Did.RETURNED) and is_someone) or (clause.has(*_RETURNING) and bool(owed))
    if is_returned or (is_back and clause.has(*_GIVING) and (owed <= 0 or is_theirs or clause.has(Mod.BACK))):
        is_by_them = (
            is_theirs
            or (clause.has(Did.THEY_PAID) and not clause.has(Did.SETTLED))
            or (owed > 0 and not clause.has(AMOUNT))
        )
        return "repaid_by_them" if is_by_them else "repaid_by_user"
    return None


def _plain_repayment(clause: Clause, owed: int, *, is_theirs: bool) -> Direction | None:
    """Money that passes between the user and someone with an open debt, for nothing that is named, repays it."""
    if any(not word.has(Who, DEBTOR) for word in clause.all(CATEGORY, INCOME)):
        return None
    if owed > 0 and (clause.has(*_GETTING) or (is_theirs and clause.has(*_GIVING))):
        return "repaid_by_them"
    if owed > 0 and clause.has(Did.GAVE) and clause.has(Ref.AGAIN):
        return "lent"
    return "repaid_by_user" if owed < 0 and clause.has(*_GIVING) and not is_theirs else None


def _owing(clause: Clause) -> Direction | None:
    """ "Sam owes me 420", "عليا 300 لكريم"."""
    if clause.has(Did, Type.CARD) or not clause.has(AMOUNT) or clause.strays > 1 + clause.has(Who, DEBTOR):
        return None
    if clause.has(Owe.TO_ME):
        return None if len(people(clause)) > 1 else "they_owe"
    is_on_me = clause.has(Owe.BY_ME) or (clause.head.has(Link.ON) and clause.via(Link.TO).has(Who, DEBTOR))
    return "user_owes" if is_on_me else None


def _person(clause: Clause) -> str | None:
    """The one named, else the one in focus if it says "him" or, as a verb with no subject does, implies it."""
    is_pointed_at = clause.has(Ref.THEM) or any(word.has(Ref.IT) for word in clause.all(*_LOANS))
    is_implied = clause.has(Did.RETURNED_TO_ME, Did.LENT_ME, Did.THEY_PAID) or (
        clause.has(*_LOANS) and clause.has(Ref.AGAIN)
    )
    in_focus = clause.context.dialogue.person if is_pointed_at or is_implied else None
    names = people(clause.without(UNKNOWN) if in_focus and is_pointed_at else clause)
    # Right after "lent" or before "owes", even the word for a thing is a name.
    after_verb = [clause.beside(verb, 1) for verb in clause.all(Did.LENT, Did.BORROWED)]
    after_verb += (
        [clause.head]
        if clause.beside(clause.head, 1).has(Owe) and clause.has(AMOUNT) and not clause.head.prefix
        else []
    )
    return next(iter(names), None) or in_focus or clause.of(word for word in after_verb if word.has(CATEGORY)).name


def _owed(clause: Clause, person: str) -> int:
    """Above zero if they owe the user, and below if the user owes them."""
    return next((debt.balance.minor for debt in clause.context.debts if debt.name == person and debt.balance), 0)


def _half(clause: Clause, person: str | None) -> Decimal | None:
    owed = next((debt.balance for debt in clause.context.debts if debt.name == person and debt.balance), None)
    return Money(abs(owed.minor) // 2, owed.currency).amount or None if owed and clause.has(Mod.HALF) else None


def _payer(clause: Clause) -> str | None:
    verb = clause.first(Did.PAID, Did.THEY_PAID)
    lead = clause.piece(verb).before(verb).words[-1:] if verb else ()
    payer = [word for word in lead if word.has(Who, DEBTOR, UNKNOWN) and not word.via]
    if not payer and verb and verb.has(Did.THEY_PAID):
        payer = clause.after(verb).until(Pause, Link.WITH).all(Who, DEBTOR)[:1]
    return next(iter(people(clause.of(payer))), None)


def _company(clause: Clause) -> list[str]:
    """Unknown words are names too, in the row that follows "with", "me" or "split"."""
    names: list[Word] = []
    is_in_row = False
    for word in clause:
        before = clause.beside(word, -1)
        is_joined = (
            word.prefix == "و"
            or before.has(Link.AND, Link.WITH, Pause.COMMA)
            or (before.has(Ref.ME) and clause.beside(before, -1).has(Pause, Link))
        )
        is_unlisted = word.has(UNKNOWN) or (word.has(CATEGORY) and before.has(Link.WITH, Ref.ME, Who, UNKNOWN))
        if is_in_row and is_joined and is_unlisted and not before.has(Who.TITLE):
            names.append(word)
        goes_on = word in names[-1:] or word.has(Who, DEBTOR, Link.AND, Link.THE, Pause.COMMA)
        is_in_row = word.has(Link.WITH, Ref.ME, Did.SPLIT) or (is_in_row and goes_on)
    sharing = clause.of(word for word in clause if not word.follows(Link.TO, Link.FOR, Link.OF)).without(UNKNOWN)
    return [*people(sharing), *filter(None, (clause.of([word]).name for word in names))]
