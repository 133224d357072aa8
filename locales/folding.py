"""One spelling for all the ways in which people type the same word."""

import re
import unicodedata

_DIGITS = str.maketrans("٠١٢٣٤٥٦٧٨٩۰۱۲۳۴۵۶۷۸۹", "0123456789" * 2)
# Hamza and madda are marks once decomposed, so أ, إ, آ, ؤ and ئ need no row here.
_LETTERS = str.maketrans("ةىٱیکگچڤپڨ’‘`،؛؟٪", "هيايككجفبق''',;?%", "ـ")
_STRETCHED = re.compile(r"([^\W\d])\1\1+")  # quicker than \1{2,}
_INVISIBLE = ("Mn", "Cf")


class _Characters(dict[int, str]):
    """A table for `str.translate` that works out each character when it is first met."""

    def __missing__(self, code: int) -> str:
        character = chr(code)
        # "²" would otherwise decompose into an ordinary digit.
        plain = character if unicodedata.category(character) == "No" else unicodedata.normalize("NFKD", character)
        visible = "".join(part for part in plain if unicodedata.category(part) not in _INVISIBLE)
        self[code] = visible.translate(_DIGITS).translate(_LETTERS).casefold()
        return self[code]


_FOLDED = _Characters()


def fold(text: str) -> str:
    """Without case, diacritics, hamza forms, direction marks or stretched letters, and with Latin digits."""
    return _STRETCHED.sub(r"\1", text.translate(_FOLDED))
