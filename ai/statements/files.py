"""From a file's bytes to text, and from delimited text to lines, within the limits."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice

from charset_normalizer import CharsetMatch, from_bytes

from ai.statements.cells import WIDEST, Line
from ai.statements.dates import is_date
from ai.statements.outcomes import StatementError

MAX_BYTES = 20 * 2**20
MAX_ROWS = 200_000
# Room for a title and headers.
MAX_LINES = MAX_ROWS + 100
# A spreadsheet may save every one of its empty rows.
_MAX_WITH_BLANKS = 2**20 + 1

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1256", "cp1252"]
_ARABIC_WORD = re.compile(r"(?<![^ ,;\t\"])[\u0621-\u064a]{3,}(?![^ ,;\t\"\r\n])")
_SEPARATORS = "\t;|؛,،"
_SEPARATOR_LINE = re.compile(r'\A"?sep=(.)"?[^\r\n]*', re.IGNORECASE)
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


def decode(content: bytes) -> str:
    # Statements are full of digits, punctuation and direction marks, which the default threshold takes for noise.
    match = max(from_bytes(content, cp_isolation=_ENCODINGS, threshold=10), key=_is_telling, default=None)
    if match is None:
        raise StatementError("unreadable")
    return str(match)


def _is_telling(match: CharsetMatch) -> tuple[bool, bool]:
    """A statement has too few words for the library's own ranking, but these do not come about by chance."""
    is_unicode = match.encoding == "utf_8" and match.multi_byte_usage > 0
    return is_unicode, match.encoding == "cp1256" and bool(_ARABIC_WORD.search(str(match)))


def text_lines(text: str) -> list[Line]:
    if max(text.count("\n"), text.count("\r")) > _MAX_WITH_BLANKS:
        raise StatementError("too_many_rows", MAX_ROWS)
    declared = _SEPARATOR_LINE.match(text)
    text = text[declared.end() :] if declared else text
    separator = declared[1] if declared else max(_SEPARATORS, key=lambda mark: _fit(text[:20_000], mark))
    try:
        return filled(_records(text, separator))
    except csv.Error:
        # A quote left open would swallow the rows after it.
        return filled(_single_lines(text, separator))


def _records(text: str, separator: str) -> Iterator[Line]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True)
    number = 1
    for cells in reader:
        yield Line(number, [cell.strip() for cell in cells[:WIDEST]])
        number = reader.line_num + 1


def _single_lines(text: str, separator: str) -> Iterator[Line]:
    for number, line in enumerate(io.StringIO(text, newline=None), 1):
        if len(line) > csv.field_size_limit():
            raise StatementError("unreadable")
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
        yield Line(number, [cell.strip() for cell in cells[:WIDEST]])


def _fit(sample: str, separator: str) -> tuple[int, int, int]:
    """The right separator sets dates apart, and gives most lines the same number of cells."""
    lines = [line.cells for line in islice(_single_lines(sample, separator), 100) if len(line.cells) > 1]
    width, alike = next(iter(Counter(map(len, lines)).most_common(1)), (0, 0))
    return sum(any(map(is_date, cells)) for cells in lines), alike, width


def filled(lines: Iterable[Line]) -> list[Line]:
    kept = list(islice((line for line in lines if line.cells.count("") < len(line.cells)), MAX_LINES + 1))
    if len(kept) > MAX_LINES:
        raise StatementError("too_many_rows", MAX_ROWS)
    return kept
