"""What each line holds, before the whole column decides how its dates, decimals and signs are read."""

from decimal import Decimal
from typing import NamedTuple

from ai.statements.amounts import Figure, direction, figure, is_blank
from ai.statements.cells import Cell, Line, joined
from ai.statements.columns import Columns
from ai.statements.headers import Table
from ai.statements.outcomes import RowError
from ai.statements.words import meaning, mentions, plain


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
    description = joined(line.at(column) for column in columns.descriptions)
    written = {column: figure(line.at(column)) for column in columns.amounts}
    _refuse_furniture(line, table, columns, description, written)
    if any(cell != "" for cell in line.cells[width:]):
        raise RowError("extra_cells", line.text)
    if columns.status is not None and mentions("status", str(line.at(columns.status))):
        raise RowError("not_completed", line.at(columns.status))
    for column, found in written.items():
        if found is None and not is_blank(line.at(column)):
            raise RowError("bad_amount", line.at(column))
    amounts = {column: found for column, found in written.items() if found and found.size(".")}
    if not amounts:
        raise RowError("zero_amount" if any(written.values()) else "no_amount", line.text)
    way = 0 if columns.direction is None else direction(line.at(columns.direction))
    return Draft(line, amounts, figure(line.at(columns.balance)), description, way)


def _refuse_furniture(
    line: Line, table: Table, columns: Columns, description: str, written: dict[int, Figure | None]
) -> None:
    day = line.at(columns.date)
    if _has_digit(day) and not _is_label(day):
        label = meaning("row", description)
        # A dated "Total" with one amount may be the petrol station.
        if label == "balance" or (label and sum(bool(found and found.size(".")) for found in written.values()) > 1):
            raise RowError("balance" if label == "balance" else "total", line.text)
        return
    if day != "" and plain(str(day)) == plain(table.header(columns.date)) != "":
        raise RowError("header", line.text)
    if labels := mentions("row", line.text):
        raise RowError("balance" if labels[0] == "balance" else "total", line.text)
    if not any(_has_digit(line.at(column)) for column in columns.amounts):
        raise RowError("text", line.text)
    raise RowError("no_date", line.text) if is_blank(day) else RowError("bad_date", day)


def _is_label(day: Cell) -> bool:
    return isinstance(day, str) and not day[0].isdigit() and bool(mentions("row", day))


def _has_digit(cell: Cell) -> bool:
    return any(map(str.isdigit, str(cell)))
