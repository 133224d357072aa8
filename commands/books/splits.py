"""A split bill is one transaction: the user's share as an expense, and a loan for each share paid for another."""

from dataclasses import replace
from decimal import Decimal

from ai.intents.debts import ShowDebts, SplitBill
from ai.intents.entries import RecordEntry
from commands.books.confirmations import confirmation
from commands.books.debts import lending_account, noted_in_group
from commands.books.groups import is_everyone
from commands.books.lookup import debt_with, exact, filed_under, find_account, past_day, paying_account, short_name
from commands.books.trips import on_trip
from commands.turn import Turn
from commands.turn.registry import Outcome, command
from commands.turn.reply import Ask, Reply
from storage.books.transactions import share_of, split
from storage.money import Money
from storage.records import Entry, Transaction


@command
async def split_bill(intent: SplitBill, turn: Turn) -> Outcome:
    if turn.context.book.shared and intent.payer is None and await is_everyone(intent.people, turn):
        return RecordEntry.model_validate(intent.model_dump(include=set(RecordEntry.model_fields)))
    if not (intent.amount or intent.share):
        return Ask(intent, "amount", turn.say("split.ask_amount"))
    people = list(dict.fromkeys(short_name(person) for person in (*intent.people, intent.payer) if person))
    if not people:
        return Ask(intent, "people", turn.say("split.ask_people"))
    currency = intent.currency or (find_account(intent.account, turn) or turn.context.book).currency
    total = exact(intent.amount or (intent.share or 0) * (len(people) + 1), currency)
    told = exact(intent.share, currency) if intent.share else None
    is_all_mine = bool(intent.payer) and told == total
    share = total if is_all_mine else share_of(total, len(people), told, is_payer=not intent.payer)
    category = filed_under(intent.category, "expense", turn)
    bill = Entry("expense", total, past_day(intent.date, turn), category=category, note=intent.note)
    bill = await on_trip(bill, turn)
    debts = [await debt_with(person, currency, turn) for person in ([intent.payer] if intent.payer else people)]
    if intent.payer:
        parts = [replace(bill, amount=share, source_id=debts[0].id, bill=None if is_all_mine else total)]
    else:
        paid_from = await lending_account(currency, paying_account(intent.account, turn, currency), turn)
        parts = split(replace(bill, source_id=paid_from), share, [debt.id for debt in debts])
    turn.dialogue.person, turn.dialogue.query = debts[-1].name, ShowDebts()
    saved = await turn.ledger.record(*(_as_loans(parts, total) if turn.context.book.shared else parts))
    return await split_confirmation(saved, turn, unequal=bool(intent.amount and intent.share))


def meant_bill(amount: Decimal, whole: Transaction, turn: Turn) -> Decimal:
    """An amount said of a split is its whole bill, but for right after one that was told by its shares."""
    last = turn.dialogue.last
    is_a_share = isinstance(last, SplitBill) and not last.amount and [whole.main] == turn.dialogue.entries[-1:]
    return amount * (whole.total.minor // whole.main.amount.minor) if is_a_share else amount


async def split_confirmation(saved: Transaction, turn: Turn, *, unequal: bool = False) -> Reply:
    if turn.context.book.shared:
        return await noted_in_group(turn)
    if not saved.is_split:  # Another paid all of it.
        return confirmation("entry.saved", saved.main, turn)
    headline = turn.say("split.saved_unequally" if unequal else "split.saved", amount=saved.total)
    owed = [turn.say.balance(turn.ledger.accounts[part.target_id]) for part in saved.parts if part.target_id]
    return Reply(text=f"{headline}\n{confirmation('split.share', saved.main, turn, owed).text}")


def _as_loans(parts: list[Entry], total: Money) -> list[Entry]:
    """One member's share of a bill with outsiders is not the group's spending."""
    first, *others = (replace(part, kind="loan", category=None) for part in parts if part.account_id)
    return [replace(first, bill=total), *others]
