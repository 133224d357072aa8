"""Intents as the model's tools: the schema comes from the class, and the class checks what comes back."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError
from pydantic_core import from_json

from ai.intents import Intent
from ai.intents.base import AccountRef, Amount, Category, Currency
from ai.model import ToolCall

Schema = dict[str, Any]
Offered = TypeVar("Offered", bound=Intent)

# Every provider takes these. The class still checks all the rest.
_KEYWORDS = ("type", "description", "enum", "format", "minimum", "maximum", "required")


class BadCallError(Exception):
    """Its text tells the model what to mend."""


@dataclass(frozen=True)
class Toolbox:
    intents: Sequence[type[Intent]]
    run: Callable[[Intent], Awaitable[str]]


@cache
def tool_schema(intent: type[Intent], *, waiting: bool = False) -> Schema:
    """Only the intent that is `waiting` for an answer shows the field that says so."""
    whole = intent.model_json_schema()
    parameters = _lean(whole, whole.get("$defs", {}))
    if not waiting:
        del parameters["properties"]["answers"]
    function = {"name": intent.key, "description": parameters.pop("description", ""), "parameters": parameters}
    # OpenAI's Responses API would otherwise require every field.
    return {"type": "function", "function": function | {"strict": False}}


def called(call: ToolCall, offered: Sequence[type[Offered]], waiting: Intent | None = None) -> Offered:
    """An answer keeps all that the `waiting` intent already knew."""
    intent = next((intent for intent in offered if intent.key == call.name), None)
    if intent is None:
        raise BadCallError("there is no such tool")
    shown = tool_schema(intent, waiting=type(waiting) is intent)["function"]["parameters"]
    try:
        arguments = _only(shown, from_json(call.arguments.replace(r"\u0000", "")))
        if waiting and isinstance(arguments, dict) and arguments.get("answers") is True:
            arguments = dict(waiting) | arguments
        return intent.model_validate(arguments)
    except ValidationError as invalid:
        faults = (f"{'.'.join(map(str, error['loc']))}: {error['msg']}" for error in invalid.errors())
        raise BadCallError("; ".join(faults)) from None
    except ValueError:
        raise BadCallError("the arguments are not JSON") from None


def _lean(schema: Schema, definitions: Mapping[str, Schema]) -> Schema:
    """Without titles, references or unions with null, which cost tokens and which some providers refuse."""
    if "anyOf" in schema:
        schema = next(option for option in schema["anyOf"] if option.get("type") != "null") | schema
    if "$ref" in schema:
        schema = definitions[schema["$ref"].rpartition("/")[2]] | schema
    lean = {keyword: schema[keyword] for keyword in _KEYWORDS if keyword in schema}
    if (description := lean.pop("description", None)) and description not in _said_in_the_prompt():
        lean["description"] = " ".join(description.split())
    if "items" in schema:
        lean["items"] = _lean(schema["items"], definitions)
    if "properties" in schema:
        lean["properties"] = {name: _lean(field, definitions) for name, field in schema["properties"].items()}
    return lean


@cache
def _said_in_the_prompt() -> set[str]:
    """Dozens of fields share these types, so the prompt explains each of them once."""
    shared: list[Any] = [AccountRef, Amount, Category, Currency]
    return {TypeAdapter(kind).json_schema()["description"] for kind in shared}


def _only(schema: Schema, value: Any) -> Any:
    """Without the fields that the schema hides, or the nulls and blanks that models send for "not said"."""
    if not isinstance(value, dict):
        return value
    fields = schema.get("properties", {})
    return {name: _only(fields[name], value[name]) for name in fields if value.get(name) not in (None, "", {})}
