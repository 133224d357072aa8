import pytest

from ai.intents.accounts import OpenAccount
from ai.intents.entries import RecordEntry
from tests.chat import on_both_databases
from tests.commands.files.books import open_account, spend, statement

CHARGE = "Your card ending 4410 was charged EGP {} at ZED STORES. Available balance EGP {}"


@on_both_databases
async def test_a_typed_entry_stands_for_one_message(chat):
    await spend(chat, 90, "socks")
    assert "already have" in await chat.say(CHARGE.format(90, 500))
    assert "already have" in await chat.say(CHARGE.format(90, 500))
    await chat.say(CHARGE.format(90, 410))
    assert len(await chat.entries()) == 2


async def test_an_imported_row_stands_for_one_message(chat):
    await chat.upload("a.csv", statement("2026-03-11,ZED STORES,-90"))
    await chat.tell(CHARGE.format(90, 500), CHARGE.format(90, 410))
    assert len(await chat.entries()) == 2


async def test_one_reference_is_one_payment_but_its_reversal_is_booked(chat):
    await chat.say("Your account 4410 was debited with EGP 75.00 at ZED. Ref No 99120034")
    await chat.say("Dear customer, you paid EGP 75 at ZED STORES, reference: 99120034")
    await chat.say("EGP 75.00 was refunded to your account 4410 by ZED. Ref No 99120034")
    assert [entry.split()[0] for entry in await chat.entries()] == ["expense", "refund"]


async def test_a_repayment_told_by_the_bank_and_by_the_card_is_one(chat):
    await open_account(chat, "CIB", balance=900, digits="4410")
    await open_account(chat, "Gold", "card", -300, digits="5521")
    await chat.say("EGP 300.00 was debited from your account 4410 for a transfer to card **5521")
    await chat.say("We have received EGP 300.00 for your card ending 5521 on 11/03/2026 10:00")
    assert await chat.balances() == {"CIB": "600.00", "Gold": "0.00"}


@pytest.mark.parametrize(
    "message",
    [
        "Outgoing transfer\nFrom: **4410\nTo: **7730\nAmount: EGP 200.00",
        "حوالة واردة\nإلى حساب: **7730\nمن: 4410\nمبلغ: 200.00 EGP",
    ],
)
async def test_a_move_between_own_accounts_is_a_transfer(chat, message):
    await open_account(chat, "CIB", digits="4410")
    await open_account(chat, "QNB", digits="7730")
    await chat.say(message)
    assert await chat.balances() == {"CIB": "-200.00", "QNB": "200.00"}


async def test_a_balance_that_differs_is_said_once_and_holds_as_of_its_message(chat):
    await open_account(chat, "CIB", balance=1000, digits="4410")
    assert "bank says" not in await chat.say(CHARGE.format(100, 900))
    assert "bank says CIB has 700 EGP" in await chat.say(CHARGE.format(50, 700))
    assert "bank says" not in await chat.say(CHARGE.format(20, 680))
    await chat.do(RecordEntry(amount=5))
    await chat.press("Set it to 700 EGP", under=-3)
    assert await chat.balances() == {"CIB": "675.00"}


async def test_a_message_goes_to_the_account_named_beside_its_number_and_a_tap_teaches_the_number(chat):
    await chat.do(OpenAccount(type="bank", name="الراجحي", balance=1000))
    await chat.do(OpenAccount(type="card", name="الاهلي", balance=0))
    bought = "شراء انترنت\nبطاقة:{}\nمبلغ:{} EGP\nلدى:{}\nفي:11/03/26 09:20"
    await chat.say(bought.format("7752;فيزا الأهلي", 180, "FLYNAS"))
    await chat.say(bought.format("9021", 7, "النادي الأهلي"))
    assert await chat.balances() == {"الراجحي": "993.00", "الاهلي": "-180.00"}
    await chat.press("الاهلي", under=-2)
    await chat.say(bought.format("9021", 13, "NOON"))
    assert await chat.balances() == {"الراجحي": "1000.00", "الاهلي": "-200.00"}


async def test_money_from_a_debtor_offers_to_be_their_repayment(chat):
    await chat.tell("open a bank account with 1000", "سلفت ماجد 80")
    await chat.say("حوالة داخلية واردة\nمبلغ:EGP 80\nالى:3308\nمن:ماجد عبدالله الغامدي\nفي:11/03/26 09:20")
    await chat.press("هذا سداد من ماجد")
    assert await chat.debts() == {}
