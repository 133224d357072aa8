"""The one open question: asking it, coming back to it after a digression, and those that wait behind it."""

from collections.abc import Sequence

from ai.dialogue import OpenQuestion
from ai.intents import Intent
from commands.turn import Turn
from commands.turn.registry import ERRANDS
from commands.turn.reply import Ask, Button, Reply

_MOST_WAITING = 12
_SUMS = ("amount", "balance")


def closing_question(asks: Sequence[Ask], earlier: OpenQuestion | None, turn: Turn) -> Reply | None:
    """What ends the answer: a new question, or the one that was open before this message and still is."""
    unanswered = earlier if earlier is turn.dialogue.question else None
    # A timed event has no words of the user's, and is no digression.
    is_digression = bool(turn.action.said)
    if unanswered and unanswered.passing and is_digression:
        unanswered = turn.dialogue.question = None
    if asks and asks[0].passing and unanswered and not asks[0].then:
        return _worded(asks[0], answers=False)
    if asks:
        return _open(asks, unanswered, turn)
    if unanswered and is_digression and _bears_repeating(unanswered, turn):
        turn.dialogue.question = unanswered.model_copy(update={"reminded": True})
        return Reply(text=turn.say("question.still_open", question=unanswered.text))
    return None


def _open(asks: Sequence[Ask], displaced: OpenQuestion | None, turn: Turn) -> Reply:
    """One at a time: the others come up once this one is answered."""
    ask = asks[0]
    intent, *later = (one.intent.model_copy(update={"answers": False}) for one in asks)
    later = [*ask.then, *later]
    if displaced and _is_other_business(displaced, intent):
        later += [displaced.intent, *displaced.then]
    then = [other for other in later if type(other) not in ERRANDS][:_MOST_WAITING]
    turn.dialogue.question = OpenQuestion(
        intent=intent, field=ask.field, text=ask.text, language=turn.say.language, passing=ask.passing, then=then
    )
    return _worded(ask, answers=True)


def _worded(ask: Ask, *, answers: bool) -> Reply:
    asked = {"answers": answers and not ask.lasting}
    buttons = [
        Button(label=label, intent=ask.intent.model_copy(update={ask.field: value, **asked}), lasting=ask.lasting)
        for label, value in (ask.choices or {}).items()
    ]
    return Reply(text=ask.text, buttons=buttons)


def _is_other_business(question: OpenQuestion, intent: Intent) -> bool:
    """Whether it lacks only its sum, and is not the same thing said again with more words."""
    note = getattr(question.intent, "note", "")
    is_another = question.intent.key != intent.key or note not in ("", None, getattr(intent, "note", ""))
    return is_another and question.field in _SUMS


def _bears_repeating(question: OpenQuestion, turn: Turn) -> bool:
    """Once, and not in a language that the user has left."""
    return not question.reminded and question.language == turn.say.language
