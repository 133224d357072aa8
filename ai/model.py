"""A language model, through litellm."""

import asyncio
import importlib
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from types import ModuleType
from typing import Any

ChatMessage = dict[str, Any]

# Read by litellm at import. Without them it fetches prices and tokenizers, and loads any `.env`.
_OFFLINE = {"LITELLM_LOCAL_MODEL_COST_MAP": "True", "LITELLM_OFFLINE_MODE": "true", "LITELLM_MODE": "PRODUCTION"}


class ModelError(Exception):
    """The model gave no answer in time. Its text is only the cause's class, which is safe to log."""


@dataclass(frozen=True, slots=True)
class ToolCall:
    id: str
    name: str
    arguments: str


@dataclass(frozen=True, slots=True)
class Completion:
    text: str
    calls: Sequence[ToolCall]


class Model:
    def __init__(self, name: str, api_base: str | None, timeout: float) -> None:
        self.name, self.api_base, self.timeout = name, api_base, timeout
        # litellm takes seconds to import, so it loads beside the first turns.
        self.library = asyncio.ensure_future(asyncio.to_thread(_load_litellm))

    def consult(self, user_id: int) -> "Consultation":
        return Consultation(self)


@dataclass
class Consultation:
    """One turn's use of the model: all of its calls share one deadline."""

    model: Model
    tokens: int = 0
    tool_calls: list[str] = field(default_factory=list)
    _deadline: float | None = None

    def details(self) -> dict[str, Any]:
        return {"tokens": self.tokens, "tools": self.tool_calls}

    async def complete(self, messages: Sequence[ChatMessage], tools: Sequence[Mapping[str, Any]] = ()) -> Completion:
        self._deadline = self._deadline or asyncio.get_running_loop().time() + self.model.timeout
        try:
            async with asyncio.timeout_at(self._deadline):
                litellm = await asyncio.shield(self.model.library)
                response = await litellm.acompletion(
                    self.model.name, list(messages), tools=tools or None, api_base=self.model.api_base, max_retries=0
                )
            message = response.choices[0].message
        except Exception as error:
            raise ModelError(type(error).__name__) from None
        self.tokens += response.usage.total_tokens
        calls = [ToolCall(call.id, call.function.name, call.function.arguments) for call in message.tool_calls or ()]
        self.tool_calls += [call.name for call in calls]
        return Completion((message.content or "").strip(), calls)


def _load_litellm() -> ModuleType:
    os.environ.update(_OFFLINE | {name: os.environ[name] for name in _OFFLINE if name in os.environ})
    litellm: Any = importlib.import_module("litellm")
    litellm.suppress_debug_info = True
    module: ModuleType = litellm
    return module
