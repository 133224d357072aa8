import pytest

from tests.chat import on_both_databases


async def filed(chat):
    books = await chat.export()
    return [[row["category"] for row in books[key]] for key in ("transactions", "budgets")]


@on_both_databases
async def test_a_renamed_category_keeps_its_entries_budget_and_words(chat):
    await chat.tell("add a category Pets", "pets budget 300", "from now on Whiskas is Pets", "Whiskas 50")
    await chat.tell("rename the category Pets to Animal care", "same again", "Whiskas 5")
    assert await filed(chat) == [["Animal care"] * 3, ["Animal care"]]
    assert "Pets" not in (await chat.say("/categories")).splitlines()[0]


async def test_a_removed_category_leaves_its_entries_under_other_until_undone(chat):
    await chat.tell("أضف تصنيف حيوانات", "ميزانية حيوانات 300", "50 حيوانات", "امسح تصنيف حيوانات")
    assert await filed(chat) == [["other"], []]
    assert "حيوانات" not in (await chat.say("/categories")).splitlines()[0]
    await chat.say("تراجع")
    assert await filed(chat) == [["حيوانات"], ["حيوانات"]]


@pytest.mark.parametrize("said", [["غير اسم تصنيف حيوانات إلى قطط"], ["غير اسم حيوانات لقطط", "قطط"]])
async def test_a_category_is_renamed_in_arabic(chat, said):
    await chat.tell("أضف تصنيف حيوانات", "50 حيوانات", *said)
    assert await filed(chat) == [["قطط"], []]


async def test_built_in_categories_stay_as_they_are(chat):
    await chat.tell("add a category Pets", "lunch 50")
    assert "that you added" in await chat.say("delete the food category")
    chat.agrees = True
    assert "already have" in await chat.say("rename Pets to food")
    assert await filed(chat) == [["food"], []]


async def test_undoing_an_older_entry_leaves_the_new_name(chat):
    await chat.tell("add a category Pets", "50 pets", "20 pets", "rename Pets to Cats")
    await chat.press("Undo", under=1)
    assert await chat.entries() == ["expense 20.00 EGP Cats"]
    await chat.say("undo")
    assert await chat.entries() == ["expense 20.00 EGP Pets"]
