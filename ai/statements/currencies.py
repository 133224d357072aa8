"""The currency that a cell, a header or a title names."""

import re

from babel.numbers import list_currencies

from ai.statements.outcomes import Choices, Option, choose
from ai.statements.words import meaning, mentions, plain

_CODES = frozenset(list_currencies())


def currencies(text: str) -> list[str]:
    """The currencies that this code, sign or name may stand for."""
    if (code := plain(text).upper()) in _CODES:
        return [code]
    return (meaning("currency", text) or "").split()


def currencies_in(label: str) -> list[str]:
    """The same for a label such as "Amount (EUR)"."""
    for code in re.findall(r"(?<![A-Za-z])[A-Za-z]{3}(?![A-Za-z])", label):
        if code.upper() in _CODES and (code.isupper() or label.rstrip(")] ").endswith(code)):
            return [code.upper()]
    return next(iter(mentions("currency", label)), "").split()


def settle_currency(candidates: list[str], own: str, choices: Choices) -> str:
    """A name that several countries share is the user's own currency, when that is one of them."""
    if not candidates or own in (code.rstrip("!") for code in candidates):
        return own
    if candidates[0].endswith("!"):
        return candidates[0].rstrip("!")
    return choose("currency", [Option(code, code) for code in candidates], choices)
