"""Which files are read, and how large they may be."""

import re
from collections.abc import Iterable
from itertools import islice
from typing import IO

import chardet

from ai.statements.cells import Line
from ai.statements.outcomes import StatementError

MAX_ROWS = 200_000
# Room for a title and headers.
MAX_LINES = MAX_ROWS + 100
# A spreadsheet may save every one of its empty rows.
MAX_WITH_BLANKS = 2**20 + 1

_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1256"]
# In Windows-1256. No European word is made of accented letters alone.
_ARABIC_WORD = re.compile(rb"[\xc1-\xed](?<![A-Za-z].)[\xc1-\xed]++(?![A-Za-z])")
_CHUNK = 2**20  # bytes
_UNSUPPORTED = {
    "image": re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8|RIFF....WEBP|II\*\0|MM\0\*|....ftyp(hei|mif|avif)", re.DOTALL),
    "archive": re.compile(rb"\x1f\x8b|Rar!|7z\xbc\xaf"),
}


def is_pdf(content: bytes) -> bool:
    return b"%PDF-" in content[:1000]


def read_bounded(file: IO[bytes]) -> bytes:
    """A table of too many lines is refused as it is unpacked. Markup may take many lines for a row."""
    chunks, lines = [], 0
    while chunk := file.read(_CHUNK):
        chunks.append(chunk)
        if (lines := lines + chunk.count(b"\n")) > MAX_WITH_BLANKS and b"<" not in chunks[0][:1000]:
            raise StatementError("too_many_rows", MAX_ROWS)
    return b"".join(chunks)


def refuse_unsupported(content: bytes) -> None:
    for kind, signature in _UNSUPPORTED.items():
        if signature.match(content, 0, 1000):
            raise StatementError("unsupported", kind)


def decode(content: bytes) -> str:
    # All of it is looked at, since a statement's first Arabic word may come late.
    possible = _ENCODINGS if _ARABIC_WORD.search(content) else [*_ENCODINGS, "cp1252"]
    found = chardet.detect(
        content, max_bytes=len(content) + 1, include_encodings=possible, no_match_encoding=possible[-1]
    )
    return content.decode(found["encoding"] or "utf-8", errors="replace")


def filled(lines: Iterable[Line]) -> list[Line]:
    kept = list(islice((line for line in lines if line.cells.count("") < len(line.cells)), MAX_LINES + 1))
    if len(kept) > MAX_LINES:
        raise StatementError("too_many_rows", MAX_ROWS)
    return kept
