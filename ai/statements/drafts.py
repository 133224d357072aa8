"""What each line holds, before the whole column decides how its dates, decimals and signs are read."""

from decimal import Decimal
from typing import NamedTuple

from ai.statements.amounts import Figure, direction, figure, is_blank
from ai.statements.cells import Cell, Line, joined
from ai.statements.columns import Columns
from ai.statements.dates import is_date
from ai.statements.headers import Table
from ai.statements.outcomes import RowError
from ai.statements.words import may_open, meaning, mentions, plain


class Draft(NamedTuple):
    line: Line
    amounts: dict[int, Figure]  # by column, without blanks and zeros
    balance: Figure | None
    description: str
    way: int  # what a column of DR and CR says, else 0

    def size(self, mark: str) -> Decimal:
        return sum((amount.size(mark) for amount in self.amounts.values()), Decimal(0))


def draft(line: Line, table: Table, columns: Columns, width: int) -> Draft:
    """Raises RowError for a line that is no transaction, or is a faulty one."""
    if not _is_dated(line.at(columns.date)):
        raise _undated(line, table, columns)
    description = joined(line.at(column) for column in columns.descriptions)
    written = {column: figure(line.at(column)) for column in columns.amounts}
    amounts = {column: found for column, found in written.items() if found and found.size(".")}
    _refuse_summary(line, description, len(amounts))
    if any(line.cells[width:]):
        raise RowError("extra_cells", line.text)
    if columns.status is not None and mentions("status", str(line.at(columns.status))):
        raise RowError("not_completed", line.at(columns.status))
    for column, found in written.items():
        if found is None and not is_blank(line.at(column)):
            raise RowError("bad_amount", line.at(column))
    if not any(written.values()) and not is_date(line.at(columns.date)):
        raise RowError("text", line.text)
    if not amounts:
        raise RowError("zero_amount" if any(written.values()) else "no_amount", line.text)
    way = 0 if columns.direction is None else direction(line.at(columns.direction))
    return Draft(line, amounts, figure(line.at(columns.balance)), description, way)


def _is_dated(day: Cell) -> bool:
    """With a date, sound or not, rather than a label such as "Total for 2026"."""
    text = str(day)
    return text[:1].isdigit() or (_has_digit(text) and not mentions("row", text))


def _undated(line: Line, table: Table, columns: Columns) -> RowError:
    day = line.at(columns.date)
    if plain(str(day)) == plain(table.header(columns.date)) != "":
        return RowError("header", line.text)
    if labels := mentions("row", line.text if is_blank(day) else str(day)):
        return RowError("balance" if labels[0] == "balance" else "total", line.text)
    if not any(_has_digit(line.at(column)) for column in columns.amounts):
        return RowError("text", line.text)
    return RowError("no_date", line.text) if is_blank(day) else RowError("bad_date", day)


def _refuse_summary(line: Line, description: str, amounts: int) -> None:
    label = may_open("row", description.partition(" ")[0]) and meaning("row", description)
    if label == "balance":
        raise RowError("balance", line.text)
    # A dated "Total" with one amount may be the petrol station.
    if label and amounts != 1:
        raise RowError("total", line.text)


def _has_digit(cell: Cell) -> bool:
    return any(map(str.isdigit, str(cell)))
