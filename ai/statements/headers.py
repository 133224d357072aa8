"""Where a table's title ends and its rows begin, and what the title and the headers say."""

import re
from dataclasses import dataclass
from itertools import zip_longest

from ai.statements.amounts import Figure, figure
from ai.statements.cells import Line
from ai.statements.currencies import currencies_in
from ai.statements.dates import is_date
from ai.statements.words import meaning, mentions
from locales.folding import fold
from storage.records import ACCOUNT_TYPES, AccountType

_LONGEST_TITLE = 100
# In "Balance date" or "Debit amount", the word that comes first here decides.
_PRECEDENCE = (
    *("other", "category", "fee", "date", "balance", "debit", "credit", "amount"),
    *("currency", "id", "status", "description", "type"),
)
_ACCOUNT_NUMBER = re.compile(r"(?<![\d/.-])(?:[\dx*•]{4,}+[ -]?)+\d*+(?![\d/.,])", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Table:
    title: list[Line]
    headers: list[str]  # empty if the file has none
    body: list[Line]

    def header(self, column: int) -> str:
        return self.headers[column] if column < len(self.headers) else ""


def role(header: str) -> str | None:
    if exact := meaning("column", header) or meaning("alone", header):
        return exact
    found = set(mentions("column", header))
    if {"debit", "credit"} <= found:
        return "amount"
    return min(found, key=_PRECEDENCE.index, default=None)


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


def title_currencies(title: list[Line]) -> list[str]:
    labelled = (line.text for line in title if "currency" in mentions("title", line.text))
    return next(filter(None, map(currencies_in, labelled)), [])


def stated_balance(lines: list[Line], which: str) -> Figure | None:
    """The last figure on a line that names the `opening` or the `closing` balance, and not both."""
    for line in lines:
        if {"opening", "closing"}.intersection(mentions("row", line.text)) == {which}:
            return next(filter(None, (figure(cell) for cell in reversed(line.cells) if not is_date(cell))), None)
    return None


def account_type(title: list[Line]) -> AccountType | None:
    found = (key for line in title for key in mentions("title", line.text))
    return next((kind for key in found for kind in ACCOUNT_TYPES if kind == key), None)


def last_digits(title: list[Line]) -> str | None:
    for line in title:
        named = set(mentions("title", line.text)) - {"currency"}
        if named and (number := _ACCOUNT_NUMBER.search(line.text[:200])):
            digits = re.sub(r"\D", "", fold(number[0]))
            if len(digits) > 4 or not re.fullmatch(r"(20\d\d)?", digits):
                return digits[-4:]
    return None
