"""A summary of the week or month that has ended, now or each time."""

from datetime import date, timedelta
from typing import Literal, get_args

from ai.intents.plans import Rhythm, SendDigest, SetDigest, ShowDigest
from ai.intents.questions import Query, Selection, ShowChart
from commands.plans.budgets import budget_lines
from commands.reports.subscriptions import point_out_subscriptions
from commands.turn import Turn
from commands.turn.dispatch import carry_out
from commands.turn.registry import Outcome, command, reader
from commands.turn.reply import Ask, Button, RefusalError, Reply
from storage.books import queries
from storage.books.filters import SPENDING, Filter
from storage.calendar import Period
from storage.money import totals
from storage.plans.budgets import read_budgets, standings
from storage.plans.digests import Digest, add_digest, drop_digest, mark_sent, read_digests

Span = Literal["week", "month"]
_CATEGORIES_NAMED = 3


@command
async def set_digest(intent: SetDigest, turn: Turn) -> Outcome:
    if intent.every is None:
        choices = {turn.say(f"digest.choice.{every}"): every for every in get_args(Rhythm)}
        return Ask(intent, "every", turn.say("digest.ask"), choices, passing=True)
    for old in await read_digests(turn.connection, turn.book_id):
        await drop_digest(turn.action, old)
    if intent.every == "never":
        return Reply(text=turn.say("digest.stopped"))
    digest = Digest(intent.every, _next_start(intent.every, turn))
    await add_digest(turn.action, digest, turn.thread.id)
    return Reply(text=turn.say(f"digest.set.{digest.every}", day=turn.say.on(digest.next_due)))


@command
async def send_digest(intent: SendDigest, turn: Turn) -> Outcome:
    for digest in await read_digests(turn.connection, turn.book_id):
        if digest.id == intent.id:
            await mark_sent(turn.connection, digest, _next_start(digest.every, turn))
            return ShowDigest(of=digest.every)
    raise RefusalError("digest.stopped")


@reader
@command
async def show_digest(intent: ShowDigest, turn: Turn) -> Outcome:
    period = _period(intent.of, 0 if intent.so_far else 1, turn)
    flows = await carry_out(Query(measure="net", where=Selection(period=period)), turn)
    head = [turn.say("digest.title", start=period.start, end=min(period.end, turn.today)), flows.text]
    if not (spending := await _spending(intent, turn)):
        return Reply(text="\n".join(head))
    subscriptions = await point_out_subscriptions(turn)
    sections = [head, spending, await _budgets(intent, turn), subscriptions.text.splitlines()]
    chart = Button(label=turn.say("button.chart"), intent=ShowChart(period=period))
    return Reply(
        text="\n\n".join("\n".join(lines) for lines in sections if lines), buttons=[chart, *subscriptions.buttons]
    )


def _period(span: Span, back: int, turn: Turn) -> Period:
    calendar = turn.context.calendar
    return calendar.week(back) if span == "week" else calendar.month(back)


def _next_start(span: Span, turn: Turn) -> date:
    return _period(span, 0, turn).end + timedelta(1)


async def _spending(intent: ShowDigest, turn: Turn) -> list[str]:
    """The largest categories and the change from the period before. One that has not ended has all, and no change."""
    say, span = turn.say, intent.of
    last, before = [
        await queries.tabulate(
            turn.connection, queries.Query(Filter(turn.book_id, SPENDING, _period(span, back, turn)), by="category")
        )
        for back in ((0, 1) if intent.so_far else (1, 2))
    ]
    top = [say("report.share", category=say.category(s.group), amount=s.amount) for s in last if s.amount]
    if not top or intent.so_far:
        return top
    changes = totals([*(s.amount for s in last), *(-s.amount for s in before)]) if before else []
    verdicts = [say(f"digest.{'more' if c.minor > 0 else 'less'}.{span}", amount=abs(c)) for c in changes if c]
    return [say("digest.top"), *top[:_CATEGORIES_NAMED], *verdicts]


async def _budgets(intent: ShowDigest, turn: Turn) -> list[str]:
    """How the month closed, or how it stands."""
    month = turn.context.calendar.month(1 if intent.of == "month" and not intent.so_far else 0)
    shown = await standings(turn.connection, turn.book_id, await read_budgets(turn.connection, turn.book_id), month)
    return [turn.say("budget.list", period=month), *budget_lines(shown, turn.say)] if shown else []
