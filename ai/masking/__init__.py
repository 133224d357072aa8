"""Hides secrets in a message before it is stored or shown to a model."""

import re

from ai.masking.cards import MASK, mask_cards
from ai.masking.codes import find_codes
from ai.parser.text.sentence import Sentence

__all__ = ["MASK", "mask", "mask_cards", "storable"]

_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


def mask(text: str) -> str:
    """The text without one-time codes, PINs, passwords, or more of a card's number than its last four digits."""
    text = mask_cards(storable(text))
    characters = list(text)
    for start, end in find_codes(Sentence(text)):
        characters[start:end] = MASK * (end - start)
    return "".join(characters)


def storable(text: str) -> str:
    return _UNSTORABLE.sub("", text)
