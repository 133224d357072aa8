"""The words that statements use, from each language's `headers.toml`."""

import re
from functools import cache, lru_cache

from locales import LANGUAGES, folder, read_toml
from locales.folding import fold

_CAMEL = re.compile(r"(?<=[a-z])(?=[A-Z])")
_WORD = re.compile(r"[^\W\d_]+|[$€£¥₺₹#]")
_FILES = [read_toml(folder(language) / "headers.toml") for language in LANGUAGES]
_ARTICLE = re.compile("^(?:{})(?=..)".format("|".join(word for file in _FILES for word in file["articles"])))


@lru_cache(maxsize=4096)
def plain(text: str) -> str:
    """Only the words of a text, folded and without their articles."""
    return " ".join(_ARTICLE.sub("", word) for word in _WORD.findall(fold(_CAMEL.sub(" ", text[:200]))))


@cache
def _phrases(table: str) -> dict[str, str]:
    return {plain(phrase): key for file in _FILES for key, phrases in file[table].items() for phrase in phrases}


def keys(table: str) -> set[str]:
    return set(_phrases(table).values())


def meaning(table: str, text: str) -> str | None:
    """The key under which a table lists this very text."""
    return _phrases(table).get(plain(text))


def mentions(table: str, text: str) -> list[str]:
    """The keys whose phrases occur in the text, the longest phrase first."""
    padded = f" {plain(text)} "
    found = sorted((phrase for phrase in _phrases(table) if f" {phrase} " in padded), key=len, reverse=True)
    return [_phrases(table)[phrase] for phrase in found]


def opening(table: str, text: str) -> str | None:
    """The key of the longest phrase that the text begins with."""
    if not _may_open(table, text.partition(" ")[0]):
        return None
    words = plain(text).split()
    starts = (" ".join(words[:count]) for count in range(len(words), 0, -1))
    return next(filter(None, map(_phrases(table).get, starts)), None)


@lru_cache(maxsize=4096)
def _may_open(table: str, word: str) -> bool:
    """Spares most rows of a long file the folding of their whole text."""
    return any(phrase.startswith(plain(word)) for phrase in _phrases(table))


def rank(table: str, text: str) -> int:
    """Where the text stands in a table, which lists the better phrases first."""
    phrases = list(_phrases(table))
    return phrases.index(plain(text)) if plain(text) in phrases else len(phrases)
