from ai.intents.accounts import OpenAccount
from ai.intents.entries import RecordEntry
from ai.intents.memory import Recap
from ai.intents.talk import SmallTalk
from storage.calendar import Calendar
from storage.talk.background import read_background
from storage.talk.messages import recent_messages
from storage.talk.threads import find_thread
from tests.chat import on_both_databases

SUBJECTS = ["kites", "boats", "drums", "figs", "tents", "lamps", "rugs", "maps"]


async def given_to_the_model(chat):
    async with chat.assistant.database.read() as connection:
        thread = await find_thread(connection, chat.address, chat.sender)
        return await read_background(connection, thread, 10), await recent_messages(connection, thread, 10)


async def test_a_recap_numbers_every_topic_however_far_back(chat, mention):
    await chat.do(SmallTalk(kind="greeting"), "good morning")
    await mention(chat, *(f"tell me about {subject}" for subject in SUBJECTS), "about kites again", "500")
    for note in ("tea", "bread"):
        await chat.do(RecordEntry(kind="expense", amount=5, note=note), f"{note} 5")
    chat.wait(hours=2)
    topics = [*(f"tell me about {subject}" for subject in SUBJECTS), "Entries: tea 5 · bread 5"]
    assert (await chat.do(Recap())).splitlines()[1:] == [f"{n}. {topic}" for n, topic in enumerate(topics, 1)]
    assert (await chat.do(Recap(style="summary"))).startswith("Today: you noted 10 EGP spent; we talked about “tell me")


async def test_a_recap_of_a_day_holds_only_that_day(chat, mention):
    await mention(chat, "عايز أغير الستاير")
    chat.wait(days=1)
    await mention(chat, "السخان بيسرب")
    calendar = Calendar(chat.now.date())
    assert await chat.do(Recap(style="summary", period=calendar.day(1))) == "أمس: تكلمنا عن «عايز أغير الستاير»."
    assert "لا أجد" in await chat.do(Recap(period=calendar.year(1)))


@on_both_databases
async def test_what_left_the_window_still_reaches_the_model_until_a_fresh_start(chat, mention):
    await mention(chat, *SUBJECTS)
    await chat.tell("/memory I hate okra", "/context answer briefly")
    background, history = await given_to_the_model(chat)
    assert (background.facts, background.note) == (["I hate okra"], "answer briefly")
    assert background.summary.split("\n") == [f"> {subject}" for subject in SUBJECTS[:5]]

    await chat.say("/new")
    background, history = await given_to_the_model(chat)
    assert (background.facts, background.note, background.summary) == (["I hate okra"], "", "")
    assert [message.text for message in history if message.role == "user"] == ["/new"]
    assert "kites" in await chat.say("/search kites")


@on_both_databases
async def test_an_earlier_conversation_is_resumed_with_its_note(chat, mention):
    await mention(chat, "planning the wedding")
    await chat.say("/context guests are 120")
    chat.wait(days=40)
    await mention(chat, "the roof leaks")
    assert "guests" not in await chat.say("/context")
    listed = (await chat.say("/history")).splitlines()
    assert listed[1:3] == [
        "1. the roof leaks · today · 4 messages",
        "2. planning the wedding · Wed 11 Mar · 4 messages · archived",
    ]

    assert "planning the wedding" in await chat.say("/history 2")
    assert "guests are 120" in await chat.say("/context")
    assert "no conversation number 9" in await chat.say("/history 9")


async def test_history_comes_in_pages(chat, mention):
    for number in range(12):
        await mention(chat, f"chapter {number}")
        chat.wait(hours=1)
    await chat.say("/history")
    assert "12. chapter 0" in await chat.press("More")
    assert "chapter 0" in await chat.say("/history 12")


async def test_a_note_can_be_cleared_and_that_undone(chat):
    assert "No note" in await chat.say("/context clear")
    assert "trip" not in await chat.tell("/context pin this is the trip", "/context clear", "/context")
    assert "📌 this is the trip" in await chat.tell("/undo", "/context")


async def test_a_bare_ordinal_is_no_topic(chat):
    await chat.tell("قهوة 30", "تاكسي 60", "/last", "التاني")
    topics = await chat.do(Recap(style="topics"))
    assert "قهوة" in topics
    assert "التاني" not in topics


async def test_a_summary_of_bookkeeping_names_its_subjects_and_points_to_earlier_talk(chat):
    await chat.say("juice 30")
    chat.wait(days=2)
    await chat.tell("tea 5", "bus 8", "lent Omar 50", "bread 4", "milk 9", "no, 10", "/currency")
    await chat.press("SAR")
    assert await chat.do(Recap(style="summary")) == (
        "Today: you noted 27 EGP spent, most on groceries; we noted money between you and Omar; "
        "we went over your settings.\n\n"
        "Earlier conversations are in /history"
    )


@on_both_databases
async def test_a_recap_tells_each_day_as_the_books_now_have_it(chat):
    for kind in ("bank", "cash"):
        await chat.do(OpenAccount(type=kind, balance=1000), f"open a {kind} account")
    await chat.tell("groceries 700", "taxi 70", "lunch 300", "/undo")
    chat.wait(days=3)
    await chat.do(RecordEntry(kind="income", amount=900), "got paid 900")
    assert await chat.do(Recap(style="summary", period=Calendar(chat.now.date()).month())) == (
        "Wed 11 Mar: you opened 2 accounts; you noted 770 EGP spent, most on groceries.\n\nToday: 900 EGP came in."
    )
