"""What the lines around a table say: whose account it is, in which currency, and its balances."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise, takewhile

from ai.statements.amounts import Figure, figure
from ai.statements.cells import Cell, Line
from ai.statements.currencies import currencies_in, is_usual
from ai.statements.dates import is_date
from ai.statements.words import mentions
from locales.folding import fold
from storage.records import ACCOUNT_TYPES, AccountType

_ACCOUNT_NUMBER = re.compile(r"(?<![\d/.-])(?:[\dx*•]{4,}+[ -]?)+\d*+(?![\d/]|[.,]\d)", re.IGNORECASE)
_ENDS = {"opening", "closing"}


def labelled(lines: list[Line]) -> list[Line]:
    """A box of labels with their values under them, as one line for each."""
    return [*lines, *_boxed(lines)]


def _boxed(lines: list[Line]) -> Iterator[Line]:
    for labels, values in pairwise(lines):
        if len(labels.cells) == len(values.cells) > 1 and not any(map(str.isdigit, labels.text)):
            yield from (Line(labels.number, [*pair]) for pair in zip(labels.cells, values.cells, strict=True))


def title_currencies(title: list[Line]) -> list[str]:
    """By a label for the currency, else beside a balance or the statement's own name."""
    named = [line.text for line in title if "currency" in mentions("title", line.text)]
    beside = [line.text for line in title if mentions("title", line.text) or mentions("row", line.text)]
    coded = ([code] for text in beside for code in re.findall(r"\b[A-Z]{3}\b", text) if is_usual(code))
    return next(filter(None, map(currencies_in, named)), None) or next(coded, [])


def stated_balance(lines: Iterable[Line], which: str) -> Figure | None:
    """The figure beside the label of the `opening` or the `closing` balance."""
    for line in lines:
        cells = [cell for cell in line.cells if cell != "" and not is_date(cell)]
        for at, cell in enumerate(cells):
            if _ENDS.intersection(mentions("row", str(cell))) == {which}:
                after = [*takewhile(bool, map(figure, cells[at + 1 :]))]
                before = [figure(cells[0])] if at == len(cells) - 1 == 1 else []
                if found := next(filter(None, [*reversed(after), _trailing(cell), *before]), None):
                    return found
    return None


def _trailing(cell: Cell) -> Figure | None:
    words = str(cell).replace(":", " ").split()
    ends = (" ".join(words[-count:]) for count in (3, 2, 1))
    return None if is_date(" ".join(words[-3:])) else next(filter(None, map(figure, ends)), None)


def account_type(texts: Iterable[str]) -> AccountType | None:
    found = (key for text in texts for key in mentions("title", text))
    return next((kind for key in found for kind in ACCOUNT_TYPES if kind == key), None)


def last_digits(texts: Iterable[str]) -> str | None:
    for text in texts:
        named = set(mentions("title", text)) - {"currency", "statement"}
        if named and (number := _ACCOUNT_NUMBER.search(text[:200])):
            digits = re.sub(r"\D", "", fold(number[0]))
            if len(digits) > 4 or not re.fullmatch(r"(20\d\d)?", digits):
                return digits[-4:]
    return None
