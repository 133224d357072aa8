"""A sent expense is spending only in the group's book, and leaves an account only in the sender's."""

import json

import pytest

from ai.intents.debts import ShowDebts, SplitBill
from ai.intents.entries import CorrectEntry, DeleteEntry, EntryRef, RecordEntry, SendEntry, TakeBack, Undo
from ai.intents.instalments import BuyOnInstalments, ShowInstalments
from ai.intents.page import SplitEntry
from ai.intents.questions import Query
from ai.intents.talk import Doubt, Reading
from storage.books.filters import Filter
from storage.books.ledger import read_accounts
from storage.books.queries import find_entries
from storage.talk.threads import find_thread
from tests.chat import Chat, on_both_databases
from tests.commands.files.books import books_of, open_account, spend, statement

GROCERIES = RecordEntry(amount=600, note="groceries", category="groceries")


@pytest.fixture
async def family(chat):
    """The user's own side of the group's chat."""
    own = Chat(chat.assistant, sender=chat.sender, group="The Family")
    await own.say("/help")
    await open_account(Chat(chat.assistant, group="The Family", user_name="Adel"), "Joint", balance=5000)
    await open_account(chat, "CIB", balance=1000)
    return own


async def book(chat):
    async with chat.assistant.database.read() as connection:
        book_id = (await find_thread(connection, chat.address, chat.sender)).book.id
        return await read_accounts(connection, book_id), await find_entries(connection, Filter(book_id))


async def balances(chat):
    accounts, _ = await book(chat)
    return {account.name: account.balance.amount for account in accounts}


async def in_one_message(chat, *intents):
    await chat.do(Doubt(readings=(Reading(intents=intents),)))
    return await chat.press(chat.answers[-1].buttons[0].label)


@on_both_databases
async def test_it_becomes_the_groups_expense_paid_by_the_sender(chat, family):
    await chat.do(GROCERIES)
    await spend(chat, 40, "taxi", "transport")
    assert "Sent to “The Family”" in await chat.do(SendEntry(target=EntryRef(words="groceries"), name="home"))
    assert "groceries · 600 EGP · Sam" in await family.say("/last")
    assert "Adel owes Sam 300 EGP" in await family.do(ShowDebts())
    assert await balances(family) == {"Joint": 5000, "Paid by members (EGP)": -600}
    assert await balances(chat) == {"CIB": 360}
    assert "40 EGP" in (spent := await chat.do(Query()))
    assert "640" not in spent


@on_both_databases
async def test_one_undo_gives_both_books_back(chat, family):
    await chat.do(RecordEntry(amount=600, note="groceries", category="groceries", fee=5))
    before = await book(chat), await book(family)
    await chat.say("/send")
    assert await chat.entries() == ["sent 600.00 EGP groceries", "expense 5.00 EGP other"]
    await family.do(CorrectEntry(target=EntryRef(words="groceries"), amount=650))
    await chat.say("/undo")
    assert (await book(chat), await book(family)) == before


@on_both_databases
async def test_an_entry_is_saved_and_sent_in_one_message_and_taken_back_as_one(chat, family):
    await spend(chat, 40, "taxi", "transport")
    before = await book(chat), await book(family)
    await in_one_message(chat, GROCERIES, SendEntry())
    sent, undo = (await book(chat), await book(family)), chat.answers[-1].buttons[-1].intent
    assert await chat.entries() == ["expense 40.00 EGP transport", "sent 600.00 EGP groceries"]
    await chat.do(TakeBack(action_ids=(undo.action_id,), alone=True))
    assert (await book(chat), await book(family)) == before
    await chat.do(Undo())
    assert (await book(chat), await book(family)) == sent
    await chat.do(undo)
    assert (await book(chat), await book(family)) == before


@on_both_databases
async def test_neither_half_is_undone_or_corrected_alone(chat, family):
    await chat.say("groceries 600")
    saved = len(chat.sent) - 1
    await chat.say("/send")
    sent = await book(chat), await book(family)
    assert "already" in await chat.say("/send")
    assert "undo the sending" in await chat.do(CorrectEntry(amount=650))
    assert "undo the sending" in await chat.say("groceries 650", edit=saved)
    assert "undo the sending" in await chat.press("Undo", under=saved)
    assert "Undo it there" in await family.say("/undo")
    assert (await book(chat), await book(family)) == sent
    assert "still has it" in await chat.do(DeleteEntry(target=EntryRef(words="groceries")))


async def test_of_several_groups_one_is_named_or_asked_for(chat, family):
    flat = Chat(chat.assistant, sender=chat.sender, group="الشقة")
    await flat.say("/help")
    await chat.do(GROCERIES)
    assert "The Family" in await chat.say("/send family")
    await spend(chat, 90, "plumber")
    assert "which group" in await chat.say("/send work")
    await spend(chat, 4, "tea")
    await chat.press("الشقة", under=-2)
    assert [entry.note for entry in (await book(flat))[1]] == ["plumber"]


async def test_only_a_member_can_send(assistant, family):
    stranger = Chat(assistant)
    await stranger.do(GROCERIES)
    assert "no group's book" in await stranger.say("/send The Family")
    assert "private" in await family.say("/send")


@pytest.mark.parametrize("intent", [RecordEntry(kind="income", amount=9), SplitBill(amount=90, people=("Ali",))])
async def test_only_ones_own_whole_expense_is_sent(chat, family, intent):
    await chat.do(intent)
    assert "only an expense" in await chat.say("/send")


async def test_all_that_were_saved_together_go_with_their_items(chat, family):
    await in_one_message(chat, RecordEntry(amount=3, note="milk"), GROCERIES)
    ids = tuple(entry.id for entry in (await book(chat))[1] if entry.kind == "expense")
    await chat.do(SplitEntry(id=max(ids), parts=[{"amount": 100, "category": "health"}]))
    await chat.do(SendEntry(target=EntryRef(ids=ids)))
    theirs = {(entry.category, entry.amount.amount) for entry in (await book(family))[1] if entry.category}
    assert theirs == {("other", 3), ("groceries", 500), ("health", 100)}


async def test_its_instalments_are_still_the_senders_to_pay(chat, family):
    await chat.do(BuyOnInstalments(amount=1200, months=4, lender="Tabby", note="fridge"))
    before = await chat.do(ShowInstalments())
    assert "Sent" in await chat.do(SendEntry(target=EntryRef(words="fridge")))
    assert await chat.do(ShowInstalments()) == before


async def test_the_statement_that_shows_it_adds_nothing(chat, family):
    await chat.do(GROCERIES)
    await chat.say("/send")
    await chat.upload("march.csv", statement("2026-03-11,CARREFOUR,-600"))
    assert await chat.entries() == ["sent 600.00 EGP groceries"]


@on_both_databases
async def test_an_export_restores_it_exactly_and_sends_nothing_again(assistant, chat, family):
    await chat.do(GROCERIES)
    await chat.say("/send")
    theirs, moved = await book(family), Chat(assistant)
    await moved.upload("daftar.json", json.dumps(await chat.export()).encode())
    assert await books_of(moved) == await books_of(chat)
    for form in ("csv", "xlsx"):
        await chat.say(f"/export {form}")
        await (other := Chat(assistant)).upload(f"daftar.{form}", chat.answers[-1].file.content)
        assert await other.entries() == await chat.entries()
    assert await book(family) == theirs


@on_both_databases
async def test_the_group_keeps_it_when_the_sender_erases_their_data(chat, family):
    await chat.do(GROCERIES)
    await chat.say("/send")
    theirs, adel = await book(family), Chat(chat.assistant, group="The Family")
    await chat.say("/erase")
    await chat.press("Yes, erase everything")
    await adel.say("/help")
    assert await book(adel) == theirs


async def test_sending_is_not_offered_to_a_user_with_no_group(chat):
    await chat.do(GROCERIES)
    assert "Send" not in await chat.do(Doubt(readings=(Reading(intents=(SendEntry(),)),)))


async def test_a_doubtful_reading_says_what_would_be_sent(chat, family):
    await chat.do(GROCERIES)
    reading = Reading(intents=(SendEntry(name="family"),))
    assert "Send groceries 600 EGP to a group's book: family" in await chat.do(Doubt(readings=(reading,)))
