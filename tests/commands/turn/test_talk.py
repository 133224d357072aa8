from ai.intents.talk import NotUnderstood
from tests.chat import Chat


async def test_what_is_not_understood_points_to_the_help(chat):
    assert (await chat.do(NotUnderstood(), "blah blah")).endswith("/help shows what I can do.")
    assert chat.answers[-1].buttons == []


async def test_something_said_about_oneself_can_be_kept_with_a_button(chat):
    await chat.do(NotUnderstood(), "my sister lives in Tanta")
    await chat.press("Remember it")
    assert [fact["text"] for fact in (await chat.export())["facts"]] == ["my sister lives in Tanta"]


async def test_a_group_is_greeted_and_answered_as_a_group(assistant):
    group = Chat(assistant, group="flat")
    assert "one book for this group" in await group.say("/start")
    assert "Together you spent 60 EGP" in await group.tell("groceries 60", "how much did we spend?")


async def test_a_salaam_is_returned(chat):
    first, second = await chat.say("السلام عليكم"), await chat.say("سلام عليكم")
    assert first.startswith("وعليكم السلام")
    assert "أنا دفتر" in first
    assert second == "وعليكم السلام ورحمة الله 🌿"


async def test_a_question_about_what_daftar_can_do_gets_the_manual_alone(chat):
    assert (await chat.say("can you read receipts")).startswith("Send a receipt's photo")
