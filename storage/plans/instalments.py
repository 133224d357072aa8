"""Purchases on instalments. Only the terms are stored: what is paid and what is left follow from the entries."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta

from dateutil.relativedelta import relativedelta
from sqlalchemy.ext.asyncio import AsyncConnection

from storage.books.actions import Action, live_rows
from storage.books.filters import Filter, Subject
from storage.books.queries import entries_by_id, find_entries
from storage.money import Money
from storage.records import Entry
from storage.schema.plans import instalments

MOST_INSTALMENTS = 360
_AT_THE_TILL = timedelta(7)  # a payment this soon shows that the first one was due at once


@dataclass(frozen=True, slots=True)
class Terms:
    times: int
    each: Money | None = None  # where they are not equal parts of the price
    down: Money | None = None  # paid at once, besides them
    first_due: date | None = None


@dataclass(frozen=True, slots=True)
class Due:
    day: date
    amount: Money


@dataclass(slots=True)
class Plan:
    purchase: Entry
    terms: Terms
    cost: Money  # with what the lender adds
    payments: list[Due] = field(default_factory=list)

    @property
    def lender_id(self) -> int:
        return self.purchase.source_id or 0

    @property
    def key(self) -> tuple[int, str]:
        """What its reminder knows it by: the lender, and the purchase's note."""
        return self.lender_id, self.purchase.note

    @property
    def left(self) -> Money:
        return Money(self.cost.minor - sum(one.amount.minor for one in self.payments), self.cost.currency)

    @property
    def unpaid(self) -> list[Due]:
        """Monthly from the purchase, or from the day that was said. The last one takes what does not divide."""
        bought, times, currency = self.purchase.date, self.terms.times, self.cost.currency
        down = self.terms.down.minor if self.terms.down else 0
        financed, paid = self.cost.minor - down, (self.cost - self.left).minor - down
        each = self.terms.each.minor if self.terms.each else financed // times
        first = 0 if sum(one.amount.minor for one in self.payments if one.day <= bought + _AT_THE_TILL) > down else 1
        start, first = (self.terms.first_due, 0) if self.terms.first_due else (bought, first)
        dues = []
        for number in range(times):
            so_far = financed if number == times - 1 else min(each * (number + 1), financed)
            if so_far > paid:
                dues.append(Due(start + relativedelta(months=first + number), Money(so_far - paid, currency)))
                paid = so_far
        return dues


async def add_plan(action: Action, purchase: Entry, terms: Terms) -> None:
    each, down = (money.minor if money else None for money in (terms.each, terms.down))
    sums = {"each": each, "down": down, "currency": purchase.amount.currency}
    await action.insert(instalments, entry_id=purchase.id, times=terms.times, first_due=terms.first_due, **sums)


async def read_plans(connection: AsyncConnection, book_id: int) -> list[Plan]:
    """Oldest first, paid ones too."""
    rows = {row.entry_id: row for row in await connection.execute(live_rows(instalments, book_id))}
    bought = await entries_by_id(connection, book_id, list(rows))
    if not (bought := [entry for entry in bought if entry.kind_paid_as == "expense" and entry.source_id]):
        return []
    lenders = Subject(accounts={entry.source_id or 0 for entry in bought})
    moved = await find_entries(connection, Filter(book_id, about=[lenders]), "oldest")
    plans = []
    for purchase in bought:
        row, currency = rows[purchase.id], purchase.amount.currency
        each, down = (
            Money(one, currency) if one and row.currency == currency else None for one in (row.each, row.down)
        )
        charges = (one.amount for one in moved if one.part_of == purchase.id and one.source_id == purchase.source_id)
        plans.append(Plan(purchase, Terms(row.times, each, down, row.first_due), sum(charges, purchase.amount)))
    for payment in moved:
        if payment.kind != "opening":
            _share_out(payment, [plan for plan in plans if plan.lender_id == payment.target_id])
    return plans


def _share_out(payment: Entry, plans: Sequence[Plan]) -> None:
    """To the plan that its note names, or else to whichever instalments are due first."""
    rest = payment.amount.minor
    while rest and (running := [plan for plan in plans if plan.purchase.date <= payment.date and plan.unpaid]):
        plan = min(running, key=lambda one: (one.purchase.note != payment.note, one.unpaid[0].day))
        part = min(rest, plan.unpaid[0].amount.minor)
        plan.payments.append(Due(payment.date, Money(part, payment.amount.currency)))
        rest -= part
