"""The pieces that dates and periods share: "3 days", "last week", a month's name, a year."""

from dateutil.relativedelta import relativedelta

from ai.parser.readers.digits import is_latin, read_run
from ai.parser.readers.numbers import part, past_and, read_number
from ai.parser.text.lexicon import Span
from ai.parser.text.sentence import Sentence
from storage.calendar import Calendar, Period

UNITS = {
    "days": relativedelta(days=1),
    "weeks": relativedelta(weeks=1),
    "months": relativedelta(months=1),
    "years": relativedelta(years=1),
}
_MOST_UNITS = 400
_YEARS_NEAR = 15
_LAST_YEAR = 2099


def word(sentence: Sentence, index: int, *roles: str) -> Span[str] | None:
    """One of the small words that dates are built with."""
    return sentence.at(index, "date_part", roles)


def past(sentence: Sentence, index: int, *roles: str) -> int:
    """Skips such a word, if there is one."""
    found = word(sentence, index, *roles)
    return found.end if found else index


def is_doubtful(sentence: Sentence, name: Span[str]) -> bool:
    """Whether the name of a day or month is also an ordinary word."""
    doubts = (span for span in sentence.all_at(name.start, "date_part") if span.value == "doubtful")
    return any(doubt.end == name.end and doubt.prefix == name.prefix for doubt in doubts)


def counts_something(sentence: Sentence, index: int) -> bool:
    """Whether the word at `index` makes the number before it an amount or a count."""
    spans = (sentence.at(index, tag) for tag in ("currency", "coin", "scale", "measure"))
    return sentence.text(index) == "%" or any(span and not span.prefix for span in spans)


def read_count(sentence: Sentence, index: int, most: int) -> Span[int] | None:
    """A whole number from 1 to `most`."""
    number = read_number(sentence, index)
    if number is None or not 1 <= number.value <= most or number.value % 1:
        return None
    return Span(index, number.end, int(number.value), number.prefix)


def read_duration(sentence: Sentence, index: int) -> Span[relativedelta] | None:
    """As in "3 days", "اسبوعين", "a month" and "شهر و 5 ايام"."""
    whole = last = _one_duration(sentence, index)
    while whole and last:
        start = past_and(sentence, whole.end) or whole.end + (sentence.text(whole.end) == ",")
        more = _one_duration(sentence, start)
        # In "من اسبوع يوم الخميس", the day has no count.
        if more is None or sentence.at(start, "time_unit") or _size(more.value) >= _size(last.value):
            break
        whole, last = Span(index, more.end, whole.value + more.value, whole.prefix), more
    return whole


def _size(length: relativedelta) -> tuple[int, int, int]:
    return length.years, length.months, length.days


def _one_duration(sentence: Sentence, index: int) -> Span[relativedelta] | None:
    article = part(sentence, index, "a")
    start = article.end if article else index
    if two := sentence.at(start, "two_units"):
        return Span(index, two.end, UNITS[two.value] * 2, two.prefix)
    count = read_count(sentence, start, _MOST_UNITS)
    unit = sentence.at(count.end if count else start, "time_unit")
    if unit is None or (not count and (unit.prefix or word(sentence, start, "plural"))):
        return None
    if count:  # "الثلاثة الأشهر" counts months, and "300 الشهر اللي فات" does not.
        is_counted = not unit.prefix or (unit.prefix == "ال" and word(sentence, unit.start, "plural"))
        return Span(index, unit.end, UNITS[unit.value] * count.value, count.prefix) if is_counted else None
    one = sentence.at(unit.end, "number", ("1",))  # "شهر واحد"
    is_stressed = one and not is_latin(sentence, start) and read_count(sentence, unit.end, 1)
    return Span(index, one.end if one and is_stressed else unit.end, UNITS[unit.value])


def read_back(sentence: Sentence, index: int) -> Span[int] | None:
    """This one is 0, the last 1, the next -1."""
    back = sentence.at(index, "time_back")
    return Span(index, back.end, int(back.value), back.prefix) if back else None


def read_unit(sentence: Sentence, index: int, *, bare: bool = False) -> Span[tuple[str, int]] | None:
    """A unit and how many back: "last week", "الشهر ده", "هالسنة". With `bare`, "the month" is this one."""
    before = read_back(sentence, index)
    start = past(sentence, before.end if before else index, "the")
    unit = sentence.at(start, "time_unit")
    if unit is None:
        return None
    if before:
        return Span(index, unit.end, (unit.value, before.value), before.prefix)
    after = read_back(sentence, unit.end)
    # In "a month last year", "last" is not the month's.
    if after and not after.prefix and not (is_latin(sentence, after.start) and sentence.at(after.end, "time_unit")):
        return Span(index, after.end, (unit.value, after.value), unit.prefix)
    is_definite = start > index or unit.prefix.endswith(("ال", "لل"))
    if unit.prefix.endswith("هال") or (bare and is_definite):
        return Span(index, unit.end, (unit.value, 0), unit.prefix)
    return None


def unit_back(calendar: Calendar, unit: str, back: int) -> Period:
    return {"days": calendar.day, "weeks": calendar.week, "months": calendar.month, "years": calendar.year}[unit](back)


def read_month(sentence: Sentence, index: int) -> Span[int] | None:
    """By name or as "شهر 2"."""
    unit = sentence.at(index, "time_unit", ("months",))
    if name := sentence.at(unit.end if unit else index, "month"):
        return Span(index, name.end, int(name.value), (unit or name).prefix)
    if unit is None or "ال" in unit.prefix or word(sentence, index - 1, "every"):
        return None
    number = read_count(sentence, unit.end, 12)
    if number is None or number.prefix or counts_something(sentence, number.end):
        return None
    return Span(index, number.end, number.value, unit.prefix)


def read_year(sentence: Sentence, index: int, calendar: Calendar) -> Span[int] | None:
    """Four digits near this year, "سنة 2025" or "last year". Any other number is left to be an amount."""
    if (named := read_unit(sentence, index)) and named.value[0] == "years":
        return Span(index, named.end, calendar.today.year - named.value[1], named.prefix)
    unit = sentence.at(index, "time_unit", ("years",))
    year = _year_number(sentence, unit.end if unit else index, is_led=unit is not None)
    if year is None or counts_something(sentence, year.end):
        return None
    is_near = -_YEARS_NEAR <= year.value - calendar.today.year <= _YEARS_NEAR // 3
    return Span(index, year.end, year.value, unit.prefix if unit else "") if is_near else None


def _year_number(sentence: Sentence, index: int, *, is_led: bool) -> Span[int] | None:
    """As in "2025", "'25" and "twenty twenty-five". Arabic words are a year only after "سنة"."""
    is_clipped = sentence.text(index) == "'"
    if run := read_run(sentence, index + is_clipped):
        is_year = run.value.isdecimal() and len(run.value) == (2 if is_clipped else 4)
        return Span(index, run.end, int(run.value) + 2000 * is_clipped) if is_year else None
    first = read_count(sentence, index, _LAST_YEAR) if is_led or is_latin(sentence, index) else None
    rest = read_count(sentence, first.end, 99) if first and first.value == 20 else None
    if rest:
        return Span(index, rest.end, 2000 + rest.value)
    return first
