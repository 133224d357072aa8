"""A sum at the end of a story is saved if the deed is the user's and has happened."""

import pytest


@pytest.mark.parametrize(
    ("text", "entry"),
    [
        ("that client who ghosted me finally paid me 750 for the logo", "income 750.00 EGP business"),
        ("landlord cant fix a sink. paid rent, 1350", "expense 1350.00 EGP housing"),
        ("the jeans were tagged 1200 but I paid 840", "expense 840.00 EGP shopping"),
        ("took the 3 kids out for ice cream, paid 21.50", "expense 21.50 EGP food"),
        ("the rent is 4200, I paid my share, 1400", "expense 1400.00 EGP housing"),
        ("paid my share of the electric, 47. whole bill was 141", "expense 47.00 EGP bills"),
        ("الجو حر وما لي خلق اطبخ طلبت مجبوس ب 90", "expense 90.00 EGP food"),
        ("الحنفيه فضلت تنقط لحد ما السباك جه وخد 250", "expense 250.00 EGP housing"),
        ("الحضانه بعتولي 4 رسايل فروحت دفعت المصاريف 2800", "expense 2800.00 EGP education"),
    ],
)
async def test_the_punchline_is_saved(chat, text, entry):
    await chat.say(text)
    assert await chat.entries() == [entry]


@pytest.mark.parametrize(
    "text",
    [
        "long day at the office, I almost paid 50 for a sandwich",
        "so tired, I wish I had paid 50 for a taxi",
        "went to the mall with my sister, she loved it and paid 900 for shoes",
        "I don't think I paid 300 for the gym",
        "the ad says people like me earned 5000 a week",
        "don't log this, I paid 50 for lunch",
        "why does it show I paid 50 for lunch",
        "no way on earth I paid 500 for lunch",
        "هل سجلت اني دفعت 50 غدا",
        "we decided against the 1,200 dishwasher",
        "اختي راحت المول وشافت شنطة عجبتها ودفعت 3000",
        "كان نفسي اكون اشتريت العربية ب 200000",
        "قالتلي انها دفعت 500 في الكوافير",
        "رقم عداد المياه 584213",
        "هي زكاة الفطر 35 ولا 50",
    ],
)
async def test_a_deed_that_is_unreal_or_anothers_is_not(chat, text):
    await chat.say(text)
    assert await chat.entries() == []


async def test_the_note_leaves_the_story_out_and_the_day_is_the_one_by_the_sum(chat):
    await chat.say("Yesterday's liver sandwich fought back. Spent 145 at the pharmacy this morning")
    (entry,) = (await chat.export())["transactions"]
    assert (entry["note"], entry["date"]) == ("pharmacy", "2026-03-11")


@pytest.mark.parametrize("answer", ["Hang on, let me find my glasses... 46", "the tag said 60 but I only paid 46"])
async def test_a_sum_that_was_asked_for_may_come_after_some_talk(chat, answer):
    await chat.tell("paid the water bill", answer)
    assert await chat.entries() == ["expense 46.00 EGP bills"]


@pytest.mark.parametrize(
    ("text", "opened"),
    [
        ("i keep 500 in cash at home, add it as an account", True),
        ("شايلين 500 في البيت، افتحلهم حساب كاش", True),
        ("taxi 500, add it to the bank account", False),
    ],
)
async def test_a_sum_that_is_told_of_may_be_made_an_account(chat, text, opened):
    await chat.say(text)
    assert ("500.00" in (await chat.balances()).values()) == opened
