"""Numbers in words, in digits or in both: "الفين ونص", "3 million", "two hundred point five"; and ordinals."""

from dataclasses import dataclass, replace
from decimal import Decimal

from ai.parser.readers.digits import is_attached, is_digits, is_latin, read_digits, read_run
from ai.parser.text.lexicon import Span
from ai.parser.text.sentence import Sentence

_UNLIMITED = Decimal("Infinity")
_AND = "و"
_LEADS = ("paid", "price")
_MOST_DECIMALS = 4
_SLASHED = {"1/2": Decimal("0.5"), "1/4": Decimal("0.25"), "3/4": Decimal("0.75")}
# In these, "four fifty" is the price of a coffee.
_DEAR_CURRENCIES = ("USD", "EUR", "GBP", "CAD", "AUD", "CHF")


@dataclass(frozen=True, slots=True)
class Number:
    """`place` is what a half would be a half of: 1000 after "الفين". A `spelled` number has no digits."""

    start: int
    end: int
    value: Decimal
    prefix: str = ""
    place: int = 1
    spelled: bool = True


def part(sentence: Sentence, index: int, *roles: str) -> Span[str] | None:
    """One of the small words that numbers are built with."""
    return sentence.at(index, "number_part", roles)


def read_number(sentence: Sentence, index: int, currency: str | None = None) -> Number | None:
    """The longest number that begins at `index`. `currency` says what "2.750" is."""
    return _below(sentence, index, _UNLIMITED, currency)


def read_ordinal(sentence: Sentence, index: int) -> Span[int] | None:
    """The last is -1."""
    if word := sentence.at(index, "ordinal"):
        value = int(word.value)
        tens = _joined_word(sentence, word.end) if 0 < value < 10 and not is_latin(sentence, index) else None
        if tens and tens.value in ("20", "30"):
            return Span(index, tens.end, value + int(tens.value), word.prefix)
        return Span(index, word.end, value, word.prefix)
    if is_digits(sentence, index) and is_attached(sentence, index + 1) and part(sentence, index + 1, "th"):
        return Span(index, index + 2, int(sentence.text(index))) if len(sentence.text(index)) < 4 else None
    if is_latin(sentence, index) and (tens := sentence.at(index, "number", ("20", "30"))):
        unit = sentence.at(_past_hyphen(sentence, tens.end), "ordinal")
        if unit and 0 < int(unit.value) < 10:
            return Span(index, unit.end, int(tens.value) + int(unit.value))
    return None


def past_and(sentence: Sentence, index: int) -> int | None:
    """Where the word after an "and" at `index` begins. An attached و is part of that word."""
    if word := part(sentence, index, "and"):
        return word.end
    is_prefixed = index < len(sentence) and any(prefix == _AND for prefix, _ in sentence.tokens[index].readings)
    return index if is_prefixed else None


def with_fraction(sentence: Sentence, number: Number) -> Number:
    """Takes in "ونص", "and a half" or "الا ربع"."""
    if (sign := sentence.at(number.end, "fraction")) and sentence.tokens[sign.start].kind == "sign":  # "1½"
        return replace(number, end=sign.end, value=number.value + Decimal(sign.value))
    if number.value < 10 and (run := read_run(sentence, number.end)) and run.value in _SLASHED:  # after more, a date
        return replace(number, end=run.end, value=number.value + _SLASHED[run.value])
    less = part(sentence, number.end, "less")
    start = less.end if less else past_and(sentence, number.end)
    fraction = None if start is None else sentence.at(start, "fraction")
    if fraction is None or fraction.prefix != (_AND if start == number.end else ""):
        return number
    if sentence.at(fraction.end, "measure") and number.value > 5:  # "خضار 50 ونص كيلو لحمة"
        return number
    change = Decimal(fraction.value) * number.place
    return replace(number, end=fraction.end, value=number.value + (-change if less else change))


def _below(sentence: Sentence, index: int, limit: Decimal, currency: str | None) -> Number | None:
    """A number whose scales all lie under `limit`. Each scale multiplies what came before, and may have a rest."""
    number = _head(sentence, index, currency)
    if number is None or number.place >= limit:
        return None
    reached = number.place
    while True:
        number = _with_point(sentence, _with_rest(sentence, number, reached))
        scale = _scale_after(sentence, number)
        if scale is None or not reached < int(scale.value) < limit:
            return number
        reached = int(scale.value)
        number = replace(number, end=scale.end, value=number.value * reached, place=reached)


def _head(sentence: Sentence, index: int, currency: str | None) -> Number | None:
    word, fraction = sentence.at(index, "number"), sentence.at(index, "fraction")
    word = None if word and fraction and fraction.end > word.end else word  # "ثلاثة أرباع"
    # "ألفا ريال" is two thousand, and "ألفاً وخمسمائة" begins with one.
    if word and (not sentence.at(index, "scale") or word.end > index + 1 or sentence.at(word.end, "currency")):
        return _without_hundred(sentence, _with_second_word(sentence, _from_word(word)), currency)
    if part(sentence, index, "point") and (sentence.at(index - 1, "category") or part(sentence, index - 1, *_LEADS)):
        decimal = _with_point(sentence, Number(index, index, Decimal(0)))
        return decimal if decimal.value else None
    if fraction:
        filler = part(sentence, fraction.end, "a")
        return Number(index, filler.end if filler else fraction.end, Decimal(fraction.value), fraction.prefix)
    if (article := part(sentence, index, "a")) and sentence.at(article.end, "scale"):
        return None if part(sentence, article.end, "suffix") else Number(index, article.end, Decimal(1))
    if (scale := sentence.at(index, "scale")) and not part(sentence, index, "suffix", "counted"):
        return _from_word(scale)
    run = read_run(sentence, index)
    digits = run and read_digits(sentence, index, None if sentence.at(run.end, "scale") else currency)
    return Number(index, digits.end, digits.value, spelled=False) if digits else None


def _from_word(word: Span[str]) -> Number:
    value = int(word.value)
    place = next((place for place in (10**9, 10**6, 1000, 100) if value >= place), 1)
    return Number(word.start, word.end, Decimal(value), word.prefix, place)


def _with_second_word(sentence: Sentence, first: Number) -> Number:
    """Numbers under 100 in two words: "خمسة وعشرين", "ستة عشر", "twenty-five"."""
    second = None
    if 0 < first.value < 10:
        if teen := part(sentence, first.end, "teen"):
            return replace(first, end=teen.end, value=first.value + 10) if not teen.prefix else first
        second = _joined_word(sentence, first.end)
        second = second if second and _is_tens(int(second.value)) else None
    elif _is_tens(first.value) and is_latin(sentence, first.start):
        second = sentence.at(_past_hyphen(sentence, first.end), "number")
        second = second if second and 0 < int(second.value) < 10 else None
    return replace(first, end=second.end, value=first.value + int(second.value)) if second else first


def _without_hundred(sentence: Sentence, first: Number, currency: str | None) -> Number:
    """As in "one fifty". But "two twenty dollar tickets" is a count and a price."""
    word = sentence.at(first.end, "number") if 0 < first.value < 20 and is_latin(sentence, first.start) else None
    rest = word and _with_second_word(sentence, _from_word(word))
    if not rest or not 10 < rest.value < 100 or part(sentence, rest.end, "singular") or sentence.at(rest.end, "scale"):
        return first
    value = 100 * first.value + rest.value
    return replace(first, end=rest.end, value=value / 100 if currency in _DEAR_CURRENCIES else value)


def _is_tens(value: Decimal | int) -> bool:
    return 20 <= value <= 90 and value % 10 == 0


def _joined_word(sentence: Sentence, index: int) -> Span[str] | None:
    if joiner := part(sentence, index, "and"):
        word = sentence.at(joiner.end, "number")
        return word if word and word.prefix in ("", "ال") else None
    word = sentence.at(index, "number")
    return word if word and word.prefix in (_AND, "وال") else None


def _past_hyphen(sentence: Sentence, index: int) -> int:
    return index + (sentence.text(index) == "-")


def _scale_after(sentence: Sentence, number: Number) -> Span[str] | None:
    scale = sentence.at(number.end, "scale")
    if scale is None or scale.prefix or names_a_thing(sentence, number.end, counted=True):
        return None
    if part(sentence, scale.start, "tight") and not is_attached(sentence, scale.start):
        return None
    if scale.value == "1000000" and part(sentence, scale.start, "slang") and number.value > 10:  # "120 أرانب"
        return None
    # "fifteen hundred" is a number; "20 مية" is twenty for water.
    most_hundreds = 999 if is_latin(sentence, scale.start) else 9
    return None if scale.value == "100" and number.value > most_hundreds else scale


def names_a_thing(sentence: Sentence, index: int, *, counted: bool = False) -> bool:
    """Whether a number word is here the thing bought, as its price follows: "مية 10", "2 باكو شاي ب 30"."""
    word = part(sentence, index, "thing")
    if word is None or sentence.at(word.end, "currency") or sentence.at(word.end, "scale"):
        return False
    for at in range(word.end, min(word.end + 3, len(sentence))):
        if past_and(sentence, at) is not None or sentence.tokens[at].kind == "sign" or _leads_to_no_price(sentence, at):
            return False
        price = sentence.at(at, "number") or sentence.at(at, "scale")
        if part(sentence, at, "price") or (price and price.prefix == "ب"):
            return bool(price) or is_digits(sentence, at + 1) or bool(sentence.at(at + 1, "number"))
        if is_digits(sentence, at):
            return not counted or at == word.end
    return False


def _leads_to_no_price(sentence: Sentence, index: int) -> bool:
    """But to a day, an hour or a count: "يوم 2", "5 فبراير", "الساعة 5", "على 2 قهوة"."""
    run = read_run(sentence, index)
    if run:
        return "/" in run.value or sentence.at(run.end, "month") is not None
    leads = ("date_part", ("day", "ago_before")), ("number_part", ("clock",)), ("link", ("on", "in"))
    return is_digits(sentence, index + 1) and any(sentence.at(index, tag, roles) for tag, roles in leads)


def _with_rest(sentence: Sentence, number: Number, place: int) -> Number:
    """Takes in what follows a hundred or a thousand: a fraction of it, or a smaller number."""
    with_part = with_fraction(sentence, number)
    if with_part is not number or place == 1 or part(sentence, number.end - 1, "suffix"):
        return with_part
    less = part(sentence, number.end, "less")
    is_paused = place > 100 and number.spelled and sentence.text(number.end) == ","  # "one thousand, two hundred"
    start = less.end if less else number.end + 1 if is_paused else past_and(sentence, number.end)
    rest = _below(sentence, number.end if start is None else start, Decimal(place), None)
    if rest is None or not 1 <= rest.value < place or not _continues(sentence, number, rest):
        return number
    value = number.value - rest.value if less else number.value + rest.value
    return replace(number, end=rest.end, value=value, place=rest.place, spelled=number.spelled and rest.spelled)


def _continues(sentence: Sentence, number: Number, rest: Number) -> bool:
    """Whether `rest` is the end of `number` rather than a number of its own."""
    is_joined = rest.start > number.end or rest.prefix == _AND
    scale = sentence.at(rest.end, "scale")
    if (
        rest.prefix not in ("", _AND)
        or sentence.at(rest.end, "measure")
        or (scale and scale.value == str(number.place))
    ):
        return False
    if sentence.text(number.end) == ",":
        return rest.spelled and has_nothing_of_its_own(sentence, rest, number.start)
    if is_digits(sentence, rest.start) and sentence.at(rest.start + 1, "scale"):  # "4 thousand 3 hundred"
        return True
    if rest.spelled:
        return is_joined or rest.value > 10 or is_latin(sentence, rest.start)
    if is_latin(sentence, number.end):
        return is_joined and has_nothing_of_its_own(sentence, rest, number.start)
    return is_joined and not (sentence.at(number.start - 1, "category") and sentence.at(rest.end, "category"))


def has_nothing_of_its_own(sentence: Sentence, rest: Number, first: int) -> bool:
    """Whether no thing is left for `rest` to be the price of, once the number at `first` has one."""
    if sentence.text(rest.end) in ("", ".", "!"):
        return True
    is_led = part(sentence, first - 1, *_LEADS) and not any(
        span.start < first - 1 for span in sentence.find("category")
    )
    return bool(is_led and sentence.at(rest.end, "link", ("on", "for", "in", "to")))


def _with_point(sentence: Sentence, number: Number) -> Number:
    """Takes in "point zero five" or "فاصلة خمسة وسبعين"."""
    point = part(sentence, number.end, "point")
    if point is None or number.value != number.value.to_integral_value():
        return number
    figures, end = "", point.end
    while len(figures) < _MOST_DECIMALS and (word := sentence.at(end, "number")) and not word.prefix:
        figure = _with_second_word(sentence, _from_word(word))
        figures, end = figures + str(figure.value), figure.end
    if not figures and is_digits(sentence, end) and len(sentence.text(end)) <= _MOST_DECIMALS:
        figures, end = sentence.text(end), end + 1
    return replace(number, end=end, value=number.value + Decimal(f"0.{figures}"), place=1) if figures else number
