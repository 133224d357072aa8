from datetime import date

import pytest

from ai.statements import Row
from ai.statements.moves import MoveReader
from storage.money import Money

CASH = ("transfer", "cash")
SPENT = ("expense", None)


def move_of(description, minor, on_card=False, **labels):
    return MoveReader([]).read(Row(1, date(2026, 3, 1), Money(minor, "EGP"), description, **labels), on_card=on_card)


@pytest.mark.parametrize(
    ("description", "move"),
    [
        ("ATM 0231 SHELL STATION", CASH),
        ("سحب من الصراف الآلي", CASH),
        ("سحب", CASH),
        ("ATM WITHDRAWAL FEE", SPENT),
        ("ATM CARD ZARA", SPENT),
        ("ماكينة حلاقة", SPENT),
        ("WITHDRAWAL NETFLIX", SPENT),
        ("CREDIT CARD PAYMENT 4411", ("transfer", "card")),
        ("CARD PAYMENT TO TALABAT", SPENT),
    ],
)
def test_money_out_is_filed_by_its_description(description, move):
    read = move_of(description, -1)
    assert (read.kind, read.far_end) == move


@pytest.mark.parametrize(
    ("description", "on_card", "kind"),
    [
        ("مرتجع كارفور", False, "refund"),
        ("TAX REFUND", False, "income"),
        ("IKEA", False, "income"),
        ("IKEA", True, "refund"),
        ("CASHBACK", True, "income"),
        ("PAYMENT RECEIVED", True, "transfer"),
    ],
)
def test_money_in_is_filed_by_its_description(description, on_card, kind):
    assert move_of(description, 1, on_card).kind == kind


def test_the_files_own_type_and_category_serve_where_the_description_is_silent():
    assert move_of("HIGH ST 12", -1, type="ATM").far_end == "cash"
    assert move_of("HIGH ST 12", -1, type="Withdrawal").kind == "expense"
    assert move_of("ZED 12", -1, category="Groceries").category == "groceries"
    assert move_of("UBER", -1, category="Groceries").category == "transport"
