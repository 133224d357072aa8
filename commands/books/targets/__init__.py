"""Which saved entries are meant. What cannot be found is never replaced by another."""

from dataclasses import replace

from ai.dialogue import Listing
from ai.intents.entries import CorrectEntry, DeleteEntry, EntryRef, SendEntry, ShowEntry
from commands.books.targets.ground import (
    MOST_AT_ONCE,
    MOST_OFFERED,
    DoubtError,
    reach_of_edit,
)
from commands.books.targets.naming import described, is_described, particulars, with_its_words
from commands.books.targets.pointing import pointed_at
from commands.turn import Turn
from commands.turn.reply import Ask, NotFoundError, RefusalError
from commands.turn.voice import numbered, shortened

__all__ = ["Aimed", "is_described", "resolve"]

Aimed = CorrectEntry | DeleteEntry | SendEntry | ShowEntry

_LABEL = 20  # characters of a note on a button


async def resolve(intent: Aimed, turn: Turn) -> list[int] | Ask:
    """The ids of the entries, or the question of which one. A reference means the same all through its message."""
    if known := turn.targets.get(intent.target):
        return known
    question = turn.dialogue.question if intent.answers else None
    asked = question.intent if question and question.field == "target" else None
    try:
        ids = await (
            _chosen(intent.target, asked.target, turn) if isinstance(asked, Aimed) else _meant(intent.target, turn)
        )
    except DoubtError as doubt:
        return _ask_which(intent, doubt, turn)
    if (reach := reach_of_edit(turn)) is not None and not (ids and set(reach).issuperset(ids)):
        raise RefusalError("edit.out_of_reach")
    if not ids and not (isinstance(intent, CorrectEntry) and intent.teach):
        raise NotFoundError("entry.not_found")
    if len(ids) > MOST_AT_ONCE:
        raise RefusalError("entries.too_many", most=MOST_AT_ONCE)
    return list(dict.fromkeys(ids))


async def _meant(ref: EntryRef, turn: Turn) -> list[int]:
    if ref.id is not None:
        return [ref.id]
    if ref.ids:
        return list(ref.ids)
    if not is_described(ref):
        return await pointed_at(ref, turn)
    return await described(ref, particulars(ref, turn), turn)


async def _chosen(answer: EntryRef, asked: EntryRef, turn: Turn) -> list[int]:
    """By an answer to "which one?": one of those offered, or else another that also fits what was first said."""
    offered = turn.dialogue.listed
    if not is_described(answer):
        return offered if answer.every else offered[:1] if answer.latest else await _meant(answer, turn)
    if among := await with_its_words(answer, replace(particulars(answer, turn), ids=offered), turn):
        return await described(answer, among, turn)
    return await _meant(asked.model_copy(update={name: value for name, value in answer if value}), turn)


def _ask_which(intent: Aimed, doubt: DoubtError, turn: Turn) -> Ask:
    say, offered = turn.say, doubt.candidates[:MOST_OFFERED]
    if not offered:
        raise NotFoundError("entry.not_found")
    turn.dialogue.listing = Listing(of="entries", items=[str(entry.id) for entry in offered], passing=True)
    turn.dialogue.browsing = False
    turn.dialogue.attend_to(())
    rows = numbered([say.row(entry, turn.ledger.accounts, dated=True) for entry in offered])
    labels = numbered(
        [say("entry.choice", what=shortened(say.gist(entry), _LABEL), amount=entry.amount) for entry in offered]
    )
    hint = [say("entry.ask_which_more")] if doubt.candidates[MOST_OFFERED:] else []
    choices = {label: EntryRef(id=entry.id) for label, entry in zip(labels, offered, strict=True)}
    return Ask(intent, "target", "\n".join([say(doubt.key), *rows, *hint]), choices, passing=True)
