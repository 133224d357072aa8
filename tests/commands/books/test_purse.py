from ai.intents.debts import SetPurse, ShowDebts
from ai.intents.entries import RecordEntry, Undo
from tests.chat import Chat


async def couple(assistant):
    mona, hossam = (Chat(assistant, group="home", user_name=name) for name in ("Mona", "Hossam"))
    await hossam.do(ShowDebts())
    return mona, hossam


async def test_a_member_records_what_another_paid(assistant):
    mona, _ = await couple(assistant)
    await mona.do(RecordEntry(amount=600, paid_by="Hossam"))
    assert "Mona owes Hossam 300 EGP" in await mona.do(ShowDebts())
    assert "I saved nothing" in await mona.do(RecordEntry(amount=50, paid_by="Omar"))


async def test_in_one_purse_nobody_owes_anybody(assistant):
    mona, hossam = await couple(assistant)
    await hossam.do(RecordEntry(amount=600))
    await mona.do(SetPurse(way="shared"))
    assert "300" not in await hossam.do(ShowDebts())
    await mona.do(Undo())
    assert "300" in await hossam.do(ShowDebts())
