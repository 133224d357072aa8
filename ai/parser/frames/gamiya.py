"""Joining a rotating savings circle."""

from ai.intents.plans import JoinGamiya
from ai.parser.clause import Clause
from ai.parser.cues import (
    AMOUNT,
    COUNT,
    DATE,
    NUMBER,
    ORDINAL,
    PERIOD,
    Ask,
    Did,
    Do,
    Doubt,
    Every,
    Figure,
    Mod,
    Noun,
    Pause,
)
from ai.parser.grammar.schedules import count_of, day_of_month, start
from ai.parser.marking.words import NOTHING, Word


def join(clause: Clause) -> JoinGamiya | None:
    if not _is_joined(clause) or clause.has(Ask.WHEN, Ask.HOW_MUCH, Ask.WHAT, Ask.HOW, Doubt.CONDITION):
        return None
    place = _place(clause)
    rest = clause.of(word for word in clause if word is not place)
    months = count_of(rest, Figure.MONTHS, Figure.PEOPLE)
    number = place.marks.get(ORDINAL) or (int(place[NUMBER].value) if place.has(NUMBER) else None)
    turn = months if number == -1 else number
    return JoinGamiya(
        amount=rest.amount,
        currency=rest.currency,
        months=months if months and months > 1 else None,
        turn=turn if turn and turn > 0 else None,
        turn_month=place[PERIOD].start.month if not turn and place.has(PERIOD) else None,
        day=day_of_month(rest.of(rest.all(DATE))),
        starts=start(rest, "month"),
    )


def _is_joined(clause: Clause) -> bool:
    """In the Gulf the same word is the grocery co-op, so it needs a circle's signs."""
    if not clause.has(Noun.GAMIYA):
        is_a_member = any(term.kind == "recurring" and term.value == "gamiya" for term in clause.context.terms)
        is_only_a_turn = clause.only(Noun.TURN, ORDINAL, PERIOD, Do.SET, Did.EXCHANGED) and not clause.has(Ask)
        return is_a_member and is_only_a_turn and _place(clause) is not NOTHING
    if clause.has(Did.PAID, Did.EARNED) and not clause.has(Every.MONTH, Figure.PEOPLE, Figure.MONTHS):
        return False
    has_signs = clause.has(Every.MONTH, Noun.TURN, Figure.PEOPLE, Mod.JOINED) or bool(count_of(clause, Figure.MONTHS))
    return has_signs or (clause.has(Do.CREATE, Do.ADD, Mod.NEW) and not clause.has(AMOUNT))


def _place(clause: Clause) -> Word:
    """The number or the month that follows "my turn"."""
    turn = clause.first(Noun.TURN)
    mine = clause.after(turn).until(Pause.COMMA, Pause.STOP, Every).all(ORDINAL, NUMBER, PERIOD) if turn else []
    return next((word for word in mine if not word.has(COUNT)), NOTHING)
