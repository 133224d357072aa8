"""One spelling for all the ways in which people type the same word."""

import re
import unicodedata

_DIGITS = str.maketrans("٠١٢٣٤٥٦٧٨٩۰۱۲۳۴۵۶۷۸۹", "0123456789" * 2)
# Hamza and madda are marks once decomposed, so أ, إ, آ, ؤ and ئ need no row here.
_LETTERS = str.maketrans("ةىٱیکگچڤپڨ’‘`،؛؟٪", "هيايككجفبق''',;?%", "ـ")
_STRETCHED = re.compile(r"([^\W\d])\1{2,}")
_INVISIBLE = frozenset(("Mn", "Cf"))


def fold(text: str) -> str:
    """Without case, diacritics, hamza forms, direction marks or stretched letters, and with Latin digits."""
    if not text.isascii():
        # "²" would otherwise decompose into an ordinary digit.
        plain = "".join(c if unicodedata.category(c) == "No" else unicodedata.normalize("NFKD", c) for c in text)
        text = "".join(c for c in plain if unicodedata.category(c) not in _INVISIBLE)
    return _STRETCHED.sub(r"\1", text.translate(_DIGITS).translate(_LETTERS).casefold())
