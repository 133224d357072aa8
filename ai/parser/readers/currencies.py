"""Currencies by word, sign and code, and their coins."""

from decimal import Decimal
from functools import cache

from babel.core import get_global
from babel.numbers import get_currency_name

from ai.parser.readers.digits import is_attached, is_digits, is_latin
from ai.parser.text.lexicon import Lexicon, Span
from ai.parser.text.sentence import Sentence
from locales import LANGUAGES

# Most numbers are followed by one of these, and so never wait for the official names to load.
_USUAL_SEQUELS = {"link", "category", "number", "scale"}
# Whose dinar is meant by those who have none of their own.
_NEIGHBOURS = {"ILS": "JOD", "SYP": "JOD", "LBP": "JOD", "MAD": "DZD"}


def read_currency(sentence: Sentence, index: int, home_currency: str) -> Span[str] | None:
    """The ISO code. A word that several currencies share is the user's own if it can be, else the most usual."""
    if official := _official_name(sentence, index):
        return official
    if sentence.text(index + 1) == "$" and len(sentence.text(index)) == 1 and not is_attached(sentence, index + 1):
        return None  # "a $5 coffee" is not in A$
    if word := sentence.at(index, "currency"):
        span = Span(index, word.end, choose(word.value, home_currency), word.prefix)
    elif code := _code(sentence, index, home_currency):
        span = Span(index, index + 1, code)
    else:
        return None
    has_sign = is_latin(sentence, index) and sentence.text(span.end) == "$" and is_attached(sentence, span.end)
    return Span(index, span.end + 1, span.value) if has_sign else span


def code_for(name: str, home_currency: str) -> str:
    """The code that a name stands for, or else the name as it is. One in capitals is a code already."""
    found = None if name.isupper() else read_currency(Sentence(name), 0, home_currency)
    return found.value if found else name


def read_coin(sentence: Sentence, index: int, currency: str) -> Span[tuple[str, Decimal]] | None:
    """A coin's currency and worth: that of `currency` if it has such a coin."""
    coins = [span for span in sentence.all_at(index, "coin") if span.prefix in ("", "و")]
    if not coins or (sentence.at(index, "number_part", ("tight",)) and not is_attached(sentence, index)):
        return None
    coin = next((coin for coin in coins if currency in coin.value), coins[0])
    in_one, _, codes = coin.value.partition(" ")
    return Span(index, coin.end, (choose(codes or currency, currency), 1 / Decimal(in_one)), coin.prefix)


def choose(codes: str, home_currency: str) -> str:
    likely = (home_currency, _NEIGHBOURS.get(home_currency))
    return next((code for code in likely if code in codes.split()), codes.split()[0])


def _official_name(sentence: Sentence, index: int) -> Span[str] | None:
    """Any currency's full name after a number: "Swedish kronor", "دولار سنغافوري"."""
    is_counted = is_digits(sentence, index - 1) or sentence.at(index - 1, "number") or sentence.at(index - 1, "scale")
    if not is_counted or index + 1 >= len(sentence) or sentence.has_at(index, _USUAL_SEQUELS):
        return None
    names = (span for _, span in _official_names().find(sentence.tokens, index) if span.end > index + 1)
    return max(names, key=lambda span: span.end, default=None)


@cache
def _official_names() -> Lexicon:
    return Lexicon(
        (get_currency_name(code, count, language), "currency", code)
        for code in _codes_in_use()
        for language in LANGUAGES
        for count in (1, 2)
    )


def _code(sentence: Sentence, index: int, home_currency: str) -> str | None:
    """Many codes are also words, so one that the vocabulary lacks must be in capitals, or the user's own."""
    if len(sentence.text(index)) != 3 or not is_latin(sentence, index):
        return None
    typed = sentence.cut(index, index + 1)
    if typed.upper() == home_currency:
        return home_currency
    return typed if typed.isupper() and typed in _codes_in_use() else None


@cache
def _codes_in_use() -> frozenset[str]:
    histories = get_global("territory_currencies").values()
    return frozenset(code for history in histories for code, _, ended, tender in history if tender and not ended)
