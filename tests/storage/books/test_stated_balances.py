"""A balance that the user states holds as of its day."""

from ai.intents.accounts import CloseAccount, SetBalance
from ai.intents.entries import CorrectEntry, DeleteEntry, EntryRef, Undo
from ai.intents.questions import ShowNetWorth
from tests.chat import Chat, on_both_databases
from tests.commands.files.books import as_json, books_of, open_account, spend

STATEMENT = b"Date,Description,Amount,Balance\n2026-03-01,KIOSK,-10,710\n2026-03-11,BAKERY,-10,700\n"


async def corrections(chat):
    items = (await chat.export())["transactions"]
    return [f"{item['direction']} {item['amount']}" for item in items if item["kind"] == "adjustment"]


@on_both_databases
async def test_an_entry_dated_before_it_lessens_the_correction_and_a_later_one_moves_the_balance(chat):
    await open_account(chat, "Cash", "cash", 1000)
    await chat.do(SetBalance(balance=700))
    await spend(chat, 200, "shoes", day="2026-03-09")
    assert (await chat.balances(), await corrections(chat)) == ({"Cash": "700.00"}, ["out 100.00"])
    await spend(chat, 100, "lunch", day="2026-03-10")
    await spend(chat, 5, "tea")
    assert (await chat.balances(), await corrections(chat)) == ({"Cash": "695.00"}, [])
    await chat.do(CorrectEntry(date="2026-03-10"))
    assert (await chat.balances(), await corrections(chat)) == ({"Cash": "700.00"}, ["in 5.00"])
    await chat.press("Undo", under=1)
    assert (await chat.balances(), await corrections(chat)) == ({"Cash": "695.00"}, [])


async def test_one_that_needed_no_correction_holds_too_but_an_opening_balance_does_not(chat):
    await open_account(chat, "Cash", "cash", 1000)
    await spend(chat, 200, "shoes", day="2026-03-09")
    await chat.do(SetBalance(balance=800))
    await spend(chat, 30, "lunch", day="2026-03-09")
    assert (await chat.balances(), await corrections(chat)) == ({"Cash": "800.00"}, ["in 30.00"])


async def test_of_two_only_the_next_one_takes_up_a_change(chat):
    await open_account(chat, "Cash", "cash", 1000)
    await chat.do(SetBalance(balance=900))
    chat.wait(days=5)
    await chat.do(SetBalance(balance=600))
    await spend(chat, 50, "lunch", day="2026-03-13")
    await spend(chat, 20, "tea", day="2026-03-01")
    assert await corrections(chat) == ["out 80.00", "out 250.00"]


@on_both_databases
async def test_an_entry_that_an_edit_replaces_stays_before_it_and_is_restored_there(chat, assistant):
    await open_account(chat, "Cash", "cash", 1000)
    await chat.say("lent Omar 100")
    await chat.do(SetBalance(balance=700))
    await spend(chat, 5, "tea")
    await chat.say("lent Omar 150", edit=1)
    assert (await chat.balances(), await corrections(chat)) == ({"Cash": "695.00"}, ["out 150.00"])
    other = Chat(assistant)
    other.wait(days=1)
    await other.upload("daftar.json", as_json(**await chat.export()))
    assert await books_of(other) == await books_of(chat)


async def test_a_statements_button_counts_the_entries_that_came_before_the_tap(chat):
    await open_account(chat, "CIB", balance=1000)
    await chat.upload("march.csv", STATEMENT)
    await spend(chat, 50, "lunch")
    await chat.press("Set it to 700 EGP", under=1)
    assert await chat.balances() == {"CIB": "650.00"}


async def test_a_statement_offers_nothing_against_a_balance_that_was_stated_since(chat):
    await open_account(chat, "CIB", balance=1000)
    chat.wait(days=2)
    await chat.do(SetBalance(balance=400))
    assert "closes at" not in await chat.upload("march.csv", STATEMENT)
    assert await chat.balances() == {"CIB": "400.00"}


async def test_money_that_comes_back_to_a_closed_account_opens_it_again(chat):
    await open_account(chat, "Cash", "cash", 100)
    await open_account(chat, "CIB", balance=300)
    await spend(chat, 300, "shoes", account="CIB")
    await chat.do(CloseAccount(account="CIB"))
    assert "open again" in await chat.do(DeleteEntry(target=EntryRef(words="shoes")))
    assert "400 EGP" in await chat.do(ShowNetWorth())
    await chat.do(Undo())
    assert await chat.balances() == {"Cash": "100.00"}
    await chat.press("Undo", under=2)
    assert await chat.balances() == {"Cash": "100.00", "CIB": "300.00"}
