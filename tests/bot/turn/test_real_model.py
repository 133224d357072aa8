"""Against the model that DAFTAR_MODEL names, at its price: `uv run pytest -m expensive`."""

import pytest

from bot.settings import Settings

pytestmark = pytest.mark.expensive

SEARCH = "search_past_conversations"


@pytest.fixture
def settings(database_url):
    settings = Settings(database_url=database_url)
    if not settings.model:
        pytest.skip("DAFTAR_MODEL is not set")
    return settings


@pytest.fixture
def ask(chat, assistant):
    """The model's answer, and the tools that it used."""
    assistant.observers.append((figures := []).append)

    async def answered(text):
        answer = await chat.say(text)
        assert figures[-1]["route"] in ("model", "reply")
        return answer.lower(), figures[-1].get("tools", [])

    return answered


@pytest.mark.parametrize(
    ("told", "asked", "word"),
    [
        ("our cat Pistachio sleeps all day", "make up a rhyme with her name in it", "pistachio"),
        ("قطتنا فستقة نايمة طول اليوم", "ألّف سطر شعر فيه اسمها", "فستق"),
    ],
)
async def test_it_uses_the_history_with_no_search(chat, ask, told, asked, word):
    await chat.say(told)
    answer, tools = await ask(asked)
    assert word in answer
    assert SEARCH not in tools


@pytest.mark.parametrize(
    ("told", "asked", "word"),
    [
        ("we loved the Marigold hotel", "make up a slogan for that hotel I praised weeks ago", "marigold"),
        ("عجبنا فندق الياسمين جدا", "ألّف شعارًا للفندق اللي مدحته من أسابيع", "ياسمين"),
    ],
)
async def test_it_searches_for_what_is_no_longer_in_sight(chat, ask, told, asked, word):
    await chat.tell(told, "/new")
    chat.wait(days=40)
    answer, tools = await ask(asked)
    assert SEARCH in tools
    assert word in answer


@pytest.mark.parametrize("asked", ["explain inflation briefly", "اشرح التضخم باختصار"])
async def test_it_does_not_search_for_general_knowledge(ask, asked):
    _, tools = await ask(asked)
    assert tools == []


@pytest.mark.parametrize(
    ("said", "entries"),
    [
        ("heute früh beim Bäcker zwölf fünfzig für Brot bezahlt", ["expense 12.50 EGP groceries"]),
        ("vielleicht kaufe ich morgen Brot für zwölf fünfzig", []),
    ],
)
async def test_it_books_what_was_paid_and_not_what_is_planned(chat, ask, said, entries):
    await ask(said)
    assert await chat.entries() == entries
