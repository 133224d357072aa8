"""A PDF has no table, only letters at places. From those come words, lines, columns and at last rows."""

import json
import subprocess
import sys
from pathlib import Path

from ai.statements.headers import Table
from ai.statements.outcomes import StatementError
from ai.statements.pdf.rows import as_table
from ai.statements.pdf.text import Glyph, text_lines

MAX_PAGES = 100
MAX_SECONDS = 60
_GLYPHS = Path(__file__).with_name("glyphs.py")
_FEWEST_LETTERS = 40  # a page, on average: a scanner's app may stamp its name on each


def pdf_table(content: bytes, password: str) -> Table:
    pages, has_pictures = _pages(content, password)
    letters = [glyph.text for page in pages for glyph in page]
    if has_pictures and len(letters) < _FEWEST_LETTERS * len(pages):
        raise StatementError("scan")
    if 2 * letters.count("") > len(letters):
        raise StatementError("no_letters")
    return as_table([text_lines(page) for page in pages])


def _pages(content: bytes, password: str) -> tuple[list[list[Glyph]], bool]:
    """In a process of its own, which holds up no thread, and can be stopped however the file was made."""
    request = json.dumps([password, MAX_PAGES]).encode() + b"\n" + content
    try:
        done = subprocess.run(
            [sys.executable, "-P", _GLYPHS], input=request, capture_output=True, timeout=MAX_SECONDS, check=True
        )
    except subprocess.TimeoutExpired:
        raise StatementError("too_slow", MAX_SECONDS) from None
    except subprocess.CalledProcessError:
        raise StatementError("unreadable") from None
    answer = json.loads(done.stdout)
    if refusal := answer.get("refusal"):
        raise StatementError(refusal, MAX_PAGES if refusal == "too_many_pages" else None)
    return [[Glyph(*glyph) for glyph in page] for page in answer["pages"]], answer["has_pictures"]
