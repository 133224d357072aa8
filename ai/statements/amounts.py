"""Amounts as they are written, and which mark a column of them uses for decimals."""

import re
from collections.abc import Iterable
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from ai.statements.cells import Cell, without_noise
from ai.statements.currencies import currencies
from ai.statements.words import meaning, plain
from locales.folding import fold
from storage.money import decimals

_SIGNS = str.maketrans("−–—‒‐‑٬", "------'")
_AMOUNT = re.compile(r"(\D*?)((?:\d[\d.,'٫ ]*)?\d|(?<![^\W\d])[.,٫]\d+)(\D*)")
_SCIENTIFIC = re.compile(r"[-+]?\d(?:[.,]\d+)?[eE][-+]?\d\d?")
_SHAPES = {
    mark: re.compile(rf"(\d*|[1-9]\d{{0,2}}([{group}' ])(?:\d{{2,3}}\2)*\d{{3}})(?:[{mark}٫](\d+))?")
    for mark, group in (".,", ",.")
}
_MOST_DECIMALS = 8  # any more were written by a program that counts in binary
_DIRECTIONS = {"debit": -1, "credit": 1}


class Figure(NamedTuple):
    """A number under each decimal mark; None where it cannot be read with that mark."""

    with_point: Decimal | None
    with_comma: Decimal | None
    sign: int = 0  # 0 if none is written
    labelled: bool = False  # the sign is a word, such as DR
    unit: str = ""

    def size(self, mark: str) -> Decimal:
        return (self.with_point if mark == "." else self.with_comma) or self.with_point or self.with_comma or Decimal(0)

    def value(self, mark: str) -> Decimal:
        return self.size(mark) * (self.sign or 1)

    @property
    def is_ambiguous(self) -> bool:
        return self.size(".") != self.size(",")


def direction(cell: Cell) -> int:
    """-1 for a word such as DR, 1 for one such as CR, else 0."""
    return {"-": -1, "+": 1}.get(str(cell)) or _DIRECTIONS.get(meaning("direction", str(cell)) or "", 0)


def is_blank(cell: Cell) -> bool:
    """Empty, a dash, or a word such as "N/A"."""
    if not isinstance(cell, str) or cell[-1:].isdigit():
        return False
    return not (cell and fold(cell).translate(_SIGNS).strip("- ")) or bool(meaning("cell", cell))


def figure(cell: Cell) -> Figure | None:
    if isinstance(cell, Decimal):
        return Figure(abs(cell), abs(cell), -(cell < 0)) if cell.is_finite() else None
    if not isinstance(cell, str) or not 0 < len(cell) < 60:
        return None
    if _SCIENTIFIC.fullmatch(cell):
        return figure(Decimal(cell.replace(",", ".")))
    match = _AMOUNT.fullmatch(cell if cell.isascii() else fold(cell).translate(_SIGNS))
    if match is None or (marks := _marks(f"{match[1]} {match[3]}")) is None:
        return None
    with_point, with_comma = _number(match[2], "."), _number(match[2], ",")
    return None if with_point is None and with_comma is None else Figure(with_point, with_comma, *marks)


def _number(digits: str, mark: str) -> Decimal | None:
    match = _SHAPES[mark].fullmatch(digits)
    if match is None:
        return None
    whole = match[1] if match[1].isdigit() else re.sub(r"\D", "", match[1])
    number = Decimal(f"{whole}.{match[3] or 0}")
    return without_noise(float(number)) if len(match[3] or "") > _MOST_DECIMALS else number


@lru_cache(maxsize=256)
def _marks(around: str) -> tuple[int, bool, str] | None:
    """The sign and the unit that stand around a number; None if anything else does."""
    if set(around) & set("%/:<>#"):
        return None
    sign = -1 if "-" in around or ("(" in around and ")" in around) else int("+" in around)
    words = plain(around).split()
    if not words or currencies(around):
        return sign, False, " ".join(words)
    for label, rest in ((words[-1], words[:-1]), (words[0], words[1:])):
        if direction(label) and (not rest or currencies(" ".join(rest))):
            return direction(label), True, " ".join(rest)
    return None


def possible_marks(figures: Iterable[Figure], currency: str) -> str:
    """The decimal marks that a column may be using: one, unless its 1.234 can really be either."""
    shown, doubtful = set(), []
    for found in figures:
        if found.with_point is None or found.with_comma is None:
            shown.add("," if found.with_point is None else ".")
        elif found.is_ambiguous:
            doubtful.append(found)
    if len(shown) == 1:
        return shown.pop()
    # 1.234 dinars and 1,234 pounds mean what they do in a message.
    has_fils = decimals(currency) == 3
    return "." if all((found.size(".") < found.size(",")) == has_fils for found in doubtful) else ".,"
