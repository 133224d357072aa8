"""An edited message stands in place of the old one. It is read as of its own time, and changes only what that did."""

from collections.abc import Sequence
from dataclasses import replace

from ai.context import Context
from ai.dialogue import Dialogue, Trace
from ai.intents import Intent
from ai.intents.accounts import OpenAccount
from ai.intents.entries import CorrectEntry, DeleteEntry, EntryRef, RecordEntry, ShowEntry, TakeBack, Undo
from ai.intents.talk import Cancel, Notice, NotUnderstood, SmallTalk
from ai.parser.parse import Parse, parse
from commands.turn import Errand, Turn
from commands.turn.registry import Outcome, command
from commands.turn.reply import Reply
from locales.folding import fold
from storage.books.terms import plans_named_by
from storage.books.undo import standing
from storage.records import Entry

_REPAIRS = CorrectEntry | DeleteEntry | ShowEntry
_OUT_OF_REACH = Notice(message="edit.out_of_reach")


async def as_it_was(errand: Errand) -> Context:
    """What an edited message is read against. A goal that it set up was not there yet."""
    context = errand.context
    async with errand.database.read() as connection:
        its_own = await plans_named_by(connection, context.book.id, context.trace.actions if context.trace else [])
    terms = [term for term in context.terms if term not in its_own]
    return replace(context, dialogue=context.recalled or Dialogue(), terms=terms)


def parse_edit(text: str, context: Context) -> Parse:
    """Entries that stand by themselves replace all that the old text saved. Other words are about what it did."""
    alone = _parse_alone(text, context)
    is_whole = all(isinstance(intent, RecordEntry) and intent.amount for intent in alone.intents)
    return alone if is_whole else parse(text, context)


def replying(intents: Sequence[Intent], trace: Trace) -> list[Intent]:
    """An "undo" in reply to a message is of what that message did."""
    undo = Undo(action_id=trace.actions[-1]) if trace.actions else Notice(message="undo.nothing")
    return [undo if intent == Undo() else intent for intent in intents]


async def revised(intents: Sequence[Intent], errand: Errand) -> list[Intent]:
    """What the new text's intents come to, given what the old text did."""
    context, trace = errand.context, errand.context.trace or Trace()
    is_asked = bool(context.recalled and context.recalled.question)
    if all(isinstance(intent, NotUnderstood | SmallTalk | Notice) for intent in intents):
        return list(intents)
    if any(isinstance(intent, Undo) or (isinstance(intent, Cancel) and not is_asked) for intent in intents):
        return [TakeBack(action_ids=tuple(trace.actions), alone=True) if trace.actions else _OUT_OF_REACH]
    intents = [intent.model_copy(update={"answers": is_asked and intent.answers}) for intent in intents]
    steps = await _steps(intents, trace, errand)
    if is_asked and trace.asks and not isinstance(steps[-1], Cancel):  # the old text's question goes with it
        steps[0] = steps[0].model_copy(update={"answers": True})
    return steps


@command
async def take_back(intent: TakeBack, turn: Turn) -> Outcome:
    for action_id in reversed(intent.action_ids):
        await turn.ledger.take_back(action_id)
    return Reply(text=turn.say("edit.taken_back") if intent.alone else "")


async def _steps(intents: Sequence[Intent], trace: Trace, errand: Errand) -> list[Intent]:
    saved = [
        entry for entry in errand.context.about if entry.id in trace.made and entry.role not in ("fee", "settlement")
    ]
    if not trace.actions or (trace.made and all(isinstance(intent, _REPAIRS) for intent in intents)):
        return list(intents)
    pairs = _paired(intents, saved)
    if saved and not trace.referred and all(_can_restate(intent, entry) for intent, entry in pairs):
        said = await _said_before(errand, trace.actions[-1])
        before = {entry.id: intent for intent, entry in _paired(said, saved) if entry}
        return [step for new, entry in pairs for step in _restated(new, entry, before.get(entry.id if entry else 0))]
    return [TakeBack(action_ids=tuple(trace.actions)), *intents]


def _paired(intents: Sequence[Intent], saved: Sequence[Entry]) -> list[tuple[Intent | None, Entry | None]]:
    """Each intent with the entry that has its note, or else with the next one that is left. Then those left over."""
    left, pairs = list(saved), []
    for intent in intents:
        same = next((entry for entry in left if fold(entry.note) == fold(getattr(intent, "note", ""))), None)
        left = [entry for entry in left if entry is not same]
        pairs.append((intent, same))
    paired = [(intent, same or (left.pop(0) if left else None)) for intent, same in pairs]
    return [*paired, *((None, entry) for entry in left)]


def _parse_alone(text: str, context: Context) -> Parse:
    return parse(text, replace(context, about=(), dialogue=Dialogue()))


async def _said_before(errand: Errand, action_id: int) -> Sequence[Intent]:
    context = errand.context
    async with errand.database.read() as connection:
        action = await standing(connection, context.book.id, context.user.id, action_id)
    return _parse_alone(action.said, context).intents if action and action.said else ()


def _can_restate(intent: Intent | None, entry: Entry | None) -> bool:
    """Whether a correction will do, which keeps the entry's place and all that was said of it since."""
    match intent, entry:
        case RecordEntry(), Entry():
            return entry.kind in ("expense", "income", "refund", "transfer") and not intent.fee
        case OpenAccount(), Entry():
            return entry.kind == "opening" and bool(intent.balance)
    return entry is None or (intent is None and entry.kind != "opening")


def _restated(new: Intent | None, entry: Entry | None, old: Intent | None) -> list[Intent]:
    if entry is None:
        return [new] if new else []
    if new is None:
        return [DeleteEntry(target=EntryRef(id=entry.id))]
    if isinstance(new, RecordEntry) and isinstance(old, RecordEntry) and _drops_a_detail(new, old):
        return [DeleteEntry(target=EntryRef(id=entry.id)), new.model_copy(update={"date": new.date or entry.date})]
    return [_correction(new, entry)]


def _drops_a_detail(new: RecordEntry, old: RecordEntry) -> bool:
    """A correction would keep what was edited out, as it keeps all that is unsaid."""
    is_dropped = any(getattr(old, name) and not getattr(new, name) for name in ("currency", "account", "fee", "tags"))
    return bool(is_dropped and new.amount and new.kind != "transfer")


def _correction(intent: Intent, entry: Entry) -> CorrectEntry:
    target = EntryRef(id=entry.id)
    if isinstance(intent, OpenAccount):
        return CorrectEntry(target=target, amount=intent.balance and abs(intent.balance))
    said = intent.model_dump(include=set(CorrectEntry.model_fields) - {"answers"})
    # The same note keeps its category, which the user may have corrected since.
    unknown = "other" if said["note"] else None
    said["category"] = None if said["note"] == entry.note else said["category"] or unknown
    return CorrectEntry.model_validate({name: value for name, value in said.items() if value} | {"target": target})
