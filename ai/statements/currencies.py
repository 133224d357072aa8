"""The currency that a cell, a header or a title names."""

import re

from babel.numbers import list_currencies

from ai.statements.outcomes import Choices, Option, choose
from ai.statements.words import keys, meaning, mentions, plain
from storage.money import decimals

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


def is_usual(code: str) -> bool:
    """ALL, TOP and CUP are codes too, so among other words only these count."""
    return any(code in key for key in keys("currency"))


def settle_currency(candidates: list[str], own: str, choices: Choices, *, has_fils: bool = False) -> str:
    """A name that several countries share is the user's own currency, when that is one of them."""
    codes = [code.rstrip("!?") for code in candidates] or [own]
    likely = own if own in codes else codes[0] if candidates[0].endswith("!") else None
    fits_another = has_fils and likely and decimals(likely) < max(map(decimals, codes))
    if likely and not fits_another and f"{own}?" not in candidates:
        return likely
    return choose("currency", [Option(code, code) for code in codes], choices)
