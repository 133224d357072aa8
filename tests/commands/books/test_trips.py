from ai.intents.entries import AddCategory, EndTrip, RecordEntry, StartTrip, Undo
from ai.intents.files import Export
from ai.intents.plans import RemoveBudget, SetBudget, ShowBudgets
from ai.intents.questions import Query, Selection, ShowChart, ShowYear


async def travel(chat):
    await chat.do(RecordEntry(amount=10, note="tea"))
    await chat.do(StartTrip(name="Dubai"))
    await chat.do(RecordEntry(amount=900, note="hotel", category="travel"))
    await chat.do(RecordEntry(kind="income", amount=50))
    ended = await chat.do(EndTrip())
    await chat.do(RecordEntry(amount=20, note="bus"))
    return ended


async def test_only_a_trips_own_expenses_are_tagged(chat):
    assert "900 EGP" in await travel(chat)
    assert [one["tags"] for one in (await chat.export())["transactions"]] == [[], ["dubai"], [], []]


async def test_a_trip_is_asked_about_by_its_name_in_any_month(chat):
    await travel(chat)
    chat.wait(days=40)
    assert "900 EGP" in await chat.do(Query(where=Selection(words=["the Dubai trip"])))
    assert "900 EGP" in await chat.do(ShowChart(tag="dubai"))
    assert "#dubai: 900 EGP" in await chat.do(ShowYear())


async def test_a_trip_that_is_undone_tags_nothing(chat):
    for intent in (StartTrip(name="Dubai"), Undo(), RecordEntry(amount=10)):
        await chat.do(intent)
    assert (await chat.export())["transactions"][0]["tags"] == []


async def test_a_tag_has_a_budget_of_its_own(chat):
    await travel(chat)
    await chat.do(SetBudget(amount=5000))
    assert "100 EGP" in await chat.do(SetBudget(tag="Dubai", amount=1000))
    await chat.do(RemoveBudget(category="dubai"))
    assert [budget["amount"] for budget in (await chat.export())["budgets"]] == ["5000.00"]


async def test_a_sub_category_counts_in_its_parents_budget(chat):
    await chat.do(AddCategory(name="Vet", parent="Pets"))
    await chat.do(SetBudget(category="Pets", amount=1000))
    await chat.do(RecordEntry(amount=350, category="Vet"))
    assert "650 EGP" in await chat.do(ShowBudgets(category="Pets"))


async def test_an_export_can_hold_just_what_a_filter_finds(chat):
    await travel(chat)
    await chat.do(Export(where=Selection(tags=["dubai"])))
    _, row = chat.answers[-1].file.content.decode("utf-8-sig").splitlines()
    assert "hotel" in row
