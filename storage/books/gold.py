"""What gold is worth, and what it cost. Every price is the user's own: stated, or paid."""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from sqlalchemy.ext.asyncio import AsyncConnection

from storage.books.filters import Filter, Subject
from storage.books.queries import find_entries
from storage.books.rates import known_rates
from storage.money import Money, karat_of
from storage.records import Account


@dataclass(frozen=True, slots=True)
class GramPrice:
    karat: int
    price: Decimal
    currency: str
    date: date

    def worth(self, gold: Money) -> Decimal:
        """Other karats in proportion."""
        return gold.amount * self.price * (karat_of(gold.currency) or 0) / self.karat


async def gram_price(connection: AsyncConnection, book_id: int) -> GramPrice | None:
    for rate in reversed(await known_rates(connection, book_id)):
        if karat := karat_of(rate.currency):
            return GramPrice(karat, rate.price, rate.in_currency, rate.date)
        if karat := karat_of(rate.in_currency):
            return GramPrice(karat, 1 / rate.price, rate.currency, rate.date)
    return None


async def gain(connection: AsyncConnection, book_id: int, holding: Account, price: GramPrice) -> Decimal | None:
    """On the grams still held that were bought in the price's currency, at their average cost. None without any."""
    held = bought = cost = Decimal(0)
    for entry in await find_entries(connection, Filter(book_id, about=[Subject(accounts=[holding.id])]), "oldest"):
        grams = sum(posting.amount.amount for posting in entry.postings if posting.account_id == holding.id)
        if grams > 0 and entry.amount.currency == price.currency:
            bought, cost = bought + grams, cost + entry.amount.amount
        elif grams < 0 < held:
            kept = max(held + grams, Decimal(0)) / held
            bought, cost = bought * kept, cost * kept
        held += grams
    return price.worth(Money.of(1, holding.currency)) * bought - cost if bought else None
