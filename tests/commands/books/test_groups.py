"""A group's debts change only when money does."""

import pytest

from ai.intents.debts import RecordDebt, ShowDebts
from ai.intents.entries import RecordEntry
from storage.erasing import erase_user
from storage.talk.threads import find_thread
from tests.chat import Chat, on_both_databases


@pytest.fixture
async def family(assistant):
    mona, adel, nour = (Chat(assistant, group="family", user_name=name) for name in ("Mona", "Adel", "Nour"))
    await mona.do(RecordEntry(amount=3000))
    await adel.do(RecordEntry(amount=1000))
    return mona, adel, nour


async def test_one_who_only_talks_owes_nothing(family):
    mona, _, nour = family
    before = await mona.do(ShowDebts())
    await nour.tell("/help", "hello")
    assert await mona.do(ShowDebts()) == before


@on_both_databases
async def test_a_newcomer_shares_from_the_day_that_they_first_enter_money(family):
    mona, _, nour = family
    nour.wait(days=3)
    await nour.do(RecordEntry(amount=300))
    assert (await mona.do(ShowDebts())).splitlines()[:2] == ["Adel owes Mona 900 EGP", "Adel owes Nour 200 EGP"]


@on_both_databases
async def test_a_member_who_erases_their_data_leaves_the_debts_as_they_were(family, database):
    mona, adel, _ = family
    await mona.do(RecordDebt(direction="repaid_by_them", person="Adel", amount=400))
    alone = Chat(adel.assistant, sender=adel.sender)
    await alone.say("hello")
    async with database.write() as connection:
        await erase_user(connection, await find_thread(connection, alone.address, alone.sender))
    owed, _ = (await mona.do(ShowDebts())).splitlines()
    assert owed.endswith("owes Mona 600 EGP")
    assert "Adel" not in owed
