"""What a correction says that an entry should be."""

from datetime import date
from decimal import Decimal
from typing import Any

from ai.intents.entries import Kind
from ai.parser.clause import Clause
from ai.parser.cues import (
    AMOUNT,
    CATEGORY_NAME,
    DEBTOR,
    PERIOD,
    UNKNOWN,
    Did,
    Do,
    Link,
    Mod,
    Noun,
    Owe,
    Pause,
    Ref,
    Who,
)
from ai.parser.grammar.days import entry_day
from ai.parser.grammar.mentions import ACCOUNT_WORDS, mentions, paid_with, people
from ai.parser.grammar.notes import category, note
from ai.parser.grammar.targets import THINGS
from storage.records import Entry

_WEEK = 7


def new_note(clause: Clause) -> dict[str, Any]:
    marker = clause.first(Noun.NOTE)
    text = clause.after(marker).trimmed(Link.TO, Pause, Mod.IS, Do.SET, Mod.MEANT).name if marker else None
    return {"note": text} if text else {}


def changes_in(change: Clause, entry: Entry | None) -> dict[str, Any]:
    new = with_new_amount(change, entry.amount.amount if entry else None)
    changes = {"kind": _kind(change), "amount": new.amount, "currency": new.currency, "date": _new_day(change)}
    what = change.without(Noun.CATEGORY, Mod.MEANT, Noun.SPENDING, Noun.INCOME)
    if "transfer" in (changes["kind"], entry and entry.kind):
        towards = (Link.TO, Link.IN, Link.ON)
        changes |= {"to_account" if one.follows(*towards) else "account": one.ref() for one in mentions(change)}
    elif entry and entry.kind == "loan":
        changes |= {"account": paid_with(change), "person": _new_person(what, has_a_sum=bool(new.amount))}
    else:
        is_income = (changes["kind"] or (entry and entry.kind)) == "income"
        changes |= {"account": paid_with(change), **_new_purpose(what, is_income=is_income)}
    return {field: value for field, value in changes.items() if value is not None}


def _new_person(what: Clause, *, has_a_sum: bool) -> str | None:
    """Of the words that might be a name, the one beside the name that is denied."""
    denied = next((word for word in what if word.follows(Link.NOT) and word.has(Who, DEBTOR, UNKNOWN)), None)
    near = what.piece(denied) if denied else what
    told = near if near.has(Who, DEBTOR, UNKNOWN) else what
    is_chatter = not denied and len(told.all(UNKNOWN, Who.RELATIVE)) > 1  # "ده راجل محترم"
    is_named = told.has(Who.NAME, DEBTOR) or (not is_chatter and (told.has(Who) or not has_a_sum))
    return next(iter(people(told)), None) if is_named else None


def _new_day(change: Clause) -> date | None:
    """ "It's from Monday" reads as the days since then, and means the first of them."""
    since = change.get(PERIOD) if change.has(Mod.WAS, Mod.IS, Ref.IT) else None
    is_a_few_days = since and (since.days == 1 or (since.end == change.context.calendar.today and since.days <= _WEEK))
    return entry_day(change) or (since.start if since and is_a_few_days else None)


def _new_purpose(what: Clause, *, is_income: bool) -> dict[str, str | None]:
    """A category by its own name leaves the note as it was. Another thing replaces it."""
    if not what.has(*THINGS):
        return {"category": _new_category(what)}
    if named := what.get(CATEGORY_NAME):
        return {"category": named}
    found = category(what, income=is_income)
    is_filed = what.has(Do) and what.via(Link.IN, Link.ON).has(*THINGS)
    return {"category": found, "note": note(what) or None if found and not is_filed else None}


def _new_category(what: Clause) -> str | None:
    """One that the book does not have yet: "put that under pets"."""
    is_filed = what.has(Do.SET, Do.ADD) and what.strays == 1 and what.only(Do, Did.PUT, UNKNOWN)
    return what.of(what.via(Link.ON, Link.IN).all(UNKNOWN)).name if is_filed else None


def adjusted_amount(clause: Clause, entry: Entry) -> Decimal | None:
    """After "add 10 to that for the tip", "it was 10 more" or "نقص منها 20"."""
    clause = clause.until(Link.FOR)
    is_bare = clause.only(AMOUNT, Do.ADD, Do.SUBTRACT, Owe.TO_ME) and len(clause.all(AMOUNT)) == 1
    if not (is_bare and clause.amount and clause.has(Ref.IT, Owe.TO_ME) and _is_an_adjustment(clause)):
        return None
    amount = entry.amount.amount + (-clause.amount if clause.has(Do.SUBTRACT) else clause.amount)
    return amount if amount > 0 and clause.currency in (None, entry.amount.currency) else None


def _is_an_adjustment(clause: Clause) -> bool:
    is_to_it = clause.has(Owe.TO_ME, Do.RAISE) or clause.via(Link.TO, Link.ON).has(Ref.IT)
    is_a_new_level = clause.via(Link.TO).has(AMOUNT)
    is_more = (clause.has(Do.ADD) and is_to_it) or (clause.has(Mod.WAS) and clause.has(Do.MORE))
    return (is_more or clause.has(Do.SUBTRACT)) and not is_a_new_level


def with_new_amount(change: Clause, old: Decimal | None = None) -> Clause:
    """Of "from 50 to 60" or "not 50, 60", the 60. However it is put, that is not the old one."""
    amounts = [word for word in change.all(AMOUNT) if not word.follows(Link.FROM)]
    amounts = [word for word in amounts if word[AMOUNT].value != old] or amounts
    return change.of(word for word in change if not word.has(AMOUNT) or word in amounts[-1:])


def _kind(change: Clause) -> Kind | None:
    if change.has(Did.REFUNDED):
        return "refund"
    if _is_called_a_transfer(change):
        return "transfer"
    if change.has(Noun.INCOME) or (change.has(Did.EARNED, Did.RECEIVED) and not change.has(Ref.THEM, Who, Mod.LESS)):
        return "income"
    return "expense" if change.has(Noun.SPENDING) and not change.has(*THINGS) else None


def _is_called_a_transfer(change: Clause) -> bool:
    """As in "that was a transfer to the bank"."""
    return change.has(Mod.WAS, Mod.IS) and change.has(Did.MOVED) and change.via(Link.TO).has(*ACCOUNT_WORDS)
