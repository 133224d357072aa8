"""A place in the list just shown stands for its item."""

import pytest

ENTRIES = ("lunch 120", "taxi 45", "coffee 30", "my last 5 expenses")
ACCOUNTS = ("I have 1000 in cash", "open a bank account with 500", "add a wallet with 30", "show my accounts")


@pytest.mark.parametrize(
    ("turns", "amounts"),
    [
        (["remove 1 and 3"], ["45.00"]),
        (["امسح الاولى والتالتة"], ["45.00"]),
        (["delete the first two"], ["120.00"]),
        (["remove 1 and 9"], ["120.00", "45.00", "30.00"]),
        (["change 2 to 35"], ["120.00", "35.00", "30.00"]),
        (["number 3 is 99"], ["99.00", "45.00", "30.00"]),
        (["what was the second one?", "delete it"], ["120.00", "30.00"]),
    ],
)
async def test_listed_entries_are_changed_by_their_places(chat, turns, amounts):
    await chat.tell(*ENTRIES, *turns)
    assert [entry.split()[1] for entry in await chat.entries()] == amounts


@pytest.mark.parametrize("text", ["2", "tell me about the second", "التانية كانت بكام"])
async def test_a_listed_entry_is_shown_alone(chat, text):
    reply = await chat.tell(*ENTRIES, text)
    assert "45" in reply
    assert "120" not in reply


@pytest.mark.parametrize(
    ("text", "balances"),
    [
        ("paid 50 for lunch from the second one", ["1000.00", "450.00", "30.00"]),
        ("دفعت 50 غدا من التاني", ["1000.00", "450.00", "30.00"]),
        ("move 100 from the second to the third", ["1000.00", "400.00", "130.00"]),
        ("حول 100 من التاني للاول", ["1100.00", "400.00", "30.00"]),
        ("the second one is wrong, it's 550", ["1000.00", "550.00", "30.00"]),
        ("paid 50 for the second lesson", ["950.00", "500.00", "30.00"]),
    ],
)
async def test_a_listed_account_is_named_by_its_place(chat, text, balances):
    await chat.tell(*ACCOUNTS, text)
    assert list((await chat.balances()).values()) == balances


@pytest.mark.parametrize("text", ["2", "#2", "رقم 2"])
async def test_a_number_shows_its_account(chat, text):
    assert "500" in await chat.tell(*ACCOUNTS, text)


@pytest.mark.parametrize(
    ("text", "shown"), [("on what?", "Transport"), ("في ايه", "المواصلات"), ("which ones", "taxi")]
)
async def test_a_total_is_opened_up(chat, text, shown):
    assert shown in await chat.tell("lunch 120", "taxi 45", "how much did I spend?", text)
