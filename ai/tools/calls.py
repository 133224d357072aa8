"""Between a tool call and its intent, both ways."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from decimal import Decimal
from functools import cache
from typing import Any, TypeVar

from babel.core import get_global
from babel.numbers import get_territory_currencies
from pydantic import ValidationError
from pydantic_core import from_json

from ai.arithmetic import worked_out
from ai.intents import Intent
from ai.intents.entries import DeleteEntry, EntryRef
from ai.model import ToolCall
from ai.tools.schemas import Schema, fields_of
from storage.money import LARGEST, decimals

Offered = TypeVar("Offered", bound=Intent)

_FURTHEST = 30  # years from today
_UNSAID: tuple[object, ...] = (None, "", {}, [])  # as models write it


class BadCallError(Exception):
    """Its text tells the model what to mend."""


@dataclass(frozen=True)
class Ground:
    """What a call is read against."""

    today: date = field(default_factory=date.today)
    currency: str = "USD"  # of amounts that name none
    handles: Mapping[str, int] = field(default_factory=dict)  # entries' ids
    waiting: Intent | None = None  # for an answer


def called(call: ToolCall, offered: Sequence[type[Offered]], ground: Ground) -> Offered:
    """An answer keeps all that the waiting intent already knew."""
    intent = next((intent for intent in offered if intent.key == call.name), None)
    if intent is None:
        raise BadCallError("there is no such tool among those offered")
    given = {name: value for name, value in arguments_of(call).items() if name != "look"}
    is_an_answer = given.pop("answers", None) is True and type(ground.waiting) is intent
    currency = str(given.get("currency") or ground.currency).upper()
    arguments = _read(fields_of(intent), given, replace(ground, currency=currency), intent.key)
    if ground.waiting and is_an_answer:
        arguments = dict(ground.waiting) | arguments | {"answers": True}
    try:
        return intent.model_validate(arguments)
    except ValidationError as invalid:
        faults = (f"{'.'.join(map(str, error['loc']))}: {error['msg']}" for error in invalid.errors())
        raise BadCallError("; ".join(faults)) from None


def arguments_of(call: ToolCall) -> dict[str, Any]:
    try:
        arguments = from_json(call.arguments.replace(r"\u0000", ""))
    except ValueError:
        raise BadCallError("the arguments are not JSON") from None
    if not isinstance(arguments, dict):
        raise BadCallError("the arguments are not an object")
    return arguments


def with_deletions_joined(intents: Sequence[Intent]) -> list[Intent]:
    """Many entries that are deleted in a call each are asked about, as they are when one call names them all."""
    by_handle = {
        at: one.target.ids for at, one in enumerate(intents) if isinstance(one, DeleteEntry) and one.target.ids
    }
    if len(by_handle) < 2:
        return list(intents)
    first, joined = min(by_handle), DeleteEntry(target=EntryRef(ids=sum(by_handle.values(), ())))
    return [joined if at == first else one for at, one in enumerate(intents) if at == first or at not in by_handle]


def as_call(intent: Intent) -> dict[str, Any]:
    """As the model would have to write it."""
    return {intent.key: _written(fields_of(type(intent)), intent.model_dump(mode="json", exclude_defaults=True))}


def _written(schema: Schema, value: Any) -> Any:
    if not isinstance(value, dict):
        return value
    if schema.get("format") == "Period":
        return f"{value['start']}/{value['end']}"
    fields = schema.get("properties", {})
    return {name: _written(fields[name], held) for name, held in value.items() if name in fields}


def _read(schema: Schema, value: Any, ground: Ground, name: str) -> Any:
    try:
        match schema.get("format"), value:
            case "decimal", _:
                return worked_out(str(value)) if name == "rate" else _amount(str(value), ground)
            case "date", _:
                return _day(value, ground)
            case "Period", str():
                start, _, end = value.partition("/")
                return {"start": _day(start, ground), "end": _day(end or start, ground)}
            case "EntryRef", {"handles": handles} if handles:
                return {"ids": _ids(handles, ground)}
            case _, dict():
                return _read_fields(schema.get("properties", {}), value, ground)
            case _, list():
                return [_read(schema.get("items", {}), item, ground, name) for item in value]
            case _, str() if name.endswith("currency") and value.upper() not in _currencies_in_use():
                raise ValueError("give the ISO 4217 code of a currency in use, or leave it out")
    except ValueError as fault:
        raise BadCallError(f"{name}: {fault}") from None
    return value


def _read_fields(fields: Mapping[str, Schema], given: Mapping[str, Any], ground: Ground) -> dict[str, Any]:
    """An unknown field is never just dropped: a deletion would then fall on another entry."""
    said = {name: value for name, value in given.items() if value not in _UNSAID}
    if unknown := said.keys() - fields.keys():
        raise ValueError(f"there is no field {', '.join(sorted(unknown))}")
    return {name: _read(fields[name], value, ground, name) for name, value in said.items()}


def _amount(text: str, ground: Ground) -> Decimal:
    """Only a product or a quotient is rounded, never a figure that the user said."""
    amount = worked_out(text)
    if amount.copy_abs() > LARGEST:
        raise ValueError(f"it is more than {LARGEST}")
    return round(amount, decimals(ground.currency)) if {"*", "/"} & set(text) else amount


def _day(text: object, ground: Ground) -> date:
    day = date.fromisoformat(str(text))
    if abs(day.year - ground.today.year) > _FURTHEST:
        raise ValueError(f"{day} is more than {_FURTHEST} years from today")
    return day


def _ids(handles: object, ground: Ground) -> list[int]:
    names = list(map(str, handles if isinstance(handles, list) else [handles]))
    if unknown := [name for name in names if name not in ground.handles]:
        raise ValueError(f"no entry in the data has the handle {unknown[0]}")
    return [ground.handles[name] for name in names]


@cache
def _currencies_in_use() -> set[str]:
    return {code for place in get_global("territory_currencies") for code in get_territory_currencies(place)}
