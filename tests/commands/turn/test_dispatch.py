from unittest.mock import AsyncMock

import pytest

from ai.intents.entries import RecordEntry
from ai.parser.parse import Parse
from commands.turn.slash import SLASH_COMMANDS


async def test_a_question_outlasts_a_digression_and_is_repeated_once(chat):
    await chat.say("paid the gas bill")
    assert "Back to my question" in await chat.say("bus 8")
    assert "Back to my question" not in await chat.say("my accounts")
    await chat.say("75")
    assert await chat.entries() == ["expense 8.00 EGP transport", "expense 75.00 EGP bills"]


async def test_a_question_ends_after_thirty_idle_minutes(chat):
    await chat.say("paid the gas bill")
    chat.wait(minutes=31)
    await chat.say("75")
    assert await chat.entries() == []


async def test_a_choice_button_answers_only_its_own_question(chat):
    await chat.tell("create an account", "/cancel", "paid the gas bill")
    assert "no longer open" in await chat.press("Bank", under=0)


async def test_a_message_with_no_words_keeps_the_language(chat):
    assert "سجّلت" in await chat.tell("دفعت الغاز", "75")
    assert "Saved" in await chat.say("bus 8")


async def test_settings_are_set_refused_and_undone(chat):
    assert "don't know the currency" in await chat.say("/currency blorp")
    await chat.tell("/currency kwd", "tea 1.250", "/timezone الكويت")
    assert await chat.entries() == ["expense 1.250 KWD food"]
    await chat.say("undo")
    assert "Cairo" in await chat.say("/timezone")


@pytest.mark.parametrize("language", ["ar", "en"])
async def test_every_slash_command_answers_with_any_argument(chat, language):
    await chat.say(f"/language {language}")
    for name in SLASH_COMMANDS:
        for argument in ("", " ؟ 0"):
            answer = await chat.say(f"/{name}{argument}")
            assert not any(failure in answer for failure in ("went wrong", "حصل خطأ")), name


async def test_each_entry_of_a_message_is_asked_for_its_amount_in_turn(chat, monkeypatch):
    both = [RecordEntry(note="taxi", category="transport"), RecordEntry(note="medicine", category="health")]
    with monkeypatch.context() as patched:  # as a model reads it
        patched.setattr("bot.turn.routing.read_words", AsyncMock(return_value=Parse(tuple(both))))
        assert "taxi" in await chat.say("a taxi, and then medicine")
    assert "medicine”?" in await chat.say("40")
    await chat.say("75")
    assert await chat.entries() == ["expense 40.00 EGP transport", "expense 75.00 EGP health"]


async def test_balance_is_another_name_for_accounts(chat):
    await chat.say("coffee 30")
    assert await chat.say("/balance") == await chat.say("/accounts")


async def test_a_newcomer_who_writes_only_arabic_digits_is_answered_in_arabic(chat):
    await chat.say("٧٥")
    assert chat.answers[-1].language == "ar"


async def test_a_question_that_another_displaces_comes_back(chat):
    assert "shoes”?" in await chat.tell("bought shoes", "paid the plumber", "150")
    await chat.say("300")
    assert await chat.entries() == ["expense 150.00 EGP housing", "expense 300.00 EGP shopping"]


async def test_the_same_entry_said_again_with_more_words_is_asked_about_once(chat):
    await chat.do(RecordEntry(), "I paid")
    await chat.tell("paid the plumber", "150", "300")
    assert await chat.entries() == ["expense 150.00 EGP housing"]


async def test_looking_at_a_setting_leaves_no_question_behind_and_displaces_none(chat):
    assert "question" not in await chat.tell("/language", "taxi 40")
    await chat.tell("paid for lunch", "/timezone")
    assert "Riyadh" in await chat.press("Riyadh")
    await chat.say("50")
    assert await chat.entries() == ["expense 40.00 EGP transport", "expense 50.00 EGP food"]


async def test_a_question_is_not_repeated_in_a_language_that_the_user_has_left(chat):
    await chat.tell("bought shoes", "قهوة 30")
    assert "shoes" not in await chat.say("تاكسي 40")
