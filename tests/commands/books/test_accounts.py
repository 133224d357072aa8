import pytest

from ai.intents.accounts import ListAccounts, OpenAccount, SetAccountCurrency
from tests.chat import on_both_databases


@on_both_databases
async def test_an_account_is_opened_in_steps(chat):
    assert "What kind" in await chat.say("new account")
    assert "How much" in await chat.say("wallet")
    assert await chat.balances() == {}
    await chat.say("320")
    assert await chat.balances() == {"Wallet": "320.00"}


async def test_an_account_is_opened_in_one_arabic_sentence(chat):
    assert "فتحت" in await chat.say("افتح حساب بنك اسمه المصاريف فيه ٢٤٠٠")
    assert await chat.balances() == {"المصاريف": "2400.00"}


async def test_unnamed_accounts_get_distinct_names(chat):
    await chat.tell("open a bank account with 10", "open a bank account with 20", "open a bank account with $30")
    assert await chat.balances() == {"Bank": "10.00", "Bank 2": "20.00", "Bank USD": "30.00"}


async def test_an_ordinal_means_the_list_just_shown(chat):
    await chat.tell("open a cash account with 111", "open a bank account with 222", "my accounts")
    assert await chat.say("how much is in the second one?") == "Bank: 222 EGP"


async def test_entries_go_to_the_first_account_until_another_is_chosen(chat):
    await chat.tell("open a cash account with 100", "open a bank account with 100", "tea 10")
    await chat.tell("make bank the default account", "tea 20")
    assert await chat.balances() == {"Cash": "90.00", "Bank": "80.00"}


async def test_a_corrected_balance_is_neither_spending_nor_income(chat):
    await chat.tell("open a cash account with 100", "set my cash balance to 70")
    assert (await chat.balances(), await chat.entries()) == ({"Cash": "70.00"}, [])


async def test_a_name_that_is_taken_is_refused(chat):
    await chat.tell("open a bank account called Home with 1", "open a bank account called Work with 2")
    assert "already have" in await chat.say("rename Work to home")
    assert list(await chat.balances()) == ["Home", "Work"]


async def test_closing_says_what_was_left_in_it_and_can_be_undone(chat):
    await chat.say("open a bank account called Old with 45")
    assert "45 EGP" in await chat.say("close the Old account")
    assert await chat.balances() == {}
    await chat.say("undo")
    assert await chat.balances() == {"Old": "45.00"}


async def test_the_second_account_says_which_is_the_default_and_offers_to_be_it(chat):
    assert "go to" not in await chat.say("open a bank account with 100")
    assert "go to “Bank”" in await chat.say("open a cash account with 100")
    await chat.press("Make “Cash” the default")
    assert "go to" not in await chat.say("open a wallet with 100")
    await chat.say("tea 10")
    assert await chat.balances() == {"Bank": "100.00", "Cash": "90.00", "Wallet": "100.00"}


async def test_a_name_that_daftar_gave_follows_the_language_and_is_taken_in_both(chat):
    await chat.tell("tea 10", "open a bank account called CIB with 5")
    assert (await chat.say("حساباتي")).splitlines()[1:3] == ["1. كاش: -10 ج.م (الأساسي)", "2. CIB: 5 ج.م"]
    await chat.say("افتح حساب كاش فيه 20")
    assert list(await chat.balances()) == ["Cash", "CIB", "كاش 2"]


async def test_a_name_given_twice_gets_what_sets_the_account_apart(chat):
    for kind, currency in (("bank", None), ("bank", "USD"), ("card", None), ("bank", None)):
        await chat.do(OpenAccount(type=kind, currency=currency, name="CIB", balance=0))
    assert list(await chat.balances()) == ["CIB", "CIB USD", "CIB Credit card", "CIB 2"]


async def test_a_closed_account_is_reopened_with_its_balance(chat):
    await chat.tell("open a bank account called CIB with 500", "open a wallet with 20")
    for words in ("reopen it", "please reopen the CIB account", "open the CIB account again", "رجع حساب CIB"):
        await chat.say("close CIB")
        assert "CIB: 500" in await chat.say(words)
    assert await chat.balances() == {"CIB": "500.00", "Wallet": "20.00"}
    assert "no closed accounts" in await chat.say("reopen the wallet")


async def test_of_two_closed_accounts_it_asks_which_to_reopen(chat):
    await chat.tell("open a bank account with 500", "open a wallet with 20", "close the wallet", "close the bank")
    assert "أي حساب مغلق" in await chat.say("أعد فتح الحساب")
    await chat.press("البنك")
    assert await chat.balances() == {"Bank": "500.00"}
    await chat.say("undo")
    assert await chat.balances() == {}


async def test_a_numbered_name_that_daftar_gave_follows_the_language(chat):
    await chat.tell("open a bank account with 5", "open a bank account with 7")
    assert "2. البنك 2: 7" in await chat.say("حساباتي")
    assert "البنك 2: 7" in await chat.say("/accounts البنك 2")
    await chat.say("دفعت 3 قهوة من البنك 2")
    assert await chat.balances() == {"Bank": "5.00", "Bank 2": "4.00"}


async def test_the_accounts_that_are_named_are_added_up(chat):
    for kind, balance in (("cash", 100), ("bank", 2000), ("wallet", 30)):
        await chat.do(OpenAccount(type=kind, balance=balance))
    shown = await chat.do(ListAccounts(only=("wallet", "cash")))
    assert shown.endswith("Total: 130 EGP")
    assert "Bank" not in shown


async def test_cash_in_the_books_currency_is_opened_beside_foreign_cash(chat):
    await chat.tell("عندي كاش 20 دولار", "عندي كاش 400 جنيه")
    assert await chat.balances() == {"كاش USD": "20.00", "كاش": "400.00"}


async def test_books_that_begin_with_a_countrys_own_currency_are_kept_in_it(chat):
    assert "Riyadh time" in await chat.say("open a bank account with 5000 riyals")
    await chat.say("coffee 15")
    assert await chat.entries() == ["expense 15.00 SAR food"]
    await chat.tell("/undo", "/undo", "coffee 15")
    assert await chat.entries() == ["expense 15.00 EGP food"]


@pytest.mark.parametrize(("before", "code"), [("hello", "USD"), ("/currency EGP", "SAR")])
async def test_a_first_account_in_dollars_or_after_a_choice_only_offers_its_currency(chat, before, code):
    assert "still taken as EGP" in await chat.tell(before, f"open a bank account with 5000 {code}")
    await chat.press(f"Make {code} my currency")
    await chat.say("coffee 15")
    assert await chat.entries() == [f"expense 15.00 {code} food"]


@on_both_databases
async def test_a_balance_in_another_currency_never_goes_to_another_account(chat):
    await chat.tell("open a bank account called Tax with 3900", "open a bank account called Monzo with 100 GBP")
    assert "kept in EGP" in await chat.say("set the Tax balance to 3950 GBP")
    assert await chat.balances() == {"Tax": "3900.00", "Monzo": "100.00"}
    assert "Tax: 3,950 GBP" in await chat.press("It is really in GBP", under=-2)
    assert await chat.balances() == {"Tax": "3950.00", "Monzo": "100.00"}
    assert "Tax: 3,900 EGP" in await chat.tell("/undo", "/accounts")


async def test_an_account_with_entries_keeps_its_currency(chat):
    await chat.tell("open a bank account called Tax with 3900", "lunch 20")
    assert "its currency stays" in await chat.do(SetAccountCurrency(account="Tax", currency="GBP"))
    assert "Tax: 3,880 EGP" in await chat.say("/accounts")


async def test_a_new_account_takes_the_name_of_a_closed_one(chat):
    await chat.tell("open a bank account called Old with 45", "close the Old account")
    await chat.say("open a bank account called Old with 7")
    assert await chat.balances() == {"Old": "7.00"}
    assert [account["balance"] for account in (await chat.export())["closed_accounts"]] == ["45.00"]


async def test_a_new_currency_offers_to_take_in_accounts_that_hold_only_their_openings(chat):
    await chat.do(OpenAccount(type="cash", balance=60))
    await chat.do(OpenAccount(type="card", name="Chase", balance=-1140, credit_limit=5000, due_day=20))
    assert "still in EGP" in await chat.say("/currency USD")
    await chat.press("My accounts are in USD too")
    books = await chat.export()
    held = [(one["name"], one["currency"], one["balance"], one.get("credit_limit")) for one in books["accounts"]]
    assert held == [("Cash", "USD", "60.00", None), ("Chase", "USD", "-1140.00", "5000.00")]
    assert len(books["schedules"]) == 1
    assert "still in" not in await chat.tell("coffee 4", "/currency EUR")


@pytest.mark.parametrize(("name", "currency"), [("savings", "USD"), ("Ally", "EGP")])
async def test_the_savings_account_is_never_the_everyday_one(chat, name, currency):
    await chat.do(OpenAccount(type="bank", name="checking", balance=10))
    await chat.do(OpenAccount(type="bank", name=name, balance=20, currency=currency))
    await chat.say("close the savings account")
    assert await chat.balances() == {"checking": "10.00"}


@on_both_databases
async def test_an_account_that_outlasts_its_undo_keeps_a_name_of_its_own(chat):
    await chat.tell("open a bank account called CIB with 1000", "set the CIB balance to 900")
    await chat.do(SetAccountCurrency(account="CIB", currency="USD"))
    await chat.say("lunch 5 dollars")
    await chat.press("Undo", under=-2)
    assert await chat.balances() == {"CIB": "900.00", "CIB 2": "-5.00"}
