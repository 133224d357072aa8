"""Folded tokens that keep their place in the raw text."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple, cast

from locales.folding import fold

Kind = Literal["arabic", "latin", "digits", "sign"]

_HIDDEN = "\u200b-\u200f\u202a-\u202e\u2066-\u2069\u061c\ufeff"
_ARABIC = "\u0621-\u065f\u0670-\u06d3\ufb50-\ufdfb\ufe70-\ufefc"
_LATIN = "A-Za-z\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u024f\u0300-\u036f"
_TOKEN = re.compile(
    rf"(?P<arabic>[{_ARABIC}]+)"
    rf"|(?P<latin>[{_LATIN}]+(?:['’][{_LATIN}]+)?)"
    r"|(?P<digits>\d+)"
    rf"|(?P<sign>\n|[^\s{_HIDDEN}\ufe0f])"
)
_GAP = re.compile(r"\s")
_CONJUNCTIONS = ("", "و")
_PARTICLES = ("", "ال", "ب", "بال", "ل", "لل", "لال", "ف", "فال", "ع", "عال", "هال", "بهال", "لهال")
_PREFIXES = [conjunction + particle for conjunction in _CONJUNCTIONS for particle in _PARTICLES]


class Reading(NamedTuple):
    """One way to take a word apart: "وبالقهوه" is "وبال" and "قهوه"."""

    prefix: str
    stem: str


@dataclass(frozen=True, slots=True)
class Token:
    """A run of letters of one script, a run of digits, or one other character. A line break is a sign.

    So "اوبر65ج", "1,250.50" and "2ahwa" are several tokens each, and `attached` says that no space came before.
    """

    text: str
    kind: Kind
    start: int
    end: int
    attached: bool
    readings: tuple[Reading, ...]


def tokenize(raw: str) -> list[Token]:
    tokens: list[Token] = []
    for match in _TOKEN.finditer(raw):
        text, readings = _read(match[0])
        if text:
            attached = bool(tokens) and not _GAP.search(raw, tokens[-1].end, match.start())
            tokens.append(Token(text, cast(Kind, match.lastgroup), match.start(), match.end(), attached, readings))
    return tokens


def first_words(phrases: Sequence[str]) -> list[str]:
    """The text of each one's first token. Folding them all at once is what keeps start-up short."""
    folded = fold("\0".join(phrases)).split("\0") if phrases else []
    return [found[0] if (found := _TOKEN.search(phrase)) else "" for phrase in folded]


@lru_cache(maxsize=20_000)
def _read(word: str) -> tuple[str, tuple[Reading, ...]]:
    """The folded word and its readings, the whole word first."""
    text = fold(word)
    readings = [Reading("", text)]
    if not text.isascii():
        for prefix in _PREFIXES[1:]:
            if text.startswith(prefix) and len(stem := text.removeprefix(prefix)) > 1:
                # A phrase may be listed with its article, which "لل" hides.
                readings.append(Reading(prefix, stem))
                if prefix.endswith("لل"):
                    readings.append(Reading(prefix, "ال" + stem))
    return text, tuple(sorted(readings, key=lambda reading: len(reading.prefix)))
