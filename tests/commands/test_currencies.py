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
    assert "net worth is 1,000 EGP" in worth
    assert "no rate for USD" in worth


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


async def test_a_rate_leads_through_a_third_currency(saver):
    await saver.do(SetRate(currency="USD", rate=50))
    await saver.do(SetRate(currency="EUR", rate=40))
    assert "net worth is 400 EUR" in await saver.do(ShowNetWorth(currency="EUR"))
