"""Which accounts a statement's rows go to."""

from tests.ai.statements.reading import SAMPLES
from tests.commands.files.books import open_account, statement

FARE = "2026-02-16,METRO TICKET,-10"


async def routes(chat):
    rows = (await chat.export())["transactions"]
    return [(row["kind"], row["account"], row.get("to_account")) for row in rows]


async def test_a_statement_never_goes_to_cash_and_a_cards_goes_to_a_card(chat):
    await open_account(chat, "Purse", "cash")
    await chat.upload("a.csv", statement(FARE))
    await chat.upload("b.csv", statement("2026-02-17,ZARA,-40", "2026-02-20,PAYMENT RECEIVED - THANK YOU,40"))
    assert await routes(chat) == [
        ("expense", "Bank", None),
        ("expense", "Credit card", None),
        ("transfer", "Bank", "Credit card"),
    ]


async def test_of_several_that_fit_the_user_chooses_once(chat):
    await open_account(chat, "CIB")
    await open_account(chat, "QNB")
    title = b"Account number: XXXX7730\n"
    assert "Which account" in await chat.upload("a.csv", title + statement(FARE))
    await chat.press("QNB")
    assert "into QNB" in await chat.upload("b.csv", title + statement("2026-02-17,TEA,-3"))


async def test_other_digits_may_be_a_new_account(chat):
    await open_account(chat, "CIB", digits="1111")
    await chat.upload("a.csv", b"Account number: XXXX7730\n" + statement(FARE))
    await chat.press("A new account")
    assert await chat.balances() == {"CIB": "0.00", "Bank": "-10.00"}


async def test_a_table_of_several_accounts_keeps_them_apart_and_pairs_their_transfers(chat):
    await open_account(chat, "Purse", "cash")
    rows = (
        "2026-02-14,Cash,tea,-8\n2026-02-15,Nile Savings,,-500\n2026-02-15,Cash,,500\n2026-02-16,Nile Savings,salary,8"
    )
    content = f"Date,Account,Note,Amount\n{rows}".encode()
    await chat.upload("a.csv", content)
    assert "nothing new" in await chat.upload("a.csv", content)
    assert await routes(chat) == [
        ("expense", "Purse", None),
        ("transfer", "Nile Savings", "Purse"),
        ("income", "Nile Savings", None),
    ]


async def test_a_move_between_own_accounts_on_both_statements_is_one_transfer(chat):
    await open_account(chat, "CIB", digits="1111")
    await open_account(chat, "QNB", digits="7730")
    await chat.upload(
        "a.csv", statement("2026-02-14,TRANSFER TO 0007730,-500", "2026-02-14,TRANSFER TO HALA,-9"), "CIB"
    )
    await chat.upload("b.csv", statement("2026-02-15,INWARD REMITTANCE,+500", "2026-02-16,CASH DEPOSIT,+70"), "QNB")
    assert await routes(chat) == [("transfer", "CIB", "QNB"), ("expense", "CIB", None), ("transfer", "Cash", "QNB")]


async def test_a_correction_in_a_later_ofx_file_replaces_the_earlier_row(chat):
    chat.wait(days=200)
    first = (SAMPLES / "card.ofx").read_bytes()
    await chat.upload("a.ofx", first)
    await chat.upload("b.ofx", first.replace(b"<FITID>a1", b"<FITID>a9<CORRECTFITID>a1").replace(b"73.25", b"37.25"))
    assert await chat.balances() == {"Credit card AED": "-17.25"}


async def test_rows_that_once_went_to_cash_are_not_doubled_in_the_bank(chat):
    await chat.upload("a.csv", statement(FARE), "cash")
    await chat.upload("b.csv", statement(FARE, "2026-02-17,TEA,-3"))
    assert await chat.balances() == {"Cash": "-10.00", "Bank": "-3.00"}
