import json

import pytest

from bot.settings import Settings
from bot.turn.assistant import Assistant
from commands.turn.media import LARGEST_MB
from tests.chat import Chat


@pytest.fixture
def settings(database_url, model):
    return Settings(database_url=database_url, **model.settings("speech_model"))


async def speak(chat, sound=b"OggS"):
    return await chat.upload("", sound, kind="voice")


async def test_a_voice_note_is_shown_stored_and_booked_as_if_typed(chat, assistant, model):
    assistant.observers.append((figures := []).append)
    model.will(" Paid 45 for a taxi. ")
    assert (await speak(chat)).startswith("🎤 “Paid 45 for a taxi.”")
    assert model.requests == [{"name": "voice.ogg", "sound": b"OggS"}]
    assert figures[0]["cost"] > 0
    assert await chat.entries() == ["expense 45.00 EGP transport"]
    assert (await chat.export())["messages"][0]["text"] == "Paid 45 for a taxi."


async def test_a_voice_note_sets_the_language_and_can_be_answered_by_another(chat, model):
    model.will("دفعت للتاكسي", "خمسين")
    assert "🎤 «دفعت للتاكسي»" in await speak(chat)
    await speak(chat)
    assert [answer.language for answer in chat.answers] == ["ar", "ar"]
    assert await chat.entries() == ["expense 50.00 EGP transport"]


async def test_a_spoken_secret_is_masked(chat, model):
    model.will("my PIN is 4821")
    assert "4821" not in await speak(chat)
    assert "4821" not in json.dumps([message["text"] for message in (await chat.export())["messages"]])


@pytest.mark.parametrize(
    ("heard", "told"), [(" ... ", "no words"), (401, "couldn't reach"), ("la " * 2000, "too long")]
)
async def test_a_note_that_cannot_be_taken_says_why(chat, model, heard, told):
    model.will(heard)
    assert told in await speak(chat)


async def test_a_large_note_is_refused_unheard(chat, model):
    assert f"{LARGEST_MB} MB" in await speak(chat, bytes(LARGEST_MB * 2**20 + 1))
    assert model.requests == []


async def test_with_no_speech_model_it_says_how_to_set_one(database_url, database):
    assert "DAFTAR_SPEECH_MODEL" in await speak(Chat(Assistant(Settings(database_url=database_url), database)))
