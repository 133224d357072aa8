"""Monthly budgets, and the day on which the month starts."""

from ai.intents import Intent
from ai.intents.plans import RemoveBudget, SetBudget, SetPayday, ShowBudgets
from ai.parser.clause import Clause
from ai.parser.cues import (
    AMOUNT,
    CATEGORY,
    CATEGORY_NAME,
    INCOME,
    PERIOD,
    Ask,
    Did,
    Do,
    Doubt,
    Every,
    Link,
    Metric,
    Mod,
    Noun,
    Ref,
)
from ai.parser.doubts import is_order
from ai.parser.schedules import day_of_month


def budget(clause: Clause) -> Intent | None:
    is_ceiling = clause.has(Mod.AT_MOST) and clause.has(AMOUNT) and clause.has(Every.MONTH, PERIOD)
    if not (clause.has(Noun.BUDGET) or is_ceiling or _is_one_more(clause)):
        return _what_is_left(clause)
    if clause.strays > 3 or (clause.has(Did.PAID, Did.BOUGHT) and clause.has(AMOUNT) and not is_ceiling):
        return None
    if clause.has(Do.DELETE, Do.STOP) and is_order(clause):
        return RemoveBudget(category=_category(clause))
    if clause.has(AMOUNT):
        amounts = clause.of(word for word in clause if not (word.has(AMOUNT) and word.follows(Link.FROM)))
        is_set = (is_order(clause) or is_ceiling) and amounts.amount and not clause.has(Doubt.REQUEST, Noun.CARD_LIMIT)
        return (
            SetBudget(category=_category(clause), amount=amounts.amount, currency=clause.currency) if is_set else None
        )
    if (clause.has(Ask.HOW) and clause.has(Do.SET, Do.CREATE, Do.ADD)) or clause.has(Noun.CARD_LIMIT, Ask.WHY):
        return None
    is_wanted = clause.has(Do.SET, Do.CREATE, Do.ADD, Mod.NEW) or (clause.has(Doubt.WISH) and not clause.has(Do.SHOW))
    if is_wanted and is_order(clause):
        return SetBudget(category=_category(clause))
    return ShowBudgets(category=_category(clause)) if clause.strays < 3 else None


def payday(clause: Clause) -> SetPayday | None:
    """Said outright, or as the day on which the salary comes, with no amount."""
    day = day_of_month(clause)
    is_paid_then = clause.has(Do.SET) and clause.has(PERIOD, Every.MONTH) and clause.has(Mod.STARTS)
    is_salary = clause.get(INCOME) == "salary" or clause.has(Did.EARNED, Noun.TURN)
    is_habit = clause.has(Every.MONTH, Mod.HABIT) and is_salary and day is not None and not clause.has(Noun.GAMIYA)
    sums = [word for word in clause.all(AMOUNT) if word[AMOUNT].value != day]
    if not (clause.has(Noun.PAYDAY) or is_paid_then or is_habit) or sums or clause.has(Ask.WHEN, Ask.WHAT, Ask.HOW):
        return None
    return SetPayday(day=day) if day or clause.has(Do.SET) else None


def _is_one_more(clause: Clause) -> bool:
    """An "and 2,500 for transport" that follows a budget."""
    is_joined = clause.head.opens_a_piece or clause.has(Ref.AGAIN, Every.MONTH)
    is_bare = clause.has(CATEGORY_NAME) and clause.has(AMOUNT) and clause.only(CATEGORY_NAME, AMOUNT, Every, Do)
    return isinstance(clause.context.dialogue.last, SetBudget) and is_joined and is_bare


def _what_is_left(clause: Clause) -> ShowBudgets | None:
    """ "How much can I spend today?" and "فاضل كام للأكل" need no word for a budget."""
    is_left = clause.has(Mod.LEFT) and clause.has(CATEGORY_NAME, CATEGORY) and clause.has(Ask, Do.SHOW)
    is_last = isinstance(clause.context.dialogue.last, SetBudget | ShowBudgets) and clause.only(Mod.LEFT, Ask, Every)
    if (
        (clause.has(Mod.SAFE) or is_left or (is_last and clause.has(Mod.LEFT)))
        and not clause.has(AMOUNT)
        and clause.strays < 3
    ):
        return ShowBudgets(category=_category(clause))
    return None


def _category(clause: Clause) -> str | None:
    things = clause.without(Noun.SPENDING, Noun.BUDGET, Metric, Mod.OVERALL, PERIOD, Every, Do, Did, Doubt.WISH, Ref)
    things = (
        things.of(word for word in things if not word.follows(Link.OF)) if len(things.all(CATEGORY)) > 1 else things
    )
    return things.get(CATEGORY_NAME) or things.get(CATEGORY)
