import json
from datetime import UTC, datetime, timedelta

import pytest
from sqlalchemy import select

from ai.intents.entries import RecordEntry
from ai.intents.memory import Recap, Remember, SearchPastConversations
from ai.intents.settings import SetCurrency
from ai.intents.talk import NotUnderstood
from bot.operating.upkeep import tidy
from bot.settings import Settings
from bot.turn.assistant import Assistant
from storage.erasing import erase_some_of_guests
from storage.schema import metadata
from storage.service.visits import find_visit, start_visit
from tests.chat import Chat, on_both_databases

LONG_TALK = "The roof leaks over the kitchen, " + "and the builder keeps putting me off, " * 4
WRITTEN = json.dumps({"title": "Roof repairs", "topics": ["the leaking roof"], "summary": "The builder is late."})


def later(**time):
    return datetime.now(UTC) + timedelta(**time)


@pytest.fixture
def chat_with(database, database_url):
    def chat_with(**settings):
        assistant = Assistant(Settings(database_url=database_url, model_timeout=120, **settings), database)
        return Chat(assistant, at=datetime.now(UTC))

    return chat_with


async def test_a_model_summarises_a_session_once_it_has_ended(chat_with, model):
    chat = chat_with(**model.settings("model"))
    await chat.do(NotUnderstood(), LONG_TALK)
    await tidy(chat.assistant, later(minutes=5))
    assert not model.requests

    model.will(f"```json\n{WRITTEN}\n```", '{"facts": []}')
    for _ in range(2):
        await tidy(chat.assistant, later(minutes=31))
    assert len(model.requests) == 2
    assert "1. Roof repairs" in await chat.say("/history")
    assert await chat.do(Recap(style="summary")) == "Today: The builder is late."


async def test_plain_bookkeeping_costs_no_call_and_a_bad_summary_leaves_the_quoted_one(chat_with, model):
    chat = chat_with(**model.settings("model"))
    await chat.do(NotUnderstood(), LONG_TALK)
    chat.wait(hours=1)
    await chat.do(RecordEntry(kind="expense", amount=5), "tea 5 " * 40)
    await tidy(chat.assistant, later(hours=1))
    assert len(model.requests) == 1
    assert "2. The roof leaks" in await chat.say("/history")


@on_both_databases
async def test_retention_deletes_old_messages_but_no_books_or_facts(chat_with):
    chat = chat_with(retention_days=7)
    await chat.do(RecordEntry(kind="expense", amount=5, category="food"), "hibiscus 5")
    await chat.say("/memory I hate okra")
    await tidy(chat.assistant, later(days=6))
    assert "hibiscus 5" in await chat.say("/search hibiscus")

    await tidy(chat.assistant, later(days=8))
    assert "no earlier" in await chat.say("/history")
    assert "nothing" in await chat.say("/search hibiscus")
    assert "I hate okra" in await chat.say("/search okra")
    assert await chat.entries() == ["expense 5.00 EGP food"]


@on_both_databases
async def test_an_embedding_model_finds_what_shares_no_word(chat_with, model):
    model.embed = lambda text: [1.0, 0.0] if "roof" in text or "السقف" in text else [0.0, 1.0]
    chat = chat_with(**model.settings("embedding_model"), embedding_api_base=model.url)
    for text in ("thinking of a holiday", "السقف بينقط", "and of a new bike"):
        await chat.do(NotUnderstood(), text)
    assert "MATCH" not in await chat.do(SearchPastConversations(keywords=["roof"]))
    found = await chat.do(SearchPastConversations(keywords=["roof"], query="what about the roof?"))
    assert "[MATCH: user: السقف بينقط]" in found
    assert "You: السقف بينقط" in await chat.say("/search leaking roof")


async def everything_in(database):
    async with database.read() as connection:
        return str([(await connection.execute(select(table))).all() for table in metadata.sorted_tables])


@on_both_databases
async def test_retention_leaves_a_messages_words_in_no_table_and_undo_still_works(chat_with, database):
    chat = chat_with(retention_days=7)
    await chat.do(SetCurrency(currency="SAR"), "since I moved to Tabuk")
    await chat.do(NotUnderstood(), "my cousin keeps bees in Tabuk")
    assert isinstance(chat.answers[-1].buttons[0].intent, Remember)
    await chat.say("/search Tabuk")
    await tidy(chat.assistant, later(days=8))
    assert "tabuk" not in (await everything_in(database)).lower()
    assert await chat.press("Undo", under=0) == "↩️ Undone."


@on_both_databases
async def test_a_guests_large_book_goes_in_many_short_steps(assistant, database, monkeypatch):
    monkeypatch.setattr("storage.erasing._BATCH", 2)
    async with database.write() as connection:
        visit = await find_visit(connection, await start_visit(connection))
    await Chat(assistant, sender=visit.chat).tell(*["spent 5 on hibiscus"] * 4)
    await (neighbour := Chat(assistant)).tell(*["spent 7 on tea"] * 2)
    steps = 0
    while await erase_some_of_guests(database, later(days=2)):
        steps += 1
    assert steps > 4
    assert "hibiscus" not in await everything_in(database)
    assert len(await neighbour.entries()) == 2
