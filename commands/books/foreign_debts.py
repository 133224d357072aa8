"""A debt in one currency that is repaid in another. No rate is assumed: the user gives both sums."""

from collections.abc import Sequence

from ai.intents.debts import RecordDebt
from commands.books.lookup import account_for, exact, find_account, open_unnamed, past_day
from commands.turn import Turn
from commands.turn.reply import Ask, Reply
from storage.money import Money
from storage.records import Account, Entry


def _may_be_exchanged(intent: RecordDebt, turn: Turn) -> bool:
    """In a group, members repay from their own pockets."""
    return intent.direction in ("repaid_by_them", "repaid_by_user") and not turn.context.book.shared


def ask_how_much_it_settled(intent: RecordDebt, debts: Sequence[Account], turn: Turn) -> Ask | None:
    """Of a sum in the book's currency, where the only debt that it fits is in another."""
    home = turn.context.book.currency
    if not (_may_be_exchanged(intent, turn) and intent.amount and len(debts) == 1 and debts[0].currency != home):
        return None
    owed, account = abs(debts[0].balance), find_account(intent.account, turn)
    is_at_home = account is not None and account.currency == home
    if intent.billed or (intent.currency or (home if is_at_home and intent.amount > owed.amount else None)) != home:
        return None
    asked = {"amount": None, "currency": owed.currency, "billed": intent.amount}
    asked["account"] = intent.account if is_at_home or intent.account == "cash" else None
    question = turn.say("debt.ask_settled", amount=owed, paid=exact(intent.amount, home))
    return Ask(intent.model_copy(update=asked), "amount", question, {turn.say("debt.all_of_it"): owed.amount})


def ask_what_it_came_to(intent: RecordDebt, amount: Money, account: Account | None, turn: Turn) -> Ask | None:
    """In the account that was named. Cash is paid as it is."""
    if not _may_be_exchanged(intent, turn) or intent.billed or account is None:
        return None
    if account.currency == amount.currency or account.type == "cash":
        return None
    return Ask(intent, "billed", turn.say("debt.ask_billed", amount=amount, account=account, code=account.currency))


async def billed_account(intent: RecordDebt, amount: Money, turn: Turn) -> Account | None:
    """The one that `billed` is of: the one named, or else one in the book's currency. None if that is the debt's."""
    if not (intent.billed and _may_be_exchanged(intent, turn)):
        return None
    home, named = turn.context.book.currency, find_account(intent.account, turn)
    if named and named.currency != amount.currency:
        return named
    if home == amount.currency:
        return None
    return await (open_unnamed("cash", home, turn) if intent.account == "cash" else account_for(home, None, turn))


async def repay_by_exchange(intent: RecordDebt, amount: Money, debt: Account, own: Account, turn: Turn) -> Reply:
    """One entry, with the debt as a side of the exchange, so that it is changed or deleted whole."""
    billed = exact(intent.billed or 0, own.currency)
    sides = [(billed, own), (amount, debt)]
    (paid, source), (received, target) = sides if intent.direction == "repaid_by_user" else reversed(sides)
    exchange = Entry("exchange", paid, past_day(intent.date, turn), source.id, target.id, received, note=intent.note)
    turn.confirmed.append(saved := await turn.ledger.add(exchange))
    repaid = turn.say(f"debt.saved.{intent.direction}", person=debt, amount=amount)
    return Reply(text=turn.say.detailed(turn.say("debt.came_to", repaid=repaid, amount=billed), saved))
