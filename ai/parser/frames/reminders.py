"""Being reminded once: "remind me to pay the card on the 20th"."""

from ai.intents.plans import AddReminder
from ai.parser.clause import Clause
from ai.parser.cues import AMOUNT, CATEGORY, DATE, Ask, Did, Do, Doubt, Every, Link, Mod, Noun, Pause, Ref, Talk
from ai.parser.grammar.doubts import is_order
from ai.parser.grammar.schedules import coming, is_a_day_of_any_month

_REPEATING = (Every, Noun.RECURRING, Noun.INSTALMENT, Noun.SUBSCRIPTION, Ref.ALL, Mod.ALWAYS)


def reminder(clause: Clause) -> AddReminder | None:
    """A bill with its sum and a day of any month is taken to repeat."""
    verb = clause.first(Do.REMIND)
    if (
        verb is None
        or clause.has(*_REPEATING, Do.STOP, Do.DELETE, Did.SAID, Did.TALKED)
        or not is_order(clause.without(DATE, Doubt.PLAN))
    ):
        return None
    when = next((word for word in clause.all(DATE) if not word.has(CATEGORY)), None)
    is_a_bill = when and clause.has(AMOUNT) and clause.has(CATEGORY) and is_a_day_of_any_month(clause, when)
    if when is None or is_a_bill or (day := coming(clause, when)) is None or day.start < clause.context.calendar.today:
        return None
    what = clause.after(verb).of(word for word in clause.after(verb) if word is not when)
    runs = (what.of(run).trimmed(Link, Pause, Talk, Ref.WHICH, Ask.MARK) for run in what.runs())
    return AddReminder(text=" ".join(filter(None, (run.name for run in runs))) or None, date=day.start)
