"""Tells a file's format by its content, and reads it."""

from dataclasses import replace
from datetime import date

from ai.statements import files, headers, workbooks
from ai.statements.cells import Line
from ai.statements.delimited import delimited_lines
from ai.statements.headers import Table
from ai.statements.interbank import camt_tables, is_camt, is_mt940, mt940_tables
from ai.statements.markup import markup_lines
from ai.statements.ofx import is_ofx, read_ofx
from ai.statements.outcomes import Ambiguous, Choices, Option, Statement, StatementError, choose
from ai.statements.pdf import pdf_table
from ai.statements.qif import is_qif, qif_table
from ai.statements.table import read_table

# A sheet's lines, or a table whose format has shown where its rows begin.
Part = list[Line] | Table
# A file's parts by name, or the text of an OFX file.
Source = dict[str, Part] | str
_SAMPLE = 200  # lines


def load(content: bytes, password: str = "") -> Source:
    if files.is_pdf(content):
        return {"": pdf_table(content, password)}
    files.refuse_unsupported(content)
    if workbooks.is_workbook(content):
        return {**workbooks.sheets(content)}
    text = files.decode(content)
    if is_ofx(text):
        return text
    if is_qif(text):
        return {"": qif_table(text)}
    if is_camt(text) or is_mt940(text):
        return {**(camt_tables if is_camt(text) else mt940_tables)(text)}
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
        tables = {
            name: part if isinstance(part, Table) else headers.split(part) for name, part in source.items() if part
        }
        statement = read_table(_chosen(tables, currency, today, choices), currency, today, choices)
    if not statement.rows and not statement.skipped and not statement.withdrawn:
        raise StatementError("empty")
    return statement


def _chosen(tables: dict[str, Table], currency: str, today: date, choices: Choices) -> Table:
    """The one that holds transactions; if several do, the user says which."""
    names = [name for name, table in tables.items() if len(tables) == 1 or _has_rows(table, currency, today)]
    if not names:
        return max(tables.values(), key=lambda table: len(table.body), default=Table([], [], []))
    return tables[choose("part", [Option(name, name) for name in names], choices)]


def _has_rows(table: Table, currency: str, today: date) -> bool:
    try:
        return bool(read_table(replace(table, body=table.body[:_SAMPLE]), currency, today, {}).rows)
    except Ambiguous:
        return True
    except StatementError:
        return False
