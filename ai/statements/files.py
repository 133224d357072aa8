"""Which files are read, and how large they may be."""

import re
from collections.abc import Iterable
from itertools import islice

from charset_normalizer import CharsetMatch, from_bytes

from ai.statements.cells import Line
from ai.statements.outcomes import StatementError

MAX_ROWS = 200_000
# Room for a title and headers.
MAX_LINES = MAX_ROWS + 100

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1256", "cp1252"]
_ARABIC_WORD = re.compile(r"(?<![^ ,;\t\"])[\u0621-\u064a]{3,}(?![^ ,;\t\"\r\n])")
_UNSUPPORTED = {
    "pdf": re.compile(rb"\s*%PDF"),
    "image": re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8|RIFF....WEBP|II\*\0|MM\0\*|....ftyp(hei|mif|avif)", re.DOTALL),
    "archive": re.compile(rb"\x1f\x8b|Rar!|7z\xbc\xaf"),
    # QIF, MT940 and CAMT
    "format": re.compile(rb"\W*(?i:!Type:|!Account|!Option:)|.{0,500}(?::20:.{0,200}\n:25:|xsd:camt\.)", re.DOTALL),
}


def refuse_unsupported(content: bytes) -> None:
    for kind, signature in _UNSUPPORTED.items():
        if signature.match(content, 0, 1000):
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


def filled(lines: Iterable[Line]) -> list[Line]:
    kept = list(islice((line for line in lines if line.cells.count("") < len(line.cells)), MAX_LINES + 1))
    if len(kept) > MAX_LINES:
        raise StatementError("too_many_rows", MAX_ROWS)
    return kept
