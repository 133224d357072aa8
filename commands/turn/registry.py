"""Which function carries out which intent. A handler is found by its first argument's type."""

import importlib
import pkgutil
from collections.abc import Awaitable, Callable
from functools import cache
from typing import Any, TypeVar, get_type_hints

import commands
from ai.intents import Intent
from commands.turn import Errand, Turn
from commands.turn.reply import Ask, Reply

# An intent as the outcome is carried out next.
Outcome = Reply | Ask | Intent
Command = Callable[[Any, Turn], Awaitable[Outcome]]
SlowCommand = Callable[[Any, Errand], Awaitable[Outcome]]
C = TypeVar("C", bound=Command)
S = TypeVar("S", bound=SlowCommand)
H = TypeVar("H", bound=Command | SlowCommand)

COMMANDS: dict[type[Intent], Command] = {}
ERRANDS: dict[type[Intent], SlowCommand] = {}
PRIVATE: set[type[Intent]] = set()
READERS: set[type[Intent]] = set()
TOOLS: list[type[Intent]] = []


def command(handler: C) -> C:
    """Runs inside the turn's transaction."""
    COMMANDS[_intent_of(handler)] = handler
    return handler


def errand(handler: S) -> S:
    """Runs before the transaction, and may take its time."""
    ERRANDS[_intent_of(handler)] = handler
    return handler


def private(handler: H) -> H:
    """Refused in a group."""
    PRIVATE.add(_intent_of(handler))
    return handler


def reader(handler: C) -> C:
    """It writes nothing and may read much, so unless the message also writes, it runs before the transaction."""
    READERS.add(_intent_of(handler))
    return handler


def tool(handler: H) -> H:
    """Also offered to the model while it writes a reply. It must write nothing."""
    TOOLS.append(_intent_of(handler))
    return handler


@cache
def load_handlers() -> None:
    """Loads every module of every room, or only those that the room names in `__all__`."""
    for found in pkgutil.iter_modules(commands.__path__, "commands."):
        room = importlib.import_module(found.name)
        for name in getattr(room, "__all__", [module.name for module in pkgutil.iter_modules(room.__path__)]):
            importlib.import_module(f"{found.name}.{name}")


def _intent_of(handler: Callable[..., object]) -> type[Intent]:
    intent: type[Intent] = get_type_hints(handler)["intent"]
    return intent
