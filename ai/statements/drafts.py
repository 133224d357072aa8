"""What each line holds, before the whole column decides how its dates, decimals and signs are read."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from decimal import Decimal
from typing import NamedTuple

from ai.masking import mask_cards
from ai.statements.amounts import Figure, direction, figure, is_blank
from ai.statements.balances import Step
from ai.statements.cells import Cell, Line, joined
from ai.statements.columns import Columns
from ai.statements.dates import is_date
from ai.statements.headers import Table
from ai.statements.mending import mended
from ai.statements.outcomes import RowError, Skipped
from ai.statements.words import meaning, mentions, opening, plain

_BALANCES = ("opening", "closing", "carried")


class Draft(NamedTuple):
    line: Line
    amounts: dict[int, Figure]  # by column, without blanks and zeros
    balance: Figure | None
    description: str
    way: int  # what a column of DR and CR says, else 0

    def size(self, mark: str) -> Decimal:
        return sum((amount.size(mark) for amount in self.amounts.values()), Decimal(0))

    def held(self, mark: str) -> Decimal | None:
        return self.balance.value(mark) if self.balance else None


@dataclass(slots=True)
class Drafts:
    found: list[Draft] = field(default_factory=list)
    left_out: list[Skipped] = field(default_factory=list)
    stated: dict[int, Figure] = field(default_factory=dict)  # opening and closing balances, by line
    fees: list[Draft] = field(default_factory=list)  # rows with nothing but a fee

    def steps(self, amounts: Iterable[Decimal], mark: str) -> list[Step]:
        moves = [
            Step(draft.line.number, amount, draft.held(mark)) for draft, amount in zip(self.found, amounts, strict=True)
        ]
        moves += [Step(fee.line.number, -fee.size(mark), fee.held(mark)) for fee in self.fees]
        return sorted([*moves, *(Step(line, Decimal(0), held.value(mark)) for line, held in self.stated.items())])

    def unsigned_steps(self, mark: str) -> list[Step]:
        return self.steps((draft.size(mark) for draft in self.found), mark)


def read_drafts(table: Table, columns: Columns) -> Drafts:
    usual_width = Counter(len(line.cells) for line in table.body).most_common(1)[0][0]
    width, drafts = max(usual_width, len(table.headers)), Drafts()
    for line in mended(table.body, columns, width):
        try:
            draft = _draft(line, table, columns, width)
            (drafts.fees if columns.fee in draft.amounts else drafts.found).append(draft)
        except RowError as error:
            drafts.left_out.append(Skipped(line.number, error.reason, error.value))
            if error.reason == "balance" and (balance := _stated(line, columns)):
                drafts.stated[line.number] = balance
    drafts.left_out += [Skipped(line.number, "other_table", mask_cards(line.text)) for line in table.strays]
    return drafts


def _stated(line: Line, columns: Columns) -> Figure | None:
    """Outside a column of its own, a balance stands among the amounts."""
    if balance := figure(line.at(columns.balance)):
        return balance
    for column, side in columns.amounts.items() if columns.balance is None else ():
        if (found := figure(line.at(column))) and (found.size(".") or not side):
            return found._replace(sign=found.sign or side or direction(line.at(columns.direction)))
    return None


def _draft(line: Line, table: Table, columns: Columns, width: int) -> Draft:
    """Raises RowError for a line that is no transaction, or is a faulty one."""
    if columns.status is not None and mentions("status", str(line.at(columns.status))):
        raise RowError("not_completed", line.text)
    if not _is_dated(line.at(columns.date)):
        raise _undated(line, table, columns)
    description = joined(line.at(column) for column in columns.descriptions)
    written = {column: figure(line.at(column)) for column in columns.amounts}
    amounts = {column: found for column, found in written.items() if found and found.size(".")}
    _refuse_summary(line, description, len(amounts))
    if any(line.cells[width:]):
        raise RowError("extra_cells", line.text)
    for column, found in written.items():
        if found is None and not is_blank(line.at(column)):
            raise RowError("bad_amount", line.at(column))
    if not any(written.values()) and not is_date(line.at(columns.date)):
        raise RowError("text", line.text)
    if not amounts and columns.fee is not None and (fee := figure(line.at(columns.fee))) and fee.size("."):
        amounts = {columns.fee: fee}
    if not amounts and mentions("title", description):
        raise RowError("text", description)
    if not amounts:
        raise RowError("zero_amount" if any(written.values()) else "no_amount", line.text)
    way = 0 if columns.direction is None else direction(line.at(columns.direction))
    return Draft(line, amounts, figure(line.at(columns.balance)), description, way)


def _is_dated(day: Cell) -> bool:
    """With a date, sound or not, rather than a sum such as "4,200.00" or a label such as "Total for 2026"."""
    text = str(day)
    if text[:1].isdigit():
        return "," not in text[:4] or not figure(day)
    return _has_digit(text) and not mentions("row", text)


def _undated(line: Line, table: Table, columns: Columns) -> RowError:
    day = line.at(columns.date)
    if plain(str(day)) == plain(table.header(columns.date)) != "":
        return RowError("header", line.text)
    if labels := mentions("row", line.text if is_blank(day) else str(day)):
        return RowError("balance" if labels[0] in _BALANCES else "total", line.text)
    if not any(_has_digit(line.at(column)) for column in columns.amounts):
        return RowError("text", line.text)
    return RowError("no_date", line.text) if is_blank(day) else RowError("bad_date", day)


def _refuse_summary(line: Line, description: str, amounts: int) -> None:
    label = opening("row", description)
    if label in _BALANCES:
        raise RowError("balance", line.text)
    # A dated "Total" with one amount may be the petrol station.
    if label == "sums" or (label and (amounts > 1 or (not amounts and meaning("row", description)))):
        raise RowError("total", line.text)


def _has_digit(cell: Cell) -> bool:
    return any(map(str.isdigit, str(cell)))
