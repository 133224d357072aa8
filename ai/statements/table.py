"""From a table's lines to a statement."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from decimal import Decimal
from typing import get_args

from ai.statements import headers
from ai.statements.amounts import figure, possible_marks
from ai.statements.balances import Run, adds_up, follow, signs_shown
from ai.statements.cells import Line
from ai.statements.columns import find_columns
from ai.statements.currencies import currencies, currencies_in, settle_currency
from ai.statements.date_order import date_order, period_end
from ai.statements.dates import readings
from ai.statements.drafts import Draft, read_drafts
from ai.statements.files import MAX_ROWS
from ai.statements.outcomes import (
    BalanceGap,
    Choices,
    Furniture,
    Option,
    Row,
    RowError,
    Skipped,
    Statement,
    StatementError,
    choose,
)
from ai.statements.signs import Signs
from ai.statements.values import believable, exact_money, rounded_money

_FOOTER = 20  # lines


def read_table(lines: list[Line], currency: str, today: date, choices: Choices) -> Statement:
    if not lines or not (table := headers.split(lines)).body:
        raise StatementError("empty")
    if len(table.body) > MAX_ROWS:
        raise StatementError("too_many_rows", MAX_ROWS)
    return _Reading(table, currency, today, choices).statement()


class _Reading:
    """What holds for the whole table is settled first, each thing from those before it."""

    def __init__(self, table: headers.Table, own_currency: str, today: date, choices: Choices) -> None:
        self.table, self.today, self.choices = table, today, choices
        self.columns = find_columns(table, choices)
        self.drafts = read_drafts(table, self.columns)
        named = (currencies_in(table.header(column)) for column in self.columns.amounts)
        candidates = next(filter(None, named), headers.title_currencies(table.title))
        self.currency = settle_currency(candidates, own_currency, choices)
        usual = self._usual_currency()
        self.mark = self._decimal_mark(usual)
        title = " ".join(line.text for line in table.title)
        days = [draft.line.at(self.columns.date) for draft in self.drafts.found]
        self.order = date_order(days, title, today, usual, choices)
        self.latest = period_end(title, self.order, today)

    def statement(self) -> Statement:
        title = self.table.title
        account_type, opening = headers.account_type(title), headers.stated_balance(title, "opening")
        amounts = Signs(self.drafts, self.columns, self.mark, opening, account_type == "card", self.choices).amounts()
        fees = self._fees(amounts)
        rows = _with_unique_ids(list(self._rows(amounts, fees)))
        left_out = sorted(self.drafts.left_out, key=lambda skipped: skipped.line)
        statement = Statement(
            rows=rows,
            skipped=[line for line in left_out if line.reason not in get_args(Furniture)],
            ignored=[line for line in left_out if line.reason in get_args(Furniture)],
            last_digits=headers.last_digits(title),
            account_type=account_type,
            assumed_day_first=self.order is None,
        )
        return self._with_balances(statement, [amount - fee for amount, fee in zip(amounts, fees, strict=True)])

    def _fees(self, amounts: list[Decimal]) -> list[Decimal]:
        """Zeros, unless the running balance shows that a column of fees is charged on top of the amounts."""
        none = [Decimal(0)] * len(amounts)
        if self.columns.fee is None or adds_up(self.drafts.steps(amounts, self.mark)):
            return none
        written = (figure(draft.line.at(self.columns.fee)) for draft in self.drafts.found)
        fees = [fee.size(self.mark) if fee else Decimal(0) for fee in written]
        charged = (amount - fee for amount, fee in zip(amounts, fees, strict=True))
        return fees if adds_up(self.drafts.steps(charged, self.mark)) else none

    def _rows(self, amounts: list[Decimal], fees: list[Decimal]) -> Iterator[Row]:
        for draft, amount, fee in zip(self.drafts.found, amounts, fees, strict=True):
            try:
                yield (row := self._row(draft, amount))
                if fee:
                    name = self.table.header(self.columns.fee or 0)
                    yield Row(row.line, row.date, exact_money(-fee, row.amount.currency), name)
            except RowError as error:
                self.drafts.left_out.append(Skipped(draft.line.number, error.reason, error.value))

    def _row(self, draft: Draft, amount: Decimal) -> Row:
        line, columns = draft.line, self.columns
        written = line.at(columns.date)
        return Row(
            line=line.number,
            date=believable(readings(written, self.latest).by(self.order), written, self.today),
            amount=exact_money(amount, self._currency(draft)),
            description=draft.description,
            bank_id=str(line.at(columns.bank_id)) or None,
            type=str(line.at(columns.type)),
            category=str(line.at(columns.category)),
        )

    def _unit(self, draft: Draft) -> str:
        return next(iter(draft.amounts.values())).unit or str(draft.line.at(self.columns.currency))

    def _currency(self, draft: Draft) -> str:
        if not (unit := self._unit(draft)):
            return self.currency
        if not (candidates := currencies(unit)):
            raise RowError("bad_currency", unit)
        return settle_currency(candidates, self.currency, self.choices)

    def _usual_currency(self) -> str:
        unit = next((unit for unit, _ in Counter(map(self._unit, self.drafts.found)).most_common(1)), "")
        return settle_currency(currencies(unit), self.currency, self.choices)

    def _decimal_mark(self, currency: str) -> str:
        drafts = self.drafts.found
        figures = [each for draft in drafts for each in (*draft.amounts.values(), draft.balance) if each]
        marks = possible_marks(figures, currency)
        if len(marks) == 1:
            return marks
        by_point, by_comma = (len(signs_shown(self.drafts.unsigned_steps(mark))) for mark in marks)
        if by_point != by_comma:
            return "." if by_point > by_comma else ","
        example = next(each for each in figures if each.is_ambiguous)
        options = [Option(mark, f"{example.size(mark).normalize():f}") for mark in marks]
        written = next(str(cell) for draft in drafts for cell in draft.line.cells if figure(cell) == example)
        return choose("decimal_mark", options, self.choices, written)

    def _with_balances(self, statement: Statement, amounts: list[Decimal]) -> Statement:
        rows = statement.rows
        if len(held := {row.amount.currency for row in rows}) != 1:
            return statement
        currency, run = held.pop(), Run([], None)
        if self.columns.balance is not None:
            run = follow(self.drafts.steps(amounts, self.mark), newest_first=rows[0].date > rows[-1].date)
        stated = headers.stated_balance([*self.table.title, *reversed(self.table.body[-_FOOTER:])], "closing")
        closing = stated.value(self.mark) if stated and run.closing is None else run.closing
        warnings = [
            BalanceGap(line, rounded_money(expected, currency), rounded_money(found, currency))
            for line, expected, found in run.gaps
        ]
        if closing is None or 2 * len(warnings) >= len(rows):  # off on most rows, it is not understood
            return replace(statement, warnings=warnings)
        return replace(statement, warnings=warnings, closing=rounded_money(closing, currency))


def _with_unique_ids(rows: list[Row]) -> list[Row]:
    """A reference that several rows share identifies none of them."""
    uses = Counter(row.bank_id for row in rows if row.bank_id)
    return [replace(row, bank_id=None) if row.bank_id and uses[row.bank_id] > 1 else row for row in rows]
