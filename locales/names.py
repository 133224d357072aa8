"""Whether a name in Latin letters is an Arabic one, as a bank or a phone would spell it."""

import re

from locales.folding import fold

_LETTERS = {
    "ا": "[aeiou]", "ب": "b", "ت": "t", "ث": "th|s", "ج": "[gj]|dj", "ح": "h", "خ": "kh", "د": "d", "ذ": "[dt]h|z",
    "ر": "r", "ز": "z", "س": "s", "ش": "[sc]h", "ص": "s", "ض": "dh?", "ط": "t", "ظ": "z|dh", "ع": "[aeiou]?",
    "غ": "gh", "ف": "f", "ق": "[qkg]", "ك": "k", "ل": "l", "م": "m", "ن": "n", "ه": "h", "و": "[wou]", "ي": "[yie]",
    "ء": "",
}  # fmt: skip
_ENDINGS = {"ه": "[ae]h?|h", "ي": "[yiea]"}  # folded, so ة and ى too
_LONGEST = 12  # letters


def is_spelt_as(one: str, other: str) -> bool:
    """By their first names, which are in two scripts: هبة is HEBA MOHAMED ALI, and أمير is not AMIRA."""
    latin, arabic = sorted(fold(name).strip().partition(" ")[0] for name in (one, other))
    if not (latin.isascii() and 1 < len(arabic) <= _LONGEST and set(arabic) <= _LETTERS.keys()):
        return False
    sounds = [*(_LETTERS[letter] for letter in arabic[:-1]), _ENDINGS.get(arabic[-1], _LETTERS[arabic[-1]])]
    # Arabic writes neither short vowels nor doubling.
    return bool(re.fullmatch("[aeiou]?".join(f"(?:{sound}){{1,2}}" for sound in sounds), latin[: 3 * _LONGEST]))
