"""The parser's entry point."""

from dataclasses import dataclass

from ai.context import Context
from ai.intents import Intent
from ai.intents.talk import NotUnderstood


@dataclass(frozen=True, slots=True)
class Parse:
    """If it is not `sure`, a model is asked first, and `intents` are what is done without one. Never empty."""

    intents: tuple[Intent, ...]
    sure: bool = True


def parse(text: str, context: Context) -> Parse:
    return Parse((NotUnderstood(),), sure=False)
