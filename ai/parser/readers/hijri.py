"""Hijri days and months: "15 رمضان", "1st of Shawwal 1447", "15/9/1447", "last Ramadan", "يوم عرفة"."""

import re
from datetime import date, timedelta

from ai.parser.readers.digits import is_latin, read_run
from ai.parser.readers.numbers import read_ordinal
from ai.parser.readers.timespans import counts_something, past, read_back, read_count, read_unit, word
from ai.parser.text.lexicon import Span
from ai.parser.text.sentence import Sentence
from storage.calendar import Period
from storage.hijri import civil_day, hijri_day, hijri_month

_IN_DIGITS = re.compile(r"(14\d\d)[-/.](\d\d?)[-/.](\d\d?)|(\d\d?)[-/.](\d\d?)[-/.](14\d\d)")
_YEARS_NEAR = 2
_LONGEST_MONTH = 30
_EIDS = ((10, 1, 3), (12, 10, 4))  # the month, the first day and the length


def read_hijri_day(sentence: Sentence, index: int, lead: str, today: date, *, ahead: bool) -> Span[date | None] | None:
    """With no year it is the latest such day, or with `ahead`, the next."""
    if (run := read_run(sentence, index)) and (match := _IN_DIGITS.fullmatch(run.value)):
        numbers = match.group(1, 2, 3) if match[1] else match.group(6, 5, 4)
        return Span(index, _past_era(sentence, run.end), civil_day(*map(int, numbers)))
    if (named := _day_and_month(sentence, index, lead)) is None or (now := hijri_day(today)) is None:
        return None
    month, day = named.value
    year = _year(sentence, named.end, now.year)
    away = (month, day) < now[1:] if ahead else -((month, day) > now[1:])
    found = civil_day(year.value if year else now.year + away, month, day)
    return Span(index, year.end if year else _past_era(sentence, named.end), found, named.prefix)


def read_hijri_period(sentence: Sentence, index: int, today: date, *, led: bool) -> Span[Period] | None:
    """The latest that has begun. With nothing to show it to be a time, Ramadan is a man or a part of a thing's name."""
    before = read_back(sentence, index)
    start = before.end if before else index
    unit = sentence.at(start, "time_unit", ("months",))
    start = unit.end if unit else start
    name = sentence.at(start, "hijri_month") or sentence.at(start, "hijri_feast")
    if name is None or (now := hijri_day(today)) is None:
        return _current(sentence, index, today)
    month, *days = map(int, name.value.split("-"))
    year = _year(sentence, name.end, now.year)
    back = before or (None if year else read_back(sentence, name.end))
    is_from_a_man = word(sentence, index - 1, "since") and not is_latin(sentence, index)
    is_led = (led and not is_from_a_man) or word(sentence, index - 1, "within") or name.prefix in ("ب", "ف")
    if not (is_led or unit or year or back):
        return None
    has_begun = (month, *days[:1]) <= now[1 : 2 + len(days[:1])]
    is_running = month == now.month and (not days or now.day <= days[-1])
    away = 0 if back is None else -1 if back.value < 0 else int(back.value > 0 and is_running and has_begun)
    whole = hijri_month(year.value if year else now.year - (not has_begun) - away, month)
    if whole and days:
        whole = Period(whole.start + timedelta(days[0] - 1), whole.start + timedelta(days[-1] - 1))
    end = max(span.end for span in (name, year, back) if span)
    return Span(index, end, whole, (before or unit or name).prefix) if whole else None


def read_eid(sentence: Sentence, index: int, today: date) -> Span[Period] | None:
    """Where it is not said which, the latest of the two that has begun."""
    name, now = word(sentence, index, "eid"), hijri_day(today)
    if name is None or now is None:
        return None
    firsts = ((civil_day(year, month, day), days) for year in (now.year - 1, now.year) for month, day, days in _EIDS)
    first, days = max((first, days) for first, days in firsts if first and first <= today)
    return Span(index, name.end, Period(first, first + timedelta(days - 1)), name.prefix)


def _current(sentence: Sentence, index: int, today: date) -> Span[Period] | None:
    """This Hijri month or year, or the last."""
    before = read_back(sentence, index)
    name, now = sentence.at(before.end if before else index, "hijri_unit"), hijri_day(today)
    if name is None or now is None:
        return None
    back = before or read_back(sentence, name.end)
    away = back.value if back else 0
    year, month = divmod(12 * now.year + now.month - 1 - away, 12)
    is_a_year = name.value == "year"
    first, last = (hijri_month(now.year - away, end) if is_a_year else hijri_month(year, month + 1) for end in (1, 12))
    end = max(name.end, back.end if back else 0)
    return Span(index, end, Period(first.start, last.end), name.prefix) if first and last else None


def _day_and_month(sentence: Sentence, index: int, lead: str) -> Span[tuple[int, int]] | None:
    if feast := sentence.at(index, "hijri_feast"):  # With no lead-in, it is what the money was for.
        month, day, _ = map(int, feast.value.split("-"))
        return Span(index, feast.end, (month, day)) if lead in ("day", "on") else None
    if name := sentence.at(index, "hijri_month"):  # "Ramadan 15th", "on Ramadan 15"
        number = read_ordinal(sentence, name.end) or (read_count(sentence, name.end, _LONGEST_MONTH) if lead else None)
        is_a_day = number and number.value > 0 and not counts_something(sentence, number.end)
        return Span(index, number.end, (int(name.value), number.value)) if number and is_a_day else None
    ordinal = read_ordinal(sentence, index)
    if (number := ordinal or read_count(sentence, index, _LONGEST_MONTH)) is None or number.value < 1:
        return None
    noun = ordinal and (word(sentence, number.end, "day") or sentence.at(number.end, "time_unit", ("days",)))
    start = past(sentence, (noun or number).end, "of")
    if ordinal and (feast := sentence.at(start, "hijri_feast")):  # "the second day of Eid al-Fitr"
        month, first, last = map(int, feast.value.split("-"))
        return Span(index, feast.end, (month, first + number.value - 1)) if number.value <= last - first + 1 else None
    unit = sentence.at(start, "time_unit", ("months",))
    name = sentence.at(unit.end if unit else start, "hijri_month")
    is_tight = lead or ordinal or (start == number.end and not unit)  # "دفعت 20 في رمضان" is a sum and a month
    if name is None or name.prefix or not is_tight:
        return None
    return Span(index, name.end, (int(name.value), number.value), number.prefix)


def _year(sentence: Sentence, index: int, this_year: int) -> Span[int] | None:
    """A number near this year's, or any that is called Hijri. Others are left to be a sum."""
    if (named := read_unit(sentence, index)) and named.value[0] == "years" and named.value[1]:
        return Span(index, named.end, this_year - named.value[1])
    unit = sentence.at(index, "time_unit", ("years",))
    run = read_run(sentence, unit.end if unit else index)
    if run is None or not re.fullmatch(r"14\d\d", run.value) or counts_something(sentence, run.end):
        return None
    end = _past_era(sentence, run.end)
    is_a_year = unit or end > run.end or abs(int(run.value) - this_year) <= _YEARS_NEAR
    return Span(index, end, int(run.value)) if is_a_year else None


def _past_era(sentence: Sentence, index: int) -> int:
    return era.end if (era := sentence.at(index, "hijri_era")) else index
