from datetime import date

from ai.intents.accounts import OpenAccount
from ai.intents.debts import RecordDebt
from ai.intents.entries import Undo
from ai.intents.questions import ShowNetWorth, ShowToday
from ai.intents.wealth import OwnGold, RemindOfZakat, SetGoldPrice, ShowGold, ShowZakat, TradeGold


async def holdings(chat):
    return {one["karat"]: one["grams"] for one in (await chat.export())["holdings"]}


async def test_gold_is_no_spending_and_is_valued_at_the_last_price(chat):
    await chat.do(OpenAccount(type="cash", balance=100000))
    await chat.do(TradeGold(grams=10, amount=42000))
    await chat.do(OwnGold(grams=7, karat=18))
    assert "125,200 EGP" in await chat.do(ShowNetWorth())
    await chat.do(TradeGold(side="sold", grams=4, karat=21, gram_price=4900))
    answer = await chat.do(ShowGold())
    assert "worth 58,800 EGP" in answer
    assert "gained 4,200 EGP" in answer
    assert (await holdings(chat), await chat.balances()) == ({21: "6.000", 18: "7.000"}, {"Cash": "77600.00"})


async def test_no_more_is_sold_than_is_held(chat):
    await chat.do(OwnGold(grams=5))
    assert "only 5 g" in await chat.do(TradeGold(side="sold", grams=8, amount=40000))


async def test_gold_that_is_told_again_is_asked_about(chat):
    await chat.do(OwnGold(grams=5))
    await chat.do(OwnGold(grams=8))
    await chat.press("It is all I have")
    assert await holdings(chat) == {21: "8.000"}
    await chat.do(Undo())
    assert await holdings(chat) == {21: "5.000"}


async def test_zakat_asks_for_the_price_and_shows_its_working(chat):
    await chat.do(OpenAccount(type="bank", balance=500000))
    await chat.do(OpenAccount(type="card", balance=-20000))
    await chat.do(RecordDebt(direction="they_owe", person="Ali", amount=10000))
    await chat.do(OwnGold(grams=10, karat=24))
    assert "price of a gram" in await chat.do(ShowZakat())
    answer = await chat.do(SetGoldPrice(amount=5000, karat=24, answers=True))
    assert "about 13,500 EGP: 2.5% of 540,000 EGP" in answer
    assert "Scholars differ" in answer


async def test_below_the_nisab_its_value_is_shown(chat):
    await chat.do(OpenAccount(type="bank", balance=1000))
    await chat.do(SetGoldPrice(amount=4200))
    answer = await chat.do(ShowZakat())
    assert "no zakat is due" in answer
    assert "408,000 EGP" in answer


async def test_the_reminder_keeps_to_its_hijri_day(chat):
    assert "22 Ramadan 1447" in await chat.do(ShowToday())
    assert "1 Ramadan 1448 AH (8 February 2027)" in await chat.do(RemindOfZakat(date=date(2026, 2, 18)))
