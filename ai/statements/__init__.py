"""Reads a bank statement: bytes in, rows out. Import it on first use, since its libraries are heavy."""

from ai.statements.outcomes import (
    Ambiguous,
    BalanceGap,
    Choices,
    Option,
    Row,
    Skipped,
    Statement,
    StatementError,
)
from ai.statements.reader import Source, load, read_statement

__all__ = [
    "Ambiguous",
    "BalanceGap",
    "Choices",
    "Option",
    "Row",
    "Skipped",
    "Source",
    "Statement",
    "StatementError",
    "load",
    "read_statement",
]
