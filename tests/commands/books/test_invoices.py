from datetime import date
from decimal import Decimal

from ai.intents.debts import RecordDebt
from ai.intents.entries import CorrectEntry, DeleteEntry, RecordEntry
from ai.intents.invoices import MoveInvoice, SendInvoice, ShowInvoices
from tests.chat import Chat

LOGO = SendInvoice(person="Acme", amount=5000, note="logo", date=date(2026, 2, 1), due=date(2026, 3, 1))


async def owed(chat):
    return [debt["balance"] for debt in (await chat.export())["debts"]]


async def test_an_invoice_is_income_only_once_it_is_paid(chat):
    await chat.do(LOGO)
    assert (await chat.balances(), await owed(chat)) == ({}, ["5000.00"])
    await chat.do(RecordDebt(direction="repaid_by_them", person="Acme", amount=2000))
    await chat.do(RecordEntry(kind="income", amount=3500, payee="Acme"))
    assert [one for one in await chat.entries() if "income" in one] == [
        "income 2000.00 EGP business",
        "income 3500.00 EGP business",
    ]
    assert (await chat.balances(), await owed(chat)) == ({"Cash": "5500.00"}, ["0.00"])


async def test_the_debt_follows_a_payment_that_is_corrected_or_deleted(chat):
    await chat.do(LOGO)
    await chat.do(RecordDebt(direction="repaid_by_them", person="Acme", amount=2000))
    await chat.do(CorrectEntry(amount=1500))
    assert await owed(chat) == ["3500.00"]
    await chat.do(DeleteEntry())
    assert await owed(chat) == ["5000.00"]


async def test_a_payment_settles_the_invoice_of_its_sum_and_the_older_stays_late(chat):
    await chat.do(LOGO)
    await chat.do(SendInvoice(person="Acme", amount=800, note="cards", due=date(2026, 4, 1)))
    await chat.do(SendInvoice(person="Nile", amount=900, due=date(2026, 4, 1)))
    await chat.do(RecordDebt(direction="repaid_by_them", person="Acme", amount=800))
    late = await chat.do(ShowInvoices(late=True))
    assert "Acme · 5,000 EGP · logo" in late
    assert "Nile" not in late
    assert "Acme: billed 5,800 EGP, settled 800 EGP, open 5,000 EGP" in await chat.do(ShowInvoices())


async def test_a_clients_loan_is_repaid_as_a_loan(chat):
    await chat.do(LOGO)
    await chat.do(RecordDebt(direction="lent", person="Acme", amount=300))
    await chat.do(RecordDebt(direction="repaid_by_them", person="Acme", amount=300))
    assert not [one for one in await chat.entries() if "income" in one]


async def test_one_sum_pays_an_invoice_and_then_a_loan(chat):
    await chat.do(LOGO)
    await chat.do(RecordDebt(direction="lent", person="Acme", amount=120))
    await chat.do(RecordDebt(direction="repaid_by_them", person="Acme", amount=5120))
    assert [one for one in await chat.entries() if "income" in one] == ["income 5000.00 EGP business"]
    assert (await chat.balances(), await owed(chat)) == ({"Cash": "5000.00"}, ["0.00"])


async def test_a_foreign_invoice_is_income_of_what_it_came_to_and_restores_so(chat, assistant):
    await chat.say("open a bank account called Monzo with 1000 GBP")
    await chat.do(SendInvoice(person="Verlag", amount=1200, currency="EUR"))
    await chat.do(RecordDebt(direction="repaid_by_them", person="Verlag", amount=600, billed=Decimal("508.20")))
    await chat.say("/export json")
    other = Chat(assistant)
    await other.upload("daftar.json", chat.answers[-1].file.content)
    for books in (chat, other):
        assert (await books.balances(), await books.debts()) == ({"Monzo": "1508.20"}, {"Verlag": "600.00"})
        assert "income 508.20 GBP business" in await books.entries()


async def test_an_invoice_gets_a_new_due_day_or_more_time(chat):
    await chat.do(SendInvoice(person="Acme", amount=50, due=date(2026, 3, 20)))
    await chat.do(SendInvoice(person="Nile", amount=70, due=date(2026, 3, 21)))
    assert "Acme · 50 EGP · Due: Fri 3 Apr" in await chat.do(MoveInvoice(person="Acme", later_by=14))
    await chat.do(MoveInvoice(person="Nile", due=date(2026, 3, 12)))
    chat.wait(days=2)
    assert "Nile" in await chat.do(ShowInvoices(late=True))
    await chat.say("/undo")
    assert "No invoice is late" in await chat.do(ShowInvoices(late=True))


async def test_one_foreign_payment_of_an_invoice_and_a_loan_reaches_the_account_once(chat):
    await chat.say("open a bank account called CIB with 1000")
    await chat.do(SendInvoice(person="Verlag", amount=600, currency="EUR"))
    await chat.do(RecordDebt(direction="they_owe", person="Verlag", amount=100, currency="EUR"))
    await chat.do(RecordDebt(direction="repaid_by_them", person="Verlag", amount=700, billed=35000, account="CIB"))
    assert (await chat.balances(), await chat.debts()) == ({"CIB": "36000.00"}, {})
    assert "income 30000.00 EGP business" in await chat.entries()


async def test_an_invoice_is_not_taken_for_the_banks_message_of_its_payment(chat):
    await chat.say("open a bank account with 1000")
    await chat.do(SendInvoice(person="Acme", amount=80))
    await chat.do(RecordEntry(kind="income", amount=80, note="Acme", fingerprint="of a bank's message"))
    assert (await chat.balances(), await chat.debts()) == ({"Bank": "1080.00"}, {})
