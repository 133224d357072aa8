"""The day or the period that some words name, in the past or still to come."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, timedelta

from dateutil.relativedelta import relativedelta

from ai.intents.entries import CorrectEntry, RecordEntry
from ai.parser.building.clause import Clause, UnreadableError
from ai.parser.building.phrase import Phrase
from ai.parser.building.sums import whole_number
from ai.parser.marking.words import Word
from ai.parser.readers.amounts import Quantity
from ai.parser.readers.dates import DateReader, read_dates
from ai.parser.readers.periods import read_known_period
from ai.parser.readers.timespans import read_duration
from ai.parser.text.lexicon import Span
from storage.calendar import Calendar, Period, spanning
from storage.hijri import a_hijri_year_on

_LAST_DAY = 31
_TELLING_A_TIME = (
    *("time_unit", "two_units", "month", "hijri_month", "holiday", "fraction", "ordinal"),
    *(f"date_part.{part}" for part in ("eid", "half", "quarter", "before", "every", "middle")),
)


def day_of(clause: Clause) -> date | None:
    """When the money moved. None is today. "And chicken 250" is of the day of the entry before it."""
    phrase = clause.shared("day")
    last = clause.context.dialogue.last
    is_added = any(word.has("link.and") or word.prefix.startswith("و") for word in clause.marked.words[:1])
    goes_on = is_added and not phrase and not any(word.has("did", "days") for word in clause.marked.words)
    if (goes_on or clause.whole.has("same_day")) and isinstance(last, RecordEntry | CorrectEntry):
        return None if clause.context.edited or getattr(last, "fingerprint", None) else last.date
    return None if (day := past_day(phrase)) == clause.context.calendar.today else day


def past_day(phrase: Phrase) -> date | None:
    """Of a week or a month it is the latest day, as with any open date."""
    if not phrase:
        return None
    if days := phrase.within(phrase.marked.dates):
        if (weekday := phrase.listed("weekday")) and len(phrase.words) == 1 and _takes_a_number(days[0], phrase):
            return _latest(weekday, phrase.context.calendar).start
        if days[0].value is None:
            raise UnreadableError("bad_date")
        return days[0].value
    found, today = periods(phrase), phrase.context.calendar.today
    return min(found[0].end, max(today, found[0].start)) if found else None


def _takes_a_number(day: Span[date | None], phrase: Phrase) -> bool:
    """As "wednesday 18" does, where the 18 is a sum."""
    last = phrase.marked.sentence.tokens[day.end - 1]
    return last.kind == "digits" and day.end - day.start == 2


def _latest(weekday: str, calendar: Calendar) -> Period:
    return calendar.day((calendar.today.weekday() - int(weekday)) % 7)


def periods(phrase: Phrase) -> list[Period]:
    calendar = phrase.context.calendar
    if spans := _spans(phrase):
        return [span.value for span in spans]
    is_a_count = phrase.has("number") and phrase.has("time_unit")  # "التلات شهور"
    if (weekday := phrase.listed("weekday")) and not is_a_count:
        return [_latest(weekday, calendar)]
    return _days_by_number(phrase)


def exact_periods(phrase: Phrase) -> list[Period]:
    """For a question, where a time that is read only in part would give another question's figure."""
    if not phrase:
        return []
    spans, today = _spans(phrase), phrase.context.calendar.today
    read = _tokens(spans)
    rest = phrase.of([at for at, word in zip(phrase.places, phrase.words, strict=True) if word.start not in read])
    if not spans:
        return _latest_run(phrase) or periods(phrase)
    if len(spans) == 1 and rest.has("date_part.after") and not rest.has("link.in") and spans[0].value.end < today:
        return [Period(spans[0].value.end + timedelta(1), today)]
    if len(spans) == 1 and rest.has("date_part.onward") and spans[0].value.start <= today:
        return [Period(spans[0].value.start, today)]
    if len(spans) == 1 and spans[0].value.days == 1 and rest.has("date_part.until") and not rest.has("date_part.now"):
        return [Period(spans[0].value.end.replace(day=1), spans[0].value.end)]
    if rest.digits or rest.has(*_TELLING_A_TIME):
        raise UnreadableError
    return [span.value for span in spans]


def _latest_run(phrase: Phrase) -> list[Period]:
    """Of "these 30 days"."""
    today = phrase.context.calendar.today
    counts = [word for word in phrase.words if word.number or word.has("two_units", "number")]
    length = counts and not phrase.has("unknown", "category") and read_duration(phrase.marked.sentence, counts[0].start)
    return [Period(today - length.value + timedelta(1), today)] if length else []


def _spans(phrase: Phrase) -> list[Span[Period]]:
    """Words that are known to name a time need no "in" or "from" to be read as one."""
    sentence, calendar = phrase.marked.sentence, phrase.context.calendar
    found, known = phrase.within(phrase.marked.periods), list[Span[Period]]()
    if _tokens(found).issuperset(phrase.core.tokens) or (not found and _days_by_number(phrase)):
        return found
    for word in phrase.words:
        if word.start not in _tokens(known) and (span := read_known_period(sentence, word.start, calendar)):
            known.append(span)
    said = set(phrase.tokens)
    return known if len(said & _tokens(known)) > len(said & _tokens(found)) else found


def _tokens(spans: Sequence[Span[Period]]) -> set[int]:
    return {at for span in spans for at in range(span.start, span.end)}


def _days_by_number(phrase: Phrase) -> list[Period]:
    """ "15", or "from 1 to 15", in the latest month that has had the first of them."""
    days, today = [int(number.value) for number in phrase.numbers], phrase.context.calendar.today
    if not (0 < len(days) <= 2 and 0 < days[0] <= days[-1] <= _LAST_DAY) or phrase.has("time_unit", "unknown"):
        return []
    month = today - relativedelta(months=days[0] > today.day)
    return [Period(month + relativedelta(day=days[0]), month + relativedelta(day=days[-1]))]


def period_of(phrase: Phrase) -> Period | None:
    """All that it names, as one. Words for a time that no reader knows must not become "this month"."""
    if not (found := exact_periods(phrase)):
        if phrase and not phrase.has("filter.ever", "date_part.now"):
            raise UnreadableError
        return None
    return spanning(found)


def coming(phrase: Phrase) -> Period | None:
    """The next time that a date or a month comes round, where the readers took the latest."""
    sentence, calendar = phrase.marked.sentence, phrase.context.calendar
    if month := _numbered_month(phrase):
        return Calendar(date(calendar.today.year + (month < calendar.today.month), month, 1)).month()
    for span in phrase.within(read_dates(sentence, calendar, ahead=True)) if phrase else ():
        return Period(span.value, span.value) if span.value else None
    if day := _next_named_day(phrase):
        return Period(day, day)
    for period in periods(phrase):
        if phrase.has("hijri_month", "hijri_feast"):
            return period if period.end >= calendar.today else a_hijri_year_on(period)
        years = int(period.end < calendar.today)
        return Period(period.start + relativedelta(years=years), period.end + relativedelta(years=years, day=31))
    for wait in filter(None, (read_duration(sentence, word.start) for word in phrase.words)):
        return Period(calendar.today + wait.value, calendar.today + wait.value)
    return None


def _numbered_month(phrase: Phrase) -> int | None:
    """ "قبل شهر 7" is before July, where a reader of days sees a month ago."""
    match [word for word in phrase.words if not word.has("link", "date_part.before")]:
        case [unit, Word(number=Quantity(value=number))] if unit.has("time_unit.months") and number in range(1, 13):
            return int(number)
    return None


def _next_named_day(phrase: Phrase) -> date | None:
    """Of words that are a day only once they are known to name one: "may 1", "للاحد", "20 الشهر"."""
    today = phrase.context.calendar.today
    reader = DateReader(phrase.marked.sentence, phrase.context.calendar, ahead=True)
    for found in filter(None, (reader.read(word.start, "day") for word in phrase.words)):
        return found.value
    if weekday := phrase.listed("weekday"):
        return today + relativedelta(weekday=int(weekday))
    is_of_the_month = any(word.has("time_unit.months") and word.text.startswith("ال") for word in phrase.words)
    if is_of_the_month and 0 < (day := int(phrase.digits[:3] or 0)) <= _LAST_DAY:
        return today + relativedelta(months=day < today.day, day=day)
    return None


def deadline(phrase: Phrase) -> date | None:
    """The end of "by December", or the eve of "before August"."""
    if (period := coming(phrase)) is None:
        return None
    is_before = phrase.of(range(max(phrase.places[0] - 1, 0), phrase.places[0] + 1)).has("link.before")
    return period.start - timedelta(1) if is_before else period.end


def day_of_month(phrase: Phrase) -> int | None:
    """From "the 5th", "يوم 27", "أول الشهر" or "the end of the month"."""
    if not phrase.digits and phrase.has("mod.end", "ref.last", "date_part.end"):
        return _LAST_DAY
    if not phrase.digits and phrase.has("mod.start", "date_part.start"):
        return 1
    if not (phrase.digits or phrase.numbers or phrase.has("ordinal")) or phrase.has("month") or len(phrase.digits) > 2:
        return day.day if (day := past_day(phrase)) else None
    return _LAST_DAY if (number := whole_number(phrase)) == -1 else number


def preceding(calendar: Calendar, period: Period) -> Period:
    """The day, week, month or year before it."""
    if period.days == 2:  # a weekend
        return Period(period.start - timedelta(7), period.end - timedelta(7))
    eve = replace(calendar, today=period.start - timedelta(1))
    units = ((1, eve.day), (7, eve.week), (31, eve.month))
    return next((unit for days, unit in units if period.days <= days), eve.year)(0)
