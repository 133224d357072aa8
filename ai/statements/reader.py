"""Tells a file's format by its content, and reads it."""

from datetime import date

from ai.statements import files, workbooks
from ai.statements.cells import Line
from ai.statements.markup import markup_lines
from ai.statements.ofx import is_ofx, read_ofx
from ai.statements.outcomes import Ambiguous, Choices, Option, Statement, StatementError, choose
from ai.statements.table import read_table

_NO_ANSWERS = Choices()


def read_statement(content: bytes, *, currency: str, today: date, choices: Choices = _NO_ANSWERS) -> Statement:
    """`currency` serves where the file names none. Raises Ambiguous to ask, and StatementError to refuse."""
    files.check(content)
    if workbooks.is_workbook(content):
        statement = _read_workbook(workbooks.sheets(content), currency, today, choices)
    else:
        statement = _read_text(files.decode(content), currency, today, choices)
    if not statement.rows and not statement.skipped:
        raise StatementError("empty")
    return statement


def _read_text(text: str, currency: str, today: date, choices: Choices) -> Statement:
    if is_ofx(text):
        return read_ofx(text, currency, today, choices)
    if text[:100].lstrip().startswith("<"):
        if not (lines := markup_lines(text)):
            raise StatementError("unsupported", "markup")
        return read_table(lines, currency, today, choices)
    return read_table(files.text_lines(text), currency, today, choices)


def _read_workbook(sheets: dict[str, list[Line]], currency: str, today: date, choices: Choices) -> Statement:
    """The sheet that holds transactions; if several do, the user says which."""
    names = [name for name, lines in sheets.items() if _has_rows(lines[:200], currency, today)]
    if not names:
        return read_table(max(sheets.values(), key=len, default=[]), currency, today, choices)
    name = choose("part", [Option(name, name) for name in names], choices)
    return read_table(sheets[name], currency, today, choices)


def _has_rows(lines: list[Line], currency: str, today: date) -> bool:
    try:
        return bool(read_table(lines, currency, today, _NO_ANSWERS).rows)
    except Ambiguous:
        return True
    except StatementError:
        return False
