"""Periods that are known by a name: "year to date", "last quarter", "رمضان", "02/2026"."""

import re
from datetime import date, timedelta

from dateutil.relativedelta import relativedelta

from ai.parser.readers.digits import is_latin, read_run
from ai.parser.readers.hijri import read_eid, read_hijri_period
from ai.parser.readers.numbers import read_ordinal
from ai.parser.readers.timespans import read_back, word
from ai.parser.text.lexicon import Span
from ai.parser.text.sentence import Sentence
from storage.calendar import Calendar, Period

_MONTH_IN_DIGITS = re.compile(r"(0?[1-9]|1[0-2])[-/]20\d\d|20\d\d[-/](0[1-9]|1[0-2])")
_LATELY = timedelta(days=6)


def read_named_period(sentence: Sentence, index: int, calendar: Calendar, *, led: bool) -> Span[Period] | None:
    """`led` says that "in" or "since" came before it."""
    return (
        _listed(sentence, index, calendar)
        or read_hijri_period(sentence, index, calendar.today, led=led)
        or _season(sentence, index, calendar.today, led=led)
        or _quarter(sentence, index, calendar.today)
        or (_this_quarter(sentence, index, calendar.today) if led else None)
        or (read_eid(sentence, index, calendar.today) if led else None)
        or (_month_in_digits(sentence, index) if led else None)
    )


def _listed(sentence: Sentence, index: int, calendar: Calendar) -> Span[Period] | None:
    name = sentence.at(index, "period")
    if name is None:
        return None
    periods = {
        "week": calendar.week(),
        "month": calendar.month(),
        "year": calendar.year(),
        "last_year": calendar.year(1),
        "lately": Period(calendar.today - _LATELY, calendar.today),
    }
    return Span(index, name.end, periods[name.value], name.prefix)


def _season(sentence: Sentence, index: int, today: date, *, led: bool) -> Span[Period] | None:
    """Three months of the northern year: the latest that has begun."""
    before = read_back(sentence, index)
    name = sentence.at(before.end if before else index, "season")
    back = name and (before or read_back(sentence, name.end))
    if name is None or not (led or back):
        return None
    start = today.replace(month=int(name.value), day=1)
    is_running = start <= today < start + relativedelta(months=3)
    start -= relativedelta(years=start > today or bool(is_running and back and back.value > 0))
    days = Period(start, start + relativedelta(months=3, days=-1))
    return Span(index, max(name.end, back.end if back else 0), days, name.prefix)


def _quarter(sentence: Sentence, index: int, today: date) -> Span[Period] | None:
    """As in "last quarter", "Q1" and "الربع الأول". A numbered one is the latest that has begun."""
    if sentence.text(index) == "q" and sentence.text(index + 1) in ("1", "2", "3", "4"):
        return Span(index, index + 2, _nth_quarter(today, int(sentence.text(index + 1))))
    name = None if is_latin(sentence, index) else word(sentence, index, "quarter")
    at = name.end if name else index
    back, number = read_back(sentence, at), read_ordinal(sentence, at)
    which = back or number
    name = name or (word(sentence, which.end, "quarter") if which and is_latin(sentence, index) else None)
    if not (name and which) or (not back and not 1 <= which.value <= 4):
        return None
    days = _quarter_back(today, back.value) if back else _nth_quarter(today, which.value)
    return Span(index, max(name.end, which.end), days, name.prefix)


def _this_quarter(sentence: Sentence, index: int, today: date) -> Span[Period] | None:
    name = word(sentence, index, "quarter") if word(sentence, index - 1, "the") else None
    return Span(index, name.end, _quarter_back(today, 0)) if name else None


def _nth_quarter(today: date, number: int) -> Period:
    return _quarter_back(today, ((today.month - 1) // 3 - number + 1) % 4)


def _quarter_back(today: date, back: int) -> Period:
    start = today.replace(day=1) - relativedelta(months=(today.month - 1) % 3 + 3 * back)
    return Period(start, start + relativedelta(months=3, days=-1))


def _month_in_digits(sentence: Sentence, index: int) -> Span[Period] | None:
    run = read_run(sentence, index)
    if run is None or not _MONTH_IN_DIGITS.fullmatch(run.value):
        return None
    month, year = sorted(map(int, re.split("[-/]", run.value)))
    return Span(index, run.end, Calendar(date(year, month, 1)).month())
