"""A table that Daftar wrote, read back. A spreadsheet may have respelled its dates and numbers since."""

from collections.abc import Iterator, Sequence
from datetime import date
from functools import cache

from ai.statements import Choices, Source
from ai.statements.amounts import figure
from ai.statements.cells import Line
from ai.statements.date_order import date_order
from ai.statements.dates import readings
from ai.statements.words import plain
from commands.files.sheets import COLUMNS, FORMULA, WORDED, turned_round
from locales import LANGUAGES
from locales.catalog import template
from storage.export import Item

_LONGEST_TITLE = 10  # lines


def own_transactions(source: Source, today: date, choices: Choices) -> list[Item] | None:
    """None unless it is such a table."""
    parts = () if isinstance(source, str) else source.values()
    for lines in (part for part in parts if isinstance(part, list)):
        for at, line in enumerate(lines[:_LONGEST_TITLE]):
            columns = [_headers().get(plain(str(cell))) for cell in line.cells]
            if {"kind", "to_account"} <= set(columns) and 2 * len(set(columns)) > len(COLUMNS):
                rows = (_source_first(dict(_values(columns, row))) for row in lines[at + 1 :])
                # A row with neither is a total or a remark that the user added.
                return _respelled([row for row in rows if "kind" in row or "account" in row], today, choices)
    return None


def _source_first(row: Item) -> Item:
    """A workbook names the user's account first, even where a loan came into it."""
    return turned_round(row) if row.get("direction") == "in" and "to_account" in row else row


def _values(columns: Sequence[str | None], line: Line) -> Iterator[tuple[str, str]]:
    for column, cell in zip(columns, line.cells, strict=False):
        if column and (text := str(cell)):
            yield column, _value(column, text)


def _value(column: str, text: str) -> str:
    if text.startswith("'") and FORMULA.match(text):
        return text[1:]
    return text.upper() if column.endswith("currency") else _codes(column).get(text, text)


def _respelled(transactions: list[Item], today: date, choices: Choices) -> list[Item]:
    """What cannot be read is left as it is, for the restore to name."""
    order = date_order([one.get("date", "") for one in transactions], "", today, "", choices)
    amounts = [(one, column, figure(one.get(column, ""))) for one in transactions for column in ("amount", "received")]
    mark = "," if any(found and found.with_point is None for _, _, found in amounts) else "."
    for transaction, column, found in amounts:
        if found:
            transaction[column] = found.value(mark)
    for transaction in transactions:
        if day := readings(transaction.get("date", ""), today).by(order):
            transaction["date"] = day
    return transactions


@cache
def _headers() -> dict[str, str]:
    return {plain(name): column for name, column in [*_codes("header").items(), *zip(COLUMNS, COLUMNS, strict=True)]}


@cache
def _codes(column: str) -> dict[str, str]:
    keys = WORDED.get(column, {})
    return {template(language, key): code for language in LANGUAGES for code, key in keys.items()}
