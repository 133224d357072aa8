from datetime import date
from decimal import Decimal

import pytest

from ai.intents.accounts import CloseAccount, OpenAccount, ReopenAccount, SetCardTerms, ShowCard
from ai.intents.entries import RecordEntry, Undo
from ai.intents.plans import Remind
from ai.intents.questions import SetRate
from tests.bot.reminding import reminders_at
from tests.chat import on_both_databases

VISA = OpenAccount(type="card", name="Visa", balance=-4000, credit_limit=30000, statement_day=5, due_day=25)
COURSE = RecordEntry(amount=40, currency="USD", account="card", note="course", category="education")


async def test_a_cards_terms_move_no_money_and_can_be_undone(chat):
    assert "Available: 26,000 EGP" in await chat.do(VISA)
    await chat.do(SetCardTerms(credit_limit=10000))
    assert "Available: 6,000 EGP" in await chat.do(ShowCard())
    await chat.do(Undo())
    assert "Available: 26,000 EGP" in await chat.do(ShowCard())
    assert await chat.entries() == []


async def test_the_statement_leaves_out_later_purchases_and_falls_with_payments(chat):
    await chat.do(OpenAccount(type="bank", balance=9000))
    await chat.do(VISA)
    await chat.do(RecordEntry(amount=300, account="card", date=date(2026, 3, 5)))
    await chat.do(RecordEntry(amount=700, account="card"))
    await chat.do(RecordEntry(kind="transfer", amount=1000, to_account="card"))
    answer = await chat.do(ShowCard(what="due"))
    assert "(Thu 5 Mar): 3,300 EGP" in answer
    assert "Due: Wed 25 Mar" in answer


async def test_the_reminder_comes_before_the_due_day_with_what_is_to_pay(chat):
    await chat.do(VISA)
    (reminder,) = (await chat.export())["schedules"]
    assert reminder["next_due"] == "2026-03-22"
    chat.wait(days=11)
    assert "(Thu 5 Mar): 4,000 EGP" in await chat.do(Remind(id=reminder["id"]))


async def test_a_purchase_abroad_waits_for_a_rate_and_is_then_an_estimate(chat):
    await chat.do(VISA)
    assert "How much was Visa charged" in await chat.do(COURSE)
    assert await chat.entries() == []
    assert "an estimate for 40 USD" in await chat.do(SetRate(currency="USD", rate=50))
    assert await chat.entries() == ["expense 2000.00 EGP education"]


async def test_what_was_billed_is_no_estimate(chat):
    await chat.do(VISA)
    await chat.do(COURSE.model_copy(update={"billed": Decimal(2075)}))
    entry = (await chat.export())["transactions"][-1]
    assert (entry["amount"], entry["foreign_amount"], entry.get("estimated")) == ("2075.00", "40.00", None)


async def test_the_banks_message_replaces_the_estimate(chat):
    for intent in (VISA, SetRate(currency="USD", rate=50), COURSE):
        await chat.do(intent)
    await chat.do(RecordEntry(amount=2075, currency="EGP", account="card", note="UDEMY", fingerprint="f"))
    assert await chat.entries() == ["expense 2075.00 EGP education"]
    await chat.do(Undo())
    assert await chat.entries() == ["expense 2000.00 EGP education"]


async def test_a_statement_replaces_the_estimate(chat):
    for intent in (VISA, SetRate(currency="USD", rate=50), COURSE):
        await chat.do(intent)
    await chat.upload("visa.csv", b"Date,Description,Debit,Credit\n2026-03-11,ZORBO LTD,2075.00,", caption="Visa")
    assert await chat.entries() == ["expense 2075.00 EGP education"]
    assert (await chat.export())["transactions"][-1]["foreign_amount"] == "40.00"


async def test_a_statement_may_have_hijri_dates(chat):
    await chat.upload("bank.csv", b"Date,Details,Amount\n1447/07/23,Tea,-4\n1447/07/24,Bus,-5")
    assert [one["date"] for one in (await chat.export())["transactions"]] == ["2026-01-12", "2026-01-13"]


async def test_a_card_opened_after_its_due_day_is_not_late(chat):
    chat.wait(days=17)
    await chat.do(VISA)
    assert "Due: Sat 25 Apr" in await chat.do(ShowCard(what="due"))


@on_both_databases
async def test_a_closed_card_reminds_nobody_until_it_is_reopened(chat):
    await chat.do(VISA)
    await chat.do(CloseAccount(account="Visa"))
    assert "Visa" not in await chat.say("/recurring")
    assert await reminders_at(chat, "2026-03-22T12:00") == []
    await chat.do(ReopenAccount(account="Visa"))
    (reminder,) = await reminders_at(chat, "2026-03-23T12:00")
    assert "(Thu 5 Mar): 4,000 EGP" in reminder


@pytest.mark.parametrize("said", ["نون 230 بالماستركارد", "shoes 230 on the mastercard"])
async def test_a_card_is_known_by_the_network_in_its_name(chat, said):
    for name in ("فيزا الراجحي", "ساب ماستركارد"):
        await chat.do(OpenAccount(type="card", name=name, balance=0))
    await chat.say(said)
    assert await chat.balances() == {"فيزا الراجحي": "0.00", "ساب ماستركارد": "-230.00"}
