"""Fits text into a number of tokens, by an estimate: a real tokenizer costs a second and 100 MB to load."""

import json
from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import TypeVar

T = TypeVar("T")

# Four English letters, or two Arabic ones, which lies between what new and old tokenizers make of Arabic.
_BYTES_IN_A_TOKEN = 4


def as_json(value: object) -> str:
    """Arabic stays as it is: escaped, it takes several times the tokens."""
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"), default=str)


def tokens_in(value: object) -> int:
    return -(-len(as_json(value).encode()) // _BYTES_IN_A_TOKEN)


def fitting(items: Iterable[T], tokens: float) -> list[T]:
    """As many of the first ones as fit whole."""
    items = list(items)
    return [item for item, used in zip(items, accumulate(map(tokens_in, items)), strict=True) if used <= tokens]


def newest(lines: Sequence[str], tokens: float) -> list[str]:
    """As many of the last ones as fit. A very long one is cut, so that it does not shut out the rest."""
    return fitting((clipped(line, tokens / 2) for line in reversed(lines)), tokens)[::-1]


def clipped(text: str, tokens: float) -> str:
    start = text.encode()[: max(0, int(tokens * _BYTES_IN_A_TOKEN))].decode(errors="ignore")
    return text if start == text else start + "…"
