"""From a table's lines to a statement."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from decimal import Decimal
from itertools import chain
from typing import get_args

from ai.statements import titles
from ai.statements.amounts import figure, possible_marks
from ai.statements.balances import adds_up, signs_shown
from ai.statements.columns import find_columns
from ai.statements.currencies import currencies, currencies_in, settle_currency
from ai.statements.date_order import date_order, period_end
from ai.statements.dates import readings
from ai.statements.drafts import Draft, read_drafts
from ai.statements.files import MAX_ROWS
from ai.statements.headers import Table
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
from ai.statements.proof import prove
from ai.statements.signs import Signs
from ai.statements.values import believable, exact_money, rounded_money
from ai.statements.words import mentions
from storage.records import AccountType

_FOOTER = 20  # lines
_SAMPLE = 300  # rows
_FILS = re.compile(r"[.٫]\d{3}\D*$")


def read_table(table: Table, currency: str, today: date, choices: Choices) -> Statement:
    if not table.body:
        raise StatementError("empty")
    if len(table.body) > MAX_ROWS:
        raise StatementError("too_many_rows", MAX_ROWS)
    return _Reading(table, currency, today, choices).statement()


class _Reading:
    """What holds for the whole table is settled first, each thing from those before it."""

    def __init__(self, table: Table, own_currency: str, today: date, choices: Choices) -> None:
        self.table, self.today, self.choices = table, today, choices
        self.columns = find_columns(table, choices)
        self.drafts = read_drafts(table, self.columns)
        self.has_accounts = len({draft.line.at(self.columns.account) for draft in self.drafts.found}) > 1
        self.title = titles.labelled(table.title)
        written = (str(draft.line.at(column)) for draft in self.drafts.found for column in draft.amounts)
        self.has_fils = all(map(_FILS.search, written))
        named = (currencies_in(table.header(column)) for column in self.columns.amounts)
        candidates = next(filter(None, named), titles.title_currencies(self.title))
        self.currency = self._settled(candidates, own_currency)
        usual = self._usual_currency()
        self.mark = self._decimal_mark(usual)
        title = " ".join(line.text for line in table.title)
        days = [draft.line.at(self.columns.date) for draft in self.drafts.found]
        self.order = date_order(days, title, today, usual, choices)
        self.latest = period_end(title, self.order, today)

    def statement(self) -> Statement:
        remarks = [row.value for row in self.drafts.left_out[:_FOOTER] if row.reason == "text"]
        about = [*(line.text for line in self.title), *self._only_account(), *remarks]
        account_type, opening = self._account_type(about), titles.stated_balance(self.title, "opening")
        amounts = Signs(self.drafts, self.columns, self.mark, opening, account_type == "card", self.choices).amounts()
        fees = self._fees(amounts)
        rows = _with_unique_ids(sorted(self._rows(amounts, fees), key=lambda row: row.line))
        left_out = sorted(self.drafts.left_out, key=lambda skipped: skipped.line)
        statement = Statement(
            rows=rows,
            skipped=[line for line in left_out if line.reason not in get_args(Furniture)],
            ignored=[line for line in left_out if line.reason in get_args(Furniture)],
            last_digits=titles.last_digits(about),
            account_type=account_type,
            assumed_day_first=self.order is None,
            pages=self.table.pages,
            kinds=self.table.kinds,
        )
        return self._with_balances(statement, [amount - fee for amount, fee in zip(amounts, fees, strict=True)])

    def _only_account(self) -> list[str]:
        """As a title would name it, if every row names the same."""
        for column in (self.columns.account, self.columns.card):
            names = {str(draft.line.at(column)) for draft in self.drafts.found}
            if column is not None and len(names) == 1:
                return [f"account {names.pop()}"]
        return []

    def _account_type(self, about: list[str]) -> AccountType | None:
        if self.has_accounts:
            return None
        named = next(iter(self.table.kinds.values()), None) or titles.account_type(about)
        descriptions = {draft.description for draft in self.drafts.found[:_SAMPLE]}
        is_thanked = any("thanks" in mentions("repayment", description) for description in descriptions)
        is_a_cards = self.columns.card is not None and self.columns.balance is None
        return named or ("card" if is_a_cards or is_thanked else None)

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
        alone = ((draft, -draft.size(self.mark), Decimal(0)) for draft in self.drafts.fees)
        for draft, amount, fee in chain(zip(self.drafts.found, amounts, fees, strict=True), alone):
            try:
                yield (row := self._row(draft, amount))
                if fee:
                    name = self.table.header(self.columns.fee or 0)
                    yield Row(row.line, row.date, exact_money(-fee, row.amount.currency), name, account=row.account)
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
            account=str(line.at(columns.account)) if self.has_accounts else "",
        )

    def _unit(self, draft: Draft) -> str:
        return next(iter(draft.amounts.values())).unit or str(draft.line.at(self.columns.currency))

    def _currency(self, draft: Draft) -> str:
        if not (unit := self._unit(draft)):
            return self.currency
        if not (candidates := currencies(unit)):
            raise RowError("bad_currency", unit)
        return self._settled(candidates, self.currency)

    def _settled(self, candidates: list[str], own: str) -> str:
        return settle_currency(candidates, own, self.choices, has_fils=self.has_fils)

    def _usual_currency(self) -> str:
        unit = next((unit for unit, _ in Counter(map(self._unit, self.drafts.found)).most_common(1)), "")
        return self._settled(currencies(unit), self.currency)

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
        if len(held := {row.amount.currency for row in rows}) != 1 or self.has_accounts:
            return statement
        currency, steps = held.pop(), self.drafts.steps(amounts, self.mark)
        around = [*self.title, *titles.labelled(self.table.footer)]
        ends = (
            titles.stated_balance(around, "opening"),
            titles.stated_balance([*reversed(self.table.body[-_FOOTER:]), *reversed(around)], "closing"),
        )
        opening, closing = (end.value(self.mark) if end else None for end in ends)
        proof = prove(steps, opening, closing, newest_first=rows[0].date > rows[-1].date)
        warnings = [
            BalanceGap(line, rounded_money(expected, currency), rounded_money(found, currency))
            for line, expected, found in proof.gaps
        ]
        is_whole = all(row.reason in ("not_completed", "zero_amount", "other_table") for row in statement.skipped)
        statement = replace(statement, warnings=warnings, is_proven=proof.holds and is_whole)
        if proof.closing is None or 2 * len(warnings) >= len(rows):  # off on most rows, it is not understood
            return statement
        return replace(statement, closing=rounded_money(proof.closing, currency))


def _with_unique_ids(rows: list[Row]) -> list[Row]:
    """A reference that several rows share identifies none of them."""
    uses = Counter(row.bank_id for row in rows if row.bank_id)
    return [replace(row, bank_id=None) if row.bank_id and uses[row.bank_id] > 1 else row for row in rows]
