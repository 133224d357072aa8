"""Reads a message with the own parser, and sets that against what the parser cannot see."""

from dataclasses import replace

from ai.context import Context
from ai.intents import Intent
from ai.intents.instalments import ShowInstalments
from ai.intents.memory import Recall
from ai.intents.plans import ListRecurring, ShowGoals
from ai.intents.questions import Query, Selection
from ai.intents.talk import Cancel, Doubt, More, NotUnderstood, SmallTalk
from ai.long_texts import is_long, read_apart
from ai.parser.effects import Harm, harm_of
from ai.parser.parse import Parse, parse, parse_all
from ai.together import Together
from commands.memory.facts import closest
from commands.turn import Errand
from commands.turn.edits import as_it_was, parse_edit
from locales.keywords import keywords
from storage.talk.facts import read_facts
from storage.talk.sessions import last_route

_MOST_OF_IT = 0.6  # of a question's keywords
_parse_together = Together(parse_all, most=32)  # more would gain little, and take memory


async def read_words(text: str, errand: Errand) -> Parse:
    """By Daftar's own parser."""
    if errand.context.edited:
        then = await as_it_was(errand)
        return await read_apart(text, lambda: parse_edit(text, then))
    parsed = await _parse(text, errand.context)
    if (
        _may_be_of_a_fact(parsed.intents[0], errand.context)
        and len(parsed.intents) == 1
        and await _is_remembered(text, errand)
    ):
        return Parse((Recall(question=text),), sure=False)
    if errand.model is None or errand.context.dialogue.question or not all(map(_goes_on, parsed.intents)):
        return parsed
    async with errand.database.read() as connection:
        model_spoke_last = await last_route(connection, errand.thread.session_id) == "reply"
    return replace(parsed, sure=False) if model_spoke_last else parsed


async def _parse(text: str, context: Context) -> Parse:
    if is_long(text):
        return await read_apart(text, lambda: parse(text, context))
    return await _parse_together((text, context))


def _may_be_of_a_fact(intent: Intent, context: Context) -> bool:
    """The parser does not know the user's facts, and "how much is the car instalment?" may ask for one."""
    match intent:
        case Doubt():
            return all(harm_of(reading.intents) <= Harm.ANSWER for reading in intent.readings[:1])
        case Query():
            return intent == Query(where=Selection(words=intent.where.words)) and bool(intent.where.words)
        case NotUnderstood():
            return intent.reason == "no_day"
        case ListRecurring():
            return not any(term.kind == "recurring" for term in context.terms)
        case ShowGoals():
            return intent.name is not None and not any(term.kind == "goal" for term in context.terms)
        case ShowInstalments():
            is_owing = any(account.lender for account in context.accounts)
            return intent.note is not None and not is_owing and _may_be_of_a_fact(ListRecurring(), context)
    return False


async def _is_remembered(text: str, errand: Errand) -> bool:
    if errand.context.book.shared:
        return False
    async with errand.database.read() as connection:
        share, _ = closest(keywords(text), await read_facts(connection, errand.context.book.id))
    return share > _MOST_OF_IT


def _goes_on(intent: Intent) -> bool:
    """A bare "yes" or "tell me more" speaks to whoever spoke last, which may have been the model."""
    return isinstance(intent, More | Cancel) or (isinstance(intent, SmallTalk) and intent.kind == "okay")
