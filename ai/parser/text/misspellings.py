"""The listed word that a Latin one was meant to be: "delte", "balnce", or Arabizi in anyone's spelling."""

import re
from collections import defaultdict
from functools import cache, lru_cache

from rapidfuzz.distance import OSA

from locales.vocabulary import meanings

# Arabizi has no fixed vowels, doubles letters at will, and writes some sounds in two ways.
_SOUNDS = {"kh": "5", "gh": "8", "ch": "$", "sh": "$", "q": "2", "9": "2", "j": "g"}
_SOUND = re.compile("|".join(_SOUNDS))
_UNWRITTEN = re.compile(r"[aeiouy']|(.)(?=\1)")
_MISTYPED = ("did", "do", "metric", "noun", "ref", "type", "day", "weekday", "month", "scale", "currency")
_SHORTEST = 5


def without_slip(typed: str) -> str | None:
    return _slips().get(typed)


@lru_cache(maxsize=20_000)
def listed_arabizi(typed: str) -> str | None:
    """A digit shows that a word is Arabizi. Without one it may be English, and must come very near."""
    nearest = min(_skeletons().get(_skeleton(typed), ()), key=lambda word: OSA.distance(typed, word), default=None)
    if nearest is None or len(typed) < 3:
        return None
    allowed = len(typed) // 2 if not typed.isalpha() else (len(typed) >= _SHORTEST) + (len(typed) > _SHORTEST + 1)
    return nearest if OSA.distance(typed, nearest) <= allowed else None


def _skeleton(word: str) -> str:
    return _UNWRITTEN.sub("", _SOUND.sub(lambda sound: _SOUNDS[sound[0]], word))


@cache
def _skeletons() -> dict[str, list[str]]:
    words = defaultdict(list)
    for meaning in meanings():
        for word in meaning.phrases.get("arabizi", ()):
            words[_skeleton(word)].append(word)
    return words


@cache
def _slips() -> dict[str, str]:
    """The grammar's English words with an inner letter dropped, or two swapped. Other slips spell other words."""
    words = [
        word
        for meaning in meanings()
        if meaning.language == "en" and meaning.tag in _MISTYPED
        for word in meaning.phrases.get("common", ())
        if word.isalpha() and len(word) >= _SHORTEST
    ]
    places = [(word, at) for word in reversed(words) for at in range(1, len(word) - 1)]
    dropped = {word[:at] + word[at + 1 :]: word for word, at in places if len(word) > _SHORTEST or word[at] in "aeiou"}
    return dropped | {word[:at] + word[at + 1] + word[at] + word[at + 2 :]: word for word, at in places}
