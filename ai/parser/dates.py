"""Single days: "امبارح", "3 days ago", "last friday", "5 مارس", "15-JAN-2025", "the 27th"."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date, timedelta

from dateutil.relativedelta import relativedelta

from ai.parser.digits import is_attached, is_digits, is_latin, read_run
from ai.parser.lexicon import Span
from ai.parser.numbers import part, read_ordinal
from ai.parser.sentence import Sentence
from ai.parser.timespans import (
    counts_something,
    is_doubtful,
    past,
    period_of,
    read_back,
    read_count,
    read_duration,
    read_month,
    read_unit,
    read_year,
    word,
)
from storage.calendar import Calendar, Period

Found = Span[date | None]

_YEAR_FIRST = re.compile(r"(?P<year>(?:19|20)\d\d)([-/.])(?P<month>\d\d?)\2(?P<day>\d\d?)")
_DAY_FIRST = re.compile(r"(?P<day>\d\d?)([-/.])(?P<month>\d\d?)(?:\2(?P<year>(?:19|20)?\d\d))?")
_MOST_LEAD_INS = 3
_LEAP_CYCLE = 8
_OPENING_TAGS = ("day", "weekday", "month", "date_part", "time_unit", "two_units", "time_back", "number", "ordinal")


def read_dates(sentence: Sentence, calendar: Calendar, ahead: bool = False) -> list[Found]:
    """In order, with None for an impossible date. With `ahead`, an open date is the next one, not the latest."""
    reader = DateReader(sentence, calendar, ahead)
    found: list[Found] = []
    index = 0
    while index < len(sentence):
        if span := reader.read(index):
            found.append(span)
        index = span.end if span else index + 1
    return found


def may_open_a_date(sentence: Sentence, index: int) -> bool:
    """A quick test that spares most words the readers."""
    if is_digits(sentence, index) or any(sentence.all_at(index, tag) for tag in _OPENING_TAGS):
        return True
    return part(sentence, index, "a") is not None


@dataclass(frozen=True, slots=True)
class DateReader:
    """Each form takes where to begin, and `lead`: the role of the lead-in before it, or ""."""

    sentence: Sentence
    calendar: Calendar
    ahead: bool = False

    def read(self, index: int, lead: str = "") -> Found | None:
        """The longest date that begins at `index`, its lead-in included."""
        if not may_open_a_date(self.sentence, index):
            return None
        forms = (self._relative, self._weekday, self._nth_weekday, self._edge, self._calendar_date)
        found = (span for start, role in self._starts(index, lead) for form in forms if (span := form(start, role)))
        best = max(found, key=lambda span: span.end, default=None)
        if best is None:
            return None
        opening = word(self.sentence, index, "day", "on", "the") if best.start > index else best
        return Span(index, best.end, best.value, opening.prefix if opening else "")

    def _starts(self, index: int, lead: str) -> Iterator[tuple[int, str]]:
        yield index, lead
        for _ in range(_MOST_LEAD_INS):
            lead_in = word(self.sentence, index, "day", "on", "the")
            if lead_in is None or "ال" in lead_in.prefix:
                return
            index, lead = lead_in.end, "day" if lead == "day" else lead_in.value
            yield index, lead

    def _relative(self, index: int, lead: str) -> Found | None:
        sentence, today = self.sentence, self.calendar.today
        if day := sentence.at(index, "day"):
            is_word = is_doubtful(sentence, day) and (is_digits(sentence, day.end) or sentence.at(day.end, "weekday"))
            return None if is_word else Span(index, day.end, today + timedelta(int(day.value)), day.prefix)
        if (way := word(sentence, index, "ago_before", "after")) and (length := read_duration(sentence, way.end)):
            if read_month(sentence, way.end) or self._is_day_number(way.end):  # "من شهر 2", "من يوم 5"
                return None
            moved = today + length.value if way.value == "after" else today - length.value
            return Span(index, past(sentence, length.end, "ago_after"), moved, way.prefix)
        if (length := read_duration(sentence, index)) is None:
            return None
        if ago := word(sentence, length.end, "ago_after"):
            return Span(index, ago.end, today - length.value, length.prefix)
        if (before := word(sentence, length.end, "before")) and (day := sentence.at(before.end, "day")):
            return Span(index, day.end, today + timedelta(int(day.value)) - length.value, length.prefix)
        return None

    def _is_day_number(self, index: int) -> bool:
        lead = word(self.sentence, index, "day")
        return bool(lead and (self._calendar_date(lead.end, "day") or self.sentence.at(lead.end, "weekday")))

    def _weekday(self, index: int, lead: str) -> Found | None:
        sentence = self.sentence
        before, count = read_back(sentence, index), read_count(sentence, index, 52)
        if count and (name := sentence.at(count.end, "weekday")) and (ago := word(sentence, name.end, "ago_after")):
            return Span(index, ago.end, self._on(int(name.value), count.value))
        name = sentence.at(before.end if before else index, "weekday")
        if name is None or (sentence.at(name.start, "number", ("1",)) and name.prefix == "و"):  # "واحد" is no Sunday.
            return None
        weekday, prefix = int(name.value), (before or name).prefix
        if dated := self._date_after_weekday(name):
            return Span(index, dated.end, dated.value, prefix)
        week = read_unit(sentence, past(sentence, name.end, "of"))
        if week and week.value[0] == "weeks":
            return Span(index, week.end, _first_in(self.calendar.week(week.value[1]), weekday), prefix)
        after = (
            None
            if before or (is_latin(sentence, name.end) and read_unit(sentence, name.end))
            else read_back(sentence, name.end)
        )
        if back := before or after:
            return Span(index, max(name.end, back.end), self._on(weekday, back.value), prefix)
        if is_doubtful(sentence, name) and lead != "day" and not (lead == "on" and is_latin(sentence, index)):
            return None
        return Span(index, name.end, self._on(weekday, 0), prefix)

    def _date_after_weekday(self, name: Span[str]) -> Found | None:
        """As in "Sunday, Feb 10". A bare number is the day only if it falls on that weekday: "الخميس 21"."""
        sentence = self.sentence
        start = past(sentence, past(sentence, name.end + (sentence.text(name.end) == ","), "on"), "the")
        if dated := self._calendar_date(start, ""):
            return dated
        dated = self._calendar_date(start, "day")
        if dated is None or dated.value is None or dated.value.weekday() != int(name.value):
            return None
        return dated if read_ordinal(sentence, start) or _has_another_number(sentence, dated) else None

    def _on(self, weekday: int, back: int) -> date:
        """With `back` 0 it may be today. The last one and the next one never are."""
        today = self.calendar.today
        if back < 0 or (back == 0 and self.ahead):
            return today + timedelta((weekday - today.weekday()) % 7 or 7 * -back)
        since = (today.weekday() - weekday) % 7
        return today - timedelta((since or 7) + 7 * (back - 1) if back else since)

    def _nth_weekday(self, index: int, lead: str) -> Found | None:
        """As in "the first friday of July"."""
        sentence = self.sentence
        nth = read_ordinal(sentence, index)
        name = nth and sentence.at(past(sentence, nth.end, "day"), "weekday")
        month = name and self._month(past(sentence, name.end, "of"))
        if not (nth and name and month):
            return None
        first = _first_in(month.value, int(name.value))
        days = [day for week in range(5) if (day := first + timedelta(weeks=week)) in month.value]
        chosen = days[nth.value - (nth.value > 0)] if nth.value <= len(days) else None
        return Span(index, month.end, chosen, nth.prefix)

    def _edge(self, index: int, lead: str) -> Found | None:
        """The start, middle or end of a month."""
        edge = word(self.sentence, index, "start", "middle", "end")
        start = past(self.sentence, past(self.sentence, edge.end, "day"), "of") if edge else index
        month = edge and self._month(start)
        if not (edge and month):
            return None
        first, last = month.value.start, month.value.end
        day = {"start": first, "middle": first + timedelta(14), "end": last}[edge.value]
        if self.ahead and day < self.calendar.today and not read_unit(self.sentence, start):
            day = self._next_edge(day, edge.value, named=read_month(self.sentence, start) is not None)
        return Span(index, month.end, day, edge.prefix)

    @staticmethod
    def _next_edge(day: date, edge: str, *, named: bool) -> date:
        return day + relativedelta(months=12 if named else 1, day=31 if edge == "end" else day.day)

    def _month(self, index: int) -> Span[Period] | None:
        """A calendar month: by name, or as "last month" and "the month"."""
        calendar = Calendar(self.calendar.today)
        if month := read_month(self.sentence, index):
            year = read_year(self.sentence, month.end, calendar)
            this_month = DateReader(self.sentence, Calendar(calendar.today.replace(day=1)), self.ahead)
            first = this_month.resolve(1, month.value, year.value if year else None)
            return Span(index, (year or month).end, Calendar(first).month()) if first else None
        unit = read_unit(self.sentence, index, bare=True)
        return Span(index, unit.end, period_of(calendar, *unit.value)) if unit and unit.value[0] == "months" else None

    def _calendar_date(self, index: int, lead: str) -> Found | None:
        if lead != "day" and word(self.sentence, index, "place"):
            return None
        return (
            self._in_digits(index, lead)
            or self._day_then_month(index, lead)
            or self._month_then_day(index, lead)
            or self._day_alone(index, lead)
        )

    def _in_digits(self, index: int, lead: str) -> Found | None:
        run = read_run(self.sentence, index)
        match = run and (_YEAR_FIRST.fullmatch(run.value) or _DAY_FIRST.fullmatch(run.value))
        if not (run and match):
            return None
        day, month, year = int(match["day"]), int(match["month"]), match["year"]
        if not year:
            # With no year, "5.3" is as likely an amount, "5-6" a range and "1/2 kilo" a half.
            is_led = lead == "day" or (lead == "on" and match[2] == "-")
            if not (is_led or match[2] == "/") or counts_something(self.sentence, run.end) or max(day, month) > 32:
                return None
        if month > 12 >= day and match.re is _DAY_FIRST and year:  # Only an American date reads so.
            day, month = month, day
        return Span(index, run.end, self.resolve(day, month, _full_year(year) if year else None))

    def _day_then_month(self, index: int, lead: str) -> Found | None:
        sentence = self.sentence
        day = self._day_number(index)
        if day is None:
            return None
        start = self._past_dash(past(sentence, day.end, "of"))
        month = read_month(sentence, start)
        if month is None or month.prefix not in ("", "ب"):
            return None
        is_marked = lead == "day" or read_ordinal(sentence, index)
        if not is_marked and (
            not sentence.at(start, "month")
            or (sentence.text(day.end) != "of" and word(sentence, day.end, "of") and not lead)
        ):
            return None  # "دفعت 20 في مارس"
        if not lead and is_latin(sentence, start) and read_ordinal(sentence, month.end):
            return None  # "lunch 25 March 3rd"
        return self._with_year(Span(index, month.end, day.value, day.prefix), month.value)

    def _month_then_day(self, index: int, lead: str) -> Found | None:
        sentence = self.sentence
        name = sentence.at(index, "month") if is_latin(sentence, index) else None
        start = past(sentence, self._past_dash(name.end), "the") if name else index
        day = name and self._day_number(start)
        if not (name and day) or counts_something(sentence, day.end):
            return None
        dated = self._with_year(Span(index, day.end, day.value), int(name.value))
        is_marked = lead or dated.end > day.end or read_ordinal(sentence, start)
        return dated if is_marked or not is_doubtful(sentence, name) or _has_another_number(sentence, dated) else None

    def _day_alone(self, index: int, lead: str) -> Found | None:
        """As in "يوم 5", "the 27th" and "يوم 5 من الشهر اللي فات"."""
        sentence = self.sentence
        day = self._day_number(index)
        if day is None or counts_something(sentence, day.end) or word(sentence, day.end, "counted"):
            return None
        is_ordinal = read_ordinal(sentence, index) is not None
        unit = read_unit(sentence, past(sentence, day.end, "of"), bare=True)
        if unit and unit.value[0] == "months" and (lead == "day" or (is_ordinal and unit.start > day.end)):
            if not read_unit(sentence, unit.start):
                return Span(index, unit.end, self.resolve(day.value), day.prefix)
            month = self.calendar.today - relativedelta(months=unit.value[1])
            return Span(index, unit.end, self.resolve(day.value, month.month, month.year), day.prefix)
        if lead != "day" and not (lead and is_ordinal and is_digits(sentence, index)):
            return None
        is_adjective = is_ordinal and not is_digits(sentence, index) and sentence.at(day.end, "category")
        if is_adjective or sentence.at(day.end, "time_unit") or (day.prefix and not is_ordinal):
            return None
        return Span(index, day.end, self.resolve(day.value), day.prefix)

    def _day_number(self, index: int) -> Span[int] | None:
        sentence = self.sentence
        if ordinal := read_ordinal(sentence, index):
            return ordinal if 1 <= ordinal.value <= 31 else None
        run = read_run(sentence, index)
        if run and len(run.value) <= 2 and run.value.isdecimal():
            is_arabizi = (
                is_attached(sentence, run.end) and is_latin(sentence, run.end) and not sentence.at(run.end, "month")
            )
            return Span(index, run.end, int(run.value)) if 1 <= int(run.value) <= 31 and not is_arabizi else None
        return None if run else read_count(sentence, index, 31)

    def _past_dash(self, index: int) -> int:
        return index + (self.sentence.text(index) in ("-", "/", ".") and is_attached(self.sentence, index))

    def _with_year(self, day: Span[int], month: int) -> Found:
        sentence = self.sentence
        start = self._past_dash(day.end)
        if start > day.end and is_attached(sentence, start) and re.fullmatch(r"(20)?\d\d", sentence.text(start)):
            return Span(
                day.start, start + 1, self.resolve(day.value, month, _full_year(sentence.text(start))), day.prefix
            )
        year = read_year(sentence, day.end + (sentence.text(day.end) == ","), self.calendar)
        return Span(
            day.start, (year or day).end, self.resolve(day.value, month, year.value if year else None), day.prefix
        )

    def resolve(self, day: int, month: int | None = None, year: int | None = None) -> date | None:
        """The nearest such date, back from today or ahead of it."""
        today, step = self.calendar.today, 1 if self.ahead else -1
        if month is None:
            months = (today + relativedelta(months=step * away) for away in range(3))
            candidates: Iterable[date | None] = (_date(near.year, near.month, day) for near in months)
        elif year is None:
            candidates = (_date(today.year + step * away, month, day) for away in range(_LEAP_CYCLE + 1))
        else:
            return _date(year, month, day)
        return next((found for found in candidates if found and (found - today).days * step >= 0), None)


def _date(year: int, month: int, day: int) -> date | None:
    try:
        return date(year, month, day)
    except ValueError:
        return None


def _full_year(digits: str) -> int:
    return int(digits) + (2000 if len(digits) == 2 else 0)


def _first_in(period: Period, weekday: int) -> date:
    return period.start + timedelta((weekday - period.start.weekday()) % 7)


def _has_another_number(sentence: Sentence, span: Found) -> bool:
    """Whether something near is left to be the amount."""
    near = (*range(span.start - 12, span.start), *range(span.end, span.end + 12))
    return any(is_digits(sentence, at) or sentence.at(at, "number") or sentence.at(at, "scale") for at in near)
