import io
import shutil
import textwrap
from itertools import groupby

import pytest
from PIL import Image
from playwright.sync_api import sync_playwright

from ai.statements import StatementError, load, pdf, read_statement
from storage.money import Money
from tests.ai.statements.printing import ARABIC, OPENING, flowed, moves, plotted, sided, typed, web_page
from tests.ai.statements.reading import TODAY, read, refusal

MOVES = moves()
HEADERS = ["Date", "Description", "Debit", "Credit", "Balance"]
ARABIC_HEADERS = ["التاريخ", "البيان", "مدين", "دائن", "الرصيد"]
RULED = ("GRID", (0, 0), (-1, -1), 0.5, "black")
TOP, MIDDLE, BOTTOM = (("VALIGN", (0, 0), (-1, -1), where) for where in ("TOP", "MIDDLE", "BOTTOM"))
FIGURES_RIGHT = ("ALIGN", (2, 1), (-1, -1), "RIGHT")
ENDS = [["Opening balance", "Closing balance"], [f"{OPENING:,}", f"{MOVES[-1].balance:,}"]]


def facts(statement):
    return [(row.date, row.description, row.amount.amount) for row in statement.rows]


def mainframe():
    """Only a day's first row is dated, and the amounts stand on a row's last line."""
    lines = [f"{'DATE':<10}{'DETAILS':<34}{'PAID OUT':>12}{'PAID IN':>12}{'BALANCE':>12}"]
    lines.append(f"{'':<10}{'BALANCE BROUGHT FORWARD':<58}{OPENING:>12}")
    for day, same_day in groupby(MOVES[:16], lambda move: move.day):
        for number, move in enumerate(same_day):
            texts = textwrap.wrap(move.words, 32)
            texts[-1] = f"{texts[-1]:<34}{move.sides[0]:>12}{move.sides[1]:>12}{move.balance:>12}"
            lines += [f"{'' if number or at else f'{day:%d %b %y}':<10}{text}" for at, text in enumerate(texts)]
    return typed(lines)


LAYOUTS = {
    "ruled": lambda: flowed(HEADERS, sided(MOVES), style=[RULED, TOP, FIGURES_RIGHT]),
    "unruled, centred on each row": lambda: flowed(HEADERS, sided(MOVES), style=[MIDDLE, FIGURES_RIGHT]),
    "amounts on the last line": lambda: flowed(
        HEADERS, sided(MOVES), style=[BOTTOM, ("ALIGN", (0, 0), (-1, -1), "CENTER")]
    ),
    "one header for all pages": lambda: flowed(HEADERS, sided(MOVES), style=[TOP], repeat=False),
    "no header": lambda: flowed(None, sided(MOVES), style=[TOP], repeat=False),
    "wrapped headers and two dates": lambda: flowed(
        ["Transaction\nDate", "Value\nDate", "Narration", "Withdrawal\nAmount", "Deposit\nAmount", "Balance"],
        [[row[0], *row] for row in sided(MOVES)],
        style=[MIDDLE],
    ),
    "a card's, with its balances in a box": lambda: flowed(
        ["Date", "Details", "Amount"],
        [[f"{one.day:%d %b %Y}", one.words, f"{one.sides[0] or one.sides[1] + ' CR'}"] for one in MOVES],
        style=[TOP, FIGURES_RIGHT],
        title=ENDS,
    ),
    "signed, with a summary under it": lambda: flowed(
        ["Date", "Details", "Amount"],
        [[str(move.day), move.words, str(move.amount)] for move in MOVES],
        style=[TOP],
        after=list(zip(*ENDS, strict=True)),
    ),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_row_is_read_and_proven_whatever_the_layout(layout):
    statement = read(LAYOUTS[layout]())
    assert facts(statement) == [move[:3] for move in MOVES]
    assert (statement.is_proven, statement.skipped) == (True, [])
    assert statement.closing == Money.of(MOVES[-1].balance, "EGP")
    assert max(statement.pages.values()) > 1


def test_a_typewriters_page_is_read():
    statement = read(mainframe())
    assert (facts(statement), statement.is_proven) == ([move[:3] for move in MOVES[:16]], True)


def test_arabic_comes_in_reading_order():
    found = moves(12, ARABIC)
    rows = [["كشف حساب جاري رقم 10007302"], ["العملة: ريال سعودي"], [], ARABIC_HEADERS, *sided(found)]
    statement = read(plotted(rows, (0.95, 0.82, 0.36, 0.25, 0.14), "right"))
    assert facts(statement) == [move[:3] for move in found]
    assert (statement.last_digits, statement.closing.currency, statement.is_proven) == ("7302", "SAR", True)


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium")
def test_pages_that_a_browser_prints_are_read():
    styles = [
        "td {padding: 4px}",
        "td, th {border: 1px solid; vertical-align: top}",
        "td {text-align: end; padding: 3px}",
    ]
    bilingual = [f"{arabic}<br>{english}" for arabic, english in zip(ARABIC_HEADERS, HEADERS, strict=True)]
    kinds = [(HEADERS, MOVES, "ltr"), (ARABIC_HEADERS, moves(60, ARABIC), "rtl"), (bilingual, moves(9, ARABIC), "rtl")]
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        for css in styles:
            for headers, found, direction in kinds:
                page.set_content(web_page(headers, sided(found), f"الرصيد الافتتاحي: {OPENING:,}", css, direction))
                statement = read(page.pdf(display_header_footer=True, margin={"top": "2cm", "bottom": "2cm"}))
                assert (facts(statement), statement.is_proven) == ([move[:3] for move in found], True), (css, direction)


def test_a_missing_row_is_noticed_by_the_running_balance_or_by_the_closing_one():
    rows = sided(MOVES[:20] + MOVES[21:])
    for content in (flowed(HEADERS, rows), flowed(HEADERS[:4], [row[:4] for row in rows], title=ENDS)):
        statement = read(content)
        assert not statement.is_proven
        assert [(gap.stated - gap.expected).amount for gap in statement.warnings] == [MOVES[20].amount]


def test_without_balances_nothing_is_proven():
    statement = read(flowed(HEADERS[:4], [row[:4] for row in sided(MOVES[:5])]))
    assert (len(statement.rows), statement.is_proven, statement.warnings) == (5, False, [])


def test_a_password_opens_it():
    content = flowed(HEADERS, sided(MOVES[:3]), password="s3same")
    assert refusal(content) == ("password", None)
    with pytest.raises(StatementError, match="password"):
        load(content, "غلط")
    assert len(read_statement(load(content, "s3same"), currency="EGP", today=TODAY, choices={}).rows) == 3


def test_a_refusal_names_its_cause(monkeypatch):
    scan = io.BytesIO()
    Image.new("L", (60, 80)).save(scan, "pdf")
    assert refusal(scan.getvalue()) == ("scan", None)
    assert refusal(typed(["Dear customer, our branches close early in Ramadan."])) == ("no_table", None)
    assert refusal(typed(["a"] * 101, per_page=1)) == ("too_many_pages", 100)
    monkeypatch.setattr(pdf, "MAX_SECONDS", 0)
    assert refusal(mainframe()) == ("too_slow", 0)


def test_a_cards_balance_is_what_is_owed():
    rows = [["", "PREVIOUS BALANCE", "900.00"], ["13 MAR", "ZED", "20.50"], ["20 MAR", "PAYMENT", "900.00CR"]]
    statement = read(flowed(["Date", "Details", "Amount"], [*rows, ["", "NEW BALANCE", "20.50"]], widths=[90] * 3))
    assert (statement.is_proven, statement.closing) == (True, Money(-2050, "EGP"))
