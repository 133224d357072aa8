"""Erasing everything: the one thing that asks first, since it cannot be undone."""

from functools import partial

from ai.intents.memory import Erase
from commands.turn import Turn
from commands.turn.registry import Outcome, command, private
from commands.turn.reply import Ask, Reply
from storage.erasing import erase_user


@private
@command
async def erase(intent: Erase, turn: Turn) -> Outcome:
    if intent.confirmed is None or (intent.confirmed and not _was_just_asked(turn)):
        return Ask(
            Erase(), "confirmed", turn.say("erase.ask"), {turn.say("erase.yes"): True, turn.say("erase.no"): False}
        )
    turn.dialogue.question = None
    if not intent.confirmed:
        return Reply(text=turn.say("erase.kept"))
    turn.afterwards.append(partial(erase_user, turn.connection, turn.thread))
    return Reply(text=turn.say("erase.done"))


def _was_just_asked(turn: Turn) -> bool:
    """A question stays open through other talk, and a "yes" that comes after it may mean anything."""
    question, last = turn.dialogue.question, turn.context.history[-1:]
    return bool(question and isinstance(question.intent, Erase) and all(question.text in one.text for one in last))
