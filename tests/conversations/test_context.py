"""What is still in mind must not capture a message that is about something else."""

import pytest


@pytest.mark.parametrize(
    ("turns", "entries"),
    [
        (["paid the internet", "dentist 500", "no, 600"], ["expense 600.00 EGP health"]),
        (["paid the internet", "dentist 500", "600"], ["expense 500.00 EGP health", "expense 600.00 EGP bills"]),
        (["سلفت منى 1500", "دفعت النت", "منى رجعتلي 500"], ["loan 1500.00 EGP", "loan 500.00 EGP"]),
        (["paid the electricity", "I joined a gam'iya, 2000 a month for 10 months"], []),
        (
            ["lunch 200 and coffee 40", "the lunch was 210", "and the coffee 45"],
            ["expense 210.00 EGP food", "expense 45.00 EGP food"],
        ),
        (["coffee 50", "taxi 80", "undo", "it was 90"], ["expense 50.00 EGP food", "expense 90.00 EGP transport"]),
        (["food budget 3000", "lunch 150", "how is the food budget?", "make it 4000"], ["expense 150.00 EGP food"]),
        (["set a budget", "groceries", "3000"], []),
        (["coffee 50", "lunch 100", "delete the coffee", "no I meant the lunch"], ["expense 50.00 EGP food"]),
        (["سحبت 2000", "كمان 500"], ["transfer 2000.00 EGP", "transfer 500.00 EGP"]),
        (["shoes 900", "returned them"], ["expense 900.00 EGP shopping", "refund 900.00 EGP shopping"]),
        (["جزمة 900", "رجعولي 800 بس"], ["expense 900.00 EGP shopping", "refund 800.00 EGP shopping"]),
        (["تاكسي 50", "تاكسي 70", "لا الأولاني كان 60", "امسح التاني"], ["expense 60.00 EGP transport"]),
        (
            ["lent Ali 500", "lent Omar 300", "debts", "the second one paid 100"],
            ["loan 500.00 EGP", "loan 300.00 EGP", "loan 100.00 EGP"],
        ),
        (["coffee 50", "no, 60", "undo", "it was 90"], ["expense 90.00 EGP food"]),
        (
            ["lent Omar 500", "lunch 100", "how much does Omar owe me?", "no, it's 400"],
            ["loan 500.00 EGP", "expense 100.00 EGP food"],
        ),
        (["I have a dollar account with 1000", "lunch 150"], ["expense 150.00 EGP food"]),
        (["قهوة 2", "دخان 3", "امحي القهوة", "والدخان كمان"], []),
        (["قهوة 50", "لا ده غلط", "سحبت 200"], ["expense 50.00 EGP food", "transfer 200.00 EGP"]),
        (["سحبت 500", "غدا 90", "امسح التحويل"], ["expense 90.00 EGP food"]),
        (["withdrew 500", "lunch 90", "delete the withdrawal"], ["expense 90.00 EGP food"]),
        (["دفعت 500", "سلفة لمحمود"], ["loan 500.00 EGP"]),
        (["صرفت كام امبارح؟", "غدا 90", "زيها امبارح"], ["expense 90.00 EGP food"] * 2),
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
        (["coffee 40", "open a bank account with 500", "call it CIB"], {"Cash": "-40.00", "CIB": "500.00"}),
        (
            ["I have 300 in cash", "I have 900 in HSBC", "lunch 100", "no, from the other account"],
            {"Cash": "300.00", "HSBC": "800.00"},
        ),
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


@pytest.mark.parametrize(
    ("turns", "balances"),
    [
        (["قبضت المرتب 900", "دفعت منه 400 ايجار"], "800 900 100 -250"),
        (["withdrew 500 from HSBC", "paid internet 450 from it"], "350 400 100 -250"),
        (["how much is in CIB?", "withdrew 100 from it"], "400 900 0 -250"),
        (["salary 1200 into CIB", "moved 500 of it to HSBC"], "300 1400 800 -250"),
        (["groceries 60", "how much cash do I have?", "no, it's 200"], "200 900 100 -250"),
        (["lunch 20", "HSBC is at 600", "and CIB 70"], "280 600 70 -250"),
        (["transferred 50 from HSBC", "CIB"], "300 850 150 -250"),
        (["سحبت 200", "والعمولة 20"], "500 680 100 -250"),
        (["paid 100 off the card from HSBC", "paid the rest from HSBC"], "300 650 100 0"),
        (["moved 50 from HSBC to CIB", "no, the other way round"], "300 950 50 -250"),
        (["rent 500 from HSBC", "pharmacy 200 same account"], "300 200 100 -250"),
        (["clothes 80", "on the card"], "300 900 100 -330"),
        (["استلفت من سارة 100", "على CIB"], "300 900 200 -250"),
    ],
)
async def test_what_is_in_mind_finds_its_account(chat, turns, balances):
    await chat.tell("I have 300 in cash", "I have 900 in HSBC", "I have 100 in CIB", "I have a credit card, I owe 250")
    await chat.tell(*turns)
    assert [balance.removesuffix(".00") for balance in (await chat.balances()).values()] == balances.split()


@pytest.mark.parametrize(
    ("turns", "total"),
    [
        (["امبارح لحمة 500", "وفراخ 250"], "750"),
        (["yesterday meat 500", "chicken 250"], "500"),
        (["lunch 200 yesterday", "dinner 150 the same day"], "350"),
        (["بنزين 400", "غدا 100", "البنزين كان امبارح", "والغدا كمان"], "500"),
        (["taxi 50", "taxi 70", "the first one was 60", "the other one was yesterday"], "70"),
        (["خضار 100", "لحمة 500", "فراخ 250", "كله كان امبارح"], "850"),
    ],
)
async def test_a_day_reaches_the_entries_that_it_is_said_of(chat, turns, total):
    assert total in await chat.tell(*turns, "how much did I spend yesterday?")


async def test_the_other_of_two_accounts_is_shown(chat):
    assert "300" in await chat.tell(
        "I have 300 in cash", "I have 900 in HSBC", "how much is in HSBC?", "and the other one?"
    )


async def test_a_day_is_not_carried_into_a_new_session(chat):
    await chat.say("yesterday meat 500")
    chat.wait(hours=1)
    assert "250" in await chat.tell("and chicken 250", "how much did I spend today?")


async def test_a_musing_can_be_found_again(chat):
    await chat.say("not sure whether to sell my kayak")
    assert "sell my kayak" in await chat.say("/search kayak")


@pytest.mark.parametrize(
    ("question", "figure"),
    [
        ("which was my largest expense this month", "1,400"),
        ("income vs spending this month", "6,000"),
    ],
)
async def test_a_question_after_entries_is_no_correction(chat, question, figure):
    assert figure in await chat.tell("salary 6000", "shoes 1400", "tea 25", question)


async def test_another_thing_too_is_no_repeat(chat):
    await chat.tell("bread 20", "eggs too", "90")
    assert await chat.entries() == ["expense 20.00 EGP groceries", "expense 90.00 EGP groceries"]


@pytest.mark.parametrize(
    ("talk", "entries"),
    [
        (["the electricity bill came, 450", "paid it"], ["expense 450.00 EGP bills"]),
        (["لازم ادفع الايجار 4000", "دفعته"], ["expense 4000.00 EGP housing"]),
        (["thinking of buying shoes for 90 dollars", "bought them"], ["expense 90.00 USD shopping"]),
        (["lunch is 120", "paid it"], ["expense 120.00 EGP food"]),
        (["rent 4000", "paid it"], ["expense 4000.00 EGP housing"]),
        (["the electricity bill came, 450", "he paid it"], []),
        (["the electricity bill came, 450", "paid it?"], []),
        (["فاتورة الكهربا جت 450", "مدفعتهاش"], []),
        (["my food budget is 900", "paid it"], []),
    ],
)
async def test_what_was_only_in_mind_is_saved_once_it_is_paid(chat, talk, entries):
    await chat.tell(*talk)
    assert await chat.entries() == entries


@pytest.mark.parametrize("said", ["ميزانية السنة 60000", "budget 60000 for the year"])
async def test_a_budget_for_the_year_is_a_twelfth_a_month(chat, said):
    assert "5,000" in await chat.say(said)


@pytest.mark.parametrize(("said", "paid"), [("dinner 200*1.14", "228.00"), ("عشا 2*60+15", "135.00")])
async def test_arithmetic_that_is_written_out_is_worked_out(chat, said, paid):
    await chat.say(said)
    assert await chat.entries() == [f"expense {paid} EGP food"]


async def test_a_change_that_names_a_saved_sum_books_no_second_entry(chat):
    chat.agrees = False
    await chat.tell("spent 385 at Zorbo", "bread 20")
    chat.wait(hours=3)
    await chat.say("change the zorbo 385 to groceries")
    assert len(await chat.entries()) == 2


@pytest.mark.parametrize(
    ("turns", "sums"),
    [
        (["vet 700", "cat food 320", "litter 150", "vet was 750 and litter 130"], "750 320 130"),
        (["لبن 44", "بيض 160", "جبنة 75", "لا البيض 150 والجبنة 80"], "44 150 80"),
        (["lent Sara 400", "lent Mike 150", "no, Sara's was 450"], "450 150"),
        (["سلفت كريم 300", "سلفت ياسر 700", "لا كريم كانت 350"], "350 700"),
    ],
)
async def test_each_correction_lands_on_the_entry_that_it_names(chat, turns, sums):
    await chat.tell(*turns)
    assert [entry.split()[1].removesuffix(".00") for entry in await chat.entries()] == sums.split()


async def test_a_name_with_signs_in_it_is_kept_whole(chat):
    await chat.say("spent 50 on lunch at <b>Tom&Jo")
    assert "lunch at <b>Tom&Jo" in await chat.say("show my last expenses")
