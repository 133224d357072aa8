"""Which files are read, and how large they may be."""

import re
from collections.abc import Iterable
from itertools import islice

import chardet

from ai.statements.cells import Line
from ai.statements.outcomes import StatementError

MAX_ROWS = 200_000
# Room for a title and headers.
MAX_LINES = MAX_ROWS + 100

_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1256", "cp1252"]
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
    # All of it is looked at, since a statement's first Arabic word may come late.
    found = chardet.detect(content, max_bytes=len(content) + 1, include_encodings=_ENCODINGS)
    return content.decode(found["encoding"] or "utf-8", errors="replace")


def filled(lines: Iterable[Line]) -> list[Line]:
    kept = list(islice((line for line in lines if line.cells.count("") < len(line.cells)), MAX_LINES + 1))
    if len(kept) > MAX_LINES:
        raise StatementError("too_many_rows", MAX_ROWS)
    return kept
