"""The day that a message names."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, timedelta

from ai.parser.readers.dates import read_dates
from ai.parser.text.sentence import Sentence
from locales.folding import fold
from storage.calendar import Calendar

_RECENT = timedelta(31)
_YEAR = timedelta(365)
_DATE = re.compile(
    r"(?<![\d*])(?<!\d[.,:/-])(?:(\d{1,4})([-/.\\])(\d\d?)\2(\d{1,4})|(\d\d)[-/](\d\d))(?![\d*]|[.,/]\d)"
)


def read_day(sentence: Sentence, calendar: Calendar) -> date | None:
    """Banks order a date's parts in every way. A recent reading is taken, else the most usual within a year."""
    for match in _DATE.finditer(fold(sentence.raw)):
        if past := [day for day in _readings(match, calendar.today) if day <= calendar.today]:
            within_a_year = (day for day in past if calendar.today - day <= _YEAR)
            return max(past) if calendar.today - max(past) <= _RECENT else next(within_a_year, max(past))
    named = (
        span.value
        for span in read_dates(sentence, calendar)
        if sentence.at(span.start, "day") or any(sentence.at(at, "month") for at in range(span.start, span.end))
    )
    return next((day for day in named if day and day <= calendar.today), None)


def names_a_coming_day(sentence: Sentence, calendar: Calendar) -> bool:
    """One with no year is read as that of almost a year ago."""
    if (day := read_day(sentence, calendar)) is None:
        days = [day for match in _DATE.finditer(fold(sentence.raw)) for day in _readings(match, calendar.today)]
        return bool(days) and min(days) > calendar.today + timedelta(1)  # The bank's clock may be ahead.
    return _YEAR - _RECENT <= calendar.today - day < _YEAR


def _readings(match: re.Match[str], today: date) -> Iterator[date]:
    if match[1]:
        first, middle, last = match.group(1, 3, 4)
        orders = [(last, middle, first), (first, middle, last), (last, first, middle)]
    else:
        first, last = match.group(5, 6)
        years = str(today.year), str(today.year - 1)
        orders = [(year, month, day) for year in years for month, day in ((last, first), (first, last))]
    for year, month, day in orders:
        if len(year) == 2 or (len(year) == 4 and year.startswith("20")):
            with suppress(ValueError):
                yield date(2000 + int(year[-2:]), int(month), int(day))
