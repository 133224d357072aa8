"""Where the user stands: this month, what is held and due, and net worth."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import accumulate

from bot.web.api import asked, shapes
from bot.web.api.shapes import Json
from commands.books.cards import bill_of
from commands.plans.budgets import safe_to_spend, spendable
from commands.turn import Turn
from commands.wealth.gold import value_of
from storage.books.balances import Moves
from storage.books.filters import SPENDING, Filter
from storage.books.gold import GramPrice, gram_price
from storage.books.queries import Conversion, Query, tabulate
from storage.books.rates import latest_rates
from storage.calendar import Period
from storage.money import Money, karat_of, totals
from storage.plans.budgets import Standing, read_budgets, standings
from storage.plans.goals import Goal, read_goals
from storage.plans.instalments import read_plans
from storage.plans.schedules import read_recurring, unbooked

_LOOKED_AHEAD = timedelta(31)


async def home(nothing: asked.Asked, turn: Turn) -> Json:
    connection, say, month = turn.connection, turn.say, turn.context.calendar.month()
    budgets = await standings(connection, turn.book_id, await read_budgets(connection, turn.book_id), month)
    income = await tabulate(connection, Query(Filter(turn.book_id, ["income"], month)))
    return {
        "left": shapes.monies(spendable(budgets), say),
        "advice": await safe_to_spend(budgets, turn) if budgets else [],
        "held": shapes.monies(totals(account.balance for account in turn.ledger.open_accounts), say),
        "income": shapes.monies((row.amount for row in income), say),
        "this_month": await _month(month, turn),
        "last_month": await _month(turn.context.calendar.month(1), turn),
        "due": await _due(turn),
        "budgets": [_budget(one, turn) for one in budgets],
        "goals": [_goal(one, turn) for one in await read_goals(connection, turn.book_id)],
        "net_worth": _worth(_counted(turn).values(), await _prices(turn), turn),
    }


async def net_worth(wanted: asked.Months, turn: Turn) -> Json:
    """At each month's end, oldest first, worked back from today's balances. All of them are at today's rates."""
    held, prices, points = _counted(turn), await _prices(turn), []
    for back in range(wanted.months):
        month, moves = turn.context.calendar.month(back), Moves()
        points.append({**shapes.period(month), "worth": _worth(held.values(), prices, turn)})
        # An opening balance comes before all of its account's entries, whatever its day.
        moved = Filter(turn.book_id, period=month, not_kinds=["opening"])
        await moves.add_stored(turn.connection, moved.condition())
        held = {key: money - Money(moves.minor[key], money.currency) for key, money in held.items()}
    return {"months": points[::-1]}


def _counted(turn: Turn) -> dict[int, Money]:
    """A closed account leaves the total. One that was emptied first still counts in the months before."""
    return {one.id: one.balance for one in turn.ledger.accounts.values() if not (one.closed and one.balance)}


@dataclass(frozen=True)
class _Prices:
    rates: Conversion
    gram: GramPrice | None


async def _prices(turn: Turn) -> _Prices:
    rates = Conversion(turn.context.book.currency, await latest_rates(turn.connection, turn.book_id))
    return _Prices(rates, await gram_price(turn.connection, turn.book_id) if turn.ledger.holdings else None)


def _worth(balances: Collection[Money], prices: _Prices, turn: Turn) -> list[Json]:
    """In the book's currency, and after it whatever no rate or price leads from."""
    if prices.gram:
        gold = value_of([one for one in balances if karat_of(one.currency)], prices.gram)
        balances = [*(one for one in balances if not karat_of(one.currency)), gold]
    own, *others = totals([Money(0, prices.rates.currency), *map(prices.rates.of, totals(balances))])
    return shapes.monies([own, *filter(None, others)], turn.say)


async def _month(month: Period, turn: Turn) -> Json:
    """`so_far` is as many days into it as today is into this one."""
    rows = await tabulate(turn.connection, Query(Filter(turn.book_id, SPENDING, month), by="day"))
    currency, gone = turn.context.book.currency, turn.today - turn.context.calendar.month().start
    daily = Counter({row.group: row.amount.minor for row in rows if row.amount.currency == currency})
    days = [day for step in range(month.days) if (day := month.start + timedelta(step)) <= turn.today]
    so_far = (row.amount for row in rows if row.group <= month.start + gone)
    return {
        **shapes.period(month),
        "days": month.days,
        "spent": shapes.monies(totals([Money(0, currency), *(row.amount for row in rows)]), turn.say),
        "so_far": shapes.monies(totals([Money(0, currency), *so_far]), turn.say),
        "running": [str(Money(minor, currency).amount) for minor in accumulate(daily[day] for day in days)],
    }


async def _due(turn: Turn) -> list[Json]:
    """The next payment of each recurring entry, card and instalment plan, soonest first."""
    connection, say = turn.connection, turn.say
    span = Period(turn.context.calendar.month().start, turn.today + _LOOKED_AHEAD)
    due: list[tuple[date, str, str, Money]] = []
    for schedule in await read_recurring(connection, turn.book_id):
        days = await unbooked(connection, turn.book_id, schedule, span)
        due += [(day, schedule.name, schedule.template.kind, schedule.template.amount) for day in days[:1]]
    for card in turn.ledger.open_accounts:
        if card.due_day and (bill := await bill_of(card, turn)).due and bill.amount.minor > 0:
            due.append((bill.due, say.name(card), "card", bill.amount))
    for plan in await read_plans(connection, turn.book_id):
        name = plan.purchase.note or say.name(turn.ledger.accounts[plan.lender_id])
        due += [(one.day, name, "instalment", one.amount) for one in plan.unpaid[:1]]
    return [
        {"date": str(day), "name": name, "kind": kind, "amount": shapes.money(amount, say)}
        for day, name, kind, amount in sorted(due, key=lambda one: one[0])
    ]


def _budget(one: Standing, turn: Turn) -> Json:
    figures = {"amount": one.budget.amount, "spent": one.spent, "left": one.left}
    written = {name: shapes.money(figure, turn.say) for name, figure in figures.items()}
    return {
        "category": one.budget.category,
        "tag": one.budget.tag,
        **written,
        "percent": one.percent,
        "tight": one.is_tight,
    }


def _goal(one: Goal, turn: Turn) -> Json:
    figures = {"amount": shapes.money(one.amount, turn.say), "saved": shapes.money(one.saved, turn.say)}
    return {"name": one.name, **figures, "percent": one.percent, "deadline": one.deadline and str(one.deadline)}
