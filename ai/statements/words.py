"""The words that statements use, from each language's `headers.toml`."""

import re
import tomllib
from functools import cache, lru_cache
from typing import Any

from babel.numbers import list_currencies

from ai.statements.outcomes import Choices, Option, choose
from locales import LANGUAGES, folder
from locales.folding import fold

_CAMEL = re.compile(r"(?<=[a-z])(?=[A-Z])")
_WORD = re.compile(r"[^\W\d_]+|[$€£¥₺₹#]")
_CODES = frozenset(list_currencies())
_FILES: list[dict[str, Any]] = [
    tomllib.loads((folder(language) / "headers.toml").read_text("utf-8")) for language in LANGUAGES
]
_ARTICLE = re.compile("^(?:{})(?=..)".format("|".join(word for file in _FILES for word in file["articles"])))


@lru_cache(maxsize=4096)
def plain(text: str) -> str:
    """Only the words of a text, folded and without their articles."""
    return " ".join(_ARTICLE.sub("", word) for word in _WORD.findall(fold(_CAMEL.sub(" ", text[:200]))))


@cache
def _phrases(table: str) -> dict[str, str]:
    return {plain(phrase): key for file in _FILES for key, phrases in file[table].items() for phrase in phrases}


def meaning(table: str, text: str) -> str | None:
    """The key under which a table lists this very text."""
    return _phrases(table).get(plain(text))


def mentions(table: str, text: str) -> list[str]:
    """The keys whose phrases occur in the text, the longest phrase first."""
    padded = f" {plain(text)} "
    found = sorted((phrase for phrase in _phrases(table) if f" {phrase} " in padded), key=len, reverse=True)
    return [_phrases(table)[phrase] for phrase in found]


@lru_cache(maxsize=4096)
def may_open(table: str, word: str) -> bool:
    """Whether any phrase starts so: a cheap test to put before `meaning` on every row."""
    return any(phrase.startswith(plain(word)) for phrase in _phrases(table))


def rank(table: str, text: str) -> int:
    """Where the text stands in a table, which lists the better phrases first."""
    phrases = list(_phrases(table))
    return phrases.index(plain(text)) if plain(text) in phrases else len(phrases)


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
