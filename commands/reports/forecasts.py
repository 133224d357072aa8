"""What will be left by a day: what is held, what is due, and the usual pace."""

from datetime import timedelta

from ai.intents.questions import Forecast
from ai.wording import wording
from commands.plans.planning import within_reach
from commands.turn import Turn
from commands.turn.registry import Outcome, command, reader, tool
from commands.turn.reply import RefusalError, Reply
from storage.books.filters import SPENDING, Filter, Subject
from storage.books.queries import Query, divided, find_entries, tabulate
from storage.calendar import Period
from storage.money import Money
from storage.plans.schedules import read_recurring, still_due

_USUAL_DAYS = 30
_FEWEST_DAYS = 7  # so that a new book's first big day is not taken for every day


@tool
@reader
@command
async def forecast(intent: Forecast, turn: Turn) -> Outcome:
    """In the book's currency. Payday's own income is not counted."""
    say, month, nothing = turn.say, turn.context.calendar.month(), Money(0, turn.context.book.currency)
    until = within_reach(intent.until, turn) or month.end
    if until < turn.today:
        raise RefusalError("plan.past", day=until)
    if not (accounts := [one for one in turn.ledger.open_accounts if one.currency == nothing.currency]):
        raise RefusalError("accounts.none")
    due = await still_due(turn.connection, turn.book_id, Period(month.start, until))
    due = [one for one in due if one.amount.currency == nothing.currency]
    held = sum((account.balance for account in accounts), nothing)
    coming = sum((one.amount for one in due if one.kind == "income"), nothing)
    owed = sum((one.amount for one in due if one.kind != "income"), nothing)
    pace, days = await _daily_pace(turn), (until - turn.today).days
    usual = Money(pace.minor * days, pace.currency)
    left = held + coming - owed - usual
    lines = [
        say("forecast.short" if left.minor < 0 else "forecast.left", amount=abs(left), day=until),
        say("forecast.held", amount=held),
        *([say("forecast.coming", amount=coming)] if coming else []),
        *([say("forecast.due", amount=owed)] if owed else []),
        *([say("forecast.pace", amount=usual, daily=pace, count=days)] if usual else []),
        say("forecast.estimate"),
    ]
    return Reply(text="\n".join(lines))


async def _daily_pace(turn: Turn) -> Money:
    """Of the last few weeks, in whole units, without the rent and what recurs."""
    currency, schedules = turn.context.book.currency, await read_recurring(turn.connection, turn.book_id)
    usual = Filter(
        turn.book_id,
        SPENDING,
        Period(turn.today - timedelta(_USUAL_DAYS - 1), turn.today),
        apart_from=Subject(categories=["housing"], words=[wording(schedule.name) for schedule in schedules]),
        currency=currency,
    )
    for spent in await tabulate(turn.connection, Query(usual)):
        (first,) = await find_entries(turn.connection, Filter(turn.book_id, SPENDING), "oldest", 1)
        days = min(max((turn.today - first.date).days + 1, _FEWEST_DAYS), _USUAL_DAYS)
        return Money.of(max(round(divided(spent.amount, days).amount), 0), currency)
    return Money(0, currency)
