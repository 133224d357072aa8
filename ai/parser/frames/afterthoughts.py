"""Dropping or amending a plan or a fact a moment after it was set: "delete it", "no, on the 20th"."""

import re

from ai.intents import Intent
from ai.intents.entries import Undo
from ai.intents.memory import Forget, Remember
from ai.intents.plans import AddRecurring, AddReminder, AddToGoal, RemoveBudget, SaveShortcut, SetBudget, SetGoal
from ai.parser.clause import Clause
from ai.parser.cues import DATE, NUMBER, PERIOD, Do, Every, Link, Mod, Ref, Talk
from ai.parser.grammar.schedules import coming, day_of_month, deadline, interval, is_a_day_of_any_month

_CORRECTING = (Talk.NO, Talk.SORRY, Mod.MEANT, Do.SET)
_FIGURE = re.compile(r"\d+(?:[.,]\d+)*")


def afterthought(clause: Clause) -> Intent | tuple[Intent, ...] | None:
    last = clause.context.dialogue.last
    if clause.context.about or clause.context.dialogue.question:
        return None
    if clause.has(Do.DELETE) and clause.only(Do.DELETE, Mod.MEANT) and not clause.has(Ref.ALL, Ref.LAST, Ref.BOTH):
        return _dropped(last)
    if clause.has(Do.UNDO) and clause.has(Do.CANCEL) and clause.only(Do.UNDO, Do.CANCEL):  # "never mind, undo"
        return Undo()
    match last:
        case SetGoal() if clause.via(Link.UNTIL, Link.BEFORE) and clause.only(DATE, PERIOD, *_CORRECTING):
            return last.model_copy(update={"by": deadline(clause)})
        case AddRecurring() | AddReminder() | Remember() if clause.has(*_CORRECTING):
            amended = _with_another_figure(last, clause) if isinstance(last, Remember) else _rescheduled(last, clause)
            return (Undo(), amended) if amended else None
    return None


def _dropped(last: Intent | None) -> Intent | None:
    """ "It" is what was just set, and not the entry before that."""
    match last:
        case SetBudget(amount=None) | SetGoal() | AddToGoal() | AddRecurring() | AddReminder() | SaveShortcut():
            return Undo()
        case SetBudget():
            return RemoveBudget(category=last.category)
        case Remember():
            return Forget()
    return None


def _rescheduled(last: AddRecurring | AddReminder, clause: Clause) -> Intent | None:
    if not clause.only(DATE, Every, *_CORRECTING):
        return None
    when = clause.without(Every).first(DATE)
    if isinstance(last, AddReminder):
        day = coming(clause, when) if when else None
        return last.model_copy(update={"date": day.start}) if day else None
    rhythm = {"every": interval(clause), "day": None, "starts": None} if clause.has(Every) else {}
    if when and is_a_day_of_any_month(clause, when):
        return last.model_copy(update=rhythm | {"day": day_of_month(clause), "starts": None})
    return last.model_copy(update=rhythm) if rhythm and not when else None


def _with_another_figure(last: Remember, clause: Clause) -> Remember | None:
    """If the fact has just one, there is no doubt which is meant."""
    figures = _FIGURE.findall(clause.of(clause.all(NUMBER)).text)
    if len(figures) != 1 or not clause.only(NUMBER, *_CORRECTING):
        return None
    text, count = _FIGURE.subn(figures[0], last.text or "")
    return Remember(text=text) if count == 1 else None
