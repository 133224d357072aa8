from ai.intents.entries import CorrectEntry, DeleteEntry, EntryRef
from tests.chat import on_both_databases


@on_both_databases
async def test_a_correction_is_undone_before_its_entry(chat):
    await chat.tell("juice 30", "no, 35")
    assert await chat.entries() == ["expense 35.00 EGP food"]
    assert "30 EGP" in await chat.say("undo")
    await chat.say("undo")
    assert (await chat.entries(), await chat.balances()) == ([], {})
    assert "nothing to undo" in await chat.say("undo")


async def test_a_late_undo_button_takes_back_its_own_entry_once(chat):
    await chat.tell("juice 30", "no, 35", "bus 8")
    await chat.press("Undo", under=0)
    assert "has been used" in await chat.press("Undo", under=0)
    assert (await chat.entries(), await chat.balances()) == (["expense 8.00 EGP transport"], {"Cash": "-8.00"})


async def test_a_correction_that_was_corrected_again_is_not_undone(chat):
    await chat.tell("juice 30", "no, 35", "no, 38")
    assert "changed again" in await chat.press("Undo", under=1)
    assert await chat.entries() == ["expense 38.00 EGP food"]


async def test_a_corrected_category_is_learnt(chat):
    await chat.tell("paid 70 for zorbing", "put it under entertainment", "zorbing 90")
    assert await chat.entries() == ["expense 70.00 EGP entertainment", "expense 90.00 EGP entertainment"]


@on_both_databases
async def test_an_edit_changes_its_entry_however_old_and_keeps_the_date(chat):
    await chat.say("juice 30")
    chat.wait(days=90)
    await chat.say("bus 8")
    await chat.say("juice 33", edit=0)
    await chat.say("juice 36", edit=0)
    assert [(e["amount"], e["date"]) for e in (await chat.export())["transactions"]] == [
        ("36.00", "2026-03-11"),
        ("8.00", "2026-06-09"),
    ]


async def test_an_edit_adds_and_drops_entries(chat):
    await chat.say("juice 30")
    await chat.say("juice 30, bus 8, tea 5", edit=0)
    await chat.say("juice 31, bus 8", edit=0)
    assert await chat.entries() == ["expense 31.00 EGP food", "expense 8.00 EGP transport"]


async def test_an_edit_with_the_same_text_keeps_a_later_correction(chat):
    await chat.tell("juice 30", "no, 35")
    await chat.say("juice 30", edit=0)
    assert await chat.entries() == ["expense 35.00 EGP food"]


async def test_editing_an_opening_balance_opens_no_second_account(chat):
    await chat.tell("open a bank account with 500", "juice 30")
    await chat.say("open a bank account with 600", edit=0)
    assert await chat.balances() == {"Bank": "570.00"}


async def test_a_reply_to_a_confirmation_changes_that_entry(chat):
    await chat.tell("عصير 30", "اتوبيس 8")
    await chat.say("لا 35", reply_to=0)
    assert await chat.entries() == ["expense 35.00 EGP food", "expense 8.00 EGP transport"]


async def test_an_entry_is_deleted_by_description_and_comes_back(chat):
    await chat.tell("juice 30", "bus 8", "delete the juice")
    assert await chat.entries() == ["expense 8.00 EGP transport"]
    await chat.say("undo")
    assert await chat.balances() == {"Cash": "-38.00"}


async def test_a_thing_that_no_note_names_is_never_an_old_entry_of_its_category(chat):
    await chat.say("cinema 90")
    await chat.say("\n".join(f"tea {amount}" for amount in range(11, 18)))
    assert "can't find" in await chat.do(DeleteEntry(target=EntryRef(words="netflix", category="entertainment")))


async def test_it_was_cash_means_cash_in_the_entrys_currency(chat):
    await chat.tell("open a bank account with 100", "open a cash account with $50", "parking 10")
    await chat.do(CorrectEntry(account="cash"))
    assert await chat.balances() == {"Bank": "100.00", "Cash USD": "50.00", "Cash": "-10.00"}


async def test_a_correction_that_moves_no_money_repeats_no_balance_or_warning(chat):
    assert "budget" in await chat.tell("food budget 100", "lunch 90")
    assert await chat.say("that was yesterday") == "✏️ Corrected: 90 EGP · lunch · Food · yesterday"


async def test_spending_is_not_moved_to_a_category_of_income(chat):
    await chat.say("lunch 50")
    assert "is for income" in await chat.do(CorrectEntry(category="salary"))
    await chat.say("lunch 20")
    assert await chat.entries() == ["expense 50.00 EGP food", "expense 20.00 EGP food"]


async def test_income_that_was_a_transfer_is_asked_where_it_came_from(chat):
    await chat.tell("open a cash account with 0", "open a bank account with 900", "got my salary, 300")
    assert await chat.do(CorrectEntry(kind="transfer")) == "From which account?"
    await chat.press("Bank")
    assert await chat.balances() == {"Cash": "300.00", "Bank": "600.00"}


async def test_an_edited_list_gains_and_loses_entries(chat):
    await chat.say("spent 50 on lunch and 20 on taxi")
    await chat.say("spent 55 on lunch, 20 on taxi, 7 on bread", edit=0)
    assert await chat.entries() == [
        "expense 55.00 EGP food",
        "expense 20.00 EGP transport",
        "expense 7.00 EGP groceries",
    ]
    assert "Total" not in await chat.say("spent 60 on lunch", edit=0)
    await chat.say("spent 65", edit=0)
    assert await chat.entries() == ["expense 65.00 EGP food"]


async def test_a_currency_that_is_edited_out_is_gone(chat):
    await chat.say("taxi $5 yesterday")
    await chat.say("taxi 9", edit=0)
    await chat.say("taxi 12", edit=0)
    (entry,) = (await chat.export())["transactions"]
    assert (entry["amount"], entry["currency"], entry["date"]) == ("12.00", "EGP", "2026-03-10")


async def test_an_account_that_is_edited_out_is_gone(chat):
    await chat.tell("open a cash account with 100", "open a bank account with 100", "taxi 5 from the bank")
    await chat.say("taxi 9", edit=2)
    assert await chat.balances() == {"Cash": "91.00", "Bank": "100.00"}


async def test_an_edit_keeps_a_currency_that_was_corrected_in_words(chat):
    await chat.tell("taxi 5", "no, dollars")
    await chat.say("taxi 9", edit=0)
    assert await chat.entries() == ["expense 9.00 USD transport"]
