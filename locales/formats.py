"""Amounts, dates and lines as each language writes them."""

import re
from collections.abc import Mapping
from datetime import date
from decimal import Decimal
from functools import cache

from babel import dates, lists, numbers

from locales import Language

RLM, LRM = "\u200f", "\u200e"
_LATIN = re.compile("[A-Za-z]")
_ARABIC = re.compile("[ء-ي]")
_PREFIXED = re.compile(r"([لب])ـ\{(\w+)\}")
_DAY = {"en": "EEE d MMM", "ar": "EEEE d MMMM"}


def number(value: Decimal | int, language: Language) -> str:
    """With Latin digits, which both languages' readers know from banks and receipts."""
    text = f"{value:,.0f}" if value == int(value) else f"{value:,f}"
    # In a right-to-left line, a minus would otherwise drift to the other side of its number.
    return LRM + text if value < 0 and language == "ar" else text


def money(amount: Decimal, currency: str, language: Language) -> str:
    return f"{number(amount, language)} {currency_label(currency, language)}"


@cache
def currency_label(currency: str, language: Language) -> str:
    if language == "en":
        return currency
    symbol = numbers.get_currency_symbol(currency, language).strip(RLM).removesuffix(".")
    return symbol if _ARABIC.search(symbol) else numbers.get_currency_name(currency, locale=language)


def day(value: date, language: Language, *, with_year: bool) -> str:
    return dates.format_date(value, "d MMMM y" if with_year else _DAY[language], language)


def month(value: date, language: Language, *, with_year: bool) -> str:
    return dates.format_date(value, "LLLL y" if with_year else "LLLL", language)


def series(items: list[str], language: Language) -> str:
    return lists.format_list(items, locale=language)


def embedded(text: str, language: Language) -> str:
    """A user's words inside a line. The mark keeps a Latin name from pulling the next number into its run."""
    if language == "ar":
        return text + RLM if _LATIN.search(text) else text
    return text if text.isascii() else text + LRM


def with_prefixes_joined(template: str, values: Mapping[str, str]) -> str:
    """The stroke of "لـ{person}" is for a digit or a Latin name. An Arabic word joins the letter: "لماما", "للبواب"."""

    def joined(match: re.Match[str]) -> str:
        letter, value = match[1], values[match[2]]
        if not _ARABIC.match(value):
            return match[0]
        word = value[1:] if letter == "ل" and value.startswith("ال") else value
        return letter + word.replace("{", "{{").replace("}", "}}")

    return _PREFIXED.sub(joined, template)


def directed(text: str, language: Language) -> str:
    """Chat apps lay out each line by its first letter, which may be a name in the other script."""
    if language == "en":
        return re.sub(r"(?m)^(?=[^A-Za-z\n]*[ء-ي])", LRM, text)
    return re.sub(r"(?m)^(?=[^ء-ي\n]*[A-Za-z\u200e])", RLM, text)
