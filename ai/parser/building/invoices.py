"""Invoices, and when they are due."""

from datetime import date, timedelta

from dateutil.relativedelta import relativedelta

from ai.intents.invoices import LONGEST_DELAY, MoveInvoice, SendInvoice, ShowInvoices
from ai.parser.building.clause import Clause, UnreadableError, builds
from ai.parser.building.days import day_of, deadline, past_day
from ai.parser.building.mentions import person_meant
from ai.parser.building.notes import note_of
from ai.parser.building.phrase import Phrase
from ai.parser.building.sums import currency, total, whole_number
from ai.parser.readers.timespans import read_duration

_HALF_A_YEAR = timedelta(183)
_FROM_NOW = ("link.in", "link.to", "date_part.after", "ref.it", "mod.is")  # "due in a week", "make it 60 days"


@builds("invoice")
def invoice(clause: Clause) -> SendInvoice:
    day, due = day_of(clause), clause.phrase("due")
    return SendInvoice(
        person=person_meant(clause),
        amount=total(clause),
        currency=currency(clause),
        date=day,
        due=_due(due, day or clause.context.calendar.today) if due else None,
        note=note_of(clause),
    )


@builds("invoice_due")
def move(clause: Clause) -> MoveInvoice:
    phrase, today = clause.phrase("due"), clause.context.calendar.today
    if not phrase:
        raise UnreadableError
    person, due = person_meant(clause), _due(phrase, today)
    is_from_now = any(phrase.follows(mark) or phrase.has(mark) for mark in _FROM_NOW)
    is_added = any(word.has("ref.again") and not word.has("date_part.after") for word in clause.whole.words)
    is_a_while = phrase.has("time_unit", "two_units") and not phrase.has("date", "days", "days.coming", "date_part.end")
    if is_a_while and due > today and (is_added or not is_from_now):
        return MoveInvoice(person=person, later_by=min((due - today).days, LONGEST_DELAY))  # "another two weeks"
    return MoveInvoice(person=person, due=due)


@builds("invoices")
def show(clause: Clause) -> ShowInvoices:
    return ShowInvoices(person=person_meant(clause), late=clause.has("late"))


def _due(phrase: Phrase, sent: date) -> date:
    """Terms count from the invoice's own day. A date with no year is the nearest, as an invoice may be late already."""
    today, is_dated = phrase.context.calendar.today, phrase.has("date") or phrase.has("month", "weekday")
    if not is_dated and phrase.has("date_part.end") and phrase.has("time_unit.months"):
        return sent + relativedelta(months=phrase.has("time_back.-1"), day=31)
    terms = (read_duration(phrase.marked.sentence, word.start) for word in phrase.words)
    if not is_dated and (wait := next(filter(None, terms), None)):
        return sent + wait.value
    if phrase.numbers and not (is_dated or phrase.has("ordinal", "days")):  # "net 30"
        return sent + timedelta(whole_number(phrase) or 0)
    if (day := deadline(phrase)) is None:
        raise UnreadableError
    return day if day - today <= _HALF_A_YEAR else past_day(phrase) or day
