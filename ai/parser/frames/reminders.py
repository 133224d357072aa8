"""Being reminded once: "remind me to pay the card on the 20th"."""

from ai.intents.plans import AddReminder
from ai.parser.clause import Clause
from ai.parser.cues import AMOUNT, CATEGORY, DATE, PERIOD, Ask, Did, Do, Doubt, Every, Link, Mod, Noun, Pause, Ref, Talk
from ai.parser.grammar.doubts import is_order
from ai.parser.grammar.schedules import coming, is_a_day_of_any_month
from ai.parser.marking.words import Word


def reminder(clause: Clause) -> AddReminder | None:
    verb = clause.first(Do.REMIND)
    if verb is None or clause.has(Did.SAID, Did.TALKED) or is_called_off(clause):
        return None
    is_meant = is_order(clause.without(DATE, Doubt.PLAN))
    return reminder_of(clause.after(verb), within=clause) if is_meant else None


def reminder_of(task: Clause, within: Clause | None = None) -> AddReminder | None:
    """Its day may stand anywhere `within` the message: "tomorrow remind me to…"."""
    whole = within or task
    when = _when(whole)
    if when is None or _repeats(whole, when):
        return None
    days = coming(whole, when) if when.has(DATE) else when[PERIOD]
    if days is None or days.start < whole.context.calendar.today:
        return None
    what = task.of(word for word in task if word is not when and not word.has(Do.REMIND))
    runs = (what.of(run).trimmed(Link, Pause, Talk, Ref.WHICH, Ask.MARK) for run in what.runs())
    text = " ".join(filter(None, (run.name for run in runs)))
    return AddReminder(text=text.removeprefix("to ") or None, date=days.start)  # "to pay" is read as one word


def is_called_off(clause: Clause) -> bool:
    """As by "stop reminding me". In "remind me to cancel it", nothing is to be stopped yet."""
    verb = clause.first(Do.STOP, Do.DELETE, Do.CLOSE)
    return verb is not None and not clause.piece(verb).before(verb).has(Do.REMIND)


def _when(clause: Clause) -> Word | None:
    """A day, or else a week or a month to come."""
    words = clause.without(CATEGORY)
    ahead = (word for word in words.all(PERIOD) if word[PERIOD].start > clause.context.calendar.today)
    return words.first(DATE) or next(ahead, None)


def _repeats(clause: Clause, when: Word) -> bool:
    """A bill with its sum and a day of any month is taken to."""
    is_a_bill = clause.has(AMOUNT) and clause.has(CATEGORY, Noun.INSTALMENT, Noun.SUBSCRIPTION)
    is_monthly = when.has(DATE) and is_a_day_of_any_month(clause, when)
    return clause.has(Every, Noun.RECURRING, Ref.ALL, Mod.ALWAYS) or (is_a_bill and is_monthly)
