"""The days on which something repeats."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from itertools import takewhile
from typing import Literal

from dateutil import rrule

Every = Literal["day", "week", "month", "year"]

_FREQUENCIES: dict[Every, Literal[0, 1, 2, 3]] = {
    "day": rrule.DAILY,
    "week": rrule.WEEKLY,
    "month": rrule.MONTHLY,
    "year": rrule.YEARLY,
}
_DAYS_EARLY = {"day": 0, "week": 2, "month": 7, "year": 30}
_SHORTEST_MONTH = 28


@dataclass(frozen=True, slots=True)
class Recurrence:
    """None of its days is before `starts`. A `day` that a month lacks falls on its last day."""

    every: Every
    starts: date
    day: int
    times: int | None = None

    def __iter__(self) -> Iterator[date]:
        by_month = self.every in ("month", "year")
        moments = rrule.rrule(
            _FREQUENCIES[self.every],
            datetime.combine(self.starts, time()),
            count=self.times,
            bymonth=self.starts.month if self.every == "year" else None,
            bymonthday=range(min(self.day, _SHORTEST_MONTH), self.day + 1) if by_month else None,
            bysetpos=-1 if by_month else None,
        )
        return (moment.date() for moment in moments)

    @property
    def leeway(self) -> timedelta:
        """How long before its day a payment already counts for it."""
        return timedelta(_DAYS_EARLY[self.every])

    def through(self, last: date) -> list[date]:
        return list(takewhile(lambda day: day <= last, self))

    def after(self, day: date) -> date | None:
        return next((later for later in self if later > day), None)

    def meant_by(self, paid_on: date) -> date | None:
        """The day that a payment is for: the latest one, or the next if it is near.

        One that comes well before them all is the first of a fixed number, but of rent it is an earlier month's.
        """
        return max(self.through(paid_on + self.leeway), default=self.starts if self.times else None)
