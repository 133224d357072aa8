from datetime import timedelta

from ai.intents.entries import RecordEntry
from ai.intents.memory import Forget, Remember
from storage.talk.forgetting import seal
from tests.chat import on_both_databases

FACT = "my landlord is called Snargleby"


async def said(chat):
    return [message["text"] for message in (await chat.export())["messages"]]


async def spend(chat, note, amount=50):
    await chat.do(RecordEntry(kind="expense", amount=amount, note=note), f"spent {amount} on {note}")


@on_both_databases
async def test_a_fact_goes_at_once_and_what_else_names_it_after_a_yes(chat, mention, tables_holding):
    await chat.say("/context ring Snargleby")
    chat.wait(days=1)
    await chat.say("/context Snargleby comes at six")
    await chat.say("/context clear")
    await chat.do(Remember(text=FACT), f"remember {FACT}")
    await mention(chat, "Snargleby was rude today", "the landlord's cat is ill")

    asked = await chat.say("/forget landlord")
    assert asked.startswith(f"🧠 Forgotten: “{FACT}”")
    assert "📌 ring Snargleby" in asked
    assert "• You: Snargleby was rude today" in asked
    assert await tables_holding(FACT) == {"changes"}

    await chat.press("Yes, forget")
    async with chat.assistant.database.write() as connection:
        await seal(connection, chat.now + timedelta(days=2))
    assert await tables_holding("Snargleby") == await tables_holding("snargleby") == set()
    assert "the landlord's cat is ill" in await said(chat)


async def test_a_fact_about_lunch_takes_no_lunch_with_it(chat):
    for _ in range(3):
        await spend(chat, "lunch")
    await chat.say("/memory I spent a lot on lunch")
    assert await chat.say("/forget I spent a lot on lunch") == "🧠 Forgotten: “I spent a lot on lunch”"
    assert (await said(chat)).count("spent 50 on lunch") == 3


async def test_many_messages_go_only_after_a_yes_which_can_be_undone(chat):
    for _ in range(4):
        await spend(chat, "lunch")
    asked = await chat.say("/forget lunch")
    assert "8 places" in asked
    assert asked.endswith("3 more")
    assert "left those" in await chat.say("no")
    assert "spent 50 on lunch" in await said(chat)

    assert "forgotten those" in await chat.tell("/forget lunch", "yes")
    assert not any("lunch" in text for text in await said(chat))
    await chat.say("/undo")
    assert (await said(chat)).count("spent 50 on lunch") == 4


async def test_a_yes_does_not_cover_what_it_was_not_asked_about(chat, mention):
    await mention(chat, "the roof leaks", "the roof is mended")
    assert "2 places" in await chat.do(Forget(mentions=["roof"], shown=1, confirmed=True))
    assert "the roof leaks" in await said(chat)


@on_both_databases
async def test_nothing_is_left_in_what_was_undone(chat, tables_holding):
    await chat.tell("/memory Snargleby has the spare key", "/undo")
    await spend(chat, "flowers for Snargleby")
    await chat.tell("/undo", "/forget Snargleby")
    await chat.press("Yes, forget")
    assert await tables_holding("Snargleby") == {"changes"}
