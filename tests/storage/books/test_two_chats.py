"""Telegram and the web chat share a book, and PostgreSQL runs their transactions side by side."""

import asyncio

import pytest

from ai.intents.accounts import OpenAccount
from ai.intents.debts import RecordDebt
from ai.intents.entries import CorrectEntry, DeleteEntry, EntryRef, RecordEntry, Undo
from commands.turn.dispatch import run_commands
from tests.chat import Chat, on_both_databases

TEA = EntryRef(id=1)
CHANGES = {
    "correct": CorrectEntry(target=TEA, amount=60),
    "delete": DeleteEntry(target=TEA),
    "undo": Undo(action_id=2),
}


class Browser(Chat):
    async def say(self, text, **fields):
        return await super().say(text, **fields, chat="test:browser", shared=False)


@pytest.mark.parametrize("database_url", ["postgresql"], indirect=True)
@pytest.mark.parametrize("second", CHANGES)
@pytest.mark.parametrize("first", CHANGES)
async def test_changing_one_entry_from_both_at_once_keeps_the_balance_true(chat, first, second, monkeypatch):
    browser, first_has_written = Browser(chat.assistant, sender=chat.sender), asyncio.Event()
    await chat.do(OpenAccount(type="cash", balance=0))
    await chat.do(RecordEntry(kind="expense", amount=50, note="tea"))
    await browser.say("/accounts")

    async def slow_to_commit(steps, turn):
        reply = await run_commands(steps, turn)
        if not first_has_written.is_set():
            first_has_written.set()
            await asyncio.sleep(0.1)
        return reply

    async def meanwhile():
        await first_has_written.wait()
        await browser.do(CHANGES[second])

    monkeypatch.setattr("bot.turn.assistant.run_commands", slow_to_commit)
    await asyncio.gather(chat.do(CHANGES[first]), meanwhile())
    books = await chat.export()
    assert float(books["accounts"][0]["balance"]) == -sum(float(entry["amount"]) for entry in books["transactions"])


@on_both_databases
async def test_both_at_once_open_one_cash_account_and_repay_a_debt_once(chat):
    browser = Browser(chat.assistant, sender=chat.sender)
    await chat.do(RecordDebt(direction="they_owe", person="Omar", amount=300))
    await browser.say("/accounts")
    for intent in (RecordEntry(amount=5), RecordDebt(direction="repaid_by_them", person="Omar", in_full=True)):
        await asyncio.gather(chat.do(intent), browser.do(intent))
    assert await chat.balances() == {"Cash": "290.00"}
