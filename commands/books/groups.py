"""Who shares a group's book, and who owes whom in it."""

from collections.abc import Sequence

from ai.intents.debts import RecordDebt, ShowDebts, SplitBill
from ai.intents.entries import RecordEntry
from ai.intents.plans import BookRecurring, UseShortcut
from ai.intents.receipts import ConfirmReceipt
from commands.turn import Turn
from storage.books.groups import FOUNDERS, Person, add_partner, member_called, read_partners, settlement

_ABOUT_THE_PURSE = RecordEntry | RecordDebt | SplitBill | ShowDebts | UseShortcut | BookRecurring | ConfirmReceipt


async def take_part(steps: Sequence[object], turn: Turn) -> None:
    """Whoever enters money or asks who owes whom shares the spending from that day on. Other talk costs nothing."""
    partners, user_id = await read_partners(turn.connection, turn.book_id), turn.context.user.id
    if user_id in partners:
        return
    if len(partners) < FOUNDERS:
        await add_partner(turn.connection, turn.book_id, user_id, None)
    elif any(isinstance(step, _ABOUT_THE_PURSE) for step in steps):
        midnight = turn.context.now.replace(hour=0, minute=0, second=0, microsecond=0)
        await add_partner(turn.connection, turn.book_id, user_id, midnight)


async def is_everyone(people: Sequence[str], turn: Turn) -> bool:
    others = set(await read_partners(turn.connection, turn.book_id)) - {turn.context.user.id}
    return not people or {member_called(person, turn.say.members.items()) for person in people} == others


async def who_owes_whom(turn: Turn) -> str:
    def name(person: Person) -> str:
        return person if isinstance(person, str) else turn.say.member(person)

    lines = [
        turn.say("group.owes", debtor=name(payment.debtor), creditor=name(payment.creditor), amount=payment.amount)
        for payment in await settlement(turn.connection, turn.book_id)
    ]
    sharing = [name(user_id) for user_id in await read_partners(turn.connection, turn.book_id)]
    return "\n".join([*(lines or [turn.say("group.even")]), turn.say("group.sharing", people=sharing)])
