"""Recurring entries, and which of their days are booked."""

from dataclasses import asdict, dataclass, replace
from datetime import date

from dateutil.relativedelta import relativedelta
from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from locales.stemming import stems
from storage.books.actions import Action
from storage.books.categories import live_rows_with_category
from storage.books.filters import Filter
from storage.books.ledger import read_transaction
from storage.books.queries import find_entries
from storage.books.terms import remove_term, set_term
from storage.calendar import Period
from storage.money import Money
from storage.plans.alarms import AWAKE, alarm_row, move_on
from storage.plans.recurrence import Recurrence
from storage.plans.templates import Template, as_template, template_row
from storage.records import Entry, Term
from storage.schema.books import accounts, actions, entries
from storage.schema.plans import schedules

_MARK = "recurring:"
# In these, the same amount near the day is the same payment. Elsewhere it may be any other purchase.
_FIXED_COSTS = frozenset(("housing", "bills", "education", "salary"))


@dataclass(frozen=True, slots=True)
class Schedule:
    template: Template
    days: Recurrence
    next_due: date | None  # None once the last reminder is out
    turn: int | None = None  # the user's place in a gam'iya, from 1
    turn_month: int | None = None  # if the user named that, and not the place
    since: date = date.max  # when it was set up: days before that are not awaited

    @property
    def name(self) -> str:
        return self.template.name

    @property
    def is_gamiya(self) -> bool:
        return self.template.kind == "gamiya"

    @property
    def is_reminder(self) -> bool:
        """It has nothing to book. One with an account tells what is due there."""
        return self.template.kind == "reminder"

    @property
    def plan(self) -> tuple[int, str] | None:
        """The key of the instalments that it reminds of."""
        lender = self.template.account_id
        return (lender, self.template.note) if lender and self.is_reminder and self.days.times else None

    @property
    def pot_day(self) -> date | None:
        return list(self.days)[self.turn - 1] if self.turn else None

    @property
    def pot(self) -> Money:
        return self.cost(self.days.times or 0)

    @property
    def pot_fingerprint(self) -> str:
        return self.fingerprint(f"pot {self.days.starts:%Y-%m}")

    def cost(self, payments: int) -> Money:
        return Money(self.template.amount.minor * payments, self.template.amount.currency)

    def begun_by(self, paid_on: date) -> "Schedule | None":
        """A month earlier, if that payment shows it to be running already. The turn stays as the user put it."""
        days = self.days
        earlier = replace(days, starts=days.starts + relativedelta(months=-1, day=days.day))
        if not (days.every == "month" and days.times and earlier.starts <= paid_on + days.leeway < days.starts):
            return None
        place = min(self.turn + 1, days.times) if self.turn and self.turn_month else self.turn
        return replace(self, days=earlier, next_due=earlier.after(earlier.starts), turn=place)

    def fingerprint(self, occasion: object) -> str:
        """By name, so that a day stays booked when the schedule is changed, or restored from an export."""
        return f"{_mark(self.name)}{occasion}"


def is_booking(fingerprint: str | None) -> bool:
    return (fingerprint or "").startswith(_MARK)


async def read_schedules(connection: AsyncConnection, book_id: int) -> list[Schedule]:
    query = (
        live_rows_with_category(schedules, book_id)
        .add_columns(actions.c.at)
        .join(actions, actions.c.id == schedules.c.action_id)
        .where(AWAKE)
    )
    return [
        Schedule(
            as_template(row),
            Recurrence(row.every, row.starts, row.day, row.times),
            row.next_due,
            row.turn,
            row.turn_month,
            row.at.date(),
        )
        for row in await connection.execute(query)
    ]


async def read_recurring(connection: AsyncConnection, book_id: int) -> list[Schedule]:
    """Those that have something to book."""
    return [schedule for schedule in await read_schedules(connection, book_id) if not schedule.is_reminder]


async def add_schedule(action: Action, schedule: Schedule, thread_id: int) -> None:
    row = (
        await template_row(action, schedule.template) | asdict(schedule.days) | alarm_row(thread_id, schedule.next_due)
    )
    await action.insert(schedules, turn=schedule.turn, turn_month=schedule.turn_month, **row)
    if not schedule.is_reminder:
        await set_term(action, Term("recurring", schedule.name, schedule.template.kind))


async def inherit_payments(action: Action, circle: Schedule) -> None:
    """From a gam'iya that this action replaces. Its account and its payments go by its name, which may be new."""
    replaced = select(schedules.c.name).where(schedules.c.action_id.in_(action.replaced), schedules.c.kind == "gamiya")
    if (name := await action.connection.scalar(replaced)) in (None, circle.name):
        return
    its_own = (accounts.c.book_id == action.book_id) & (accounts.c.type == "debt") & (accounts.c.name == name)
    await action.update_all(accounts, its_own, taking_back=True, name=circle.name)
    old, new = _mark(name), _mark(circle.name)
    paid = (entries.c.book_id == action.book_id) & entries.c.fingerprint.startswith(old, autoescape=True)
    await action.rewrite_all(
        entries,
        paid,
        ["fingerprint"],
        lambda row: {"fingerprint": row["fingerprint"].replace(old, new)},
        taking_back=True,
    )


async def drop_schedule(action: Action, schedule: Schedule) -> None:
    await action.remove(schedules, schedule.template.id)
    if not schedule.is_reminder:
        await remove_term(action, Term("recurring", schedule.name))


async def drop_reminders(action: Action, account_id: int) -> None:
    await action.update_all(
        schedules, (schedules.c.account_id == account_id) & (schedules.c.kind == "reminder"), live=False
    )


async def mark_reminded(connection: AsyncConnection, schedule: Schedule, through: date) -> None:
    await move_on(connection, schedules, schedule.template.id, schedule.days.after(through))


async def find_marked(connection: AsyncConnection, book_id: int, fingerprint: str) -> Entry | None:
    return next(iter(await find_entries(connection, Filter(book_id, fingerprint=fingerprint), limit=1)), None)


async def find_booking(connection: AsyncConnection, book_id: int, schedule: Schedule, due: date) -> Entry | None:
    """The entry for that day: one booked from the schedule, or a like one that the user saved by themselves."""
    template, leeway = schedule.template, schedule.days.leeway
    marked = await find_marked(connection, book_id, schedule.fingerprint(due))
    if marked or template.kind == "gamiya" or template.kind == "reminder":
        return marked
    around = Filter(book_id, [template.kind], Period(due - leeway, schedule.days.after(due) or date.max))
    for entry in await find_entries(connection, around, "oldest"):
        is_free = not is_booking(entry.fingerprint) and schedule.days.meant_by(entry.date) == due
        if is_free and await _is_the_payment(connection, book_id, entry, schedule, due):
            return entry
    return None


async def unbooked(connection: AsyncConnection, book_id: int, schedule: Schedule, span: Period) -> list[date]:
    """Its days in that span that are still to be paid."""
    days = [day for day in schedule.days.through(span.end) if day >= max(span.start, schedule.since)]
    return [day for day in days if not await find_booking(connection, book_id, schedule, day)]


async def still_due(connection: AsyncConnection, book_id: int, span: Period) -> list[Template]:
    """What is to be paid or received in that span, once for each of its days."""
    return [
        schedule.template
        for schedule in await read_recurring(connection, book_id)
        for _ in await unbooked(connection, book_id, schedule, span)
    ]


async def _is_the_payment(
    connection: AsyncConnection, book_id: int, entry: Entry, schedule: Schedule, due: date
) -> bool:
    template = schedule.template
    if _names(entry, template):
        whole = await read_transaction(connection, book_id, entry.id)  # It may have been split with someone.
        return template.amount in (entry.amount, whole and whole.total)
    if entry.amount != template.amount or entry.date > due + schedule.days.leeway:
        return False
    if _passes_for(entry, template):
        return True
    # A bank has its own name for a standing payment, so the day and a sum that no other has will do.
    is_a_debit = (entry.origin, entry.date) == ("bank", due) and entry.category in ("other", template.category)
    sums = [one.template.amount for one in await read_recurring(connection, book_id)] if is_a_debit else []
    return sums.count(entry.amount) == 1


def _mark(name: str) -> str:
    return f"{_MARK}{' '.join(stems(name)) or name}:"


def _names(entry: Entry, template: Template) -> bool:
    return set(stems(template.name)) <= set(stems(entry.note))


def _passes_for(entry: Entry, template: Template) -> bool:
    return entry.category == template.category and (not entry.note or entry.category in _FIXED_COSTS)
