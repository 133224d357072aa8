"""Figures on how the bot is used. None of them holds anyone's words."""

import json
import math
from collections import Counter
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import ColumnElement, Select, delete, func, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from storage.schema.people import users
from storage.schema.queue import turns
from storage.schema.talk import messages
from storage.schema.web import reactions
from storage.service.usage import Usage, usage_since

_DETAILS = messages.c.details


@dataclass(frozen=True, slots=True)
class Stats:
    """A turn here is the answer to something that a user did: no reminder or alert."""

    users: int
    active_users: int
    sessions: int
    session_length: timedelta  # the mean
    turns: int
    median_ms: float
    p95_ms: float
    with_model: int
    unread: int
    intents: Counter[str]
    tools: Counter[str]
    sentiments: Counter[str]
    reactions: Counter[str]
    usage: Usage


async def read_stats(connection: AsyncConnection, since: datetime) -> Stats:
    """The database does the counting, so memory does not grow with the messages."""
    turn = (messages.c.arrived_at >= since) & (_DETAILS["route"].as_string() != "event")
    counts = select(
        func.count(),
        func.count(messages.c.user_id.distinct()),
        func.count().filter((_DETAILS["tokens"].as_integer() > 0) | (_DETAILS["route"].as_string() == "model_failed")),
        func.count().filter(_DETAILS["unread"].as_boolean()),
    )
    total, active, with_model, unread = (await connection.execute(counts.where(turn))).one()
    sessions, length = await _sessions(connection, turn)
    return Stats(
        users=await connection.scalar(select(func.count()).select_from(users)) or 0,
        active_users=active,
        sessions=sessions,
        session_length=length,
        turns=total,
        median_ms=await _nth_fastest(connection, turn, math.ceil(total * 0.5)),
        p95_ms=await _nth_fastest(connection, turn, math.ceil(total * 0.95)),
        with_model=with_model,
        unread=unread,
        intents=_items(await _tally(connection, turn, "intents")),
        tools=_items(await _tally(connection, turn, "tools")),
        sentiments=await _tally(connection, turn, "sentiment"),
        reactions=await _reactions(connection, since),
        usage=await usage_since(connection, since.date()),
    )


async def set_reaction(connection: AsyncConnection, chat: str, reply_ref: str, emoji: str | None) -> None:
    """None takes it back. A reaction to any message but one of Daftar's replies is dropped."""
    turn_id = await connection.scalar(select(turns.c.id).where(turns.c.chat == chat, turns.c.reply_ref == reply_ref))
    if turn_id is None:
        return
    await connection.execute(delete(reactions).where(reactions.c.turn_id == turn_id))
    if emoji:
        await connection.execute(insert(reactions), {"turn_id": turn_id, "emoji": emoji})


async def _sessions(connection: AsyncConnection, turn: ColumnElement[bool]) -> tuple[int, timedelta]:
    at = func.extract("epoch", messages.c.at)
    each = select((func.max(at) - func.min(at)).label("seconds")).where(turn).group_by(messages.c.session_id).subquery()
    count, seconds = (await connection.execute(select(func.count(), func.avg(each.c.seconds)))).one()
    return count, timedelta(seconds=float(seconds or 0))


async def _nth_fastest(connection: AsyncConnection, turn: ColumnElement[bool], place: int) -> float:
    ms = _DETAILS["ms"].as_float()
    return await connection.scalar(select(ms).where(turn).order_by(ms).offset(max(place - 1, 0)).limit(1)) or 0


async def _tally(connection: AsyncConnection, turn: ColumnElement[bool], detail: str) -> Counter[str]:
    each = select(_DETAILS[detail].as_string().label("value")).where(turn).subquery()
    return await _counted(connection, select(each.c.value).where(each.c.value.is_not(None)))


async def _reactions(connection: AsyncConnection, since: datetime) -> Counter[str]:
    return await _counted(connection, select(reactions.c.emoji).join(turns).where(turns.c.arrived_at >= since))


async def _counted(connection: AsyncConnection, values: Select[*tuple[Any, ...]]) -> Counter[str]:
    rows = await connection.execute(values.group_by(*values.selected_columns).add_columns(func.count()))
    return Counter(dict(rows.all()))


def _items(lists: Counter[str]) -> Counter[str]:
    """From how often each JSON list occurs, how many of them hold each item."""
    return sum((Counter(dict.fromkeys(json.loads(items), count)) for items, count in lists.items()), Counter())
