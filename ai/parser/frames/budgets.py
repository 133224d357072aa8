"""Monthly budgets, and the day on which the month starts."""

from ai.intents import Intent
from ai.intents.plans import RemoveBudget, SetBudget, SetPayday, ShowBudgets
from ai.parser.clause import Clause
from ai.parser.cues import (
    AMOUNT,
    CATEGORY,
    CATEGORY_NAME,
    DATE,
    DEBTOR,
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
    Metric,
    Mod,
    Noun,
    Pause,
    Ref,
    Who,
)
from ai.parser.doubts import is_asked_about, is_order
from ai.parser.schedules import DAYS, day_of_month, is_a_day_of_any_month
from ai.parser.words import NOTHING

_SETTING = (Do.SET, Do.CREATE, Do.ADD)
_MOST_STRAYS = 3


def budget(clause: Clause) -> Intent | None:
    clause = _without_preamble(clause)
    is_ceiling = _is_a_ceiling(clause)
    if not (clause.has(Noun.BUDGET) or is_ceiling or _is_one_more(clause)):
        return (
            ShowBudgets(category=None if clause.has(AMOUNT) else _category(clause))
            if _asks_what_is_left(clause)
            else None
        )
    is_spent = clause.has(Did.PAID, Did.BOUGHT) and clause.has(AMOUNT) and not is_ceiling
    if is_spent or clause.strays > _MOST_STRAYS or clause.has(Noun.CARD_LIMIT):
        return None
    if clause.has(Do.DELETE, Do.STOP) and is_order(clause):
        return RemoveBudget(category=_category(clause))
    if not clause.has(AMOUNT):
        return _without_amount(clause)
    sums = clause.of(word for word in clause if not (word.has(AMOUNT) and word.follows(Link.FROM)))
    is_meant = is_ceiling or is_order(clause.without(Doubt.PLAN))  # Every budget is a plan.
    is_weighed = clause.head.has(Mod.IS) and clause.has(Ask.MARK)  # "Is 800 a good budget?"
    is_set = is_meant and sums.amount and not is_weighed and not clause.has(Doubt.REQUEST)
    return SetBudget(category=_category(clause), amount=sums.amount, currency=clause.currency) if is_set else None


def change(clause: Clause) -> Intent | None:
    """ "From 500 to 800" is one budget, though it has two sums."""
    sums = clause.all(AMOUNT)
    is_changed = len(sums) == 2 and sums[0].follows(Link.FROM) and sums[1].follows(Link.TO)
    return budget(clause) if is_changed and clause.has(Noun.BUDGET) else None


def payday(clause: Clause) -> SetPayday | None:
    """Said outright, or as the day on which the salary comes, with no amount."""
    sums = [word[NUMBER] for word in clause.without(DATE, ORDINAL, Ref).all(NUMBER)]
    bare = next((int(one.value) for one in sums if one.value in DAYS and not one.money), None)
    day = day_of_month(clause) or (bare if clause.has(Mod.HABIT, Link.FROM) else None)
    if any(one.value != day for one in sums) or clause.has(Ask.WHEN, Ask.WHAT, Ask.HOW, Noun.GAMIYA, Noun.INSTALMENT):
        return None
    is_said = clause.has(Noun.PAYDAY) or (
        clause.has(Do.SET) and clause.has(PERIOD, Every.MONTH) and clause.has(Mod.STARTS)
    )
    if is_said:
        return SetPayday(day=day) if day or clause.has(Do.SET) else None
    return SetPayday(day=day) if day and _implies_payday(clause) else None


def _implies_payday(clause: Clause) -> bool:
    """ "راتبي ينزل يوم 25", "my salary day is the 25th", "خلي الشهر من 25"."""
    is_salary = clause.get(INCOME) == "salary" or clause.has(Did.EARNED, Noun.TURN)
    if is_salary and clause.has(Every.MONTH, Mod.HABIT):
        return True
    if not all(
        is_a_day_of_any_month(clause, word) for word in clause.without(Figure.MONTHS).all(DATE, PERIOD)
    ) or clause.has(Ask, Did):
        return False
    if is_salary:
        return clause.only(INCOME, DATE, Figure.SPAN, Noun.DATE)
    is_counted_from = clause.has(Do.SET, Do.RECORD) and clause.has(Figure.MONTHS) and not clause.has(Link.TO, Ref.IT)
    return is_counted_from and clause.only(Do.SET, Do.RECORD, Figure.MONTHS, DATE, PERIOD, AMOUNT)


def _without_preamble(clause: Clause) -> Clause:
    """ "I must stop taking cabs, transport budget 3000" is its last part alone."""
    amount = clause.first(AMOUNT)
    opening = clause.piece(amount).head if amount else NOTHING
    rest = clause.after(opening)
    is_whole = rest.has(Noun.BUDGET) and rest.has(CATEGORY, CATEGORY_NAME, Mod.OVERALL, Every.MONTH, Metric.TOTAL)
    is_named_before = not rest.has(CATEGORY, CATEGORY_NAME) and clause.has(CATEGORY_NAME)
    return (
        rest if opening.has(Pause) and is_whole and not is_named_before and not clause.has(Doubt.CONDITION) else clause
    )


def _without_amount(clause: Clause) -> Intent | None:
    if (clause.has(Ask.HOW) and clause.has(*_SETTING)) or clause.has(Ask.WHY):
        return None
    is_unwanted = clause.has(Do.CANCEL) or (clause.has(Doubt.NEGATION) and clause.has(Doubt.WISH))
    if is_unwanted and not clause.has(Ask, Doubt.PLAN, Do.SHOW, Mod.AT_MOST, *_SETTING) and clause.strays < 2:
        return RemoveBudget(category=_category(clause))
    is_wanted = clause.has(*_SETTING, Mod.NEW) or (clause.has(Doubt.WISH) and not clause.has(Do.SHOW))
    if is_wanted and is_order(clause):
        return SetBudget(category=_category(clause))
    return ShowBudgets(category=_category(clause)) if clause.strays < _MOST_STRAYS else None


def _is_a_ceiling(clause: Clause) -> bool:
    """A budget that is not called one: "keep food under 800", "مش عايز اصرف اكتر من 800"."""
    amount = clause.first(AMOUNT)
    if amount is None or not clause.has(CATEGORY_NAME, Noun.SPENDING, Noun.BUDGET, Every.MONTH, PERIOD, Mod.OVERALL):
        return False
    if is_asked_about(clause) or any(not word.has(Doubt.PLAN) for word in clause.all(Did.PAID, Did.BOUGHT, Did.COST)):
        return False
    if clause.has(Mod.THAN):
        return clause.has(Mod.AT_MOST) and clause.has(Doubt.NEGATION, Do.CANCEL, Do.REMIND)
    is_kept_under = clause.has(Do.KEEP) and amount.follows(Link.ON)
    is_watched = clause.has(Do.REMIND) and clause.has(Doubt.CONDITION)
    is_for_all = clause.has(Every.MONTH) and clause.only(Noun.SPENDING, Mod.OVERALL, Every.MONTH, AMOUNT, Do.SET)
    is_for_all = is_for_all and clause.has(Noun.SPENDING, Mod.OVERALL)
    is_capped = any(not word.follows(Link.IN, Link.FROM) for word in clause.all(Mod.AT_MOST))  # Max is a shop too.
    return is_capped or clause.has(Do.ALLOT) or is_kept_under or is_watched or is_for_all


def _is_one_more(clause: Clause) -> bool:
    """An "and 2,500 for transport" that follows a budget."""
    is_joined = clause.head.opens_a_piece or clause.has(Ref.AGAIN, Every.MONTH)
    is_bare = clause.has(CATEGORY_NAME) and clause.has(AMOUNT) and clause.only(CATEGORY_NAME, AMOUNT, Every, Do)
    return isinstance(clause.context.dialogue.last, SetBudget) and is_joined and is_bare


def _asks_what_is_left(clause: Clause) -> bool:
    """ "How much can I spend today?", "can I afford it?" and "فاضل كام للأكل" need no word for a budget."""
    if clause.strays >= _MOST_STRAYS or (clause.has(AMOUNT) and (clause.has(Did) or not clause.has(Ask))):
        return False
    if clause.has(Mod.SAFE):
        return clause.has(Ask) or not clause.has(Ref.THEM, Who, DEBTOR)
    is_of_a_category = clause.has(CATEGORY_NAME, CATEGORY) and clause.has(Ask, Do.SHOW)
    is_last = isinstance(clause.context.dialogue.last, SetBudget | ShowBudgets) and clause.only(Mod.LEFT, Ask, Every)
    return clause.has(Mod.LEFT) and not clause.has(AMOUNT) and (is_of_a_category or is_last)


def _category(clause: Clause) -> str | None:
    things = clause.without(Noun.SPENDING, Noun.BUDGET, Metric, Mod.OVERALL, PERIOD, Every, Do, Did, Doubt.WISH, Ref)
    things = (
        things.of(word for word in things if not word.follows(Link.OF)) if len(things.all(CATEGORY)) > 1 else things
    )
    return things.get(CATEGORY_NAME) or things.get(CATEGORY)
