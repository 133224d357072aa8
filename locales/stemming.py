"""Words reduced so that their usual forms meet: القهوة and قهوتي, coffees and coffee."""

import re
from functools import lru_cache

import Stemmer

from locales.folding import fold

_WORD = re.compile(r"[^\W_]+")
_ARTICLE = re.compile(r"^و?(?:[بفع]?ال|لل)(?=..)")
_ENDING = re.compile(r"(?<=...)(?:ات|تي|ته|تها|تنا|ها|ه|ا|ي)$")


def stems(text: str) -> list[str]:
    return [stem(word) for word in _WORD.findall(fold(text))]


@lru_cache(maxsize=20_000)
def stem(word: str) -> str:
    """Of a folded word. Snowball gives بنزين and البنزين different stems, so Arabic has a light stemmer."""
    if word.isascii():
        # A stemmer must not be shared between threads.
        return str(Stemmer.Stemmer("english", 0).stemWord(word))
    return _ENDING.sub("", _ARTICLE.sub("", word))
