import pytest

from ai.statements import BalanceGap, Option, Skipped
from storage.money import Money
from tests.ai.statements.reading import amounts, question, read


def table(headers, *rows, title=""):
    return f"{title}\nDate;Details;{headers}\n" + "".join(f"2026-03-17;Kiosk;{row}\n" for row in rows)


@pytest.mark.parametrize(
    "written",
    [
        *("-1250.5", "-1,250.50", "-1.250,50", "-1 250,50", "-1'250.50", "(1,250.50)", "1250.50-", "−1250.50"),
        *(
            "1,250.50 DR",
            "1,250.50Dr.",
            "EGP -1,250.50",
            "-L.E. 1250.50",
            "-1.2505E+03",
            "-1250.4999999999998",
            "-1\u00a0250,50",
        ),
        *("-١٬٢٥٠٫٥٠", "\u200f-1,250.50 ج.م.\u200f", "1250.50 مدين", "(1,250.50 جنيه)"),
    ],
)
def test_an_amount_is_read_in_any_usual_spelling(written):
    assert [row.amount for row in read(table("Amount", written)).rows] == [Money(-125050, "EGP")]


@pytest.mark.parametrize(
    ("text", "currency", "expected"),
    [
        (table("Amount", "-1.250", "-3,50"), "EUR", "-1250 -3.5"),
        (table("Amount", "-1,250"), "EGP", "-1250"),
        (table("Amount", "-1.250"), "KWD", "-1.25"),
        (table("Amount (KWD)", "-1.250"), "EGP", "-1.25"),
        (table("Amount", "-1,250", "-0,750"), "TND", "-1.25 -0.75"),
        (table("Amount;Balance", "-5;1.900", "-1.250;650"), "EUR", "-5 -1250"),
    ],
)
def test_the_column_shows_its_decimal_mark(text, currency, expected):
    assert amounts(text, currency) == expected


def test_a_lone_thousand_is_asked_about():
    text = table("Amount", "-1.250")
    asked = question(text)
    assert (asked.example, asked.options) == ("-1.250", [Option(".", "1.25"), Option(",", "1250")])
    assert amounts(text, decimal_mark=",") == "-1250"


@pytest.mark.parametrize(
    "text",
    [
        table("Debit;Credit", "7;", "9;0.00", "-;30"),
        table("Money Out;Money In", "-7;", "-9;", ";30"),
        table("Credit amount;Debit amount", ";7", ";9", "30;"),
        table("Amount;Dr/Cr", "7;D", "9;D", "30;C"),
        table("المبلغ;النوع", "7;مصروف", "9;مصروف", "30;دخل"),
        table("Amount;Type", "7;Debit", "9;Debit", "-30;Credit"),
        table("Amount", "7", "9", "30 CR"),
        table("Amount", "7", "9", "+30"),
        table("Debit;Credit", "7;N/A", "9;", "N/A;-30"),
        table("Eins;Zwei", "-7;", "-9;", ";30"),
        table("Amount;Type", "7;Bill payment", "9;Send money", "30;Money received"),
        table("Amount;Balance", "7;43", "9;34", "30;64", title="Opening balance;50"),
        table("Amount;Currency;Amount in EGP", "-1;USD;-7", "-9;EGP;-9", "30;EGP;30"),
        "Date;Details;Amount\n2026-03-17;UBER;7\n2026-03-17;ZARA;9\n2026-03-18;PAYMENT - THANK YOU;-30",
        table("Amount;Type", "7;Purchase", "9;Purchase", "-30;Payment"),
        table("Cost", "7", "9", "-30"),
        "Date;Details;Amount;Balance\n;Opening balance;;50\n2026-03-17;a;7;43\n2026-03-17;b;9;34\n2026-03-17;c;30;64",
    ],
)
def test_the_way_that_money_went_is_read_however_it_is_shown(text):
    assert amounts(text) == "-7 -9 30"


def test_unsigned_amounts_are_asked_about():
    text = table("Amount", "7", "9")
    assert question(text).question == "unsigned"
    assert (amounts(text, unsigned="spending"), amounts(text, unsigned="income")) == ("-7 -9", "7 9")


def test_a_card_that_writes_its_charges_plain_is_asked_about():
    text = table("Amount", "7", "9", "-30", title="Credit card statement")
    assert question(text).question == "unsigned"
    assert amounts(text, unsigned="spending") == "-7 -9 30"


@pytest.mark.parametrize(
    ("text", "own", "expected"),
    [
        (table("Amount;Currency", "-7;SAR", "-9;usd"), "EGP", ["SAR", "USD"]),
        (table("Amount", "-$7"), "EGP", ["USD"]),
        (table("Amount", "-$7"), "CAD", ["CAD"]),
        (table("المبلغ بالريال", "-7"), "QAR", ["QAR"]),
        (table("Amount", "-7", title="العملة: درهم إماراتي"), "EGP", ["AED"]),
        (table("Currency;Amount;Billing amount", "USD;-1;-50"), "EGP", ["EGP"]),
        (table("Amount;Currency;Billing amount;Billing currency", "-1;USD;-4;SAR"), "EGP", ["SAR"]),
    ],
)
def test_the_currency_is_the_one_that_the_file_names(text, own, expected):
    assert [row.amount.currency for row in read(text, own).rows] == expected


def test_another_country_s_riyal_is_asked_about():
    text = table("Amount", "-7 ريال")
    assert question(text).question == "currency"
    assert read(text, currency="OMR").rows[0].amount == Money(-7000, "OMR")


@pytest.mark.parametrize(
    ("written", "reason"),
    [("free", "bad_amount"), ("about 5", "bad_amount"), ("1.2.3", "bad_amount"), ("-0.125", "too_precise")],
)
def test_a_faulty_amount_is_named(written, reason):
    assert read(table("Amount", "-7.50", written)).skipped == [Skipped(4, reason, written)]


def test_a_balance_that_does_not_add_up_warns_once_and_keeps_the_rows():
    statement = read(table("Amount;Balance", "-7;93", "-3;90", "-10;75", "-5;70"))
    assert statement.warnings == [BalanceGap(5, Money(8000, "EGP"), Money(7500, "EGP"))]
    assert len(statement.rows) == 4


@pytest.mark.parametrize("rows", [("-5;75", "-10;80", "-3;90"), ("-3;3", "-10;13", "-5;18"), ("-3;90", "-1;", "-5;84")])
def test_a_balance_may_run_backwards_be_owed_or_be_sparse(rows):
    assert read(table("Amount;Balance", *rows)).warnings == []


def test_the_answer_about_unsigned_amounts_leaves_a_salary_as_income():
    assert amounts("Date;Details;Amount\n2026-03-17;Tea;7\n2026-03-25;Salary;900", unsigned="spending") == "-7 900"


@pytest.mark.parametrize(("balance", "expected"), [("82", "-7 -10 -1"), ("83", "-7 -10")])
def test_a_fee_is_a_row_of_its_own_if_the_balance_shows_it_charged(balance, expected):
    assert amounts(table("Amount;Fee;Balance", "-7;0;93", f"-10;1;{balance}")) == expected


@pytest.mark.parametrize(
    ("text", "closing"),
    [
        (table("Amount;Balance", "-7;93", "-3;90", "-1;"), 89),
        (table("Amount;Balance", "-3;90", "-7;93"), 90),
        (table("Amount;Balance", "-3;3", "-10;13", "-5;18"), -18),
        (table("Amount", "-7", title="Closing balance;1,200.00"), 1200),
        (table("Amount", "-7") + ";الرصيد الختامي;45", 45),
        (table("Amount", "-7"), None),
    ],
)
def test_the_closing_balance_is_found_wherever_it_stands(text, closing):
    assert read(text).closing == (closing and Money.of(closing, "EGP"))


def test_mostly_plain_amounts_are_turned_only_on_a_cards_own_words():
    text = "Date;Details;Amount\n2026-03-17;Rent from flat 2;700\n2026-03-17;Lessons;90\n2026-03-18;Payment;-30"
    assert question(text).question == "unsigned"
    assert amounts(text, unsigned="income") == "700 90 -30"


def test_a_mark_for_cleared_rows_is_no_credit():
    assert amounts(table("Amount;Cleared", "-7;C", "-9;C", "30;")) == "-7 -9 30"


@pytest.mark.parametrize(("written", "meant"), [("-£7.50", "GBP"), ("-7.500 د.ا.", "JOD")])
def test_a_sign_that_may_be_another_currency_s_is_asked_about(written, meant):
    text = table("Amount", written)
    assert question(text).question == "currency"
    assert read(text, currency=meant).rows[0].amount.amount == -7.5


@pytest.mark.parametrize(
    "text",
    [
        "17/03/2026;a;7.00;0.00;43.00\n18/03/2026;b;9.00;0.00;34.00\n19/03/2026;c;0.00;30.00;64.00",
        table("Amount;Side", "7;D", "9;D", "30;K"),
        table("Amount;Side", "7;D", "9;D", "30;Z"),
        table("Amount;Fee;Balance", "-7;0;93", "0;9;84", "30;0;114"),
    ],
)
def test_no_side_of_the_account_is_lost(text):
    assert amounts(text) == "-7 -9 30"


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        (table("Amount", "-7", title="Credit limit: 9,000"), "card"),
        (table("Amount;Card No.", "-7;7041"), "card"),
        (table("Amount", "-7") + "2026-03-18;PAYMENT RECEIVED, THANK YOU;7", "card"),
        (table("Amount", "-7") + "2026-03-18;Payment received from Hala;7", None),
    ],
)
def test_a_card_s_statement_is_known_as_one(text, kind):
    assert read(text).account_type == kind
