"""Books that 0.2.0 kept, with split bills, renamed categories and a group.

Beside them are that release's exports: one before each of the last twelve actions, and one at the end.
"""

import gzip
import json
from pathlib import Path

import pytest
from alembic import command
from alembic.config import Config
from sqlalchemy import MetaData, create_engine, func, insert, make_url, select
from sqlalchemy.ext.asyncio import create_async_engine

from ai.intents.debts import ShowDebts
from ai.intents.entries import DeleteEntry, EntryRef, RecordEntry, Undo
from bot.turn.incoming import Press
from storage import migrations
from storage.database import DRIVERS
from tests.chat import WEDNESDAY, Chat, on_both_databases

BUSY = Path(__file__).with_name("released") / "busy"
*EARLIER, LAST = json.loads(gzip.decompress((BUSY / "0.2.0.exports.gz").read_bytes()))
STATEMENTS_TURN = 30


def copy_as_released(target, source):
    config = Config(attributes={"connection": target})
    config.set_main_option("script_location", str(Path(migrations.__file__).parent))
    command.upgrade(config, "0008")
    old, new = MetaData(), MetaData()
    new.reflect(target)
    for table in new.sorted_tables:
        old.reflect(source, only=[table.name])
        if "id" in table.c and (rows := source.execute(select(old.tables[table.name])).mappings().all()):
            for row in rows:
                target.execute(insert(table), {key: value for key, value in row.items() if value is not None})
            target.execute(select(func.setval(func.pg_get_serial_sequence(table.name, "id"), rows[-1]["id"])))


@pytest.fixture
def released_file(tmp_path):
    path = tmp_path / "released.db"
    path.write_bytes(gzip.decompress((BUSY / "0.2.0.sqlite.gz").read_bytes()))
    return path


@pytest.fixture
def sqlite_url(released_file):
    return f"sqlite:///{released_file}"


@pytest.fixture
async def postgresql_url(postgresql_url, released_file):
    target = create_async_engine(make_url(postgresql_url).set(DRIVERS["postgresql"]))
    source = create_engine(f"sqlite:///{released_file}")
    with source.connect() as old:
        async with target.begin() as new:
            await new.run_sync(copy_as_released, old)
    source.dispose()
    await target.dispose()
    return postgresql_url


@pytest.fixture
def user(assistant):
    chat = Chat(assistant, sender="test:released")
    chat.wait(minutes=25)
    return chat


def books(export):
    """What both versions of the export tell."""
    told = ("id", "date", "kind", "amount", "currency", "category", "account", "to_account", "note")
    terms = [(term["kind"], term["phrase"], term.get("category") or term["value"]) for term in export["terms"]]
    terms += [("category", category["name"], category["name"]) for category in export.get("categories", ())]
    return {
        "transactions": [{key: item[key] for key in told} for item in export["transactions"]],
        "terms": sorted(terms),
        "budgets": [{"tag": None} | budget for budget in export["budgets"]],
        "schedules": [{"turn_month": None} | schedule for schedule in export["schedules"]],
        **{key: export[key] for key in ("accounts", "debts", "shortcuts", "goals", "savings")},
    }


def ids_of(export, **fields):
    return [item["id"] for item in export["transactions"] if fields.items() <= item.items()]


@on_both_databases
async def test_each_old_action_is_undone_to_the_books_that_were_before_it(user):
    assert books(await user.export()) == books(LAST)
    for before in reversed(EARLIER):
        await user.do(Undo())
        assert books(await user.export()) == books(before)


@on_both_databases
async def test_an_old_split_is_one_transaction_and_a_loan_beside_an_expense_is_two(user):
    export = await user.export()
    shares = [(item["amount"], item["to_account"]) for item in export["transactions"] if item.get("role") == "share"]
    assert shares == [("300.00", "Ali"), ("300.00", "Sara"), ("30.00", "Ali")]

    await user.do(DeleteEntry(target=EntryRef(id=ids_of(export, note="dinner")[0])))
    assert ids_of(await user.export(), note="dinner") == []


async def test_the_open_question_is_still_answered(user):
    assert "75 EGP · gas bill" in await user.say("75")


@on_both_databases
async def test_a_statements_old_button_counts_the_entries_that_came_since(user):
    await user.say("", press=Press(turn_id=STATEMENTS_TURN, index=0))
    # It offered 6,933.50 when the account held 8,443.50, and the account has paid 1,212 since.
    assert (await user.balances())["بنك مصر"] == "5721.50"


async def test_an_old_correction_holds_as_a_stated_balance(user):
    await user.do(RecordEntry(amount=20, account="Gold card", date=WEDNESDAY.date().replace(day=2)))
    assert (await user.balances())["Gold card"] == "-500.00"


async def test_a_groups_debts_are_as_they_were(assistant):
    adel = Chat(assistant, sender="test:Adel", group="family", user_name="Adel")
    assert "Adel owes Mona 400 EGP" in await adel.do(ShowDebts())


async def test_the_old_export_adds_nothing_to_its_own_books_and_all_to_new_ones(user, chat):
    assert "nothing new" in await user.upload("daftar.json", json.dumps(LAST).encode())
    await chat.upload("daftar.json", json.dumps(LAST).encode())
    assert await chat.balances() == await user.balances()
    assert books(await chat.export())["terms"] == books(LAST)["terms"]
