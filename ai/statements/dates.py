"""Dates in any usual spelling."""

import re
from datetime import date, timedelta
from decimal import Decimal
from functools import cache, lru_cache
from typing import NamedTuple

from babel.dates import get_day_names, get_month_names

from ai.statements.cells import Cell
from ai.statements.words import meaning
from locales.folding import fold
from storage.hijri import YEARS as HIJRI_YEARS
from storage.hijri import civil_day

DAY_FIRST, MONTH_FIRST, YEAR_FIRST = "day_first", "month_first", "year_first"
_LOCALES = ("en", "en_GB", "ar", "ar_SY", "ar_MA", "ar_DZ", "fr", "de", "es", "it", "nl")
_TIME = re.compile(
    r"(?:(?:t|(?<!\d))\d{1,2}:\d\d[\d:.]*|(?<=\d{4} )\d{1,2}(?:\.\d\d){1,2}(?![\d.]))"
    r"(?:\s*[^\W\d]{1,5}\.?){0,2}\s*(?:[+-]\d\d?:?(?:\d\d)?)?(?: [a-z]{1,5})?"
)
_NUMERIC = re.compile(r"(\d{1,4}) ?([-/.\\ ]) ?(\d{1,2}) ?\2 ?(\d{1,4})")
_COMPACT = re.compile(r"((?:19|20)\d\d)(\d\d)(\d\d)(?:\d{6}(?:\.\d+)?)?")
_COMPACT_YEAR_LAST = re.compile(r"\A(\d\d)(\d\d)(20\d\d)\Z")
_NO_YEAR = re.compile(r"(\d\d)[-/](\d\d)")
_SERIAL = re.compile(r"[2-6]\d{4}(?:[.,]\d+)?")
_SERIAL_ZERO = date(1899, 12, 30)
_DASHES = str.maketrans("‐‑–—−", "-----")


class Readings(NamedTuple):
    day_first: date | None
    month_first: date | None
    year_first: date | None = None  # only where the year has two digits: 26/01/13

    def by(self, order: str | None) -> date | None:
        return self.month_first if order == MONTH_FIRST else self.year_first if order == YEAR_FIRST else self.day_first


def is_date(cell: Cell) -> bool:
    """Whether a cell is plainly a date; a spreadsheet's serial number may be anything."""
    return not _SERIAL.fullmatch(str(cell)) and any(readings(cell, date.max))


@lru_cache(maxsize=8192)
def readings(cell: Cell, latest: date) -> Readings:
    """A date with no year is the last such day up to `latest`."""
    if isinstance(cell, date):
        return Readings(cell, cell)
    found = _readings(cell, latest)
    # A cell may hold the value date under the booking date.
    return found if any(found) or "\n" not in str(cell) else _readings(str(cell).partition("\n")[0], latest)


def _readings(cell: str | Decimal, latest: date) -> Readings:
    text = str(cell) if isinstance(cell, Decimal) else " ".join(fold(cell[:80]).translate(_DASHES).split())
    text = _TIME.sub(" ", text.partition("[")[0]).strip(" ,'\"=-")
    if _SERIAL.fullmatch(text):
        return _only(_SERIAL_ZERO + timedelta(int(text[:5])))
    if (compact := _COMPACT.fullmatch(text)) and (day := _day(*compact.groups())):
        return _only(day)
    text = re.sub(r"[^\W\d]+", _without_filler, text).strip(" ,.")
    if numeric := _NUMERIC.fullmatch(_COMPACT_YEAR_LAST.sub(r"\1/\2/\3", text)):
        return _in_digits(*numeric.group(1, 3, 4))
    if short := _NO_YEAR.fullmatch(text):
        return Readings(_last(short[2], short[1], latest), _last(short[1], short[2], latest))
    return _only(_named(text, latest))


def _in_digits(first: str, second: str, third: str) -> Readings:
    if len(first) == 4:
        return _only(_day(first, second, third))
    year_first = _day(first, second, third) if len(third) <= len(first) == 2 else None
    return Readings(_day(third, second, first), _day(third, first, second), year_first)


def _last(month: str | int, day: str, latest: date) -> date | None:
    days = (_day(year, month, day) for year in (latest.year, latest.year - 1))
    return next((one for one in days if one and one <= latest), None)


def _only(day: date | None) -> Readings:
    return Readings(day, day)


def _day(year: str | int, month: str | int, day: str | int) -> date | None:
    full_year = int(year) + (2000 if len(str(year)) == 2 else 0)
    if full_year in HIJRI_YEARS:
        return civil_day(full_year, int(month), int(day))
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
        return _last(month, numbers[0], latest)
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
