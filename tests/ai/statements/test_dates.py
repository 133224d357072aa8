import pytest

from ai.statements import Option, Skipped
from tests.ai.statements.reading import dates, question, read


def dated(*days, title=""):
    return f"{title}\nDate;Details;Amount\n" + "".join(f"{day};Kiosk;-4.00\n" for day in days)


@pytest.mark.parametrize(
    "day",
    [
        *("2026-03-17", "2026/3/17", "17/03/2026", "17.3.26", "3/17/2026", "17-03-2026 23:59", "20260317", "46098"),
        *("2026-03-17T23:30:00+02:00", "3/17/2026 1:05 PM", "17-MAR-26", "March 17th, 2026", "Tue, 17 Mar 2026"),
        *(
            "17Mar2026",
            "17 Mar",
            "17/03",
            "17032026",
            "17/03/2026 10.30.15",
            "Mar 17 2026 10:30AM GMT+2",
            "١٧/٠٣/٢٠٢٦",
            "17\u200f/3\u200f/2026 9:10 م",
            "١٧ مارس ٢٠٢٦",
            "الثلاثاء، 17 آذار 2026 م",
        ),
    ],
)
def test_a_date_is_read_in_any_usual_spelling(day):
    assert dates(dated(day)) == "2026-03-17"


@pytest.mark.parametrize(
    ("text", "first"),
    [
        (dated("04/05/2026", "04/22/2026"), "2026-04-05"),
        (dated("04/05/2026", "22/05/2026"), "2026-05-04"),
        (dated("04/05/2026", title="From 04/01/2026 to 04/30/2026"), "2026-04-05"),
        (dated("04/05/2026", title="1 April 2026 - 30 April 2026"), "2026-04-05"),
        (dated("04/05/2026", "04/09/2026", "04/12/2026", "05/02/2026", "05/07/2026"), "2026-04-05"),
        (dated("04/05/2026", "07/05/2026"), "2026-05-04"),
        (dated("26/01/03", "26/01/15", "26/02/08"), "2026-01-03"),
        (dated("25/11/25", "25/12/25", "25/01/26"), "2025-11-25"),
        (dated("28 Dec", "3 Jan", title="15/12/2023 - 14/01/2024"), "2023-12-28"),
        (dated("01/06/2027"), "2027-06-01"),
    ],
)
def test_the_column_shows_its_order(text, first):
    assert dates(text).split()[0] == first


def test_with_no_evidence_the_day_is_first_and_the_reply_can_say_so():
    statement = read(dated("04/05/2026"))
    assert (str(statement.rows[0].date), statement.assumed_day_first) == ("2026-05-04", True)
    assert not read(dated("24/05/2026")).assumed_day_first


@pytest.mark.parametrize(
    ("text", "currency"), [(dated("04/05/2026", "04/09/2026"), "EGP"), (dated("04/05/2026"), "USD")]
)
def test_a_hint_of_month_first_is_asked_about(text, currency):
    asked = question(text, currency)
    assert (asked.question, asked.example) == ("date_order", "04/05/2026")
    assert asked.options == [Option("day_first", "2026-05-04"), Option("month_first", "2026-04-05")]
    assert dates(text, currency, date_order="month_first").startswith("2026-04-05")
    assert dates(text, currency, date_order="day_first").startswith("2026-05-04")


@pytest.mark.parametrize("day", ["31/02/2026", "17/03/2062", "soon"])
def test_an_impossible_date_is_named(day):
    assert read(dated("17/03/2026", day)).skipped == [Skipped(4, "bad_date", day)]
