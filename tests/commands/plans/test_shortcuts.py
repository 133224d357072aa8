from ai.intents.accounts import OpenAccount
from ai.intents.entries import RecordEntry, Undo
from ai.intents.plans import ListShortcuts, RemoveShortcut, SaveShortcut, UseShortcut


async def test_a_shortcut_books_nothing_until_it_is_used(chat):
    await chat.do(SaveShortcut(name="my usual", amount=45, category="food", note="latte"))
    assert await chat.entries() == []

    assert "45 EGP · latte" in await chat.do(UseShortcut(name="usual"))
    await chat.do(UseShortcut(amount=3, currency="USD"))
    assert await chat.entries() == ["expense 45.00 EGP food", "expense 3.00 USD food"]


async def test_with_no_amount_it_repeats_the_last_entry_from_its_account(chat):
    await chat.do(OpenAccount(type="cash", balance=100))
    await chat.do(OpenAccount(type="bank", balance=1000))
    await chat.do(RecordEntry(amount=60, category="transport", account="bank"))
    await chat.do(SaveShortcut(name="commute"))
    await chat.do(UseShortcut())
    assert await chat.balances() == {"Cash": "100.00", "Bank": "880.00"}


async def test_with_no_entry_in_mind_it_asks_the_amount(chat):
    assert await chat.do(SaveShortcut(name="commute")) == "How much is “commute”?"


async def test_a_name_holds_one_shortcut_and_removing_it_can_be_undone(chat):
    await chat.do(SaveShortcut(name="tea", amount=10, category="food"))
    await chat.do(SaveShortcut(name="Tea", amount=12, category="food"))
    await chat.do(RemoveShortcut())
    assert "no shortcut" in await chat.do(UseShortcut())

    await chat.do(Undo())
    assert await chat.do(ListShortcuts()) == "Your shortcuts:\n• “Tea”: 12 EGP · Food"


async def test_a_new_sum_keeps_what_the_shortcut_is_for(chat):
    await chat.say("when I say usual, coffee 30")
    assert "35 EGP · coffee · Food" in await chat.say("change usual to 35")
