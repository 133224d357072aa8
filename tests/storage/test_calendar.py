from datetime import date, timedelta

from hypothesis import given
from hypothesis import strategies as st

from locales.regions import week_start
from storage.calendar import Calendar, Period


def test_a_month_runs_from_payday_to_payday():
    assert Calendar(date(2026, 3, 11), payday=25).month() == Period(date(2026, 2, 25), date(2026, 3, 24))


def test_a_payday_that_a_month_lacks_falls_on_its_last_day():
    assert Calendar(date(2026, 3, 11), payday=31).month() == Period(date(2026, 2, 28), date(2026, 3, 30))


def test_the_week_starts_as_the_country_has_it():
    zones = ("Africa/Cairo", "Asia/Riyadh", "Europe/London")
    assert [Calendar(date(2026, 3, 11), week_start(zone)).week().start.day for zone in zones] == [7, 8, 9]


@given(st.dates(date(2000, 1, 1), date(2100, 1, 1)), st.integers(1, 31))
def test_months_follow_each_other_with_no_gap(today, payday):
    calendar = Calendar(today, payday=payday)
    assert today in calendar.month()
    assert calendar.month(1).end + timedelta(days=1) == calendar.month().start
