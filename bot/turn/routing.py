"""Decides what a message asks for: by a button, a command, the own parser, or the model."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from ai.dialogue import Trace
from ai.intents import Intent
from ai.intents.files import ImportFile
from ai.intents.receipts import Photo, ReadReceipts
from ai.intents.talk import Doubt, NotUnderstood, Reading
from ai.model import CapReachedError, Consultation, ModelError
from ai.prompt import Prompt
from ai.sight import read_sight
from ai.understanding import generate_reply, parse_intent
from bot.log import log
from bot.turn.incoming import LONGEST_MESSAGE, Incoming, Upload
from bot.turn.scene import Scene
from commands.turn import Errand
from commands.turn.chatting import read_words
from commands.turn.doubts import unfolded
from commands.turn.edits import as_it_was, replying, revised
from commands.turn.registry import Outcome
from commands.turn.reply import Reply
from commands.turn.slash import read_slash_command
from commands.turn.tools import toolbox
from commands.turn.voice import Voice
from storage.talk.background import read_background


@dataclass(frozen=True)
class Route:
    name: str
    steps: Sequence[Outcome]
    # High for what Daftar itself is sure of, medium for a model's reading, low for the parser's best guess.
    confidence: Literal["high", "medium", "low"] = "high"


async def route(scene: Scene, errand: Errand) -> Route:
    if scene.incoming.event:
        return Route("event", [scene.incoming.event])
    found, dialogue = await _route_message(scene, errand), errand.context.dialogue
    dialogue.doubt = dialogue.unsaved = None
    return replace(found, steps=unfolded(found.steps))


async def _route_message(scene: Scene, errand: Errand) -> Route:
    incoming, say = scene.incoming, errand.say
    if incoming.press:
        return Route("button", [scene.button.intent if scene.button else Reply(text=say("button.used"))])
    if refusal := _refusal(scene, say):
        return Route("refused", [Reply(text=refusal)])
    if (upload := incoming.upload) and not _is_read_by_its_words(upload, incoming.text, errand):
        return _route_upload(upload, incoming)
    found = await _in_its_place(await _route_text(incoming.text, errand), errand)
    heard = [Reply(text=say("speech.heard", text=incoming.text))] if upload and upload.kind == "voice" else []
    return replace(found, steps=[*heard, *found.steps])


def _refusal(scene: Scene, say: Voice) -> str | None:
    if len(scene.incoming.text) > LONGEST_MESSAGE:
        return say("turn.too_long", most=LONGEST_MESSAGE)
    earlier, upload = scene.earlier, scene.incoming.upload
    if scene.incoming.edited_at and upload and upload.kind == "document" and earlier and earlier.action_id:
        return say("edit.file")  # a new caption would book it in a second account
    return None


def _is_read_by_its_words(upload: Upload, words: str, errand: Errand) -> bool:
    """A voice note has been heard by now. A photo that no model can see still has its caption."""
    can_see = errand.model is not None and errand.model.can("vision")
    return upload.kind == "voice" or (upload.kind == "photo" and bool(words) and not can_see)


def _route_upload(upload: Upload, incoming: Incoming) -> Route:
    caption = incoming.text
    match upload.kind:
        case "document":
            return Route("file", [ImportFile(file_id=upload.id, name=upload.name, size=upload.size, caption=caption)])
        case "photo":
            photos = [Photo(file_id=one.id, name=one.name, size=one.size) for one in (upload, *incoming.more_photos)]
            return Route("receipt", [ReadReceipts(photos=photos, caption=caption)], "medium")
    return Route("refused", [NotUnderstood(reason="attachment")])


async def _in_its_place(found: Route, errand: Errand) -> Route:
    """As an edit of an earlier message, or a reply to one."""
    intents, trace = [step for step in found.steps if isinstance(step, Intent)], errand.context.trace
    if trace is None or not intents:
        return found
    remarks = [step for step in found.steps if not isinstance(step, Intent)]
    return replace(found, steps=[*remarks, *await _placed(intents, trace, errand)])


async def _placed(intents: Sequence[Intent], trace: Trace, errand: Errand) -> list[Intent]:
    if not isinstance(intents[0], Doubt):
        return await revised(intents, errand) if errand.context.edited else replying(intents, trace)
    readings = [Reading(intents=tuple(await _placed(one.intents, trace, errand))) for one in intents[0].readings]
    return [Doubt(readings=tuple(readings))]


async def _route_text(text: str, errand: Errand) -> Route:
    is_own = not errand.context.forwarded  # someone else's words are neither a command nor a request to the model
    if is_own and (intent := read_slash_command(text, errand.context.book.currency)):
        return Route("command", [intent])
    parsed = await read_words(text, errand)
    if parsed.sure or not is_own or errand.model is None or not errand.model.can("chat"):
        return Route("parser", parsed.intents, "high" if parsed.sure else "low")
    try:
        return await _ask_model(text, parsed.intents, errand, errand.model)
    except ModelError as error:
        log.warning("the model failed: %s", error)
        name = "capped" if isinstance(error, CapReachedError) else "model_failed"
        return Route(name, [Reply(text=errand.say(error.message)), *parsed.intents], "low")


async def _ask_model(text: str, guess: Sequence[Intent], errand: Errand, model: Consultation) -> Route:
    context = await as_it_was(errand) if errand.context.edited else errand.context
    async with errand.database.read() as connection:
        background = await read_background(connection, errand.thread, len(context.history))
        sight = await read_sight(connection, context, errand.accounts)
    readings = [one.intents for one in guess[0].readings] if isinstance(guess[0], Doubt) else [guess]
    prompt, tools = Prompt(text, context, background, model.context_tokens, sight, readings), toolbox(errand)
    meant = await parse_intent(prompt, model, tools, errand.show_progress)
    meant = meant or await generate_reply(prompt, model, tools, errand.show_progress)
    return Route("reply", [Reply(text=meant)], "medium") if isinstance(meant, str) else Route("model", meant, "medium")
