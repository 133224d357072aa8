import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ai.statements import Ambiguous, StatementError
from tests.ai.statements.reading import SAMPLES, amounts, facts, question, read

ENGLISH = (SAMPLES / "current-account.csv").read_text("utf-8")
ARABIC = (SAMPLES / "arabic-debit-credit.csv").read_text("utf-8")


def test_each_sample_gives_its_rows():
    assert amounts(ENGLISH) == "12400 -1310.4 -86.5 -142 -95.75"
    assert amounts(ARABIC) == "-214.3 -90 1250 -47.5"
    row = read(ARABIC).rows[0]
    assert (row.line, str(row.date), row.description) == (2, "2026-05-03", "أسواق التميمي")


@pytest.mark.parametrize("text", [ENGLISH, ARABIC], ids=["en", "ar"])
@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text.replace(",", ";").replace(".", ","),
        lambda text: text.replace(",", "\t").encode("utf-16"),
        lambda text: text.replace("\n", "\r\n").encode("cp1256"),
        lambda text: text.replace("\n", "\r").encode("utf-8-sig"),
        lambda text: "sep=|\n" + text.replace(",", "|"),
        lambda text: "Nile Bank\nPrinted,2026-06-01,Page,1\n\n" + text + "\nPage 1 of 1\n",
        lambda text: text.partition("\n")[2],
        lambda text: "eins,zwei,drei,vier,fünf\n" + text.partition("\n")[2],
        lambda text: "\n".join(",".join(line.split(",")[::-1]) for line in text.splitlines()),
        lambda text: "<table><tr><td>" + text.replace(",", "</td><td>").replace("\n", "<tr><td>") + "</table>",
    ],
)
def test_how_a_file_was_saved_makes_no_difference(text, resave):
    statement = read(resave(text))
    assert facts(statement) == facts(read(text))
    assert statement.skipped == statement.warnings == []


@pytest.mark.parametrize(
    ("note", "encoding"),
    [("قهوة الصباح", "cp1256"), ("بنزين UBER", "cp1256"), ("Bäckerei Müller", "cp1252"), ("Panadería Peña", "cp1252")],
)
def test_a_short_file_in_a_windows_encoding_is_decoded(note, encoding):
    assert read(f"Date,Details,Amount\n2026-03-17,{note},-4".encode(encoding)).rows[0].description == note


def test_every_line_is_accounted_for():
    statement = read(
        "كشف حساب توفير,رقم الحساب: 0045-1180-7733\n"
        "التاريخ,البيان,الحركة,,الحالة\n"
        ",,مدين,دائن,\n"
        "2026-03-01,الرصيد الافتتاحي,,900,\n"
        "2026-03-02,رصيد,50,,\n"
        "2026-03-03,TOTAL,300,,\n"
        "التاريخ,البيان,الحركة,,الحالة\n"
        "2026-03-04,مطعم,80,,مرفوضة\n"
        ",بقالة,20,,\n"
        "2026-03-05,بقالة,,,\n"
        "2026-03-06,بقالة,1,200.00,,تمت\n"
        "المجموع,,350,0,\n"
        "شكرا لكم\n"
    )
    assert [row.description for row in statement.rows] == ["رصيد", "TOTAL"]
    assert {line.line: line.reason for line in statement.skipped} == {
        8: "not_completed",
        9: "no_date",
        10: "no_amount",
        11: "extra_cells",
    }
    assert {line.line: line.reason for line in statement.ignored} == {
        4: "balance",
        7: "header",
        12: "total",
        13: "text",
    }
    assert (statement.last_digits, statement.account_type) == ("7733", "bank")


def test_an_open_quote_swallows_no_rows():
    statement = read('Date,Details,Amount\n2026-03-17,"Abu Ali,-4\n2026-03-18,Tea,-5\n2026-03-19,Tea,-6')
    assert ([row.line for row in statement.rows], [line.line for line in statement.skipped]) == ([3, 4], [2])


def test_only_a_reference_of_its_own_identifies_a_row():
    statement = read("Date,Reference,Amount\n2026-03-17,T1,-4\n2026-03-17,none,-4\n2026-03-17,none,-4")
    assert [row.bank_id for row in statement.rows] == ["T1", None, None]


def test_two_unnamed_columns_of_numbers_are_asked_about():
    text = "2026-03-17,Tea,-4.50,-0.60\n2026-03-18,Bus,-7.00,-0.90"
    asked = question(text)
    assert (asked.question, [option.shown for option in asked.options]) == ("amount_column", ["-4.50", "-0.60"])
    assert amounts(text, amount_column=asked.options[1].value) == "-0.6 -0.9"


def test_unnamed_debits_and_credits_are_asked_about():
    text = "2026-03-17,Tea,4.50,\n2026-03-18,Gift,,70.00"
    assert question(text).question == "debit_column"
    assert amounts(text, debit_column="3") == "-4.5 70"


def test_two_unnamed_columns_of_dates_are_asked_about_unless_they_lie_days_apart():
    assert read("2026-03-17,2026-03-19,Tea,-4.50").rows[0].date.day == 17
    text = "2026-03-17,2026-05-19,Tea,-4.50"
    assert question(text).question == "date_column"
    assert read(text, date_column="2").rows[0].date.day == 19


CELLS = st.sampled_from(
    [
        *("", "Date", "Amount", "Debit", "دائن", "Balance", "Total", "Currency", "DR", "USD", "ريال", '"', "-", "²"),
        *("1/2/2026", "13/2/2026", "2/13/2026", "5 May", "46098", "0", "-5", "1.234", "7,5", "9e99", "9" * 40, "\0"),
    ]
)


@settings(max_examples=300)
@given(st.lists(st.lists(CELLS, min_size=1, max_size=5), max_size=6))
def test_any_table_is_read_asked_about_or_refused_and_no_line_counts_twice(rows):
    try:
        statement = read("\n".join(map(";".join, rows)))
    except (Ambiguous, StatementError):
        return
    lines = [item.line for item in (*statement.rows, *statement.skipped, *statement.ignored)]
    assert len(lines) == len(set(lines)) > 0


@pytest.mark.parametrize(
    "label", ["Opening balance as at 01/03/2026", "B/F", "Total debits", "SOLDE AU 31/03", "الرصيد في نهاية المدة"]
)
def test_a_dated_balance_or_sum_is_no_transaction(label):
    assert amounts(f"Date,Details,Amount\n2026-03-17,TOTAL MAADI,-4\n2026-03-31,{label},900") == "-4"


def test_rows_in_pieces_are_made_whole():
    statement = read(
        "Date,Details,Amount,Balance\n"
        "2026-03-17,POS PURCHASE,-4,96\n"
        ",SEOUDI MAADI,,\n"
        ",Bus,-6,90\n"
        "2026-03-18,CAFE NERO, DUBAI,-10,80\n"
    )
    rows = [(row.date.day, row.description) for row in statement.rows]
    assert rows == [(17, "POS PURCHASE SEOUDI MAADI"), (17, "Bus"), (18, "CAFE NERO, DUBAI")]


def test_a_masked_card_number_gives_its_last_digits():
    assert read("Card number,4111 XXXX XXXX 7788\nDate,Details,Amount\n2026-03-17,Tea,-4").last_digits == "7788"


def test_unnamed_sides_of_a_card_are_not_swapped_by_its_balance():
    text = "2026-03-17,Tea,10.50,,100.00\n2026-03-18,Paid,,50.00,50.00\n2026-03-19,Bus,5.00,,55.00"
    assert question(text).question == "debit_column"
