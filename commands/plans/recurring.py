"""Setting up, listing and stopping recurring entries. None of this books anything."""

from dataclasses import replace
from datetime import date, timedelta
from typing import NamedTuple

from babel.dates import format_date

from ai.dialogue import Listing
from ai.intents.plans import AddRecurring, BookRecurring, ListRecurring, StopRecurring
from commands.books.lookup import exact, filed_under, find_account, fitting, short_name
from commands.plans.planning import called, day_of_month, namesake, pick, within_reach
from commands.turn import Turn
from commands.turn.registry import Outcome, command, tool
from commands.turn.reply import Ask, Button, RefusalError, Reply
from commands.turn.voice import Voice, numbered, shortened
from locales.folding import fold
from storage.calendar import Period
from storage.hijri import hijri_day
from storage.money import totals
from storage.plans.instalments import read_plans
from storage.plans.recurrence import BY_DAY_OF_MONTH, Every, Recurrence
from storage.plans.schedules import (
    Schedule,
    add_schedule,
    drop_schedule,
    find_marked,
    read_recurring,
    read_schedules,
    unbooked,
)
from storage.plans.templates import Template

_MOST_TIMES = 1000
_LABEL = 30


class _Outlook(NamedTuple):
    schedule: Schedule
    overdue: date | None
    coming: date | None

    @property
    def first_unpaid(self) -> date | None:
        return self.overdue or self.coming


@command
async def add_recurring(intent: AddRecurring, turn: Turn) -> Outcome:
    category = filed_under(intent.category, intent.kind, turn)
    if not intent.note and category == "other":
        return Ask(intent, "note", turn.say("recurring.ask_name"))
    name = short_name(intent.note or turn.say.category(category))
    old = namesake(name, [schedule for schedule in await _running(turn) if not schedule.is_reminder])
    if old and "every" not in intent.model_fields_set and not intent.day:
        intent = intent.model_copy(update={"every": old.days.every})
    if old and not intent.day and intent.every in BY_DAY_OF_MONTH and intent.starts and intent.starts.day == 1:
        intent = intent.model_copy(update={"day": old.days.day})  # "From April" moves no day.
    template = _template(intent, name, category, old, turn)
    if template is None:
        return Ask(intent, "amount", turn.say("recurring.ask_amount", name=name))
    is_dated = bool(intent.day or intent.starts)
    if old and old.days.every == intent.every and not (is_dated or intent.times or intent.until):
        return await set_up(replace(old, template=template), turn)
    days = _ending(recurrence(intent.every, intent.day, intent.starts, intent.times, turn), intent.until, turn)
    return await set_up(Schedule(template, days, first_due(days, turn)), turn)


@tool
@command
async def list_recurring(intent: ListRecurring, turn: Turn) -> Outcome:
    owing = {plan.key for plan in await read_plans(turn.connection, turn.book_id) if plan.unpaid}
    running = [one for one in await _running(turn) if one.plan is None or one.plan in owing]
    asked_for = called(intent.name, running) if intent.name else []
    return await listed(asked_for or running, turn)


async def listed(schedules: list[Schedule], turn: Turn) -> Reply:
    outlooks = [await _outlook(schedule, turn) for schedule in schedules]
    outlooks = sorted((one for one in outlooks if one.first_unpaid), key=lambda one: one.first_unpaid or date.max)
    if not outlooks:
        raise RefusalError("recurring.none")
    turn.dialogue.listing = Listing(of="recurring", items=[one.schedule.name for one in outlooks])
    cards = ["\n".join(_card(one, turn.say)) for one in outlooks]
    buttons = [_book_button(one.schedule, one.overdue, turn.say) for one in outlooks if one.overdue]
    if len(cards) == 1:
        return Reply(text=f"🔁 {cards[0]}", buttons=buttons)
    parts = [turn.say("recurring.list"), *numbered(cards), *_monthly_total(outlooks, turn.say)]
    return Reply(text="\n\n".join(parts), buttons=buttons)


@command
async def stop_recurring(intent: StopRecurring, turn: Turn) -> Outcome:
    running = [one for one in await _running(turn) if intent.id in (None, one.template.id)]
    if len(alike := [one for one in running if fold(one.name) == fold(intent.name or "")]) > 1:
        choices = {f"{_line(one, turn.say)} · {turn.say.write(one.next_due)}": one.template.id for one in alike}
        return Ask(intent, "id", turn.say("recurring.ask_which"), choices)
    schedule = pick(intent, intent.name, running, "recurring", turn)
    if isinstance(schedule, Ask):
        return schedule
    await drop_schedule(turn.action, schedule)
    return Reply(text=turn.say("recurring.stopped", schedule=_line(schedule, turn.say)))


def recurrence(every: Every, day: int | None, starts: date | None, times: int | None, turn: Turn) -> Recurrence:
    """With no day at all, it takes today's, and begins when that next comes round."""
    if times and times > _MOST_TIMES:
        raise RefusalError("recurring.too_many", most=_MOST_TIMES)
    start = within_reach(starts, turn) or turn.today
    if every == "hijri_year":
        return Recurrence(every, start, hijri.day if (hijri := hijri_day(start)) else 1, times)
    # A day that is named comes round within a month, however long the step after it.
    days = Recurrence("month" if day and every in BY_DAY_OF_MONTH else every, start, day or start.day)
    first = days.after(start - timedelta(1) if day or starts else start)
    return replace(days, every=every, starts=first or start, times=times)


def first_due(days: Recurrence, turn: Turn) -> date:
    """Days already past get no reminder."""
    if due := days.after(turn.today - timedelta(1)):
        return due
    raise RefusalError("plan.past", day=max(days))


async def set_up(schedule: Schedule, turn: Turn, *remarks: str) -> Reply:
    """In place of one of the same name."""
    if old := namesake(schedule.name, await read_recurring(turn.connection, turn.book_id)):
        await drop_schedule(turn.action, old)
    await add_schedule(turn.action, schedule, turn.thread.id)
    done = turn.say(
        "recurring.changed" if old and old.next_due else "recurring.added", schedule=_line(schedule, turn.say)
    )
    promise = turn.say("recurring.will_remind", day=turn.say.on(schedule.next_due))
    return Reply(text="\n".join([done, *_course(schedule, schedule.next_due, turn.say), *remarks, promise]))


async def _running(turn: Turn) -> list[Schedule]:
    return [schedule for schedule in await read_schedules(turn.connection, turn.book_id) if schedule.next_due]


async def _outlook(schedule: Schedule, turn: Turn) -> _Outlook:
    """Of its past days, only the latest is looked at."""
    yesterday = turn.today - timedelta(1)
    latest = max(schedule.days.through(yesterday), default=turn.today)
    coming = schedule.days.after(yesterday)
    days = await unbooked(turn.connection, turn.book_id, schedule, Period(latest, coming or yesterday))
    overdue = latest if latest < turn.today and latest in days and not schedule.is_reminder else None
    if schedule.turn and await find_marked(turn.connection, turn.book_id, schedule.pot_fingerprint):
        schedule = replace(schedule, turn=None)  # it has come
    return _Outlook(schedule, overdue, coming and (coming if coming in days else schedule.days.after(coming)))


def _template(intent: AddRecurring, name: str, category: str, old: Schedule | None, turn: Turn) -> Template | None:
    """A change keeps what it does not mention. None while the amount is unknown."""
    if intent.amount is None:
        return old.template if old and (intent.day or intent.starts) else None
    kept_account = turn.ledger.accounts.get(old.template.account_id or 0) if old else None
    account = find_account(intent.account, turn, intent.currency) or kept_account
    currency = intent.currency or (account or (old.template.amount if old else turn.context.book)).currency
    account_id = account.id if account and account.currency == currency else None
    if old and intent.category is None:
        category = fitting(old.template.category, intent.kind) or category
    return Template(name, intent.kind, exact(intent.amount, currency), category, intent.note, account_id)


def _ending(days: Recurrence, until: date | None, turn: Turn) -> Recurrence:
    if days.times or (last := within_reach(until, turn)) is None:
        return days
    if last < days.starts:
        raise RefusalError("recurring.ends_too_soon", first=days.starts, last=last)
    return replace(days, times=len(days.through(last)))


def _line(schedule: Schedule, say: Voice) -> str:
    days, template = schedule.days, schedule.template
    if schedule.is_reminder:
        return " · ".join(map(say.write, filter(None, [template.name, template.amount])))
    amount = say("entry.income" if template.kind == "income" else "entry.expense", amount=template.amount)
    weekday, day = format_date(days.starts, "EEEE", say.language), day_of_month(days.day, say)
    rhythm = say(f"recurring.every_{days.every}", day=day, weekday=weekday)
    return " · ".join([say.write(template.name), amount, rhythm])


def _card(outlook: _Outlook, say: Voice) -> list[str]:
    schedule, overdue, coming = outlook
    due = say("recurring.overdue", day=overdue) if overdue else say("recurring.next", day=coming)
    return [_line(schedule, say), due, *_course(schedule, outlook.first_unpaid, say)]


def _course(schedule: Schedule, first_unpaid: date | None, say: Voice) -> list[str]:
    """Where it has an end: the payments that are left, and the user's turn in a gam'iya."""
    times = schedule.days.times
    if not times or not first_unpaid or schedule.is_reminder:
        return []
    left = [day for day in schedule.days if day >= first_unpaid]
    figures = {"amount": schedule.cost(len(left)), "last": left[-1]}
    if len(left) == times:
        lines = [say("recurring.all_to_come", count=times, **figures)]
    else:
        lines = [say("recurring.left", left=len(left), times=times, **figures)]
    if schedule.turn:
        lines.append(say("gamiya.turn", place=schedule.turn, day=say.on(schedule.pot_day), pot=schedule.pot))
    return lines


def _monthly_total(outlooks: list[_Outlook], say: Voice) -> list[str]:
    monthly = (one.schedule.template for one in outlooks if one.schedule.days.every == "month")
    payments = [template.amount for template in monthly if template.kind != "income" and template.amount]
    return [say("recurring.total", amounts=totals(payments))] if len(payments) > 1 else []


def _book_button(schedule: Schedule, due: date, say: Voice) -> Button:
    label = say("button.book_named", name=shortened(schedule.name, _LABEL))
    return Button(label=label, intent=BookRecurring(name=schedule.name, due=(due,)))
