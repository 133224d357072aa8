"""Fits text into a number of tokens, by an estimate: a real tokenizer costs a second and 100 MB to load."""

import json
from collections.abc import Iterable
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


def clipped(text: str, tokens: float) -> str:
    start = text.encode()[: int(tokens * _BYTES_IN_A_TOKEN)].decode(errors="ignore")
    return text if start == text else start + "…"
