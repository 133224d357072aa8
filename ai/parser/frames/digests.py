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
    calendar = clause.context.calendar
    if clause.get(PERIOD) in (calendar.week(1), calendar.month(1)) and clause.only(Noun.DIGEST, PERIOD, Do.SHOW):
        return ShowDigest(of="week" if clause.get(PERIOD) == calendar.week(1) else "month")
    return None


def _is_subscribed_to(clause: Clause) -> bool:
    """Alone, "monthly report" asks for this month's."""
    if interval(clause) == "week":
        return True
    return any(
        clause.has(Ref.ALL) or (not word.has(PERIOD) and (clause.has(*_SENDING) or not word.has(Mod.ADJECTIVE)))
        for word in clause.all(Every.MONTH)
    )
