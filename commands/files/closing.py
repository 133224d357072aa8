"""An import never sets a balance. Where the statement closes at another one, it says so and offers to."""

from datetime import date, timedelta

from ai.intents.accounts import SetBalance
from ai.intents.files import Closing
from commands.turn import Turn
from commands.turn.reply import Button, Reply
from storage.books.balances import flows
from storage.books.entries import Selection
from storage.calendar import Period
from storage.money import LARGEST, Money
from storage.records import EntryKind

# Opening balances and corrections are left out: they are what the statement may prove wrong.
_MOVES: tuple[EntryKind, ...] = ("expense", "income", "refund", "transfer", "exchange", "loan")


async def compare_closing(closing: Closing, turn: Turn) -> Reply | None:
    account = turn.ledger.accounts[closing.account_id]
    # Banks differ in the sign of what is owed on a card.
    stated = Money(-abs(closing.minor) if account.type == "card" else closing.minor, account.currency)
    later = Selection(turn.book_id, _MOVES, Period(closing.day + timedelta(1), date.max), account_id=account.id)
    expected = stated + Money((await flows(turn.connection, later.condition()))[account.id], account.currency)
    if expected == account.balance or abs(expected.amount) > LARGEST:
        return None
    key = "import.closing" if expected == stated else "import.closing_since"
    text = turn.say(key, account=account, closing=stated, day=closing.day, expected=expected)
    setting = SetBalance(account=account.name, balance=expected.amount)
    return Reply(text=text, buttons=[Button(label=turn.say("import.set_balance", amount=expected), intent=setting)])
