"""Which column is which, by its header and by what it holds."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
from functools import partial
from itertools import pairwise, permutations

from ai.statements.amounts import direction, figure, is_blank
from ai.statements.balances import Step, adds_up, signs_shown
from ai.statements.cells import Cell, Line
from ai.statements.currencies import currencies, currencies_in
from ai.statements.dates import is_date, readings
from ai.statements.headers import Table, role
from ai.statements.outcomes import Choices, Option, Question, StatementError, choose
from ai.statements.words import meaning, plain, rank

_SAMPLE = 300
_POSTED_WITHIN = timedelta(7)


@dataclass(frozen=True, slots=True)
class Columns:
    date: int
    amounts: dict[int, int]  # with -1 for money out, 1 for money in, and 0 where the cells or `direction` tell
    descriptions: list[int]
    balance: int | None
    fee: int | None
    type: int | None
    category: int | None
    direction: int | None
    currency: int | None
    status: int | None
    bank_id: int | None
    account: int | None
    card: int | None  # filled on every row


def find_columns(table: Table, choices: Choices) -> Columns:
    survey = _Survey(table, choices)
    day = survey.date()
    amounts, balance = survey.money(besides=day)
    ways = survey.holding(direction, survey.headed("amount", "debit", "credit", "type", None))
    way = _first([column for column in ways if column not in amounts])
    currency = survey.currency(amounts)
    free = [column for column in survey.headed("type", None) if column not in (day, way, currency)]
    described = survey.headed("description")
    return Columns(
        date=day,
        amounts=amounts,
        descriptions=survey.descriptions(described) or survey.descriptions(survey.holding(_is_text, free)) or described,
        balance=balance,
        fee=_first(survey.headed("fee")),
        type=_first(survey.headed("type")),
        category=_first(survey.headed("category")),
        direction=way,
        currency=currency,
        status=_first(survey.headed("status")),
        bank_id=_first(survey.headed("id")),
        account=_first(survey.filled("account")),
        card=_first(survey.filled("card")),
    )


class _Survey:
    """A table's headers, and the cells of its first rows."""

    def __init__(self, table: Table, choices: Choices) -> None:
        self.table, self.choices = table, choices
        sample = table.body[:_SAMPLE]
        # Totals and remarks would blur what the columns hold.
        self.lines = [line for line in sample if any(map(is_date, line.cells))] or sample
        width = max(len(table.headers), *(len(line.cells) for line in sample))
        self.cells = [[line.at(at) for line in self.lines if not is_blank(line.at(at))] for at in range(width)]
        self.roles = [role(table.header(column)) for column in range(width)]

    def headed(self, *roles: str | None) -> list[int]:
        """The columns whose header has one of these roles, the best header first."""
        found = (column for column, its_role in enumerate(self.roles) if its_role in roles)
        return sorted(found, key=lambda column: rank("column", self.table.header(column)))

    def filled(self, name: str) -> list[int]:
        return [column for column in self.headed(name) if len(self.cells[column]) == len(self.lines)]

    def holding(self, test: Callable[[Cell], object], columns: Iterable[int]) -> list[int]:
        def mostly(cells: list[Cell]) -> bool:
            return bool(cells) and 2 * sum(bool(test(cell)) for cell in cells) >= len(cells)

        return [column for column in columns if mostly(self.cells[column])]

    def date(self) -> int:
        def reads_as_date(cell: Cell) -> bool:
            return any(readings(cell, date.max))

        if headed := self.holding(reads_as_date, self.headed("date")):
            return max(headed, key=lambda column: 2 * len(self.cells[column]) > len(self.lines))
        found = self.holding(is_date, range(len(self.cells))) or self.holding(reads_as_date, self.headed(None))
        if not found:
            raise StatementError("no_date_column")
        # A booking date and a value date lie days apart, and the booking comes first.
        return self._choose("date_column", found[:1] + [at for at in found[1:] if not self._keep_step(found[0], at)])

    def money(self, besides: int) -> tuple[dict[int, int], int | None]:
        """The columns of amounts, and that of the running balance."""
        balance = _first(self._numeric(self.headed("balance")))
        debit, credit, amount = (self._numeric(self.headed(name)) for name in ("debit", "credit", "amount"))
        amount = [column for column in amount if self.cells[column]]
        if (debit and credit) or (not amount and (debit or credit)):
            sides = ((debit, -1), (credit, 1))
            return {columns[0]: sign for columns, sign in sides if columns}, balance
        if amount:
            return {self._billed(amount): 0}, balance
        numeric = [column for column in self.holding(figure, self.headed(None)) if column != besides]
        return self._unheaded([column for column in numeric if not self._is_numbering(column)] or numeric, balance)

    def currency(self, amounts: Collection[int]) -> int | None:
        """That of these amounts, not of another beside them, such as a price abroad."""
        if any(currencies_in(self.table.header(column)) for column in amounts):
            return None
        others = self.holding(figure, self.headed("amount"))

        def kinship(column: int, amount: int) -> tuple[int, int, bool]:
            ours, theirs = (set(plain(self.table.header(at)).split()) for at in (column, amount))
            return len(ours & theirs), -abs(column - amount), amount < column

        for column in self.holding(_is_currency, self.headed("currency") + self.headed(None)):
            if max([*amounts, *others], key=partial(kinship, column)) in amounts:
                return column
        return None

    def descriptions(self, columns: list[int]) -> list[int]:
        """Without those that say the same on every row, as an account's name does."""
        return sorted(column for column in columns if len(set(self.cells[column])) > 1) or columns

    def _billed(self, amounts: list[int]) -> int:
        """Beside a price in each row's own currency, the header that names one currency has what the account paid."""
        in_one_currency = [column for column in amounts if currencies_in(self.table.header(column))]
        if len(in_one_currency) == 1 and self.holding(_is_currency, self.headed("currency", None)):
            return in_one_currency[0]
        exact = [column for column in amounts if meaning("column", self.table.header(column))]
        return exact[0] if exact else self._choose("amount_column", amounts)

    def _numeric(self, columns: list[int]) -> list[int]:
        filled = [column for column in columns if any(map(figure, self.cells[column]))]
        return filled or [column for column in columns if not self.cells[column]]

    def _unheaded(self, numeric: list[int], balance: int | None) -> tuple[dict[int, int], int | None]:
        if not numeric:
            raise StatementError("no_amount_column")
        balances = numeric if balance is None else [balance]
        pairs = [pair for pair in permutations(numeric, 2) if self._take_turns(*pair)]
        for (debit, credit), running in ((pair, b) for pair in pairs for b in balances if b not in pair):
            # A card's balance adds up with the sides swapped. Debits come first, or are the more.
            is_likely = debit < credit or self._count(debit) > self._count(credit)
            if is_likely and len(self.cells[running]) > 2 and adds_up(self._steps({debit: -1, credit: 1}, running)):
                return {debit: -1, credit: 1}, running
        for amount, running in ((a, b) for a in numeric for b in balances if a != b):
            is_whole = 10 * self._count(amount) >= 9 * len(self.lines)
            if is_whole and 2 * len(signs_shown(self._steps({amount: 0}, running))) >= len(self.lines):
                return {amount: 0}, running
        if len(pairs) == 2:
            debit = self._choose("debit_column", self.holding(_has_minus, pairs[0]) or list(pairs[0]))
            return {column: -1 if column == debit else 1 for column in pairs[0]}, balance
        priced = [column for column in numeric if not all(str(cell).isdecimal() for cell in self.cells[column])]
        signed = [column for column in priced if any(map(_has_minus, self.cells[column]))]
        return {self._choose("amount_column", priced if signed else numeric): 0}, balance

    def _keep_step(self, one: int, other: int) -> bool:
        def are_near(line: Line) -> bool:
            ours, theirs = (readings(line.at(column), date.max) for column in (one, other))
            return not any(theirs) or any(
                a and b and abs(a - b) <= _POSTED_WITHIN for a, b in zip(ours, theirs, strict=True)
            )

        return all(map(are_near, self.lines))

    def _count(self, column: int) -> int:
        """Of its amounts; some files fill the other side with zeros."""
        return sum(bool(_size(cell)) for cell in self.cells[column])

    def _take_turns(self, one: int, other: int) -> bool:
        filled = {(bool(_size(line.at(one))), bool(_size(line.at(other)))) for line in self.lines}
        return filled == {(True, False), (False, True)}

    def _steps(self, amounts: dict[int, int], balance: int) -> list[Step]:
        return [
            Step(
                line.number,
                sum((_size(line.at(column)) * (sign or 1) for column, sign in amounts.items()), Decimal(0)),
                found.value(".") if (found := figure(line.at(balance))) else None,
            )
            for line in self.lines
        ]

    def _is_numbering(self, column: int) -> bool:
        """Row, reference and account numbers."""
        texts = [str(cell) for cell in self.cells[column]]
        if not all(text.isdecimal() and len(text) < 40 for text in texts):
            return False
        counts_rows = len(texts) == len(self.lines) and all(int(b) - int(a) == 1 for a, b in pairwise(texts))
        return counts_rows or all(len(text) > 7 for text in texts)

    def _choose(self, question: Question, columns: list[int]) -> int:
        distinct = {tuple(self.cells[column]): column for column in reversed(columns)}
        options = [
            Option(str(column + 1), self.table.header(column) or str(self.cells[column][0]))
            for column in sorted(distinct.values())
        ]
        return int(choose(question, options, self.choices)) - 1


def _first(columns: list[int]) -> int | None:
    return columns[0] if columns else None


def _size(cell: Cell) -> Decimal:
    return found.size(".") if (found := figure(cell)) else Decimal(0)


def _has_minus(cell: Cell) -> bool:
    return bool((found := figure(cell)) and found.sign < 0)


def _is_currency(cell: Cell) -> bool:
    return bool(currencies(str(cell))) and not figure(cell)


def _is_text(cell: Cell) -> bool:
    text = str(cell)
    return bool(plain(text)) and not (is_date(cell) or figure(cell)) and 2 * sum(map(str.isdigit, text)) < len(text)
