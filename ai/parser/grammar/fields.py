"""The value that a message gives for one field of an intent, by the field's name or else its type."""

from collections.abc import Callable, Iterator
from datetime import date
from decimal import Decimal
from typing import Literal, get_args, get_origin

from ai.intents import Intent
from ai.intents.accounts import OpenAccount
from ai.intents.entries import EntryRef
from ai.parser.clause import Clause
from ai.parser.cues import (
    AMOUNT,
    CATEGORY,
    CATEGORY_NAME,
    CURRENCY,
    DATE,
    DEBTOR,
    GOAL,
    INCOME,
    NUMBER,
    ORDINAL,
    PERIOD,
    RECURRING,
    SHORTCUT,
    Cue,
    Did,
    Doubt,
    Figure,
    Noun,
    Talk,
    Who,
)
from ai.parser.grammar.holdings import balance
from ai.parser.grammar.mentions import Mention, account_meant, listed, people
from ai.parser.grammar.prices import total
from ai.parser.grammar.schedules import day_of_month
from ai.parser.grammar.targets import target
from locales.folding import fold
from storage.records import AccountType


def read_field(clause: Clause, waiting: Intent, field: str) -> object:
    return _READERS.get(field, _by_type)(clause, waiting, field)


def _by_type(clause: Clause, waiting: Intent, field: str) -> object:
    types = field_types(waiting, field)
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


def field_types(intent: Intent, field: str) -> set[object]:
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


def _target(clause: Clause, waiting: Intent, field: str) -> EntryRef | None:
    is_bare = clause.only(NUMBER, ORDINAL, DATE, Figure, Noun.ENTRY)
    return meant if is_bare and (meant := target(clause)) != EntryRef() else None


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
    "target": _target,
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
