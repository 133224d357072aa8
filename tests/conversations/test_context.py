"""What is still in mind must not capture a message that is about something else."""

import pytest


@pytest.mark.parametrize(
    ("turns", "entries"),
    [
        (["paid the internet", "dentist 500", "no, 600"], ["expense 600.00 EGP health"]),
        (["paid the internet", "dentist 500", "600"], ["expense 500.00 EGP health", "expense 600.00 EGP bills"]),
        (["سلفت منى 1500", "دفعت النت", "منى رجعتلي 500"], ["loan 1500.00 EGP", "loan 500.00 EGP"]),
        (["paid the electricity", "I joined a gam'iya, 2000 a month for 10 months"], []),
        (["coffee 70", "that's wrong", "taxi 45"], ["expense 45.00 EGP transport"]),
        (["قهوة 70", "عم رجب جه صلح الحنفية وخد 250"], ["expense 70.00 EGP food", "expense 250.00 EGP housing"]),
        (
            ["دفعت الإيجار 7000", "اوبر 120 رايح و 135 جاي"],
            ["expense 7000.00 EGP housing", "expense 120.00 EGP transport", "expense 135.00 EGP transport"],
        ),
        (["كارفور 2350", "منهم 400 هدوم"], ["expense 1950.00 EGP groceries", "expense 400.00 EGP shopping"]),
        (["carrefour 900", "100 of that was clothes"], ["expense 800.00 EGP groceries", "expense 100.00 EGP shopping"]),
    ],
)
async def test_the_books_end_as_the_user_meant(chat, turns, entries):
    await chat.tell(*turns)
    assert await chat.entries() == entries


@pytest.mark.parametrize(
    ("turns", "balances"),
    [
        (["عندي حساب في الأهلي فيه 400", "عندي حساب في بنك مصر فيه 100"], {"الأهلي": "400.00", "بنك مصر": "100.00"}),
        (["I have 400 in HSBC", "I have an account at CIB with 70"], {"HSBC": "400.00", "CIB": "70.00"}),
        (["I have 3500 in cash", "I counted my wallet and there's only 1200"], {"Cash": "1200.00"}),
        (["open a bank account with 500", "رصيد 50 من البنك"], {"Bank": "450.00"}),
        (["open a bank account with 500", "lunch 120 cash"], {"Bank": "500.00", "Cash": "-120.00"}),
        (
            ["I have 35 in cash", "add a credit card, I owe 10", "shoes 85 on the card", "returned the shoes"],
            {"Cash": "35.00", "Credit card": "-10.00"},
        ),
    ],
)
async def test_money_goes_to_the_account_that_is_meant(chat, turns, balances):
    await chat.tell(*turns)
    assert await chat.balances() == balances
