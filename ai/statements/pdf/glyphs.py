"""A program: a line of settings and a PDF in, each page's letters and their places out, as JSON."""

import io
import json
import sys
from itertools import islice
from typing import Any

from pdfminer.converter import PDFLayoutAnalyzer
from pdfminer.layout import LTChar
from pdfminer.pdfdocument import PDFEncryptionError, PDFPasswordIncorrect
from pdfminer.pdfinterp import PDFPageInterpreter, PDFResourceManager
from pdfminer.pdfpage import PDFPage
from pdfminer.utils import decode_text

_MOST_MEMORY = 2**30
_MOST_GLYPHS = 20_000  # on a page: twice the smallest print


class _Glyphs(PDFLayoutAnalyzer):
    def __init__(self, resources: PDFResourceManager) -> None:
        super().__init__(resources)
        self.pages: list[list[list[Any]]] = []
        self.has_pictures = False
        self._spans: list[tuple[int, object]] = []

    def begin_page(self, *args: Any) -> None:
        super().begin_page(*args)
        self.pages.append([])

    def render_image(self, *_: Any) -> None:
        self.has_pictures = True

    def handle_undefined_char(self, *_: Any) -> str:
        return ""

    def render_char(self, matrix: Any, font: Any, size: float, *rest: Any) -> float:
        advance = super().render_char(matrix, font, size, *rest)
        glyph = self.cur_item._objs.pop()
        across, tilt, _, upward, _, baseline = matrix
        # A watermark is slanted, and a note in the margin runs up the page.
        if isinstance(glyph, LTChar) and abs(tilt) < across / 20:
            place = (glyph.x0, glyph.x1, -baseline, abs(size * upward))
            self.pages[-1].append([glyph.get_text().strip("\0"), *(round(number, 1) for number in place)])
        if len(self.pages[-1]) > _MOST_GLYPHS:
            raise OverflowError
        return advance

    def begin_tag(self, tag: Any, props: Any = None) -> None:
        self._spans.append((len(self.pages[-1]), props.get("ActualText") if isinstance(props, dict) else None))

    def end_tag(self) -> None:
        """Where a font draws a letter in pieces, such as a body and its dots, the file says what they spell."""
        start, spelled = self._spans.pop() if self._spans else (0, None)
        if isinstance(spelled, bytes) and (pieces := self.pages[-1][start:]):
            body = max(pieces, key=lambda piece: piece[2] - piece[1])
            left, right = min(piece[1] for piece in pieces), max(piece[2] for piece in pieces)
            self.pages[-1][start:] = [[decode_text(spelled), left, right, *body[3:]]]


def _read(content: bytes, password: str, most_pages: int) -> dict[str, object]:
    try:
        pages = list(islice(PDFPage.get_pages(io.BytesIO(content), password=password), most_pages + 1))
    except (PDFPasswordIncorrect, UnicodeEncodeError):
        return {"refusal": "password"}
    except PDFEncryptionError:
        return {"refusal": "encrypted"}
    if len(pages) > most_pages:
        return {"refusal": "too_many_pages"}
    resources = PDFResourceManager()
    glyphs = _Glyphs(resources)
    for page in pages:
        PDFPageInterpreter(resources, glyphs).process_page(page)
    return {"pages": glyphs.pages, "has_pictures": glyphs.has_pictures}


if __name__ == "__main__":
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (_MOST_MEMORY, _MOST_MEMORY))
    settings = json.loads(sys.stdin.buffer.readline())
    sys.stdout.write(json.dumps(_read(sys.stdin.buffer.read(), *settings)))
