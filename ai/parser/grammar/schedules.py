"""When something is due: its day of the month, its first time and its last."""

from datetime import date, timedelta
from typing import cast

from dateutil.relativedelta import relativedelta

from ai.parser.clause import Clause
from ai.parser.cues import CATEGORY, COUNT, DATE, NUMBER, ORDINAL, PERIOD, Every, Figure, Link, Mod, Noun, Ref
from ai.parser.marking.words import Word
from ai.parser.readers.dates import read_dates
from storage.calendar import Period
from storage.plans.recurrence import Every as Interval

DAYS = range(1, 32)


def day_of_month(clause: Clause) -> int | None:
    """From "on the 5th", "يوم 27", "أول كل شهر", or a bare 25 after "starts on"."""
    for word in clause.all(DATE, PERIOD, ORDINAL, NUMBER, Ref.LAST, Mod.START, Mod.END):
        if day := _day(clause, word):
            return day
    return None


def is_a_day_of_any_month(clause: Clause, word: Word) -> bool:
    """As "the 10th" is, and "10 March" and "Friday" are not."""
    places = range(word.start, word.end)
    numbers = sum(clause.sentence.tokens[at].kind == "digits" for at in places)
    return numbers == 1 and not any(clause.sentence.at(at, "month") for at in places)


def interval(clause: Clause) -> Interval:
    if every := clause.cue(Every):
        is_dated = every is Every.DAY and clause.has(Every.MONTH)
        return "month" if is_dated else cast(Interval, every.name.lower())
    days = [word for word in clause.all(DATE) if clause.beside(word, -1).has(Ref.ALL)]
    return "week" if days and clause.sentence.at(days[0].end - 1, "weekday") else "month"


def has_a_longer_step(clause: Clause) -> bool:
    """ "Every 5 months", which no schedule can hold."""
    counts = (word for word in clause.all(COUNT) if clause.beside(word, -1).has(Ref.ALL))
    return any(clause.beside(word, 1).has(Figure.MONTHS, Figure.SPAN) for word in counts)


def start(clause: Clause, every: Interval) -> date | None:
    """The first time: "from April", "starting on the 10th", or the day of a week or a year."""
    for word in clause.without(CATEGORY, Every).all(DATE, PERIOD):
        is_opened = clause.sentence.at(word.start, "mod", ("starts",)) is not None
        if (
            is_opened
            or word.follows(Link.FROM)
            or clause.before(word).has(Mod.STARTS)
            or every in ("week", "fortnight", "year")
        ):
            period = None if word.follows(Link.UNTIL) else coming(clause, word)
            return _nearest(period.start, clause.context.calendar.today, every) if period else None
    return _named_weekday(clause)


def count_of(clause: Clause, *units: Figure) -> int | None:
    """The 12 of "12 months"."""
    counts = (word for word in clause.all(COUNT) if clause.beside(word, 1).has(*units))
    return next((int(word[COUNT].value) for word in counts if word[COUNT].value >= 1), None)


def coming(clause: Clause, word: Word) -> Period | None:
    """The next time that a date or a month comes round, where the readers took the latest."""
    calendar = clause.context.calendar
    days = [span for span in read_dates(clause.sentence, calendar, ahead=True) if span.end > word.start]
    if word.has(DATE) or (days and days[0].end == word.end):
        return Period(day, day) if days and (day := days[0].value) else None
    period = word[PERIOD]
    years = int(period.end < calendar.today)
    return Period(period.start + relativedelta(years=years), period.end + relativedelta(years=years, day=31))


def deadline(clause: Clause) -> date | None:
    """The end of "by December" or "لحد آخر السنة", the eve of "before August", or "in 6 months"."""
    if word := next((word for word in clause.all(DATE, PERIOD) if not word.has(CATEGORY, Every)), None):
        if (period := coming(clause, word)) is None:
            return None
        return period.start - timedelta(1) if word.follows(Link.BEFORE) else period.end
    months = count_of(clause, Figure.MONTHS)
    return clause.context.calendar.today + relativedelta(months=months) if months else None


def _nearest(day: date, today: date, every: Interval) -> date:
    """In March, "starting in February" is last month, not eleven months on."""
    last_year = day - relativedelta(years=1)
    return last_year if every == "month" and today - relativedelta(months=3) < last_year < today else day


def _named_weekday(clause: Clause) -> date | None:
    """The next one, for "كل خميس"."""
    every = clause.first(Every.WEEK)
    weekday = clause.sentence.at(every.end - 1, "weekday") if every else None
    return clause.context.calendar.today + relativedelta(weekday=int(weekday.value)) if weekday else None


def _day(clause: Clause, word: Word) -> int | None:
    before, after = clause.beside(word, -1), clause.beside(word, 1)
    digits = [int(token.text) for token in clause.sentence.tokens[word.start : word.end] if token.kind == "digits"]
    if word.has(Mod.END) or (word.has(Ref.LAST) and after.has(Every.MONTH, PERIOD, Figure.SPAN)):
        return DAYS[-1]
    if word.has(Mod.START):
        return 1
    if word.has(DATE) and not word.has(CATEGORY):
        day = word[DATE]
        return None if word.follows(Link.UNTIL) else day.day if day else next((n for n in digits if n in DAYS), None)
    if word.has(PERIOD) and not word.has(NUMBER):  # "from the 25th"
        is_since = is_a_day_of_any_month(clause, word) and digits[0] == word[PERIOD].start.day
        return digits[0] if is_since else None
    if word.has(ORDINAL):
        return word[ORDINAL] if word[ORDINAL] in DAYS and not before.has(Noun.TURN) else None
    is_a_day = word.has(NUMBER) and not word.has(COUNT) and not word[NUMBER].money and word[NUMBER].value in DAYS
    return int(word[NUMBER].value) if is_a_day and _is_placed_as_a_day(clause, word) else None


def _is_placed_as_a_day(clause: Clause, number: Word) -> bool:
    """A bare number is a day only beside "payday", or if another is the sum."""
    before, after = clause.beside(number, -1), clause.beside(number, 1)
    is_led = before.has(Noun.DATE, Figure.SPAN, Ref.ALL) or number.follows(Link.ON, Link.FROM, Link.TO, Link.IN)
    is_led |= after.has(Figure.MONTHS, Every.MONTH) and number.follows(Link.BY)  # "بخمسة الشهر"
    is_beside_monthly = after.has(Every.MONTH) or (number.via and clause.beside(number, -2).has(Every.MONTH))
    is_monthly = bool(is_beside_monthly) and number is not clause.first(NUMBER)
    return clause.has(Noun.PAYDAY) or ((is_led or is_monthly) and len(clause.without(COUNT).all(NUMBER)) > 1)
