async def test_an_amount_is_converted_at_the_latest_rate_with_its_date(chat):
    await chat.tell("the dollar is 48", "changed 100 dollars for 5000")
    chat.wait(days=1)

    assert await chat.say("250 usd in egp?") == "250 USD is 12,500 EGP, at 1 USD = 50 EGP (yesterday)"
    assert len(await chat.entries()) == 1


async def test_two_rates_lead_through_a_third_currency(chat):
    await chat.tell("the dollar is 52", "the riyal is 13")

    assert "80 USD is 320 SAR" in await chat.say("how much is 80 dollars in riyals?")


async def test_no_rate_is_invented(chat):
    assert "ليس عندي سعر USD" in await chat.say("بكام الدولار؟")

    await chat.say("الدولار ب 50")
    assert "50 EGP" in await chat.say("بكام الدولار؟")


async def test_a_rate_above_one_is_the_price_of_the_dearer_currency(chat):
    await chat.say("/currency SAR")

    assert "500 SAR changed for 6,500 EGP" in await chat.say("changed 500 riyals to Egyptian pounds at 13")
    assert "375 SAR changed for 100 USD" in await chat.say("changed 375 riyals to dollars at 3.75")
