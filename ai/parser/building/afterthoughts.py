"""Amending or dropping what was set a moment ago, where that is no entry: "no, make it 1000", "delete it"."""

import re
from decimal import Decimal

from ai.intents import Intent
from ai.intents.accounts import OpenAccount, RenameAccount, SetBalance, ShowAccount
from ai.intents.debts import ShowDebts
from ai.intents.entries import Exchange, Undo
from ai.intents.memory import Forget, Remember
from ai.intents.plans import (
    AddRecurring,
    AddReminder,
    AddToGoal,
    JoinGamiya,
    RemoveBudget,
    SaveShortcut,
    SetBudget,
    SetGoal,
    SetPayday,
    ShowBudgets,
)
from ai.intents.questions import SetRate
from ai.parser.building.answers import balance
from ai.parser.building.clause import Built, Clause, UnreadableError, given
from ai.parser.building.days import coming, day_of_month, deadline
from ai.parser.building.mentions import category_meant
from ai.parser.building.sums import adjusted, currency, total
from storage.books.rates import rate_paid

Plan = SetBudget | SetGoal | SaveShortcut | AddToGoal | AddRecurring | JoinGamiya

_FIGURE = re.compile(r"\d+(?:[.,]\d+)*")


def amended(clause: Clause) -> Built | None:
    """None if what was done last is an entry, or nothing that has a value."""
    last = clause.last
    if isinstance(last, OpenAccount | RenameAccount | SetBalance):
        return _of_an_account(last, clause)
    if isinstance(last, Plan):
        return _of_a_plan(last, clause)
    match last:
        case SetRate():
            return _again(clause, last, rate=total(clause))
        case SetPayday():
            return SetPayday(day=day_of_month(clause.phrase("day", "amount")))
        case AddReminder() if day := coming(clause.phrase("day")):
            return _again(clause, last, date=day.start)
        case Remember(text=str(text)):
            return _again(clause, last, text=_with_another_figure(text, clause))
        case Exchange() if amount := total(clause):
            return _of_an_exchange(last, amount, clause)
    return _of_what_was_shown(last, amount) if (amount := total(clause)) else None


def _of_what_was_shown(last: Intent | None, amount: Decimal) -> Intent | None:
    match last:
        case ShowBudgets(category=str()):
            return SetBudget(category=last.category, amount=amount)
        case ShowAccount():
            return SetBalance(account=last.account, balance=amount)
        case ShowDebts():
            raise UnreadableError  # It disputes the debt, and not the entry before that.
    return None


def _of_a_plan(last: Plan, clause: Clause) -> list[Intent]:
    amount, when = total(clause), clause.phrase("day")
    if isinstance(last, SetBudget) and last.change and amount:
        is_the_new_sum = clause.whole.has("link.to")
        change = None if is_the_new_sum else amount.copy_sign(last.change)
        return _again(clause, last, amount=amount if is_the_new_sum else None, change=change)
    said = given(
        amount=amount or (last.amount and adjusted(last.amount, clause)),
        currency=currency(clause),
        category=category_meant(clause.phrase("category", "note")),
        by=deadline(when),
        day=day_of_month(when),
        name=clause.name("name"),
    )
    return _again(clause, last, **{name: value for name, value in said.items() if name in type(last).model_fields})


def dropped(last: Intent | None) -> Intent | None:
    """ "It" is what was just set, and not the entry before that."""
    match last:
        case SetBudget(amount=None) | SetGoal() | AddToGoal() | AddRecurring() | AddReminder() | SaveShortcut():
            return Undo()
        case OpenAccount() | JoinGamiya():
            return Undo()
        case SetBudget():
            return RemoveBudget(category=last.category)
        case Remember():
            return Forget()
    return None


def _again(clause: Clause, last: Intent, **changes: object) -> list[Intent]:
    """Undo takes back a whole message, so what else it did must be done again: only the like of it can be."""
    revised, others = type(last).model_validate(dict(last) | changes), clause.context.dialogue.with_last
    if revised == last or any(other.key != last.key for other in others):
        raise UnreadableError
    if isinstance(revised, SetBudget) and revised.change:  # Both sides of a move between budgets change.
        others = [other.model_copy(update={"change": -revised.change}) for other in others]
    return [Undo(), *others, revised]


def _of_an_account(last: OpenAccount | RenameAccount | SetBalance, clause: Clause) -> Built | None:
    if name := clause.name("name"):
        return RenameAccount(name=name)
    if isinstance(last, RenameAccount):
        return None
    said = given(balance=balance(clause, is_a_card=(last.balance or 0) < 0), currency=currency(clause))
    if isinstance(last, OpenAccount) and said.keys() == {"balance"}:
        return SetBalance(balance=said["balance"], opening=True)
    return _again(clause, last, **said)


def _with_another_figure(fact: str, clause: Clause) -> str:
    """If the fact has just one, there is no doubt which is meant."""
    figures = _FIGURE.findall(clause.phrase("amount", "day").text)
    if len(figures) != 1 or len(_FIGURE.findall(fact)) != 1:
        raise UnreadableError
    return _FIGURE.sub(figures[0], fact)


def _of_an_exchange(last: Exchange, amount: Decimal, clause: Clause) -> Built | None:
    """The figure is the one in its currency, or else the one that it is nearest to."""
    entry = next(iter(clause.context.dialogue.entries[-1:]), None)
    if entry is None or entry.received is None:
        return None
    paid, got, code = entry.amount, entry.received, currency(clause)
    if code not in (None, paid.currency, got.currency):
        return _again(clause, last, amount=amount, currency=code)
    figures = {"amount": paid.amount, "received": got.amount, "rate": rate_paid(entry).price}
    nearest = min(figures, key=lambda field: max(amount / figures[field], figures[field] / amount))
    by_currency = {paid.currency: "amount", got.currency: "received"}
    field = "rate" if clause.whole.has("noun.rate") else by_currency.get(code or "", nearest)
    # The foreign sum is what was counted, so it is the other one that follows from a rate.
    is_bought = paid.currency == clause.context.book.currency
    kept = {"amount": None, "received": got.amount} if is_bought else {"amount": paid.amount, "received": None}
    is_at_a_rate = field == "rate" or (last.rate and kept[field])
    return _again(clause, last, **(kept if is_at_a_rate else {**figures, "rate": None}) | {field: amount})
