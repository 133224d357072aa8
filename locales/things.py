"""Which words name the same thing, in any language, by each language's `things.toml`. All are given as stems."""

from collections import defaultdict
from functools import cache

from locales import LANGUAGES, folder, read_toml
from locales.stemming import stems

_FILLER = "_filler"


def synonyms(phrase: str) -> set[str]:
    """Itself among them. None for a phrase that is not listed."""
    return {other for thing in _things_by_phrase().get(phrase, ()) for other in _phrases()[thing]}


def kinds_of(phrase: str) -> set[str]:
    """An Uber is a kind of taxi."""
    things = _things_by_phrase().get(phrase, ())
    return {other for thing, others in _phrases().items() if thing.rpartition(".")[0] in things for other in others}


def is_filler(phrase: str) -> bool:
    return phrase in _phrases()[_FILLER]


@cache
def _phrases() -> dict[str, set[str]]:
    phrases: dict[str, set[str]] = defaultdict(set)
    for language in LANGUAGES:
        for thing, listed in read_toml(folder(language) / "things.toml").items():
            phrases[thing] |= {" ".join(stems(phrase)) for phrase in listed}
    return dict(phrases)


@cache
def _things_by_phrase() -> dict[str, list[str]]:
    things = defaultdict(list)
    for thing, phrases in _phrases().items():
        for phrase in phrases if thing != _FILLER else ():
            things[phrase].append(thing)
    return dict(things)
