"""An edit, a reply or a cancel reaches what its own message did or referred to, and nothing else."""

from ai.intents.entries import CorrectEntry, EntryRef, Undo
from tests.chat import on_both_databases


async def test_an_edited_deletion_is_of_the_same_entry(chat):
    await chat.tell("taxi 45", "delete that", "rent 4000")
    await chat.say("delete that one", edit=1)
    assert await chat.amounts() == [4000]


async def test_an_edit_cannot_turn_to_another_entry(chat):
    await chat.tell("taxi 45", "lunch 90", "delete the taxi")
    assert "new message" in await chat.say("delete the lunch", edit=2)
    assert await chat.amounts() == [90]


async def test_an_edited_correction_takes_the_old_ones_place(chat):
    await chat.tell("lunch 120", "no, 130", "rent 4000")
    await chat.say("it was yesterday", edit=1)
    assert [(e["amount"], e["date"]) for e in (await chat.export())["transactions"]] == [
        ("120.00", "2026-03-10"),
        ("4000.00", "2026-03-11"),
    ]
    await chat.do(Undo())
    assert await chat.amounts() == [130, 4000]


async def test_a_message_that_was_not_understood_is_read_as_of_its_own_time(chat):
    await chat.tell("lunch 120", "xq zzv", "rent 4000")
    await chat.say("no, 130", edit=1)
    assert await chat.amounts() == [130, 4000]


async def test_its_numbers_are_those_of_the_list_that_it_followed(chat):
    await chat.tell("taxi 45", "lunch 90", "/last", "delete number 7", "bread 20", "/last")
    await chat.say("delete number 2", edit=3)
    assert await chat.amounts() == [90, 20]


async def test_an_edited_undo_undoes_no_more(chat):
    await chat.tell("taxi 45", "undo", "coffee 30")
    await chat.say("Undo", edit=1)
    assert await chat.amounts() == [30]


@on_both_databases
async def test_a_message_owns_what_the_answer_to_its_question_saved(chat):
    await chat.tell("I paid for lunch", "120", "taxi 45")
    await chat.say("I paid 125 for lunch", edit=0)
    assert await chat.amounts() == [125, 45]


async def test_an_edited_answer_does_not_answer_a_later_question(chat):
    await chat.tell("I paid for lunch", "120", "I paid for the taxi")
    await chat.say("130", edit=1)
    await chat.say("45")
    assert await chat.amounts() == [130, 45]


async def test_an_edit_may_answer_its_own_question(chat):
    await chat.say("I paid for lunch")
    await chat.say("I paid 120 for lunch", edit=0)
    await chat.say("7")
    assert await chat.amounts() == [120]


@on_both_databases
async def test_an_edited_goal_keeps_its_savings(chat):
    await chat.tell("save 2000 for a laptop", "put 500 toward the laptop")
    await chat.say("save 20000 for a laptop", edit=0)
    assert "500 EGP of 20,000" in await chat.say("/goals")
    await chat.do(Undo())
    assert "500 EGP of 2,000" in await chat.say("/goals")


async def test_an_edited_balance_holds_where_it_was_first_stated(chat):
    await chat.tell("open a cash account with 2000", "set the cash balance to 1800", "taxi 150")
    await chat.say("set the cash balance to 1900", edit=1)
    assert await chat.balances() == {"Cash": "1750.00"}


async def test_an_edit_that_was_undone_can_be_made_again(chat):
    await chat.say("lent Omar 500")
    await chat.say("lent Omar 600", edit=0)
    await chat.do(Undo())
    await chat.say("lent Omar 700", edit=0)
    assert await chat.amounts() == [700]


async def test_an_entry_edited_out_of_a_list_is_the_one_that_goes(chat):
    await chat.tell("juice 30, bus 8", "no, 9")
    await chat.say("bus 10", edit=0)
    assert await chat.entries() == ["expense 10.00 EGP transport"]


async def test_a_reply_about_a_deleted_entry_reaches_no_other(chat):
    await chat.tell("taxi 45", "delete that", "rent 4000")
    await chat.say("make it 50", reply_to=0)
    await chat.say("undo", reply_to=0)
    assert await chat.amounts() == [4000]


async def test_a_reply_to_a_list_has_its_numbers(chat):
    await chat.tell("taxi 45", "lunch 90", "/last", "bread 20", "/last")
    await chat.say("delete number 1", reply_to=2)
    assert await chat.amounts() == [45, 20]


async def test_a_reply_to_an_entry_that_was_shown_changes_it(chat):
    await chat.tell("rent 4000", "taxi 45", "what was my biggest expense?", "bread 20")
    await chat.say("make it 4100", reply_to=2)
    assert await chat.amounts() == [4100, 45, 20]


async def test_undoing_an_entry_leaves_another_that_was_corrected_with_it(chat):
    await chat.tell("taxi 45", "lunch 90", "/last")
    await chat.do(CorrectEntry(target=EntryRef(numbers=[1, 2]), change=5))
    await chat.press("Undo", under=0)
    assert await chat.amounts() == [95]


async def test_a_cancel_after_its_question_has_lapsed_deletes_nothing(chat):
    await chat.tell("taxi 45", "open an account")
    chat.wait(hours=1)
    await chat.say("cancel")
    assert await chat.amounts() == [45]
