"""Questions about entries: each is a selection and a measure. An answer says what it counted."""

from urllib.parse import urlencode

from ai.intents.questions import RANKED, Query, Selection, ShowChart, ShowMonth
from ai.memory.search import read_times
from commands.reports.figures import Figures, conversion, figures, less
from commands.reports.lists import page, ranked
from commands.reports.scopes import Scope, scope_of
from commands.turn import Errand, Turn
from commands.turn.registry import Outcome, command, errand, reader, tool
from commands.turn.reply import RefusalError, Reply
from commands.turn.voice import shortened
from storage.books import queries

_ECHOED = 40
_REPORTS = ("category", "payee", "tag", "month")
_LONGEST_ADDRESS = 1000


@tool
@reader
@command
async def query(intent: Query, turn: Turn) -> Outcome:
    asked = _regular(intent)
    scope = await scope_of(asked.where, asked, turn)
    if await _is_better_over_all_time(asked, scope):
        asked = asked.model_copy(update={"where": asked.where.model_copy(update={"ever": True})})
        scope = scope.during(None)
    turn.dialogue.query, turn.dialogue.browsing = asked.model_copy(update={"shown": (), "answers": False}), True
    others = [await scope_of(_overlaid(asked.where, asked.against), asked, turn)] if asked.against else []
    if asked.measure == "list":
        reply = await page(asked, scope)
    elif asked.measure in RANKED:
        reply = Reply(text="\n".join([(await ranked(asked, one)).text for one in (scope, *others)]))
    else:
        reply = Reply(text="\n".join(await (_comparison(asked, scope, *others) if others else _answer(asked, scope))))
    remarks = [topic.remark for one in (scope, *others) for topic in one.topics if topic.remark and not asked.shown]
    text = "\n".join([*dict.fromkeys(remarks), reply.text])
    return reply.model_copy(update={"text": text, "screen": _screen(asked, scope)})


@errand
async def show_month(intent: ShowMonth, errand: Errand) -> Outcome:
    # With a word before it, "may" and "2" are months too.
    for words in (intent.when, *(errand.say(key, name=intent.when) for key in ("month.named", "month.numbered"))):
        for period in read_times(words, errand.context):
            return ShowChart(period=period) if intent.drawn else Query(where=Selection(period=period), by="category")
    raise RefusalError("month.unknown", name=shortened(intent.when, _ECHOED))


def _screen(query: Query, scope: Scope) -> str | None:
    """Where the page shows the same list or report."""
    side, period = scope.sides[0], scope.base.period
    is_a_report = query.by in _REPORTS and scope.sides in (["expense"], ["income"])
    if query.against or not (is_a_report or query.measure == "list"):
        return None
    fields = query.where.model_dump(mode="json", exclude={"period", "ever"}, exclude_defaults=True)
    fields |= {"from": period.start, "to": period.end} if period else {}
    fields |= {"by": query.by, "kinds": side} if is_a_report else {}
    address = f"{'reports' if is_a_report else 'entries'}?{urlencode(fields, doseq=True)}"
    return address if len(address) <= _LONGEST_ADDRESS else None


def _regular(query: Query) -> Query:
    """One form for each question that can be put in several."""
    changes: dict[str, object] = {}
    if query.by and query.measure in ("largest", "smallest"):
        order = "most" if query.measure == "largest" else "least"
        changes = {"measure": "sum", "order": order, "limit": query.limit or 1}
    elif query.measure == "list" and (query.by not in (None, "day") or query.against):
        changes = {"measure": "sum"}
    elif query.measure == "list" and query.order:
        changes = {
            "measure": "largest" if query.order == "most" else "smallest",
            "limit": query.limit or 10,
            "by": None,
        }
    elif query.measure == "list":
        changes = {"by": None, "measure": "last" if query.limit == 1 else "list"}
        changes |= {"where": _of_any_kind(query.where)} if query.limit == 1 else {}
    elif query.measure == "mean" and query.by and query.by == query.per:
        changes = {"by": None}
    elif (
        query.measure == "share"
        and query.where.model_dump(exclude={"period", "ever", "kinds"}, exclude_defaults=True) == {}
    ):
        changes = {"by": query.by or "category"} if not query.against else {}
    return query.model_copy(update=changes)


def _of_any_kind(where: Selection) -> Selection:
    return where.model_copy(update={"kinds": where.kinds or ("expense", "income", "transfer", "loan")})


def _overlaid(where: Selection, against: Selection) -> Selection:
    """What it leaves unsaid is as in the first. Another topic or period replaces the first one whole."""
    said = {name: value for name, value in against if value}
    for group in ({"categories": (), "words": ()}, {"period": None, "ever": False}):
        said = group | said if said.keys() & group.keys() else said
    return where.model_copy(update=said)


async def _is_better_over_all_time(query: Query, scope: Scope) -> bool:
    """No period was named, and this month has nothing to take a mean or the largest of."""
    is_open = not (query.where.period or query.against) and query.measure in ("mean", "largest", "smallest")
    return bool(is_open and scope.base.period) and not await queries.has_any(scope.turn.connection, scope.filter)


async def _answer(query: Query, scope: Scope) -> list[str]:
    """Where no period was named for a thing, all that it ever came to follows this month's."""
    answer, turn = await figures(query, scope), scope.turn
    is_open = scope.topics and scope.base.period and not query.where.period and not query.by
    if not is_open or query.measure not in ("sum", "count") or scope.side in ("all", "loan"):
        return answer.lines
    ever = queries.Query(scope.during(None).filter, conversion=await conversion(query, turn))
    rows = await queries.tabulate(turn.connection, ever)
    figure = sum(row.count for row in rows) if query.measure == "count" else [row.amount for row in rows]
    return (
        [*answer.lines, turn.say("query.ever", amounts=figure)]
        if figure and figure != answer.headline
        else answer.lines
    )


async def _comparison(query: Query, one: Scope, other: Scope) -> list[str]:
    """Of two periods, the later comes first."""
    first, second = one.base.period, other.base.period
    if first and second and first.start < second.start:
        one, other = other, one
    mine, theirs = await figures(query, one), await figures(query, other)
    gap = [""] if max(len(mine.lines), len(theirs.lines)) > 2 else []
    return [*mine.lines, *gap, *theirs.lines, *gap, *_difference(mine, theirs, one, of_periods=first != second)]


def _difference(mine: Figures, theirs: Figures, scope: Scope, *, of_periods: bool) -> list[str]:
    say, period = scope.turn.say, scope.base.period
    changes: list[tuple[object, bool]]
    if isinstance(mine.headline, int) and isinstance(theirs.headline, int):
        changes = [(abs(change), change > 0) for change in [mine.headline - theirs.headline] if change]
    elif isinstance(mine.headline, int) or isinstance(theirs.headline, int) or not (mine.headline or theirs.headline):
        return []
    else:
        changes = [(abs(change), change.minor > 0) for change in less(mine.headline, theirs.headline) if change]
    if not changes:
        return [say("query.same")]
    if of_periods and period:
        return [say("query.more" if is_more else "query.less", amount=by, period=period) for by, is_more in changes]
    return [say("query.difference", amounts=[by for by, _ in changes])]
