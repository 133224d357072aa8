import pytest

from ai.intents.accounts import OpenAccount
from ai.intents.entries import Exchange, Undo
from ai.intents.questions import SetRate, ShowNetWorth
from tests.chat import on_both_databases


@pytest.fixture
async def saver(chat):
    await chat.do(OpenAccount(type="cash", balance=1000))
    await chat.do(OpenAccount(type="bank", balance=300, currency="USD"))
    return chat


@pytest.mark.parametrize(
    ("exchange", "pounds", "dollars"),
    [
        (Exchange(amount=100, currency="USD", received=5000), "6000.00", "200.00"),
        (Exchange(amount=100, currency="USD", rate="50.5"), "6050.00", "200.00"),
        (Exchange(received=10, received_currency="USD", rate=50), "500.00", "310.00"),
        (Exchange(amount=500, received_currency="USD", rate=50), "500.00", "310.00"),
    ],
)
async def test_an_exchange_moves_both_currencies(saver, exchange, pounds, dollars):
    await saver.do(exchange)
    assert await saver.balances() == {"Cash": pounds, "Bank USD": dollars}


async def test_no_rate_is_invented(saver):
    worth = await saver.do(ShowNetWorth())
    assert "net worth is" not in worth
    assert "• 1,000 EGP\n• 300 USD" in worth
    assert "net worth is 16,000 EGP" in await saver.say("50")


@on_both_databases
async def test_net_worth_uses_the_latest_rate_and_shows_its_date(saver):
    await saver.do(Exchange(amount=100, currency="USD", received=5000))
    saver.wait(days=1)
    await saver.do(SetRate(currency="USD", rate=52))
    assert "16,400 EGP" in await saver.do(ShowNetWorth())
    await saver.do(Undo())
    worth = await saver.do(ShowNetWorth(currency="USD"))
    assert "320 USD" in worth
    assert "1 USD = 50 EGP (yesterday)" in worth


async def test_net_worth_is_converted_through_a_third_currency(saver):
    await saver.do(SetRate(currency="USD", rate=50))
    await saver.do(SetRate(currency="EUR", rate=40))
    assert "net worth is 400 EUR" in await saver.do(ShowNetWorth(currency="EUR"))


async def test_an_amount_is_converted_at_the_latest_rate_with_its_date(chat):
    await chat.tell("the dollar is 48", "changed 100 dollars for 5000")
    chat.wait(days=1)

    assert await chat.say("250 usd in egp?") == "250 USD is 12,500 EGP, at 1 USD = 50 EGP (yesterday)"
    assert len(await chat.entries()) == 1


async def test_an_amount_is_converted_through_a_third_currency(chat):
    await chat.tell("the dollar is 52", "the riyal is 13")

    assert "80 USD is 320 SAR" in await chat.say("how much is 80 dollars in riyals?")


async def test_a_rate_that_is_not_known_is_asked_for(chat):
    assert "4,400 EGP" in await chat.tell("how much is 80 euros in pounds", "55")
    assert "كم سعر 1 دولار" in await chat.say("بكام الدولار؟")

    await chat.say("الدولار ب 50")
    assert "50 ج.م" in await chat.say("بكام الدولار؟")


async def test_a_rate_above_one_is_the_price_of_the_dearer_currency(chat):
    await chat.say("/currency SAR")

    assert "Changed 500 SAR for 6,500 EGP" in await chat.say("changed 500 riyals to Egyptian pounds at 13")
    assert "Changed 375 SAR for 100 USD" in await chat.say("changed 375 riyals to dollars at 3.75")
