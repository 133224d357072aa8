"""An import never sets a balance. Where the statement closes at another one, it says so and offers to."""

from ai.intents.files import AcceptClosing, Review
from commands.turn import Turn
from commands.turn.reply import Button, Reply
from storage.books.assertions import latest_entry_id, moved_after
from storage.money import LARGEST, Money


async def compare_closing(review: Review, turn: Turn) -> Reply | None:
    if (closing := review.closing) is None or (account := turn.ledger.accounts.get(closing.account_id)) is None:
        return None
    # Banks differ in the sign of what is owed on a card.
    stated = Money(-abs(closing.minor) if account.type == "card" else closing.minor, account.currency)
    after_id = await latest_entry_id(turn.connection)
    since = await moved_after(turn.connection, turn.book_id, account.id, closing.day, after_id)
    if since is None:
        return None
    expected = stated + Money(since, account.currency)
    if expected == account.balance or abs(expected.amount) > LARGEST:
        return None
    key = "import.closing" if expected == stated else "import.closing_since"
    text = turn.say(key, account=account, closing=stated, day=closing.day, expected=expected)
    accepting = AcceptClosing(
        account_id=account.id, day=closing.day, minor=stated.minor, after_id=after_id, review=review
    )
    return Reply(text=text, buttons=[Button(label=turn.say("import.set_balance", amount=expected), intent=accepting)])
