"""Dates in any usual spelling, and whether a column of them puts the day or the month first."""

import re
from collections.abc import Sequence
from datetime import date, timedelta
from decimal import Decimal
from functools import cache, lru_cache
from typing import NamedTuple

from babel.dates import get_day_names, get_month_names

from ai.statements.cells import Cell
from ai.statements.outcomes import Choices, Option, choose
from ai.statements.words import meaning
from locales.folding import fold

DAY_FIRST, MONTH_FIRST = "day_first", "month_first"
_LOCALES = ("en", "en_GB", "ar", "ar_SY", "ar_MA", "ar_DZ", "fr", "de", "es")
_TIME = re.compile(r"(?:t|(?<!\d))\d{1,2}:\d\d[\d:.]*\s*(?:z|[+-]\d\d:?(?:\d\d)?)?(?:\s*[^\W\d]{1,5}\.?){0,2}")
_NUMERIC = re.compile(r"(\d{1,4}) ?([-/.\\ ]) ?(\d{1,2}) ?\2 ?(\d{1,4})")
_COMPACT = re.compile(r"((?:19|20)\d\d)(\d\d)(\d\d)(?:\d{6})?")
_SERIAL = re.compile(r"[2-6]\d{4}(?:[.,]\d+)?")
_SERIAL_ZERO = date(1899, 12, 30)
_IN_TITLE = re.compile(r"\d{1,4}[-/.]\w{1,9}[-/.]\d{2,4}|\d{1,2} [^\W\d]+ \d{4}")
_DASHES = str.maketrans("‐‑–—−", "-----")
# Fewer dates than this may well be in order by chance.
_TELLING_RUN = 5


class Readings(NamedTuple):
    day_first: date | None
    month_first: date | None


def is_date(cell: Cell) -> bool:
    """Whether a cell is plainly a date; a spreadsheet's serial number may be anything."""
    return not _SERIAL.fullmatch(str(cell)) and any(readings(cell, date.max))


@lru_cache(maxsize=8192)
def readings(cell: Cell, latest: date) -> Readings:
    """A date with no year is the last such day up to `latest`."""
    if isinstance(cell, date):
        return Readings(cell, cell)
    text = str(cell) if isinstance(cell, Decimal) else fold(cell[:80]).translate(_DASHES)
    text = _TIME.sub(" ", text).strip(" ,'\"=-")
    if _SERIAL.fullmatch(text):
        return _only(_SERIAL_ZERO + timedelta(int(text[:5])))
    if compact := _COMPACT.fullmatch(text):
        return _only(_day(*compact.groups()))
    text = re.sub(r"[^\W\d]+", _without_filler, text).strip(" ,.")
    if numeric := _NUMERIC.fullmatch(text):
        first, _, second, third = numeric.groups()
        if len(first) == 4:
            return _only(_day(first, second, third))
        return Readings(_day(third, second, first), _day(third, first, second))
    return _only(_named(text, latest))


def _only(day: date | None) -> Readings:
    return Readings(day, day)


def _day(year: str | int, month: str | int, day: str | int) -> date | None:
    full_year = int(year) + (2000 if len(str(year)) == 2 else 0)
    try:
        return date(full_year, int(month), int(day)) if full_year >= 1900 else None
    except (ValueError, OverflowError):
        return None


def _without_filler(word: re.Match[str]) -> str:
    return "" if word[0] in _weekdays() or meaning("date", word[0]) else word[0]


def _named(text: str, latest: date) -> date | None:
    month = _months().get(" ".join(re.findall(r"[^\W\d]+", text)))
    numbers = re.findall(r"\d+", text)
    if month is None or len(numbers) not in (1, 2):
        return None
    if len(numbers) == 1:
        days = (_day(year, month, numbers[0]) for year in (latest.year, latest.year - 1))
        return next((day for day in days if day and day <= latest), None)
    day, year = numbers[::-1] if len(numbers[0]) == 4 else numbers
    return _day(year, month, day)


@cache
def _months() -> dict[str, int]:
    return {
        fold(name).rstrip("."): number
        for locale in _LOCALES
        for names in (get_month_names("wide", locale=locale), get_month_names("abbreviated", locale=locale))
        for number, name in names.items()
    }


@cache
def _weekdays() -> frozenset[str]:
    tables = (get_day_names(locale="ar"), get_day_names(locale="en"), get_day_names("abbreviated", locale="en"))
    return frozenset(fold(name) for names in tables for name in names.values())


def dates_in(title: str) -> list[Readings]:
    return [found for text in _IN_TITLE.findall(fold(title)) if any(found := readings(text, date.max))]


def date_order(cells: Sequence[Cell], title: str, today: date, currency: str, choices: Choices) -> str | None:
    """The order that a column's evidence shows. None if nothing speaks against the usual one, day first."""
    found = {cell: both for cell in dict.fromkeys(cells) if any(both := readings(cell, today))}
    example = next((cell for cell, both in found.items() if both.day_first != both.month_first), None)
    if example is None:
        return DAY_FIRST
    period = dates_in(title)
    by_day, by_month = ([day for both in found.values() if (day := both[side])] for side in (0, 1))
    against_day, against_month = (_objections(list(found.values()), period, side, today) for side in (0, 1))
    if against_day != against_month:
        return DAY_FIRST if against_day < against_month else MONTH_FIRST
    mixed = len(by_day) < len(found)
    if not mixed and _span(by_day) < _span(by_month) and _in_order(by_day) >= _in_order(by_month):
        return DAY_FIRST
    if mixed or currency == "USD" or _span(by_month) < _span(by_day) or _in_order(by_month) > _in_order(by_day):
        shown = [str(day or "") for day in found[example]]
        return choose("date_order", [Option(DAY_FIRST, shown[0]), Option(MONTH_FIRST, shown[1])], choices, str(example))
    return None


def _objections(column: list[Readings], period: list[Readings], side: int, today: date) -> tuple[int, ...]:
    """What speaks against one order, the weightiest first."""
    days = [day for both in column if (day := both[side])]
    bounds = [day for both in period if (day := both[side])]
    return (
        len(column) - len(days),
        len(period) - len(bounds),
        len(bounds) > 1 and any(not min(bounds) <= day <= max(bounds) for day in days),
        any(day > today + timedelta(1) for day in days),
        len(days) >= _TELLING_RUN and not _in_order(days),
    )


def _span(days: list[date]) -> timedelta:
    return max(days) - min(days)


def _in_order(days: list[date]) -> bool:
    return sorted(days) in (days, days[::-1])
