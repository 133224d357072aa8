"""What each message did and referred to, kept so that an edit of it or a reply to it can reach nothing else."""

from collections.abc import Iterable

from sqlalchemy.ext.asyncio import AsyncConnection

from ai.dialogue import Dialogue, Listing, Trace
from ai.intents.entries import RecordEntry
from commands.turn import Turn
from storage.books.queries import entries_by_id
from storage.service import queue

_RECALLED = 12


def read_trace(link: queue.Link) -> Trace:
    return Trace.model_validate({"made": link.entry_ids or [], **(link.trace or {})}).after(link.action_id)


def as_link(trace: Trace, checksum: int | None = None, buttons: list[object] | None = None) -> queue.Link:
    """Most messages only save, and then the last action and the entries are all that there is to keep."""
    rest = trace.model_copy(update={"actions": trace.actions[:-1]}).model_dump(exclude={"made"}, exclude_defaults=True)
    return queue.Link(checksum, trace.actions[-1] if trace.actions else None, trace.made or None, buttons, rest or None)


async def leave_trace(turn_id: int, turn: Turn, before: Dialogue) -> Trace:
    """An answer's work is also that of the messages which led to it, and an edit adds to its message's."""
    dialogue = turn.dialogue
    shown = [entry.id for entry in dialogue.focus] if dialogue.focus is not before.focus and not turn.action.id else []
    own = Trace(made=[entry.id for entry in turn.saved], referred=sorted(turn.referred) or shown).after(turn.action.id)
    askers = before.question.turns if before.question and turn.answered else []
    for asker, link in (await queue.read_links(turn.connection, askers)).items() if askers and own.actions else ():
        await queue.relink(turn.connection, asker, as_link(_joined(read_trace(link), own)))
    asks = bool(dialogue.question and not (before.question and dialogue.question.intent is before.question.intent))
    if dialogue.question and asks:
        dialogue.question = dialogue.question.model_copy(update={"turns": [*askers, turn_id]})
    if dialogue.question and dialogue.question.turns and (asks or not own.has_acted):
        own.question, own.asks = dialogue.question.turns[0], asks
    if turn.context.edited:
        return _joined(turn.context.trace or Trace(), own)
    if not own.made:
        own.listed = dialogue.listed
    if not own.has_acted:
        own.focus, own.recent = ([entry.id for entry in held] for held in (before.focus, before.entries))
    return own


async def recall(trace: Trace, now: Dialogue, connection: AsyncConnection, book_id: int) -> Dialogue:
    """The dialogue as that message met it, as far as an edit of it may reach."""
    question = now.question if now.question and now.question.turns[:1] == [trace.question] else None
    focus, entries = [
        await entries_by_id(connection, book_id, (trace.entries or ids)[-_RECALLED:])
        for ids in (trace.focus, trace.recent)
    ]
    return Dialogue(
        question=question,
        listing=Listing(of="entries", items=list(map(str, trace.listed))) if trace.listed else None,
        last=RecordEntry() if entries and not trace.has_acted else None,
        focus=focus,
        entries=entries,
    )


def _joined(earlier: Trace, later: Trace) -> Trace:
    made = _each_once((*earlier.made, *later.made))
    referred = [one for one in _each_once((*earlier.referred, *later.referred)) if one not in made]
    work = {"made": made, "referred": referred, "actions": [*earlier.actions, *later.actions]}
    return earlier.model_copy(update=work | {"question": later.question, "asks": later.asks})


def _each_once(ids: Iterable[int]) -> list[int]:
    return list(dict.fromkeys(ids))
