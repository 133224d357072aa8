"""Decides what a message asks for: by a button, a command, the own parser, or the model."""

from collections.abc import Sequence
from dataclasses import dataclass

from ai.intents import Intent
from ai.intents.files import ImportFile
from ai.intents.talk import NotUnderstood
from ai.model import Consultation, ModelError
from ai.parser.parse import parse
from ai.understanding import generate_reply, parse_intent
from bot.incoming import LONGEST_MESSAGE
from bot.log import log
from bot.scene import Scene
from commands.edits import revised
from commands.registry import Outcome
from commands.reply import Reply
from commands.slash import read_slash_command
from commands.tools import toolbox
from commands.turn import Errand
from storage.background import read_background


@dataclass(frozen=True)
class Route:
    name: str
    steps: Sequence[Outcome]


async def route(scene: Scene, errand: Errand) -> Route:
    incoming, say = scene.incoming, errand.say
    if incoming.event:
        return Route("event", [incoming.event])
    if incoming.press:
        return Route("button", [scene.button.intent if scene.button else Reply(text=say("button.used"))])
    if len(incoming.text) > LONGEST_MESSAGE:
        return Route("refused", [Reply(text=say("turn.too_long", most=LONGEST_MESSAGE))])
    if incoming.edited_at and scene.earlier and scene.earlier.checksum == scene.checksum:
        return Route("refused", [Reply(text=say("edit.same"))])
    if (upload := incoming.upload) and upload.kind == "document":
        return Route("file", [ImportFile(file_id=upload.id, name=upload.name, size=upload.size, caption=incoming.text)])
    if upload:
        return Route("refused", [NotUnderstood(reason="attachment")])
    found = await _route_text(incoming.text, errand)
    intents = [step for step in found.steps if isinstance(step, Intent)]
    if incoming.edited_at and intents == list(found.steps):
        return Route(found.name, revised(intents, scene.context, scene.earlier.action_id if scene.earlier else None))
    return found


async def _route_text(text: str, errand: Errand) -> Route:
    if intent := read_slash_command(text):
        return Route("command", [intent])
    parsed = parse(text, errand.context)
    if parsed.sure or errand.model is None or not errand.model.can("chat"):
        return Route("parser", parsed.intents)
    try:
        return await _ask_model(text, errand, errand.model)
    except ModelError as error:
        log.warning("model failed: %s", error)
        return Route("model_failed", [Reply(text=errand.say("model.failed")), *parsed.intents])


async def _ask_model(text: str, errand: Errand, model: Consultation) -> Route:
    async with errand.database.read() as connection:
        background = await read_background(connection, errand.thread)
    if intents := await parse_intent(text, errand.context, background, model):
        return Route("model", intents)
    return Route("reply", [Reply(text=await generate_reply(text, errand.context, background, model, toolbox(errand)))])
