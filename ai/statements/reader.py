"""Tells a file's format by its content, and reads it."""

from datetime import date

from ai.statements import files, workbooks
from ai.statements.cells import Line
from ai.statements.delimited import delimited_lines
from ai.statements.markup import markup_lines
from ai.statements.ofx import is_ofx, read_ofx
from ai.statements.outcomes import Ambiguous, Choices, Option, Statement, StatementError, choose
from ai.statements.table import read_table

# A file's tables by name, or the text of an OFX file.
Source = dict[str, list[Line]] | str


def load(content: bytes) -> Source:
    files.refuse_unsupported(content)
    if workbooks.is_workbook(content):
        return workbooks.sheets(content)
    text = files.decode(content)
    if is_ofx(text):
        return text
    if not text[:100].lstrip().startswith("<"):
        return {"": delimited_lines(text)}
    if not (lines := markup_lines(text)):
        raise StatementError("unsupported", "markup")
    return {"": lines}


def read_statement(source: Source, *, currency: str, today: date, choices: Choices) -> Statement:
    """`currency` serves where the file names none. Raises Ambiguous to ask, and StatementError to refuse."""
    if isinstance(source, str):
        statement = read_ofx(source, currency, today, choices)
    else:
        statement = read_table(_table(source, currency, today, choices), currency, today, choices)
    if not statement.rows and not statement.skipped:
        raise StatementError("empty")
    return statement


def _table(sheets: dict[str, list[Line]], currency: str, today: date, choices: Choices) -> list[Line]:
    """The sheet that holds transactions; if several do, the user says which."""
    names = [name for name, lines in sheets.items() if len(sheets) == 1 or _has_rows(lines[:200], currency, today)]
    if not names:
        return max(sheets.values(), key=len, default=[])
    return sheets[choose("part", [Option(name, name) for name in names], choices)]


def _has_rows(lines: list[Line], currency: str, today: date) -> bool:
    try:
        return bool(read_table(lines, currency, today, {}).rows)
    except Ambiguous:
        return True
    except StatementError:
        return False
