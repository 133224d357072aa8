"""Takes an action back: its new rows go, and what it overwrote returns. No other action's work is touched."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from functools import cache
from itertools import groupby
from typing import Any

from sqlalchemy import ColumnElement, Date, Table, Update, bindparam, exists, or_, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from storage.books.actions import Action, Values, among, lock_book, overwrite
from storage.books.balances import Moves, post
from storage.books.errors import BooksError
from storage.schema import UNDOABLE, metadata
from storage.schema.base import Moment
from storage.schema.books import accounts, actions, assertions, categories, changes, entries
from storage.schema.plans import goals, savings
from storage.talk.restored import drop_restored_sessions

# Whoever uses one of these may not know which action made it, so it stays for as long as it is used.
_SHARED = (accounts, categories)
_POSTED = frozenset(("live", "kind", "amount", "received", "date", "source_id", "target_id"))
_main = entries.alias()
_LATER_PARTS = (
    select(entries.c.id)
    .join(_main, _main.c.id == entries.c.part_of)
    .where(_main.c.action_id == bindparam("action"), entries.c.action_id != _main.c.action_id)
)
_STANDING = (
    select(*actions.c["id", "book_id", "said", "sent_by"]).where(~actions.c.undone).order_by(actions.c.id.desc())
)
_older = accounts.alias()
_NAMESAKE = select(_older.c.id).where(
    _older.c.book_id == accounts.c.book_id,
    _older.c.name == accounts.c.name,
    _older.c.id < accounts.c.id,
    _older.c.live,
    _older.c.type != "debt",
)
# An account that stays, or comes back, may find its name taken.
_TELLING_APART = (
    update(accounts)
    .where(accounts.c.book_id == bindparam("book"), accounts.c.live, accounts.c.type != "debt", _NAMESAKE.exists())
    .values(name=accounts.c.name + " 2")
)
_SENT = _STANDING.where(actions.c.sent_by == bindparam("action"))


@dataclass(frozen=True, slots=True)
class Done:
    """An action that still stands."""

    id: int
    book_id: int
    said: str
    sent_by: int | None


@dataclass(frozen=True, slots=True)
class _Change:
    action_id: int
    table: Table
    ids: list[int]
    before: Values
    taking_back: bool


async def standing(connection: AsyncConnection, book_id: int, user_id: int, action_id: int | None) -> Done | None:
    """That action of this user's, or their latest, unless it is undone."""
    query = _STANDING.where(actions.c.book_id == book_id, actions.c.user_id == user_id)
    if action_id is not None:
        query = query.where(actions.c.id == action_id)
    row = (await connection.execute(query.limit(1))).first()
    return Done(*row) if row else None


async def undo(connection: AsyncConnection, action: Done) -> list[int]:
    """Returns the ids of the older entries that it had corrected or deleted."""
    made, later = await _changes_since(connection, action)
    _check_not_superseded(made, later)
    await _check_no_payments_lost(connection, action)
    await _check_none_sent_since(connection, action, later)
    for sent in await _parts_in_groups(connection, action):
        await undo(connection, sent)
    touched, parts, moves = await _footprint(connection, action.id, made)
    await connection.execute(update(actions).where(actions.c.id == action.id).values(undone=True))
    for (table, _), run in groupby(made, lambda change: (change.table, change.before.keys())):
        await overwrite(connection, table, [(change.ids, change.before) for change in run])
    gone = {table: await _switch_off(connection, table, action.id, made) for table in UNDOABLE}
    if parts:
        await connection.execute(update(entries).where(_orphans(connection, parts)).values(live=False))
    await drop_restored_sessions(connection, [action.id])
    await _close_idle_actions(connection, action.id, later)
    for table in _SHARED:
        if made or gone[table]:
            kept = await connection.execute(_keeping_used(table), {"book": action.book_id})
            if kept.rowcount and table is accounts:
                await connection.execute(_TELLING_APART, {"book": action.book_id})
    await moves.add_stored(connection, touched)
    await _post_and_reopen(connection, moves, made)
    return _ids_in(entries, made)


async def take_back(action: Action, earlier_id: int) -> tuple[list[int], Moves]:
    """What the earlier action itself took back stays so. Returns the entries that go, and what is left to post."""
    connection = action.connection
    if (earlier := await standing(connection, action.book_id, action.user_id, earlier_id)) is None:
        return [], Moves()
    made, later = await _changes_since(connection, earlier)
    made = [change for change in made if not change.taking_back]
    _check_not_superseded(made, later)
    await _check_none_sent_since(connection, earlier, later)
    for sent in await _parts_in_groups(connection, earlier):
        _, theirs = await take_back(await action.sent_to(sent.book_id), sent.id)
        await post(connection, theirs)
    touched, parts, moves = await _footprint(connection, earlier_id, made)
    for change in made:
        these = among(connection, change.table.c.id, change.ids)
        await action.update_all(change.table, these, taking_back=True, **change.before)
    await action.update_all(actions, actions.c.id == earlier_id, taking_back=True, undone=True)
    removed = await action.update_all(
        entries, _gone(connection, entries, earlier_id, made), taking_back=True, live=False
    )
    removed += await action.update_all(entries, _orphans(connection, parts), taking_back=True, live=False)
    for table in reversed(UNDOABLE):
        gone = _gone(connection, table, earlier_id, made)
        await action.update_all(
            table, gone & ~is_used(table) if table in _SHARED else gone, taking_back=True, live=False
        )
    await moves.add_stored(connection, touched)
    action.replaced.append(earlier_id)
    return removed, moves


async def _changes_since(connection: AsyncConnection, action: Done) -> tuple[list[_Change], list[_Change]]:
    """Its own and those of the later actions that stand, the last first."""
    since = select(actions.c.id).where(
        actions.c.book_id == action.book_id, actions.c.id >= action.id, ~actions.c.undone
    )
    rows = await connection.execute(select(changes).where(changes.c.action_id.in_(since)).order_by(changes.c.id.desc()))
    own: list[_Change] = []
    later: list[_Change] = []
    for row in rows:
        table = metadata.tables[row.table_name]
        before = {name: _restored(table, name, value) for name, value in row.before.items()}
        change = _Change(row.action_id, table, [row.row_id, *(row.other_ids or ())], before, row.taking_back)
        (own if row.action_id == action.id else later).append(change)
    return own, later


def _restored(table: Table, column: str, value: Any) -> Any:
    """JSON holds dates as text."""
    kind = table.c[column].type
    if value is not None and isinstance(kind, Date | Moment):
        return (date if isinstance(kind, Date) else datetime).fromisoformat(value)
    return value


def _check_not_superseded(made: Iterable[_Change], later: Iterable[_Change]) -> None:
    overwritten = defaultdict[tuple[Table, str], set[int]](set)
    for change in made:
        for column in change.before:
            overwritten[change.table, column].update(change.ids)
    if any(not overwritten[one.table, column].isdisjoint(one.ids) for one in later for column in one.before):
        raise BooksError("undo.superseded")


async def _check_no_payments_lost(connection: AsyncConnection, action: Done) -> None:
    paid = select(savings.c.id).join(goals).where(goals.c.action_id == action.id, goals.c.live, savings.c.live)
    if await connection.scalar(paid.where(savings.c.action_id > action.id).limit(1)):
        raise BooksError("undo.superseded")


async def _check_none_sent_since(connection: AsyncConnection, action: Done, later: Iterable[_Change]) -> None:
    """Or the group would keep an expense that its sender no longer has."""
    if ids := _ids_in(entries, (change for change in later if change.before.get("kind") == "expense")):
        sent = select(entries.c.id).where(
            among(connection, entries.c.id, ids), entries.c.kind == "sent", entries.c.live
        )
        if await connection.scalar(sent.where(entries.c.action_id == action.id).limit(1)):
            raise BooksError("send.undo_first")


async def _parts_in_groups(connection: AsyncConnection, action: Done) -> list[Done]:
    """The last first, with their books locked."""
    parts = [Done(*row) for row in await connection.execute(_SENT, {"action": action.id})]
    for book_id in sorted({part.book_id for part in parts}):
        await lock_book(connection, book_id)
    return parts


async def _footprint(
    connection: AsyncConnection, action_id: int, made: Sequence[_Change]
) -> tuple[ColumnElement[bool], list[int], Moves]:
    """The entries whose postings can change, the parts that can lose their main entry, and what all those post now."""
    stated = (assertions.c.action_id == action_id) | among(connection, assertions.c.id, _ids_in(assertions, made))
    moves, ids = Moves(), _ids_in(entries, (change for change in made if not _POSTED.isdisjoint(change.before)))
    for row in await connection.execute(select(*assertions.c["account_id", "date", "entry_id"]).where(stated)):
        moves.add(row.account_id, 0, row.date)
        ids += [row.entry_id] if row.entry_id else []
    parts = list(await connection.scalars(_LATER_PARTS, {"action": action_id}))
    if ids:
        parts += await connection.scalars(
            select(entries.c.id).where(among(connection, entries.c.id, ids), entries.c.role.is_not(None))
        )
    touched = (entries.c.action_id == action_id) | among(connection, entries.c.id, {*ids, *parts})
    await moves.add_stored(connection, touched, -1)
    return touched, parts, moves


def _gone(connection: AsyncConnection, table: Table, action_id: int, made: Sequence[_Change]) -> ColumnElement[bool]:
    """The action's own rows, and those that it would bring back though the action that made them is undone."""
    gone = table.c.action_id == action_id
    revived = _ids_in(table, (change for change in made if change.before.get("live")))
    if revived and table not in _SHARED:
        is_undone = exists().where(actions.c.id == table.c.action_id, actions.c.undone)
        gone |= among(connection, table.c.id, revived) & is_undone
    return gone & table.c.live


async def _switch_off(connection: AsyncConnection, table: Table, action_id: int, made: Sequence[_Change]) -> int:
    """Returns how many rows went."""
    if any(change.table is table for change in made):
        return (
            await connection.execute(update(table).where(_gone(connection, table, action_id, made)).values(live=False))
        ).rowcount
    return (await connection.execute(_switching_off(table), {"action": action_id})).rowcount


@cache
def _switching_off(table: Table) -> Update:
    """Building it takes longer than running it."""
    return update(table).where(table.c.action_id == bindparam("action"), table.c.live).values(live=False)


@cache
def _keeping_used(table: Table) -> Update:
    return update(table).where(table.c.book_id == bindparam("book"), ~table.c.live, is_used(table)).values(live=True)


def _orphans(connection: AsyncConnection, parts: Sequence[int]) -> ColumnElement[bool]:
    """A part goes with its main entry, even if it was added later."""
    return among(connection, entries.c.id, parts) & exists().where(_main.c.id == entries.c.part_of, ~_main.c.live)


def is_used(table: Table) -> ColumnElement[bool]:
    keys = (key.parent for other in UNDOABLE for key in other.foreign_keys if key.column is table.c.id)
    return or_(*(exists().where(key == table.c.id, key.table.c.live) for key in keys))


async def _close_idle_actions(connection: AsyncConnection, action_id: int, later: Sequence[_Change]) -> None:
    """A later action that only corrected this one's rows has nothing left to undo."""
    idle = {change.action_id for change in later}
    for table in {change.table for change in later}:
        own = set[int]()
        if table in UNDOABLE and table not in _SHARED:
            named = among(connection, table.c.id, _ids_in(table, later))
            own.update(await connection.scalars(select(table.c.id).where(named, table.c.action_id + 0 == action_id)))
        idle -= {change.action_id for change in later if change.table is table and not own.issuperset(change.ids)}
    if idle:
        has_rows = or_(*(exists().where(table.c.action_id == actions.c.id, table.c.live) for table in UNDOABLE))
        await connection.execute(
            update(actions).where(among(connection, actions.c.id, idle), ~has_rows).values(undone=True)
        )


async def _post_and_reopen(connection: AsyncConnection, moves: Moves, made: Sequence[_Change]) -> None:
    """An account that was closed since must not hide what comes back to it."""
    if not moves.since:
        return
    closed_again = _ids_in(accounts, (change for change in made if "closed" in change.before))
    closed = select(accounts.c.id, accounts.c.balance).where(accounts.c.id.in_(moves.since), accounts.c.closed)
    before = (await connection.execute(closed.where(accounts.c.id.not_in(closed_again)))).all()
    after = await post(connection, moves)
    if moved := [account_id for account_id, balance in before if after[account_id] not in (0, balance)]:
        await connection.execute(update(accounts).where(accounts.c.id.in_(moved)).values(closed=False))


def _ids_in(table: Table, made: Iterable[_Change]) -> list[int]:
    return [row_id for change in made if change.table is table for row_id in change.ids]
