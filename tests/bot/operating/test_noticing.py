import json
from datetime import UTC, datetime, timedelta

import pytest

from ai.intents.entries import RecordEntry
from ai.intents.talk import NotUnderstood
from bot.operating.upkeep import tidy
from bot.settings import Settings
from bot.turn.assistant import Assistant
from tests.chat import Chat, on_both_databases

SCHOOL = "my son Yusuf starts school in September"


@pytest.fixture
def chat(database, database_url, model):
    settings = Settings(database_url=database_url, model_timeout=120, **model.settings("model"))
    return Chat(Assistant(settings, database), at=datetime.now(UTC))


async def mention(chat, model, text, *picked):
    await chat.do(NotUnderstood(), text)
    model.will(json.dumps({"facts": picked}))
    chat.wait(hours=1)
    await tidy(chat.assistant, chat.now + timedelta(hours=1))


@on_both_databases
async def test_a_fact_in_passing_is_kept_as_such_in_the_users_words_and_can_be_forgotten(chat, model):
    await chat.do(RecordEntry(kind="expense", amount=5), "tea 5")
    await mention(chat, model, f"by the way, {SCHOOL}", {"quote": SCHOOL}, {"quote": "I own a yacht in Monaco"})
    assert (await chat.say("/memory")).splitlines()[1:3] == [f"1. 💬 {SCHOOL}", ""]
    await chat.say("/undo")
    assert await chat.entries() == []

    await chat.say("/forget Yusuf")
    assert "Yusuf" not in json.dumps(await chat.export())


async def test_a_newer_one_retires_an_older_one_but_not_what_was_asked_for(chat, model):
    await chat.say("/memory I hate okra")
    await mention(chat, model, SCHOOL, {"quote": SCHOOL})
    newer = "we are keeping Yusuf at nursery another year"
    await mention(chat, model, newer, {"quote": newer, "replaces": [1, 2]})
    facts = (await chat.export())["facts"]
    assert [(fact["text"], fact["passing"]) for fact in facts] == [("I hate okra", False), (newer, True)]


async def test_no_model_is_asked_when_it_is_switched_off_or_in_a_group(chat, model):
    await chat.say("/memory off")
    for place in (chat, Chat(chat.assistant, at=chat.now, group="flat")):
        await mention(place, model, SCHOOL, {"quote": SCHOOL})
    assert not model.requests
