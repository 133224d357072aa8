"""A year at a glance, and today in both calendars."""

from collections.abc import Sequence

from ai.intents.questions import Query, Selection, ShowChart, ShowToday, ShowYear
from commands.turn import Turn
from commands.turn.dispatch import carry_out
from commands.turn.registry import Outcome, command, reader
from commands.turn.reply import Button, Reply
from locales import formats
from storage.books import queries
from storage.books.filters import SPENDING, Filter
from storage.books.queries import Grouping, Ranking, Row

_LARGEST = 5  # categories


@reader
@command
async def show_year(intent: ShowYear, turn: Turn) -> Outcome:
    say, period = turn.say, intent.period or turn.context.calendar.year()

    async def spent(by: Grouping, order: Ranking = "most", limit: int | None = None) -> Sequence[Row]:
        query = queries.Query(Filter(turn.book_id, SPENDING, period), by, order=order, limit=limit)
        return [row for row in await queries.tabulate(turn.connection, query) if row.amount and row.group]

    flows = await carry_out(Query(measure="net", where=Selection(period=period)), turn)
    shares = {
        "digest.top": [(say.category(row.group), row) for row in await spent("category", limit=_LARGEST)],
        "year.months": [
            (formats.month(row.group.start, say.language, with_year=period.days > 366), row)
            for row in await spent("month", "time")
        ],
        "year.tags": [(f"#{row.group}", row) for row in await spent("tag", limit=_LARGEST)],
    }
    sections = [
        "\n".join([say(title), *(say("report.share", category=name, amount=row.amount) for name, row in rows)])
        for title, rows in shares.items()
        if rows
    ]
    chart = Button(label=say("button.chart"), intent=ShowChart(chart="trend", period=period))
    head = (
        f"{say('digest.title', start=period.start, end=min(period.end, max(turn.today, period.start)))}\n{flows.text}"
    )
    return Reply(text="\n\n".join([head, *sections]), buttons=[chart] if sections else [])


@command
async def show_today(intent: ShowToday, turn: Turn) -> Outcome:
    civil = formats.day(turn.today, turn.say.language, with_year=True)
    return Reply(text=turn.say("today.both", day=civil, hijri=turn.say.hijri(turn.today)))
