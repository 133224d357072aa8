"""Intents as the model's tools: the schema comes from the class, and the class checks what comes back."""

import json
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from ai.intents import Intent
from ai.model import ToolCall


@dataclass(frozen=True)
class Toolbox:
    intents: Sequence[type[Intent]]
    run: Callable[[Intent], Awaitable[str]]


@cache
def schema(intent: type[Intent]) -> dict[str, Any]:
    parameters = intent.model_json_schema()
    description = parameters.pop("description", "")
    return {"type": "function", "function": {"name": intent.key, "description": description, "parameters": parameters}}


def called(call: ToolCall, offered: Sequence[type[Intent]]) -> Intent:
    """Raises ValueError if the call is not a valid one of those."""
    intent = next((intent for intent in offered if intent.key == call.name), None)
    arguments = json.loads(call.arguments or "{}")
    if intent is None or not isinstance(arguments, dict):
        raise ValueError("no such tool, or its arguments are not an object")
    shown = schema(intent)["function"]["parameters"]["properties"]
    return intent.model_validate({name: value for name, value in arguments.items() if name in shown})
