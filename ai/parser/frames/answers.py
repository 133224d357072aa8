"""The answer to the open question: the intent that waits, with whatever of its fields the message gives."""

from collections.abc import Callable, Iterator
from datetime import date
from decimal import Decimal
from typing import Any, Literal, get_args, get_origin

from pydantic import ValidationError

from ai.intents import Intent
from ai.intents.accounts import OpenAccount
from ai.intents.entries import RecordEntry
from ai.intents.plans import SetBudget
from ai.intents.questions import SetRate
from ai.intents.receipts import ConfirmReceipt
from ai.intents.talk import Create
from ai.parser.clause import Clause
from ai.parser.cues import (
    AMOUNT,
    CATEGORY,
    CATEGORY_NAME,
    CURRENCY,
    DEBTOR,
    GOAL,
    INCOME,
    NUMBER,
    ORDINAL,
    PERIOD,
    RECURRING,
    SHORTCUT,
    Ask,
    Cue,
    Did,
    Do,
    Doubt,
    Link,
    Metric,
    Mod,
    Noun,
    Pause,
    Ref,
    Talk,
    Who,
)
from ai.parser.frames.opening import account_name, balance, is_said_to_hold
from ai.parser.grammar.mentions import ACCOUNT_WORDS, Mention, account_meant, listed, paid_with, people
from ai.parser.grammar.names import given_name
from ai.parser.grammar.notes import category, note
from ai.parser.grammar.prices import total
from ai.parser.grammar.schedules import day_of_month
from ai.parser.grammar.targets import recent
from locales.folding import fold
from storage.records import AccountType

_NEW_BUSINESS = (
    Do.SHOW,
    Do.DELETE,
    Do.REMEMBER,
    Do.HELP,
    Do.RENAME,
    Do.REMIND,
    Do.UNDO,
    Ask.HOW_MUCH,
    Ask.WHAT,
    Ask.HOW,
    Ask.WHO,
    Ask.WHEN,
    Ask.WHY,
)
_DEEDS = (
    Did.PAID,
    Did.BOUGHT,
    Did.EARNED,
    Did.RECEIVED,
    Did.LENT,
    Did.BORROWED,
    Did.WITHDREW,
    Did.MOVED,
    Did.GAVE,
    Did.SOLD,
)
_MOST_STRAYS = 3


def answer(clause: Clause) -> Intent | None:
    """A value of the kind that was asked for. This is tried before the other frames."""
    question = clause.context.dialogue.question
    if question is None or _is_a_digression(clause, question.intent, question.field):
        return None
    waiting, field = question.intent, question.field
    if isinstance(waiting, Create):
        return _creation(clause)
    if isinstance(waiting, ConfirmReceipt) and (verdict := _of_a_receipt(clause, waiting)):
        return _filled(waiting, verdict)
    said = _along_with(clause, waiting) if field not in ("name", "text", "about", "words") else {}
    field = "turn_month" if field == "turn" and clause.has(PERIOD) and not clause.has(ORDINAL) else field
    value = _READERS.get(field, _by_type)(clause, waiting, field)
    if value is not None:
        return _filled(waiting, said | {field: value})
    is_a_detail = isinstance(waiting, OpenAccount) or said.keys() <= {"date", "account"}
    is_amendment = is_a_detail or clause.has(Talk.NO, Talk.SORRY, Mod.MEANT, Mod.WAS)
    is_understood = not clause.strays or _names_the_new_account(clause, waiting)
    return _filled(waiting, said) if said and is_amendment and is_understood else None


def opening_sum(clause: Clause) -> Intent | None:
    """An answer with more after it: "45, and lunch 80"."""
    is_a_part = clause.head.index == 0 and len(clause) < len(clause.message)
    is_unsure = any(word.has(Link.OR, Link.TO) for word in clause.message[: len(clause) + 1])
    return answer(clause) if is_a_part and clause.amount and clause.only(AMOUNT) and not is_unsure else None


def free_answer(clause: Clause) -> Intent | None:
    """A name or a text can be anything, so it is an answer only if no other frame reads it."""
    question = clause.context.dialogue.question
    if question is None or clause.has(Ask.MARK) or question.field in ("account", "to_account", "currency"):
        return None
    words = clause.trimmed(Pause, Talk.OKAY, Talk.FILLER, Noun.NAME, Do.RENAME, Do.SET, Link.TO, Link.FOR)
    if question.field == "people":
        names = [part.name for part in map(words.of, words.without(Link, Pause).runs())]
        return _filled(question.intent, {"people": tuple(filter(None, names))}) if names else None
    is_text = str in _types(question.intent, question.field)
    return _filled(question.intent, {question.field: words.text}) if is_text and words else None


def _is_a_digression(clause: Clause, waiting: Intent, field: str) -> bool:
    if clause.context.edited or clause.strays > _MOST_STRAYS:
        return True
    orders = clause.without(Do.RENAME) if _names_the_new_account(clause, waiting) else clause
    if any(not word.has(Ref, Link, Talk, *ACCOUNT_WORDS) for word in orders.all(*_NEW_BUSINESS)):
        return True
    if clause.has(AMOUNT) and clause.has(Did.SPLIT) and field != "amount":
        return True
    if len(clause.all(AMOUNT)) > 1 or clause.without(Did.COST).has(Doubt.CONDITION, Doubt.SOMEONE_ELSE):
        return True
    things = clause.without(*ACCOUNT_WORDS, Talk, Doubt).until(Noun.NAME)
    if isinstance(waiting, RecordEntry):
        return is_said_to_hold(clause) or (_is_another_entry(things, waiting) and not _amends_the_thing(clause))
    own = getattr(waiting, "category", None) or getattr(waiting, "name", None)
    is_its_own = own in (things.get(CATEGORY_NAME if isinstance(waiting, SetBudget) else CATEGORY), things.get(GOAL))
    is_another_thing = things.has(CATEGORY, INCOME) and not is_its_own
    is_another_deed = things.has(*_DEEDS) and things.has(Who, DEBTOR)
    is_other_business = isinstance(waiting, OpenAccount | SetRate) and (
        things.has(*_DEEDS, Did.REFUNDED) or clause.has(Noun.BUDGET, Noun.GOAL)
    )
    return is_other_business or (clause.has(AMOUNT) and (is_another_thing or is_another_deed))


def _names_the_new_account(clause: Clause, waiting: Intent) -> bool:
    """As "call it HSBC" does, while it is being opened."""
    return isinstance(waiting, OpenAccount) and any(verb.has(Ref.IT) for verb in clause.all(Do.RENAME))


def _amends_the_thing(clause: Clause) -> bool:
    """As "sorry, it was a bus" does, unless the bus is an entry already."""
    things = clause.of(clause.all(CATEGORY))
    return bool(things) and clause.has(Mod.MEANT, Talk.SORRY) and not clause.has(Did) and not recent(things)


def _is_another_entry(things: Clause, waiting: RecordEntry) -> bool:
    """ "عشا 68" is no answer about the internet bill, and "الفاتورة 68" is."""
    is_a_withdrawal = things.has(Did.WITHDREW) and waiting.kind != "transfer"
    if is_a_withdrawal or things.has(Did.LENT, Did.BORROWED, Do.CREATE, Noun.BUDGET):
        return True
    if not things.has(CATEGORY, INCOME):
        return things.has(Did.EARNED, Did.RECEIVED) and waiting.kind == "expense"
    if waiting.kind != "transfer" and not waiting.note and not waiting.category:
        return False
    words = fold(waiting.note)
    names = (fold(things.of([word]).name or "").removeprefix("ال") for word in things.all(CATEGORY, INCOME))
    is_repeated = any(name in words for name in names)
    is_generic = things.only(AMOUNT, Noun, Did, Mod) or (things.has(Mod.WAS) and category(things) == waiting.category)
    return not is_repeated and not is_generic


def _along_with(clause: Clause, waiting: Intent) -> dict[str, Any]:
    """What else it says: "a bank account with 500", "340, yesterday, from the bank"."""
    said: dict[str, Any] = {"currency": clause.currency, "date": clause.date}
    if isinstance(waiting, OpenAccount):
        kind = Mention(clause.until(Noun.NAME)).stated_type
        said |= {"type": kind, "balance": balance(clause, kind or waiting.type)}
        said["name"] = given_name(clause) or (None if waiting.name else account_name(clause))
    elif clause.context.dialogue.question and clause.context.dialogue.question.field != "to_account":
        said["account"] = paid_with(clause) if getattr(waiting, "kind", None) != "transfer" else None
    if isinstance(waiting, SetBudget) and not waiting.category:
        said["category"] = clause.get(CATEGORY_NAME) or clause.get(CATEGORY)
    is_unnamed = not getattr(waiting, "note", "") or _amends_the_thing(clause)
    if isinstance(waiting, RecordEntry) and clause.has(CATEGORY, INCOME) and is_unnamed:
        said |= {"note": note(clause), "category": category(clause, income=waiting.kind == "income")}
    return {field: value for field, value in said.items() if value is not None and field in type(waiting).model_fields}


def _filled(waiting: Intent, said: dict[str, Any]) -> Intent | None:
    try:
        return type(waiting).model_validate(dict(waiting) | said | {"answers": True})
    except ValidationError:  # Day 40 of the month is no answer.
        return None


def _of_a_receipt(clause: Clause, waiting: ConfirmReceipt) -> dict[str, Any]:
    """Its right total, or "save it"."""
    if clause.amount and clause.only(AMOUNT, Do.SET, Mod.MEANT, Metric.TOTAL):
        return {"entry": waiting.entry.model_copy(update={"amount": clause.amount}), "confirmed": True}
    is_told = clause.has(Do.RECORD, Do.KEEP) and clause.only(Do.RECORD, Do.KEEP)
    return {"confirmed": not clause.has(Talk.NO, Link.NOT)} if is_told else {}


def _creation(clause: Clause) -> Intent | None:
    """ "A bank account" says both what to create and of what type."""
    if clause.has(*ACCOUNT_WORDS):
        opened = OpenAccount()
        return _filled(opened, _along_with(clause, opened))
    what = "entry" if clause.has(Noun.SPENDING, Noun.INCOME) else _by_type(clause, Create(), "what")
    return _filled(Create(), {"what": what}) if what and not clause.has(AMOUNT) else None


def _by_type(clause: Clause, waiting: Intent, field: str) -> object:
    types = _types(waiting, field)
    if Decimal in types:
        return total(clause)
    if bool in types:
        return _yes_or_no(clause)
    if int in types:
        number = clause.get(NUMBER)
        return clause.get(ORDINAL) or (int(number.value) if number else day_of_month(clause))
    if date in types:
        return clause.date
    # A choice is named as its cue is: "bank" is Type.BANK, and "csv" Format.CSV.
    names = (mark.name.lower() for word in clause for mark in word.marks if isinstance(mark, Cue))
    return next((name for name in names if name in types), None)


def _yes_or_no(clause: Clause) -> bool | None:
    if clause.has(Talk.NO, Doubt.NEGATION):
        return False
    return True if clause.has(Talk.YES) and not clause.strays else None


def _types(intent: Intent, field: str) -> set[object]:
    """The classes, or the literal values, that a field admits."""

    def leaves(annotation: object) -> Iterator[object]:
        if get_origin(annotation) is Literal:
            yield from get_args(annotation)
        elif parts := get_args(annotation):
            yield from (leaf for part in parts for leaf in leaves(part) if isinstance(leaf, type | str))
        else:
            yield annotation

    return set(leaves(type(intent).model_fields[field].annotation))


def _account(clause: Clause, waiting: Intent, field: str) -> str | None:
    typed = fold(clause.text).strip()
    exact = next((held.name for held in clause.context.accounts if fold(held.name) == typed), None)
    return exact or (None if clause.has(AMOUNT) and clause.has(Did) else account_meant(clause))


def _type(clause: Clause, waiting: Intent, field: str) -> str | None:
    """By name, or by its place in the question."""
    place = clause.get(ORDINAL) if clause.only(ORDINAL) else None
    offered = dict(enumerate(get_args(AccountType), 1))
    return Mention(clause.until(Noun.NAME)).stated_type or offered.get(place or 0)


def _balance(clause: Clause, waiting: Intent, field: str) -> Decimal | None:
    account = getattr(waiting, "account", None) or clause.context.dialogue.account
    held = next((held.type for held in clause.context.accounts if held.name == account), account)
    kind = Mention(clause).stated_type or waiting.type if isinstance(waiting, OpenAccount) else held
    return balance(clause, "card" if kind == "card" else None)


def _choice(clause: Clause, waiting: Intent, field: str) -> object:
    """By its number, or by the words of its label."""
    typed = fold(clause.text).strip()
    labels = [at for at, label in enumerate(getattr(waiting, "options", ()), 1) if typed in fold(label)]
    return labels[0] if len(labels) == 1 and not clause.only(NUMBER) else _by_type(clause, waiting, field)


def _turn(clause: Clause, waiting: Intent, field: str) -> object:
    return getattr(waiting, "months", None) if clause.get(ORDINAL) == -1 else _by_type(clause, waiting, field)


def _known_name(clause: Clause, waiting: Intent, field: str) -> str | None:
    """One of the goals, shortcuts or recurring entries, where it is one of those that is asked for."""
    if clause.has(AMOUNT) or not clause.only(GOAL, SHORTCUT, RECURRING, ORDINAL):
        return None
    named = clause.get(GOAL) or clause.get(SHORTCUT) or clause.get(RECURRING)
    return named or listed(clause, "goals") or listed(clause, "recurring")


_READERS: dict[str, Callable[[Clause, Intent, str], object]] = {
    "account": _account,
    "to_account": _account,
    "balance": _balance,
    "direction": lambda *_: None,  # `debt_endings` reads it, as "lent" is no answer.
    "turn": _turn,
    "choice": _choice,
    "name": _known_name,
    "words": lambda clause, *_: clause.text if clause.only(CATEGORY, INCOME) and clause.has(CATEGORY, INCOME) else None,
    "type": _type,
    "currency": lambda clause, *_: clause.currency or clause.get(CURRENCY),
    "received_currency": lambda clause, *_: clause.currency,
    "in_currency": lambda clause, *_: clause.currency,
    "category": lambda clause, *_: clause.get(CATEGORY_NAME) or clause.get(CATEGORY),
    "day": lambda clause, *rest: day_of_month(clause) or _by_type(clause, *rest),
    "turn_month": lambda clause, *_: period.start.month if (period := clause.get(PERIOD)) else None,
    "person": lambda clause, *_: next(iter(people(clause)), None) if clause.has(Who, DEBTOR) else None,
    "people": lambda clause, *_: tuple(people(clause)) if clause.has(Who, DEBTOR) and not clause.strays else None,
}
