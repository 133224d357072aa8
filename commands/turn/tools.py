"""The model's tools are commands that only read, bound to the turn's user."""

from functools import partial

from ai.intents import Intent
from ai.tools.offer import Toolbox
from commands.turn import Errand
from commands.turn.dispatch import run_commands, run_errand
from commands.turn.registry import PRIVATE, TOOLS


def toolbox(errand: Errand) -> Toolbox:
    allowed = [intent for intent in TOOLS if not (errand.context.book.shared and intent in PRIVATE)]
    return Toolbox(allowed, partial(_consult, errand=errand))


async def _consult(intent: Intent, errand: Errand) -> str:
    step = await run_errand(intent, errand)
    async with errand.database.read() as connection:
        return (await run_commands([step], errand.turn(connection, ""))).text
