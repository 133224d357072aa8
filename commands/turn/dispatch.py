"""Carries out a message's intents. Refusals and the Undo button are handled here, once for all."""

from collections.abc import Sequence
from dataclasses import replace

from ai.context import Context
from ai.intents import Intent
from ai.intents.entries import Undo
from ai.intents.talk import More, Notice, NotUnderstood, SmallTalk
from commands.books.confirmations import consequences
from commands.turn import Errand, Turn
from commands.turn.asking import closing_question
from commands.turn.registry import COMMANDS, ERRANDS, PRIVATE, Outcome
from commands.turn.reply import Ask, Button, RefusalError, Reply
from storage.books.groups import member_names

_ENTRIES_IN_MIND = 6


async def run_errand(step: Outcome, errand: Errand) -> Outcome:
    """Does the step's slow work, if it has any."""
    try:
        while isinstance(step, Intent) and type(step) in ERRANDS:
            _guard_privacy(step, errand.context)
            if step.answers:
                errand.context.dialogue.question = None
            step = await ERRANDS[type(step)](step, errand)
    except RefusalError as refusal:
        return Reply(text=errand.say(refusal.key, **refusal.values))
    return step


async def run_commands(steps: Sequence[Outcome], turn: Turn) -> Reply:
    waiting = turn.dialogue.question
    if turn.context.book.shared:
        turn.say = replace(turn.say, members=await member_names(turn.connection, turn.book_id))
    outcomes = [await carry_out(step, turn) for step in steps]
    if waiting and turn.dialogue.question is None and any(isinstance(step, Intent) and step.answers for step in steps):
        outcomes += [await carry_out(intent, turn) for intent in waiting.then]
    done = await _confirmed([outcome for outcome in outcomes if isinstance(outcome, Reply)], turn)
    _keep_entries_in_mind(turn)
    question = closing_question([outcome for outcome in outcomes if isinstance(outcome, Ask)], waiting, turn)
    return _joined([done, question], "\n\n") if question else done


async def carry_out(step: Outcome, turn: Turn) -> Reply | Ask:
    while isinstance(step, Intent):
        intent = step
        try:
            _guard_privacy(intent, turn.context)
            step = await COMMANDS[type(intent)](intent, turn)
        except RefusalError as refusal:
            return Reply(text=turn.say(refusal.key, **refusal.values))
        if intent.answers:
            turn.dialogue.question = None
        if isinstance(step, Reply) and not isinstance(intent, SmallTalk | NotUnderstood | More | Notice):
            turn.dialogue.last = intent.model_copy(update={"answers": False})
    return step


async def _confirmed(replies: Sequence[Reply], turn: Turn) -> Reply:
    """With what they all did to the books, and the button that takes it back."""
    undo = [Button(label=turn.say("button.undo"), intent=Undo(action_id=turn.action.id))] if turn.action.id else []
    return _joined([*replies, Reply(text="\n".join(await consequences(turn)), buttons=undo)], "\n")


def _guard_privacy(intent: Intent, context: Context) -> None:
    if context.book.shared and type(intent) in PRIVATE:
        raise RefusalError("group.private")


def _keep_entries_in_mind(turn: Turn) -> None:
    written = {entry.id: entry for entry in turn.ledger.written if entry.kind not in ("opening", "adjustment")}
    if written or turn.ledger.removed:
        turn.dialogue.removed = next(
            (one for one in reversed(turn.dialogue.entries) if one.id in turn.ledger.removed), None
        )
    older = [entry for entry in turn.dialogue.entries if entry.id not in written.keys() | turn.ledger.removed]
    turn.dialogue.entries = [*older, *written.values()][-_ENTRIES_IN_MIND:]


def _joined(replies: Sequence[Reply], between: str) -> Reply:
    """An answer is one message."""
    return Reply(
        text=between.join(reply.text for reply in replies if reply.text),
        buttons=[button for reply in replies for button in reply.buttons],
        file=next((reply.file for reply in replies if reply.file), None),
    )
