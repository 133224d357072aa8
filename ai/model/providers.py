"""What each provider needs of a request, beyond what litellm does by itself."""

import importlib
import logging
import os
import warnings
from collections.abc import Iterable
from pathlib import PurePath
from typing import Any
from urllib.request import getproxies

Fields = dict[str, Any]

# Read by litellm at import. Without them it fetches prices and tokenizers, and loads any `.env`.
_OFFLINE = {"LITELLM_LOCAL_MODEL_COST_MAP": "True", "LITELLM_OFFLINE_MODE": "true", "LITELLM_MODE": "PRODUCTION"}
_BESIDE_THE_PROMPT = 10_000  # tokens: the tools, the answer, and what the budget's estimate falls short by
_OLLAMA = ("ollama", "ollama_chat")
_CACHED = {"cache_control": {"type": "ephemeral"}}
_LAST_OF_THE_CORE = "more_tools"
_SOUNDS = (".flac", ".m4a", ".mp3", ".mp4", ".mpeg", ".mpga", ".ogg", ".wav", ".webm")  # the names that OpenAI takes
_NEAREST_SOUND = {".aac": ".m4a", ".m4b": ".m4a", ".3gp": ".mp4", ".amr": ".mp4", ".weba": ".webm"}
_REASONING = ("reasoning_content", "reasoning_items", "thinking_blocks", "provider_specific_fields")


def load_litellm(models: Iterable[str] = ()) -> Any:
    for name, value in _OFFLINE.items():
        os.environ.setdefault(name, value)
    # Its log and its warnings quote prompts.
    logging.getLogger("LiteLLM").disabled = True
    warnings.filterwarnings("ignore", module="pydantic")
    litellm: Any = importlib.import_module("litellm")
    litellm.suppress_debug_info = True
    litellm.drop_params = True  # an option that a provider lacks is left out, not refused
    litellm.modify_params = True  # a history may begin with Daftar's words, which Bedrock refuses as they are
    litellm.disable_token_counter = True  # a stream would load a 100 MB tokenizer
    # Its usual transport knows neither SOCKS nor ALL_PROXY.
    proxies = getproxies()
    litellm.disable_aiohttp_transport = "all" in proxies or any(url.startswith("socks") for url in proxies.values())
    for provider, _, name in (model.partition("/") for model in models):
        if provider in _OLLAMA:  # litellm would ask the server about an unlisted one, and stall the event loop
            for door in _OLLAMA:
                litellm.model_cost.setdefault(f"{door}/{name}", {"litellm_provider": door, "mode": "chat"})
    return litellm


def fitted(request: Fields, context_tokens: int) -> Fields:
    """A chat request, as its model's provider needs it."""
    provider, _, name = request["model"].partition("/")
    if provider in _OLLAMA:
        # `ollama/` forces JSON on every answer, and the default context overflows in silence.
        return request | {"model": f"ollama_chat/{name}", "num_ctx": context_tokens + _BESIDE_THE_PROMPT}
    if "claude" in request["model"] and (tools := request.get("tools")):
        # Claude caches only up to a mark. The core tools are the same for all users, and the system message for a turn.
        system, *rest = request["messages"]
        last = next((tool for tool in tools if tool["function"]["name"] == _LAST_OF_THE_CORE), tools[-1])
        marked = [tool | _CACHED if tool is last else tool for tool in tools]
        return request | {"tools": marked, "messages": [system | _CACHED, *rest]}
    return request


def sound_name(name: str) -> str:
    """A provider goes by the name to accept a file, and by the content to decode it. Telegram's own are Ogg."""
    suffix = PurePath(name).suffix.lower()
    return "voice" + (suffix if suffix in _SOUNDS else _NEAREST_SOUND.get(suffix, ".ogg"))


def reasoning_in(message: Any) -> Fields:
    """What came beside the tool calls. Several providers refuse the next round unless it goes back with them."""
    found = {name: value for name in _REASONING if (value := getattr(message, name, None))}
    details = getattr(message, "reasoning_details", None) or found.get("provider_specific_fields", {}).get(
        "reasoning_details"
    )
    return found | ({"reasoning_details": details} if details else {})


def streamed_details(chunks: Iterable[Any]) -> list[Fields]:
    """OpenRouter's reasoning, which litellm leaves out when it joins a stream."""
    deltas = (chunk.choices[0].delta for chunk in chunks if chunk.choices)
    return [detail for delta in deltas for detail in getattr(delta, "reasoning_details", None) or ()]
