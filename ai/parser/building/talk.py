"""Greetings, help, and all that must do nothing."""

from contextlib import suppress

from ai.intents import Intent
from ai.intents.entries import CorrectEntry, RecordEntry
from ai.intents.talk import Help, NotUnderstood, SmallTalk, Unsaved
from ai.parser.building.answers import answer, waits_for_a_sum
from ai.parser.building.clause import Clause, UnreadableError, builds
from ai.parser.building.entries import drafted
from ai.parser.building.mentions import person_name
from ai.parser.building.sums import total

_REASONS: dict[str, Unsaved] = {
    "plan": "plan",
    "price": "price",
    "negation": "negation",
    "others": "someone_else",
    "number": "lone_number",
}
_COURTESIES = ("salaam", "morning", "evening", "how_are_you", "thanks", "okay", "goodbye", "intro", "complaint")


@builds("hello")
def small_talk(clause: Clause) -> SmallTalk:
    return SmallTalk.model_validate({"kind": clause.trait(*_COURTESIES) or "greeting"})


@builds("help")
def show_help(clause: Clause) -> Help:
    return Help(question=clause.whole.text if clause.has("how") else None)


@builds("none")
def nothing(clause: Clause) -> Intent:
    """It keeps what would have been saved, in case "paid it" follows."""
    if clause.has("number") and clause.marks("amount") and waits_for_a_sum(clause):
        return answer(clause)
    if clause.has("number") and clause.marks("amount") and clause.context.about:  # in reply to a confirmation
        return CorrectEntry(amount=total(clause))
    draft: RecordEntry | None = None
    with suppress(UnreadableError):
        draft = drafted(clause, "expense").model_copy(update={"date": None}) if clause.marks("note", "amount") else None
    payer = person_name(clause.phrase("payer")) if clause.context.book.shared and clause.has("others") else None
    if payer and draft and not clause.phrase("note").category(income=True):
        return drafted(clause, "expense").model_copy(update={"paid_by": payer})
    return NotUnderstood(reason=_REASONS.get(clause.trait(*_REASONS) or "", "remark"), draft=draft)
