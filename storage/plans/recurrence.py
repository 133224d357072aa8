"""The days on which something repeats."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from itertools import islice, takewhile
from typing import Literal, NamedTuple

from dateutil import rrule

from storage.hijri import anniversaries

Every = Literal["day", "week", "fortnight", "month", "two_months", "quarter", "half_year", "year", "hijri_year"]

BY_DAY_OF_MONTH: tuple[Every, ...] = ("month", "two_months", "quarter", "half_year")


class _Rhythm(NamedTuple):
    frequency: Literal[0, 1, 2, 3]
    step: int
    days_early: int


_RHYTHMS: dict[Every, _Rhythm] = {
    "day": _Rhythm(rrule.DAILY, 1, 0),
    "week": _Rhythm(rrule.WEEKLY, 1, 2),
    "fortnight": _Rhythm(rrule.WEEKLY, 2, 4),
    "month": _Rhythm(rrule.MONTHLY, 1, 7),
    "two_months": _Rhythm(rrule.MONTHLY, 2, 14),
    "quarter": _Rhythm(rrule.MONTHLY, 3, 14),
    "half_year": _Rhythm(rrule.MONTHLY, 6, 30),
    "year": _Rhythm(rrule.MONTHLY, 12, 30),
    "hijri_year": _Rhythm(rrule.MONTHLY, 12, 30),
}
_SHORTEST_MONTH = 28


@dataclass(frozen=True, slots=True)
class Recurrence:
    """None of its days is before `starts`. A `day` that a month lacks falls on its last day."""

    every: Every
    starts: date
    day: int
    times: int | None = None

    def __iter__(self) -> Iterator[date]:
        if self.every == "hijri_year":
            return islice(anniversaries(self.starts, self.day), self.times)
        frequency, step, _ = _RHYTHMS[self.every]
        by_month = frequency == rrule.MONTHLY
        moments = rrule.rrule(
            frequency,
            datetime.combine(self.starts, time()),
            interval=step,
            count=self.times,
            bymonthday=range(min(self.day, _SHORTEST_MONTH), self.day + 1) if by_month else None,
            bysetpos=-1 if by_month else None,
        )
        return (moment.date() for moment in moments)

    @property
    def leeway(self) -> timedelta:
        """How long before its day a payment already counts for it."""
        return timedelta(_RHYTHMS[self.every].days_early)

    def through(self, last: date) -> list[date]:
        return list(takewhile(lambda day: day <= last, self))

    def after(self, day: date) -> date | None:
        return next((later for later in self if later > day), None)

    def meant_by(self, paid_on: date) -> date | None:
        """The day that a payment is for: the latest one, or the next if it is near.

        One that comes well before them all is the first of a fixed number, but of rent it is an earlier month's.
        """
        return max(self.through(paid_on + self.leeway), default=self.starts if self.times else None)
