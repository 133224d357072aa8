"""Letters into words, phrases and lines. A page draws Arabic from the left, so it is turned back into reading order."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

# Distances, in heights of the letters.
_SAME_LINE = 0.35
_WORD_GAP = 0.17
_CELL_GAP = 0.45
_WIDEST_SPACE = 0.9  # a typewriter's is 0.6, so two of them part cells

# Each letter is R (Arabic), L (Latin), 9 (a digit), or stands for itself.
_CLASSES = {"AL": "R", "R": "R", "L": "L", "EN": "9", "AN": "9"}
_NUMBER = r"9(?:[.,:/-]?9)*"
_LEFT_TO_RIGHT = re.compile(rf"(?:9[^R ]*?)?L(?:[^R]*[L9])?|[-+]?{_NUMBER}")
_MIRRORED = str.maketrans("()[]", ")(][")


class Glyph(NamedTuple):
    text: str  # empty if the font does not say which letter it is
    left: float
    right: float
    y: float  # of the baseline, growing down the page
    size: float


Word = list[Glyph]


@dataclass(frozen=True)
class Phrase:
    words: Sequence[Word]  # from the left

    @property
    def left(self) -> float:
        return self.words[0][0].left

    @property
    def right(self) -> float:
        return self.words[-1][-1].right

    @cached_property
    def text(self) -> str:
        drawn = [letters for word in self.words for letters in (" ", *(glyph.text for glyph in word))][1:]
        return unicodedata.normalize("NFKC", _in_reading_order(drawn)).replace("ـ", "")


class TextLine(NamedTuple):
    y: float
    size: float
    phrases: list[Phrase]  # from the left

    @property
    def texts(self) -> list[str]:
        return [phrase.text for phrase in self.phrases]


def is_arabic(texts: Iterable[str]) -> bool:
    classes = [_class(letter) for text in texts for letter in text]
    return classes.count("R") > classes.count("L")


def text_lines(glyphs: Iterable[Glyph]) -> list[TextLine]:
    rows: list[list[Glyph]] = []
    for glyph in sorted(filter(_takes_room, glyphs), key=lambda glyph: glyph.y):
        if rows and glyph.y - rows[-1][0].y <= _SAME_LINE * glyph.size:
            rows[-1].append(glyph)
        else:
            rows.append([glyph])
    lines = (TextLine(row[0].y, max(glyph.size for glyph in row), _phrases(row)) for row in rows)
    return [line for line in lines if line.phrases]


def _takes_room(glyph: Glyph) -> bool:
    return any(unicodedata.category(letter) not in ("Mn", "Cf") for letter in glyph.text)


def _phrases(row: list[Glyph]) -> list[Phrase]:
    phrases: list[list[Word]] = []
    last, is_spaced = None, False
    for glyph in sorted(row, key=lambda glyph: glyph.left + glyph.right):
        if glyph.text.isspace():
            is_spaced = True
            continue
        if last and last.text == glyph.text and glyph.left - last.left < (last.right - last.left) / 3:
            continue  # drawn twice, to look bold
        gap = (glyph.left - last.right) / (glyph.size or 1) if last else float("inf")
        if gap > (_WIDEST_SPACE if is_spaced else _CELL_GAP):
            phrases.append([[glyph]])
        elif is_spaced or gap > _WORD_GAP:
            phrases[-1].append([glyph])
        else:
            phrases[-1][-1].append(glyph)
        last, is_spaced = glyph, False
    return [Phrase(words) for words in phrases]


def _class(letter: str) -> str:
    return _CLASSES.get(unicodedata.bidirectional(letter), letter)


def _in_reading_order(drawn: list[str]) -> str:
    """Glyph by glyph, since one may hold several letters that are in order already, as لا does."""
    classes = "".join(_class(letters[0]) for letters in drawn)
    if "R" not in classes:
        return "".join(drawn)
    for run in _LEFT_TO_RIGHT.finditer(classes):
        drawn[run.start() : run.end()] = drawn[run.start() : run.end()][::-1]
    text = "".join(reversed(drawn))
    return text.translate(_MIRRORED) if re.match(r"[^(\[]*[)\]]", text) else text
