"""From labels to intents: a small function for each act. They judge nothing, and do all the arithmetic."""

from importlib import import_module
from pkgutil import iter_modules

from pydantic import ValidationError

from ai.context import Context
from ai.intents import Intent
from ai.intents.talk import SmallTalk
from ai.parser.building.clause import BUILDERS, Clause, UnreadableError
from ai.parser.marking.words import Marked
from ai.parser.tagging.labels import Labelling

for module in iter_modules(__path__):  # each registers its builders
    import_module(f"{__name__}.{module.name}")


def build(labelling: Labelling, marked: Marked, context: Context) -> tuple[Intent, ...]:
    """All of a message's intents, or UnreadableError if any clause makes none."""
    built: list[Intent] = []
    for label in labelling:
        if label.act not in BUILDERS:
            raise UnreadableError
        try:
            made = BUILDERS[label.act](Clause(label, labelling, marked, context, built))
        except ValidationError:  # Day 40 of the month, or a sum below zero.
            raise UnreadableError from None
        built += made if isinstance(made, list) else [made]
    return tuple(intent for intent in built if not isinstance(intent, SmallTalk)) or tuple(built[:1])
