"""Makes one whole line of each row that a file leaves in pieces."""

from ai.statements.amounts import figure, is_blank
from ai.statements.cells import Cell, Line, joined
from ai.statements.columns import Columns
from ai.statements.dates import is_date
from ai.statements.words import mentions

_LONGEST_ROW = 500  # characters


def mended(lines: list[Line], columns: Columns, width: int) -> list[Line]:
    if not columns.descriptions:
        return lines
    lines = [_unspilled(line, columns, width) for line in lines]
    return _with_run_ons_joined(_with_dates_carried(lines, columns), columns)


def _unspilled(line: Line, columns: Columns, width: int) -> Line:
    """A separator in a description that has no quotes pushes the cells after it along."""
    if not any(line.cells[width:]):
        return line
    start = columns.descriptions[-1]
    end = start + 1 + len(line.cells) - width
    if any(is_blank(cell) or figure(cell) or is_date(cell) for cell in line.cells[start:end]):
        return line
    return Line(line.number, [*line.cells[:start], ", ".join(map(str, line.cells[start:end])), *line.cells[end:]])


def _with_dates_carried(lines: list[Line], columns: Columns) -> list[Line]:
    """Some files date only each day's first row. A single gap with no balance beside it is more likely a slip."""
    undated = {line.number for line in lines if _lacks_only_a_date(line, columns)}
    whole: list[Line] = []
    day: Cell = ""
    for line in lines:
        is_meant = line.number in undated and (len(undated) > 1 or figure(line.at(columns.balance)))
        whole.append(_with(line, columns.date, day) if is_meant and is_date(day) else line)
        day = line.at(columns.date) or day
    return whole


def _lacks_only_a_date(line: Line, columns: Columns) -> bool:
    if line.at(columns.date) != "":
        return False
    is_described = any(line.at(column) for column in columns.descriptions) and not mentions("row", line.text)
    return is_described and any(figure(line.at(column)) for column in columns.amounts)


def _with_run_ons_joined(lines: list[Line], columns: Columns) -> list[Line]:
    """A description may go on in the lines straight under its row."""
    whole: list[Line] = []
    column, reached = columns.descriptions[-1], 0
    for line in lines:
        if whole and line.number == reached + 1 and _runs_on(line, whole[-1], columns):
            whole[-1] = _with(whole[-1], column, joined([whole[-1].at(column), line.text]))
        else:
            whole.append(line)
        reached = line.number
    return whole


def _runs_on(line: Line, row: Line, columns: Columns) -> bool:
    if line.at(columns.date) or not row.at(columns.date) or len(row.text) > _LONGEST_ROW:
        return False
    is_only_text = all(at in columns.descriptions for at, cell in enumerate(line.cells) if cell != "")
    return is_only_text and not mentions("row", line.text)


def _with(line: Line, column: int, cell: Cell) -> Line:
    cells = [line.at(at) for at in range(max(len(line.cells), column + 1))]
    return Line(line.number, [*cells[:column], cell, *cells[column + 1 :]])
