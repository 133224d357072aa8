from datetime import date

import pytest

from ai.parser.readers.periods import read_periods
from ai.parser.text.sentence import Sentence
from storage.calendar import Calendar

THURSDAY = Calendar(date(2026, 5, 14), week_start=5)


def periods(text, calendar=THURSDAY):
    return [f"{span.value.start} {span.value.end}" for span in read_periods(Sentence(text), calendar)]


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        (["امبارح", "yesterday"], "2026-05-13 2026-05-13"),
        (["هالاسبوع", "this week", "el esbo3 da"], "2026-05-09 2026-05-15"),
        (["الشهر اللي طاف", "وبالشهر الماضي", "from last month", "شهر 4", "في نيسان"], "2026-04-01 2026-04-30"),
        (["الشهر قبل الماضي", "the month before last", "march"], "2026-03-01 2026-03-31"),
        (["last may", "شهر 5 2025", "this month last year"], "2025-05-01 2025-05-31"),
        (["السنة اللي فاتت", "in 2025", "عام ٢٠٢٥"], "2025-01-01 2025-12-31"),
        (["آخر اسبوع", "الاسبوع الاخير", "the past 7 days"], "2026-05-08 2026-05-14"),
        (["الشهرين اللي فاتوا", "last two months"], "2026-03-15 2026-05-14"),
        (["من اول السنة", "since january", "from 1/1 until now"], "2026-01-01 2026-05-14"),
        (["من 2 الى 9 ابريل", "between april 2 and april 9", "from 2/4 to 9/4"], "2026-04-02 2026-04-09"),
        (["من يوم 2 ليوم 11", "from may 2 to 11"], "2026-05-02 2026-05-11"),
        (["the whole week"], "2026-05-09 2026-05-15"),
        (["month to date", "since payday", "من يوم القبض", "in 05/2026"], "2026-05-01 2026-05-31"),
        (["two months ago", "قبل شهرين", "in 2026-03"], "2026-03-01 2026-03-31"),
        (["قبل شهر 8"], "2025-08-01 2025-08-31"),
        (["3 weeks ago"], "2026-04-18 2026-04-24"),
        (["last quarter", "the first quarter", "الربع الاول"], "2026-01-01 2026-03-31"),
        (["the fourth quarter"], "2025-10-01 2025-12-31"),
        (["the last week of april", "اخر اسبوع في ابريل"], "2026-04-24 2026-04-30"),
        (["the second half of april", "اخر 15 يوم من الشهر اللي فات"], "2026-04-16 2026-04-30"),
        (["april 2-9", "2-9 ابريل"], "2026-04-02 2026-04-09"),
        (["since the start of the year"], "2026-01-01 2026-05-14"),
        (["during ramadan", "في رمضان", "برمضان"], "2026-02-18 2026-03-19"),
        (["من السبت للاتنين"], "2026-05-09 2026-05-11"),
        (["من ديسمبر لفبراير", "from dec to feb"], "2025-12-01 2026-02-28"),
        (["الويكند", "last weekend"], "2026-05-08 2026-05-09"),
    ],
)
def test_one_period(texts, expected):
    assert {text: periods(text) for text in texts} == {text: [expected] for text in texts}


@pytest.mark.parametrize(
    "text", ["may I ask", "آخر 5 مصاريف", "من 20 الى 30", "2025", "900 a month", "من رمضان", "31/4"]
)
def test_what_is_no_period(text):
    assert periods(text) == []


def test_a_comparison_has_two_periods():
    assert periods("الشهر ده اكتر من الشهر اللي فات؟") == ["2026-05-01 2026-05-31", "2026-04-01 2026-04-30"]


def test_this_month_follows_the_payday_and_a_named_month_does_not():
    calendar = Calendar(THURSDAY.today, payday=25)
    assert periods("this month, april", calendar) == ["2026-04-25 2026-05-24", "2026-04-01 2026-04-30"]


def test_the_weekend_follows_the_week():
    assert periods("the weekend", Calendar(THURSDAY.today, week_start=0)) == ["2026-05-09 2026-05-10"]
