"""From a table's lines to a statement."""

from collections import Counter
from dataclasses import replace
from datetime import date
from decimal import Decimal
from typing import get_args

from ai.statements import headers
from ai.statements.amounts import Figure, figure, possible_marks
from ai.statements.balances import gaps, signs_shown
from ai.statements.cells import Line
from ai.statements.columns import find_columns
from ai.statements.dates import MONTH_FIRST, date_order, readings
from ai.statements.drafts import Draft, draft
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
from ai.statements.signs import signed_amounts, steps
from ai.statements.values import believable, exact_money
from ai.statements.words import currencies, currencies_in, settle_currency
from storage.money import Money, decimals


def read_table(lines: list[Line], currency: str, today: date, choices: Choices) -> Statement:
    if not lines or not (table := headers.split(lines)).body:
        raise StatementError("empty")
    if len(table.body) > MAX_ROWS:
        raise StatementError("too_many_rows", MAX_ROWS)
    return _Reading(table, currency, today, choices).statement()


class _Reading:
    def __init__(self, table: headers.Table, own_currency: str, today: date, choices: Choices) -> None:
        self.table, self.today, self.choices = table, today, choices
        self.columns = find_columns(table, choices)
        named = (currencies_in(table.header(column)) for column in self.columns.amounts)
        candidates = next(filter(None, named), headers.title_currencies(table.title))
        self.currency = settle_currency(candidates, own_currency, choices)
        self.left_out: list[Skipped] = []
        self.stated_balances: dict[int, Figure] = {}

    def statement(self) -> Statement:
        title, drafts = self.table.title, self._drafts()
        usual = self._usual_currency(drafts)
        mark, account_type = self._decimal_mark(drafts, usual), headers.account_type(title)
        days = [found.line.at(self.columns.date) for found in drafts]
        order = date_order(days, " ".join(line.text for line in title), self.today, usual, self.choices)
        amounts = signed_amounts(drafts, self.columns, mark, self._stated(mark), account_type == "card", self.choices)
        rows = self._rows(drafts, amounts, month_first=order == MONTH_FIRST)
        self.left_out.sort(key=lambda skipped: skipped.line)
        return Statement(
            rows=_with_unique_ids(rows),
            skipped=[line for line in self.left_out if line.reason not in get_args(Furniture)],
            ignored=[line for line in self.left_out if line.reason in get_args(Furniture)],
            warnings=self._warnings(drafts, amounts, mark, rows),
            last_digits=headers.last_digits(title),
            account_type=account_type,
            assumed_day_first=order is None,
        )

    def _drafts(self) -> list[Draft]:
        usual_width = Counter(len(line.cells) for line in self.table.body).most_common(1)[0][0]
        width = max(usual_width, len(self.table.headers))
        drafts = []
        for line in self.table.body:
            try:
                drafts.append(draft(line, self.table, self.columns, width))
            except RowError as error:
                self.left_out.append(Skipped(line.number, error.reason, error.value))
                if error.reason == "balance" and (balance := figure(line.at(self.columns.balance))):
                    self.stated_balances[line.number] = balance
        return drafts

    def _rows(self, drafts: list[Draft], amounts: list[Decimal], month_first: bool) -> list[Row]:
        rows = []
        for found, amount in zip(drafts, amounts, strict=True):
            line, written = found.line, found.line.at(self.columns.date)
            try:
                day = believable(readings(written, self.today)[month_first], written, self.today)
                money = exact_money(amount, self._currency(found))
            except RowError as error:
                self.left_out.append(Skipped(line.number, error.reason, error.value))
            else:
                rows.append(Row(line.number, day, money, found.description, str(line.at(self.columns.bank_id)) or None))
        return rows

    def _unit(self, found: Draft) -> str:
        return next(iter(found.amounts.values())).unit or str(found.line.at(self.columns.currency))

    def _currency(self, found: Draft) -> str:
        if not (unit := self._unit(found)):
            return self.currency
        if not (candidates := currencies(unit)):
            raise RowError("bad_currency", unit)
        return settle_currency(candidates, self.currency, self.choices)

    def _usual_currency(self, drafts: list[Draft]) -> str:
        unit = next((unit for unit, _ in Counter(map(self._unit, drafts)).most_common(1)), "")
        return settle_currency(currencies(unit), self.currency, self.choices)

    def _stated(self, mark: str) -> dict[int, Decimal]:
        return {line: balance.value(mark) for line, balance in self.stated_balances.items()}

    def _decimal_mark(self, drafts: list[Draft], currency: str) -> str:
        figures = [each for found in drafts for each in (*found.amounts.values(), found.balance) if each]
        marks = possible_marks(figures, currency)
        if len(marks) == 1:
            return marks
        by_point, by_comma = (
            len(signs_shown(steps(drafts, [found.size(mark) for found in drafts], mark, self._stated(mark))))
            for mark in marks
        )
        if by_point != by_comma:
            return "." if by_point > by_comma else ","
        example = next(each for each in figures if each.is_ambiguous)
        options = [Option(mark, f"{example.size(mark).normalize():f}") for mark in marks]
        written = next(str(cell) for found in drafts for cell in found.line.cells if figure(cell) == example)
        return choose("decimal_mark", options, self.choices, written)

    def _warnings(self, drafts: list[Draft], amounts: list[Decimal], mark: str, rows: list[Row]) -> list[BalanceGap]:
        held = {row.amount.currency for row in rows}
        if self.columns.balance is None or len(held) != 1:
            return []
        currency, stated = held.pop(), self._stated(mark)
        as_held = gaps(steps(drafts, amounts, mark, stated))
        # A card's balance is often what is owed.
        owed = as_held and not gaps(steps(drafts, [-amount for amount in amounts], mark, stated))

        def money(amount: Decimal) -> Money:
            return Money(round(amount.scaleb(decimals(currency))), currency)

        return [] if owed else [BalanceGap(gap.line, money(gap.expected), money(gap.stated)) for gap in sorted(as_held)]


def _with_unique_ids(rows: list[Row]) -> list[Row]:
    """A reference that several rows share identifies none of them."""
    uses = Counter(row.bank_id for row in rows if row.bank_id)
    return [replace(row, bank_id=None) if row.bank_id and uses[row.bank_id] > 1 else row for row in rows]
