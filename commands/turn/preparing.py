"""What is done before the turn's transaction, so that nobody waits for it: errands, questions and look-ups."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from ai.intents import Intent
from ai.intents.entries import EntryRef
from commands.books.targets import Aimed, is_described, resolve
from commands.turn import Errand, Turn
from commands.turn.dispatch import carry_out, name_members, refused, run_errand
from commands.turn.doubts import as_a_new_entry
from commands.turn.registry import READERS, Outcome
from commands.turn.reply import Ask, NotFoundError
from storage.books.errors import BooksError


async def prepare(steps: Sequence[Outcome], errand: Errand) -> list[Outcome]:
    steps = [await run_errand(step, errand) for step in steps]
    intents = [step for step in steps if isinstance(step, Intent)]
    only_reads = bool(intents) and all(type(intent) in READERS and not intent.answers for intent in intents)
    # One that follows any other intent may mean an entry which that one saves or brings back.
    aimed = [one for one in takewhile(lambda intent: isinstance(intent, Aimed), intents) if isinstance(one, Aimed)]
    if not (only_reads or len(aimed) > 1 or any(is_described(one.target) or one.target.every for one in aimed)):
        return steps
    async with errand.database.glance() as connection:
        turn = errand.turn(connection, "")
        turn.dialogue = errand.context.dialogue
        await name_members(turn)
        try:
            if only_reads:
                return [await carry_out(step, turn) for step in steps]
            question = await _find_targets(aimed, errand, turn)
        except BooksError as refusal:
            reply = refused(refusal, turn, is_alone=len(intents) == 1)
            is_missing = isinstance(refusal, NotFoundError) and len(intents) == 1
            return [(as_a_new_entry(intents[0], turn) if is_missing else None) or reply]
    if question is None:
        return steps
    return [replace(question, then=[_pinned(one, errand) for one in intents if one is not question.intent])]


async def _find_targets(aimed: Sequence[Aimed], errand: Errand, turn: Turn) -> Ask | None:
    """All of them before any is changed. Returns the first question, which may bring a list of its own."""
    questions = []
    for intent in aimed:
        if intent is not aimed[0] and intent.target == EntryRef():
            continue  # in "the taxi was 50, and it was yesterday", "it" is the taxi
        apart = replace(turn, dialogue=turn.dialogue.model_copy())
        if isinstance(found := await resolve(intent, apart), Ask):
            questions.append((found, apart.dialogue))
        else:
            errand.targets[intent.target] = found
    if not questions:
        return None
    question, dialogue = questions[0]
    turn.dialogue.listing, turn.dialogue.browsing, turn.dialogue.focus = dialogue.listing, False, []
    return question


def _pinned(intent: Intent, errand: Errand) -> Intent:
    """To the entries that it means now, as it is to wait for an answer."""
    ids = errand.targets.get(intent.target) if isinstance(intent, Aimed) else None
    if not (isinstance(intent, Aimed) and ids):
        return intent
    return intent.model_copy(update={"target": intent.target.model_copy(update={"ids": tuple(ids)})})
