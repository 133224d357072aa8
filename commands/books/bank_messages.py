"""What only a bank's message needs: it is booked once, and may show that a balance is off."""

import hashlib
from datetime import timedelta

from ai.intents.accounts import SetAccountDigits
from ai.intents.entries import CorrectEntry, EntryRef, RecordEntry
from ai.intents.files import AcceptClosing
from ai.receipts import is_of_a_receipt
from ai.wording import is_called
from commands.books.lookup import account_ending, own_accounts, rounded
from commands.turn import Turn
from commands.turn.reply import Button, Reply
from storage.books.assertions import moved_after
from storage.books.marks import add_marks, find_by_marks, find_of_amount
from storage.books.matching import DRIFTS, resemblance
from storage.calendar import Period
from storage.records import Entry

_TOLD = "told:"
_MOST_OFFERED = 6  # accounts
_TYPED_WITHIN = timedelta(1)


def _marks_of(intent: RecordEntry) -> list[str]:
    """A payment and its reversal may share a reference."""
    payment = f"{intent.reference} {intent.kind} {(intent.amount or 0):.3f}"
    by_reference = [f"ref:{hashlib.sha256(payment.encode()).hexdigest()[:16]}"] if intent.reference else []
    return [intent.fingerprint or "", *by_reference]


async def booked_already(intent: RecordEntry, told: Entry, turn: Turn) -> Entry | None:
    """Told before, typed, or imported. From now on that entry stands for this message, and for no other."""
    if seen := await find_by_marks(turn.connection, turn.book_id, _marks_of(intent)):
        return seen
    posted = Period(told.date - max(DRIFTS), told.date - min(DRIFTS))
    alike = await find_of_amount(turn.connection, turn.book_id, told.amount, posted)
    fitting = [entry for entry, marks in alike if _is_the_same(entry, marks, intent, told, turn)]
    if found := max(fitting, key=lambda entry: resemblance(entry, told), default=None):
        await add_marks(turn.connection, found.id, [*_marks_of(intent), _teller(intent)])
    return found


async def with_what_it_tells(reply: Reply, intent: RecordEntry, turn: Turn) -> Reply:
    """After the message is booked. The same gap between the two balances is pointed out only once."""
    entry, marks = turn.ledger.written[-1], _marks_of(intent)[1:]
    marks += [_teller(intent)] if entry.kind == "transfer" else []
    sides = [turn.ledger.accounts[side] for side in (entry.source_id, entry.target_id) if side]
    account = account_ending(intent.digits, turn) or next((one for one in sides if one.type != "cash"), None)
    # A card's message states its available credit.
    if intent.balance is not None and account in sides and account and _holds_it(account.type, intent):
        stated = rounded(intent.balance, account.currency)
        gap = f"gap:{account.id}:{(stated - account.balance).minor}"
        is_latest = await moved_after(turn.connection, turn.book_id, account.id, entry.date, _last_id(turn)) == 0
        if stated != account.balance and is_latest and not await find_by_marks(turn.connection, turn.book_id, [gap]):
            marks.append(gap)
            setting = AcceptClosing(account_id=account.id, minor=stated.minor, day=entry.date, after_id=_last_id(turn))
            reply = Reply(
                text=f"{reply.text}\n{turn.say('bank.other_balance', account=account, stated=stated)}",
                buttons=[*reply.buttons, Button(label=turn.say("import.set_balance", amount=stated), intent=setting)],
            )
    await add_marks(turn.connection, entry.id, marks)
    return _with_offers(reply, intent, entry, turn)


def _with_offers(reply: Reply, intent: RecordEntry, entry: Entry, turn: Turn) -> Reply:
    """A tap says whose number an unknown one is, or that money from a debtor repays the debt."""
    if entry.kind == "transfer" or entry.part_of:
        return reply
    lines, buttons = [reply.text], []
    unnumbered = [one for one in own_accounts(entry.amount.currency, turn) if one.type != "cash" and not one.digits]
    if intent.digits and not account_ending(intent.digits, turn) and len(unnumbered) > 1:
        lines.append(turn.say("account.ask_digits", digits=intent.digits))
        for account in unnumbered[:_MOST_OFFERED]:
            numbering = SetAccountDigits(account=account.name, digits=intent.digits, entry_id=entry.id)
            buttons.append(Button(label=turn.say.name(account), intent=numbering))
    for debt in turn.ledger.debts if entry.kind == "income" else ():
        if debt.balance.minor > 0 and debt.currency == entry.amount.currency and is_called(debt.name, entry.note):
            repaying = CorrectEntry(target=EntryRef(id=entry.id), kind="repayment", person=debt.name)
            buttons.append(Button(label=turn.say("button.repays", person=debt), intent=repaying))
    return reply.model_copy(update={"text": "\n".join(lines), "buttons": [*reply.buttons, *buttons]})


def _last_id(turn: Turn) -> int:
    return max(entry.id for entry in turn.ledger.written)


def _holds_it(kind: str, intent: RecordEntry) -> bool:
    """Of a transfer's two accounts, only the digits tell whose balance it is, unless the other is cash."""
    sides = {intent.account, intent.to_account} - {None, "cash"}
    return kind in ("bank", "wallet") and sides == {kind}


def _paid(entry: Entry, turn: Turn) -> bool:
    """A loan is paid out, or received, as an expense or income is."""
    source = turn.ledger.accounts.get(entry.source_id or 0)
    return source is not None and source.holds_money


def _teller(intent: RecordEntry) -> str:
    return f"{_TOLD}{intent.digits or ''}"


def _is_the_same(entry: Entry, marks: list[str], intent: RecordEntry, told: Entry, turn: Turn) -> bool:
    tellers = [mark for mark in marks if mark.startswith(_TOLD)]
    is_near = abs(entry.date - told.date) <= _TYPED_WITHIN
    # A receipt and a message may tell of one payment. Two messages do only as the two sides of a transfer.
    if entry.origin == "bank" and is_of_a_receipt(entry.fingerprint) == is_of_a_receipt(intent.fingerprint):
        target = turn.ledger.accounts.get(entry.target_id or 0)
        is_other_side = len(tellers) == 1 and _teller(intent) not in tellers
        return (
            is_near
            and is_other_side
            and target is not None
            and target.type != "cash"
            and intent.to_account in (target.type, target.name)
        )
    is_outgoing = told.kind == "expense"
    same_way = entry.kind == told.kind or (
        "transfer" not in (entry.kind, told.kind) and _paid(entry, turn) == is_outgoing
    )
    is_on_paper = entry.kind == "loan" and not (entry.source_id and entry.target_id)  # as an invoice is
    if tellers or is_on_paper or not same_way or entry.kind in ("opening", "adjustment") or entry.part_of:
        return False
    if entry.origin != "statement":
        return is_near
    named = account_ending(intent.digits, turn)
    return (named is None or named.id in (entry.source_id, entry.target_id)) and resemblance(entry, told) > 0
