"""What the models have cost, for each user and in all."""

import math
from dataclasses import dataclass
from datetime import date

from sqlalchemy import Table, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from storage.database import upsert
from storage.schema.people import users
from storage.schema.usage import total_usage, user_usage

_PER_DOLLAR = 1_000_000


@dataclass(frozen=True, slots=True)
class Usage:
    tokens: int = 0
    cost: float = 0  # US dollars, as litellm estimates them: no part of anyone's books

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(self.tokens + other.tokens, self.cost + other.cost)


async def add_usage(connection: AsyncConnection, user_id: int, day: date, usage: Usage) -> None:
    spent = {"day": day, "tokens": usage.tokens, "cost": math.ceil(usage.cost * _PER_DOLLAR)}
    rows: list[tuple[Table, dict[str, int]]] = [(total_usage, {})]
    # The user may have been erased while the model worked.
    if await connection.scalar(select(users.c.id).where(users.c.id == user_id)):
        rows.append((user_usage, {"user_id": user_id}))
    for table, owner in rows:
        sums = {name: table.c[name] + spent[name] for name in ("tokens", "cost")}
        statement = upsert(connection, table).on_conflict_do_update(index_elements=[*owner, "day"], set_=sums)
        await connection.execute(statement, spent | owner)


async def usage_since(connection: AsyncConnection, first_day: date, user_id: int | None = None) -> Usage:
    """From that day (UTC) on: one user's, or everyone's."""
    table = total_usage if user_id is None else user_usage
    query = select(func.sum(table.c.tokens), func.sum(table.c.cost)).where(table.c.day >= first_day)
    if user_id is not None:
        query = query.where(table.c.user_id == user_id)
    tokens, cost = (await connection.execute(query)).one()
    return Usage(int(tokens or 0), int(cost or 0) / _PER_DOLLAR)
