"""Shorthands for tests that read statements."""

from datetime import date
from pathlib import Path

import pytest

from ai.statements import Ambiguous, StatementError, load, read_statement

TODAY = date(2026, 12, 20)
SAMPLES = Path(__file__).with_name("samples")


def read(content, currency="EGP", **answers):
    content = content.encode() if isinstance(content, str) else content
    return read_statement(load(content), currency=currency, today=TODAY, choices=answers)


def amounts(content, currency="EGP", **answers):
    return " ".join(f"{row.amount.amount.normalize():f}" for row in read(content, currency, **answers).rows)


def dates(content, currency="EGP", **answers):
    return " ".join(str(row.date) for row in read(content, currency, **answers).rows)


def facts(statement):
    return [(row.date, row.amount, row.description) for row in statement.rows]


def question(content, currency="EGP", **answers):
    with pytest.raises(Ambiguous) as raised:
        read(content, currency, **answers)
    return raised.value


def refusal(content):
    with pytest.raises(StatementError) as raised:
        read(content)
    return raised.value.reason, raised.value.detail
