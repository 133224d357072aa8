"""A table's cells: text, or a spreadsheet's own numbers and dates."""

from collections.abc import Iterable
from datetime import date
from decimal import Decimal
from typing import NamedTuple

Cell = str | Decimal | date

_UNSEEN = dict.fromkeys([0, 0x61C, 0x200B, 0x200E, 0x200F, 0xFEFF, *range(0x202A, 0x202F), *range(0x2066, 0x206A)])


class Line(NamedTuple):
    number: int
    cells: list[Cell]

    def at(self, column: int | None) -> Cell:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def text(self) -> str:
        return joined(self.cells)


def joined(cells: Iterable[Cell]) -> str:
    """The cells as one line of text, leaving out any that another one repeats."""
    texts = dict.fromkeys(" ".join(str(cell).translate(_UNSEEN).split()) for cell in cells)
    starts = [text for text in texts if text and not any(other.startswith(f"{text} ") for other in texts)]
    return " ".join(starts)
