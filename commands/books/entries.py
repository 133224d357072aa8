"""Recording expenses, income and refunds."""

from collections.abc import Sequence
from dataclasses import replace

from ai.intents.entries import RecordEntry
from ai.wording import wording
from commands.books.abroad import as_charged, estimate_for
from commands.books.bank_messages import booked_already, with_what_it_tells
from commands.books.confirmations import confirmation, described, recorded
from commands.books.groups import paying_member
from commands.books.invoices import awaited_from, settling
from commands.books.lookup import (
    LONGEST_NAME,
    account_ending,
    account_for,
    default_account,
    exact,
    filed_under,
    find_category,
    open_unnamed,
    past_day,
    paying_account,
)
from commands.books.transfers import record_transfer
from commands.turn import Turn
from commands.turn.registry import Outcome, command
from commands.turn.reply import Ask, Button, Reply
from commands.turn.voice import shortened
from storage.books.filters import Filter, Subject
from storage.books.invoices import Invoice
from storage.books.queries import find_entries
from storage.plans.schedules import find_marked, is_booking
from storage.records import Account, Entry


@command
async def record_entry(intent: RecordEntry, turn: Turn) -> Outcome:
    if seen := await _seen_before(intent, turn):
        again = Button(label=turn.say("button.save_again"), intent=intent.model_copy(update={"fingerprint": None}))
        return Reply(text=turn.say("entry.seen", entry=turn.say.entry(seen, turn.ledger.accounts)), buttons=[again])
    if _is_a_banks(intent) and (replaced := await _over_its_estimate(intent, turn)):
        return replaced
    outcome = await _record(intent, turn)
    if _is_a_banks(intent) and isinstance(outcome, Reply):
        return await with_what_it_tells(outcome, intent, turn)
    return outcome


async def _record(intent: RecordEntry, turn: Turn) -> Outcome:
    if intent.kind == "transfer":
        return await record_transfer(intent, turn)
    past_day(intent.date, turn)
    awaited = await awaited_from(intent, turn)
    if len(awaited) == 1 and not intent.amount:
        whole = awaited[0].left
        intent = intent.model_copy(update={"amount": whole.amount, "currency": whole.currency})
    return await (_save(intent, awaited, turn) if intent.amount else _ask_amount(intent, turn))


def drafted(intent: RecordEntry, turn: Turn) -> Entry:
    """As it would be saved, but in no account yet."""
    amount = exact(intent.amount or 0, _currency(intent, turn))
    category = None if intent.kind == "transfer" else filed_under(intent.category, intent.kind, turn)
    day = intent.date or turn.today
    return described(Entry(intent.kind, amount, day, category=category), intent)


def placed(entry: Entry, account: Account) -> Entry:
    """With the account on the side that its kind needs."""
    if entry.kind == "expense":
        return replace(entry, source_id=account.id, target_id=None)
    return replace(entry, source_id=None, target_id=account.id)


async def _save(intent: RecordEntry, awaited: Sequence[Invoice], turn: Turn) -> Reply | Ask:
    entry, wanted = replace(drafted(intent, turn), user_id=paying_member(intent, turn)), _wanted_account(intent, turn)
    if charged := _charged_abroad(entry, wanted, intent, turn):
        converted = await as_charged(entry, charged, intent, turn)
        if isinstance(converted, Ask):
            return converted
        entry, wanted = converted, charged
    if purchase := await _purchase(entry, turn):
        entry = replace(entry, category=purchase.category) if entry.category == "other" else entry
        paid_from = (one for one in turn.ledger.open_accounts if one.id == purchase.source_id)
        fitting = (one for one in paid_from if not wanted or (intent.account == one.type and not intent.digits))
        wanted = next(fitting, wanted)
    exact(intent.fee or 0, entry.amount.currency)  # refused before any account is opened
    if intent.account == "cash" and not wanted:
        wanted = await open_unnamed("cash", entry.amount.currency, turn)
    account = await account_for(entry.amount.currency, wanted, turn)
    if wanted:
        turn.dialogue.account = account.name
    is_a_payment = awaited and awaited[0].left.currency == (entry.foreign or entry.amount).currency
    entry, *parts = settling(entry, awaited) if is_a_payment else (entry,)
    return await recorded(
        placed(entry, account), intent.fee, turn, _why_elsewhere(intent, wanted, account, turn), parts
    )


def _charged_abroad(entry: Entry, wanted: Account | None, intent: RecordEntry, turn: Turn) -> Account | None:
    """The account of another currency that paid, or was paid. Cash is paid as it is."""
    home = turn.context.book.currency
    if intent.billed and not wanted:
        card = paying_account("card", turn, home) if entry.kind == "expense" else None
        wanted = card or default_account(home, turn)
    is_changed = wanted and wanted.currency != entry.amount.currency and (intent.billed or wanted.type != "cash")
    return wanted if is_changed and (entry.kind == "expense" or intent.billed) else None


async def _over_its_estimate(intent: RecordEntry, turn: Turn) -> Reply | None:
    told = drafted(intent, turn)
    if (estimate := await estimate_for(told, account_ending(intent.digits, turn), turn)) is None:
        return None
    real = replace(estimate, amount=told.amount, estimated=False, fingerprint=told.fingerprint, origin="bank")
    turn.referred.add(estimate.id)
    return confirmation("abroad.real", await turn.ledger.amend(estimate, real), turn)


def _why_elsewhere(intent: RecordEntry, wanted: Account | None, used: Account, turn: Turn) -> list[str]:
    if wanted and wanted != used:
        return [turn.say("entry.other_currency", account=wanted, code=wanted.currency)]
    is_unknown = not wanted and intent.account not in (None, used.type) and not intent.fingerprint
    return [turn.say("entry.no_such_account", account=used)] if is_unknown else []


def _wanted_account(intent: RecordEntry, turn: Turn) -> Account | None:
    return account_ending(intent.digits, turn) or paying_account(intent.account, turn, intent.currency)


def _currency(intent: RecordEntry, turn: Turn) -> str:
    return intent.currency or (_wanted_account(intent, turn) or turn.context.book).currency


async def _ask_amount(intent: RecordEntry, turn: Turn) -> Ask:
    """It names what it asks about, and offers what that came to the last time."""
    category = find_category(intent.category, turn)
    about = shortened(intent.note, LONGEST_NAME) or (category and turn.say.category(category))
    if not about:
        return Ask(intent, "amount", turn.say(f"entry.ask_amount.{intent.kind}"))
    alike = Filter(
        turn.book_id, ["expense" if intent.kind == "refund" else intent.kind], currency=_currency(intent, turn)
    )
    alike = replace(alike, about=[Subject(words=[wording(intent.note)]) if intent.note else Subject([category or ""])])
    last = {
        turn.say.write(one.amount): one.amount.amount for one in await find_entries(turn.connection, alike, limit=1)
    }
    return Ask(intent, "amount", turn.say(f"entry.ask_about.{intent.kind}", about=about), last)


async def _seen_before(intent: RecordEntry, turn: Turn) -> Entry | None:
    if _is_a_banks(intent):
        return await booked_already(intent, drafted(intent, turn), turn)
    return await find_marked(turn.connection, turn.book_id, intent.fingerprint) if intent.fingerprint else None


def _is_a_banks(intent: RecordEntry) -> bool:
    return bool(intent.fingerprint and intent.amount) and not is_booking(intent.fingerprint)


async def _purchase(refund: Entry, turn: Turn) -> Entry | None:
    """The one that a refund names. The money goes back where it came from."""
    if refund.kind != "refund" or not refund.note:
        return None
    purchases = Filter(
        turn.book_id, ["expense"], about=[Subject(words=[wording(refund.note)])], currency=refund.amount.currency
    )
    return next(iter(await find_entries(turn.connection, purchases, limit=1)), None)
