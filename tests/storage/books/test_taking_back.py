"""Undo, and an edit's taking back, touch only the action's own rows."""

from datetime import date

from ai.intents.entries import CorrectEntry, DeleteEntry, EntryRef, Undo
from ai.intents.plans import AddToGoal, BookRecurring, JoinGamiya, SetGoal, ShowGoals
from commands.turn.dispatch import run_commands
from storage.books.bulk import Change
from tests.chat import on_both_databases
from tests.commands.files.books import books_of, spend
from tests.storage.books.ledger import ledger_of


async def do_instead(chat, action_id, intent, monkeypatch):
    async def after_taking_back(steps, turn):
        await turn.ledger.take_back(action_id)
        return await run_commands(steps, turn)

    with monkeypatch.context() as patch:
        patch.setattr("bot.turn.assistant.run_commands", after_taking_back)
        return await chat.do(intent)


async def test_undoing_an_entry_leaves_another_that_was_changed_along_with_it(chat):
    await spend(chat, 100, "lunch")
    await spend(chat, 50, "taxi")
    async with ledger_of(chat) as ledger:
        await ledger.change([1, 2], Change(category="travel"))
    await chat.do(Undo(action_id=1))
    assert await chat.entries() == ["expense 50.00 EGP travel"]


async def test_undoing_a_deletion_does_not_bring_back_an_entry_that_was_undone(chat):
    await spend(chat, 100, "lunch")
    await spend(chat, 50, "taxi")
    async with ledger_of(chat) as ledger:
        await ledger.delete([1, 2])
    await chat.do(Undo(action_id=1))
    await chat.do(Undo())
    assert await chat.balances() == {"Cash": "-50.00"}


async def test_the_next_undo_passes_over_corrections_of_what_is_gone(chat):
    await spend(chat, 100, "lunch")
    await spend(chat, 50, "taxi")
    await chat.do(CorrectEntry(amount=55))
    await chat.do(DeleteEntry(target=EntryRef(id=2)))
    await chat.do(Undo(action_id=2))
    assert "lunch" in await chat.do(Undo())


async def test_a_goal_that_has_payments_is_not_undone_from_under_them(chat):
    await chat.do(SetGoal(name="bike", amount=8000))
    await chat.do(AddToGoal(name="bike", amount=250))
    await chat.do(Undo(action_id=1))
    assert "250 EGP" in await chat.do(ShowGoals())


@on_both_databases
async def test_a_goal_keeps_its_payments_through_two_edits_and_their_undoing(chat, monkeypatch):
    await chat.do(SetGoal(name="bike", amount=8000))
    await chat.do(AddToGoal(name="bike", amount=250))
    before = await books_of(chat)
    await do_instead(chat, 1, SetGoal(name="bike", amount=9000), monkeypatch)
    assert "250 EGP" in await do_instead(chat, 3, SetGoal(name="car", amount=90_000), monkeypatch)
    assert [goal["name"] for goal in (await chat.export())["goals"]] == ["car"]
    await chat.tell("/undo", "/undo")
    assert await books_of(chat) == before


async def test_a_gamiya_keeps_its_payments_under_its_new_name(chat, monkeypatch):
    circle = JoinGamiya(name="work", amount=1000, months=10, turn=8, day=11, starts=date(2026, 1, 1))
    await chat.do(circle)
    await chat.do(BookRecurring(name="work"))
    before = await books_of(chat)
    await do_instead(chat, 1, circle.model_copy(update={"name": "office", "turn": 9}), monkeypatch)
    await chat.do(BookRecurring(name="office", due=(date(2026, 3, 11),)))
    assert [(debt["person"], debt["balance"]) for debt in (await chat.export())["debts"]] == [("office", "3000.00")]
    await chat.say("/undo")
    assert await books_of(chat) == before
