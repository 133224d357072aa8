from datetime import UTC, datetime, timedelta

from ai.intents.memory import Forget, Recall, Recap, Remember
from ai.intents.talk import NotUnderstood
from bot.operating.upkeep import tidy
from storage.talk.forgetting import seal
from tests.chat import Chat, on_both_databases


async def facts(chat):
    return [fact["text"] for fact in (await chat.export())["facts"]]


async def ask(chat, question):
    return await chat.do(Recall(question=question), question)


async def test_a_fact_is_recalled_in_the_users_words_months_later(chat):
    await chat.tell("/memory my plumber is called Gaber", "/memory رقم بوليصة التأمين 77120")
    chat.wait(days=200)
    assert "“my plumber is called Gaber”" in await ask(chat, "who's my plumber?")
    assert "«رقم بوليصة التأمين 77120»" in await ask(chat, "قولي برقم البوليصه")


async def test_a_newer_fact_retires_only_the_one_it_contradicts_and_undo_brings_it_back(chat):
    await chat.tell("/memory the club fee is 900", "/memory the school fee is 3000")
    assert "It replaces: “the club fee is 900”" in await chat.say("/memory the club fee is now 1100")
    assert await facts(chat) == ["the school fee is 3000", "the club fee is now 1100"]
    await chat.say("/undo")
    assert await facts(chat) == ["the club fee is 900", "the school fee is 3000"]


async def test_a_fact_said_twice_or_too_long_is_not_stored(chat):
    assert "already" in await chat.tell("/memory I hate okra", "/memory i hate OKRA")
    assert "500" in await chat.say("/memory " + "long " * 200)
    assert await facts(chat) == ["I hate okra"]


@on_both_databases
async def test_what_is_forgotten_is_left_only_in_the_record_for_undo(chat, mention, tables_holding):
    await chat.do(Remember(text="my plumber is called Gaber"), "remember my plumber is called Gaber")
    await mention(chat, "Gaber the plumber was late", "thinking of a holiday in Siwa")
    await chat.tell("/memory I hate okra", "/memory", "/search plumber", "/context the plumber Gaber comes today")
    await tidy(chat.assistant, datetime.now(UTC) + timedelta(hours=1))
    assert {"messages", "sessions", "actions"} <= await tables_holding("Gaber")

    assert "Gaber" in await chat.do(Forget(about="my plumber Gaber"), "forget my plumber Gaber")
    await chat.press("Yes, forget")

    assert await tables_holding("Gaber") == {"changes"}
    assert await facts(chat) == ["I hate okra"]
    assert "nothing" in await chat.say("/search plumber")
    recap = await chat.do(Recap())
    assert "Siwa" in recap
    assert "Gaber" not in recap


@on_both_databases
async def test_forgetting_can_be_undone(chat):
    await chat.do(Remember(text="the safe is behind the mirror"), "remember the safe is behind the mirror")
    await chat.tell("/search safe", "/forget safe")
    await chat.press("Undo")
    assert await facts(chat) == ["the safe is behind the mirror"]
    assert (await chat.export())["messages"][0]["text"] == "remember the safe is behind the mirror"


@on_both_databases
async def test_what_was_forgotten_is_gone_for_good_after_a_day(chat, tables_holding):
    await chat.tell("/memory my plumber is called Gaber", "/memory my plumber is called Fathy")
    chat.wait(days=3)
    await chat.say("/forget plumber")
    for hours, holding in ((23, {"changes"}), (25, set())):
        async with chat.assistant.database.write() as connection:
            await seal(connection, chat.now + timedelta(hours=hours))
        assert await tables_holding("Gaber") == await tables_holding("Fathy") == holding
    assert "no longer" in await chat.press("Undo")
    await chat.say("/undo")
    assert await facts(chat) == []


async def test_a_number_forgets_that_fact_of_the_list_and_never_the_messages_that_hold_it(chat):
    await chat.tell("tea 2", "/memory I hate okra")
    assert "nothing about" in await chat.say("/forget 2")
    assert "okra" in await chat.say("/forget 1")
    assert "tea 2" in await chat.say("/search tea")


async def test_forgetting_a_fact_takes_the_one_it_replaced_too(chat):
    await chat.tell("/memory the club fee is 900", "/memory the club fee is 1100", "/forget club fee")
    assert "900" not in await chat.say("/search club")


async def test_forgetting_asks_when_two_facts_fit_and_takes_a_number(chat):
    await chat.tell("/memory my bike is blue", "/memory the bike lock opens with 3141", "/memory I hate okra")
    assert "Which one" in await chat.say("/forget bike")
    await chat.press("1. my bike is blue")
    await chat.tell("/memory", "/forget 2")
    assert await facts(chat) == ["the bike lock opens with 3141"]


async def test_one_shared_word_forgets_nothing(chat):
    await chat.say("/memory my bike is blue")
    assert "nothing about" in await chat.say("/forget bike insurance")
    assert await facts(chat) == ["my bike is blue"]


@on_both_databases
async def test_no_button_keeps_what_was_forgotten(chat, tables_holding):
    await chat.do(NotUnderstood(), "my sister lives in Tanta")
    assert "turns" in await tables_holding("Tanta")
    await chat.say("/forget sister")
    assert await tables_holding("Tanta") == {"changes"}


async def test_talk_that_was_never_a_fact_can_be_forgotten(chat, mention):
    await mention(chat, "I may quit the bakery job", "thinking of a holiday in Siwa")
    await chat.say("/forget the bakery job")
    assert "nothing" in await chat.say("/search quit")
    assert "Siwa" in await chat.say("/search holiday")


async def test_a_question_is_answered_from_the_manual_or_from_earlier_talk(chat, mention):
    await chat.say("/memory my budget is tight")
    await mention(chat, "my passport expires in August")
    assert "August" in await ask(chat, "when does my passport expire?")
    assert "/export" in await ask(chat, "how do I export my data?")


async def test_a_general_question_gets_no_weak_match(chat, mention):
    await chat.say("/memory I want to visit Peru")
    await mention(chat, "inflation is eating my pay")
    for question in ("what is the capital of Peru?", "what is inflation?", "what is my blood type?"):
        assert "I don't know" in await ask(chat, question)


async def test_a_group_hears_nothing_private(assistant, chat, mention):
    await chat.say("/memory my plumber is called Gaber")
    await mention(chat, "the plumber Gaber was late")
    group = Chat(assistant, sender=chat.sender, group="flat")
    answers = [await group.say(text) for text in ("/memory", "/search plumber", "/history", "/context")]
    answers += [await ask(group, "who is my plumber?"), await group.do(Recap())]
    assert not any("Gaber" in answer for answer in answers)


async def test_a_fact_answers_a_question_amid_chatter(chat):
    await chat.say("افتكر إن كود البوابة 7391")
    assert "7391" in await chat.say("انا واقف بره والدنيا برد، فكرني كود البوابة كام")
