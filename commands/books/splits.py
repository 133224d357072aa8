"""A split bill is the user's share as an expense, and a loan for each share that they paid for another."""

from dataclasses import replace

from ai.intents.debts import ShowDebts, SplitBill
from ai.intents.entries import CorrectEntry, RecordEntry
from commands.books.confirmations import confirmation
from commands.books.debts import lending_account, noted_in_group
from commands.books.groups import is_everyone
from commands.books.lookup import debt_with, exact, filed_under, find_account, past_day, short_name
from commands.turn import Turn
from commands.turn.registry import Outcome, command
from commands.turn.reply import Ask, RefusalError, Reply
from storage.books.entries import Selection, find_entries
from storage.books.undo import standing
from storage.money import Money
from storage.records import Account, Entry

_MOST_PEOPLE = 20
_OF_EVERY_SHARE = {"amount", "currency", "date", "account"}


@command
async def split_bill(intent: SplitBill, turn: Turn) -> Outcome:
    if turn.context.book.shared and intent.payer is None and is_everyone(intent.people, turn):
        return RecordEntry.model_validate(intent.model_dump(include=set(RecordEntry.model_fields)))
    if not (intent.amount or intent.share):
        return Ask(intent, "amount", turn.say("split.ask_amount"))
    if not (people := _others(intent)):
        return Ask(intent, "people", turn.say("split.ask_people"))
    bill, loan = _divided(intent, turn)
    own = replace(loan, kind="expense", category=filed_under(intent.category, "expense", turn))
    if intent.payer:
        debts = [await debt_with(intent.payer, bill.currency, turn)]
        own = replace(own, source_id=debts[0].id)
    else:
        paid_from = await lending_account(bill.currency, find_account(intent.account, turn, bill.currency), turn)
        debts = [await debt_with(person, bill.currency, turn) for person in people]
        for debt in debts:
            await turn.ledger.add(replace(loan, source_id=paid_from, target_id=debt.id))
        # Whoever paid bears the part that does not divide.
        rest = Money(bill.minor - loan.amount.minor * len(people), bill.currency)
        own = replace(own, source_id=paid_from, amount=rest)
    turn.dialogue.person, turn.dialogue.query = debts[-1].name, ShowDebts()
    headline = turn.say("split.saved_unequally" if intent.amount and intent.share else "split.saved", amount=bill)
    return await _with_own_share(own, headline, debts, turn)


def just_split(entry: Entry, turn: Turn) -> SplitBill | None:
    """Right after a split, what is said of its last entry is meant for the whole bill."""
    last = turn.dialogue.last
    return last if isinstance(last, SplitBill) and [entry] == turn.dialogue.entries[-1:] else None


def corrected_split(split: SplitBill, correction: CorrectEntry, turn: Turn) -> SplitBill | None:
    """None if the correction is of the user's share alone. One that cannot be saved is refused here."""
    said = correction.model_dump(include=set(SplitBill.model_fields), exclude_none=True)
    if _OF_EVERY_SHARE.isdisjoint(said):
        return None
    resized = {"amount": None, "share": correction.amount} if correction.amount and not split.amount else {}
    split = split.model_copy(update=said | resized)
    _divided(split, turn)
    return split


async def remove_split(share: Entry, turn: Turn) -> list[Entry]:
    """Returns what it was made of."""
    action = await standing(turn.connection, turn.book_id, turn.context.user.id, None)
    made = await find_entries(turn.connection, Selection(turn.book_id, action_id=action.id if action else 0), "oldest")
    # The user's latest action may have come from another chat.
    parts = [entry for entry in made if entry.kind == "loan" or entry == share] if share in made else [share]
    for entry in parts:
        await turn.ledger.remove(entry)
    return parts


def _others(split: SplitBill) -> list[str]:
    return list(dict.fromkeys(short_name(person) for person in (*split.people, split.payer) if person))


def _divided(split: SplitBill, turn: Turn) -> tuple[Money, Entry]:
    """The bill, and one share of it as a loan that has no sides yet."""
    currency = split.currency or (find_account(split.account, turn) or turn.context.book).currency
    others = len(_others(split))
    bill = exact(split.amount or (split.share or 0) * (others + 1), currency)
    share = exact(split.share, currency) if split.share else Money(bill.minor // (others + 1), currency)
    if share.minor * (1 if split.payer else others) >= bill.minor:
        raise RefusalError("split.share_too_large")
    if others > _MOST_PEOPLE or not share:
        raise RefusalError("split.too_many", most=_MOST_PEOPLE)
    return bill, Entry("loan", share, past_day(split.date, turn), note=split.note)


async def _with_own_share(own: Entry, headline: str, debts: list[Account], turn: Turn) -> Reply:
    if turn.context.book.shared:
        # One member's share of a bill with outsiders is not the group's spending.
        if own.source_id:
            await turn.ledger.add(replace(own, kind="loan", category=None))
        return await noted_in_group(turn)
    owed = [turn.say.balance(turn.ledger.accounts[debt.id]) for debt in debts if debt.id != own.source_id]
    share = confirmation("split.share", await turn.ledger.add(own), turn, owed)
    return Reply(text=f"{headline}\n{share.text}")
