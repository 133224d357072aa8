from datetime import date, timedelta

import pytest
from babel.dates import format_date
from hypothesis import given, settings
from hypothesis import strategies as st

from ai.parser.readers.dates import read_dates
from ai.parser.text.sentence import Sentence
from storage.calendar import Calendar

THURSDAY = Calendar(date(2026, 5, 14), week_start=5)


def dates(text, ahead=False):
    return [str(span.value) for span in read_dates(Sentence(text), THURSDAY, ahead)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("وانهاردة", "2026-05-14"),
        ("mbere7", "2026-05-13"),
        ("أول مبارح", "2026-05-12"),
        ("باجر", "2026-05-15"),
        ("من خمس تيام", "2026-05-09"),
        ("قبل اسبوعين", "2026-04-30"),
        ("a couple of days ago", "2026-05-12"),
        ("2 weeks and 3 days ago", "2026-04-27"),
        ("in 4 days", "2026-05-18"),
        ("thursday", "2026-05-14"),
        ("الخميس اللي فات", "2026-05-07"),
        ("next thursday", "2026-05-21"),
        ("يوم الحد", "2026-05-10"),
        ("التلات دفعت 70", "2026-05-12"),
        ("3 mondays ago", "2026-04-27"),
        ("last week on monday", "2026-05-04"),
        ("الاثنين من الاسبوع الماضي", "2026-05-04"),
        ("Tuesday the 5th", "2026-05-05"),
        ("آخر سبت في أبريل", "2026-04-25"),
        ("second monday of march", "2026-03-09"),
        ("نص الشهر اللي فات", "2026-04-15"),
        ("9 تشرين الثاني", "2025-11-09"),
        ("3 جويلية 2024", "2024-07-03"),
        ("يوم خمسة وعشرين ابريل", "2026-04-25"),
        ("يوم 7 شهر 4", "2026-04-07"),
        ("يوم 3 الشهر اللي فات", "2026-04-03"),
        ("يوم ٣١", "2026-03-31"),
        ("on the 19th", "2026-04-19"),
        ("٤/٥", "2026-05-04"),
        ("4.5.2026", "2026-05-04"),
        ("2026-05-04T08:15", "2026-05-04"),
        ("04/05/2026,08:15", "2026-05-04"),
        ("26-05-04", "2026-05-04"),
        ("04/23/2026", "2026-04-23"),
        ("08-APR-26", "2026-04-08"),
        ("Sep 9 2025", "2025-09-09"),
        ("snacks 25 April 3rd", "2026-04-03"),
        ("29 فبراير", "2024-02-29"),
        ("9 Nov '24", "2024-11-09"),
        ("9 / 11 / 2024", "2024-11-09"),
        ("on 2024 Nov 9", "2024-11-09"),
        ("November ninth, twenty twenty-four", "2024-11-09"),
        ("9 نوفمبر من عام 2024", "2024-11-09"),
        ("the 9th day of November", "2025-11-09"),
        ("يوم نوفمبر 9", "2025-11-09"),
        ("في اليوم التاسع من نوفمبر", "2025-11-09"),
        ("السبت الموافق 9 مايو", "2026-05-09"),
        ("السبت الثاني من ابريل", "2026-04-11"),
        ("السبت الثاني من مايو", "2026-05-02"),
        ("on the first monday", "2026-05-04"),
        ("the previous day", "2026-05-13"),
        ("اليوم اللي فات", "2026-05-13"),
        ("three nights ago", "2026-05-11"),
        ("قبل يوم واحد", "2026-05-13"),
        ("قبل اسبوع من امس", "2026-05-06"),
        ("1 year, 2 months and 3 days ago", "2025-03-11"),
        ("this day last month", "2026-04-14"),
        ("اخر السنة اللي فاتت", "2025-12-31"),
        ("on boxing day", "2025-12-26"),
        ("يوم عيد الام", "2026-03-21"),
        ("Sun: lunch", "2026-05-10"),
        ("التلات بالليل", "2026-05-12"),
        ("31/4", "None"),
        ("30 feb 2026", "None"),
        ("يوم ثلاثة وعشرين ابريل", "2026-04-23"),
        ("يوم اثنين وعشرين ابريل", "2026-04-22"),
        ("4 مايو سنة ألفين وخمسة وعشرين", "2025-05-04"),
        ("on 3rd Nov. 2025", "2025-11-03"),
        ("الخميس الأخير", "2026-05-07"),
    ],
)
def test_one_date(text, expected):
    assert dates(text) == [expected]


@pytest.mark.parametrize(
    "text",
    [
        "قسط ابريل 2500",
        "دفعت 20 في ابريل",
        "rent april 25",
        "may 15",
        "we sat down",
        "غدا 90",
        "امسح الاتنين",
        "واحد شاي",
        "صيانة نيسان",
        "اوبر ل 6 اكتوبر",
        "1/4 كيلو",
        "7.5",
        "يوم 20 ريال",
        "the 3rd one",
        "a few days ago",
        "on the last day of the trip",
        "flowers for valentine's day",
        "هدية عيد الام",
        "2 days before the wedding",
    ],
)
def test_what_is_no_date(text):
    assert dates(text) == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [("monday", "2026-05-18"), ("يوم 3", "2026-06-03"), ("2 يناير", "2027-01-02"), ("اول الشهر", "2026-06-01")],
)
def test_looking_ahead(text, expected):
    assert dates(text, ahead=True) == [expected]


@pytest.mark.parametrize(
    ("text", "cut"),
    [
        ("نور 310 بتاريخ 2/5 كاش", "بتاريخ 2/5"),
        ("gym on 3 may 1500", "on 3 may"),
        ("يوم الجمعة 8 قهوة ب 50", "يوم الجمعة 8"),
        ("قهوة يوم الجمعة 8", "يوم الجمعة"),
    ],
)
def test_a_span_takes_its_lead_in_and_leaves_the_amount(text, cut):
    sentence = Sentence(text)
    assert [sentence.cut(span.start, span.end) for span in read_dates(sentence, THURSDAY)] == [cut]


@settings(derandomize=True, deadline=None, database=None, max_examples=150)
@given(
    st.integers(0, 364),
    st.sampled_from(["d/M", "dd/MM/yy", "d.M.y", "y-MM-dd", "d MMMM", "d MMMM y", "EEEE d MMMM"]),
    st.sampled_from(["en", "ar_EG", "ar_SY", "ar_IQ", "ar_MA", "ar_TN"]),
)
def test_dates_are_read_back(days_ago, pattern, locale):
    day = THURSDAY.today - timedelta(days_ago)
    assert dates("بتاريخ " + format_date(day, pattern, locale)) == [str(day)]
