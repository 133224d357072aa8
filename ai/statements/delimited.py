"""CSV and its like, as lines."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from ai.statements.cells import WIDEST, Line
from ai.statements.dates import is_date
from ai.statements.files import MAX_ROWS, MAX_WITH_BLANKS, filled
from ai.statements.outcomes import StatementError

_SEPARATORS = "\t;|؛,،"
_SEPARATOR_LINE = re.compile(r'\A"?sep=(.)"?[^\r\n]*', re.IGNORECASE)


def delimited_lines(text: str) -> list[Line]:
    if max(text.count("\n"), text.count("\r")) > MAX_WITH_BLANKS:
        raise StatementError("too_many_rows", MAX_ROWS)
    declared = _SEPARATOR_LINE.match(text)
    text = text[declared.end() :] if declared else text
    separator = declared[1] if declared else max(_SEPARATORS, key=lambda mark: _fit(text[:20_000], mark))
    try:
        return filled(_records(text, separator))
    except csv.Error:
        # A quote left open would swallow the rows after it.
        return filled(_single_lines(text, separator))


def _records(text: str, separator: str) -> Iterator[Line]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True)
    number = 1
    for cells in reader:
        yield Line(number, [cell.strip() for cell in cells[:WIDEST]])
        number = reader.line_num + 1


def _single_lines(text: str, separator: str) -> Iterator[Line]:
    for number, line in enumerate(io.StringIO(text, newline=None), 1):
        if len(line) > csv.field_size_limit():
            raise StatementError("unreadable")
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
        yield Line(number, [cell.strip() for cell in cells[:WIDEST]])


def _fit(sample: str, separator: str) -> tuple[int, int, int]:
    """The right separator sets dates apart, and gives most lines the same number of cells."""
    lines = [line.cells for line in islice(_single_lines(sample, separator), 100) if len(line.cells) > 1]
    width, alike = next(iter(Counter(map(len, lines)).most_common(1)), (0, 0))
    return sum(any(map(is_date, cells)) for cells in lines), alike, width
