from datetime import date

import pytest

from ai.intents.debts import RecordDebt, SplitBill
from ai.intents.entries import CorrectEntry, DeleteEntry, EntryRef, RecordEntry, Undo
from ai.intents.questions import Query, Selection
from tests.chat import on_both_databases


async def test_an_amount_is_raised_or_lowered_but_not_to_nothing(chat):
    await chat.say("lunch 100")
    await chat.do(CorrectEntry(change=15))
    await chat.do(CorrectEntry(change=-5))
    assert "changed nothing" in await chat.do(CorrectEntry(change=-110))
    assert await chat.entries() == ["expense 110.00 EGP food"]


@pytest.mark.parametrize(
    ("correction", "owed", "cash"),
    [
        (CorrectEntry(kind="lent", person="Omar"), "700.00", "-700.00"),
        (CorrectEntry(kind="borrowed", person="Omar"), "300.00", "-300.00"),
        (CorrectEntry(kind="refund"), "500.00", "-300.00"),
        (CorrectEntry(kind="transfer", to_account="bank"), "500.00", "-700.00"),
    ],
)
async def test_an_expense_becomes_another_kind(chat, correction, owed, cash):
    await chat.tell("lent Omar 500", "lunch 200")
    await chat.do(correction)
    assert (await chat.debts(), (await chat.balances())["Cash"]) == ({"Omar": owed}, cash)
    assert "expense 200.00 EGP food" not in await chat.entries()


async def test_income_becomes_a_repayment_of_whoever_is_then_named(chat):
    await chat.say("lent Omar 500")
    await chat.do(RecordEntry(kind="income", amount=200))
    await chat.do(CorrectEntry(kind="repayment"))
    await chat.press("Omar")
    assert (await chat.debts(), await chat.balances()) == ({"Omar": "300.00"}, {"Cash": "-300.00"})


async def test_a_loan_becomes_an_expense(chat):
    await chat.do(RecordDebt(direction="lent", person="Omar", amount=500))
    await chat.do(CorrectEntry(kind="expense", category="gifts"))
    assert (await chat.debts(), await chat.entries()) == ({}, ["expense 500.00 EGP gifts"])


async def test_a_loan_and_a_transfer_are_turned_round(chat):
    await chat.do(RecordDebt(direction="lent", person="Omar", amount=500))
    await chat.do(CorrectEntry(reverse=True))
    await chat.do(RecordEntry(kind="transfer", amount=50, account="cash", to_account="bank"))
    await chat.do(CorrectEntry(reverse=True))
    assert (await chat.debts(), await chat.balances()) == ({"Omar": "-500.00"}, {"Cash": "550.00", "Bank": "-50.00"})


@on_both_databases
async def test_a_split_is_found_by_its_bill_and_changed_whole_at_any_time(chat):
    await chat.do(SplitBill(amount=300, people=["Ali", "Omar"], note="dinner", category="food"))
    chat.wait(days=3)
    await chat.say("taxi 20")
    await chat.do(CorrectEntry(target=EntryRef(amount=300), change=300))
    assert await chat.debts() == {"Ali": "200.00", "Omar": "200.00"}
    await chat.do(DeleteEntry(target=EntryRef(words="dinner")))
    assert await chat.entries() == ["expense 20.00 EGP transport"]


@pytest.mark.parametrize("saved", [0, 2, 7])
async def test_everything_from_a_shop_goes_to_a_new_category_from_now_on_too(chat, saved):
    for amount in range(1, saved + 1):
        await chat.do(RecordEntry(amount=amount, note="design plan", payee="Zorbo"))
    await chat.say("bus 8")
    await chat.do(CorrectEntry(target=EntryRef(words="zorbo", every=True), category="Software", teach=True))
    await chat.say("paid 57 at Zorbo")
    assert [entry.split()[-1] for entry in await chat.entries()] == [*saved * ["Software"], "transport", "Software"]


@on_both_databases
async def test_many_are_tagged_and_redated_as_one_action(chat):
    await chat.say("\n".join(f"tea {amount}" for amount in range(1, 8)))
    before = (await chat.export())["transactions"]
    assert "Corrected 7 entries" in await chat.do(
        CorrectEntry(target=EntryRef(every=True), tags=["Trip_1"], date=date(2026, 3, 2))
    )
    assert "• #trip_1: 28 EGP" in await chat.do(Query(by="tag"))
    assert "28 EGP tagged #trip_1" in await chat.do(Query(where=Selection(tags=["#Trip_1"])))
    await chat.do(Undo())
    assert (await chat.export())["transactions"] == before


async def test_an_entry_can_be_deleted_when_asked_what_it_should_be(chat):
    await chat.say("taxi 80")
    assert "What should it be?" in await chat.do(CorrectEntry())
    await chat.say("delete it")
    assert await chat.entries() == []
