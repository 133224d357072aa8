"""Hides secrets in a message before it is stored or shown to a model."""

import re

from ai.masking.cards import MASK, mask_cards
from ai.masking.codes import find_codes
from ai.parser.text.sentence import Sentence

__all__ = ["INBOX_PATH", "MASK", "mask", "mask_cards", "mask_inboxes", "storable"]

INBOX_PATH = "/inbox/"
_INBOX = re.compile(rf"(?<={INBOX_PATH})[\w-]{{20,}}")
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


def mask(text: str) -> str:
    """The text without one-time codes, PINs, passwords, or more of a card's number than its last four digits."""
    text = mask_cards(mask_inboxes(storable(text)))
    characters = list(text)
    for start, end in find_codes(Sentence(text)):
        characters[start:end] = MASK * (end - start)
    return "".join(characters)


def mask_inboxes(text: str) -> str:
    """Without the secret of an inbox's address."""
    return _INBOX.sub(MASK * 4, text)


def storable(text: str) -> str:
    return _UNSTORABLE.sub("", text)
