"""Every number of a sentence, with the currency that came with it. Which one is the amount is not decided here."""

from dataclasses import dataclass, replace
from decimal import Decimal

from ai.parser.readers.currencies import choose, read_coin, read_currency
from ai.parser.readers.digits import is_attached, is_digits, is_latin, read_run
from ai.parser.readers.numbers import (
    Number,
    has_nothing_of_its_own,
    names_a_thing,
    part,
    past_and,
    read_number,
    read_ordinal,
    with_fraction,
)
from ai.parser.text.lexicon import Span
from ai.parser.text.sentence import Sentence
from storage.money import decimals

__all__ = ["Quantity", "read_amounts", "read_currency"]

_OPENING_TAGS = {"number", "scale", "fraction", "ordinal", "currency", "two_of", "number_part"}
_PREFIXES = ("", "و", "ب", "وب", "ل", "ول")
# Any longer, and bare digits are a phone or a reference number.
_MOST_DIGITS = 9


@dataclass(frozen=True, slots=True)
class Quantity:
    """`spelled` is in words alone. `money` came with a currency, a coin or slang for money."""

    value: Decimal
    currency: str | None = None
    spelled: bool = False
    money: bool = False


def read_amounts(sentence: Sentence, home_currency: str) -> list[Span[Quantity]]:
    """In order, none overlapping."""
    found: list[Span[Quantity]] = []
    index = 0
    while index < len(sentence):
        if _is_plain_word(sentence, index):
            index += 1
            continue
        span = (
            _currency_first(sentence, index, home_currency)
            or _number_first(sentence, index, home_currency)
            or _currency_alone(sentence, index, home_currency)
        )
        if span:
            found.append(span)
        index = span.end if span else _past_word(sentence, index)
    return found


def _is_plain_word(sentence: Sentence, index: int) -> bool:
    """A quick test that spares most words the readers. Three Latin letters may be a currency's code."""
    token = sentence.tokens[index]
    is_word = token.kind == "arabic" or (token.kind == "latin" and len(token.text) != 3)
    return is_word and not sentence.has_at(index, _OPENING_TAGS)


def _past_word(sentence: Sentence, index: int) -> int:
    """Skips the whole of a time, a date or an ordinal, and the letters after an Arabizi digit."""
    pointer = read_ordinal(sentence, index) or part(sentence, index, "this")
    if pointer:
        one = read_number(sentence, pointer.end)  # "the second one"
        return one.end if one and one.spelled and one.value == 1 else pointer.end
    run = read_run(sentence, index)
    end = run.end if run else index + 1
    return end + (is_digits(sentence, end - 1) and is_attached(sentence, end) and is_latin(sentence, end))


def _currency_first(sentence: Sentence, index: int, home: str) -> Span[Quantity] | None:
    """As in "$20" and "EGP 1,250"."""
    currency = read_currency(sentence, index, home)
    if currency is None or currency.prefix or _is_whole(part(sentence, index, "only_after"), currency.end):
        return None
    start = currency.end + (sentence.text(currency.end) in (".", ":") and is_attached(sentence, currency.end))
    number = read_number(sentence, currency.end, currency.value) or read_number(sentence, start, currency.value)
    if number is None or number.spelled:
        return None
    after = _currency_after(sentence, number, home)
    if after and after.value != currency.value and sentence.text(index) != "$":
        return None
    number = replace(number, start=index, end=after.end if after else number.end)
    return _with_change(sentence, number, after.value if after else currency.value)


def _number_first(sentence: Sentence, index: int, home: str) -> Span[Quantity] | None:
    number = read_number(sentence, index, home)
    if number is None or read_ordinal(sentence, index):
        return None
    if number.value == 2 and (two := sentence.at(number.end, "two_of")) and not two.prefix:  # "اثنان ريالان"
        return _with_change(sentence, replace(number, end=two.end), choose(two.value, home))
    if (coin := read_coin(sentence, number.end, home)) and not coin.prefix:
        code, worth = coin.value
        return _span(replace(number, end=coin.end, value=number.value * worth), code)
    if currency := _currency_after(sentence, number, home):
        number = read_number(sentence, index, currency.value) or number
        return _with_change(sentence, replace(number, end=currency.end), currency.value)
    if not _stands_alone(sentence, number):
        return None
    is_slang = any(part(sentence, at, "slang") for at in range(index, number.end))
    return Span(index, number.end, Quantity(number.value, None, number.spelled, is_slang), number.prefix)


def _currency_alone(sentence: Sentence, index: int, home: str) -> Span[Quantity] | None:
    """One or two of a currency, with no number: "دينارين", "جنيه ونص", "بريال", "a dollar"."""
    if two := sentence.at(index, "two_of"):
        return _with_change(sentence, Number(index, two.end, Decimal(2), two.prefix), choose(two.value, home))
    article = part(sentence, index, "a")
    start = article.end if article else index
    if not part(sentence, start, "singular"):
        return None
    if article and (coin := read_coin(sentence, start, home)):
        return _span(Number(index, coin.end, coin.value[1]), coin.value[0])
    currency = read_currency(sentence, start, home)
    if currency is None or currency.prefix not in ("", "و", "ب", "وب") or part(sentence, currency.end, "held"):
        return None
    one = sentence.at(currency.end, "number", ("1",))
    end = one.end if one and not one.prefix else currency.end
    span = _with_change(sentence, Number(index, end, Decimal(1), currency.prefix), currency.value)
    is_price = article or "ب" in currency.prefix or part(sentence, index - 1, "price", "paid")
    return span if is_price or span.end > currency.end else None


def _currency_after(sentence: Sentence, number: Number, home: str) -> Span[str] | None:
    currency = read_currency(sentence, number.end, home)
    prefixes = ("", "بال", "ال") if number.value < 1 else ("", "بال")  # "نصف الدينار"
    if currency is None or currency.prefix not in prefixes or part(sentence, number.end, "weight"):
        return None
    if sentence.at(number.end, "measure") and part(sentence, currency.end, "price"):  # "500 جم ب 200"
        return None
    return None if _leads_the_next(sentence, number, currency) else currency


def _leads_the_next(sentence: Sentence, number: Number, currency: Span[str]) -> bool:
    """Whether a currency between two numbers is the second's: "2 $5 coffees", "card 4321 AED 50.00"."""
    following = read_run(sentence, currency.end)
    if following is None or is_attached(sentence, currency.start):
        return False
    if is_attached(sentence, currency.end):
        return True
    is_masked = is_attached(sentence, number.start) and sentence.text(number.start - 1) in ("*", "x", "#")
    is_whole = number.end == number.start + 1 and not number.spelled
    has_decimals = "." in following.value and following.value.count(".") == 1
    return is_latin(sentence, currency.start) and is_whole and (is_masked or has_decimals)


def _with_change(sentence: Sentence, number: Number, currency: str) -> Span[Quantity]:
    """Takes in what follows the currency: "ونص", "and 45 cents", or the "fifty" of "a dollar fifty"."""
    number = replace(number, place=1)
    if (with_part := with_fraction(sentence, number)) is not number:
        again = read_currency(sentence, with_part.end, currency)
        return _span(replace(with_part, end=again.end) if again and not again.prefix else with_part, currency)
    change = _coins(sentence, number.end, currency) or _bare_change(sentence, number, currency)
    return _span(replace(number, end=change.end, value=number.value + change.value) if change else number, currency)


def _coins(sentence: Sentence, index: int, currency: str) -> Span[Decimal] | None:
    """As in "and 45 cents", "وقرشين" and "وقرش واحد"."""
    start = past_and(sentence, index) or index + (sentence.text(index) == ",")
    count = read_number(sentence, start)
    coin = read_coin(sentence, count.end if count else start, currency)
    if coin is None or coin.value[0] != currency or (count or coin).prefix not in ("", "و"):
        return None
    if count:
        return Span(index, coin.end, count.value * coin.value[1])
    if part(sentence, start, "dual"):
        return Span(index, coin.end, 2 * coin.value[1])
    one = sentence.at(coin.end, "number", ("1",))
    return Span(index, one.end, coin.value[1]) if one else None


def _bare_change(sentence: Sentence, number: Number, currency: str) -> Span[Decimal] | None:
    """With no coin named: "a dollar fifty", "5 euros 50", "3 دنانير و250"."""
    change = read_number(sentence, past_and(sentence, number.end) or number.end)
    if change is None or change.prefix not in ("", "و") or change.value % 1 or number.value % 1:
        return None
    in_one = 10 ** decimals(currency)
    if not in_one // 10 <= change.value < in_one or read_currency(sentence, change.end, currency):
        return None
    is_said_as_one = change.spelled and is_latin(sentence, change.start) and change.start == number.end
    # "5 جنيه و50" may be two prices, so an Arabic sum needs the three figures of a dinar's.
    is_usual = in_one > 100 or sentence.tokens[number.end - 1].kind != "arabic"
    is_change = is_said_as_one or (is_usual and has_nothing_of_its_own(sentence, change, number.start))
    return Span(number.end, change.end, change.value / in_one) if is_change else None


def _stands_alone(sentence: Sentence, number: Number) -> bool:
    """Whether this is a number even with no currency beside it."""
    if part(sentence, number.start - 1, "clock") or part(sentence, number.end, "oclock"):
        return number.value > 24
    idiom = part(sentence, number.start, "idiom")
    is_idiom = _is_whole(idiom, number.end) and idiom is not None and idiom.prefix == number.prefix
    if not number.spelled:
        is_word = is_idiom and is_latin(sentence, number.end) and not part(sentence, number.end, "price")
        return not is_word and len(sentence.text(number.start)) <= _MOST_DIGITS
    has_a_point = any(part(sentence, at, "point") for at in range(number.start, number.end))
    if is_idiom or (number.value < 1 and not has_a_point):
        return number.value == 0
    if number.end > number.start + 1:
        return True
    return number.prefix in _PREFIXES and not names_a_thing(sentence, number.start)


def _is_whole(word: Span[str] | None, end: int) -> bool:
    return word is not None and word.end >= end


def _span(number: Number, currency: str) -> Span[Quantity]:
    return Span(number.start, number.end, Quantity(number.value, currency, number.spelled, money=True), number.prefix)
