import pytest
from sqlalchemy import select

from ai.intents.talk import NotUnderstood
from storage.schema import metadata


@pytest.fixture
def mention():
    """Free talk, whatever the parser would make of it."""

    async def mention(chat, *texts):
        for text in texts:
            await chat.do(NotUnderstood(), text)

    return mention


@pytest.fixture
def tables_holding(database):
    async def tables_holding(text):
        async with database.read() as connection:
            rows = {name: (await connection.execute(select(table))).all() for name, table in metadata.tables.items()}
        return {name for name, found in rows.items() if text in str([tuple(row) for row in found])}

    return tables_holding
