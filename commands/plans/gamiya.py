"""A gam'iya is a debt account: shares are lent to the circle and the pot comes back, so it ends at zero."""

from dataclasses import replace
from functools import partial
from itertools import chain, count

from ai.intents.entries import RecordEntry
from ai.intents.plans import BookRecurring, CollectGamiya, JoinGamiya, ShowGamiyas
from commands.books.debts import circle_line
from commands.books.lookup import account_for, exact, find_account, past_day, short_name
from commands.plans.planning import called, namesake, pick
from commands.plans.recurring import first_due, listed, recurrence, set_up
from commands.turn import Turn
from commands.turn.registry import Outcome, command
from commands.turn.reply import Ask, RefusalError, Reply
from storage.money import Money
from storage.plans.recurrence import Every, Recurrence
from storage.plans.schedules import Schedule, find_marked, inherit_payments, read_schedules
from storage.plans.templates import Template
from storage.records import Account, Entry


@command
async def join_gamiya(intent: JoinGamiya, turn: Turn) -> Outcome:
    circles = [circle for circle in await _circles(turn) if circle.next_due]
    if len(circles) > 1 and not (intent.name or intent.answers) and _is_a_detail(intent):
        return Ask(intent, "name", turn.say("gamiya.ask_which"), {circle.name: circle.name for circle in circles})
    name = short_name(_called(intent.name, circles) or _name_for(intent, circles, turn))
    old = namesake(name, circles)
    if intent.half:
        return _ask_own_half(intent, old, turn)
    intent = _as_change(intent, old) if old else intent
    every: Every = "week" if intent.weekly else "month"
    suffix = "_weekly" if intent.weekly else ""
    if intent.amount is None:
        return Ask(intent, "amount", turn.say(f"gamiya.ask_amount{suffix}"))
    share = exact(intent.amount, intent.currency or turn.context.book.currency)
    if intent.months is None and intent.day and not intent.weekly and not (intent.turn or intent.turn_month):
        return await _join_open_ended(Template(name, "gamiya", share), intent, turn)
    if intent.months is None:
        return Ask(intent, "months", turn.say(f"gamiya.ask_months{suffix}", amount=share))
    days = recurrence(every, intent.day, intent.starts, intent.months, turn)
    exact(intent.amount * intent.months, share.currency)  # the books must be able to hold the pot too
    place, first, last = _place(intent, days), turn.say.on(days.starts), turn.say.on(max(days))
    question = turn.say("gamiya.ask_turn", months=intent.months, first=first, last=last)
    # What its past months came to depends on the turn.
    if place is None and (intent.turn or intent.turn_month or len(days.through(turn.today)) > 1):
        return Ask(intent, "turn", question)
    due = old.next_due if old and old.days == days else first_due(days, turn)
    circle = Schedule(Template(name, "gamiya", share), days, due, place, None if intent.turn else intent.turn_month)
    await _inherit(circle, turn)
    remarks = [] if old else await _catch_up(circle, turn)
    done = await set_up(circle, turn, *remarks)
    return done if place else Ask(JoinGamiya(name=name), "turn", f"{done.text}\n\n{question}", passing=True)


@command
async def collect_gamiya(intent: CollectGamiya, turn: Turn) -> Outcome:
    circle = circle_meant(intent, await _circles(turn), turn)
    if isinstance(circle, Ask):
        return circle
    if taken := await find_marked(turn.connection, turn.book_id, circle.pot_fingerprint):
        raise RefusalError("recurring.booked", entry=turn.say.entry(taken, turn.ledger.accounts, dated=True))
    if not (intent.amount or circle.pot):
        return Ask(intent, "amount", turn.say("entry.ask_amount.income"))
    pot = exact(intent.amount or circle.pot.amount, intent.currency or circle.pot.currency)
    entry = Entry("loan", pot, past_day(intent.date, turn), fingerprint=circle.pot_fingerprint, origin="recurring")
    own, theirs = await _sides(circle, pot.currency, intent.account, turn)
    saved = await turn.ledger.add(replace(entry, source_id=theirs.id, target_id=own.id))
    return _confirmed("gamiya.collected", replace(saved, source_id=None), circle, turn)


@command
async def show_gamiyas(intent: ShowGamiyas, turn: Turn) -> Outcome:
    if not (circles := [circle for circle in await _circles(turn) if circle.next_due]):
        raise RefusalError("gamiya.none")
    circles = called(intent.name or "", circles) or circles
    reply, held = await listed(circles, turn), (_account(circle, circle.pot.currency, turn) for circle in circles)
    lines = [circle_line(account, turn.say) for account in held if account]
    return Reply(text="\n\n".join(filter(None, [reply.text, "\n".join(lines)])), buttons=reply.buttons)


def circle_meant(intent: BookRecurring | CollectGamiya, circles: list[Schedule], turn: Turn) -> Schedule | Ask:
    """By its name, or else by a sum that is the share or the pot of only one."""
    sums = [one.pot if isinstance(intent, CollectGamiya) else one.template.amount for one in circles]
    fitting = [circle for circle, money in zip(circles, sums, strict=True) if money.amount == intent.amount]
    is_told_apart = len(fitting) == 1 and not called(intent.name or "", circles)
    return fitting[0] if is_told_apart else pick(intent, intent.name, circles, "gamiya", turn)


async def pay_share(circle: Schedule, payment: RecordEntry, turn: Turn) -> Reply:
    share = exact(payment.amount or circle.template.amount.amount, payment.currency or circle.pot.currency)
    entry = Entry("loan", share, past_day(payment.date, turn), fingerprint=payment.fingerprint, origin="recurring")
    own, theirs = await _sides(circle, share.currency, payment.account, turn)
    saved = await turn.ledger.add(replace(entry, source_id=own.id, target_id=theirs.id))
    return _confirmed("gamiya.paid", replace(saved, target_id=None), circle, turn)


def _confirmed(key: str, own_side: Entry, circle: Schedule, turn: Turn) -> Reply:
    """The circle's side is left out, as its balance would read as a person's debt."""
    turn.confirmed.append(own_side)
    return Reply(text=turn.say.detailed(turn.say(key, name=circle.name, amount=own_side.amount), own_side))


async def _join_open_ended(share: Template, intent: JoinGamiya, turn: Turn) -> Reply:
    """A share and its day are enough for reminders. The months and the turn may follow."""
    days = recurrence("month", intent.day, intent.starts, None, turn)
    circle = Schedule(share, days, first_due(days, turn))
    await _inherit(circle, turn)
    return await set_up(circle, turn, turn.say("gamiya.tell_more"))


async def _inherit(circle: Schedule, turn: Turn) -> None:
    if turn.action.replaced:
        await inherit_payments(turn.action, circle)
        await turn.ledger.reload()


async def _circles(turn: Turn) -> list[Schedule]:
    return [schedule for schedule in await read_schedules(turn.connection, turn.book_id) if schedule.is_gamiya]


def _name_for(intent: JoinGamiya, circles: list[Schedule], turn: Turn) -> str:
    """A detail or two is about the latest circle. A whole new description, or none at all, is of another."""
    if circles and not intent.answers and intent != JoinGamiya():
        latest = circles[-1]
        described = (intent.amount, intent.months)
        is_alike = bool(intent.weekly) <= (latest.days.every == "week")
        if _is_a_detail(intent) or (is_alike and described == (latest.template.amount.amount, latest.days.times)):
            return latest.name
    label = turn.say("gamiya.name")
    return next(name for name in chain([label], (f"{label} {n}" for n in count(2))) if not namesake(name, circles))


def _ask_own_half(intent: JoinGamiya, old: Schedule | None, turn: Turn) -> Ask:
    """People give the whole share's sum as often as their own half of it."""
    currency = intent.currency or turn.context.book.currency
    told = exact(intent.amount, currency) if intent.amount else old and old.template.amount
    sums = filter(None, [Money(told.minor // 2, told.currency), told] if told else [])
    choices = {turn.say.write(money): money.amount for money in sums}
    return Ask(intent.model_copy(update={"half": None, "amount": None}), "amount", turn.say("gamiya.ask_half"), choices)


def _is_a_detail(intent: JoinGamiya) -> bool:
    """A share with its rhythm or its turn is a new circle, though it lacks its length."""
    is_described = intent.amount and (intent.months or intent.weekly or intent.turn or intent.turn_month)
    return not is_described and intent != JoinGamiya()


def _called(name: str | None, circles: list[Schedule]) -> str | None:
    """As the book has it: "work" is "the work gam'iya"."""
    found = called(name, circles) if name else []
    return found[0].name if len(found) == 1 else name


def _as_change(intent: JoinGamiya, old: Schedule) -> JoinGamiya:
    """With all that it leaves unsaid as it was."""
    share, days = old.template.amount, old.days
    kept = {"name": old.name, "amount": share.amount, "currency": share.currency, "months": days.times}
    kept |= {} if intent.turn_month else {"turn": old.turn}
    if days.every == "week":
        kept |= {"weekly": True, "starts": days.starts}
    elif not intent.starts:
        kept |= {"starts": days.starts.replace(day=1), "day": days.day}
    return JoinGamiya.model_validate(kept | intent.model_dump(exclude_none=True))


def _place(intent: JoinGamiya, days: Recurrence) -> int | None:
    """None unless the turn falls within the circle."""
    numbered = list(enumerate(days, 1))
    by_place = (place for place, _ in numbered if place == intent.turn)
    return next(by_place, None) or next((place for place, day in numbered if day.month == intent.turn_month), None)


async def _catch_up(circle: Schedule, turn: Turn) -> list[str]:
    """A circle that began earlier opens with what its past months came to. No other account moves."""
    theirs = _account(circle, circle.pot.currency, turn)
    if theirs and theirs.balance and not turn.action.replaced:
        return []
    marked = partial(find_marked, turn.connection, turn.book_id)
    past = [day for day in circle.days if day < turn.today]
    if len(past) == 1 and not turn.action.replaced:
        return []  # It has only just begun, so its first share may be still to pay.
    owed = circle.cost(len([day for day in past if not await marked(circle.fingerprint(day))]))
    if circle.pot_day in past and not await marked(circle.pot_fingerprint):
        owed -= circle.pot
    if not owed:
        return []
    theirs = theirs or await turn.ledger.open_account(circle.name, "debt", owed.currency)
    sides = (None, theirs.id) if owed.minor > 0 else (theirs.id, None)
    await turn.ledger.add(Entry("opening", abs(owed), turn.today, *sides))
    return [turn.say("gamiya.caught_up", balance=circle_line(turn.ledger.accounts[theirs.id], turn.say))]


def _account(circle: Schedule, currency: str, turn: Turn) -> Account | None:
    return namesake(circle.name, [debt for debt in turn.ledger.debts if debt.currency == currency])


async def _sides(circle: Schedule, currency: str, ref: str | None, turn: Turn) -> tuple[Account, Account]:
    """The user's account, and the circle's."""
    own = await account_for(currency, find_account(ref, turn, currency), turn)
    return own, _account(circle, currency, turn) or await turn.ledger.open_account(circle.name, "debt", currency)
