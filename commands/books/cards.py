"""A card's limit and days: the credit that is left, its statement, and when that is due."""

from dataclasses import dataclass
from datetime import date, timedelta

from dateutil.relativedelta import relativedelta

from ai.intents.accounts import OpenAccount, SetCardTerms, ShowCard
from commands.books.lookup import exact, referred_to
from commands.plans.planning import day_of_month
from commands.turn import Turn
from commands.turn.registry import Outcome, command
from commands.turn.reply import Ask, RefusalError, Reply
from storage.books.filters import Filter, Subject
from storage.books.queries import find_entries
from storage.calendar import Period
from storage.money import Money
from storage.plans.recurrence import Recurrence
from storage.plans.schedules import Schedule, add_schedule, drop_reminders
from storage.plans.templates import Template
from storage.records import Account

_NOTICE = 3  # days before the due day


@command
async def set_card_terms(intent: SetCardTerms, turn: Turn) -> Outcome:
    if not _cards(turn):
        return OpenAccount(type="card", **intent.model_dump(include={"credit_limit", "statement_day", "due_day"}))
    card = _meant(intent, turn)
    if isinstance(card, Ask):
        return card
    return Reply(text="\n".join([turn.say("card.noted", account=card), *await take_terms(card, intent, turn)]))


@command
async def show_card(intent: ShowCard, turn: Turn) -> Outcome:
    if not _cards(turn):
        raise RefusalError("card.none")
    cards = _cards(turn) if intent.account in (None, "card") else [_meant(intent, turn)]
    parts = []
    for card in cards:
        if isinstance(card, Ask):
            return card
        lines = await statement_lines(card, turn) if intent.what == "due" else [_credit(card, turn)]
        parts.append("\n".join([turn.say.balance(card), *lines]))
    turn.dialogue.query = intent
    return Reply(text="\n\n".join(parts))


async def take_terms(card: Account, said: OpenAccount | SetCardTerms, turn: Turn) -> list[str]:
    """Stores those that were said, and returns them in words."""
    limit = exact(said.credit_limit, card.currency) if said.credit_limit else None
    terms = {"credit_limit": limit, "statement_day": said.statement_day, "due_day": said.due_day}
    if not (terms := {name: value for name, value in terms.items() if value}):
        return []
    card = await turn.ledger.change_account(card.id, **terms)
    lines = [_credit(card, turn)] if limit else []
    if said.statement_day:
        lines.append(turn.say("card.statement_day", day=day_of_month(said.statement_day, turn.say)))
    if said.due_day:
        await _remind_before(said.due_day, card, turn)
        lines.append(turn.say("card.due_day", day=day_of_month(said.due_day, turn.say)))
    return lines


@dataclass(frozen=True, slots=True)
class Bill:
    """With no statement day, it is for all that is owed."""

    amount: Money
    due: date | None
    closed: date | None = None
    coming: date | None = None  # the next statement


async def bill_of(card: Account, turn: Turn) -> Bill:
    """What is to pay is what is owed, less what was charged since the last statement."""
    due = _next(card.due_day, turn.today) if card.due_day else None
    if not card.statement_day:
        return Bill(-card.balance, due)
    coming = _next(card.statement_day, turn.today + timedelta(1))
    closed = coming + relativedelta(months=-1, day=card.statement_day)
    billed = -card.balance - await _charged_after(closed, card, turn)
    if card.due_day and billed.minor > 0:
        due = _next(card.due_day, closed + timedelta(1))
    return Bill(billed, due, closed, coming)


async def statement_lines(card: Account, turn: Turn) -> list[str]:
    say, bill, lines = turn.say, await bill_of(card, turn), []
    if bill.closed:
        key = "card.statement" if bill.amount.minor > 0 else "card.statement_clear"
        lines += [say(key, day=bill.closed, amount=bill.amount), say("card.next_statement", day=bill.coming)]
    if (due := bill.due) is None:
        return [*lines, say("card.no_due_day")]
    return [*lines, say("card.was_due" if due < turn.today else "card.due", day=due, date=due.day)]


def _credit(card: Account, turn: Turn) -> str:
    if card.credit_limit is None:
        return turn.say("card.no_limit")
    left = card.credit_limit + card.balance
    return turn.say("card.available" if left.minor >= 0 else "card.over", amount=abs(left), limit=card.credit_limit)


def _cards(turn: Turn) -> list[Account]:
    return [account for account in turn.ledger.open_accounts if account.type == "card" and not account.lender]


def _meant(intent: SetCardTerms | ShowCard, turn: Turn) -> Account | Ask:
    """The card named, or in focus, or the only one. A bank's name may stand for its card."""
    cards = _cards(turn)
    found = referred_to(intent.account or "card", cards, turn)
    is_a_bank = any(
        account.type == "bank" for account in referred_to(intent.account or "", turn.ledger.open_accounts, turn)
    )
    found = found or (cards if is_a_bank or intent.account == "bank" else [])
    found = [card for card in found if card.name == turn.dialogue.account] or found
    if len(found) != 1:
        return Ask(intent, "account", turn.say("card.ask_which"), {turn.say.name(card): card.name for card in cards})
    turn.dialogue.account = found[0].name
    return found[0]


def _next(day: int, since: date) -> date:
    return next(iter(Recurrence("month", since, day)))


async def _charged_after(closed: date, card: Account, turn: Turn) -> Money:
    """A debt that was only stated is taken to be on the statement, unless that was due by then."""
    since = Period(closed + timedelta(1), date.max)
    moved = await find_entries(turn.connection, Filter(turn.book_id, period=since, about=[Subject(accounts=[card.id])]))
    due = _next(card.due_day, since.start) if card.due_day else date.max
    charges = (one for one in moved if one.kind not in ("opening", "adjustment") or one.date > due)
    return sum((one.amount for one in charges if one.source_id == card.id), Money(0, card.currency))


async def _remind_before(due_day: int, card: Account, turn: Turn) -> None:
    day = due_day - _NOTICE if due_day > _NOTICE else due_day - _NOTICE + 28
    first = _next(day, turn.today + timedelta(1))
    name = turn.say("card.reminder", account=card)
    template = Template(name, "reminder", Money(0, card.currency), account_id=card.id)
    await drop_reminders(turn.action, card.id)
    await add_schedule(turn.action, Schedule(template, Recurrence("month", first, day), first), turn.thread.id)
