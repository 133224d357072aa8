"""What some intents would come to, and how much harm they would do if they were not what was meant."""

from collections.abc import Hashable, Sequence
from enum import IntEnum

from pydantic import BaseModel

from ai.intents import Intent

# Where these begin and end is a matter of taste, so only having one counts, or not even that.
_WORDING = ("words", "not_words", "text", "about", "name", "question")
_DESCRIPTION = ("note", "payee", "category")
_IDLE = ("not_understood", "small_talk", "recall", "help")
_SHOWING = ("show_", "list_", "open_app", "more", "export")
_READING = (*_SHOWING, "query", "convert", "search", "recap", "weigh_", "explain", "forecast")
_ASKS_FIRST = ("erase", "create", "cancel", "reading")  # or was asked
_OVERWRITING = (
    "correct_",
    "delete_",
    "undo",
    "send_",
    "set_balance",
    "set_account_currency",
    "forget",
    "remove_",
    "close_",
    "stop_",
    "rename_",
)


class Harm(IntEnum):
    NONE = 0
    ANSWER = 1
    ADD = 2
    OVERWRITE = 3


def harm_of(intents: Sequence[Intent]) -> Harm:
    return max(map(_harm, intents), default=Harm.NONE)


def effect_of(intents: Sequence[Intent]) -> Hashable:
    """The same for two readings between which a user would not care to choose."""
    return tuple((intent.key, _gist(intent)) for intent in intents if intent.key not in _IDLE)


def _harm(intent: Intent) -> Harm:
    if intent.key in _IDLE:
        return Harm.NONE
    if intent.key.startswith(_READING) or intent.key in _ASKS_FIRST:
        return Harm.ANSWER
    return Harm.OVERWRITE if intent.key.startswith(_OVERWRITING) else Harm.ADD


def _gist(value: object) -> Hashable:
    if isinstance(value, list | tuple | dict):
        return tuple(map(_gist, value.items() if isinstance(value, dict) else value))
    if not isinstance(value, BaseModel):
        return value
    fields = vars(value)
    if "note" in fields:
        is_a_change = "target" in fields
        blurred = {"note": bool(fields["note"])} if is_a_change else {}
        kept = ("category",) if is_a_change and not fields["note"] else ()
        fields = {name: held for name, held in fields.items() if name not in _DESCRIPTION or name in kept} | blurred
    return tuple(_amount_of(held) if name in _WORDING else _gist(held) for name, held in fields.items())


def _amount_of(wording: object) -> int:
    return len(wording) if isinstance(wording, tuple) else bool(wording)
