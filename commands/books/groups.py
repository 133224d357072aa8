"""Who shares a group's book, and who owes whom in it."""

from collections.abc import Sequence

from ai.intents.debts import RecordDebt, SetPurse, ShowDebts, SplitBill
from ai.intents.entries import RecordEntry
from ai.intents.plans import BookRecurring, UseShortcut
from ai.intents.receipts import ConfirmReceipt
from commands.books.lookup import short_name
from commands.turn import Turn
from commands.turn.registry import Outcome, command
from commands.turn.reply import Ask, RefusalError, Reply
from locales.names import is_spelt_as
from storage.books.groups import FOUNDERS, Person, add_partner, is_one_purse, member_called, read_partners, settlement
from storage.books.settings import change_settings

_ABOUT_THE_PURSE = RecordEntry | RecordDebt | SplitBill | ShowDebts | UseShortcut | BookRecurring | ConfirmReceipt


async def take_part(steps: Sequence[object], turn: Turn) -> None:
    await join_sharing(turn.book_id, turn, is_about_money=any(isinstance(step, _ABOUT_THE_PURSE) for step in steps))


async def join_sharing(book_id: int, turn: Turn, *, is_about_money: bool) -> None:
    """Whoever enters money or asks who owes whom shares the spending from that day on. Other talk costs nothing."""
    partners, user_id = await read_partners(turn.connection, book_id), turn.context.user.id
    if user_id in partners:
        return
    if len(partners) < FOUNDERS:
        await add_partner(turn.connection, book_id, user_id, None)
    elif is_about_money:
        midnight = turn.context.now.replace(hour=0, minute=0, second=0, microsecond=0)
        await add_partner(turn.connection, book_id, user_id, midnight)


@command
async def set_purse(intent: SetPurse, turn: Turn) -> Outcome:
    if not turn.context.book.shared:
        raise RefusalError("purse.only_in_groups")
    if intent.way is None:
        choices = {turn.say(f"purse.choice.{way}"): way for way in ("shared", "settle")}
        return Ask(intent, "way", turn.say("purse.ask"), choices, passing=True)
    await change_settings(turn.action, one_purse=intent.way == "shared")
    owed = [await who_owes_whom(turn)] if intent.way == "settle" else []
    return Reply(text="\n".join([turn.say(f"purse.{intent.way}"), *owed]))


def paying_member(intent: RecordEntry, turn: Turn) -> int | None:
    """None is whoever wrote. What an outsider paid is not the group's."""
    if intent.paid_by is None:
        return None
    if isinstance(member := member_called(intent.paid_by, turn.say.members.items()), int):
        return member
    for user_id, name in turn.say.members.items():
        if is_spelt_as(intent.paid_by, name):
            return user_id
    raise RefusalError("purse.no_member", person=short_name(intent.paid_by))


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
    if await is_one_purse(turn.connection, turn.book_id):
        return "\n".join([*lines, turn.say("purse.is_shared")])
    sharing = [name(user_id) for user_id in await read_partners(turn.connection, turn.book_id)]
    return "\n".join([*(lines or [turn.say("group.even")]), turn.say("group.sharing", people=sharing)])
