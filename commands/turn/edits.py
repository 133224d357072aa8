"""An edited message changes what it saved, rather than saving it again."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest

from ai.context import Context
from ai.dialogue import Dialogue
from ai.intents import Intent
from ai.intents.accounts import OpenAccount
from ai.intents.entries import CorrectEntry, DeleteEntry, EntryRef, RecordEntry, Undo
from ai.intents.talk import NotUnderstood, SmallTalk
from ai.parser.parse import Parse, parse
from commands.turn import Errand
from storage.books.undo import standing
from storage.records import Entry


def parse_edit(text: str, context: Context) -> Parse:
    """Entries that stand by themselves replace all that the old text saved. Other words are about what it saved."""
    alone = _parse_alone(text, context)
    is_whole = all(isinstance(intent, RecordEntry) and intent.amount for intent in alone.intents)
    return alone if is_whole else parse(text, context)


async def revised(intents: Sequence[Intent], errand: Errand, action_id: int | None) -> list[Intent]:
    """What the new text's intents come to, given the action of the old text."""
    if all(isinstance(intent, NotUnderstood | SmallTalk | CorrectEntry | DeleteEntry | Undo) for intent in intents):
        return list(intents)
    question, saved = errand.context.dialogue.question, errand.context.about
    if question and question.intent.key == intents[0].key:
        intents = [intents[0].model_copy(update={"answers": True}), *intents[1:]]
    if saved and all(map(_restates, intents, saved)):
        before = await _said_before(errand, action_id)
        return [step for new, entry, old in zip_longest(intents, saved, before) for step in _steps(new, entry, old)]
    if saved and all(entry.kind != "opening" for entry in saved):
        return [*map(_deletion, saved), *intents]
    return [Undo(action_id=action_id), *intents] if action_id else list(intents)


def _parse_alone(text: str, context: Context) -> Parse:
    return parse(text, replace(context, about=(), dialogue=Dialogue()))


async def _said_before(errand: Errand, action_id: int | None) -> Sequence[Intent]:
    """The old text's intents, if there is one for each entry that it saved."""
    context = errand.context
    async with errand.database.read() as connection:
        action = await standing(connection, context.book.id, context.user.id, action_id) if action_id else None
    intents = _parse_alone(action.said, context).intents if action else ()
    return intents if len(intents) == len(context.about) else ()


def _restates(intent: Intent, entry: Entry) -> bool:
    match intent:
        case RecordEntry():
            return entry.kind in ("expense", "income", "refund", "transfer")
        case OpenAccount():
            return entry.kind == "opening" and bool(intent.balance)
    return False


def _steps(new: Intent | None, entry: Entry | None, old: Intent | None) -> list[Intent]:
    if entry is None:
        return [new] if new else []
    if new is None:
        return [_deletion(entry)]
    if isinstance(new, RecordEntry) and isinstance(old, RecordEntry) and _takes_back(new, old):
        return [_deletion(entry), new.model_copy(update={"date": new.date or entry.date})]
    return [_correction(new, entry)]


def _takes_back(new: RecordEntry, old: RecordEntry) -> bool:
    """Whether a currency or an account was edited out. A correction would keep it, as it keeps all that is unsaid."""
    is_dropped = (old.currency and not new.currency) or (old.account and not new.account)
    return bool(is_dropped and new.amount and new.kind != "transfer")


def _deletion(entry: Entry) -> DeleteEntry:
    return DeleteEntry(target=EntryRef(id=entry.id))


def _correction(intent: Intent, entry: Entry) -> CorrectEntry:
    target = EntryRef(id=entry.id)
    if isinstance(intent, OpenAccount):
        return CorrectEntry(target=target, amount=intent.balance and abs(intent.balance))
    said = intent.model_dump(include=set(CorrectEntry.model_fields))
    # The same note keeps its category, which the user may have corrected since.
    unknown = "other" if said["note"] else None
    said["category"] = None if said["note"] == entry.note else said["category"] or unknown
    return CorrectEntry.model_validate({name: value for name, value in said.items() if value} | {"target": target})
