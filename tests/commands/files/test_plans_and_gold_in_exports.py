"""Cards, instalments, gold, invoices and trips are in the exports."""

import json
from datetime import date

from beancount import loader

from ai.intents.accounts import OpenAccount
from ai.intents.debts import RecordDebt
from ai.intents.entries import RecordEntry, StartTrip
from ai.intents.files import Export
from ai.intents.instalments import BuyOnInstalments, PayInstalment, ShowInstalments
from ai.intents.invoices import SendInvoice, ShowInvoices
from ai.intents.plans import ListRecurring, SetBudget, ShowBudgets
from ai.intents.wealth import OwnGold, RemindOfZakat, SetGoldPrice, ShowGold, ShowZakat, TradeGold
from tests.chat import Chat, on_both_databases

LIFE = [
    OpenAccount(type="bank", balance=90000),
    OpenAccount(type="card", balance=0, credit_limit=9000, due_day=25),
    StartTrip(name="Dubai"),
    SetBudget(tag="dubai", amount=20000),
    RecordEntry(amount=40, currency="USD", billed=2075),
    BuyOnInstalments(amount=12000, down=2000, monthly=1100, months=10, lender="valU", note="fridge"),
    PayInstalment(),
    OwnGold(grams=7, karat=18),
    TradeGold(grams=10, amount=42000),
    SetGoldPrice(amount=4500),
    RemindOfZakat(date=date(2026, 2, 18)),
    SendInvoice(person="Acme", amount=5000, due=date(2026, 4, 1)),
    RecordDebt(direction="repaid_by_them", person="Acme", amount=2000),
]
QUESTIONS = [ShowInstalments(), ShowGold(), ShowZakat(), ShowInvoices(), ShowBudgets(), ListRecurring()]


@on_both_databases
async def test_cards_instalments_gold_and_invoices_restore_and_pass_an_audit(assistant):
    first, second = Chat(assistant), Chat(assistant)
    for intent in LIFE:
        await first.do(intent)
    await second.upload("books.json", json.dumps(await first.export()).encode())
    for intent in [RecordEntry(amount=5, account="card"), *QUESTIONS]:
        assert await second.do(intent) == await first.do(intent)
    await second.do(Export(format="beancount"))
    assert loader.load_string(second.answers[-1].file.content.decode())[1] == []
    await second.do(Export(format="xlsx"))
    assert second.answers[-1].file.content
