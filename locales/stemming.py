"""Words reduced so that their usual forms meet: القهوة and قهوتي, coffees and coffee."""

import re
from functools import lru_cache
from itertools import permutations

import Stemmer

from locales.folding import fold

_WORD = re.compile(r"\d+|[^\W\d_]+")
_THOUSANDS = re.compile(r"(?<=\d)[,٬](?=\d{3}\b)")
_ARTICLE = re.compile(r"^(?:و?(?:[بفعك]?ال|لل)|فبال)(?=..)")
_ENDING = re.compile(r"(?<=...)(?:ات|تي|ته|تها|تنا|ها|ه|ا|ي)$")
_PREFIXES = ("و", "ب", "ل", "ف", "ك", "وب", "ول")
_HAMZA_SEATS = ("وو", "يو")  # مسؤول and مسئول, once folded
_SHORTEST_ROOT = 3
# Of an Arabic verb: who does it and when, before it; who did it, after it.
_PERSONS = ("", "ا", "ي", "ت", "ن", "ب", "بي", "بت", "بن", "ه", "هي", "هت")
_DOERS = ("", "ت", "نا", "وا")


def words(text: str) -> list[str]:
    """Folded."""
    return _WORD.findall(_THOUSANDS.sub("", fold(text)))


def stems(text: str) -> list[str]:
    return [stem(word) for word in words(text)]


@lru_cache(maxsize=20_000)
def stem(word: str) -> str:
    """Of a folded word. Snowball gives بنزين and البنزين different stems, so Arabic has a light stemmer."""
    if word.isascii():
        # A stemmer must not be shared between threads.
        return str(Stemmer.Stemmer("english", 0).stemWord(word))
    return _ENDING.sub("", _ARTICLE.sub("", word))


def spellings(word: str) -> set[str]:
    """The stems under which a folded word may stand in a text.

    Without the article, a prefix cannot be told from a first letter (برقم, بريد), so both readings are tried.
    """
    root = stem(word)
    if word.isascii():
        return {root}
    bare = [word.removeprefix(prefix) for prefix in _PREFIXES]
    attached = [prefix + _ARTICLE.sub("", word) for prefix in _PREFIXES]
    reseated = [word.replace(one, other) for one, other in permutations(_HAMZA_SEATS)]
    return {root, *(stem(form) for form in (*bare, *attached, *reseated) if len(form) >= _SHORTEST_ROOT)}


def inflections(form: str) -> set[str]:
    """What an Arabic stem would be in other persons and tenses, were it a verb's. Most of them are no words."""
    if form.isascii():
        return set()
    roots = {form.removeprefix(person).removesuffix(doer) for person in _PERSONS for doer in _DOERS}
    roots = {root for root in roots if len(root) >= _SHORTEST_ROOT}
    return {_ENDING.sub("", word) for root in roots for word in _conjugated(root)}


def _conjugated(root: str) -> list[str]:
    return [*(person + root for person in _PERSONS), *(start + root + doer for start in ("", "ا") for doer in _DOERS)]


def is_possessive(word: str) -> bool:
    """Whether a folded Arabic word may end in "my" or "our"."""
    return word.endswith(("ي", "نا")) and not _ARTICLE.match(word)
