"""Runs of days: "الشهر اللي فات", "last 3 weeks", "February", "since Monday", "من 1 الى 10 مارس"."""

import re
from dataclasses import replace
from datetime import timedelta

from dateutil.relativedelta import relativedelta

from ai.parser.readers.dates import DateReader, may_open_a_date
from ai.parser.readers.digits import is_latin, read_run
from ai.parser.readers.named_periods import read_named_period
from ai.parser.readers.numbers import past_and, read_ordinal
from ai.parser.readers.timespans import (
    UNITS,
    is_doubtful,
    past,
    read_back,
    read_count,
    read_duration,
    read_month,
    read_unit,
    read_year,
    unit_back,
    word,
)
from ai.parser.text.lexicon import Span
from ai.parser.text.sentence import Sentence
from storage.calendar import Calendar, Period

Found = Span[Period]

_FRIDAY, _SATURDAY, _SUNDAY = 4, 5, 6
_A_YEAR = 365
_DAY = timedelta(days=1)


def read_periods(sentence: Sentence, calendar: Calendar) -> list[Found]:
    """In order, none overlapping. A single day is a period too."""
    found: list[Found] = []
    index = 0
    while index < len(sentence):
        span = None
        if may_open_a_date(sentence, index):
            span = _longest(_range(sentence, index, calendar), _led(sentence, index, calendar))
        if span:
            found.append(span)
        index = span.end if span else index + 1
    return found


def read_known_period(sentence: Sentence, index: int, calendar: Calendar) -> Found | None:
    """Where the words are known to name a time, so that "may", "2024" and "jan to june" need no lead-in."""
    unled_range = _closed_range(sentence, Span(index, index, "since"), calendar)
    return _longest(unled_range, _simple(sentence, index, calendar, led=True))


def _longest(*spans: Found | None) -> Found | None:
    return max(filter(None, spans), key=lambda span: span.end, default=None)


def _led(sentence: Sentence, index: int, calendar: Calendar) -> Found | None:
    """With its "in" or "during"."""
    lead = word(sentence, index, "within")
    inner = lead and _simple(sentence, lead.end, calendar, led=True)
    led = Span(index, inner.end, inner.value, lead.prefix) if lead and inner else None
    return _longest(led, _simple(sentence, index, calendar, led=False))


def _simple(sentence: Sentence, index: int, calendar: Calendar, *, led: bool) -> Found | None:
    start = past(sentence, index, "the")
    span = _longest(
        read_named_period(sentence, start, calendar, led=led),
        _part(sentence, start, calendar),
        _days_of_a_month(sentence, start, calendar),
        None if led else _earlier_unit(sentence, start, calendar),
        _recent(sentence, start, calendar),
        _weekend(sentence, start, calendar),
        _unit(sentence, index, calendar),
        _month(sentence, start, calendar, led=led),
        _year(sentence, start, calendar, led=led),
        _day(sentence, index, calendar, "day" if led and sentence.at(index, "holiday") else ""),
    )
    return replace(span, start=index) if span else None


def _day(sentence: Sentence, index: int, calendar: Calendar, lead: str = "") -> Found | None:
    day = DateReader(sentence, calendar).read(index, lead)
    return Span(index, day.end, Period(day.value, day.value), day.prefix) if day and day.value else None


def _unit(sentence: Sentence, index: int, calendar: Calendar) -> Found | None:
    unit = read_unit(sentence, index, bare=True)
    if unit is None:
        return None
    if latest := word(sentence, unit.end, "latest"):
        return Span(index, latest.end, _until_today(calendar, UNITS[unit.value[0]]), unit.prefix)
    year = read_unit(sentence, past(sentence, unit.end, "of"))
    if unit.value == ("months", 0) and year and year.value[0] == "years":  # "this month last year"
        then = replace(calendar, today=calendar.today - UNITS["years"] * year.value[1])
        return Span(index, year.end, then.month(), unit.prefix)
    return Span(index, unit.end, unit_back(calendar, *unit.value), unit.prefix)


def _earlier_unit(sentence: Sentence, index: int, calendar: Calendar) -> Found | None:
    """The whole of the week, month or year that "two months ago" or "قبل شهرين" falls in."""
    before = word(sentence, index, "before")
    length = read_duration(sentence, before.end if before else index)
    back = length and (before or word(sentence, length.end, "ago_after"))
    if not (length and back) or read_month(sentence, length.start):  # "قبل شهر 8" is before August
        return None
    counts = {"years": length.value.years, "months": length.value.months, "weeks": length.value.weeks}
    whole = [unit for unit, count in counts.items() if length.value == UNITS[unit] * count]
    end = max(length.end, back.end)
    return Span(index, end, unit_back(calendar, whole[0], counts[whole[0]]), back.prefix) if whole else None


def _part(sentence: Sentence, index: int, calendar: Calendar) -> Found | None:
    """As in "the last week of February", "اول عشر ايام في الشهر" and "النص التاني من يناير"."""
    piece = _piece(sentence, index)
    whole = piece and _simple(sentence, past(sentence, piece.end, "of"), calendar, led=True)
    if not (piece and whole) or (whole.start == piece.end and not whole.prefix.startswith(("ب", "ف"))):
        return None
    (nth, length), first, after = piece.value, whole.value.start, whole.value.end + _DAY
    half = relativedelta(months=6) if whole.value.days >= _A_YEAR else relativedelta(days=(whole.value.days + 1) // 2)
    start = after - (length or half) if nth < 0 else first + (length or half) * (nth - 1)
    end = min(after, start + (length or half)) - _DAY
    return Span(index, whole.end, Period(start, end), piece.prefix) if first <= start < after else None


def _piece(sentence: Sentence, index: int) -> Span[tuple[int, relativedelta | None]] | None:
    """Which piece, and how long: a half has no length of its own. Arabic may put its ordinal last."""
    if nth := read_ordinal(sentence, index):
        half, length = word(sentence, nth.end, "half"), read_duration(sentence, nth.end)
        named, size = half or length, length.value if length and not half else None
        return Span(index, named.end, (nth.value, size), nth.prefix) if named else None
    half, week = word(sentence, index, "half"), sentence.at(index, "time_unit", ("weeks",))
    name = None if is_latin(sentence, index) else half or week
    nth = read_ordinal(sentence, name.end) if name else None
    return Span(index, nth.end, (nth.value, UNITS["weeks"] if week else None), name.prefix) if name and nth else None


def _days_of_a_month(sentence: Sentence, index: int, calendar: Calendar) -> Found | None:
    """As in "1-5 March" and "March 1-5"."""
    before = _month(sentence, index, calendar, led=True)
    run = read_run(sentence, before.end if before else index)
    days = run and re.fullmatch(r"(\d\d?)-(\d\d?)", run.value)
    month = before or (run and days and _month(sentence, run.end, calendar, led=True))
    if not (run and days and month) or not 0 < int(days[1]) < int(days[2]) <= month.value.days:
        return None
    first, last = (month.value.start.replace(day=int(day)) for day in days.groups())
    return Span(index, max(run.end, month.end), Period(first, last))


def _until_today(calendar: Calendar, length: relativedelta) -> Period:
    return Period(calendar.today - length + _DAY, calendar.today)


def _recent(sentence: Sentence, index: int, calendar: Calendar) -> Found | None:
    """A run that ends today: "last 7 days", "اخر اسبوع", "الشهرين اللي فاتوا". "Last week" is the calendar's."""
    if before := word(sentence, index, "recent"):
        length = read_duration(sentence, before.end)
        is_rolling = word(sentence, index, "rolling") or word(sentence, index - 1, "the")
        if length is None or (read_unit(sentence, index) and not is_rolling):
            return None
        end, prefix = length.end, before.prefix
    else:
        length = None if sentence.at(index, "time_unit") else read_duration(sentence, index)
        after = length and (sentence.at(length.end, "time_back", ("1",)) or word(sentence, length.end, "latest"))
        if not (length and after) or read_unit(sentence, after.start):
            return None
        end, prefix = after.end, length.prefix
    return Span(index, end, _until_today(calendar, length.value), prefix)


def _weekend(sentence: Sentence, index: int, calendar: Calendar) -> Found | None:
    """The latest one that has begun. Where weeks start on Sunday, only the language tells Riyadh from New York."""
    before = read_back(sentence, index)
    name = word(sentence, before.end if before else index, "weekend")
    if name is None:
        return None
    back = before or read_back(sentence, name.end)
    is_friday = calendar.week_start == _SATURDAY or (calendar.week_start == _SUNDAY and not is_latin(sentence, index))
    since = (calendar.today.weekday() - (_FRIDAY if is_friday else _SATURDAY)) % 7
    weeks = 0 if back is None else back.value - (back.value > 0 and since > 1)
    start = calendar.today - timedelta(days=since, weeks=weeks)
    return Span(index, max(name.end, back.end if back else 0), Period(start, start + _DAY), (before or name).prefix)


def _month(sentence: Sentence, index: int, calendar: Calendar, *, led: bool) -> Found | None:
    before = read_back(sentence, index)
    month = read_month(sentence, before.end if before else index)
    if month is None or (before and not sentence.at(month.start, "month")):
        return None
    year = read_year(sentence, past(sentence, month.end + (sentence.text(month.end) == ","), "of"), calendar)
    back = before or (None if year or is_latin(sentence, month.end) else read_back(sentence, month.end))
    name = sentence.at(month.start, "month")
    if name and is_doubtful(sentence, name) and not (led or year or back or _has_a_preposition(sentence, name)):
        return None
    today = calendar.today
    is_to_come = month.value > today.month or (month.value == today.month and bool(back and back.value > 0))
    first = today.replace(year.value if year else today.year - is_to_come, month.value, 1)
    end = max(span.end for span in (month, year, back) if span)
    return Span(index, end, Calendar(first).month(), (before or month).prefix)


def _has_a_preposition(sentence: Sentence, name: Span[str]) -> bool:
    """As "بنيسان" has. A word of three letters is likelier a word of its own: "باب"."""
    return name.prefix.endswith(("ب", "ف")) and len(sentence.text(name.start)) > 3


def _year(sentence: Sentence, index: int, calendar: Calendar, *, led: bool) -> Found | None:
    year = read_year(sentence, index, calendar)
    if year is None or not (led or sentence.at(index, "time_unit")):
        return None
    return Span(index, year.end, calendar.year(calendar.today.year - year.value), year.prefix)


def _range(sentence: Sentence, index: int, calendar: Calendar) -> Found | None:
    """From one time to another, or since one until today."""
    lead = word(sentence, index, "since", "between")
    if lead is None or word(sentence, index - 1, "than"):
        return None
    if closed := _closed_range(sentence, lead, calendar):
        return closed
    first = _opening(sentence, lead, calendar)
    if first is None or lead.value == "between" or first.value.start > calendar.today:
        return None
    # "From last month" is that month; "since last month" runs on.
    is_whole = first.value.days > 1 and not word(sentence, index, "onward")
    now = word(sentence, past(sentence, first.end, "until"), "now")
    period = first.value if is_whole and not now else Period(first.value.start, calendar.today)
    return Span(index, (now or first).end, period, lead.prefix)


def _opening(sentence: Sentence, lead: Span[str], calendar: Calendar) -> Found | None:
    """Where a range begins: a period, the start of one, or a while ago."""
    edge = word(sentence, past(sentence, lead.end, "the"), "start")
    whole = edge and _simple(sentence, past(sentence, edge.end, "of"), calendar, led=True)
    start = Span(lead.end, whole.end, Period(whole.value.start, whole.value.start)) if whole else None
    return _longest(_simple(sentence, lead.end, calendar, led=True), start, _day(sentence, lead.start, calendar))


def _closed_range(sentence: Sentence, lead: Span[str], calendar: Calendar) -> Found | None:
    first = _opening(sentence, lead, calendar)
    number = read_ordinal(sentence, past(sentence, lead.end, "the")) or read_count(sentence, lead.end, 31)
    opening = first or number
    start = opening and _past_until(sentence, opening.end, between=lead.value == "between")
    if not start:
        return None
    last = _simple(sentence, start, calendar, led=True)
    if last is None and (first or number):  # "من يوم 1 الى 10"
        last = _day(sentence, start, calendar, "day")
    if last is None:
        return None
    # The start is the latest one up to the end: "from 1 to 10 March", "from November to February".
    up_to_end = replace(calendar, today=last.value.end)
    if first is None:
        first = _day(sentence, lead.end, up_to_end, "day")
    elif first.value.start > last.value.end or sentence.at(lead.end, "month"):
        first = _opening(sentence, lead, up_to_end)
    if first is None or first.value.start > last.value.end:
        return None
    return Span(lead.start, last.end, Period(first.value.start, last.value.end), lead.prefix)


def _past_until(sentence: Sentence, index: int, *, between: bool) -> int | None:
    if until := word(sentence, index, "until"):
        return until.end
    if between:
        return past_and(sentence, index)
    is_prefixed = index < len(sentence) and any(prefix.startswith("ل") for prefix, _ in sentence.tokens[index].readings)
    return index if is_prefixed else None
