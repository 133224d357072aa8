"""Each provider's request, as litellm finally sends it."""

import json
import re
from pathlib import Path

import pytest
from aiohttp.test_utils import TestServer

from ai.intents.memory import SearchPastConversations
from ai.model import Endpoint, Model
from ai.model.providers import load_litellm
from ai.prompt import Prompt
from ai.tools.offer import Toolbox
from ai.understanding import generate_reply
from storage.talk.background import Background
from tests.ai.model.test_prompt import CONTEXT
from tests.fakes.providers import ANSWER, SIGNATURE, THOUGHT, Providers
from tests.fakes.socks import socks_proxy

MANUAL = (Path(__file__).parents[3] / "docs" / "model.md").read_text("utf-8")


class Uncapped:
    async def admit(self, user_id):
        pass

    async def record(self, user_id, usage):
        pass


def consult(skill, name, address, price=1):
    return Model({skill: Endpoint(name, address)}, Uncapped(), 60, 4000, price).consult(1)


def forget_clients():
    """Each keeps the proxy that it was made with."""
    litellm = load_litellm()
    litellm.in_memory_llm_clients_cache.flush_cache()
    vars(litellm).pop("module_level_aclient", None)


@pytest.fixture
async def provider(no_proxies):
    async def nothing(_):
        return "Nothing found."

    async def play(name, host="127.0.0.1", **options):
        """A reply with one round of tools. Returns what it cost."""
        model = consult("chat", name, f"http://{host}:{server.port}", **options)
        prompt = Prompt("what did I say of otters?", CONTEXT, Background(["I walk to work"]), 4000)
        assert await generate_reply(prompt, model, Toolbox([SearchPastConversations], nothing), nothing) == ANSWER
        return model.usage

    for name in ("OPENAI", "ANTHROPIC", "GEMINI", "DEEPSEEK", "OPENROUTER"):
        no_proxies.setenv(f"{name}_API_KEY", "none")
    async with TestServer((fake := Providers()).app, host="127.0.0.1") as server:
        fake.play, fake.port = play, server.port
        forget_clients()
        yield fake
        forget_clients()


@pytest.mark.parametrize("name", sorted(set(re.findall(r"^DAFTAR_MODEL=(\S+)", MANUAL, re.MULTILINE))))
async def test_each_recipe_of_the_manual_plays_a_round_and_is_counted(provider, name):
    usage = await provider.play(name)
    assert usage.tokens == 2000
    assert usage.cost > 0
    assert "Nothing found." in json.dumps(provider.requests[1])


def test_the_manual_names_no_model_that_is_to_retire():
    prices = load_litellm().model_cost
    hosted = set(re.findall(r"_MODEL=((?:openai|anthropic|gemini)/\S+)", MANUAL)) - {"openai/my-model"}
    listed = {name: prices.get(name) or prices[name.partition("/")[2]] for name in hosted}
    assert len(listed) > 3
    assert [name for name, facts in listed.items() if facts.get("deprecation_date")] == []


@pytest.mark.parametrize(
    ("name", "returned"),
    [
        ("deepseek/deepseek-reasoner", f'"reasoning_content": "{THOUGHT}"'),
        ("openrouter/google/gemini-3.5-flash", f'"data": "{SIGNATURE}"'),
        ("anthropic/claude-sonnet-5", f'"signature": "{SIGNATURE}"'),
        ("gemini/gemini-3.5-flash", f'"thoughtSignature": "{SIGNATURE}"'),
        ("openai/responses/gpt-5.6", f'"encrypted_content": "{SIGNATURE}"'),
    ],
)
async def test_reasoning_goes_back_with_its_tool_call(provider, name, returned):
    await provider.play(name)
    assert returned in json.dumps(provider.requests[1])


async def test_a_local_server_gets_one_system_message_that_holds_the_facts(provider):
    await provider.play("openai/my-model")
    [system] = [message for message in provider.requests[1]["messages"] if message["role"] == "system"]
    assert "I walk to work" in system["content"]


async def test_the_responses_api_is_told_that_fields_are_optional(provider):
    await provider.play("openai/responses/gpt-5.6")
    assert provider.paths[0].endswith("/responses")
    assert [tool["strict"] for tool in provider.requests[0]["tools"]] == [False]


async def test_anthropic_is_told_to_cache_the_tools_and_the_system_message(provider):
    await provider.play("anthropic/claude-haiku-4-5")
    assert [provider.requests[0][part][-1]["cache_control"]["type"] for part in ("tools", "system")] == [
        "ephemeral"
    ] * 2


async def test_ollama_is_asked_for_a_chat_with_room_for_all_of_it(provider):
    await provider.play("ollama/qwen3")
    assert provider.paths == ["/api/chat"] * 2
    assert provider.requests[0]["options"]["num_ctx"] == 14_000
    assert "format" not in provider.requests[0]


@pytest.mark.parametrize("name", ["gemini/unlisted", "deepseek/unlisted", "openai/unlisted"])
@pytest.mark.parametrize("price", [0, 3])
async def test_a_model_with_no_listed_price_costs_the_one_that_is_set(provider, name, price):
    assert (await provider.play(name, price=price)).cost == pytest.approx(2000 * price / 10**6)


async def test_a_model_that_reports_no_tokens_is_counted_by_an_estimate(provider):
    provider.reports_usage = False
    usage = await provider.play("openai/unlisted")
    assert usage.tokens == pytest.approx(len(json.dumps(provider.requests)) / 4, rel=0.3)
    assert usage.cost > 0


@pytest.mark.parametrize(
    ("given", "sent"), [("", "voice.ogg"), ("a.OPUS", "voice.ogg"), ("a.aac", "voice.m4a"), ("رسالة.mp3", "voice.mp3")]
)
async def test_a_sound_goes_under_a_name_that_is_accepted_and_is_counted(model, given, sent):
    consultation = consult("speech", "openai/unlisted", model.url)
    await consultation.transcribe(given, bytes(3000))
    assert model.requests[0]["name"] == sent
    assert consultation.usage.cost > 0


@pytest.mark.parametrize("name", ["openai/my-model", "anthropic/claude-haiku-4-5"])
async def test_a_model_is_reached_through_a_socks_proxy(provider, no_proxies, name):
    async with socks_proxy(provider.port) as (address, asked):
        no_proxies.setenv("ALL_PROXY", f"socks5://{address}")
        await provider.play(name, host="localhost")
    assert set(asked) == {"localhost"}
