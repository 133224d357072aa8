"""The conversation itself: greetings, cancelling, paging, and saying why nothing was saved."""

from ai.intents import Intent
from ai.intents.accounts import OpenAccount
from ai.intents.entries import RecordEntry
from ai.intents.memory import Recall
from ai.intents.plans import SetBudget, SetGoal
from ai.intents.talk import Cancel, Create, Help, More, Notice, NotUnderstood, SmallTalk
from commands.registry import Outcome, command, errand
from commands.reply import Ask, RefusalError, Reply
from commands.turn import Errand, Turn

_CREATED: dict[str, Intent] = {
    "account": OpenAccount(),
    "entry": RecordEntry(),
    "budget": SetBudget(),
    "goal": SetGoal(),
}


@command
async def small_talk(intent: SmallTalk, turn: Turn) -> Outcome:
    is_first = intent.kind == "greeting" and not turn.context.history
    return Reply(text=turn.say("talk.start" if is_first else f"talk.{intent.kind}"))


@errand
async def show_help(intent: Help, errand: Errand) -> Outcome:
    return Recall(question=intent.question) if intent.question else Reply(text=errand.say("talk.help"))


@command
async def create(intent: Create, turn: Turn) -> Outcome:
    if intent.what is None:
        return Ask(intent, "what", turn.say("create.ask"), {turn.say(f"create.{what}"): what for what in _CREATED})
    return _CREATED[intent.what]


@command
async def cancel(intent: Cancel, turn: Turn) -> Outcome:
    if turn.dialogue.question is None:
        raise RefusalError("cancel.nothing")
    turn.dialogue.question = None
    return Reply(text=turn.say("cancel.done"))


@command
async def more(intent: More, turn: Turn) -> Outcome:
    if turn.dialogue.listing is None or turn.dialogue.listing.more is None:
        raise RefusalError("more.nothing")
    return turn.dialogue.listing.more


@command
async def not_understood(intent: NotUnderstood, turn: Turn) -> Outcome:
    if turn.action.id:  # another part of the message was saved
        return Reply(text=turn.say("unsaved.rest"))
    lines = [turn.say(f"unsaved.{intent.reason}")]
    if intent.reason == "unknown" and turn.dialogue.question is None:
        lines.append(turn.say(f"examples.{intent.near or 'any'}"))
    return Reply(text="\n".join(lines))


@command
async def notice(intent: Notice, turn: Turn) -> Outcome:
    return Reply(text=turn.say(intent.message, **intent.values))
