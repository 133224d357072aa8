"""A recurring entry's day: the reminder, and booking it once."""

from collections.abc import Mapping, Sequence
from datetime import date

from ai.intents.instalments import PayInstalment
from ai.intents.plans import AddReminder, BookRecurring, CollectGamiya, Remind
from commands.books.cards import statement_lines
from commands.books.lookup import past_day, short_text
from commands.plans.gamiya import circle_meant, pay_share
from commands.plans.instalments import instalments_due, toward_its_lender
from commands.plans.planning import as_entry, pick, within_reach
from commands.plans.recurring import first_due, recurrence
from commands.turn import Turn
from commands.turn.dispatch import carry_out
from commands.turn.registry import Outcome, command
from commands.turn.reply import Ask, Button, RefusalError, Reply
from storage.money import Money
from storage.plans.schedules import (
    Schedule,
    add_schedule,
    drop_schedule,
    find_booking,
    find_marked,
    mark_reminded,
    read_recurring,
    read_schedules,
)
from storage.plans.templates import Template
from storage.records import Entry

_LONGEST_REMINDER = 200  # characters, as many as a restored name may have
_DAYS_AT_ONCE = 31  # any more that were missed come in the next reminder


@command
async def add_reminder(intent: AddReminder, turn: Turn) -> Outcome:
    if intent.text is None:
        return Ask(intent, "text", turn.say("reminder.ask_text"))
    days = recurrence("day", None, intent.date, 1, turn)
    template = Template(short_text(intent.text, _LONGEST_REMINDER), "reminder", Money(0, turn.context.book.currency))
    await add_schedule(turn.action, Schedule(template, days, first_due(days, turn)), turn.thread.id)
    return Reply(text=turn.say("reminder.set", text=template.name, day=turn.say.on(intent.date)))


@command
async def remind(intent: Remind, turn: Turn) -> Outcome:
    schedule = await _reminded_of(intent, turn)
    if not (schedule and schedule.next_due and schedule.next_due <= turn.today):
        raise RefusalError("reminder.gone")
    days = [day for day in schedule.days.through(turn.today) if day >= schedule.next_due][:_DAYS_AT_ONCE]
    await mark_reminded(turn.connection, schedule, days[-1])
    if schedule.is_reminder:
        return await _only_told(schedule, turn)
    booked = await _bookings(schedule, days, turn)
    unpaid = tuple(day for day in days if day not in booked)
    lines = [_due_line(schedule, unpaid or days[-1:], turn), *await _milestones(schedule, days, turn)]
    if not unpaid:
        return await _with_pot(_already(schedule, booked[days[-1]], turn, lines), schedule, days, turn)
    label = turn.say("button.book" if len(unpaid) == 1 else "button.book_all")
    book = Button(label=label, intent=BookRecurring(name=schedule.name, due=unpaid))
    return Reply(text="\n".join(lines), buttons=[book])


@command
async def book_recurring(intent: BookRecurring, turn: Turn) -> Outcome:
    if paid := await _instalment_reminded_of(intent, turn):
        return paid
    schedule = await _meant(intent, turn)
    if isinstance(schedule, Ask):
        return schedule
    paid_on = past_day(within_reach(intent.date, turn), turn)
    days = intent.due or tuple(filter(None, [schedule.days.meant_by(paid_on)]))
    if intent.again or not days:
        return await _book(schedule, None, intent, turn)
    booked = await _bookings(schedule, days, turn)
    unpaid = [day for day in days if day not in booked]
    if not unpaid:
        return _already(schedule, booked[days[-1]], turn)
    if not intent.due and (earlier := schedule.begun_by(paid_on)):
        return await _book_first(schedule, earlier, intent, turn)
    lines = [(await _book(schedule, day, intent, turn)).text for day in unpaid]
    lines += [] if intent.due else await _milestones(schedule, unpaid, turn)
    return await _with_pot(Reply(text="\n".join(lines)), schedule, days, turn)


async def _only_told(reminder: Schedule, turn: Turn) -> Reply:
    """A card's or a lender's says what is due now."""
    told = turn.say("reminder.once", text=reminder.name)
    account = turn.ledger.accounts.get(reminder.template.account_id or 0)
    if account is None:
        return Reply(text=told)
    if reminder.plan:
        due = await instalments_due(account, reminder.template.note, turn)
        if due is None:
            await mark_reminded(turn.connection, reminder, date.max)
        return due or Reply(text=turn.say("instalments.nothing_due", name=reminder.name))
    return Reply(text="\n".join([told, turn.say.balance(account), *await statement_lines(account, turn)]))


async def _reminded_of(reminder: Remind, turn: Turn) -> Schedule | None:
    schedules = await read_schedules(turn.connection, turn.book_id)
    return next((schedule for schedule in schedules if schedule.template.id == reminder.id), None)


async def _instalment_reminded_of(intent: BookRecurring, turn: Turn) -> PayInstalment | None:
    last = turn.dialogue.last
    told = await _reminded_of(last, turn) if intent == BookRecurring() and isinstance(last, Remind) else None
    if told and told.plan and (lender := turn.ledger.accounts.get(told.template.account_id or 0)):
        return PayInstalment(lender=lender.name, note=told.template.note)
    return None


async def _meant(intent: BookRecurring, turn: Turn) -> Schedule | Ask:
    """A button means only the schedule that it names, and a bare "paid" the one just reminded of."""
    last = turn.dialogue.last
    if intent.name is None and isinstance(last, Remind) and (schedule := await _reminded_of(last, turn)):
        if schedule.is_reminder:
            raise RefusalError("reminder.nothing_to_book")
        return schedule
    schedules = await read_recurring(turn.connection, turn.book_id)
    if intent.due and not (schedules := [schedule for schedule in schedules if schedule.name == intent.name]):
        raise RefusalError("reminder.gone")
    if intent.circle:
        return circle_meant(intent, [schedule for schedule in schedules if schedule.is_gamiya], turn)
    return pick(intent, intent.name, schedules, "recurring", turn)


async def _bookings(schedule: Schedule, days: Sequence[date], turn: Turn) -> Mapping[date, Entry]:
    return {day: entry for day in days if (entry := await find_booking(turn.connection, turn.book_id, schedule, day))}


async def _book(schedule: Schedule, due: date | None, intent: BookRecurring, turn: Turn) -> Reply | Ask:
    """A button books it on its day, however late it is pressed; words, on the day that they give."""
    particulars = {
        "date": min(due, turn.today) if due and intent.due else None,
        "account": intent.account,
        "fingerprint": schedule.fingerprint(due) if due else None,
    }
    payment = as_entry(schedule.template, intent, turn)
    payment = payment.model_copy(update={field: value for field, value in particulars.items() if value})
    if schedule.is_gamiya:
        return await pay_share(schedule, payment, turn)
    return await carry_out(toward_its_lender(payment, turn), turn)


async def _book_first(planned: Schedule, begun: Schedule, intent: BookRecurring, turn: Turn) -> Reply | Ask:
    """The schedule moves only once the payment is saved."""
    reply = await _book(begun, begun.days.starts, intent, turn)
    if not await find_marked(turn.connection, turn.book_id, begun.fingerprint(begun.days.starts)):
        return reply
    await drop_schedule(turn.action, planned)
    await add_schedule(turn.action, begun, turn.thread.id)
    lines = [reply.text, *await _milestones(begun, [begun.days.starts], turn)]
    if begun.pot_day not in (planned.pot_day, begun.days.starts):
        lines.append(turn.say("gamiya.turn", place=begun.turn, day=turn.say.on(begun.pot_day), pot=begun.pot))
    if begun.next_due:
        lines.append(turn.say("recurring.next", day=begun.next_due))
    return Reply(text="\n".join(lines))


def _already(schedule: Schedule, entry: Entry, turn: Turn, lines: Sequence[str] = ()) -> Reply:
    said = turn.say("recurring.booked", entry=turn.say.entry(entry, turn.ledger.accounts, dated=True))
    again = Button(label=turn.say("button.save_again"), intent=BookRecurring(name=schedule.name, again=True))
    return Reply(text="\n".join([*lines, said]), buttons=[again])


def _due_line(schedule: Schedule, days: Sequence[date], turn: Turn) -> str:
    key = "reminder.missed" if len(days) > 1 else "reminder.today" if days[0] == turn.today else "reminder.late"
    return turn.say(key, name=schedule.name, amount=schedule.template.amount, days=days)


async def _milestones(schedule: Schedule, days: Sequence[date], turn: Turn) -> list[str]:
    lines = []
    if times := schedule.days.times:
        number = len(schedule.days.through(days[-1]))
        lines.append(turn.say("reminder.last" if number == times else "reminder.number", number=number, times=times))
    if await _is_pot_due(schedule, days, turn):
        lines.append(turn.say("gamiya.your_turn", pot=schedule.pot))
    return lines


async def _is_pot_due(schedule: Schedule, days: Sequence[date], turn: Turn) -> bool:
    return schedule.pot_day in days and not await find_marked(turn.connection, turn.book_id, schedule.pot_fingerprint)


async def _with_pot(reply: Reply, schedule: Schedule, days: Sequence[date], turn: Turn) -> Reply:
    """In the month of the user's turn in a gam'iya, a second button books the pot."""
    if not await _is_pot_due(schedule, days, turn):
        return reply
    collect = Button(label=turn.say("button.got_pot"), intent=CollectGamiya(name=schedule.name))
    return reply.model_copy(update={"buttons": [collect, *reply.buttons]})
