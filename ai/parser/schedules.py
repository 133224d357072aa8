"""When something is due: its day of the month, its first time and its last."""

from datetime import date

from dateutil.relativedelta import relativedelta

from ai.parser.clause import Clause
from ai.parser.cues import AMOUNT, CATEGORY, COUNT, DATE, NUMBER, ORDINAL, PERIOD, Every, Figure, Link, Mod, Noun, Ref
from ai.parser.dates import read_dates
from ai.parser.words import Word
from storage.calendar import Period

_DAYS = range(1, 32)


def day_of_month(clause: Clause) -> int | None:
    """From "on the 5th", "يوم 27", "أول كل شهر", or a bare 25 after "starts on"."""
    for word in clause.all(DATE, ORDINAL, NUMBER, Ref.LAST, Mod.START, Mod.END):
        if day := _day(clause, word):
            return day
    return None


def count_of(clause: Clause, *units: Figure) -> int | None:
    """The 12 of "12 months"."""
    counts = (word for word in clause.all(COUNT) if clause.beside(word, 1).has(*units))
    return next((int(word[COUNT].value) for word in counts if word[COUNT].value >= 1), None)


def coming(clause: Clause, word: Word) -> Period | None:
    """The next time that a date or a month comes round, where the readers took the latest."""
    calendar = clause.context.calendar
    if word.has(DATE):
        days = (span.value for span in read_dates(clause.sentence, calendar, ahead=True) if span.end > word.start)
        return Period(day, day) if (day := next(days, None)) else None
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
        return _DAYS[-1]
    if word.has(Mod.START):
        return 1
    if word.has(DATE) and not word.has(CATEGORY):
        day = word[DATE]
        return None if word.follows(Link.UNTIL) else day.day if day else next((n for n in digits if n in _DAYS), None)
    if word.has(ORDINAL):
        return word[ORDINAL] if word[ORDINAL] in _DAYS and not before.has(Noun.TURN) else None
    is_dated = before.has(Noun.PAYDAY, Noun.DATE, Figure.SPAN, Ref.ALL) or word.follows(
        Link.ON, Link.FROM, Link.TO, Link.IN
    )
    is_sum = word.has(COUNT) or not word.has(NUMBER) or word[NUMBER].money
    is_extra = clause.has(Noun.PAYDAY) or len(clause.all(AMOUNT)) > 1
    is_day = (
        is_dated or (after.has(Every.MONTH) and word is not clause.first(AMOUNT)) or clause.has(Noun.PAYDAY)
    ) and is_extra
    return int(word[NUMBER].value) if not is_sum and is_day and word[NUMBER].value in _DAYS else None
