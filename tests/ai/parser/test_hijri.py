"""Today is 22 Ramadan 1447."""

from datetime import date

import pytest

from ai.parser.readers.dates import read_dates
from ai.parser.readers.periods import read_periods
from ai.parser.text.sentence import Sentence
from storage.calendar import Calendar

CALENDAR = Calendar(date(2026, 3, 11))


@pytest.mark.parametrize(
    ("texts", "day"),
    [
        (
            ["3 رمضان", "يوم 3 من رمضان", "on the 3rd of Ramadan", "on Ramadan 3", "3/9/1447", "1447-09-03 هـ"],
            "2026-02-20",
        ),
        (["أول رمضان", "1 ramadan 1447 AH"], "2026-02-18"),
        (["آخر شعبان"], "2026-02-17"),
        (["27 رمضان", "27 رمضان 1446"], "2025-03-27"),
        (["يوم عرفة", "9 ذو الحجة"], "2025-06-05"),
        (["ثاني يوم عيد الأضحى", "on the second day of eid al-adha", "ثاني أيام العيد الكبير"], "2025-06-07"),
        (["30 شعبان 1447"], "None"),
    ],
)
def test_a_day_is_the_latest_such(texts, day):
    for text in texts:
        assert [str(span.value) for span in read_dates(Sentence(text), CALENDAR)] == [day], text


@pytest.mark.parametrize("text", ["1 رمضان", "أول رمضان"])
def test_a_day_to_come_is_next_years(text):
    assert [span.value for span in read_dates(Sentence(text), CALENDAR, ahead=True)] == [date(2027, 2, 8)]


@pytest.mark.parametrize(
    ("texts", "days"),
    [
        (["في شعبان", "شهر شعبان", "in Shaban", "شعبان 1447", "الشهر الهجري الماضي"], "2026-01-20 2026-02-17"),
        (["since Ramadan began", "من أول رمضان", "من بداية رمضان"], "2026-02-18 2026-03-11"),
        (["last Ramadan", "رمضان اللي فات"], "2025-03-01 2025-03-29"),
        (["في عيد الأضحى"], "2025-06-06 2025-06-09"),
        (["this Hijri year"], "2025-06-26 2026-06-15"),
    ],
)
def test_a_month_is_the_latest_that_has_begun(texts, days):
    for text in texts:
        found = [f"{span.value.start} {span.value.end}" for span in read_periods(Sentence(text), CALENDAR)]
        assert found == [days], text


@pytest.mark.parametrize("text", ["اديت 20 لرمضان", "سلفت رجب 20", "فانوس رمضان 25", "رصيده صفر", "خروف عيد الأضحى"])
def test_a_name_or_a_thing_is_no_time(text):
    assert read_periods(Sentence(text), CALENDAR) == []
