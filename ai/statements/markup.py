"""The web page, or Excel 2003 XML, that many banks hand out under the name of an .xls file."""

import re
from html.parser import HTMLParser

from ai.statements.cells import WIDEST, Line
from ai.statements.files import MAX_LINES, MAX_ROWS, filled
from ai.statements.outcomes import StatementError

_ROW = re.compile(r"<(?:tr|row)\b", re.IGNORECASE)
_CELLS = ("td", "th", "cell")


class _Rows(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.rows: list[list[list[str]]] = []
        self.cell: list[str] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in ("tr", "row"):
            self.rows.append([])
            self.cell = []
        elif tag in _CELLS and self.rows:
            self._open_cell(
                {name: int(value) for name, value in attrs if value and value.isdecimal() and not value[2:]}
            )
        elif tag in ("br", "p", "div"):
            self.cell.append(" ")

    def _open_cell(self, attributes: dict[str, int]) -> None:
        row, self.cell = self.rows[-1], []
        left_out = attributes.get("ss:index", 0) - 1 - len(row)
        spanned = attributes.get("colspan", 1) - 1 + attributes.get("ss:mergeacross", 0)
        row += [[]] * left_out + [self.cell] + [[]] * spanned
        del row[WIDEST:]

    def handle_endtag(self, tag: str) -> None:
        if tag in _CELLS:
            self.cell = []

    def handle_data(self, data: str) -> None:
        self.cell.append(data)


def markup_lines(text: str) -> list[Line]:
    if len(_ROW.findall(text)) > MAX_LINES:
        raise StatementError("too_many_rows", MAX_ROWS)
    parser = _Rows()
    parser.feed(text)
    return filled(Line(number, ["".join(parts).strip() for parts in row]) for number, row in enumerate(parser.rows, 1))
