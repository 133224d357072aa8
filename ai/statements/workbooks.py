"""Excel and OpenDocument workbooks, as sheets of lines."""

import contextlib
import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from datetime import date, datetime
from functools import reduce
from typing import IO

from python_calamine import CalamineError, CalamineWorkbook, PasswordError, SheetVisibleEnum

from ai.statements.cells import WIDEST, Cell, Line, without_noise
from ai.statements.files import MAX_LINES, MAX_ROWS, filled
from ai.statements.outcomes import StatementError

MAX_UNPACKED_BYTES = 100 * 2**20
_MAX_CELLS = 10_000_000
_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_ENCRYPTED = 0x1
_FILLED_CELL = re.compile(rb' r="([A-Z]{1,7})(\d{1,10})"[^<>]{0,200}(?<!/)>')


def is_workbook(content: bytes) -> bool:
    return content.startswith((_ZIP, _OLD_EXCEL))


@contextlib.contextmanager
def unzipped(content: bytes) -> Iterator[IO[bytes]]:
    """The file in a zip archive that holds only one, unpacked as it is read; any other content as it is."""
    if content.startswith(_ZIP):
        with _refusing_damage(), zipfile.ZipFile(io.BytesIO(content)) as archive:
            names = [name for name in archive.namelist() if not name.startswith("__MACOSX/") and not name.endswith("/")]
            if len(names) == 1:
                _check_members(archive)
                with archive.open(names[0]) as file:
                    yield file
                return
    yield io.BytesIO(content)


def sheets(content: bytes) -> dict[str, list[Line]]:
    with _refusing_damage():
        if content.startswith(_ZIP):
            _check_archive(zipfile.ZipFile(io.BytesIO(content)))
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        names = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
        return {name: filled(_sheet_lines(book, name)) for name in names}


@contextlib.contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except PasswordError as error:
        raise StatementError("encrypted") from error
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError) as error:
        raise StatementError("unreadable") from error


def _check_members(archive: zipfile.ZipFile) -> None:
    members = archive.infolist()
    if sum(member.file_size for member in members) > MAX_UNPACKED_BYTES:
        raise StatementError("too_large_unpacked", MAX_UNPACKED_BYTES)
    if any(member.flag_bits & _ENCRYPTED for member in members):
        raise StatementError("encrypted")


def _check_archive(archive: zipfile.ZipFile) -> None:
    _check_members(archive)
    names = archive.namelist()
    if not any(name.startswith("xl/") or name == "content.xml" for name in names):
        raise StatementError("unsupported", "archive")
    for name in names:
        if name.startswith("xl/") and name.endswith(".xml"):
            _check_extent(archive.read(name))


def _check_extent(sheet: bytes) -> None:
    """The library holds a sheet as one rectangle, so a single far cell could fill the memory."""
    height, columns = 0, set()
    for cell in _FILLED_CELL.finditer(sheet):
        columns.add(cell[1])
        if (height := max(height, int(cell[2]))) > MAX_LINES:
            raise StatementError("too_many_rows", MAX_ROWS)
    width = max((reduce(lambda at, letter: at * 26 + letter - ord("@"), name, 0) for name in columns), default=0)
    if height * width > _MAX_CELLS:
        raise StatementError("too_large_unpacked", MAX_UNPACKED_BYTES)


def _sheet_lines(book: CalamineWorkbook, name: str) -> Iterator[Line]:
    sheet = book.get_sheet_by_name(name, load_merged_cells=False)
    if sheet.height > MAX_LINES:
        raise StatementError("too_many_rows", MAX_ROWS)
    for number, values in enumerate(sheet.iter_rows() if sheet.height else (), 1):
        yield Line(number, [_cell(value) for value in values[:WIDEST]])


def _cell(value: object) -> Cell:
    if isinstance(value, date):
        return value.date() if isinstance(value, datetime) else value
    if isinstance(value, int | float) and not isinstance(value, bool):
        return without_noise(value)
    return str(value).strip()
