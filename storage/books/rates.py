"""Exchange rates, all of them the user's own: stated, or paid in an exchange."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from sqlalchemy.ext.asyncio import AsyncConnection

from storage.books.actions import Action, live_rows
from storage.books.filters import Filter
from storage.books.rows import ENTRIES, as_entry
from storage.money import Money, karat_of
from storage.records import Entry
from storage.schema.books import rates


@dataclass(frozen=True, slots=True)
class Rate:
    """One `currency` is worth `price` of `in_currency`."""

    currency: str
    price: Decimal
    in_currency: str
    date: date

    def convert(self, amount: Decimal, currency: str) -> Decimal:
        """From either of the two currencies into the other."""
        return amount * self.price if currency == self.currency else amount / self.price


def rate_paid(exchange: Entry) -> Rate:
    """Quoted as people do, for one unit of the dearer currency."""
    assert exchange.received
    dearer, cheaper = sorted((exchange.amount, exchange.received), key=lambda money: money.amount)
    return Rate(dearer.currency, cheaper.amount / dearer.amount, cheaper.currency, exchange.date)


async def add_rate(action: Action, rate: Rate) -> None:
    await action.insert(
        rates, currency=rate.currency, price=str(rate.price), in_currency=rate.in_currency, date=rate.date
    )


async def known_rates(connection: AsyncConnection, book_id: int) -> list[Rate]:
    """Oldest first, gold's too. Within one action, a rate that was stated counts over the one paid."""
    stated = await connection.execute(live_rows(rates, book_id))
    paid = await connection.execute(ENTRIES.where(Filter(book_id, ["exchange"]).condition()))
    known = [(row.action_id, rate_paid(as_entry(row))) for row in paid]
    known += [(row.action_id, Rate(row.currency, Decimal(row.price), row.in_currency, row.date)) for row in stated]
    return [rate for _, rate in sorted(known, key=lambda pair: (pair[1].date, pair[0]))]


async def latest_rates(connection: AsyncConnection, book_id: int) -> dict[frozenset[str], Rate]:
    """One for each pair of currencies."""
    pairs = {frozenset((rate.currency, rate.in_currency)): rate for rate in await known_rates(connection, book_id)}
    return {pair: rate for pair, rate in pairs.items() if not any(map(karat_of, pair))}


def route(source: str, target: str, known: dict[frozenset[str], Rate]) -> Sequence[Rate] | None:
    """The rates that lead from one currency to the other, directly or through a third."""
    if source == target:
        return []
    if direct := known.get(frozenset((source, target))):
        return [direct]
    for third in sorted({currency for pair in known for currency in pair}):
        first, second = known.get(frozenset((source, third))), known.get(frozenset((third, target)))
        if first and second:
            return [first, second]
    return None


def worth(money: Money, rates: Sequence[Rate]) -> Decimal:
    """At the end of a route, unrounded."""
    amount, currency = money.amount, money.currency
    for rate in rates:
        amount = rate.convert(amount, currency)
        currency = rate.in_currency if currency == rate.currency else rate.currency
    return amount
