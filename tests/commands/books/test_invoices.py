from datetime import date

from ai.intents.debts import RecordDebt
from ai.intents.entries import CorrectEntry, DeleteEntry, RecordEntry
from ai.intents.invoices import SendInvoice, ShowInvoices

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
