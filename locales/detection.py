"""Which language a message is written in."""

import re
from collections.abc import Iterable

from locales import Language
from locales.folding import fold

# Commands, addresses, codes such as EGP, and a unit on a number ("2k") belong to no language.
_NEUTRAL = re.compile(r"^/\w+.*|\S+[./]\w{2,}\S*|@\w+|\b[A-Z]{3}\b|(?<=\d) ?[kKmM]\b", re.DOTALL)
_WORD = re.compile(r"([ء-ي]{2,})|[a-z]{2,}")
_ARABIC_DIGIT = re.compile("[٠-٩]")


def language_of_digits(text: str) -> Language | None:
    """A weaker sign than words: enough only for someone who has written nothing else yet."""
    return "ar" if _ARABIC_DIGIT.search(text) else None


def language_of(text: str, names: Iterable[str] = ()) -> Language | None:
    """None if it has no words but those `names`."""
    text = fold(_NEUTRAL.sub(" ", text))
    for name in names:
        text = text.replace(fold(name), " ")
    is_arabic = [bool(word) for word in _WORD.findall(text)]
    if not is_arabic:
        return None
    # Arabic speakers borrow English words far more than the other way round.
    enough = 0.2 if is_arabic[0] else 0.45
    return "ar" if sum(is_arabic) >= enough * len(is_arabic) else "en"
