import pytest

from ai.statements.moves import MoveReader

CASH = ("transfer", "cash")
SPENT = ("expense", None)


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
def test_money_out(description, move):
    read = MoveReader([]).read(description, incoming=False, on_card=False)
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
def test_money_in(description, on_card, kind):
    assert MoveReader([]).read(description, incoming=True, on_card=on_card).kind == kind
