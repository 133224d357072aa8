"""The book's lists of things, and its entries: a page of them, one in full, or their sums."""

from dataclasses import replace
from typing import Any

from bot.web.api import asked, shapes
from bot.web.api.shapes import Json
from commands.books.lookup import own_categories
from commands.page.shown import filter_of
from commands.turn import Turn
from storage.books.actions import said_for
from storage.books.filters import SPENDING, Filter
from storage.books.queries import Query, Row, find_entries, tabulate
from storage.calendar import Period
from storage.money import totals
from storage.records import EXPENSE_CATEGORIES, INCOME_CATEGORIES

_MONTHS_NAMED = 36


async def book(nothing: asked.Asked, turn: Turn) -> Json:
    say, calendar, own = turn.say, turn.context.calendar, own_categories(turn)

    def labelled(names: list[str]) -> list[Json]:
        return [{"name": name, "label": shapes.category_label(name, say)} for name in names]

    return {
        "language": turn.thread.user.language,
        "currency": turn.context.book.currency,
        "today": turn.today.isoformat(),
        "periods": {
            "this_month": shapes.period(calendar.month()),
            "last_month": shapes.period(calendar.month(1)),
            "twelve_months": shapes.period(Period(calendar.month(11).start, calendar.month().end)),
            "this_year": shapes.period(calendar.year()),
        },
        "months": [shapes.period(calendar.month(back)) for back in range(_MONTHS_NAMED)],
        "accounts": [shapes.account(one, say) for one in turn.ledger.accounts.values()],
        "categories": {
            "expense": labelled([*EXPENSE_CATEGORIES, *own]),
            "income": labelled([*INCOME_CATEGORIES, *own]),
        },
    }


async def entries(page: asked.Page, turn: Turn) -> Json:
    """Newest first. It goes on from a day and an id, so a late page costs what the first does."""
    where = await filter_of(page.shown, turn)
    found = await find_entries(turn.connection, replace(where, before=page.after), "newest", page.limit + 1)
    shown = found[: page.limit]
    days = Query(replace(_spending(where), period=Period(shown[-1].date, shown[0].date)), by="day") if shown else None
    spent: dict[str, list[Json]] = {}
    for row in await tabulate(turn.connection, days) if days else ():
        spent.setdefault(row.group.isoformat(), []).append(shapes.money(row.amount, turn.say))
    return {
        "entries": [shapes.entry(one, turn) for one in shown],
        "spent_by_day": spent,
        "next": f"{shown[-1].date}_{shown[-1].id}" if found[page.limit :] else None,
    }


async def entry(entry_id: int, turn: Turn) -> Json:
    whole = await turn.ledger.transaction(entry_id)
    return {
        **shapes.entry(next(one for one in whole.entries if one.id == entry_id), turn),
        "total": shapes.money(whole.total, turn.say),
        "shared": whole.is_split,
        "parts": [shapes.entry(one, turn) for one in whole.entries],
        "message": await said_for(turn.connection, whole.id) or None,
    }


async def report(wanted: asked.Report, turn: Turn) -> Json:
    """Of spending, unless one other kind is asked for. Each currency has its own rows."""
    where = await filter_of(wanted.shown, turn)
    where = where if len(wanted.kinds) == 1 else _spending(where)
    by_time = wanted.by in ("month", "day")
    query = Query(where, wanted.by, order="time" if by_time else "most", calendar=turn.context.calendar)
    rows = await tabulate(turn.connection, query)
    # An entry with two tags is in two rows.
    parts = await tabulate(turn.connection, Query(where)) if wanted.by == "tag" else rows
    rows = [row for row in rows if row.group is not None or wanted.by != "tag"]
    sums = totals(row.amount for row in parts)
    kept = [row for one in sums for row in [r for r in rows if r.amount.currency == one.currency][: wanted.limit]]
    return {
        "totals": shapes.monies(sums, turn.say),
        "count": sum(row.count for row in parts),
        "rows": [_row(row, wanted, turn) for row in kept] if wanted.by else [],
    }


def _spending(where: Filter) -> Filter:
    return replace(where, kinds=[kind for kind in where.kinds or () if kind in SPENDING])


def _row(row: Row, wanted: asked.Report, turn: Turn) -> Json:
    label, narrower = _group(row.group, wanted, turn)
    figures = {"amount": shapes.money(row.amount, turn.say), "count": row.count}
    return {"label": label, **figures, "filter": narrower}


def _group(group: Any, wanted: asked.Report, turn: Turn) -> tuple[str, Json]:
    """Its name, and what to add to the filter to get its entries."""
    match wanted.by:
        case "category":
            return (shapes.category_label(group, turn.say), {"categories": group}) if group else ("", {})
        case "tag":
            return f"#{group}", {"tags": group}
        case "account":
            return turn.say.name(turn.ledger.accounts[group]), {"account_id": group}
        case "payee":
            return group, {"payee": group}
        case "month":
            days = Period(max(group.start, wanted.start or group.start), min(group.end, wanted.end or group.end))
            return f"{group.start:%Y-%m}", shapes.period(days)
    return group.isoformat(), shapes.period(Period(group, group))
