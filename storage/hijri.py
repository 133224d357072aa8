"""Days of the Umm al-Qura calendar. Its tables cover 1924 to 2077; outside them there is no answer."""

from collections.abc import Iterator
from datetime import date, timedelta
from itertools import islice
from typing import NamedTuple

from hijridate import Gregorian, Hijri

from storage.calendar import Period

YEARS = range(1343, 1501)


class HijriDay(NamedTuple):
    year: int
    month: int
    day: int


def hijri_day(day: date) -> HijriDay | None:
    try:
        return HijriDay(*Gregorian.fromdate(day).to_hijri().datetuple())
    except OverflowError:
        return None


def civil_day(year: int, month: int, day: int) -> date | None:
    try:
        return date(*Hijri(year, month, day).to_gregorian().datetuple())
    except (OverflowError, ValueError):
        return None


def hijri_month(year: int, month: int) -> Period | None:
    first = civil_day(year, month, 1)
    return Period(first, first + timedelta(Hijri(year, month, 1).month_length() - 1)) if first else None


def anniversaries(first: date, day: int) -> Iterator[date]:
    """That day of `first`'s Hijri month, each year. A 30th that a month lacks falls on its last day."""
    if (start := hijri_day(first)) is None:
        return
    for month in filter(None, (hijri_month(year, start.month) for year in range(start.year, YEARS.stop))):
        yield min(month.start + timedelta(day - 1), month.end)


def a_hijri_year_on(period: Period) -> Period | None:
    def later(day: date) -> date | None:
        hijri = hijri_day(day)
        return next(islice(anniversaries(day, hijri.day), 1, None), None) if hijri else None

    first, last = later(period.start), later(period.end)
    return Period(first, last) if first and last else None
