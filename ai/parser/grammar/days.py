"""The day of an entry that names only its week or its month."""

from datetime import date

from ai.parser.clause import Clause
from ai.parser.cues import AMOUNT, CATEGORY, DATE, INCOME, PERIOD, Link, Noun, Pause, Ref
from ai.parser.grammar.doers import main_verb
from ai.parser.marking.words import Word

_PAID_BY_THE_MONTH = ("housing", "bills", "education", "salary")
_LONGEST = 31  # days


def entry_day(clause: Clause) -> date | None:
    """As with any open date, it is the latest that fits."""
    period = past_period(clause)
    return _day_of_the_deed(clause) or (period[PERIOD].end if period else None)


def _day_of_the_deed(clause: Clause) -> date | None:
    """Not one in a story before it: "Yesterday's fish was off. Spent 90 at the pharmacy today"."""
    if len(clause.all(DATE)) < 2:
        return clause.date
    stops = clause.until(AMOUNT).all(Pause.STOP)
    told = clause.after(stops[-1]) if stops else clause
    verb = main_verb(told) if len(told.all(DATE)) > 1 and not told.without(Ref.ME).opens_with(DATE) else None
    return (told.since(verb).date if verb else None) or told.date or clause.date


def past_period(clause: Clause) -> Word | None:
    """One that says when the money moved, as in "shoes 900 last week", and not what it was for."""
    periods = () if clause.has(DATE) else clause.all(PERIOD)
    past = (word for word in periods if word[PERIOD].end < clause.context.calendar.today)
    return next((word for word in past if word[PERIOD].days <= _LONGEST and not _is_paid_for(clause, word)), None)


def _is_paid_for(clause: Clause, period: Word) -> bool:
    """As in "rent for February", "last month's bill" and "ايجار الشهر اللي فات"."""
    if period.follows(Link.FOR, Link.OF) or clause.sentence.at(period.start, "link", ("for", "of", "about")):
        return True
    is_english = clause.sentence.text(period.start).isascii()
    thing = clause.beside(period, 1 if is_english else -1)
    is_monthly = any(thing.marks.get(slot) in _PAID_BY_THE_MONTH for slot in (CATEGORY, INCOME))
    return is_monthly or thing.has(Noun.BILL, Noun.SUBSCRIPTION, Noun.INSTALMENT)
