"""The day on which the user's month starts."""

from ai.intents.plans import SetPayday
from ai.parser.clause import Clause
from ai.parser.cues import (
    AMOUNT,
    DATE,
    INCOME,
    NUMBER,
    ORDINAL,
    PERIOD,
    Ask,
    Did,
    Do,
    Doubt,
    Every,
    Figure,
    Link,
    Mod,
    Noun,
    Ref,
)
from ai.parser.grammar.schedules import DAYS, day_of_month, is_a_day_of_any_month

_SIGNS = (Noun.PAYDAY, INCOME, Did.EARNED, Noun.TURN, Figure.MONTHS, Mod.STARTS, Noun.BUDGET)


def payday(clause: Clause) -> SetPayday | None:
    """Said outright, or as the day on which the salary comes, with no amount."""
    if not clause.has(*_SIGNS) or clause.has(Ask.WHEN, Ask.WHAT, Ask.HOW, Noun.GAMIYA, Noun.INSTALMENT):
        return None
    if clause.opens_with(Ask.WHETHER, Doubt.CONDITION) or clause.until(DATE, NUMBER).has(Doubt.NEGATION):
        return None
    numbers = [word[NUMBER] for word in clause.without(DATE, ORDINAL, Ref).all(NUMBER)]
    bare = next((int(one.value) for one in numbers if one.value in DAYS and not one.money), None)
    day = day_of_month(clause) or (bare if clause.has(Mod.HABIT, Link.FROM) else None)
    if any(not day or one.value not in (day, day - 1) for one in numbers):  # "from the 25th to the 24th"
        return None
    if _is_said_outright(clause):
        return SetPayday(day=day) if day or clause.has(Do.SET) else None
    return SetPayday(day=day) if day and _is_implied(clause) else None


def _is_said_outright(clause: Clause) -> bool:
    is_of_the_month = clause.has(Do.SET, Do.RECORD) and clause.has(PERIOD, Every.MONTH, Figure.MONTHS)
    is_started = is_of_the_month and (clause.has(Mod.STARTS) or (clause.has(INCOME) and clause.has(Link.FROM)))
    return clause.has(Noun.PAYDAY) or is_started


def _is_implied(clause: Clause) -> bool:
    """ "راتبي ينزل يوم 25", "my salary day is the 25th", "خلي الشهر من 25"."""
    is_salary = clause.get(INCOME) == "salary" or clause.has(Did.EARNED, Noun.TURN)
    if is_salary and clause.has(Every.MONTH, Mod.HABIT):
        return True
    days = clause.without(Figure.MONTHS).all(DATE, PERIOD)
    if clause.has(Ask, Did) or not all(is_a_day_of_any_month(clause, word) for word in days):
        return False
    if is_salary:
        return clause.only(INCOME, DATE, Figure.SPAN, Noun.DATE)
    if clause.has(Noun.BUDGET):
        return clause.has(DATE, PERIOD) and clause.only(Noun.BUDGET, Do.CREATE, Mod.STARTS, DATE, PERIOD)
    is_counted_from = clause.has(Do.SET, Do.RECORD) and clause.has(Figure.MONTHS) and not clause.has(Link.TO, Ref.IT)
    return is_counted_from and clause.only(Do.SET, Do.RECORD, Figure.MONTHS, DATE, PERIOD, AMOUNT)
