import io
from datetime import date, datetime

import pytest
import xlsxwriter

from ai.statements import Option, Row, Skipped, workbooks
from storage.money import Money
from tests.ai.statements.reading import SAMPLES, amounts, question, read, refusal
from tests.commands.files.books import zipped

HEADERS = ["التاريخ", "البيان", "المبلغ"]
OFX = (SAMPLES / "card.ofx").read_text("utf-8")


def workbook(start=(0, 0), far_cell=None, **sheets):
    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"default_date_format": "mm/dd/yy", "in_memory": True}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows, start[0]):
                sheet.write_row(number, start[1], row)
        if far_cell:
            sheet.write(far_cell, "x")
    return content.getvalue()


def test_a_workbook_s_own_dates_and_numbers_need_no_question():
    rows = [HEADERS, [datetime.fromisoformat("2026-04-05 23:10"), "شاي", -(0.1 + 0.2)], [46121, "خبز", -1.234]]
    content = workbook(start=(2, 1), Empty=[], Cover=[["Nile Bank"], ["Printed", date(2026, 5, 1)]], Rows=rows)
    assert read(content, "KWD").rows == [
        Row(4, date(2026, 4, 5), Money(-300, "KWD"), "شاي"),
        Row(5, date(2026, 4, 9), Money(-1234, "KWD"), "خبز"),
    ]


def test_several_sheets_of_transactions_are_asked_about():
    content = workbook(May=[HEADERS, [date(2026, 5, 1), "a", -1]], June=[HEADERS, [date(2026, 6, 1), "b", -2]])
    assert question(content).options == [Option("May", "May"), Option("June", "June")]
    assert amounts(content, part="June") == "-2"


def test_excel_xml_leaves_out_its_empty_cells():
    headers = "".join(f"<Cell><Data>{name}</Data></Cell>" for name in ("Date", "Debit", "Credit"))
    row = '<Cell><Data>2026-04-05T00:00:00.000</Data></Cell><Cell ss:Index="3"><Data>8</Data></Cell>'
    assert amounts(f"<Workbook><Row>{headers}</Row><Row>{row}</Row></Workbook>") == "8"


@pytest.mark.parametrize("encoding", ["utf-8", "cp1256", "utf-16"])
def test_ofx_keeps_the_bank_s_own_day_and_ids(encoding):
    statement = read(OFX.encode(encoding))
    assert statement.rows == [
        Row(9, date(2026, 6, 1), Money(-7325, "AED"), "M&S Food", "a1", "DEBIT"),
        Row(10, date(2026, 6, 9), Money(2000, "AED"), "استرداد نون", "a2", "CREDIT"),
    ]
    assert (statement.last_digits, statement.account_type) == ("7041", "card")


def test_ofx_is_read_as_xml_too():
    text = OFX[OFX.index("<OFX>") :].replace("M&amp;S Food", "<![CDATA[M&S Food]]></NAME>").replace("73.25", "73,25")
    row = read(f'<?xml version="1.0"?>\n{text}').rows[0]
    assert (row.description, row.amount) == ("M&S Food", Money(-7325, "AED"))


def test_a_faulty_ofx_row_is_named():
    assert read(OFX.replace("20260609", "20261309")).skipped == [Skipped(10, "bad_date", "20261309")]


def test_several_ofx_accounts_are_asked_about():
    text = OFX + OFX[OFX.index("<OFX>") :].replace("7041", "8852")
    assert [option.shown for option in question(text).options] == ["7041", "8852"]
    assert read(text, part="2").last_digits == "8852"


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (b"", ("empty", None)),
        (b"Date,Details,Amount\n", ("empty", None)),
        (b"%PDF-1.7", ("unreadable", None)),
        (b"\xff\xd8\xff\xe0", ("unsupported", "image")),
        (b"<html>Please sign in</html>", ("unsupported", "markup")),
        (zipped({"word/document.xml": ""}), ("unsupported", "archive")),
        (workbook(Rows=[HEADERS])[:900], ("unreadable", None)),
        (OFX[: OFX.index("73.25") + 2].encode(), ("cut_short", None)),
        (b"Name,Amount\nTea,-4", ("no_date_column", None)),
        (b"Date,Details\n2026-03-17,Tea", ("no_amount_column", None)),
        (workbook(far_cell="A900000", Rows=[HEADERS]), ("too_many_rows", 200_000)),
        (workbook(far_cell="XFD100000", Rows=[HEADERS]), ("too_large_unpacked", workbooks.MAX_UNPACKED_BYTES)),
    ],
    ids=lambda value: value[0] if isinstance(value, tuple) else "",
)
def test_a_refusal_names_its_cause(content, expected):
    assert refusal(content) == expected


def test_a_file_past_a_limit_is_refused(monkeypatch):
    assert refusal(b"2026-03-17,-4\n" * 200_001) == ("too_many_rows", 200_000)
    assert refusal(b"\n" * 2_000_000) == ("too_many_rows", 200_000)
    assert refusal(b"a," * 500_000) == ("no_date_column", None)
    monkeypatch.setattr(workbooks, "MAX_UNPACKED_BYTES", 1000)
    assert refusal(zipped({"xl/sharedStrings.xml": " " * 1001})) == ("too_large_unpacked", 1000)


@pytest.mark.parametrize(("word", "encoding"), [("شاي", "cp1256"), ("رز", "cp1256"), ("Bäckerei Café", "cp1252")])
def test_a_lone_word_in_a_windows_encoding_is_decoded(word, encoding):
    content = f"Date,Details,Amount\n2026-03-17,Kiosk,-4\n2026-03-17,{word},-4".encode(encoding)
    assert read(content).rows[1].description == word


def test_an_ofx_correction_takes_the_place_of_the_row_that_it_corrects():
    def corrected(action):
        return read(OFX.replace("<FITID>a2", f"<FITID>a2<CORRECTFITID>a1<CORRECTACTION>{action}"))

    assert [row.bank_id for row in corrected("REPLACE").rows] == ["a2"]
    assert corrected("DELETE").rows == []


def test_ofx_keeps_a_bare_ampersand_and_closes_in_the_account_s_currency():
    text = OFX.replace("M&amp;S Food", "B&notes<CURRENCY><CURSYM>USD").replace(
        "</BANKTRANLIST>", "</BANKTRANLIST><BALAMT>5"
    )
    assert (read(text).rows[0].description, read(text).closing) == ("B&notes", Money(500, "AED"))
