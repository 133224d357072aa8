"""Hides secrets in a message before it is stored or shown to a model."""

import re

from ai.masking.cards import MASK, mask_cards
from ai.masking.codes import find_codes
from ai.parser.text.sentence import Sentence
from storage.service.keys import PREFIX

__all__ = ["INBOX_PATH", "MASK", "mask", "mask_cards", "mask_keys", "storable"]

INBOX_PATH = "/inbox/"
_KEY = re.compile(rf"(?:(?<={INBOX_PATH})|(?<={PREFIX}))[\w-]{{20,}}")
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


def mask(text: str) -> str:
    """The text without one-time codes, PINs, passwords, or more of a card's number than its last four digits."""
    text = mask_cards(mask_keys(storable(text)))
    characters = list(text)
    for start, end in find_codes(Sentence(text)):
        characters[start:end] = MASK * (end - start)
    return "".join(characters)


def mask_keys(text: str) -> str:
    """Without the secret of an inbox's address, or of a key to the API."""
    return _KEY.sub(MASK * 4, text)


def storable(text: str) -> str:
    return _UNSTORABLE.sub("", text)
