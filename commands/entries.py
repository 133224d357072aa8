"""Recording expenses, income, refunds and transfers."""

from dataclasses import replace

from ai.intents.entries import RecordEntry
from commands.confirmations import confirmation
from commands.lookup import (
    LONGEST_NAME,
    account_choices,
    account_for,
    account_type,
    default_account,
    exact,
    find_account,
    find_category,
    open_unnamed,
    past_day,
)
from commands.registry import Outcome, command
from commands.reply import Ask, Button, RefusalError, Reply
from commands.turn import Turn
from commands.voice import shortened
from storage.entries import Selection, find_entries
from storage.matching import find_imported
from storage.records import EXPENSE_CATEGORIES, INCOME_CATEGORIES, Account, Entry, EntryKind
from storage.schedules import find_marked, is_booking


@command
async def record_entry(intent: RecordEntry, turn: Turn) -> Outcome:
    if seen := await _seen_before(intent, turn):
        again = Button(label=turn.say("button.save_again"), intent=intent.model_copy(update={"fingerprint": None}))
        return Reply(text=turn.say("entry.seen", entry=turn.say.entry(seen, turn.ledger.accounts)), buttons=[again])
    if intent.kind == "transfer":
        return await _transfer(intent, turn)
    day = past_day(intent.date, turn)
    if intent.amount is None:
        return _ask_amount(intent, turn)
    wanted = _wanted_account(intent, turn)
    amount = exact(intent.amount, intent.currency or (wanted.currency if wanted else turn.context.book.currency))
    category = fitting(find_category(intent.category, turn), intent.kind) or await _category_refunded(intent, turn)
    account = await account_for(amount.currency, wanted, turn)
    entry = Entry(intent.kind, amount, day, category=category, note=intent.note, fingerprint=intent.fingerprint)
    saved = await turn.ledger.add(placed(entry, account))
    remarks = []
    if wanted and wanted != account:
        remarks.append(turn.say("entry.other_currency", account=wanted, code=wanted.currency))
    if wanted:
        turn.dialogue.account = account.name
    return confirmation("entry.saved", saved, turn, remarks)


def placed(entry: Entry, account: Account) -> Entry:
    """With the account on the side that its kind needs."""
    if entry.kind == "expense":
        return replace(entry, source_id=account.id, target_id=None)
    return replace(entry, source_id=None, target_id=account.id)


def fitting(category: str | None, kind: EntryKind) -> str | None:
    """None if it is only for the other side of the books."""
    mine, others = (
        (INCOME_CATEGORIES, EXPENSE_CATEGORIES) if kind == "income" else (EXPENSE_CATEGORIES, INCOME_CATEGORIES)
    )
    return None if category in others and category not in mine else category


async def _transfer(intent: RecordEntry, turn: Turn) -> Outcome:
    day = past_day(intent.date, turn)
    source = _transfer_side(intent.account, intent.currency, intent, turn)
    target = _transfer_side(intent.to_account, source.currency if source else intent.currency, intent, turn)
    known = source or target
    currency = intent.currency or (known.currency if known else turn.context.book.currency)
    if intent.account is None:
        source = _other_side(target, currency, turn)
    elif intent.to_account is None and (default := default_account(currency, turn)) != source:
        target = default
    if source is None and not account_type(intent.account):
        return Ask(intent, "account", turn.say("transfer.ask_from"), _sides(target, turn))
    if (target is None and not account_type(intent.to_account)) or (target and target == source):
        return Ask(intent, "to_account", turn.say("transfer.ask_to"), _sides(source, turn))
    if intent.amount is None:
        owed = -target.balance if target and target.type == "card" and target.balance.minor < 0 else None
        return replace(_ask_amount(intent, turn), choices={turn.say.write(owed): owed.amount} if owed else None)
    amount = exact(intent.amount, currency)
    for side, ref in ((source, intent.account), (target, intent.to_account)):
        if side and side.currency != currency and ref != "cash":
            raise RefusalError("transfer.other_currency", account=side, code=side.currency)
    source_id = await _side(source, intent.account, currency, turn)
    target_id = await _side(target, intent.to_account, currency, turn)
    entry = Entry("transfer", amount, day, source_id, target_id, note=intent.note, fingerprint=intent.fingerprint)
    return confirmation("entry.saved", await turn.ledger.add(entry), turn)


def _transfer_side(ref: str | None, currency: str | None, intent: RecordEntry, turn: Turn) -> Account | None:
    """A bank message's digits may be those of either side."""
    numbered = _by_digits(intent, turn)
    return numbered if numbered and numbered.type == ref else find_account(ref, turn, currency)


def _other_side(target: Account | None, currency: str, turn: Turn) -> Account | None:
    """The default account, unless that is where the money goes: then the only other one."""
    if (default := default_account(currency, turn)) != target:
        return default
    others = [account for account in turn.ledger.open_accounts if account.currency == currency and account != target]
    return others[0] if len(others) == 1 else None


def _sides(but: Account | None, turn: Turn) -> dict[str, str]:
    return account_choices(turn, but) or {turn.say(f"account.type.{kind}"): kind for kind in ("bank", "cash")}


async def _side(account: Account | None, ref: str | None, currency: str, turn: Turn) -> int:
    """A withdrawal needs a bank and cash, whether or not the user has opened them."""
    if account is None or account.currency != currency:
        account = await open_unnamed(account_type(ref) or "cash", currency, turn)
    return account.id


def _wanted_account(intent: RecordEntry, turn: Turn) -> Account | None:
    found = _by_digits(intent, turn) or find_account(intent.account, turn, intent.currency)
    # With no credit card, "by card" is the bank's debit card.
    return found or (find_account("bank", turn, intent.currency) if intent.account == "card" else None)


def _by_digits(intent: RecordEntry, turn: Turn) -> Account | None:
    digits = intent.digits
    if not digits:
        return None
    return next((a for a in turn.ledger.open_accounts if (a.digits or a.name).endswith(digits[-4:])), None)


def _ask_amount(intent: RecordEntry, turn: Turn) -> Ask:
    key = "entry.ask_price" if intent.kind == "expense" and intent.note else f"entry.ask_amount.{intent.kind}"
    return Ask(intent, "amount", turn.say(key, note=shortened(intent.note, LONGEST_NAME)))


async def _seen_before(intent: RecordEntry, turn: Turn) -> Entry | None:
    """A bank message may have been pasted before, or have come as a statement's row."""
    if not intent.fingerprint:
        return None
    pasted = await find_marked(turn.connection, turn.book_id, intent.fingerprint)
    if pasted or intent.amount is None or is_booking(intent.fingerprint):
        return pasted
    account = _by_digits(intent, turn)
    amount = exact(intent.amount, intent.currency or (account or turn.context.book).currency)
    category = None if intent.kind == "transfer" else find_category(intent.category, turn) or "other"
    told = Entry(intent.kind, amount, intent.date or turn.today, category=category, note=intent.note)
    return await find_imported(turn.connection, turn.book_id, told, account.id if account else None)


async def _category_refunded(intent: RecordEntry, turn: Turn) -> str:
    """A refund of no known category goes to that of the purchase that it names."""
    if intent.kind == "refund" and intent.note:
        purchases = Selection(turn.book_id, ["expense"], words=intent.note)
        for purchase in await find_entries(turn.connection, purchases, limit=1):
            return purchase.category or "other"
    return "other"
