from datetime import date

import pytest

from ai.intents.accounts import OpenAccount
from ai.intents.entries import RecordEntry
from tests.chat import on_both_databases


async def test_nothing_is_saved_until_the_amount_is_given(chat):
    assert "كم" in await chat.say("دفعت للحلاق")
    assert await chat.entries() == []
    await chat.say("٩٠")
    assert await chat.entries() == ["expense 90.00 EGP personal"]


async def test_a_first_entry_opens_cash_at_zero_and_says_so_once(chat):
    assert (await chat.say("tea 10 and bus 5")).count("at zero") == 1
    assert "at zero" not in await chat.say("tea 10")
    assert await chat.balances() == {"Cash": "-25.00"}


async def test_an_amount_is_never_put_in_another_currency(chat):
    await chat.say("open a bank account called CIB with 1000")
    assert "How much was CIB charged" in await chat.say("paid $20 for books from CIB")
    assert "kept in EGP" in await chat.do(RecordEntry(kind="income", amount=20, currency="USD", account="CIB"))
    assert await chat.balances() == {"CIB": "1000.00", "Cash USD": "20.00"}


async def test_a_withdrawal_opens_the_accounts_that_it_needs(chat):
    await chat.say("withdrew 600 from the ATM")
    assert await chat.balances() == {"Bank": "-600.00", "Cash": "600.00"}


async def test_by_card_is_the_bank_when_there_is_no_credit_card(chat):
    await chat.tell("open a cash account with 100", "open a bank account with 100", "paid 40 for lunch by card")
    assert await chat.balances() == {"Cash": "100.00", "Bank": "60.00"}


async def test_a_transfer_between_currencies_is_refused(chat):
    await chat.tell("open a bank account with $100", "open a wallet account with 0")
    assert "exchange" in await chat.do(RecordEntry(kind="transfer", amount=5, account="bank", to_account="wallet"))
    assert await chat.entries() == []


@on_both_databases
async def test_a_refund_lowers_the_spending_of_what_it_names(chat):
    await chat.do(RecordEntry(amount=500, category="shopping", note="Blorp lamp"))
    await chat.do(RecordEntry(kind="refund", amount=200, note="blorp"))
    assert "300 EGP" in await chat.say("how much did I spend on shopping?")


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        (RecordEntry(amount="1e13"), "too large"),
        (RecordEntry(amount="12.345"), "too many decimals"),
        (RecordEntry(amount=5, date=date(2026, 3, 12)), "still to come"),
    ],
)
async def test_a_bad_entry_is_refused_with_its_cause(chat, entry, cause):
    assert cause in await chat.do(entry)
    assert await chat.balances() == {}


async def test_a_bank_message_pasted_twice_is_noticed_and_goes_to_its_account(chat):
    await chat.tell(
        "open a cash account with 0", "open a bank account with 0", "open a bank account ending in 7781 with 0"
    )
    message = "Purchase of EGP 64.00 with card ending 7781 at BREW BAR. Available balance EGP 900.00"
    assert "already have" in await chat.tell(message, message)
    await chat.press("Save it again")
    assert (await chat.balances())["Bank 2"] == "-128.00"


async def test_a_card_repayment_offers_all_that_is_owed(chat):
    await chat.tell("open a bank account with 900", "add a credit card, I owe 340")
    await chat.do(RecordEntry(kind="transfer", to_account="card"))
    await chat.press("340 EGP")
    assert await chat.balances() == {"Bank": "560.00", "Credit card": "0.00"}


async def test_a_question_names_what_it_is_about_and_offers_the_last_amount(chat):
    salary = RecordEntry(kind="income", category="salary")
    assert await chat.do(salary) == "How much did you get for “Salary”?"
    assert chat.answers[-1].buttons == []
    await chat.say("9000")
    await chat.do(salary)
    await chat.press("9,000 EGP")
    assert await chat.entries() == ["income 9000.00 EGP salary"] * 2


async def test_an_entry_that_names_an_account_which_is_not_there_says_where_it_went(chat):
    assert "no such account" not in await chat.do(RecordEntry(amount=5, account="cash"))
    assert "no such account, so this went to “Cash”" in await chat.do(RecordEntry(amount=5, account="wallet"))


async def test_three_entries_of_a_kind_in_one_message_are_added_up(chat):
    assert "Total" not in await chat.say("tea 20, bus 30")
    assert "الإجمالي: 100 ج.م" in await chat.say("شاي 20 وتاكسي 30 وغدا 50")
    assert "Total spent: 50 EGP and 5 USD" in await chat.say("juice 20, parking 30, lunch $5, and I earned 900")


async def test_a_refund_to_the_card_goes_to_the_card_that_paid(chat):
    for name in ("Ahli", "SAB"):
        await chat.do(OpenAccount(type="card", name=name, balance=0))
    await chat.do(RecordEntry(amount=149, note="Amazon", account="SAB"))
    await chat.do(RecordEntry(kind="refund", note="Amazon", account="card"))
    await chat.press("149 EGP")
    assert await chat.balances() == {"Ahli": "0.00", "SAB": "0.00"}
