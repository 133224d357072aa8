"""Carries out a message's intents. Refusals and the Undo button are handled here, once for all."""

from collections.abc import Sequence
from dataclasses import replace

from ai.context import Context
from ai.intents import Intent
from ai.intents.entries import Undo
from ai.intents.questions import Explain
from ai.intents.talk import Doubt, Learn, More, Notice, NotUnderstood, SmallTalk
from commands.books.confirmations import consequences
from commands.turn import Errand, Turn
from commands.turn.asking import closing_question
from commands.turn.registry import COMMANDS, ERRANDS, PRIVATE, Outcome
from commands.turn.reply import Ask, Button, NotFoundError, RefusalError, Reply
from storage.books.errors import BooksError
from storage.books.filters import SPOKEN_OF
from storage.books.groups import member_names

_MOST_KEPT = 5
_ASIDES = SmallTalk | NotUnderstood | Doubt | Learn | More | Notice | Explain  # They leave the thread where it was.


class SpoiltError(Exception):
    """A part of the message was refused, so none of it may stand. The transaction is to be rolled back."""

    def __init__(self, reply: Reply) -> None:
        self.reply = reply


async def run_errand(step: Outcome, errand: Errand) -> Outcome:
    """Does the step's slow work, if it has any."""
    try:
        while isinstance(step, Intent) and type(step) in ERRANDS:
            _guard_privacy(step, errand.context)
            if step.answers:
                errand.context.dialogue.question = None
            step = await ERRANDS[type(step)](step, errand)
    except BooksError as refusal:
        return Reply(text=errand.say(refusal.key, **refusal.values))
    return step


async def run_commands(steps: Sequence[Outcome], turn: Turn) -> Reply:
    waiting, last = turn.dialogue.question, turn.dialogue.last
    await name_members(turn)
    intents = [step for step in steps if isinstance(step, Intent)]
    turn.answered = any(intent.answers for intent in intents)
    is_alone = len(intents) + (len(waiting.then) if waiting and turn.answered else 0) == 1
    outcomes = [await _part_of_a_whole(step, turn, is_alone=is_alone) for step in steps]
    if waiting and turn.answered and turn.dialogue.question is None:
        outcomes += [await _part_of_a_whole(intent, turn, is_alone=False) for intent in waiting.then]
    if turn.dialogue.last is not last:
        turn.dialogue.with_last = [one for one in intents if not isinstance(one, _ASIDES | Undo)][:-1][:_MOST_KEPT]
    done = await _confirmed([outcome for outcome in outcomes if isinstance(outcome, Reply)], turn)
    question = closing_question([outcome for outcome in outcomes if isinstance(outcome, Ask)], waiting, turn)
    return _joined([done, question], "\n\n") if question else done


async def name_members(turn: Turn) -> None:
    if turn.context.book.shared:
        turn.say = replace(turn.say, members=await member_names(turn.connection, turn.book_id))


async def carry_out(step: Outcome, turn: Turn) -> Reply | Ask:
    while isinstance(step, Intent):
        intent = step
        _guard_privacy(intent, turn.context)
        step = await COMMANDS[type(intent)](intent, turn)
        if intent.answers:
            turn.dialogue.question = None
        if isinstance(step, Reply) and not isinstance(intent, _ASIDES):
            turn.dialogue.last = intent.model_copy(update={"answers": False})
    return step


async def resumed(asked: Intent, done: str, turn: Turn) -> Reply | Ask:
    """What was done, and then the answer that waited for it, as net worth waits for a rate."""
    answer = await carry_out(asked, turn)
    text = f"{done}\n{answer.text}"
    return replace(answer, text=text) if isinstance(answer, Ask) else Reply(text=text)


def refused(refusal: BooksError, turn: Turn, *, is_alone: bool) -> Reply:
    if isinstance(refusal, NotFoundError):
        # The context's is the one that is stored if the turn is rolled back.
        turn.dialogue.focus = turn.context.dialogue.focus = []
    why = turn.say(refusal.key, **refusal.values)
    return Reply(text=why if is_alone else f"{why}\n{turn.say('turn.nothing_done')}", refusal=refusal.key)


async def _part_of_a_whole(step: Outcome, turn: Turn, *, is_alone: bool) -> Reply | Ask:
    changes = len(turn.ledger.written), len(turn.ledger.removed)
    try:
        outcome = await carry_out(step, turn)
        if isinstance(outcome, Ask) and not turn.host.can_ask:
            raise RefusalError("web.error.incomplete", question=outcome.text)
    except BooksError as refusal:
        reply = refused(refusal, turn, is_alone=is_alone)
        if is_alone and turn.action.id is None:
            return reply
        raise SpoiltError(reply) from None
    if changes != (len(turn.ledger.written), len(turn.ledger.removed)):
        _keep_entries_in_mind(turn)
    elif isinstance(outcome, Ask) and not (outcome.passing or any(changes) or hasattr(outcome.intent, "target")):
        turn.dialogue.attend_to(())  # "it" is now what the question is about
    return outcome


async def _confirmed(replies: Sequence[Reply], turn: Turn) -> Reply:
    """With what they all did to the books, and the button that takes it back."""
    undo = [Button(label=turn.say("button.undo"), intent=Undo(action_id=turn.action.id))] if turn.action.id else []
    return _joined([*replies, Reply(text="\n".join(await consequences(turn)), buttons=undo)], "\n")


def _guard_privacy(intent: Intent, context: Context) -> None:
    if context.book.shared and type(intent) in PRIVATE:
        raise RefusalError("group.private")


def _keep_entries_in_mind(turn: Turn) -> None:
    dialogue, removed = turn.dialogue, turn.ledger.removed
    spoken_of = (one for one in turn.ledger.written if one.role in (None, "item") or one.id in turn.referred)
    written = {entry.id: entry for entry in spoken_of if entry.kind in SPOKEN_OF and entry.id not in removed}
    dialogue.removed = next((one for one in reversed(dialogue.entries) if one.id in removed), None)
    dialogue.keep_in_mind(list(written.values()), removed)
    if written:
        dialogue.attend_to(list(written.values()))
    if saved := written.keys() & {entry.id for entry in turn.saved}:
        dialogue.first_saved, dialogue.browsing = dialogue.first_saved or min(saved), False
        if listing := dialogue.listing:
            dialogue.listing = None if listing.passing else listing.model_copy(update={"outdated": True})


def _joined(replies: Sequence[Reply], between: str) -> Reply:
    """An answer is one message."""
    return Reply(
        text=between.join(reply.text for reply in replies if reply.text),
        buttons=[button for reply in replies for button in reply.buttons],
        file=next((reply.file for reply in replies if reply.file), None),
        screen=next((reply.screen for reply in replies if reply.screen), None),
        refusal=next((reply.refusal for reply in replies if reply.refusal), None),
    )
