"""Facts, searches and the conversations themselves."""

from ai.intents import Intent, memory
from ai.parser.building.clause import Clause, UnreadableError, builds
from ai.parser.building.days import periods
from ai.parser.building.mentions import listed_name, places


def _text(clause: Clause) -> str | None:
    return clause.phrase("text").span.text or None


@builds("remember")
def remember(clause: Clause) -> memory.Remember:
    return memory.Remember(text=_text(clause))


@builds("forget")
def forget(clause: Clause) -> memory.Forget:
    return memory.Forget(about=listed_name(clause, "facts") or clause.phrase("text").span.name)


@builds("recall")
def recall(clause: Clause) -> memory.Recall:
    return memory.Recall(question=clause.whole.text)


@builds("search")
def search(clause: Clause) -> memory.Search:
    """With nothing else to look for, a time is the subject: "what did I say about the summer?"."""
    if not clause.marks("text"):
        return memory.Search(words=clause.phrase("day").span.name)
    return memory.Search(words=clause.phrase("text").span.name, period=next(iter(periods(clause.phrase("day"))), None))


@builds("recap")
def recap(clause: Clause) -> Intent:
    if clause.has("last"):
        return recall(clause)
    period = next(iter(periods(clause.phrase("day"))), None)
    return memory.Recap(style="summary" if clause.has("story") else "topics", period=period)


@builds("chat_resume")
def resume(clause: Clause) -> Intent:
    found = places(clause.phrase("nth"))
    return memory.ResumeSession(position=found[0]) if found and found[0] > 0 else memory.ListSessions()


@builds("pin")
def pin(clause: Clause) -> memory.PinNote:
    if not (clause.has("off") or _text(clause)):
        raise UnreadableError
    return memory.PinNote(text=None if clause.has("off") else _text(clause))
