from datetime import UTC, datetime

from sqlalchemy import event, func, select, text

from ai.intents.entries import RecordEntry
from ai.intents.memory import Erase
from bot.operating.upkeep import tidy
from storage.erasing import drop_erased_turns
from storage.schema import metadata
from tests.chat import Chat, on_both_databases

TEA = RecordEntry(kind="expense", amount=5, category="food", note="tea")


@on_both_databases
async def test_erasing_leaves_no_row_and_is_still_answered(chat, database):
    await chat.do(TEA, "tea 5")
    await chat.tell("/memory I hate okra", "/search okra", "/erase")
    assert "erased" in await chat.press("Yes, erase everything")
    await tidy(chat.assistant, datetime.now(UTC))
    async with database.read() as connection:
        rows = {n: await connection.scalar(select(func.count()).select_from(t)) for n, t in metadata.tables.items()}
        if database.is_sqlite:
            await connection.execute(text("CREATE VIRTUAL TABLE temp.held USING fts5vocab(main, message_search, row)"))
            rows["index"] = await connection.scalar(text("SELECT count(*) FROM held"))
    assert {name for name, count in rows.items() if count} == set()
    assert await chat.entries() == []


async def test_nothing_is_erased_without_a_yes_to_the_open_question(chat):
    await chat.do(TEA, "tea 5")
    assert "cannot be undone" in await chat.do(Erase(confirmed=True))
    assert "Nothing was erased" in await chat.press("No, keep it")
    await chat.tell("/erase", "/accounts")
    chat.wait(hours=1)
    await chat.press("Yes, erase everything", under=-2)
    assert await chat.entries() == ["expense 5.00 EGP food"]


@on_both_databases
async def test_a_groups_book_and_other_users_stay(assistant, chat, tables_holding):
    await Chat(assistant, sender=chat.sender, group="flat").do(TEA, "my own words")
    friend = Chat(assistant)
    await friend.say("/memory I love okra")
    await chat.say("/erase")
    await chat.press("Yes, erase everything")
    assert await tables_holding("my own words") == set()
    assert "entries" in await tables_holding("tea")
    assert "I love okra" in await friend.say("/memory")


@on_both_databases
async def test_erased_turns_are_found_by_their_index(database):
    asked = []
    async with database.write() as connection:
        event.listen(connection.sync_connection, "before_cursor_execute", lambda *sent: asked.append(sent[2:4]))
        await drop_erased_turns(connection)
        statement, parameters = asked[-1]
        if not database.is_sqlite:
            await connection.exec_driver_sql("SET LOCAL enable_seqscan = off")  # the table is too small to show it
        explain = "EXPLAIN QUERY PLAN" if database.is_sqlite else "EXPLAIN"
        steps = await connection.exec_driver_sql(f"{explain} {statement}", parameters)
    assert "erased" in " ".join(step[-1] for step in steps)


async def test_a_yes_erases_only_straight_after_the_question(chat):
    assert "cannot be undone" in await chat.tell("/erase", "tea 5", "bus 8", "yes")
    assert len(await chat.entries()) == 2
    assert "is erased" in await chat.say("yes")
