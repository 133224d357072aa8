"""A purchase on instalments is one expense, charged to its lender. Each instalment is a transfer to that account."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from math import ceil

from dateutil.relativedelta import relativedelta

from ai.intents.entries import RecordEntry
from ai.intents.instalments import BuyOnInstalments, PayInstalment, ShowInstalments
from ai.intents.plans import AddRecurring, BookRecurring
from ai.wording import category_of, gist, is_called, names_an_instalment
from commands.books.confirmations import confirmation
from commands.books.lookup import (
    LONGEST_NAME,
    account_for,
    distinct_name,
    exact,
    filed_under,
    past_day,
    paying_account,
    short_name,
)
from commands.books.trips import on_trip
from commands.plans.planning import called, within_reach
from commands.plans.recurring import listed
from commands.turn import Turn
from commands.turn.registry import Outcome, command
from commands.turn.reply import Ask, Button, RefusalError, Reply
from commands.turn.voice import shortened
from locales.stemming import stems
from storage.books.marks import find_of_amount
from storage.books.transactions import fee_for
from storage.calendar import Period
from storage.money import Money, totals
from storage.plans.instalments import MOST_INSTALMENTS, Plan, Terms, add_plan, read_plans
from storage.plans.recurrence import Recurrence
from storage.plans.schedules import (
    Schedule,
    add_schedule,
    drop_reminders,
    drop_schedule,
    read_recurring,
    read_schedules,
)
from storage.plans.templates import Template
from storage.records import Account, Entry


@command
async def buy_on_instalments(intent: BuyOnInstalments, turn: Turn) -> Outcome:
    down = intent.down or 0
    if not (intent.amount or intent.monthly):
        return Ask(intent, "amount", turn.say("instalments.ask_price"))
    times = intent.months or (intent.amount and intent.monthly and ceil((intent.amount - down) / intent.monthly))
    if times is None:
        return Ask(intent, "months", turn.say("instalments.ask_times"))
    if times > MOST_INSTALMENTS:
        raise RefusalError("recurring.too_many", most=MOST_INSTALMENTS)
    if (intent.paid or 0) > times:
        raise RefusalError("instalments.paid_too_many", paid=intent.paid, times=times)
    day = past_day(within_reach(intent.date or _begun(intent, turn), turn), turn)
    currency = intent.currency or turn.context.book.currency
    price = exact(intent.amount or down + (intent.monthly or 0) * times, currency)
    terms, charge = _terms(intent, price, int(times))
    if rest := await _as_it_was_begun(intent, terms.each or Money(price.minor // terms.times, currency), terms, turn):
        return rest
    lender = await _lender(intent, currency, turn)
    if intent.down:
        await _pay(lender, exact(intent.down, currency), intent.model_copy(update={"date": day}), turn)
    category = filed_under(intent.category, "expense", turn)
    said = Entry("expense", price, day, lender.id, category=category, note=intent.note, payee=intent.payee)
    purchase = await on_trip(replace(said, tags=intent.tags), turn)
    saved = await turn.ledger.record(purchase, *([fee_for(purchase, charge, turn.say("entry.fee"))] if charge else []))
    first_due = None if intent.paid or (intent.due or day) < day else within_reach(intent.due, turn)
    await add_plan(turn.action, saved.main, replace(terms, first_due=first_due))
    lines = [confirmation("entry.saved", entry, turn).text for entry in saved.entries]
    lines += [turn.say("instalments.down", amount=exact(intent.down, currency))] if intent.down else []
    lines += await _catch_up(saved.main, intent, turn) if intent.paid else []
    if plan := await _plan_of(saved.main, turn):
        await _remind_of(plan, turn)
        lines.append(_course(plan, turn))
    return Reply(text="\n".join(lines))


@command
async def pay_instalment(intent: PayInstalment, turn: Turn) -> Outcome:
    past_day(intent.date, turn)
    plans = _meant(intent, await _running(turn), turn)
    lenders = list({plan.lender_id: turn.ledger.accounts[plan.lender_id] for plan in plans}.values())
    if not lenders:
        return await _without_a_plan(intent, turn)
    fitting = [plan for plan in plans if plan.unpaid[0].amount.amount == intent.amount]
    if len({plan.lender_id for plan in fitting or plans}) > 1:
        return Ask(intent, "lender", turn.say("instalments.ask_which"), {one.name: one.name for one in lenders})
    plan = min(fitting or plans, key=lambda one: one.unpaid[0].day)
    lender = turn.ledger.accounts[plan.lender_id]
    amount = exact(intent.amount or plan.unpaid[0].amount.amount, intent.currency or lender.currency)
    if amount.currency != lender.currency:
        raise RefusalError("account.other_currency", account=lender, code=lender.currency)
    is_for_one = len(plans) == 1 or amount == plan.unpaid[0].amount
    paid = await _pay(lender, amount, intent.model_copy(update={"note": plan.purchase.note * is_for_one}), turn)
    left = [one for one in await _running(turn) if one.lender_id == lender.id]
    if not left and lender.lender:
        await drop_reminders(turn.action, lender.id)
    lines = [_line(one, turn) for one in left] or [turn.say("instalments.paid_off", account=lender)]
    return Reply(text="\n".join([turn.say("entry.saved", entry=turn.say.entry(paid, turn.ledger.accounts)), *lines]))


@command
async def show_instalments(intent: ShowInstalments, turn: Turn) -> Outcome:
    everything = await read_plans(turn.connection, turn.book_id)
    if not (meant := _meant(intent, everything, turn)):
        schedules = await read_recurring(turn.connection, turn.book_id)
        name, ending = intent.note or intent.lender, [one for one in schedules if one.days.times and not one.is_gamiya]
        if recurring := called(name, schedules) if name else ending:
            return await listed(recurring, turn)
        raise RefusalError("instalments.unknown" if everything else "instalments.none")
    turn.dialogue.query = intent
    if not (plans := [plan for plan in meant if plan.unpaid]):
        raise RefusalError("instalments.all_paid")
    lines = [turn.say("instalments.title"), *(_line(plan, turn) for plan in plans)]
    if len(plans) > 1:
        lines.append(turn.say("instalments.total", amounts=totals(plan.left for plan in plans)))
        lines.append(turn.say("instalments.next_total", amounts=totals(plan.unpaid[0].amount for plan in plans)))
    return Reply(text="\n".join(lines))


def toward_its_lender(payment: RecordEntry, turn: Turn) -> RecordEntry:
    """A recurring "Tabby instalment" pays off what is owed on the account of that name, so it is no spending."""
    owed = [card for card in turn.ledger.open_accounts if card.type == "card" and card.balance.minor < 0]
    theirs = [card for card in owed if card.currency == payment.currency and is_called(card.name, payment.note)]
    if payment.kind != "expense" or len(theirs) != 1:
        return payment
    if not (names_an_instalment(payment.note) or stems(payment.note) == stems(theirs[0].name)):
        return payment
    account = None if payment.account == theirs[0].name else payment.account
    sides = {"account": account, "to_account": theirs[0].name}
    return payment.model_copy(update={"kind": "transfer", "category": None, **sides})


async def instalments_due(account: Account, name: str, turn: Turn) -> Reply | None:
    """A reminder's words. None if no running plan has that name."""
    for plan in await _running(turn):
        if plan.lender_id == account.id and plan.purchase.note == name:
            paid = Button(label=turn.say("button.book"), intent=PayInstalment(lender=account.name, note=name))
            return Reply(text=f"{turn.say('instalments.reminder')}\n{_line(plan, turn)}", buttons=[paid])
    return None


def _begun(intent: BuyOnInstalments, turn: Turn) -> date:
    """Those that are paid were a month apart."""
    latest = turn.today - relativedelta(months=(intent.paid or 1) - 1)
    due = within_reach(intent.due, turn)
    return min(latest, due - relativedelta(months=intent.paid)) if due and intent.paid else latest


async def _as_it_was_begun(intent: BuyOnInstalments, each: Money, terms: Terms, turn: Turn) -> AddRecurring | None:
    """Where an instalment is in the books as spending, the price would count it twice. So the rest recur."""
    if not intent.paid or intent.paid == terms.times:
        return None
    since = Period(turn.today - relativedelta(years=1), turn.today)
    names = set(stems(gist(f"{intent.note} {intent.lender or ''}")))
    alike = await find_of_amount(turn.connection, turn.book_id, each, since)
    if not any(entry.kind_paid_as == "expense" and names.intersection(stems(entry.note)) for entry, _ in alike):
        return None
    said = intent.model_dump(include={"category", "account", "note"})
    left = terms.times - intent.paid
    return AddRecurring(amount=each.amount, currency=each.currency, starts=intent.due, times=left, **said)


async def _catch_up(purchase: Entry, intent: BuyOnInstalments, turn: Turn) -> list[str]:
    """Books those that are paid already, monthly from the purchase's day."""
    if (plan := await _plan_of(purchase, turn)) is None:
        return []
    booked = plan.terms.times - len(plan.unpaid)
    dues = plan.unpaid[: max((intent.paid or 0) - booked, 0)]
    for number, due in enumerate(dues, booked):
        day = min(purchase.date + relativedelta(months=number), turn.today)
        await _pay(turn.ledger.accounts[plan.lender_id], due.amount, intent.model_copy(update={"date": day}), turn)
    paid = totals(due.amount for due in dues)
    return [turn.say("instalments.paid_before", number=len(dues), amounts=paid)] if dues else []


async def _plan_of(purchase: Entry, turn: Turn) -> Plan | None:
    return next((plan for plan in await _running(turn) if plan.purchase.id == purchase.id), None)


def _terms(intent: BuyOnInstalments, price: Money, times: int) -> tuple[Terms, Money | None]:
    """And what the instalments come to beyond the price. A first of equal parts is no down payment."""
    each, down = (exact(figure, price.currency) if figure else None for figure in (intent.monthly, intent.down))
    if down and down.minor >= price.minor:
        raise RefusalError("instalments.all_down")
    if down and down.minor * times == price.minor and each in (None, down):
        return Terms(times), None
    beyond = (each.minor * times if each and intent.months else 0) + (down.minor if down else 0) - price.minor
    return Terms(times, each, down), exact(Money(beyond, price.currency).amount, price.currency) if beyond > 0 else None


async def _lender(intent: BuyOnInstalments, currency: str, turn: Turn) -> Account:
    """The one named, or else the credit card that paid, or else the shop."""
    card = None if intent.lender or intent.down else paying_account(intent.account, turn, currency)
    if card and card.type == "card" and card.currency == currency:
        return card
    name = short_name(intent.lender or intent.payee or turn.say("instalments.lender"))
    cards = (one for one in turn.ledger.accounts.values() if one.type == "card" and one.currency == currency)
    if known := next((card for card in cards if is_called(name, card.name)), None):
        return known
    opened = await turn.ledger.open_account(distinct_name(name, "card", currency, turn), "card", currency)
    return await turn.ledger.change_account(opened.id, lender=True)


async def _pay(lender: Account, amount: Money, said: BuyOnInstalments | PayInstalment, turn: Turn) -> Entry:
    wanted = paying_account(said.account, turn, amount.currency)
    source = await account_for(amount.currency, None if wanted and wanted.id == lender.id else wanted, turn)
    paid = await turn.ledger.add(
        Entry("transfer", amount, said.date or turn.today, source.id, lender.id, note=said.note)
    )
    turn.confirmed.append(paid)
    return paid


async def _without_a_plan(intent: PayInstalment, turn: Turn) -> Outcome:
    """It is a recurring entry, or pays off an account, or else the book never had its purchase and it is spending."""
    said, name = intent.model_dump(include={"amount", "currency", "date", "account"}), intent.note or intent.lender
    schedules = [one for one in await read_schedules(turn.connection, turn.book_id) if one.template.kind == "expense"]
    if found := called(name, schedules) if name else [one for one in schedules if one.days.times]:
        return BookRecurring(name=found[0].name if len(found) == 1 else name, **said)
    for card in turn.ledger.open_accounts:
        if card.type == "card" and intent.lender and is_called(intent.lender, card.name):
            return RecordEntry(kind="transfer", to_account=card.name, **said)
    note = turn.say("instalments.of", name=name) if name else turn.say("instalments.lender")
    return RecordEntry(note=note, category=category_of(intent.note, turn.context.terms), payee=intent.lender, **said)


async def _running(turn: Turn) -> list[Plan]:
    return [plan for plan in await read_plans(turn.connection, turn.book_id) if plan.unpaid]


def _meant(intent: PayInstalment | ShowInstalments, plans: Sequence[Plan], turn: Turn) -> list[Plan]:
    """Either word may be the lender's name or the thing's. A thing that its lender has no plan for is left aside."""

    def fits(plan: Plan, name: str) -> bool:
        return is_called(name, turn.ledger.accounts[plan.lender_id].name) or is_called(name, plan.purchase.note)

    theirs = [plan for plan in plans if not intent.lender or fits(plan, intent.lender)]
    found = [plan for plan in theirs if not intent.note or fits(plan, intent.note)]
    return found or (theirs if intent.lender else [])


def _line(plan: Plan, turn: Turn) -> str:
    names = turn.say.write(turn.ledger.accounts[plan.lender_id]), turn.say.gist(plan.purchase)
    return f"• {' · '.join(names)}: {_course(plan, turn)}"


def _course(plan: Plan, turn: Turn) -> str:
    dues = plan.unpaid
    key = "instalments.overdue" if dues[0].day < turn.today else "instalments.course"
    figures = {"left": plan.left, "number": len(dues), "times": plan.terms.times, "amount": dues[0].amount}
    return turn.say(key, day=dues[0].day, last=dues[-1].day, **figures)


async def _remind_of(plan: Plan, turn: Turn) -> None:
    """In place of one that a deleted purchase of the same thing left behind."""
    start, lender = plan.terms.first_due or plan.purchase.date, turn.ledger.accounts[plan.lender_id]
    if [one.key for one in await _running(turn)].count(plan.key) == 1:
        for old in await read_schedules(turn.connection, turn.book_id):
            if old.plan == plan.key:
                await drop_schedule(turn.action, old)
    days = Recurrence("month", plan.unpaid[0].day, start.day, len(plan.unpaid))
    name = shortened(turn.say("instalments.of", name=plan.purchase.note or lender), LONGEST_NAME)
    template = Template(name, "reminder", plan.unpaid[0].amount, note=plan.purchase.note, account_id=lender.id)
    if first := days.after(turn.today):
        await add_schedule(turn.action, Schedule(template, days, first), turn.thread.id)
