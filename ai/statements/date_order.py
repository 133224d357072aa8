"""Whether a column of dates puts the day, the month or the year first."""

import re
from collections.abc import Sequence
from datetime import date, timedelta

from ai.statements.cells import Cell
from ai.statements.dates import DAY_FIRST, MONTH_FIRST, YEAR_FIRST, Readings, readings
from ai.statements.outcomes import Choices, Option, choose
from locales.folding import fold

_IN_TITLE = re.compile(r"\d{1,4}[-/.]\w{1,9}[-/.]\d{2,4}|\d{1,2} [^\W\d]+ \d{4}")
# Fewer dates than this may well be in order by chance.
_TELLING_RUN = 5
_LONG_STATEMENT = timedelta(2 * 366)


def date_order(cells: Sequence[Cell], title: str, today: date, currency: str, choices: Choices) -> str | None:
    """The order that a column's evidence shows. None if nothing speaks against the usual one, day first."""
    found = {cell: each for cell in dict.fromkeys(cells) if any(each := readings(cell, today))}
    if _is_year_first(list(found.values()), today):
        return YEAR_FIRST
    example = next((cell for cell, each in found.items() if each.day_first != each.month_first), None)
    if example is None:
        return DAY_FIRST
    column = [each for each in found.values() if each.day_first or each.month_first]
    objections = {order: _objections(column, _dates_in(title), order, today) for order in (DAY_FIRST, MONTH_FIRST)}
    if objections[DAY_FIRST] != objections[MONTH_FIRST]:
        return min(objections, key=objections.__getitem__)
    by_day, by_month = _days(column, DAY_FIRST), _days(column, MONTH_FIRST)
    is_mixed = len(by_day) < len(column)
    if not is_mixed and _span(by_day) < _span(by_month) and _in_order(by_day) >= _in_order(by_month):
        return DAY_FIRST
    if is_mixed or currency == "USD" or _span(by_month) < _span(by_day) or _in_order(by_month) > _in_order(by_day):
        options = [Option(order, str(found[example].by(order) or "")) for order in objections]
        return choose("date_order", options, choices, str(example))
    return None


def period_end(title: str, order: str | None, today: date) -> date:
    """What dates with no year lead up to."""
    bounds = _days(_dates_in(title), order)
    return min(max(bounds), today) if len(bounds) > 1 else today


def _is_year_first(column: list[Readings], today: date) -> bool:
    """Read with the year last, 26/01/13 and 26/01/28 lie fifteen years apart."""
    by_year, by_day = _days(column, YEAR_FIRST), _days(column, DAY_FIRST)
    if not by_day or len(by_year) < len(column) or max(by_year) > today + timedelta(1):
        return False
    return (min(by_day) - today).days > 365 or _span(by_day) > _LONG_STATEMENT > _span(by_year)


def _dates_in(title: str) -> list[Readings]:
    return [found for text in _IN_TITLE.findall(fold(title)) if any(found := readings(text, date.max))]


def _days(column: list[Readings], order: str | None) -> list[date]:
    return [day for each in column if (day := each.by(order))]


def _objections(column: list[Readings], period: list[Readings], order: str, today: date) -> tuple[int, ...]:
    """What speaks against one order, the weightiest first."""
    days, bounds = _days(column, order), _days(period, order)
    first, last = (min(bounds), max(bounds)) if len(bounds) > 1 else (date.min, date.max)
    return (
        len(column) - len(days),
        len(period) - len(bounds),
        any(not first <= day <= last for day in days),
        any(day > today + timedelta(1) for day in days),
        len(days) >= _TELLING_RUN and not _in_order(days),
    )


def _span(days: list[date]) -> timedelta:
    return max(days) - min(days)


def _in_order(days: list[date]) -> bool:
    return sorted(days) in (days, days[::-1])
