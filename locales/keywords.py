"""The words of a question that are worth looking for, by each language's `memory.toml`."""

from collections import defaultdict
from functools import cache
from typing import Any

from locales import LANGUAGES, folder, read_toml, things
from locales.stemming import inflections, is_possessive, spellings, stem, words

Keyword = frozenset[str]
"""One word, as all the stems that count for it."""


def keywords(text: str) -> list[Keyword]:
    """In order, each once, without stop words."""
    return list(dict.fromkeys(keyword(word) for word in words(text) if not is_stop(word)))


def keyword(word: str) -> Keyword:
    own = spellings(word)
    return Keyword(own.union(*(_alike().get(form, ()) for form in own)))


def relatives(word: Keyword) -> set[str]:
    """Stems that may stand for it: its other inflections, its name in the other language, and its kinds."""
    related = {other for form in word for other in (*things.synonyms(form), *things.kinds_of(form)) if " " not in other}
    return related.union(*map(inflections, word))


def is_stop(word: str) -> bool:
    return word in _listed("stop") or word.removeprefix("و") in _listed("stop")


def is_personal(text: str) -> bool:
    """Whether it speaks of the user: "my rent", "did I say", راتبي."""
    return any(word in _listed("personal") or (is_possessive(word) and not is_stop(word)) for word in words(text))


def is_about_saying(text: str) -> bool:
    return not _listed("saying").isdisjoint(words(text))


def word_lists(name: str) -> list[Any]:
    """What stands under that name, for each language."""
    return [lists[name] for lists in _files()]


@cache
def _files() -> list[dict[str, Any]]:
    return [read_toml(folder(language) / "memory.toml") for language in LANGUAGES]


@cache
def _listed(name: str) -> frozenset[str]:
    return frozenset(words(" ".join(word_lists(name))))


@cache
def _alike() -> dict[str, set[str]]:
    alike: dict[str, set[str]] = defaultdict(set)
    for group in ",".join(word_lists("alike")).split(","):
        members = {stem(word) for word in words(group)}
        for member in members:
            alike[member] |= members
    return dict(alike)
