from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from storage.plans.recurrence import Recurrence


@given(st.dates(date(2000, 1, 1), date(2100, 1, 1)))
def test_a_monthly_day_comes_once_in_every_month(starts):
    days = list(Recurrence("month", starts, starts.day, 26))
    first = 12 * starts.year + starts.month
    assert [12 * day.year + day.month for day in days] == list(range(first, first + 26))


def test_a_day_that_a_month_lacks_falls_on_its_last_and_comes_back():
    assert [day.day for day in Recurrence("month", date(2026, 1, 31), 31, 4)] == [31, 28, 31, 30]
    assert [day.day for day in Recurrence("year", date(2028, 2, 29), 29, 5)] == [29, 28, 28, 28, 29]


@pytest.mark.parametrize(
    ("paid", "due"), [("03-01", "04-01"), ("04-20", "04-01"), ("04-27", "05-01"), ("09-09", "06-01")]
)
def test_a_payment_is_for_the_latest_day_or_one_that_is_near(paid, due):
    rent = Recurrence("month", date(2026, 4, 1), 1, 3)
    assert rent.meant_by(date.fromisoformat(f"2026-{paid}")) == date.fromisoformat(f"2026-{due}")
