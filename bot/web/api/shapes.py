"""Records as JSON. Figures are exact decimal strings, and come with their wording in the caller's language."""

from collections.abc import Iterable
from typing import Any

from commands.turn import Turn
from commands.turn.voice import Voice
from storage.calendar import Period
from storage.money import Money
from storage.records import BUILT_IN_CATEGORIES, Account, Entry

Json = dict[str, Any]


def money(amount: Money, say: Voice) -> Json:
    return {"amount": str(amount.amount), "currency": amount.currency, "text": say.write(amount)}


def monies(amounts: Iterable[Money], say: Voice) -> list[Json]:
    return [money(amount, say) for amount in amounts]


def period(days: Period) -> Json:
    return {"from": days.start.isoformat(), "to": days.end.isoformat()}


def category_label(name: str, say: Voice) -> str:
    return say.category(name) if name in BUILT_IN_CATEGORIES else name


def account(one: Account, say: Voice) -> Json:
    return {
        "id": one.id,
        "name": say.name(one),
        "type": one.type,
        "balance": money(one.balance, say),
        "open": one.is_open,
        "digits": one.digits,
        "credit_limit": one.credit_limit and money(one.credit_limit, say),
        "due_day": one.due_day,
    }


def entry(one: Entry, turn: Turn) -> Json:
    say = turn.say
    return {
        "id": one.id,
        "transaction_id": one.transaction_id,
        "role": one.role,
        "kind": one.kind,
        "date": one.date.isoformat(),
        "amount": money(one.amount, say),
        "received": one.received and money(one.received, say),
        "foreign": one.foreign and money(one.foreign, say),
        "estimated": one.estimated,
        "category": one.category,
        "source_id": one.source_id,
        "target_id": one.target_id,
        "note": one.note,
        "payee": one.payee,
        "tags": list(one.tags),
        "origin": one.origin,
    }
