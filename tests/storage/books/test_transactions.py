"""A split bill, a fee, a basket and a purchase abroad are each one transaction."""

from dataclasses import replace
from datetime import date

import pytest
from beancount import loader

from ai.intents.debts import SplitBill
from ai.intents.entries import CorrectEntry, DeleteEntry, EntryRef, RecordEntry, Undo
from storage.books.bulk import Change
from storage.books.categories import add_category, category_id
from storage.books.errors import BooksError
from storage.books.filters import Filter, Subject
from storage.books.queries import find_ids
from storage.books.tags import tags_in
from storage.money import Money, gold
from storage.records import Entry
from tests.chat import Chat, on_both_databases
from tests.commands.files.books import as_json, books_of, open_account, spend
from tests.storage.books.ledger import acting, ledger_of

DAY = date(2026, 3, 1)
FIRST = EntryRef(id=1)


def egp(amount):
    return Money.of(amount, "EGP")


async def told(chat, *keys):
    return [tuple(item.get(key) for key in keys) for item in (await chat.export())["transactions"]]


async def debts(chat):
    return {f"{debt['person']} {debt['currency']}": debt["balance"] for debt in (await chat.export())["debts"]}


@on_both_databases
async def test_a_split_is_changed_and_deleted_whole_however_much_later(chat):
    await chat.do(SplitBill(amount=900, people=("Ali", "Sara"), note="dinner"))
    await open_account(chat, "CIB")
    chat.wait(days=9)
    await spend(chat, 5, "tea", account="Cash")
    await chat.do(CorrectEntry(target=FIRST, amount=1000, account="CIB", date=DAY))
    assert (await told(chat, "amount", "account", "date"))[:3] == [
        (amount, "CIB", "2026-03-01") for amount in ("333.34", "333.33", "333.33")
    ]
    await chat.do(DeleteEntry(target=EntryRef(id=3)))
    assert (await chat.balances(), await debts(chat)) == (
        {"Cash": "-5.00", "CIB": "0.00"},
        {"Ali EGP": "0.00", "Sara EGP": "0.00"},
    )


@pytest.mark.parametrize(
    ("split", "owed"),
    [({"payer": "Ali"}, "-500.00"), ({"payer": "Ali", "share": 200}, "-200.00"), ({"share": 200}, "200.00")],
)
async def test_a_new_bill_keeps_equal_shares_equal_and_told_ones_as_told(chat, split, owed):
    await chat.do(SplitBill(amount=900, people=("Ali",), **split))
    await chat.do(CorrectEntry(target=FIRST, amount=1000))
    assert await debts(chat) == {"Ali EGP": owed}


async def test_a_split_in_another_currency_is_owed_in_it(chat):
    await chat.do(SplitBill(amount=90, people=("Ali",)))
    await chat.do(CorrectEntry(target=FIRST, currency="USD"))
    assert await debts(chat) == {"Ali EGP": "0.00", "Ali USD": "45.00"}
    assert await chat.balances() == {"Cash": "0.00", "Cash USD": "-90.00"}


async def test_a_fee_is_an_expense_from_the_same_account_and_goes_with_its_transfer(chat):
    await open_account(chat, "CIB")
    await open_account(chat, "NBE")
    assert "15 EGP · fee" in await chat.do(
        RecordEntry(kind="transfer", amount=500, to_account="cash", account="CIB", fee=15)
    )
    assert await chat.entries() == ["transfer 500.00 EGP", "expense 15.00 EGP other"]
    await chat.do(CorrectEntry(account="NBE", amount=600))
    assert await chat.balances() == {"CIB": "0.00", "NBE": "-615.00", "Cash": "600.00"}
    await chat.do(DeleteEntry())
    assert await chat.entries() == []


async def test_the_note_stays_as_typed_beside_its_payee_and_tags(chat):
    reply = await chat.do(RecordEntry(amount=80, note="milk at Seoudi #Home", payee="Seoudi", tags=("Eid al-Fitr",)))
    assert (reply.count("Seoudi"), reply.count("#")) == (1, 2)
    assert await told(chat, "note", "payee", "tags") == [("milk at Seoudi #Home", "Seoudi", ["eid_al-fitr", "home"])]
    await chat.do(CorrectEntry(note="milk #بيت"))
    assert await told(chat, "tags") == [(["eid_al-fitr", "بيت"],)]


def test_a_number_or_a_part_of_a_link_is_no_tag():
    assert tags_in("order #1234 of C# books, x.com/#top, #trip-2026, #رمضان.") == ("trip-2026", "رمضان")


async def keep_a_basket_gold_and_a_purchase_abroad(chat):
    await open_account(chat, "Visa", "card")
    async with acting(chat) as action:
        await add_category(action, "Coffee", await category_id(action, "food"))
    async with ledger_of(chat) as ledger:
        (card,) = ledger.open_accounts
        await ledger.change_account(card.id, credit_limit=egp(20_000), statement_day=25, due_day=15)
        beans = Entry("expense", egp(60), DAY, card.id, category="Coffee", payee="Metro", tags=("home", "بيت"))
        await ledger.record(beans, replace(beans, amount=egp(40), category="shopping", note="soap"))
        await ledger.add(
            replace(beans, amount=egp(500), category="travel", foreign=Money.of(10, "USD"), estimated=True)
        )
        holding = await ledger.open_account("Gold", "gold", gold(21))
        await ledger.add(Entry("exchange", egp(9000), DAY, card.id, holding.id, Money.of("2.125", gold(21))))
        await ledger.state_balance(card.id, egp(-9700), DAY)


@on_both_databases
async def test_every_kind_of_transaction_is_exported_and_restored_exactly(chat, assistant):
    await keep_a_basket_gold_and_a_purchase_abroad(chat)
    await chat.do(SplitBill(amount=90, people=("Ali",), payer="Ali"))
    data, other = await chat.export(), Chat(assistant)
    assert [(one["karat"], one["grams"]) for one in data["holdings"]] == [(21, "2.125")]
    other.wait(days=1)
    await other.upload("daftar.json", as_json(**data))
    assert await books_of(other) == await books_of(chat)

    await other.do(DeleteEntry(target=EntryRef(words="soap")))
    assert (await told(other, "amount"))[:3] == [("500.00",), ("9000.00",), ("200.00",)]
    assert await other.balances() == {"Visa": "-9700.00"}


async def test_a_journal_has_each_transaction_whole_with_its_payee_and_tags(chat):
    await keep_a_basket_gold_and_a_purchase_abroad(chat)
    await chat.say("/export beancount")
    journal, errors, _ = loader.load_string(chat.answers[-1].file.content.decode())
    basket = next(entry for entry in journal if hasattr(entry, "postings"))
    assert (errors, basket.payee, basket.tags, len(basket.postings)) == ([], "Metro", {"home"}, 4)


@pytest.mark.parametrize("form", ["csv", "xlsx"])
async def test_a_sheet_brings_back_payees_tags_and_gold(chat, assistant, form):
    await keep_a_basket_gold_and_a_purchase_abroad(chat)
    await chat.say(f"/export {form}")
    file, other = chat.answers[-1].file, Chat(assistant)
    await other.upload(file.name, file.content)
    keys = ("kind", "amount", "category", "payee", "tags", "to_account")
    assert await told(other, *keys) == await told(chat, *keys)


async def test_a_category_holds_what_its_sub_categories_do(chat):
    await keep_a_basket_gold_and_a_purchase_abroad(chat)
    async with acting(chat) as action:
        assert await find_ids(action.connection, Filter(action.book_id, about=[Subject(["food"])])) == [1]


@on_both_databases
async def test_a_change_in_bulk_reaches_whole_transactions_and_is_undone_as_one(chat):
    await open_account(chat, "Cash", "cash")
    await open_account(chat, "CIB")
    await chat.do(SplitBill(amount=90, people=("Ali",), note="lunch"))
    await chat.do(RecordEntry(kind="income", amount=700, tags=("old",)))
    await spend(chat, 5, "tea")
    before = await books_of(chat)
    async with ledger_of(chat) as ledger:
        change = Change(DAY, "food", ledger.open_accounts[1].id, "Zooba", add_tags=["#New"], drop_tags=["old"])
        assert await ledger.change([1, 3], change) == [1, 2, 3]
    assert await told(chat, "date", "category", "account", "payee", "tags") == [
        *(("2026-03-01", category, "CIB", "Zooba", ["new"]) for category in ("food", None, "other")),
        ("2026-03-11", "other", "Cash", None, []),
    ]
    assert await chat.balances() == {"Cash": "-5.00", "CIB": "610.00"}
    await chat.do(Undo())
    assert await books_of(chat) == before


async def test_no_id_of_another_book_can_be_read_or_changed(chat, assistant):
    await spend(chat, 5, "tea")
    other = Chat(assistant)
    await spend(other, 7, "bread")
    async with ledger_of(other) as ledger:
        assert await ledger.delete([1]) == await ledger.change([1], Change(note="mine")) == []
        for operation in (
            ledger.transaction(1),
            ledger.state_balance(1, egp(9), DAY),
            ledger.change([2], Change(account_id=1)),
            ledger.add(Entry("expense", egp(1), DAY, 1)),
        ):
            with pytest.raises(BooksError):
                await operation
    assert await told(chat, "note") == [("tea",)]
