"""Files and books for the tests of imports and exports."""

import io
import json
import zipfile
from datetime import date

from ai.intents import accounts, debts, entries, memory, plans, questions


def statement(*rows):
    return "\n".join(["Date,Description,Amount", *rows]).encode()


def as_json(**lists):
    return json.dumps(lists).encode()


def zipped(members):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return packed.getvalue()


async def open_account(chat, name, kind="bank", balance=0, **more):
    await chat.do(accounts.OpenAccount(type=kind, name=name, balance=balance, **more))


async def spend(chat, amount, note, category=None, day=None, **more):
    day = day and date.fromisoformat(day)
    await chat.do(entries.RecordEntry(amount=amount, note=note, category=category, date=day, **more), note)


async def keep_books_of_every_kind(chat):
    await open_account(chat, "بنك مصر", balance=9000, digits="4417")
    await open_account(chat, "Visa", "card", -350)
    await open_account(chat, 'old "purse" #2', "wallet", 5)
    await spend(chat, "45.5", "قهوة مع سارة", "food")
    await spend(chat, "1.125", '=HYPERLINK("x\\")', currency="KWD")
    await spend(chat, 70, "'-quoted\nand broken", day="2026-02-20")
    await chat.upload("feb.csv", statement("2026-02-21,ZED STORES,-70", "2026-02-22,ATM CASH,-400"))
    for intent in (
        entries.RecordEntry(kind="income", amount=700, category="business"),
        entries.RecordEntry(kind="refund", amount=12, category="shopping"),
        entries.Exchange(amount=500, currency="EGP", received=10, received_currency="USD"),
        questions.SetRate(currency="EUR", rate="55.25"),
        debts.RecordDebt(direction="lent", person="نادية", amount=200),
        accounts.SetBalance(account="Visa", balance=-410),
        accounts.CloseAccount(account="purse"),
        entries.TeachWord(word="برسيم", category="مزرعة"),
        entries.RecordEntry(amount=33, category="مزرعة"),
        memory.Remember(text="my landlord is Mr Fawzy"),
        plans.SetBudget(category="food", amount=1500),
        plans.SetPayday(day=25),
        plans.AddRecurring(amount=4000, note="rent", day=3, account="Visa"),
        plans.JoinGamiya(amount=1000, months=3, turn=2, day=1),
        plans.SaveShortcut(name="usual", amount=30, note="tea"),
        plans.SetGoal(name="bike", amount=8000),
        plans.AddToGoal(name="bike", amount=250),
        plans.SetDigest(every="week"),
    ):
        await chat.do(intent)
    await chat.say("/timezone Asia/Riyadh")


def without_ids(value):
    if isinstance(value, dict):
        return {key: without_ids(item) for key, item in value.items() if key != "id" and not key.endswith("_id")}
    return [without_ids(item) for item in value] if isinstance(value, list) else value


async def books_of(chat):
    """All that an export holds, but for what tells one user or moment from another."""
    data = without_ids(await chat.export())
    del data["messages"], data["settings"]["created_at"], data["settings"]["language"]
    return data
