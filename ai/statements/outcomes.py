"""What reading a statement gives: rows, a question or a refusal. Reasons are codes, never words."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import Literal

from ai.masking import mask_cards
from storage.money import Money
from storage.records import AccountType

Fault = Literal[
    "no_date",
    "bad_date",
    "no_amount",
    "bad_amount",
    "zero_amount",
    "too_large",
    "too_precise",
    "bad_currency",
    "extra_cells",
    "not_completed",
    "other_table",
]
Furniture = Literal["header", "total", "balance", "text"]
Question = Literal[
    "date_order",
    "decimal_mark",
    "unsigned",
    "date_column",
    "amount_column",
    "debit_column",
    "currency",
    "part",
    "account",
    "unproven",
]
# The user's answers so far: for each question, the value of an option.
Choices = Mapping[str, str]
Refusal = Literal[
    "empty",
    "unreadable",
    "cut_short",
    "encrypted",
    "unsupported",
    "no_date_column",
    "no_amount_column",
    "too_large_unpacked",
    "too_many_rows",
    "too_many_pages",
    "too_slow",
    "password",
    "scan",
    "no_letters",
    "no_table",
]


@dataclass(frozen=True, slots=True)
class Row:
    line: int
    date: date
    amount: Money  # below zero when money went out
    description: str
    bank_id: str | None = None
    type: str = ""  # what the file calls the row: "ATM", "Refund"
    category: str = ""  # in the file's own words
    account: str = ""  # in a table of several accounts


@dataclass(frozen=True, slots=True)
class Skipped:
    line: int
    reason: Fault | Furniture
    value: str


@dataclass(frozen=True, slots=True)
class BalanceGap:
    """A running balance that the rows before it do not lead to."""

    line: int
    expected: Money
    stated: Money


@dataclass(frozen=True, slots=True)
class Statement:
    rows: list[Row]
    skipped: list[Skipped] = field(default_factory=list)  # faulty rows, which the user should hear of
    ignored: list[Skipped] = field(default_factory=list)  # totals, balances, repeated headers and remarks
    warnings: list[BalanceGap] = field(default_factory=list)
    closing: Money | None = None  # the balance after the last row
    last_digits: str | None = None
    account_type: AccountType | None = None
    assumed_day_first: bool = False  # nothing in the file showed the order, so the reply should mention it
    is_proven: bool = False  # the rows lead from balance to balance
    pages: dict[int, int] = field(default_factory=dict)  # the page of each line, for a PDF
    kinds: dict[str, AccountType] = field(default_factory=dict)  # of the accounts that rows name, where known
    withdrawn: list[Row] = field(default_factory=list)  # corrections, with the ids of the rows that they replace


@dataclass(frozen=True, slots=True)
class Option:
    value: str
    shown: str = ""  # what it makes of the example, or what the file calls it


class Ambiguous(Exception):
    """The file has several readings, and `example` is text from it that shows so."""

    def __init__(self, question: Question, options: list[Option], example: str = "", about: str = "") -> None:
        super().__init__(question, options, example)
        self.about = about  # where the question may come up more than once
        self.question, self.options, self.example = question, options, example


class StatementError(Exception):
    """`detail` is the limit that was passed, or the kind of an unsupported file."""

    def __init__(self, reason: Refusal, detail: int | str | None = None) -> None:
        super().__init__(reason, detail)
        self.reason, self.detail = reason, detail


class RowError(Exception):
    def __init__(self, reason: Fault | Furniture, value: object) -> None:
        super().__init__(reason, value)
        self.reason, self.value = reason, mask_cards(str(value)[:200])[:80]


def choose(question: Question, options: list[Option], choices: Choices, example: str = "") -> str:
    """The only option, or the one that the user chose; failing both, ask."""
    if len(options) == 1:
        return options[0].value
    answer = choices.get(question)
    if answer is None or all(option.value != answer for option in options):
        raise Ambiguous(question, options, example)
    return answer
