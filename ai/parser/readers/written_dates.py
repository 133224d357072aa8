"""Dates with the day's number in them: "5/3", "5 مارس", "15-JAN-2025", "Jul 11 2024", "the 27th"."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

from dateutil.relativedelta import relativedelta

from ai.parser.readers.digits import is_attached, is_digits, is_latin, read_run
from ai.parser.readers.numbers import read_ordinal
from ai.parser.readers.timespans import (
    counts_something,
    is_doubtful,
    past,
    read_count,
    read_month,
    read_unit,
    read_year,
    word,
)
from ai.parser.text.lexicon import Span
from ai.parser.text.sentence import Sentence
from storage.calendar import Calendar

Found = Span[date | None]

_TIME = r"(?:[-,]\d\d?(?::\d\d)+)?"
_WITH_YEAR = re.compile(rf"(\d\d?|(?:19|20)\d\d)([-/.])(\d\d?)\2((?:19|20)\d\d|\d\d?){_TIME}")
_WITHOUT_YEAR = re.compile(rf"([0-3]?\d)([-/.])([0-3]?\d){_TIME}")
_LEAP_CYCLE = 8
_NEAR = 12
_LONGEST_LIST = 10  # up to here, an ordinal in words may be a place in a list


@dataclass(frozen=True, slots=True)
class WrittenDates:
    """`lead` is the role of the lead-in before the date, or "". After "day", a bare number is a day."""

    sentence: Sentence
    calendar: Calendar
    ahead: bool = False

    def read(self, index: int, lead: str) -> Found | None:
        if lead != "day" and word(self.sentence, index, "place"):
            return None
        return (
            self._in_digits(index, lead)
            or self._spaced_out(index, lead)
            or self._holiday(index, lead)
            or self._year_first(index, lead)
            or self._day_then_month(index, lead)
            or self._month_then_day(index, lead)
            or self._day_alone(index, lead)
        )

    def _in_digits(self, index: int, lead: str) -> Found | None:
        run = read_run(self.sentence, index)
        if run and (match := _WITH_YEAR.fullmatch(run.value)):
            return Span(index, run.end, self._from_three(match[1], int(match[3]), match[4]))
        if run and (match := _WITHOUT_YEAR.fullmatch(run.value)) and not counts_something(self.sentence, run.end):
            # With no lead-in, "5.3" is an amount and "5-6" a range.
            is_date = match[2] == "/" or lead == "day" or (lead == "on" and match[2] == "-")
            return Span(index, run.end, self.resolve(int(match[1]), int(match[3]))) if is_date else None
        return None

    def _spaced_out(self, index: int, lead: str) -> Found | None:
        """As in "18 / 2 / 2026"."""
        match = _WITH_YEAR.fullmatch("".join(self.sentence.text(at) for at in range(index, index + 5)))
        if match is None or 4 not in (len(match[1]), len(match[4])) or is_digits(self.sentence, index + 1):
            return None
        return Span(index, index + 5, self._from_three(match[1], int(match[3]), match[4]))

    def _holiday(self, index: int, lead: str) -> Found | None:
        """With no lead-in, it is what the money was for."""
        name = self.sentence.at(index, "holiday")
        if name is None or not (lead == "day" or (lead == "on" and is_latin(self.sentence, index))):
            return None
        month, day = map(int, name.value.split("-"))
        return self._with_year(Span(index, name.end, day), month)

    def _year_first(self, index: int, lead: str) -> Found | None:
        """As in "on 2025 Oct 5"."""
        sentence = self.sentence
        year = read_year(sentence, index, self.calendar) if lead and is_digits(sentence, index) else None
        month = year and sentence.at(self._past_dash(year.end) + (sentence.text(year.end) == ","), "month")
        day = month and self._day_number(self._past_dash(month.end))
        return Span(index, day.end, _date(year.value, int(month.value), day.value)) if year and month and day else None

    def _from_three(self, first: str, middle: int, last: str) -> date | None:
        """Day first, unless only another order makes sense: banks write "26-03-10", and Americans "12/25/2025"."""
        year_first = _date(_full_year(first), middle, int(last))
        if len(first) == 4:
            return year_first
        year, today = _full_year(last), self.calendar.today
        if year_first and abs(year - today.year) > 1 and 0 <= (today - year_first).days <= 366:
            return year_first
        return _date(year, middle, int(first)) if middle <= 12 else _date(year, int(first), middle)

    def _day_then_month(self, index: int, lead: str) -> Found | None:
        sentence = self.sentence
        day = self._day_number(index)
        if day is None:
            return None
        is_ordinal = read_ordinal(sentence, index) is not None
        start = self._past_dash(past(sentence, self._past_unit(day.end) if is_ordinal else day.end, "of"))
        month = read_month(sentence, start)
        if month is None or month.prefix not in ("", "ب"):
            return None
        # "دفعت 20 في مارس" and "دفعت 20 شهر 3" name an amount and a month.
        is_tight = sentence.at(start, "month") and (lead or not word(sentence, day.end, "of"))
        if not (lead == "day" or is_tight or is_ordinal or day.prefix.endswith("ال")):
            return None
        if not lead and is_latin(sentence, start) and read_ordinal(sentence, month.end):
            return None  # "lunch 25 March 3rd"
        return self._with_year(Span(index, month.end, day.value, day.prefix), month.value)

    def _month_then_day(self, index: int, lead: str) -> Found | None:
        sentence = self.sentence
        name = sentence.at(index, "month") if is_latin(sentence, index) or lead == "day" else None
        start = past(sentence, self._past_dash(name.end), "the") if name else index
        day = name and self._day_number(start)
        if not (name and day) or counts_something(sentence, day.end):
            return None
        if sentence.text(start) == "one" and sentence.text(index - 1) == "the":
            return None  # "the February one"
        dated = self._with_year(Span(index, day.end, day.value), int(name.value))
        is_marked = lead or dated.end > day.end or read_ordinal(sentence, start)
        may_be_amount = is_doubtful(sentence, name) or sentence.at(index - 1, "category")  # "may 5", "rent march 25"
        return dated if is_marked or not may_be_amount or has_another_number(sentence, dated) else None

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
        if lead != "day" and not (lead and is_ordinal and (is_digits(sentence, index) or day.value > _LONGEST_LIST)):
            return None
        is_adjective = is_ordinal and not is_digits(sentence, index) and sentence.at(day.end, "category")
        counted = sentence.at(day.end, "time_unit")
        if is_adjective or (counted and not counted.prefix) or (day.prefix and not is_ordinal):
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

    def _past_unit(self, index: int) -> int:
        """Past the "day" of "the 5th day of May"."""
        unit = self.sentence.at(index, "time_unit", ("days",))
        return unit.end if unit else index

    def _past_dash(self, index: int) -> int:
        return index + (self.sentence.text(index) in ("-", "/", ".") and is_attached(self.sentence, index))

    def _with_year(self, day: Span[int], month: int) -> Found:
        sentence = self.sentence
        start = self._past_dash(day.end)
        if start > day.end and is_attached(sentence, start) and re.fullmatch(r"(20)?\d\d", sentence.text(start)):
            return Span(
                day.start, start + 1, self.resolve(day.value, month, _full_year(sentence.text(start))), day.prefix
            )
        start = day.end + (sentence.text(day.end) in (",", "."))
        year = read_year(sentence, past(sentence, start, "of"), self.calendar)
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


def has_another_number(sentence: Sentence, span: Found) -> bool:
    """Whether something near is left to be the amount."""
    near = (*range(span.start - _NEAR, span.start), *range(span.end, span.end + _NEAR))
    return any(is_digits(sentence, at) or sentence.at(at, "number") or sentence.at(at, "scale") for at in near)
