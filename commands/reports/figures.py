"""Questions whose answer is figures: sums, counts, means and shares, whole or in groups."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from decimal import ROUND_HALF_UP, Decimal
from typing import Any

from babel.dates import get_day_names

from ai.intents.questions import Query
from commands.reports.scopes import Scope, Side
from commands.turn import Turn
from commands.turn.voice import shortened
from locales import formats
from storage.books import queries
from storage.books.filters import Filter
from storage.books.queries import BY_TIME, Conversion, Grouping, Row, divided, find_entries, tabulate
from storage.books.rates import latest_rates
from storage.calendar import Period
from storage.money import Money, totals

_MOST_GROUPS = 31
_NAME_SHOWN = 30
_SHARES = ("share", "share_of_income")
_WAYS: dict[Side, tuple[Side, ...]] = {"loan": ("gave", "got")}


@dataclass(frozen=True)
class Figures:
    lines: list[str]
    headline: Sequence[Money] | int = ()  # what a comparison compares


async def conversion(query: Query, turn: Turn) -> Conversion | None:
    if query.in_currency is None:
        return None
    return Conversion(query.in_currency, await latest_rates(turn.connection, turn.book_id))


async def figures(query: Query, scope: Scope) -> Figures:
    asked = _Asked(query, scope, await conversion(query, scope.turn))
    if query.measure == "net" or (query.measure == "sum" and not query.by and {*scope.sides} == {"income", "expense"}):
        return await asked.net()
    sides = [way for side in scope.sides for way in _WAYS.get(side, (side,))]
    if len(sides) == 1 or query.measure == "count":
        return await asked.answer()
    # Money that went different ways is never added together.
    answers = [await replace(asked, scope=scope.of(side)).answer() for side in sides]
    return Figures([line for answer in answers if answer.headline for line in answer.lines] or [scope.nothing])


def less(amounts: Sequence[Money], taken: Sequence[Money]) -> list[Money]:
    return totals([*amounts, *(-amount for amount in taken)])


@dataclass(frozen=True)
class _Asked:
    query: Query
    scope: Scope
    rates: Conversion | None

    async def answer(self) -> Figures:
        say, measure, whole = self.scope.turn.say, self.query.measure, await self._rows(self.scope.filter)
        if not whole:
            return Figures([self.scope.nothing], 0 if measure == "count" else ())
        amounts, count = [row.amount for row in whole], sum(row.count for row in whole)
        spans = await self._spans() if measure == "mean" and self.query.per else None
        everything = await self._everything() if measure in _SHARES else {}
        parts = [self._line(name, row, spans, everything) for name, row in await self._parts()]
        if self.query.by and self.query.limit:
            what, by = say(f"query.one.{self.scope.side}"), say(f"query.by.{self.query.by}")
            return Figures([self.scope.say(f"query.{self.query.order or 'most'}", what=what, by=by), *parts], amounts)
        if measure == "count":
            key = "query.count_mixed" if self.scope.side in ("all", "loan") else "query.count"
            return Figures([self.scope.say(key, count=count, amounts=amounts), *parts], count)
        lines = [self._total(self.scope, whole)]
        if measure == "mean":
            amounts = [divided(row.amount, spans) if spans else row.mean for row in whole]
            over = round(spans) if spans else count
            lines.append(say(f"query.mean.{self.query.per or 'entry'}", amounts=amounts, count=over))
        if measure in _SHARES and not self.query.by:
            key = f"query.share_of.{self._whole_side}" if everything else "query.share_of.nothing"
            wholes = [(row.amount, everything.get(row.amount.currency)) for row in whole]
            shares = [say(key, percent=_percent(part, of), amount=of) for part, of in wholes if of and of.minor > 0]
            lines += shares if everything else [say(key)]
        return Figures([*lines, *parts, *await self._about_rates(whole)], amounts)

    async def net(self) -> Figures:
        income, spending, say = self.scope.of("income"), self.scope.of("expense"), self.scope.turn.say
        earned, spent = await self._rows(income.filter), await self._rows(spending.filter)
        if not (left := less([row.amount for row in earned], [row.amount for row in spent])):
            return Figures([self.scope.nothing])
        lines = [self._total(income, earned), self._total(spending, spent), say("query.left", amounts=left)]
        if len(left) == len(earned) == 1 and 0 < left[0].minor < earned[0].amount.minor:
            lines.append(say("query.kept", percent=_percent(left[0], earned[0].amount)))
        lines += [self._line(name, row) for name, row in await self._parts()] if self.query.by else []
        return Figures([*lines, *await self._about_rates([*earned, *spent])], left)

    async def _rows(self, where: Filter) -> list[Row]:
        return await tabulate(self.scope.turn.connection, queries.Query(where, conversion=self.rates))

    def _total(self, scope: Scope, rows: Sequence[Row]) -> str:
        key = "query.total.shared" if scope.turn.say.members and scope.side == "expense" else None
        return (
            scope.say(key or f"query.total.{scope.side}", amounts=[r.amount for r in rows]) if rows else scope.nothing
        )

    async def _parts(self) -> list[tuple[str, Row]]:
        """Its groups, or else each of its topics, or else in a shared book, each member."""
        query, scope, turn = self.query, self.scope, self.scope.turn
        if query.by is None and len(scope.topics) > 1:
            nothing = [Row(Money(0, query.in_currency or scope.base.currency or turn.context.book.currency), 0)]
            each = [(topic, await self._rows(replace(scope, topics=[topic]).filter)) for topic in scope.topics]
            return [(topic.name, row) for topic, rows in each for row in rows or nothing]
        by: Grouping | None = query.by or ("person" if turn.say.members and query.measure == "sum" else None)
        if by is None:
            return []
        if by == "person" and scope.side not in ("gave", "got", "loan"):
            by = "member" if turn.say.members else "payee"
        measure: queries.Measure = "sum"
        if query.measure in ("count", "net") or (query.measure == "mean" and not query.per):
            measure = query.measure
        order: queries.Ranking = query.order or ("time" if by in BY_TIME and not query.limit else "most")
        grouped = queries.Query(scope.filter, by, measure, order, query.limit, turn.context.calendar, self.rates)
        rows = [row for row in await tabulate(turn.connection, grouped) if row.amount or query.measure != "sum"]
        rows.sort(key=lambda row: (row.amount.currency != turn.context.book.currency, row.amount.currency))
        return _named(rows, by, turn, from_the_end=order == "time")

    def _line(self, name: str, row: Row, spans: Decimal | None = None, of: dict[str, Money] | None = None) -> str:
        say = self.scope.turn.say
        if self.query.measure == "count":
            return say("query.part_count", name=name, count=row.count, amount=row.amount)
        if (whole := (of or {}).get(row.amount.currency)) and whole.minor > 0:
            return say("query.part_share", name=name, percent=_percent(row.amount, whole), amount=row.amount)
        is_mean = self.query.measure == "mean"
        amount = divided(row.amount, spans) if spans else row.mean if is_mean else row.amount
        return say("query.part", name=name, amount=amount)

    @property
    def _whole_side(self) -> Side:
        return "income" if self.scope.side == "income" or self.query.measure == "share_of_income" else "expense"

    async def _everything(self) -> dict[str, Money]:
        """What a share is of, in the period."""
        plain = Filter(self.scope.base.book_id, period=self.scope.base.period)
        side = self.scope.of(self._whole_side)
        return {
            row.amount.currency: row.amount for row in await self._rows(replace(side, base=plain, topics=()).filter)
        }

    async def _spans(self) -> Decimal:
        """How many days, weeks or months have begun: of the period, or else since the first such entry."""
        turn, period = self.scope.turn, self.scope.base.period
        if period is None:
            (first,) = await find_entries(turn.connection, self.scope.filter, "oldest", 1)
            period = Period(min(first.date, turn.today), turn.today)
        gone = Period(period.start, max(period.start, min(period.end, turn.today)))
        if self.query.per != "month":
            return max(Decimal(gone.days) / (7 if self.query.per == "week" else 1), Decimal(1))
        start, end = (replace(turn.context.calendar, today=day).month().start for day in (gone.start, gone.end))
        return Decimal(12 * (end.year - start.year) + end.month - start.month + 1)

    async def _about_rates(self, rows: Sequence[Row]) -> list[str]:
        """What was converted, and what could not be."""
        if not self.rates:
            return []
        turn, shown = self.scope.turn, {row.amount.currency for row in rows}
        as_saved = await tabulate(turn.connection, queries.Query(self.scope.filter))
        converted = {row.amount.currency for row in as_saved} - shown
        remarks = {"query.at_rates": converted, "query.no_rate": shown - {self.query.in_currency}}
        return [turn.say(key, codes=sorted(codes)) for key, codes in remarks.items() if codes]


def _named(rows: Sequence[Row], by: Grouping, turn: Turn, *, from_the_end: bool) -> list[tuple[str, Row]]:
    """With all past a screenful as one."""
    cut = max(len(rows) - _MOST_GROUPS, 0) if from_the_end else _MOST_GROUPS
    kept, rest = (rows[cut:], rows[:cut]) if from_the_end else (rows[:cut], rows[cut:])
    named = [(_group_name(row, by, turn), row) for row in kept]
    lumped = [
        (
            turn.say("query.earlier" if from_the_end else "query.later"),
            Row(amount, sum(row.count for row in rest if row.amount.currency == amount.currency)),
        )
        for amount in totals(row.amount for row in rest)
    ]
    return [*lumped, *named] if from_the_end else [*named, *lumped]


def _group_name(row: Row, by: Grouping, turn: Turn) -> str:
    say, group = turn.say, row.group
    if by == "member":
        return say.member(group)
    if group in (None, ""):
        return say("query.unnamed")
    names: dict[Grouping, Callable[[Any], str]] = {
        "category": say.category,
        "payee": lambda payee: shortened(payee, _NAME_SHOWN),
        "tag": lambda tag: f"#{tag}",
        "day": lambda day: formats.day(day, say.language, with_year=day.year != turn.today.year),
        "weekday": lambda number: get_day_names(locale=say.language)[number],
        "week": lambda week: say("query.week", day=week.start),
        # A month that starts on payday is named for the one that holds most of it.
        "month": lambda month: formats.month(month.start + (month.end - month.start) / 2, say.language, with_year=True),
    }
    return names[by](group) if by in names else say.name(turn.ledger.accounts[group])


def _percent(part: Money, whole: Money) -> Decimal:
    return (Decimal(100 * part.minor) / whole.minor).quantize(Decimal("0.1"), ROUND_HALF_UP)
