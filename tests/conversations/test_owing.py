"""Everyday talk of loans, split bills and exchanges, judged by what ends up in the books."""

from decimal import Decimal

import pytest

LENT, BORROWED, SPLIT = "lent Omar 800", "borrowed 800 from Omar", "split 900 with Omar and Lina"


async def books(chat, *talk):
    """The debts that are open, and the money in hand."""
    await chat.tell(*talk)
    export = await chat.export()
    debts = {debt["person"]: Decimal(debt["balance"]) for debt in export["debts"] if Decimal(debt["balance"])}
    return debts, sum(Decimal(held["balance"]) for held in export["accounts"] if held["currency"] == "EGP")


@pytest.mark.parametrize(
    "talk",
    [
        [LENT, "got my money back from Omar"],
        [LENT, "Omar paid me"],
        [LENT, "got it back"],
        [LENT, "we're square"],
        [LENT, "Omar doesn't owe me anymore", "he paid"],
        ["سلفت كريم 800", "كريم دفعلي"],
        ["سلفت كريم 800", "اقفل حساب كريم", "دفع"],
        [BORROWED, "paid off my debt"],
        [BORROWED, "gave him the money back"],
    ],
)
async def test_a_debt_is_repaid_with_no_sum(chat, talk):
    assert await books(chat, *talk) == ({}, 0)


@pytest.mark.parametrize(
    "talk",
    [
        ["forget Omar's debt"],
        ["write it off"],
        ["Omar no longer owes me", "forgiven"],
        ["close Omar's debt", "I forgave him"],
    ],
)
async def test_a_debt_that_is_let_go_brings_no_money_in(chat, talk):
    assert await books(chat, LENT, *talk) == ({}, -800)


@pytest.mark.parametrize(
    "said",
    ["Omar doesn't owe me anymore", "Omar still owes me 800", "is Omar paid up", "paid off my debt", "I owe 300"],
)
async def test_what_tells_of_no_repayment_changes_nothing(chat, said):
    assert await books(chat, LENT, said) == ({"Omar": 800}, -800)


@pytest.mark.parametrize(
    "talk",
    [
        [LENT, "Omar still owes me 300", "repaid"],
        [LENT, "Omar paid all but 300"],
        [LENT, "Omar paid 500, 300 left"],
        [LENT, "Omar paid 500 and still owes me 300"],
        ["lent Omar 800, he paid back 500"],
        ["lent Omar 800, he paid back 500 and still owes me 300"],
    ],
)
async def test_what_is_left_is_not_added_to_a_debt(chat, talk):
    assert await books(chat, *talk) == ({"Omar": 300}, -300)


@pytest.mark.parametrize("said", ["did Omar pay me back?", "has Omar paid", "Omar hasn't paid yet", "did he pay?"])
async def test_asking_after_a_repayment_shows_the_debt(chat, said):
    assert "Omar owes you 800" in await chat.tell(LENT, said)


@pytest.mark.parametrize("said", ["no, I borrowed it", "no, he lent me", "لا انا اللي استلفت منه"])
async def test_a_loan_is_turned_round(chat, said):
    assert await books(chat, LENT, said) == ({"Omar": -800}, 800)


@pytest.mark.parametrize(
    "said", ["everyone paid", "they paid me back", "Omar and Lina paid", "كلهم دفعوا", "Omar paid 300 and Lina 300"]
)
async def test_several_repay_at_once(chat, said):
    assert await books(chat, SPLIT, said) == ({}, -300)


@pytest.mark.parametrize(
    ("talk", "debts", "cash"),
    [
        (["split lunch with Omar, 150 each"], {"Omar": 150}, -300),
        (["split lunch with Omar, 150 each", "no, 200"], {"Omar": 200}, -400),
        (["split 500 with Omar, his share is 200"], {"Omar": 200}, -500),
        (["split 500 with Omar, my share is 200"], {"Omar": 300}, -500),
        (["split 500 with Omar 70/30"], {"Omar": 150}, -500),
        (["Omar paid 500 for lunch, we split it 70-30"], {"Omar": -350}, 0),
        (["split 500 with Omar, he pays 40%"], {"Omar": 200}, -500),
        (["split 500 with Omar, I pay 40 percent"], {"Omar": 300}, -500),
        (["split lunch 99.99 with Omar, my share is 67%"], {"Omar": 33}, Decimal("-99.99")),
        (["قسمت الغدا ٥٠٠ مع خالد عليه ٣٠٪"], {"خالد": 150}, -500),
        (["قسمت الغدا 500 مع خالد نصيبي 30 في المية"], {"خالد": 350}, -500),
        (["Omar paid 500 for lunch, I owe him half"], {"Omar": -250}, 0),
        (["الغدا 600 على 2", "خالد"], {"خالد": 300}, -600),
        (["lunch 500", "split it with Omar"], {"Omar": 250}, -500),
        (["split 600 with Omar", "Lina too"], {"Omar": 200, "Lina": 200}, -600),
        (["split 600 with Omar", "no, Omar paid the bill"], {"Omar": -300}, 0),
    ],
)
async def test_a_bill_is_shared_as_it_was_told(chat, talk, debts, cash):
    assert await books(chat, *talk) == (debts, cash)


@pytest.mark.parametrize(
    ("talk", "cash"),
    [
        (["sold 200 dollars", "9800"], 9800),
        (["اشتريت 200 دولار", "9800"], -9800),
        (["changed 200 dollars at 50", "no, 49"], 9800),
        (["changed 200 dollars at 50", "the rate was 49"], 9800),
        (["changed 200 dollars at 50", "no, 300 dollars"], 15000),
        (["bought 200 dollars for 10000", "no, 9800"], -9800),
    ],
)
async def test_an_exchange_is_asked_about_or_put_right(chat, talk, cash):
    assert await books(chat, *talk) == ({}, cash)


@pytest.mark.parametrize(("said", "answer"), [("and 30?", "1,500 EGP"), ("and in euros?", "10 EUR")])
async def test_a_conversion_is_followed_up(chat, said, answer):
    assert answer in await chat.tell("dollar is 50", "euro is 60", "how much is 12 dollars", said)


async def test_a_card_in_debt_is_among_what_is_owed(chat):
    assert "2,500" in await chat.tell("open a credit card, I owe 2500", "what do i owe")


async def test_a_shared_currency_word_after_a_command_is_the_users_own(chat):
    assert "net worth is 100 EGP" in await chat.tell("open a cash account with 100", "/networth pounds")


async def test_whom_a_loan_was_for_is_not_who_owes_it(chat):
    assert await books(chat, LENT, "lent him another 200 for the kids' uniforms") == ({"Omar": 1000}, -1000)
