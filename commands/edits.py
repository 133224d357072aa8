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
from storage.records import Entry


def parse_edit(text: str, context: Context) -> Parse:
    """Entries that stand by themselves replace all that the old text saved. Other words are about what it saved."""
    alone = parse(text, replace(context, about=(), dialogue=Dialogue()))
    is_whole = all(isinstance(intent, RecordEntry) and intent.amount for intent in alone.intents)
    return alone if is_whole else parse(text, context)


def revised(intents: Sequence[Intent], context: Context, action_id: int | None) -> list[Intent]:
    """What the new text's intents come to, given the action of the old text."""
    if all(isinstance(intent, NotUnderstood | SmallTalk | CorrectEntry | DeleteEntry | Undo) for intent in intents):
        return list(intents)
    if context.dialogue.question and context.dialogue.question.intent.key == intents[0].key:
        intents = [intents[0].model_copy(update={"answers": True}), *intents[1:]]
    saved = context.about
    if saved and all(_restates(intent, entry) for intent, entry in zip(intents, saved, strict=False)):
        return [_pair(intent, entry) for intent, entry in zip_longest(intents, saved)]
    if saved and all(entry.kind != "opening" for entry in saved):
        return [*(DeleteEntry(target=EntryRef(id=entry.id)) for entry in saved), *intents]
    return [Undo(action_id=action_id), *intents] if action_id else list(intents)


def _restates(intent: Intent, entry: Entry) -> bool:
    match intent:
        case RecordEntry():
            return entry.kind in ("expense", "income", "refund", "transfer")
        case OpenAccount():
            return entry.kind == "opening" and bool(intent.balance)
    return False


def _pair(intent: Intent | None, entry: Entry | None) -> Intent:
    if entry is None:
        assert intent
        return intent
    target = EntryRef(id=entry.id)
    if intent is None:
        return DeleteEntry(target=target)
    if isinstance(intent, OpenAccount):
        return CorrectEntry(target=target, amount=intent.balance and abs(intent.balance))
    said = intent.model_dump(include=set(CorrectEntry.model_fields))
    # The same note keeps its category, which the user may have corrected since.
    unknown = "other" if said["note"] else None
    said["category"] = None if said["note"] == entry.note else said["category"] or unknown
    return CorrectEntry.model_validate({name: value for name, value in said.items() if value} | {"target": target})
