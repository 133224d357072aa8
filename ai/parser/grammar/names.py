"""A name that the user gives to something: "called Rainy Day", "اسمه تحويشة"."""

from ai.parser.clause import Clause
from ai.parser.cues import AMOUNT, CURRENCY, Do, Link, Mod, Noun, Owe, Pause, Talk

PAST_A_NAME = (
    AMOUNT,
    Noun.BALANCE,
    Noun.DIGITS,
    Noun.AMOUNT,
    Mod.HAS,
    Mod.OPENING,
    Owe,
    Link.NOT,
    Pause.COMMA,
    Pause.STOP,
)


def given_name(clause: Clause) -> str | None:
    """What follows "called", or stands in quotes."""
    marker = clause.first(Noun.NAME, Do.RENAME) or clause.first(Pause.QUOTE)
    return name_in(clause.after(marker)).text or None if marker else None


def name_in(words: Clause) -> Clause:
    """From the first of these words to the first that cannot be part of a name. Any word can be one by itself."""
    words = words.trimmed(Pause, Link.THE, Link.TO, Mod.IS)
    end = next((word for word in words.words[1:] if word.has(*PAST_A_NAME, Pause.QUOTE, Pause.LINE)), None)
    words = words.before(end) if end else words
    if words and words.words[-1].has(CURRENCY) and words.words[-1].via:
        words = words.before(words.words[-1])
    return words.trimmed(Link, Pause, Talk.FILLER) or words.trimmed(Link, Pause)
