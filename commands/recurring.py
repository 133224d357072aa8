"""Setting up, listing and stopping recurring entries. None of this books anything."""

from dataclasses import replace
from datetime import date, timedelta

from babel.dates import format_date

from ai.dialogue import Listing
from ai.intents.plans import AddRecurring, ListRecurring, StopRecurring
from commands.entries import fitting
from commands.lookup import exact, find_account, find_category, short_name
from commands.plans import namesake, pick, within_reach
from commands.registry import Outcome, command, tool
from commands.reply import Ask, RefusalError, Reply
from commands.turn import Turn
from commands.voice import Voice, numbered
from storage.recurrence import Every, Recurrence
from storage.schedules import Schedule, add_schedule, drop_schedule, find_booking, read_schedules
from storage.templates import Template

_MOST_TIMES = 1000


@command
async def add_recurring(intent: AddRecurring, turn: Turn) -> Outcome:
    category = fitting(find_category(intent.category, turn), intent.kind) or "other"
    if not intent.note and category == "other":
        return Ask(intent, "note", turn.say("recurring.ask_name"))
    name = short_name(intent.note or turn.say.category(category))
    old = namesake(name, await _running(turn))
    if old and "every" not in intent.model_fields_set and not intent.day:
        intent = intent.model_copy(update={"every": old.days.every})
    template = _template(intent, name, category, old, turn)
    if template is None:
        return Ask(intent, "amount", turn.say("recurring.ask_amount", name=name))
    is_dated = bool(intent.day or intent.starts)
    if old and old.days.every == intent.every and not (is_dated or intent.times or intent.until):
        return await set_up(replace(old, template=template), turn)
    days = _ending(recurrence(intent.every, intent.day, intent.starts, intent.times, turn), intent.until, turn)
    remarks = [] if is_dated or intent.every == "day" else [turn.say("recurring.took_today")]
    return await set_up(Schedule(template, days, first_due(days, turn)), turn, *remarks)


@tool
@command
async def list_recurring(intent: ListRecurring, turn: Turn) -> Outcome:
    unpaid = [await _less_paid_ahead(schedule, turn) for schedule in await _running(turn)]
    schedules = sorted((one for one in unpaid if one.next_due), key=lambda one: one.next_due or date.max)
    if not schedules:
        raise RefusalError("recurring.none")
    turn.dialogue.listing = Listing(of="recurring", items=[schedule.name for schedule in schedules])
    cards = ["\n".join([_line(schedule, turn.say), *_outlook(schedule, turn.say)]) for schedule in schedules]
    return Reply(text="\n\n".join([turn.say("recurring.list"), *numbered(cards)]))


@command
async def stop_recurring(intent: StopRecurring, turn: Turn) -> Outcome:
    schedule = pick(intent, intent.name, await _running(turn), "recurring", turn)
    if isinstance(schedule, Ask):
        return schedule
    await drop_schedule(turn.action, schedule)
    return Reply(text=turn.say("recurring.stopped", schedule=_line(schedule, turn.say)))


def recurrence(every: Every, day: int | None, starts: date | None, times: int | None, turn: Turn) -> Recurrence:
    """With no day at all, it takes today's, and begins when that next comes round."""
    if times and times > _MOST_TIMES:
        raise RefusalError("recurring.too_many", most=_MOST_TIMES)
    start = within_reach(starts, turn) or turn.today
    days = Recurrence(every, start, day or start.day)
    first = days.after(start - timedelta(1) if day or starts else start)
    return replace(days, starts=first or start, times=times)


def first_due(days: Recurrence, turn: Turn) -> date:
    """Days already past get no reminder."""
    if due := days.after(turn.today - timedelta(1)):
        return due
    raise RefusalError("plan.past", day=max(days))


async def set_up(schedule: Schedule, turn: Turn, *remarks: str) -> Reply:
    """In place of one of the same name."""
    old = namesake(schedule.name, await read_schedules(turn.connection, turn.book_id))
    if old:
        await drop_schedule(turn.action, old)
    await add_schedule(turn.action, schedule, turn.thread.id)
    key = "recurring.changed" if old and old.next_due else "recurring.added"
    done = turn.say(key, schedule=_line(schedule, turn.say))
    return Reply(text="\n".join([done, *_outlook(schedule, turn.say), *remarks, turn.say("recurring.will_remind")]))


async def _running(turn: Turn) -> list[Schedule]:
    return [schedule for schedule in await read_schedules(turn.connection, turn.book_id) if schedule.next_due]


async def _less_paid_ahead(schedule: Schedule, turn: Turn) -> Schedule:
    if schedule.next_due and await find_booking(turn.connection, turn.book_id, schedule, schedule.next_due):
        return replace(schedule, next_due=schedule.days.after(schedule.next_due))
    return schedule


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
    amount = say("entry.income" if template.kind == "income" else "entry.expense", amount=template.amount)
    rhythm = say(f"recurring.every_{days.every}", day=days.day, weekday=format_date(days.starts, "EEEE", say.language))
    return " · ".join([say.write(template.name), amount, rhythm])


def _outlook(schedule: Schedule, say: Voice) -> list[str]:
    lines = [say("recurring.next", day=schedule.next_due)]
    if schedule.days.times and schedule.next_due:
        to_come = [day for day in schedule.days if day >= schedule.next_due]
        rest = schedule.cost(len(to_come))
        lines.append(say("recurring.left", left=len(to_come), times=schedule.days.times, amount=rest, last=to_come[-1]))
    if schedule.turn:
        lines.append(say("gamiya.turn", place=schedule.turn, day=schedule.pot_day, pot=schedule.pot))
    return lines
