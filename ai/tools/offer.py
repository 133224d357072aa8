"""Which few of all the tools a call offers."""

import json
from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import ClassVar

from ai.intents import INTENTS, Intent
from ai.intents.debts import RecordDebt
from ai.intents.entries import CorrectEntry, DeleteEntry, RecordEntry, Undo
from ai.intents.memory import SearchPastConversations
from ai.intents.questions import Query
from ai.tools.schemas import Schema, tool_schema

Tool = type[Intent]


class MoreTools(Intent, has_command=False):
    """Get the tools with these names, to call them next."""

    offered: ClassVar[bool] = False

    names: tuple[str, ...]


MOST_TOOLS, MOST_CHARACTERS = 15, 8000
# First in every call and in this order, so that a provider can cache them.
CORE: tuple[Tool, ...] = (
    RecordEntry,
    CorrectEntry,
    DeleteEntry,
    Undo,
    RecordDebt,
    Query,
    SearchPastConversations,
    MoreTools,
)
_NEVER_LEFT_OUT: tuple[Tool, ...] = (RecordEntry, SearchPastConversations, MoreTools)


@dataclass(frozen=True)
class Toolbox:
    """The tools that only read, and so can be run while the model waits."""

    intents: Sequence[Tool]
    run: Callable[[Intent], Awaitable[str]]


def all_actions() -> list[Tool]:
    """Those that can end a turn: Daftar carries them out, and answers the user itself."""
    return [intent for intent in INTENTS.values() if intent.offered]


def for_an_intent(
    toolbox: Toolbox, likely: Sequence[Tool], asked: Sequence[Tool], waiting: Intent | None
) -> dict[Tool, Schema]:
    """The core, then the likely ones and the rest of their subjects. What the model asked for may push out any."""
    actions = all_actions()
    akin = [tool for one in (*asked, *likely) if one not in CORE for tool in actions if tool.subject == one.subject]
    wanted = [*_NEVER_LEFT_OUT, *asked, *CORE, *likely, *akin]
    allowed = {*actions, *toolbox.intents, MoreTools}
    chosen = _fitting(
        (tool, tool_schema(tool, waiting=type(waiting) is tool, can_look=tool.offered and tool in toolbox.intents))
        for tool in dict.fromkeys(wanted)
        if tool in allowed
    )
    return {tool: chosen[tool] for tool in (*CORE, *chosen) if tool in chosen}


def for_a_reply(toolbox: Toolbox) -> dict[Tool, Schema]:
    return _fitting((tool, tool_schema(tool)) for tool in sorted(toolbox.intents, key=lambda tool: tool not in CORE))


def _fitting(tools: Iterable[tuple[Tool, Schema]]) -> dict[Tool, Schema]:
    chosen: dict[Tool, Schema] = {}
    room = MOST_CHARACTERS
    for tool, schema in tools:
        size = len(json.dumps([schema], ensure_ascii=False))
        if size <= room and len(chosen) < MOST_TOOLS:
            chosen[tool], room = schema, room - size
    return chosen
