"""What the model is shown of an intent: as little as lets it say all that a user can."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from pydantic import TypeAdapter

from ai.intents import Intent
from ai.intents.base import AccountRef, Amount, Category, Currency

Schema = dict[str, Any]

# Every provider takes these. The class still checks all the rest.
_KEYWORDS = ("type", "description", "enum", "required")
_HANDLES = {"type": "array", "items": {"type": "string"}}
_LOOK = {"type": "boolean"}
# By field. The others are taken too, but a handle says them better, or they would only repeat `where`.
_SHOWN_OF = {
    "target": ("handles", "words", "category", "amount", "period", "account", "every"),
    "against": ("period", "categories", "words", "accounts"),
}


@cache
def tool_schema(intent: type[Intent], *, waiting: bool = False, can_look: bool = False) -> Schema:
    """Only the intent that is `waiting` for an answer shows the field that says so."""
    parameters = _shown(fields_of(intent))
    if not waiting:
        del parameters["properties"]["answers"]
    if can_look:
        parameters["properties"]["look"] = _LOOK
    function = {"name": intent.key, "description": parameters.pop("description", ""), "parameters": parameters}
    # OpenAI's Responses API would otherwise require every field.
    return {"type": "function", "function": function | {"strict": False}}


@cache
def fields_of(intent: type[Intent]) -> Schema:
    """All that the model may give. A nested class has its name as its `format`."""
    whole = intent.model_json_schema()
    return _inlined(whole, whole.get("$defs", {}))


def _inlined(schema: Schema, definitions: Mapping[str, Schema]) -> Schema:
    """Without references or unions with null, which some providers refuse."""
    if "anyOf" in schema:
        schema = next(option for option in schema["anyOf"] if option.get("type") != "null") | schema
    if "$ref" in schema:
        name = schema["$ref"].rpartition("/")[2]
        schema = definitions[name] | schema | {"format": name}
    if "items" in schema:
        return schema | {"items": _inlined(schema["items"], definitions)}
    if "properties" not in schema:
        return schema
    fields = {name: _inlined(field, definitions) for name, field in schema["properties"].items()}
    return schema | {"properties": {"handles": _HANDLES, **fields} if schema.get("format") == "EntryRef" else fields}


def _shown(schema: Schema, name: str = "") -> Schema:
    if schema.get("format") == "Period":
        return {"type": "string"}
    shown = {keyword: schema[keyword] for keyword in _KEYWORDS if keyword in schema}
    description = shown.pop("description", None)
    if description and description not in _said_in_the_prompt() and name != "target":
        shown["description"] = " ".join(description.split())
    if "items" in schema:
        shown["items"] = _shown(schema["items"])
    if (fields := schema.get("properties")) is not None:
        names = [one for one in fields if name not in _SHOWN_OF or one in _SHOWN_OF[name]]
        shown["properties"] = {
            one: _bare(fields[one]) if name in _SHOWN_OF else _shown(fields[one], one) for one in names
        }
    return shown


def _bare(schema: Schema) -> Schema:
    return {keyword: value for keyword, value in _shown(schema).items() if keyword != "description"}


@cache
def _said_in_the_prompt() -> set[str]:
    """Dozens of fields share these types, so the prompt explains each of them once."""
    shared: list[Any] = [AccountRef, Amount, Category, Currency]
    return {TypeAdapter(kind).json_schema()["description"] for kind in shared}
