"""A table's cells: text, or a spreadsheet's own numbers and dates."""

import re
from collections.abc import Iterable
from datetime import date
from decimal import Decimal
from typing import NamedTuple

Cell = str | Decimal | date

# Columns past this one are not looked at.
WIDEST = 100
_UNSEEN = re.compile(r"\x1b\[[\d;]*m|[\0-\x08\x0e-\x1b\u061c\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]")


class Line(NamedTuple):
    number: int
    cells: list[Cell]

    def at(self, column: int | None) -> Cell:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def text(self) -> str:
        return joined(self.cells)


def joined(cells: Iterable[Cell]) -> str:
    """The cells as one line of text, without repeats or direction marks."""
    line = ""
    for cell in cells:
        text = " ".join(_UNSEEN.sub("", str(cell)).split())
        if not line or f" {line} " in f" {text} ":
            line = text
        elif text and f" {text} " not in f" {line} ":
            line = f"{line} {text}"
    return line


def without_noise(number: float) -> Decimal:
    """0.3 for what 0.1 + 0.2 makes in binary."""
    return Decimal(f"{round(number, 6):.15g}")
