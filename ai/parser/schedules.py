"""When something is due: its day of the month, its first time and its last."""

from datetime import date
from typing import Literal, cast

from dateutil.relativedelta import relativedelta

from ai.parser.clause import Clause
from ai.parser.cues import AMOUNT, CATEGORY, COUNT, DATE, NUMBER, ORDINAL, PERIOD, Every, Figure, Link, Mod, Noun, Ref
from ai.parser.dates import read_dates
from ai.parser.words import Word
from storage.calendar import Period

Interval = Literal["day", "week", "month", "year"]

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
    """ "Every 3 months", which no schedule can hold."""
    counts = (word for word in clause.all(COUNT) if clause.beside(word, -1).has(Ref.ALL))
    return any(clause.beside(word, 1).has(Figure.MONTHS, Figure.SPAN) for word in counts)


def start(clause: Clause, every: Interval) -> date | None:
    """The first time: "from April", "starting on the 10th", or the day of a week or a year."""
    for word in clause.without(CATEGORY, Every).all(DATE, PERIOD):
        is_opened = (opening := clause.sentence.at(word.start, "mod")) is not None and opening.value == "starts"
        if is_opened or word.follows(Link.FROM) or clause.before(word).has(Mod.STARTS) or every != "month":
            period = None if word.follows(Link.UNTIL) else coming(clause, word)
            return period.start if period else None
    return None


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
    """The end of "by December" or "لحد آخر السنة", or "in 6 months"."""
    if word := next((word for word in clause.all(DATE, PERIOD) if not word.has(CATEGORY, Every)), None):
        return period.end if (period := coming(clause, word)) else None
    months = count_of(clause, Figure.MONTHS)
    return clause.context.calendar.today + relativedelta(months=months) if months else None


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
    is_dated = before.has(Noun.PAYDAY, Noun.DATE, Figure.SPAN, Ref.ALL) or word.follows(
        Link.ON, Link.FROM, Link.TO, Link.IN
    )
    is_sum = word.has(COUNT) or not word.has(NUMBER) or word[NUMBER].money
    is_extra = clause.has(Noun.PAYDAY) or len(clause.all(AMOUNT)) > 1
    is_day = (
        is_dated or (after.has(Every.MONTH) and word is not clause.first(AMOUNT)) or clause.has(Noun.PAYDAY)
    ) and is_extra
    return int(word[NUMBER].value) if not is_sum and is_day and word[NUMBER].value in DAYS else None
