import pytest
from sqlalchemy import select

from bot.turn.assistant import Assistant
from storage.database import Database
from storage.moving import NotEmptyError, move
from storage.schema import metadata
from tests.chat import Chat


async def contents(database):
    async with database.read() as connection:
        return {
            name: (await connection.execute(select(table).order_by(table.c.id))).all()
            for name, table in metadata.tables.items()
        }


async def test_all_is_moved_and_the_conversation_goes_on(chat, database, settings, postgresql_url, monkeypatch):
    monkeypatch.setattr("storage.moving._CHUNK", 3)
    await chat.tell("دفعت ٤٠ قهوة", "remember that my dentist is in Heliopolis", "spent 80 on lunch")
    lunch = chat.turn_ids[-1]
    async with Database.open(postgresql_url) as target:
        rows = await move(database, target)
        moved = await contents(target)
        assert moved == await contents(database)
        assert rows == sum(map(len, moved.values()))

        later = Chat(Assistant(settings, target), at=chat.now, sender=chat.sender)
        later.answers, later.turn_ids = chat.answers, chat.turn_ids
        await later.press("Undo")
        assert later.turn_ids[-1] == lunch + 1
        assert "Heliopolis" in await later.say("/search dentist")
        assert await later.entries() == ["expense 40.00 EGP food"]

        with pytest.raises(NotEmptyError):
            await move(database, target)
