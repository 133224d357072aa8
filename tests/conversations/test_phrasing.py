"""Everyday ways to say an entry, correct it and ask about it, judged by the books and the replies."""

import pytest


async def saved(chat, *texts):
    """Each entry as "expense 45.00 transport 03-11"."""
    await chat.tell(*texts)
    entries = (await chat.export())["transactions"]
    return [f"{one['kind']} {one['amount']} {one['category']} {one['date'][5:]}" for one in entries]


@pytest.mark.parametrize(
    ("text", "days"),
    [
        ("دفعت 300 الشهر اللي فات كهربا", ["02-28"]),
        ("shoes 900 last week", ["03-06"]),
        ("last week lunch 80 and taxi 40", ["03-06", "03-06"]),
        ("دفعت ايجار الشهر اللي فات 3000", ["03-11"]),
        ("paid last month's rent 3000", ["03-11"]),
        ("paid 3000 rent for february", ["03-11"]),
        ("lunch 15 yesterday and 12 today", ["03-10", "03-11"]),
    ],
)
async def test_a_past_period_dates_an_entry_unless_it_is_what_was_paid_for(chat, text, days):
    assert [entry.split()[-1] for entry in await saved(chat, text)] == days


@pytest.mark.parametrize(
    ("text", "amounts"),
    [
        ("at 8:30 bought lunch for 25", ["25.00"]),
        ("الساعة 5 دفعت 30 نتفليكس", ["30.00"]),
        ("جبت تلات قمصان ب 1500 الساعة 5", ["1500.00"]),
        ("paid 300 for 1 kg meat", ["300.00"]),
        ("two cinema tickets, 360 total", ["360.00"]),
        ("three shirts 120 near work", ["120.00"]),
        ("2x coffee 9", ["9.00"]),
        ("تلات قمصان مية من كارفور", ["100.00"]),
        ("rent 5000 on 5", ["5000.00"]),
        ("a bag 650 and a mouse 275, both yesterday", ["650.00", "275.00"]),
        ("دفعت 120 بنزين 92", ["120.00"]),
        ("دفعت 120 ارانب", ["120.00"]),
        ("دفعت مية على 2 قهوة", ["100.00"]),
        ("uber there 12 uber back 15", ["12.00", "15.00"]),
        ("split dinner with Sam, my half was 40", ["40.00"]),
    ],
)
async def test_hours_counts_and_shares_are_told_from_the_sum(chat, text, amounts):
    assert [entry.split()[1] for entry in await saved(chat, text)] == amounts


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("بعت لماما 500", "expense"),
        ("بعتلها 400", "expense"),
        ("بعت الموبايل لاحمد ب 3000", "income"),
        ("بعت لزبون 400", "income"),
        ("اوردر طلبات 180", "expense"),
        ("الكهربا جت 600 ودفعتها", "expense"),
        ("عم صابر البواب خد شهريته 250", "expense"),
        ("Target 58", "expense"),
        ("got 120 from airbnb", "income"),
        ("اتعاب النجار 400", "expense"),
    ],
)
async def test_a_word_with_two_senses_is_read_by_its_company(chat, text, kind):
    assert [entry.split()[0] for entry in await saved(chat, text)] == [kind]


LUNCH, TAXI = "expense 120.00 food 03-11", "expense 45.00 transport 03-11"


@pytest.mark.parametrize(
    ("text", "entries"),
    [
        ("yesterday", ["expense 45.00 transport 03-10", LUNCH]),
        ("that was last week", ["expense 45.00 transport 03-06", LUNCH]),
        ("45 -> 54", [LUNCH, "expense 54.00 transport 03-11"]),
        ("the first one was 130", ["expense 130.00 food 03-11", TAXI]),
        ("الاولانية 130", ["expense 130.00 food 03-11", TAXI]),
        ("I didn't pay that", [LUNCH]),
        ("مدفعتهاش", [LUNCH]),
        ("undo the last 2", []),
        ("delete the 120 and the 45", []),
        ("امسح lunch و taxi", []),
        ("delete the 45 and the 7", [LUNCH, TAXI]),
        ("I didn't pay the rent", [LUNCH, TAXI]),
        ("delete all", [LUNCH, TAXI]),
    ],
)
async def test_a_few_words_after_an_entry_amend_it(chat, text, entries):
    assert sorted(await saved(chat, "lunch 120", "taxi 45", text)) == sorted(entries)


async def test_the_means_alone_moves_the_last_entry(chat):
    await chat.tell("open a cash account with 100", "open a bank account with 500", "تاكسي 45", "بالفيزا")
    assert await chat.balances() == {"Cash": "100.00", "Bank": "455.00"}


@pytest.mark.parametrize(
    ("question", "shown", "left_out"),
    [
        ("last 7 days", ["195"], "3,000"),
        ("coffee this month", ["30"], "150"),
        ("how much on food and transport", ["150", "45"], "195"),
        ("صرفت كام على الاكل والمواصلات", ["150", "45"], "195"),
        ("how much apart from food", ["45"], "150"),
        ("صرفت كام من غير المواصلات", ["150"], "45"),
        ("expenses over 100", ["120", "3,000"], "45"),
        ("المصاريف اللي فوق 100 الشهر ده", ["120"], "3,000"),
        ("total ever", ["3,195"], "month"),
        ("average ever", ["3,195", "37 days"], "month"),
        ("قولي حساب امبارح", ["30"], "120"),
        ("كده بقوا كام", ["165"], "195"),
    ],
)
async def test_a_question_is_narrowed_as_it_says(chat, question, shown, left_out):
    reply = await chat.tell("rent 3000 on feb 3", "coffee 30 yesterday", "lunch 120", "taxi 45", question)
    assert all(figure in reply for figure in shown)
    assert left_out not in reply


async def test_a_filter_carries_on_from_the_last_question(chat):
    assert "45" in await chat.tell("rent 3000", "taxi 45", "how much did I spend?", "and without rent?")


@pytest.mark.parametrize(
    "text", ["cash 500 bank 3000", "I have 500 cash and 3000 in the bank", "معايا 500 كاش و 3000 في البنك"]
)
async def test_two_balances_in_one_breath_open_two_accounts(chat, text):
    await chat.say(text)
    assert sorted((await chat.balances()).values()) == ["3000.00", "500.00"]


@pytest.mark.parametrize(
    ("text", "balances"),
    [
        ("paid the card in full", ["100.00", "200.00", "0.00"]),
        ("حولت كل الكاش للبنك", ["0.00", "600.00", "-300.00"]),
        ("سحبت 50 والعمولة 5", ["145.00", "450.00", "-300.00"]),
    ],
)
async def test_a_transfer_may_be_of_everything_or_have_a_fee(chat, text, balances):
    await chat.tell("I have 100 in cash", "open a bank account with 500", "add a credit card, I owe 300", text)
    assert list((await chat.balances()).values()) == balances


@pytest.mark.parametrize("text", ["actually Ali's was 550", "سلفة Ali كانت 550"])
async def test_a_loan_is_corrected_by_its_name(chat, text):
    await chat.tell("lent Ali 500", "borrowed 300 from Mona", text)
    assert [debt["balance"] for debt in (await chat.export())["debts"]] == ["550.00", "-300.00"]


@pytest.mark.parametrize(
    ("turns", "entries"),
    [
        (["45 and lunch 120"], [TAXI, LUNCH]),
        (["45 والغدا 120"], [TAXI, LUNCH]),
        (["sorry it was lunch", "120"], [LUNCH]),
        (["lunch actually, 120"], [LUNCH]),
        (["40 or 45"], []),
    ],
)
async def test_an_answer_may_bring_more_with_it(chat, turns, entries):
    assert await saved(chat, "paid for a taxi", *turns) == entries


@pytest.mark.parametrize("turns", [["the second one", "call it Nest", "70"], ["التاني", "سميه Nest", "70"]])
async def test_an_account_is_named_while_it_is_being_opened(chat, turns):
    await chat.tell("open an account", *turns)
    (account,) = (await chat.export())["accounts"]
    assert (account["type"], account["name"], account["balance"]) == ("bank", "Nest", "70.00")


@pytest.mark.parametrize(
    "text",
    [
        "اخويا قبض 20 الف",
        "جوزي حجز فندق ب 900",
        "خالد نزله بونص 900",
        "الموبايل ده ب 15 الف",
        "اللحمة دلوقتي ب 400",
        "اللحمة وصلت ل 400",
        "الكيلو بقى ب 40",
        "البنزين هيغلى 2 جنيه",
        "rent dropped to 900",
        "صاحبي هو اللي حاسب على القهوة 90",
        "ما اشتريت الدفاية، طلعت ب 95",
        "time to get shoes for 900",
    ],
)
async def test_another_persons_deed_and_a_price_save_nothing(chat, text):
    assert await saved(chat, text) == []


@pytest.mark.parametrize("text", ["ابني درس انجليزي 200", "الغدا جه ب 200", "dinner came to 200"])
async def test_their_lookalikes_are_saved(chat, text):
    assert [entry.split()[:2] for entry in await saved(chat, text)] == [["expense", "200.00"]]


@pytest.mark.parametrize("text", ["I need 200 in cash", "محتاج 200 كاش ضروري"])
async def test_wanting_cash_opens_no_account(chat, text):
    await chat.say(text)
    assert await chat.balances() == {}


@pytest.mark.parametrize("text", ["a 2000 limit on my visa please", "transfer limit 9000"])
async def test_a_banks_limit_is_no_budget(chat, text):
    await chat.say(text)
    assert (await chat.export())["budgets"] == []


@pytest.mark.parametrize("turns", [["I want a budget", "food 2000"], ["/budgets food 2000"], ["/budgets الأكل ٢٠٠٠"]])
async def test_a_budget_takes_its_category_with_its_sum(chat, turns):
    await chat.tell(*turns)
    assert [(one["category"], one["amount"]) for one in (await chat.export())["budgets"]] == [("food", "2000.00")]


@pytest.mark.parametrize(
    ("turns", "debt"),
    [
        (["دفعت 400 لعصام", "لا دي سلفة هيرجعها"], ("عصام", "400.00")),
        (["got 90 from Sara", "that was a loan"], ("Sara", "-90.00")),
    ],
)
async def test_an_entry_may_turn_out_to_be_a_loan(chat, turns, debt):
    await chat.tell(*turns)
    books = await chat.export()
    assert [(one["person"], one["balance"]) for one in books["debts"]] == [debt]
    assert [entry["kind"] for entry in books["transactions"]] == ["loan"]


@pytest.mark.parametrize(
    ("currency", "text", "category"),
    [("USD", "gas 40", "transport"), ("USD", "gas bill 40", "bills"), ("EGP", "gas 40", "bills")],
)
async def test_gas_is_fuel_for_those_who_pay_in_dollars(chat, currency, text, category):
    assert await saved(chat, f"/currency {currency}", text) == [f"expense 40.00 {category} 03-11"]


async def test_overall_drops_the_category_of_the_last_question(chat):
    assert "165" in await chat.tell("lunch 120", "taxi 45", "how much on food?", "and overall?")


async def test_a_cards_last_digits_choose_it(chat):
    await chat.tell("add a credit card called Gold, I owe 0", "add a credit card called Blue ending in 4417, I owe 0")
    await chat.say("paid 80 for lunch with card 4417")
    (entry,) = [one for one in (await chat.export())["transactions"] if one["kind"] == "expense"]
    assert (entry["account"], entry["note"]) == ("Blue", "lunch")


async def test_a_deed_that_names_its_own_thing_is_not_more_of_the_last(chat):
    assert await saved(chat, "كرك 6", "وعبيت بنزين ب 80") == [
        "expense 6.00 food 03-11",
        "expense 80.00 transport 03-11",
    ]


@pytest.mark.parametrize("text", ["keep the whole household under 900 a month", "ميزانية البيت كله 900"])
async def test_a_budget_for_the_whole_household_is_the_overall_one(chat, text):
    await chat.say(text)
    assert [one["category"] for one in (await chat.export())["budgets"]] == [None]


@pytest.mark.parametrize("text", ["budget for the whole rent 900", "ميزانية الايجار كله 900"])
async def test_a_budget_for_the_whole_rent_is_for_housing(chat, text):
    await chat.say(text)
    assert [one["category"] for one in (await chat.export())["budgets"]] == ["housing"]


async def test_an_entry_may_be_axed(chat):
    assert await saved(chat, "lunch 50", "axe that") == []
