"""A trip is a tag that each new expense gets until the trip ends."""

from dataclasses import replace

from ai.intents.entries import EndTrip, StartTrip
from commands.books.lookup import short_name
from commands.turn import Turn
from commands.turn.registry import Outcome, command
from commands.turn.reply import Ask, RefusalError, Reply
from storage.books.filters import SPENDING, Filter, Subject
from storage.books.queries import Query, tabulate
from storage.books.tags import as_tags
from storage.books.terms import read_terms, remove_term, set_term
from storage.records import Entry, Term


@command
async def start_trip(intent: StartTrip, turn: Turn) -> Outcome:
    if not (tags := as_tags([short_name(intent.name or "")])):
        return Ask(intent, "name", turn.say("trip.ask_name"))
    earlier = await _running(turn)
    lines = await _ended(earlier, turn) if earlier and earlier.phrase != tags[0] else []
    await set_term(turn.action, Term("trip", tags[0]))
    return Reply(text="\n".join([*lines, turn.say("trip.started", tag=f"#{tags[0]}")]))


@command
async def end_trip(intent: EndTrip, turn: Turn) -> Outcome:
    if (trip := await _running(turn)) is None:
        raise RefusalError("trip.none")
    return Reply(text="\n".join(await _ended(trip, turn)))


async def on_trip(entry: Entry, turn: Turn) -> Entry:
    """The rent at home, booked from its reminder, is no part of it."""
    trip = await _running(turn) if entry.kind == "expense" and entry.origin != "recurring" else None
    return replace(entry, tags=(*entry.tags, trip.phrase)) if trip else entry


async def _running(turn: Turn) -> Term | None:
    """It is read again only if this message has written, and so may have begun or ended one."""
    terms = await read_terms(turn.connection, turn.book_id) if turn.action.id else turn.context.terms
    return next((term for term in terms if term.kind == "trip"), None)


async def _ended(trip: Term, turn: Turn) -> list[str]:
    await remove_term(turn.action, trip)
    spent = await tabulate(turn.connection, Query(Filter(turn.book_id, SPENDING, about=[Subject(tags=[trip.phrase])])))
    total = [turn.say("trip.total", amounts=[row.amount for row in spent])] if spent else []
    return [turn.say("trip.ended", tag=f"#{trip.phrase}"), *total]
