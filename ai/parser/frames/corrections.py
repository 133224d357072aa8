"""Correcting an entry, or the figure that was given a moment ago."""

from typing import Any

from ai.intents import Intent
from ai.intents.accounts import OpenAccount, SetBalance
from ai.intents.debts import SplitBill
from ai.intents.entries import CorrectEntry, Exchange, Kind, RecordEntry, Undo
from ai.intents.plans import AddRecurring, AddToGoal, JoinGamiya, SaveShortcut, SetBudget, SetGoal, SetPayday
from ai.intents.questions import SetRate
from ai.parser.clause import Clause
from ai.parser.cues import (
    AMOUNT,
    CATEGORY,
    CATEGORY_NAME,
    CURRENCY,
    DATE,
    DEBTOR,
    ORDINAL,
    UNKNOWN,
    Ask,
    Did,
    Do,
    Doubt,
    Every,
    Link,
    Mod,
    Noun,
    Owe,
    Pause,
    Ref,
    Talk,
    Who,
)
from ai.parser.doubts import is_asked_about
from ai.parser.frames.opening import balance, is_said_to_hold
from ai.parser.mentions import ACCOUNT_WORDS, mentions, paid_with, people
from ai.parser.notes import category, note
from ai.parser.targets import THINGS, in_mind, recent, target
from ai.parser.words import NOTHING, Word
from storage.records import Entry

_POINTERS = (ORDINAL, Ref.LAST, Ref.BEFORE_LAST, Noun.ENTRY)
_VALUES = (AMOUNT, DATE, CURRENCY, *THINGS, *ACCOUNT_WORDS, UNKNOWN, Who, DEBTOR, Noun.INCOME)
_OTHER_SUBJECTS = (Noun.BUDGET, Noun.GOAL, Noun.BALANCE, Noun.NAME, Noun.PAYDAY, Noun.RECURRING, Mod.DEFAULT, Every)
_NOT_CORRECTIONS = (Mod.FORGOT, Ref.SAME, Doubt.CONDITION, Doubt.REQUEST, Do.DELETE)
_MOST_STRAYS = 4


def revision(clause: Clause) -> Intent | tuple[Intent, ...] | None:
    """A "no, make it 1000" that follows a budget, an account or anything else that was just set."""
    is_bare = clause.only(AMOUNT, Do.SET, Mod.MEANT, Mod.HAS, Noun.AMOUNT, Every, Owe, UNKNOWN) and clause.strays < 3
    new = _with_new_amount(clause)
    if clause.context.about or not (
        is_bare and clause.has(Talk.NO, Talk.SORRY, Do.SET, Mod.MEANT, Link.NOT) and new.amount
    ):
        return None
    figure = {"amount": new.amount} | ({"currency": new.currency} if new.currency else {})
    match last := clause.context.dialogue.last:
        case OpenAccount():
            return SetBalance(balance=balance(new, last.type), opening=True)
        case SetBalance():
            return last.model_copy(update={"balance": balance(new, "card" if (last.balance or 0) < 0 else None)})
        case SetBudget() | SetGoal() | SaveShortcut():
            return last.model_copy(update=figure)
        case SetRate():
            return last.model_copy(update={"rate": new.amount})
        case SetPayday() if new.amount in range(1, 32):
            return SetPayday(day=int(new.amount))
        case AddToGoal() | AddRecurring() | JoinGamiya() | SplitBill() | Exchange():
            return Undo(), last.model_copy(update=figure)
    return None


def correction(clause: Clause) -> CorrectEntry | None:
    is_another = clause.has(Ref.AGAIN) and not clause.has(ORDINAL, Mod.MEANT)
    if clause.has(*_OTHER_SUBJECTS, *_NOT_CORRECTIONS) or is_another or is_asked_about(clause):
        return None
    if clause.without(Did, *THINGS).has(Doubt.PLAN) or (clause.strays > _MOST_STRAYS and not clause.has(Noun.NOTE)):
        return None
    if is_said_to_hold(clause):
        return None
    if _is_only_called_wrong(clause):
        return CorrectEntry()
    if _names_what_it_was_for(clause):
        return CorrectEntry(category=category(clause), note=note(clause) or None)
    about, change = _halves(clause)
    if not _is_a_correction(clause, about, change):
        return None
    denied = [word[AMOUNT].value for word in clause if word.has(AMOUNT) and word.follows(Link.NOT, Link.FROM)]
    meant = target(about if clause.opens_with(Do.SET) else about.without(UNKNOWN), denied)
    entry = next((entry for entry in reversed(in_mind(clause.context)) if meant.id in (None, entry.id)), None)
    changes = _new_note(clause) or _changes(change, entry)
    return CorrectEntry(target=meant, **changes) if changes else None


def _is_only_called_wrong(clause: Clause) -> bool:
    """As by "that was a mistake", which leaves Daftar to ask what is right."""
    is_fresh = clause.context.about or isinstance(clause.context.dialogue.last, RecordEntry | CorrectEntry)
    is_bare = clause.has(Mod.MEANT) and clause.only(Mod.MEANT, Noun.AMOUNT, Noun.ENTRY)
    return bool(is_fresh) and is_bare and not clause.has(Do.UNDO, ORDINAL, Ref.BEFORE_LAST)


def _names_what_it_was_for(clause: Clause) -> bool:
    """A thing alone, right after an expense that named none: "spent 70", then "dry cleaning"."""
    last = clause.context.dialogue.last
    is_blank = isinstance(last, RecordEntry) and last.kind == "expense" and not (last.note or last.category)
    is_a_thing = clause.has(CATEGORY) and clause.only(CATEGORY, UNKNOWN) and clause.strays < 2
    return is_blank and is_a_thing and not clause.context.dialogue.question and not clause.has(Ask, Did, *ACCOUNT_WORDS)


def _halves(clause: Clause) -> tuple[Clause, Clause]:
    """The words that say which entry, and those that say what it should be: "the taxi | was 60"."""
    last_value = next(reversed(clause.all(*_VALUES)), NOTHING)
    pivots = [word for word in clause if _is_pivot(word) and word.index <= last_value.index]
    named = clause.first(*THINGS, *_POINTERS)
    pivot = next((word for word in pivots if named and word.index > named.index), None)
    if named and not pivot and _is_the_target(clause, named) and (named is not last_value or clause.has(AMOUNT)):
        return clause.of([named]), clause.of(word for word in clause if word is not named)
    pivot = pivot or next(iter(pivots), clause.head)
    return clause.before(pivot), clause.of(word for word in clause if word.index >= pivot.index)


def _is_pivot(word: Word) -> bool:
    is_reset = word.has(Do.SET, Do.ADD) and word.has(Ref.IT)
    return is_reset or word.has(Mod.WAS, Mod.IS, Mod.MEANT, Link.TO) or (word.follows(Link.TO) and bool(word.prefix))


def _is_the_target(clause: Clause, named: Word) -> bool:
    """It names an entry in mind, or is what is to be changed: "عدل التاكسي 55"."""
    is_object = clause.has(Do.SET) and clause.before(named).only(Do.SET, Noun.AMOUNT) and not clause.has(Ref.IT)
    is_known = named.has(*_POINTERS) or recent(clause.of([named])) is not None
    return (is_object or is_known) and not (named.follows(Link.IN, Link.ON) and not clause.has(AMOUNT))


def _is_a_correction(clause: Clause, about: Clause, change: Clause) -> bool:
    """The less plainly it says so, the more it must be about an entry that was just made."""
    if not in_mind(clause.context):
        is_refiled = clause.has(CATEGORY_NAME) and any(word.has(Ref.IT) for word in clause.all(Do))
        return is_refiled or (_says_so(clause) and about.has(*THINGS, *_POINTERS))
    is_named = about.has(*_POINTERS) or recent(about) is not None
    is_new_entry = change.has(AMOUNT) and clause.has(*THINGS, UNKNOWN, Who) and not is_named
    is_denial = any(word.follows(Link.NOT) and not word.has(UNKNOWN, Link) for word in clause)
    if _says_so(clause):
        return not (is_new_entry and clause.has(Did.PAID, Did.BOUGHT) and clause.has(*THINGS) and not is_denial)
    if clause.opens_with(Talk.NO):
        return is_denial or not clause.has(Doubt.NEGATION)
    if is_new_entry:
        return clause.has(Talk.SORRY) and not clause.has(*THINGS, Did, Who)
    return is_denial or _is_an_afterthought(clause, about, is_named=is_named)


def _says_so(clause: Clause) -> bool:
    """ "To fix the tap" is no order to fix anything."""
    orders = [word for word in clause.without(*THINGS, Did).all(Do.SET) if not word.follows(Link.TO)]
    is_wanted = clause.has(Doubt.WISH) and clause.has(Do.SET)
    return bool(orders) or is_wanted or clause.has(Mod.MEANT, Noun.CATEGORY, Noun.DATE, Noun.NOTE, Noun.CURRENCY)


def _is_an_afterthought(clause: Clause, about: Clause, *, is_named: bool) -> bool:
    """ "That was yesterday", "حطها في الهدايا", "paid by card"."""
    if (
        clause.has(Doubt.NEGATION, Doubt.WISH, Doubt.SOMEONE_ELSE, Did.SOLD, Did.LENT, Did.BORROWED)
        or clause.strays > 2
    ):
        return False
    if clause.context.about or clause.has(Talk.SORRY):
        return not clause.has(Did.MOVED, Did.WITHDREW, Did.DEPOSITED)
    is_pointed_at = any(word.has(Ref.IT) for word in (*about, *clause.words[:2], *clause.all(Did, Do)))
    if clause.has(Mod.WAS):
        entry = recent(about.without(DATE))
        is_another_day = entry and clause.has(AMOUNT) and clause.date not in (None, entry.date)
        return not is_another_day and (is_named or is_pointed_at or not (about.has(*THINGS) or clause.strays))
    if clause.has(AMOUNT):
        return is_pointed_at and clause.only(AMOUNT) and not clause.head.opens_a_piece
    is_filed = is_named and clause.has(Did.MOVED, Did.PUT, Do.ADD)
    return is_filed or _tells_the_means(clause) or (is_pointed_at and (clause.has(Do, Did.PAID) or not clause.strays))


def _tells_the_means(clause: Clause) -> bool:
    """ "Paid by card" does, and "paid the card" is a repayment."""
    if not clause.has(Did.PAID) or not clause.only(Did.PAID, *ACCOUNT_WORDS) or clause.via(Link.TO, Link.FOR):
        return False
    named = clause.first(*ACCOUNT_WORDS) or NOTHING
    return bool(named.via) or not (named.prefix == "ال" or clause.beside(named, -1).has(Link.THE))


def _new_note(clause: Clause) -> dict[str, Any]:
    marker = clause.first(Noun.NOTE)
    text = clause.after(marker).trimmed(Link.TO, Pause, Mod.IS, Do.SET, Mod.MEANT).name if marker else None
    return {"note": text} if text else {}


def _changes(change: Clause, entry: Entry | None) -> dict[str, Any]:
    new = _with_new_amount(change)
    changes = {"kind": _kind(change), "amount": new.amount, "currency": new.currency, "date": change.date}
    what = change.without(Noun.CATEGORY, Mod.MEANT, Noun.SPENDING, Noun.INCOME)
    if entry and entry.kind == "transfer":
        towards = (Link.TO, Link.IN, Link.ON)
        changes |= {"to_account" if one.follows(*towards) else "account": one.ref() for one in mentions(change)}
    elif entry and entry.kind == "loan":
        is_named = what.has(Who, DEBTOR) or not new.amount
        changes |= {"account": paid_with(change), "person": next(iter(people(what)), None) if is_named else None}
    else:
        is_income = (changes["kind"] or (entry and entry.kind)) == "income"
        changes |= {"account": paid_with(change), **_new_purpose(what, is_income=is_income)}
    return {field: value for field, value in changes.items() if value is not None}


def _new_purpose(what: Clause, *, is_income: bool) -> dict[str, str | None]:
    """A category by its own name leaves the note as it was. Another thing replaces it."""
    if not what.has(*THINGS):
        return {}
    if named := what.get(CATEGORY_NAME):
        return {"category": named}
    found = category(what, income=is_income)
    is_filed = what.has(Do) and what.via(Link.IN, Link.ON).has(*THINGS)
    return {"category": found, "note": note(what) or None if found and not is_filed else None}


def _with_new_amount(change: Clause) -> Clause:
    """Of "from 50 to 60" or "not 50, 60", the 60."""
    amounts = [word for word in change.all(AMOUNT) if not word.follows(Link.FROM)]
    return change.of(word for word in change if not word.has(AMOUNT) or word in amounts[-1:])


def _kind(change: Clause) -> Kind | None:
    if change.has(Did.REFUNDED):
        return "refund"
    if change.has(Noun.INCOME, Did.EARNED, Did.RECEIVED):
        return "income"
    return "expense" if change.has(Noun.SPENDING) and not change.has(*THINGS) else None
