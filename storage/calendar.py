"""Weeks and months as one user counts them."""

from calendar import monthrange
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta


@dataclass(frozen=True, slots=True)
class Period:
    """A run of days, both ends included."""

    start: date
    end: date

    def __post_init__(self) -> None:
        if self.end < self.start:
            raise ValueError("a period cannot end before it starts")

    def __contains__(self, day: date) -> bool:
        return self.start <= day <= self.end

    @property
    def days(self) -> int:
        return (self.end - self.start).days + 1


@dataclass(frozen=True, slots=True)
class Calendar:
    """`back` counts from the current period: 0 is this one, 1 the one before."""

    today: date
    week_start: int = 0  # Monday is 0
    payday: int = 1

    def day(self, back: int = 0) -> Period:
        day = self.today - timedelta(days=back)
        return Period(day, day)

    def week(self, back: int = 0) -> Period:
        start = self.today - timedelta(days=(self.today.weekday() - self.week_start) % 7, weeks=back)
        return Period(start, start + timedelta(days=6))

    def month(self, back: int = 0) -> Period:
        """From payday to the day before the next. A payday that a month lacks falls on its last day."""
        if self.today < self._payday(0):
            back += 1
        return Period(self._payday(back), self._payday(back - 1) - timedelta(days=1))

    def year(self, back: int = 0) -> Period:
        year = self.today.year - back
        return Period(date(year, 1, 1), date(year, 12, 31))

    def _payday(self, back: int) -> date:
        year, month = divmod(12 * self.today.year + self.today.month - 1 - back, 12)
        return date(year, month + 1, min(self.payday, monthrange(year, month + 1)[1]))


def spanning(periods: Sequence[Period]) -> Period:
    """From the earliest of their days to the latest."""
    return Period(min(period.start for period in periods), max(period.end for period in periods))
