"""The weekly or monthly summary."""

from ai.intents.plans import SetDigest, ShowDigest
from ai.parser.clause import Clause
from ai.parser.cues import AMOUNT, PERIOD, Ask, Did, Do, Doubt, Every, Mod, Noun, Ref
from ai.parser.grammar.schedules import interval

_SENDING = (Do.SHOW, Do.SET, Do.CREATE, Do.REMIND, Did.MOVED, Did.RECEIVED, Doubt.WISH)


def digest(clause: Clause) -> SetDigest | ShowDigest | None:
    if not clause.has(Noun.DIGEST) or clause.has(AMOUNT, Ask.HOW, Ask.WHAT) or clause.strays > 1:
        return None
    if verb := clause.first(Do.STOP, Do.DELETE, Do.CANCEL):
        return None if clause.beside(verb, -1).has(Doubt.NEGATION) else SetDigest(every="never")
    if clause.has(Doubt.NEGATION):
        return SetDigest(every="never") if clause.has(*_SENDING) else None
    if _is_subscribed_to(clause):
        return SetDigest(every="week" if interval(clause) == "week" else "month")
    if clause.without(Mod.ADJECTIVE).has(Every.DAY):  # There is no daily one, so it asks which of the others.
        return SetDigest()
    return _of_a_period(clause)


def _of_a_period(clause: Clause) -> ShowDigest | None:
    """This week's or month's, or the last one's."""
    if not clause.only(Noun.DIGEST, PERIOD, Every.MONTH, Do.SHOW):
        return None
    calendar = clause.context.calendar
    period = clause.get(PERIOD) or (calendar.month() if clause.has(Every.MONTH) else None)
    for back in (0, 1):
        if period in (calendar.week(back), calendar.month(back)):
            return ShowDigest(of="week" if period == calendar.week(back) else "month", so_far=not back)
    return None


def _is_subscribed_to(clause: Clause) -> bool:
    """Alone, "monthly report" asks for this month's."""
    if interval(clause) == "week":
        return True
    return any(
        clause.has(Ref.ALL) or (not word.has(PERIOD) and (clause.has(*_SENDING) or not word.has(Mod.ADJECTIVE)))
        for word in clause.all(Every.MONTH)
    )
