"""From a request to the intent that a turn will carry out. Every id in it must be of the caller's own book."""

from collections.abc import Sequence

from ai.intents import Intent
from ai.intents.entries import DeleteEntry, EntryRef, RecordEntry, Undo
from ai.intents.page import ChangeEntries, ExportShown, SplitEntry
from bot.web.api import asked
from commands.books.lookup import known_category
from commands.books.repair import seal_of
from commands.page.changes import account_ref
from commands.turn import Turn
from commands.turn.reply import NotFoundError
from storage.books.queries import count_live


async def record(new: asked.NewEntry, ids: Sequence[int], turn: Turn) -> Intent:
    accounts = {"account": account_ref(new.account_id, turn), "to_account": account_ref(new.to_account_id, turn)}
    told = new.model_dump(exclude={"account_id", "to_account_id", "category"})
    return RecordEntry.model_validate({**told, **accounts, "category": known_category(new.category, turn)})


async def change_one(changes: asked.ChangeOne, ids: Sequence[int], turn: Turn) -> Intent:
    return ChangeEntries(ids=await _own(ids, turn), **changes.model_dump())


async def change_many(changes: asked.ChangeMany, ids: Sequence[int], turn: Turn) -> Intent:
    return ChangeEntries(ids=await _own(changes.ids, turn), **changes.model_dump(exclude={"ids"}))


async def delete_one(nothing: asked.Asked, ids: Sequence[int], turn: Turn) -> Intent:
    own = await _own(ids, turn)
    return DeleteEntry(target=EntryRef(ids=own), confirmed=True, asked_of=seal_of(own))


async def delete_many(which: asked.DeleteMany, ids: Sequence[int], turn: Turn) -> Intent:
    return await delete_one(which, which.ids, turn)


async def split(how: asked.Split, ids: Sequence[int], turn: Turn) -> Intent:
    return SplitEntry(id=(await _own(ids, turn))[0], **how.model_dump())


async def undo(which: asked.TakeBack, ids: Sequence[int], turn: Turn) -> Intent:
    return Undo(action_id=which.action)


def export(sheet: asked.Sheet) -> ExportShown:
    return ExportShown(where=sheet.shown, format=sheet.format)


async def _own(ids: Sequence[int], turn: Turn) -> tuple[int, ...]:
    """Another book's entry is answered just as one that never was."""
    each_once = tuple(dict.fromkeys(ids))
    if await count_live(turn.connection, turn.book_id, each_once) < len(each_once):
        raise NotFoundError("entry.gone")
    return each_once
