"""A bare "yes" or "tell me more" speaks to whoever spoke last. After the model's words, it is the model's to answer."""

from dataclasses import replace

from ai.intents import Intent
from ai.intents.talk import Cancel, More, SmallTalk
from ai.long_texts import read_apart
from ai.parser.parse import Parse, parse
from commands.turn import Errand
from commands.turn.edits import as_it_was, parse_edit
from storage.talk.sessions import last_route


async def read_words(text: str, errand: Errand) -> Parse:
    """By Daftar's own parser."""
    if errand.context.edited:
        then = await as_it_was(errand)
        return await read_apart(text, lambda: parse_edit(text, then))
    parsed = await read_apart(text, lambda: parse(text, errand.context))
    if errand.model is None or errand.context.dialogue.question or not all(map(_goes_on, parsed.intents)):
        return parsed
    async with errand.database.read() as connection:
        model_spoke_last = await last_route(connection, errand.thread.session_id) == "reply"
    return replace(parsed, sure=False) if model_spoke_last else parsed


def _goes_on(intent: Intent) -> bool:
    return isinstance(intent, More | Cancel) or (isinstance(intent, SmallTalk) and intent.kind == "okay")
