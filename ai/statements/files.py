"""From a file's bytes to text or to sheets of cells, within the limits."""

import csv
import io
import re
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import date, datetime
from decimal import Decimal
from itertools import islice

from charset_normalizer import from_bytes
from python_calamine import CalamineError, CalamineWorkbook, PasswordError, SheetVisibleEnum

from ai.statements.cells import Cell, Line
from ai.statements.dates import is_date
from ai.statements.outcomes import StatementError

MAX_BYTES = 20 * 2**20
MAX_UNPACKED_BYTES = 100 * 2**20
MAX_ROWS = 200_000
# Titles, headers and totals do not count against the limit on rows.
_MAX_LINES = MAX_ROWS + 1000

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1256", "cp1252"]
_SEPARATORS = "\t;|؛,،"
_SEPARATOR_LINE = re.compile(r'\A"?sep=(.)"?[^\r\n]*', re.IGNORECASE)
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_UNSUPPORTED = {
    "pdf": re.compile(rb"\s*%PDF"),
    "image": re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8|RIFF....WEBP|II\*\0|MM\0\*|....ftyp(hei|mif|avif)", re.DOTALL),
    "archive": re.compile(rb"\x1f\x8b|Rar!|7z\xbc\xaf"),
}


def check(content: bytes) -> None:
    if len(content) > MAX_BYTES:
        raise StatementError("too_large", MAX_BYTES)
    for kind, signature in _UNSUPPORTED.items():
        if signature.match(content):
            raise StatementError("unsupported", kind)


def is_workbook(content: bytes) -> bool:
    return content.startswith(_WORKBOOKS)


def decode(content: bytes) -> str:
    # Statements are full of digits and punctuation, which the default threshold takes for noise.
    match = from_bytes(content, cp_isolation=_ENCODINGS, threshold=1.0).best()
    if match is None:
        raise StatementError("unreadable")
    return str(match)


def text_lines(text: str) -> list[Line]:
    declared = _SEPARATOR_LINE.match(text)
    text = text[declared.end() :] if declared else text
    separator = declared[1] if declared else max(_SEPARATORS, key=lambda mark: _fit(text[:20_000], mark))
    try:
        return _filled(_records(text, separator))
    except csv.Error:
        # A quote left open would swallow the rows after it.
        return _filled(_single_lines(text, separator))


def _records(text: str, separator: str) -> Iterator[Line]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True)
    number = 1
    for cells in reader:
        yield Line(number, [cell.strip() for cell in cells])
        number = reader.line_num + 1


def _single_lines(text: str, separator: str) -> Iterator[Line]:
    for number, line in enumerate(io.StringIO(text, newline=None), 1):
        if len(line) > csv.field_size_limit():
            raise StatementError("unreadable")
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
        yield Line(number, [cell.strip() for cell in cells])


def _fit(sample: str, separator: str) -> tuple[int, int, int]:
    """The right separator sets dates apart, and gives most lines the same number of cells."""
    lines = [line.cells for line in islice(_single_lines(sample, separator), 100) if len(line.cells) > 1]
    width, alike = next(iter(Counter(map(len, lines)).most_common(1)), (0, 0))
    return sum(any(map(is_date, cells)) for cells in lines), alike, width


def sheets(content: bytes) -> dict[str, list[Line]]:
    try:
        _check_unpacked(content)
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        names = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
        return {name: _filled(_sheet_lines(book, name)) for name in names}
    except PasswordError as error:
        raise StatementError("encrypted") from error
    except (CalamineError, zipfile.BadZipFile) as error:
        raise StatementError("unreadable") from error


def _check_unpacked(content: bytes) -> None:
    if content.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise StatementError("too_large_unpacked", MAX_UNPACKED_BYTES)
            if not any(name.startswith("xl/") or name == "content.xml" for name in archive.namelist()):
                raise StatementError("unsupported", "archive")


def _sheet_lines(book: CalamineWorkbook, name: str) -> Iterator[Line]:
    sheet = book.get_sheet_by_name(name)
    if sheet.height > _MAX_LINES:
        raise StatementError("too_many_rows", MAX_ROWS)
    for number, values in enumerate(sheet.iter_rows() if sheet.height else (), 1):
        yield Line(number, [_cell(value) for value in values])


def _cell(value: object) -> Cell:
    if isinstance(value, date):
        return value.date() if isinstance(value, datetime) else value
    if isinstance(value, int | float) and not isinstance(value, bool):
        return Decimal(f"{round(value, 6):.15g}")  # without the binary noise of 0.1 + 0.2
    return str(value).strip()


def _filled(lines: Iterable[Line]) -> list[Line]:
    filled = list(islice((line for line in lines if line.cells.count("") < len(line.cells)), _MAX_LINES + 1))
    if len(filled) > _MAX_LINES:
        raise StatementError("too_many_rows", MAX_ROWS)
    return filled
