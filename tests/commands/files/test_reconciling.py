from decimal import Decimal

from ai.intents.entries import DeleteEntry, EntryRef, RecordEntry
from tests.chat import on_both_databases
from tests.commands.files.books import open_account, spend, statement

ROWS = ("2026-02-14,POS SEOUDI MAADI,-43.71", "2026-02-20,METRO TICKET,-10")


@on_both_databases
async def test_each_difference_is_mended_with_a_tap_and_stays_mended(chat):
    await open_account(chat, "CIB", balance=1000)
    await spend(chat, "43.17", "milk", "groceries", "2026-02-14")
    await spend(chat, 25, "tea", "food", "2026-02-15")
    await spend(chat, 60, "barber", "personal", "2026-02-16")
    await spend(chat, 70, "after the statement", "food", "2026-02-25")
    reply = await chat.upload("feb.csv", statement(*ROWS))
    assert all(words in reply for words in ("1. milk · 43.17", "SEOUDI MAADI · 43.71", "2. tea", "3. barber"))
    assert "after the statement" not in reply

    assert "1. tea" in await chat.press("1. The same payment")
    await chat.press("1. It was cash")
    await chat.press("1. Delete")
    assert await chat.balances() == {"CIB": "876.29", "Cash": "-25.00"}
    assert "nothing new" in await chat.upload("feb.csv", statement(*ROWS))


async def test_what_was_typed_into_cash_moves_to_the_bank_and_back_with_undo(chat):
    await spend(chat, "43.71", "milk", "groceries", "2026-02-14")
    await spend(chat, 10, "metro", "transport", "2026-02-19")
    await chat.upload("feb.csv", statement(*ROWS))
    await chat.press("All 2 are the same")
    assert await chat.balances() == {"Cash": "0.00", "Bank": "-53.71"}
    await chat.press("Undo", under=-2)
    assert await chat.balances() == {"Cash": "-53.71", "Bank": "-53.71"}


@on_both_databases
async def test_rows_left_as_other_are_offered_by_shop_and_each_answer_teaches(chat):
    rows = ("2026-02-14,POS ZED 0412,-30", "2026-02-15,POS ZED 0977,-40", "2026-02-16,QUUX,-50", "2026-02-17,XYLO,-5")
    await chat.upload("feb.csv", statement(*rows))
    assert "ZED? Spent there: 70 EGP" in await chat.press("Sort out Other")
    assert "QUUX" in await chat.press("Health")
    assert "XYLO" in await chat.press("Other")
    assert "all the shops" in await chat.press("Gifts")
    await chat.upload("mar.csv", statement("2026-03-02,PURCHASE ZED 1100,-8"))
    assert [entry.split()[-1] for entry in await chat.entries()] == ["health", "health", "other", "gifts", "health"]


async def test_the_rows_that_the_books_lacked_are_named(chat):
    await open_account(chat, "CIB")
    await chat.do(RecordEntry(amount=10, category="transport"))
    reply = await chat.upload("a.csv", statement("2026-03-11,METRO,-10", "2026-03-11,KIOSK,-4"))
    assert "lacked:\n• today · KIOSK · 4 EGP" in reply


@on_both_databases
async def test_a_deleted_row_stays_out_until_the_whole_file_is_deleted(chat):
    await chat.upload("feb.csv", statement(*ROWS))
    await chat.do(DeleteEntry(target=EntryRef(amount=10)))
    assert "you had deleted them: 1" in await chat.upload("feb.csv", statement(*ROWS))
    assert await chat.amounts() == [Decimal("43.71")]

    await chat.do(DeleteEntry(target=EntryRef(amount="43.71")))
    await chat.upload("feb.csv", statement(*ROWS))
    assert await chat.amounts() == [Decimal("43.71"), 10]


@on_both_databases
async def test_an_unworded_move_on_two_statements_becomes_one_transfer_with_a_tap(chat):
    await open_account(chat, "CIB", balance=1000)
    await open_account(chat, "QNB", balance=0)
    files = {"CIB": statement("2026-02-14,IPN 77120,-600"), "QNB": statement("2026-02-15,IPN 99031,+600")}
    for name, content in files.items():
        reply = await chat.upload("feb.csv", content, name)
    assert "moves between your own accounts" in reply

    await chat.press("1. Between my accounts")
    for name, content in files.items():
        assert "nothing new" in await chat.upload("feb.csv", content, name)
    assert await chat.entries() == ["transfer 600.00 EGP"]
    assert await chat.balances() == {"CIB": "400.00", "QNB": "600.00"}
