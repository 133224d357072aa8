"""Questions whose answer is entries: a list of them, or the largest, smallest, first or last."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from ai.dialogue import Listing
from ai.intents.questions import Query
from commands.reports.figures import conversion
from commands.reports.scopes import Scope
from commands.turn.reply import Button, Reply
from commands.turn.voice import Voice, numbered
from storage.books import queries
from storage.books.queries import Order, find_entries, tabulate
from storage.money import totals
from storage.records import Entry

PAGE = 10
_MOST_RANKED = 30
_ORDERS: dict[str, Order] = {"largest": "largest", "smallest": "smallest", "first": "oldest", "last": "newest"}


async def page(query: Query, scope: Scope) -> Reply:
    """It leaves out what earlier pages showed, so a row keeps its number whatever is saved or deleted meanwhile."""
    turn, shown = scope.turn, query.shown
    size = min(PAGE, query.limit - len(shown)) if query.limit else PAGE
    found = await find_entries(turn.connection, replace(scope.filter, not_ids=shown), "newest", size + 1)
    if not found:
        return Reply(text=turn.say("more.nothing") if shown else scope.nothing)
    ids = (*shown, *(entry.id for entry in found[:size]))
    has_more = len(found) > size and len(ids) != query.limit
    more = query.model_copy(update={"shown": ids, "answers": False}) if has_more else None
    turn.dialogue.listing = Listing(of="entries", items=list(map(str, ids)), more=more)
    turn.dialogue.attend_to(found[:1] if len(ids) == 1 else ())
    rows, first = [turn.say.row(entry, turn.ledger.accounts) for entry in found[:size]], len(shown) + 1
    is_one_day = scope.base.period and scope.base.period.days == 1
    lines = [scope.say(f"query.list.{scope.side}", timeless=True)]
    lines += numbered(rows, first) if is_one_day else by_day(found[:size], rows, first, turn.say)
    if not (shown or query.limit) and len(found) > 1:
        lines += await _total(query, scope)
    return Reply(text="\n".join(lines), buttons=[Button(label=turn.say("button.more"), intent=more)] if more else [])


async def ranked(query: Query, scope: Scope) -> Reply:
    turn, where = scope.turn, scope.filter
    order, limit = _ORDERS[query.measure], min(query.limit or 1, _MOST_RANKED)
    if scope.side == "expense":
        where = replace(where, kinds=["expense"])
    # Amounts of two currencies do not compare, so each has its own.
    by_size = order in ("largest", "smallest")
    sums = await tabulate(turn.connection, queries.Query(where)) if by_size else []
    parts = [replace(where, currency=row.amount.currency) for row in sums] if by_size else [where]
    found = [entry for part in parts for entry in await find_entries(turn.connection, part, order, limit)]
    if by_size and (rates := await conversion(query, turn)):
        worth = {entry.id: rates.of(entry.amount) for entry in found}
        if {money.currency for money in worth.values()} == {rates.currency}:
            found = sorted(found, key=lambda entry: worth[entry.id].minor, reverse=order == "largest")[:limit]
    if not found:
        return Reply(text=scope.nothing)
    if len(found) > 1:
        turn.dialogue.listing = Listing(of="entries", items=[str(entry.id) for entry in found])
    turn.dialogue.attend_to(found if len(found) == 1 else ())
    lines = (
        [turn.say.entry(found[0], turn.ledger.accounts, dated=True)]
        if len(found) == 1
        else numbered([turn.say.row(entry, turn.ledger.accounts, dated=True) for entry in found])
    )
    if by_size and len(found) > 1:
        lines.append(turn.say("accounts.total", amounts=totals(entry.amount for entry in found)))
    what = turn.say(f"query.one.{scope.side}")
    return Reply(text="\n".join([scope.say(f"query.{query.measure}", timeless=not by_size, what=what), *lines]))


def by_day(entries: Sequence[Entry], rows: Sequence[str], first: int, say: Voice) -> list[str]:
    """The entries' rows, numbered, under a heading for each day."""
    lines = []
    for day, its_rows in groupby(zip(entries, numbered(rows, first), strict=True), key=lambda pair: pair[0].date):
        lines += ["", say.heading(day), *(row for _, row in its_rows)]
    return lines


async def _total(query: Query, scope: Scope) -> list[str]:
    """Of all pages. The whole book has none worth giving, and spending and income are never added together."""
    turn = scope.turn
    if not (scope.base.period or scope.topics or scope.conditions) or scope.side == "loan":
        return []
    lines, rates = [], await conversion(query, turn)
    for part in [scope.of("expense"), scope.of("income")] if scope.sides == ["all"] else map(scope.of, scope.sides):
        if rows := await tabulate(turn.connection, queries.Query(part.filter, conversion=rates)):
            key = f"entries.total.{part.side}" if part.side in ("expense", "income") else "accounts.total"
            lines.append(turn.say(key, amounts=[row.amount for row in rows]))
    return ["", *lines] if lines else []
