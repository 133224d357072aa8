from datetime import UTC, datetime, timedelta
from unittest.mock import AsyncMock

from sqlalchemy import insert, select, update

from ai.intents.talk import Doubt, Notice
from ai.parser.parse import Parse
from commands.turn import Host
from storage.schema.talk import messages
from storage.service.stats import read_stats, set_reaction
from storage.service.usage import Usage, add_usage
from tests.chat import Chat, on_both_databases


async def react(chat, emoji, ref=None):
    async with chat.assistant.database.write() as connection:
        await set_reaction(connection, chat.address, ref or f"answer-{chat.turn_ids[-1]}", emoji)


@on_both_databases
async def test_the_owner_sees_how_the_bot_is_used_and_nobodys_words(chat, assistant, monkeypatch):
    await chat.tell("spent 45 on coffee", "spent 20 on taxi", "/undo")
    with monkeypatch.context() as unsure:
        unsure.setattr("bot.turn.routing.read_words", AsyncMock(return_value=Parse((Doubt(),), sure=False)))
        await chat.say("compose a limerick about penguins")
    await chat.do(Notice(message="cancel.done"))
    await Chat(assistant).say("I will pay 50 for lunch tomorrow")

    text = await chat.say("/stats")
    assert "Users: 2 active, of 2\nMessages answered: 5\nSessions: 2\nAverage session: 0.5 min, 2.5 messages" in text
    assert "without a model: 100%\nNot understood: 20%\nCorrections: 1 (20%)" in text
    assert "Topics: Entries 3 · Chat 2" in text
    assert "penguins" not in text
    await chat.say("شكرا")
    assert "التصحيحات: 1" in await chat.say("/stats")


@on_both_databases
async def test_times_tools_sentiment_and_cost_come_from_what_turns_stored(chat, database):
    await chat.say("/help")
    async with database.write() as connection:
        row = (await connection.execute(select(messages).limit(1))).one()._asdict()
        del row["id"]
        await connection.execute(update(messages).values(arrived_at=datetime.now(UTC) - timedelta(days=31)))
        by_model = {"route": "reply", "tokens": 90, "tools": ["search"], "sentiment": "negative"}
        turns = [
            {"route": "parser", "intents": [], "tokens": 0, "ms": ms + 0.25} | (by_model if ms > 75 else {})
            for ms in range(1, 101)
        ]
        await connection.execute(insert(messages), [row | {"details": details} for details in turns])
        await add_usage(connection, row["user_id"], datetime.now(UTC).date(), Usage(2250, 0.125))

    text = await chat.say("/stats")
    assert "median 50 ms, p95 95 ms\nAnswered without a model: 75%" in text
    assert "0 positive · 0 neutral · 25 negative" in text
    assert "by the model: search 25" in text
    assert "0.125 USD, for 2,250 tokens" in text


async def test_only_the_last_reaction_to_a_reply_counts(chat, database):
    for emojis in (["👍"], ["👍", "👎"], ["👍", None]):
        await chat.say("/help")
        for emoji in emojis:
            await react(chat, emoji)
    await react(chat, "👎", ref=chat.sent[-1].ref)
    async with database.read() as connection:
        assert (await read_stats(connection, chat.now.replace(year=2000))).reactions == {"👍": 1, "👎": 1}


async def test_stats_are_the_owners_alone_and_work_with_no_history(chat, assistant):
    assert "Messages answered: 0" in await chat.say("/stats")
    assert "private" in await Chat(assistant, group="family").say("/stats")
    chat.host = lambda incoming: Host()
    assert "owner" in await chat.say("/stats")
