"""The conversation itself: greetings, cancelling, paging, and saying why nothing was saved."""

from ai.intents import Intent
from ai.intents.accounts import OpenAccount
from ai.intents.entries import RecordEntry
from ai.intents.memory import Recall, Remember
from ai.intents.plans import SetBudget, SetGoal
from ai.intents.questions import RANKED, Query
from ai.intents.talk import Cancel, Create, Help, More, Notice, NotUnderstood, SmallTalk
from commands.turn import Errand, Turn
from commands.turn.registry import Outcome, command, errand, reader
from commands.turn.reply import Ask, Button, RefusalError, Reply
from commands.turn.settings import offer_countries
from locales.keywords import is_personal, keywords

_LONGEST_OFFERED = 150  # characters: an action keeps only the start of a long message
_FEWEST_IN_A_FACT = 2  # keywords: a subject, and what is said of it
_RETURNED = ("salaam", "morning", "evening")  # greetings with an answer of their own
_CREATED: dict[str, Intent] = {
    "account": OpenAccount(),
    "entry": RecordEntry(),
    "budget": SetBudget(),
    "goal": SetGoal(),
}


@command
async def small_talk(intent: SmallTalk, turn: Turn) -> Outcome:
    is_first = intent.kind in ("greeting", *_RETURNED) and not turn.context.history
    if intent.kind != "start" and not is_first:
        return Reply(text=turn.say(f"talk.{intent.kind}"))
    welcome = turn.say("talk.start_shared" if turn.context.book.shared else "talk.start")
    greeting = turn.say(f"talk.{intent.kind}") + "\n" if intent.kind in _RETURNED else ""
    offer = offer_countries(turn)
    return Reply(text=f"{greeting}{welcome}\n\n{offer.text}", buttons=offer.buttons)


@errand
async def show_help(intent: Help, errand: Errand) -> Outcome:
    if intent.question:
        return Recall(question=intent.question)
    say, place = errand.say, errand.context.place
    facts = [] if place == "group" else [say("talk.help_facts")]
    more = say(f"talk.help_more.{place}" if place in ("terminal", "group") else "talk.help_more")
    return Reply(text="\n".join([say("talk.help"), *facts, "", more]))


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


@reader
@command
async def more(intent: More, turn: Turn) -> Outcome:
    if isinstance(last := turn.dialogue.last, Query) and last.measure in RANKED:  # "And the next one?"
        return last.model_copy(update={"limit": (last.limit or 1) + 1})
    if turn.dialogue.listing is None or turn.dialogue.listing.more is None:
        raise RefusalError("more.nothing")
    return turn.dialogue.listing.more


@command
async def not_understood(intent: NotUnderstood, turn: Turn) -> Outcome:
    turn.dialogue.unsaved = intent
    why = turn.say(f"unsaved.{intent.reason}")
    if intent.reason not in ("unknown", "remark") or turn.dialogue.question:
        return Reply(text=why)
    said = turn.action.said
    is_a_statement = is_personal(said) and len(keywords(said)) >= _FEWEST_IN_A_FACT
    may_be_a_fact = is_a_statement and len(said) <= _LONGEST_OFFERED and not turn.context.book.shared
    return Reply(
        text=why, buttons=[Button(label=turn.say("button.remember"), intent=Remember(text=said))] * may_be_a_fact
    )


@command
async def notice(intent: Notice, turn: Turn) -> Outcome:
    return Reply(text=turn.say(intent.message, **intent.values))
