"""A purchase in another currency is booked in its account's: as billed, or as an estimate until the bank tells."""

from dataclasses import replace
from datetime import timedelta

from ai.intents.entries import RecordEntry
from commands.books.lookup import exact, rounded
from commands.turn import Turn
from commands.turn.reply import Ask, RefusalError
from locales.formats import currency_label
from storage.books.filters import Filter, Subject
from storage.books.matching import DRIFTS, replaces_estimate
from storage.books.queries import find_entries
from storage.books.rates import latest_rates, route, worth
from storage.calendar import Period
from storage.records import Account, Entry


async def as_charged(entry: Entry, account: Account, intent: RecordEntry, turn: Turn) -> Entry | Ask:
    if intent.billed:
        return replace(entry, amount=exact(intent.billed, account.currency), foreign=entry.amount)
    rates = route(entry.amount.currency, account.currency, await latest_rates(turn.connection, turn.book_id))
    if rates is None:
        label = currency_label(account.currency, turn.say.language)
        return Ask(intent, "billed", turn.say("abroad.ask", amount=entry.amount, account=account, currency=label))
    if not (estimate := rounded(worth(entry.amount, rates), account.currency)):
        raise RefusalError("abroad.too_small", amount=entry.amount)
    return replace(entry, amount=estimate, foreign=entry.amount, estimated=True)


async def estimate_for(told: Entry, account: Account | None, turn: Turn) -> Entry | None:
    """The one that a bank's message tells the real sum of."""
    days = Period(told.date + min(DRIFTS), told.date + timedelta(1))
    about = [Subject(accounts=[account.id])] if account else []
    near = await find_entries(turn.connection, Filter(turn.book_id, ["expense"], days, about))
    fitting = [entry for entry in near if replaces_estimate(told, entry)]
    return min(fitting, key=lambda entry: abs(entry.amount.minor - told.amount.minor), default=None)
