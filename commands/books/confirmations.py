"""Each entry is confirmed on a line of its own. What they all did to the books is said once, after them."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from ai.intents.entries import RecordEntry
from commands.books.lookup import exact
from commands.books.trips import on_trip
from commands.plans.budgets import budget_remarks
from commands.turn import Turn
from commands.turn.reply import Reply
from storage.books.transactions import fee_for
from storage.money import totals
from storage.plans.schedules import is_booking
from storage.records import Account, Entry, Origin

_FEWEST_ADDED_UP = 3


def confirmation(key: str, entry: Entry, turn: Turn, remarks: Sequence[str] = ()) -> Reply:
    turn.confirmed.append(entry)
    return Reply(text="\n".join([turn.say(key, entry=turn.say.entry(entry, turn.ledger.accounts)), *remarks]))


def described(entry: Entry, intent: RecordEntry) -> Entry:
    origin: Origin = "recurring" if is_booking(intent.fingerprint) else "bank" if intent.fingerprint else "typed"
    told = replace(entry, note=intent.note, payee=intent.payee, tags=intent.tags)
    return replace(told, fingerprint=intent.fingerprint, origin=origin)


async def recorded(
    entry: Entry, fee: Decimal | None, turn: Turn, remarks: Sequence[str] = (), parts: Sequence[Entry] = ()
) -> Reply:
    """Saves the entry, with its fee if it had one."""
    fees = [fee_for(entry, exact(fee, entry.amount.currency), turn.say("entry.fee"))] if fee else []
    saved = await turn.ledger.record(await on_trip(entry, turn), *fees, *parts)
    lines = [confirmation("entry.saved", part, turn).text for part in saved.entries if part.role != "settlement"]
    turn.confirmed += [part for part in saved.parts if part.role == "settlement"]
    return Reply(text="\n".join([*lines, *remarks]))


def loan_confirmation(key: str, loan: Entry, debt: Account, turn: Turn) -> Reply:
    """In words, since its two sides alone do not tell lending from repaying."""
    turn.confirmed.append(loan)
    return Reply(text=turn.say.detailed(turn.say(key, person=debt, amount=loan.amount), loan))


async def consequences(turn: Turn) -> list[str]:
    """The total of a list, the balances that moved, the accounts opened along the way, and tight budgets."""
    sides = dict.fromkeys(side for entry in turn.confirmed for side in (entry.source_id, entry.target_id) if side)
    accounts = [turn.ledger.accounts[side] for side in (*turn.vacated, *sides) if side in turn.ledger.accounts]
    saved = [entry for entry in turn.confirmed if entry.id not in turn.ledger.removed]
    lines = [*_total(saved, turn), *map(turn.say.balance, accounts)]
    lines += [turn.say("account.open_again", account=turn.ledger.accounts[one]) for one in turn.ledger.reopened]
    lines += [turn.say("account.started", account=account) for account in accounts if account.id in turn.started]
    lines += [turn.say("send.group_keeps_it") for entry in turn.confirmed if entry.kind == "sent"]
    return list(dict.fromkeys([*lines, *await budget_remarks(saved, turn)]))


def _total(saved: Sequence[Entry], turn: Turn) -> list[str]:
    """Spending and income are never added together."""
    lines = []
    for kind in ("expense", "income"):
        amounts = [entry.amount for entry in saved if entry.kind == kind]
        if len(amounts) >= _FEWEST_ADDED_UP:
            key = "accounts.total" if len(amounts) == len(saved) else f"entries.total.{kind}"
            lines.append(turn.say(key, amounts=totals(amounts)))
    return lines
