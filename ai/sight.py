"""What the model is shown of the books. An entry goes by a short handle, good for one turn, and never by its id."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from sqlalchemy.ext.asyncio import AsyncConnection

from ai.budget import clipped, fitting, tokens_in
from ai.context import Context
from ai.dialogue import Dialogue
from storage.books.filters import SPOKEN_OF, Filter
from storage.books.queries import entries_by_id, find_ids
from storage.money import Money
from storage.plans.budgets import Standing, read_budgets, standings
from storage.records import Account, Entry

_LATEST, _OF_A_KIND = 8, 20  # entries
_NOTE = 20  # tokens


@dataclass(frozen=True)
class Sight:
    entries: Sequence[Entry] = ()  # the nearest to the talk first
    budgets: Sequence[Standing] = ()
    account_names: Mapping[int, str] = field(default_factory=dict)

    @cached_property
    def handles(self) -> dict[str, int]:
        """Numbered in the order of saving."""
        return {f"e{number}": one for number, one in enumerate(sorted(entry.id for entry in self.entries), 1)}

    def entries_for(self, context: Context, tokens: float) -> dict[str, Any]:
        """As many as fit, and which of them the talk is about."""
        handle_of = {entry_id: handle for handle, entry_id in self.handles.items()}
        rows = {entry.id: [handle_of[entry.id], *self._row(entry)] for entry in self.entries}
        listing = _mind(context).listing
        numbers = dict(enumerate(_mind(context).listed, listing.first if listing else 1))
        pointers = tokens_in(list(handle_of.values())) * 3
        shown = sorted(list(rows)[: len(fitting(rows.values(), tokens - pointers))])

        def among_shown(entries: Sequence[Entry]) -> list[str]:
            return [handle_of[entry.id] for entry in entries if entry.id in shown]

        return {
            "entries": [rows[one] for one in shown],
            "in_focus": among_shown(context.dialogue.focus),
            "edited_message_saved" if context.edited else "replied_to": among_shown(context.about),
            "last_list": {number: handle_of[one] for number, one in numbers.items() if one in shown},
        }

    def _row(self, entry: Entry) -> list[object]:
        source, target = (self.account_names.get(side or 0) for side in (entry.source_id, entry.target_id))
        note = clipped(entry.note or entry.payee or "", _NOTE)
        return [entry.date, entry.role or entry.kind, written(entry.amount), entry.category, source, target, note]


async def read_sight(connection: AsyncConnection, context: Context, accounts: Sequence[Account]) -> Sight:
    book, dialogue = context.book.id, context.dialogue
    spoken_of = Filter(book, SPOKEN_OF, not_roles=("share", "settlement"))
    latest = await find_ids(connection, spoken_of, "last_saved", _LATEST)
    about, focus, recent = ([one.id for one in some] for some in (context.about, dialogue.focus, dialogue.entries))
    nearest_first = (about, focus[::-1], latest[:3], _mind(context).listed[-_OF_A_KIND:], recent[::-1], latest)
    return Sight(
        await entries_by_id(connection, book, [one for ids in nearest_first for one in ids[:_OF_A_KIND]]),
        await standings(connection, book, await read_budgets(connection, book), context.calendar.month()),
        {account.id: account.name for account in accounts},
    )


def written(money: Money) -> str:
    return f"{money.amount.normalize():f} {money.currency}"


def _mind(context: Context) -> Dialogue:
    """A reply to a list has that list's numbers."""
    return context.recalled if context.recalled and context.recalled.listing else context.dialogue
