"""Turns that reach the language model, through the real litellm."""

import asyncio
import json
from unittest.mock import AsyncMock

import pytest

from ai.intents.memory import Remember
from ai.model import ModelError
from bot.settings import Settings
from bot.turn.assistant import Assistant
from commands.turn import tools
from storage.database import OutageError
from tests.chat import Chat
from tests.fakes.model import STALL, call

CHATTER = "compose a limerick about penguins"
UNREACHED = "couldn't reach the language model"


@pytest.fixture
def settings(database_url, model):
    return Settings(database_url=database_url, **model.settings("model"))


@pytest.fixture
def figures(assistant):
    assistant.observers.append((seen := []).append)
    return seen


def dialogue(request):
    return [(message["role"], message["content"]) for message in request["messages"] if message["role"] != "system"]


def results(request):
    return [content for role, content in dialogue(request) if role == "tool"]


async def test_what_the_parser_is_sure_of_costs_no_call(chat, model):
    await chat.tell("paid 45 for a taxi", "/accounts")
    assert model.requests == []


async def test_plain_chat_costs_one_call(chat, model):
    assert await chat.say(CHATTER) == "Fine."
    assert len(model.requests) == 1


async def test_both_calls_carry_the_last_ten_messages(chat, model):
    model.will("")
    said = []
    for amount in range(1, 8):
        await chat.say(text := f"paid {amount} for a taxi")
        said += [("user", text), ("assistant", chat.answers[-1].text)]
    await chat.say(CHATTER)
    assert [dialogue(request) for request in model.requests] == [[*said[-10:], ("user", CHATTER)]] * 2


async def test_the_models_entries_are_saved_and_undone_like_any_other(chat, model):
    bread = call("record_entry", kind="expense", amount="12.50", category="groceries")
    model.will([bread, call("record_entry", amount="3", category="no such category")])
    await chat.say(CHATTER)
    assert await chat.entries() == ["expense 12.50 EGP groceries", "expense 3.00 EGP other"]
    await chat.press("Undo", under=-2)
    assert await chat.entries() == []


async def test_the_model_can_answer_the_open_question(chat, model):
    model.will(call("record_entry", category="transport", note="taxi"), call("record_entry", amount="40", answers=True))
    await chat.tell(CHATTER, "compose another about walruses")
    assert await chat.entries() == ["expense 40.00 EGP transport"]


@pytest.mark.parametrize(
    "calls",
    [
        [call("record_entry", amount="12"), call("record_entry", amount="-3")],
        [call("record_entry", "{oops")],
        [call("erase", confirmed=True)],
        [call("record_entry", amount="12")] * 13,
    ],
)
async def test_bad_calls_save_nothing_and_fall_through_to_a_reply(chat, model, calls):
    model.will(*[calls] * (1 if len(calls) > 12 else 2), "What did you mean?")
    assert await chat.say(CHATTER) == "What did you mean?"
    assert await chat.entries() == []


@pytest.mark.parametrize(
    "answers",
    [[401], [500, 500], ["", 400], ["", ""], [call("query", look=True)] * 8],
    ids=["refused", "down", "no reply", "empty reply", "only tools"],
)
async def test_a_model_that_fails_gets_an_honest_answer(chat, model, answers):
    model.will(*answers)
    answer = await chat.say(CHATTER)
    assert UNREACHED in answer
    assert answer.count("\n")  # and then what it says with no model
    assert not model.answers


async def test_a_busy_provider_is_tried_once_more(chat, model):
    model.will(429, "Here you are.")
    assert await chat.say(CHATTER) == "Here you are."


async def test_a_busy_provider_of_another_protocol_is_tried_once_more(settings, database, model):
    other = {"model": "anthropic/claude-haiku-4-5", "model_api_base": f"{model.url}/messages"}
    consultation = Assistant(settings.model_copy(update=other), database).model.consult(1)
    model.will(529, "Here you are.")
    assert (await consultation.complete([{"role": "user", "content": "hello"}])).text == "Here you are."


async def test_a_history_that_begins_with_a_reminder_is_made_fit_for_bedrock(assistant):
    await assistant.model.library
    from litellm.litellm_core_utils.prompt_templates.factory import _bedrock_converse_messages_pt as as_sent

    history = [{"role": "assistant", "content": "The rent is due."}, {"role": "user", "content": "how much?"}]
    assert [message["role"] for message in as_sent(history, "any", "bedrock")] == ["user", "assistant", "user"]


async def test_the_wait_for_litellm_to_load_is_part_of_the_timeout(chat, assistant):
    assistant.model.timeout, assistant.model.library = 0.01, asyncio.Future()
    assert UNREACHED in await chat.say(CHATTER)
    assert not assistant.model.library.cancelled()


async def test_a_full_disk_does_not_have_the_model_paid_twice(chat, model, monkeypatch):
    add_usage = AsyncMock(side_effect=[OutageError, None])
    monkeypatch.setattr("bot.turn.models.add_usage", add_usage)
    assert await chat.say(CHATTER) == "Fine."
    assert (len(model.requests), add_usage.await_count) == (1, 2)


async def test_a_stalled_model_is_given_up_on(chat, assistant, model):
    assistant.model.timeout = 0.3
    model.will(STALL)
    assert UNREACHED in await chat.say(CHATTER)


async def test_a_reply_streams_and_is_stored_once_as_plain_text(chat, model):
    model.will("[neutral] A **plump** penguin")
    assert await chat.say(CHATTER) == "A plump penguin"
    assert chat.drafts == ["A", "A plump", "A plump penguin"]
    assert [message["text"] for message in (await chat.export())["messages"]][:2] == [CHATTER, "A plump penguin"]


async def test_figures_come_from_tools_and_the_turn_is_accounted_for(chat, model, figures):
    await chat.say("paid 45 for a taxi")
    model.will(call("query", where={"categories": ["transport"]}, look=True), "[Negative] It came to 45.")
    assert await chat.say(CHATTER) == "It came to 45."
    assert "45 EGP" in results(model.requests[-1])[0]
    expected = {"route": "reply", "confidence": "medium", "tokens": 2200, "cost": 0.0024, "tools": ["query"]}
    assert (expected | {"sentiment": "negative"}).items() <= figures[-1].items()
    assert [message["role"] for message in (await chat.export())["messages"]][2:5] == ["user", "tool", "assistant"]


async def test_the_reply_cannot_write_and_is_told_its_mistakes(chat, model):
    model.will("", [call("record_entry", amount="5"), call("query", limit=0)], "Sorry.")
    assert await chat.say(CHATTER) == "Sorry."
    unknown, invalid = results(model.requests[-1])
    assert unknown == "error: there is no such tool among those offered"
    assert invalid.startswith("error: limit")
    assert await chat.entries() == []


async def test_a_tool_that_fails_gives_an_error_as_its_result(chat, model, monkeypatch):
    monkeypatch.setattr(tools, "run_commands", None)
    model.will(call("query", look=True), "I can't see them now.")
    assert await chat.say(CHATTER) == "I can't see them now."
    assert results(model.requests[-1]) == ["error: the tool failed"]


async def test_the_last_round_must_answer_in_words(chat, model):
    model.will(*[call("query", look=True)] * 3, "You have none.")
    assert await chat.say(CHATTER) == "You have none."
    assert [request.get("tool_choice") for request in model.requests[-2:]] == [None, "none"]


async def test_nothing_private_reaches_a_groups_prompt(chat, assistant, model):
    await chat.do(Remember(text="my doctor is Zeinab"), "remember that my doctor is Zeinab")
    await chat.say(CHATTER)
    assert "Zeinab" in model.requests[-1]["messages"][1]["content"]
    model.requests.clear()
    await Chat(assistant, sender=chat.sender, group="family").say(CHATTER)
    assert len(model.requests) == 1
    assert "Zeinab" not in json.dumps(model.requests)


async def test_in_a_group_the_tools_know_its_members_and_nothing_private(chat, assistant, model):
    await chat.tell("paid 777 for a taxi", "lent Zeinab 333")
    group = Chat(assistant, sender=chat.sender, group="family")
    await group.say("paid 100 for groceries")
    await Chat(assistant, group="family", user_name="Lina").say("paid 40 for a taxi")
    asked = [call("show_debts"), call("query"), call("list_accounts")]
    model.will("", [*asked, call("search_past_conversations", keywords=["taxi", "lent"])], "Fine.")
    await group.say(CHATTER)
    debts, *others = results(model.requests[-1])
    assert "Lina owes Sam 30 EGP" in debts
    assert not any(word in result for result in (debts, *others) for word in ("error", "777", "Zeinab"))


@pytest.mark.parametrize(
    ("cap", "told", "others_are_served"),
    [("daily_user_cap", "used up for today", True), ("monthly_cap", "This month's allowance", False)],
)
async def test_a_cap_stops_the_model_but_not_the_bot(settings, database, model, cap, told, others_are_served):
    assistant = Assistant(settings.model_copy(update={cap: 0.001}), database)
    user, other, owner = Chat(assistant), Chat(assistant), Chat(assistant)
    assistant.alerts.connect(lambda: owner.address, owner.worker.accept)
    assert await user.say(CHATTER) == "Fine."

    assert [told in await user.say(CHATTER) for _ in range(2)] == [True, True]
    await user.say("paid 45 for a taxi")
    assert await user.entries() == ["expense 45.00 EGP transport"]
    assert len(model.requests) == 1
    await owner.worker.idle()
    assert [f"DAFTAR_{cap.upper()}" in answer.text for answer in owner.answers] == [True]
    assert (await other.say(CHATTER) == "Fine.") is others_are_served


@pytest.mark.parametrize(("priced", "cost"), [({}, 0.0011), ({"model_price": 0}, 0)])
async def test_a_model_of_unknown_price_counts_toward_the_caps_unless_it_is_free(settings, database, priced, cost):
    own = settings.model_copy(update={"model": "openai/my-own", **priced})
    consultation = Assistant(own, database).model.consult(1)
    await consultation.complete([{"role": "user", "content": "hello"}])
    assert consultation.details() == {"tokens": 1100, "cost": cost}


async def test_an_embedding_model_works_without_a_chat_model(database_url, database, model):
    assistant = Assistant(Settings(database_url=database_url, **model.settings("embedding_model")), database)
    await Chat(assistant).say(CHATTER)
    assert model.requests == []
    assert await assistant.model.consult(1).embed(["tea", "coffee"]) == [[3, 1], [6, 1]]
    with pytest.raises(ModelError, match="no chat model"):
        await assistant.model.consult(1).complete([])


async def test_another_providers_model_is_not_sent_to_the_chat_models_address(settings, database):
    others = {"vision_model": "openai/gpt-4o", "speech_model": "groq/whisper-large-v3"}
    endpoints = Assistant(settings.model_copy(update=others), database).model.endpoints
    assert (endpoints["vision"].api_base, endpoints["speech"].api_base) == (settings.model_api_base, None)
