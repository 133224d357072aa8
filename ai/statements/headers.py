"""Where a table's title ends and its rows begin, and what its headers say."""

from dataclasses import dataclass, field
from itertools import zip_longest

from ai.statements.amounts import figure
from ai.statements.cells import Line
from ai.statements.currencies import currencies_in
from ai.statements.dates import is_date
from ai.statements.words import meaning, mentions
from storage.records import AccountType

_LONGEST_TITLE = 100
# In "Balance date" or "Debit amount", the word that comes first here decides.
_PRECEDENCE = (
    *("other", "category", "fee", "date", "balance", "debit", "credit", "amount"),
    *("currency", "id", "status", "description", "type"),
)


@dataclass(frozen=True, slots=True)
class Table:
    title: list[Line]
    headers: list[str]  # empty if the file has none
    body: list[Line]
    footer: list[Line] = field(default_factory=list)
    strays: list[Line] = field(default_factory=list)  # rows under other headers
    kinds: dict[str, AccountType] = field(default_factory=dict)  # of its accounts, by name, if the format tells
    pages: dict[int, int] = field(default_factory=dict)  # the page of each line, if it was read off pages

    def header(self, column: int) -> str:
        return self.headers[column] if column < len(self.headers) else ""


def role(header: str) -> str | None:
    if exact := meaning("column", header) or meaning("alone", header):
        return exact
    found = set(mentions("column", header))
    if {"debit", "credit"} <= found:
        return "amount"
    return min(found.intersection(_PRECEDENCE), key=_PRECEDENCE.index, default=None)


def split(lines: list[Line]) -> Table:
    top = lines[:_LONGEST_TITLE]
    at = max(range(len(top)), key=lambda index: _likeness(top[index]))
    if _likeness(top[at])[1] < 2 or sum(map(_is_entry, top[:at])) > max(3, sum(map(_is_entry, top[at:]))):
        return _without_known_headers(lines)
    headers, body = [str(cell) for cell in top[at].cells], lines[at + 1 :]
    if body and _continues_header(body[0]):
        headers = [_stacked(upper, str(lower)) for upper, lower in zip_longest(headers, body[0].cells, fillvalue="")]
        body = body[1:]
    return Table(lines[:at], headers, body)


def _without_known_headers(lines: list[Line]) -> Table:
    start = next((index for index, line in enumerate(lines[:_LONGEST_TITLE]) if _is_entry(line)), 0)
    # A first row that is faulty has digits too, and must be reported like any other.
    while start and len(lines[start - 1].cells) == len(lines[start].cells) and _is_full_of_values(lines[start - 1]):
        start -= 1
    if start and _is_wordy(lines[start - 1]) and len(lines[start - 1].cells) >= len(lines[start].cells):
        return Table(lines[: start - 1], [str(cell) for cell in lines[start - 1].cells], lines[start:])
    return Table(lines[:start], [], lines[start:])


def _likeness(line: Line) -> tuple[bool, int]:
    roles = {role(str(cell)) for cell in line.cells} - {None} if _is_wordy(line) else set()
    return "date" in roles and len(roles) > 1, len(roles)


def _is_wordy(line: Line) -> bool:
    return not any(is_date(cell) or figure(cell) for cell in line.cells)


def _is_full_of_values(line: Line) -> bool:
    return not _is_wordy(line) and line.cells.count("") <= len(line.cells) - 3


def _is_entry(line: Line) -> bool:
    return any(map(is_date, line.cells)) and any(figure(cell) and not is_date(cell) for cell in line.cells)


def _continues_header(line: Line) -> bool:
    known = (meaning("column", str(cell)) or currencies_in(str(cell)) for cell in line.cells)
    return not any(character.isdigit() for character in line.text) and any(known)


def _stacked(upper: str, lower: str) -> str:
    return lower if role(lower) in ("debit", "credit") else f"{upper} {lower}".strip()
