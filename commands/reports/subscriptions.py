"""Payments that look like a subscription: the same sum for the same thing, month after month."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import timedelta
from itertools import pairwise

from ai.intents.plans import AddRecurring
from commands.turn import Turn
from commands.turn.reply import Button, Reply
from commands.turn.voice import shortened
from locales.stemming import stems
from storage.books.filters import Filter
from storage.books.queries import find_entries
from storage.calendar import Period
from storage.plans.schedules import read_schedules
from storage.records import Entry

_LOOKED_BACK, _MOST_READ = timedelta(days=100), 3000
_FEWEST_PAYMENTS = 3
_A_MONTH = range(26, 36)  # days, as weekends move a payment
_MOST_SHOWN, _NAME = 3, 30


async def point_out_subscriptions(turn: Turn) -> Reply:
    """Those that were never made recurring, each with a button that does it."""
    where = Filter(turn.book_id, ["expense"], Period(turn.today - _LOOKED_BACK, turn.today), not_roles=["fee", "item"])
    alike: dict[frozenset[str], list[Entry]] = defaultdict(list)
    for entry in await find_entries(turn.connection, where, "newest", _MOST_READ):
        alike[_words(entry.payee or entry.note)].append(entry)
    known = [_words(schedule.name) for schedule in await read_schedules(turn.connection, turn.book_id)]
    found = [
        payments[0]
        for words, payments in alike.items()
        if words and _is_monthly(payments, turn) and not any(name <= words or words <= name for name in known if name)
    ][:_MOST_SHOWN]
    rows = [turn.say("digest.subscription", name=_name(entry), amount=entry.amount) for entry in found]
    lines = [turn.say("digest.subscriptions"), *rows] if rows else []
    return Reply(text="\n".join(lines), buttons=[_button(entry, turn) for entry in found])


def _words(text: str) -> frozenset[str]:
    """Without numbers, since a bank adds a new reference each time."""
    return frozenset(stem for stem in stems(text) if not stem.isdigit())


def _is_monthly(payments: Sequence[Entry], turn: Turn) -> bool:
    latest = payments[:_FEWEST_PAYMENTS]
    is_running = len(latest) == _FEWEST_PAYMENTS and (turn.today - latest[0].date).days < _A_MONTH.stop
    return is_running and all(a.amount == b.amount and (a.date - b.date).days in _A_MONTH for a, b in pairwise(latest))


def _name(entry: Entry) -> str:
    words = (entry.payee or entry.note).split()
    return shortened(" ".join(word for word in words if not word.isdigit()), _NAME)


def _button(entry: Entry, turn: Turn) -> Button:
    account = turn.ledger.accounts.get(entry.source_id or 0)
    intent = AddRecurring(
        amount=entry.amount.amount,
        currency=entry.amount.currency,
        category=entry.category,
        account=turn.say.name(account) if account and account.is_open else None,
        note=_name(entry).removesuffix("…"),
        day=entry.date.day,
        starts=max(turn.today, entry.date + timedelta(1)),
    )
    return Button(label=turn.say("button.make_recurring", name=_name(entry)), intent=intent)
