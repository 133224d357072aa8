"""Where an entry may be looked for, and what is in mind there."""

from collections.abc import Sequence
from dataclasses import replace

from ai.dialogue import Dialogue
from commands.turn import Turn
from commands.turn.reply import NotFoundError
from storage.books.filters import SPOKEN_OF, Filter
from storage.books.queries import find_ids
from storage.records import Entry

MOST_OFFERED = 5
MOST_AT_ONCE = 10_000  # more would keep other users waiting


class DoubtError(Exception):
    def __init__(self, candidates: Sequence[Entry], key: str = "entry.ask_which") -> None:
        self.candidates, self.key = candidates, key


def reach_of_edit(turn: Turn) -> list[int] | None:
    """An edit has only what its message did or referred to, and what it saves itself."""
    trace = turn.context.trace
    return [*trace.reach, *(entry.id for entry in turn.saved)] if trace and turn.context.edited else None


def mind(turn: Turn) -> Dialogue:
    """An edit is read as of its own time, and a reply to a list has that list's numbers."""
    recalled = turn.context.recalled
    if recalled is None or not (turn.context.edited or recalled.listing):
        return turn.dialogue
    if turn.context.edited:
        return recalled.model_copy(update={"browsing": True})
    is_the_last = turn.dialogue.listed[: len(recalled.listed)] == recalled.listed
    return (
        turn.dialogue
        if is_the_last
        else turn.dialogue.model_copy(update={"listing": recalled.listing, "query": None, "browsing": True})
    )


def everything(turn: Turn) -> Filter:
    return Filter(turn.book_id, SPOKEN_OF, not_roles=("share", "fee", "settlement"), ids=reach_of_edit(turn))


def of_this_session(turn: Turn) -> Filter:
    first = mind(turn).first_saved
    own = replace(everything(turn), since_id=first, savers=[turn.context.user.id])
    return own if first else replace(own, ids=[entry.id for entry in mind(turn).entries])


async def all_ids(where: Filter, turn: Turn) -> list[int]:
    return await find_ids(turn.connection, where, limit=MOST_AT_ONCE + 1)


def nth(number: int, ids: Sequence[int]) -> int:
    if not 0 < abs(number) <= len(ids):
        raise NotFoundError("entry.no_such_number")
    return ids[number - 1 if number > 0 else number]
