"""Monthly budgets."""

from ai.intents import Intent
from ai.intents.plans import RemoveBudget, SetBudget, ShowBudgets, WeighPurchase
from ai.parser.clause import Clause
from ai.parser.cues import (
    AMOUNT,
    CATEGORY,
    CATEGORY_NAME,
    DATE,
    DEBTOR,
    INCOME,
    PERIOD,
    RECURRING,
    UNKNOWN,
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
    Ref,
    Who,
)
from ai.parser.frames.budget_changes import adjustment, amendment, move, removal_of_several
from ai.parser.grammar.allowances import NO_CATEGORIES, allowance, budgeted
from ai.parser.grammar.asking import questions_in
from ai.parser.grammar.doubts import is_asked_about, is_order
from ai.parser.grammar.gist import gist
from ai.parser.grammar.mentions import ACCOUNT_WORDS
from ai.parser.marking.words import Word

_SETTING = (Do.SET, Do.CREATE, Do.ADD)
_SIGNS = (Noun.BUDGET, Mod.AT_MOST, Do.ALLOT, Do.KEEP, Do.REMIND, Every.MONTH, Mod.LEFT, Mod.SAFE, Mod.OVER)
_OF_ALL_SPENDING = (Noun.SPENDING, Mod.OVERALL, Every.MONTH, PERIOD, Metric.TOTAL, Noun.DATA)
_DAY_TO_DAY = ("food", "groceries", "transport", "shopping", "entertainment")  # So much "a month" on these is no bill.
_DATED = (DATE, Mod.START, Mod.END, Mod.HABIT, Do.REMIND)
_OF_A_BILL = (*_DATED, Noun.SUBSCRIPTION, Noun.INSTALMENT, Noun.RECURRING, Did, Who.RELATIVE)
_DEEDS = (Did.PAID, Did.BOUGHT, Did.COST, Did.GAVE)
_REACH = 3  # words
_MOST_STRAYS = 3


def budget(clause: Clause) -> Intent | None:
    if not (clause.has(*_SIGNS) or _is_talk_of_budgets(clause) or _is_awaited(clause)):
        return None
    if word := _budget_word(clause):
        return _by_its_name(clause, word)
    if not clause.has(AMOUNT) or clause.has(Mod.SAFE):
        if purchase := _purchase(clause):
            return purchase
        return _what_is_left(clause) or next(filter(None, map(_what_is_left, questions_in(clause))), None)
    if _is_an_alarm(clause):
        return allowance(clause, budgeted(clause))
    told = gist(clause, limit) if (limit := clause.first(Mod.AT_MOST, Do.ALLOT)) else clause
    if _is_a_ceiling(told) or _is_one_more(told):
        return allowance(told, budgeted(told))
    return adjustment(clause)


def change(clause: Clause) -> Intent | tuple[Intent, ...] | None:
    """A whole message: "from 500 to 800" is one budget, "raise it by 200" no correction, and "is now 900" no news."""
    sums = clause.all(AMOUNT)
    if len(sums) > 1:
        is_from_to = len(sums) == 2 and sums[0].follows(Link.FROM) and sums[1].follows(Link.TO)
        return budget(clause) if is_from_to and clause.has(Noun.BUDGET) else None
    if changed := move(clause) or removal_of_several(clause) or amendment(clause):
        return changed
    return budget(clause) if sums and clause.has(Noun.BUDGET, Do.REMIND) else adjustment(clause)


def _budget_word(clause: Clause) -> Word | None:
    """ "Cap" and "سقف" are things too, unless a kind of spending is named."""
    is_of_spending = clause.without(Noun.BUDGET).has(CATEGORY_NAME, Figure.MONTHS, *_OF_ALL_SPENDING)
    return next((word for word in clause.all(Noun.BUDGET) if is_of_spending or not word.has(CATEGORY)), None)


def _is_called_a_limit(clause: Clause, word: Word) -> bool:
    return clause.sentence.at(word.end - 1, "limit_word") is not None


def _by_its_name(clause: Clause, word: Word) -> Intent | None:
    told = gist(clause, word)
    is_lost_in_chatter = told.has(AMOUNT) and _near(told, word).until(AMOUNT).strays > _MOST_STRAYS
    is_a_banks = told.has(Noun.CARD_LIMIT) or (_is_called_a_limit(told, word) and told.has(*ACCOUNT_WORDS, Did.MOVED))
    if is_lost_in_chatter or is_a_banks or _is_someone_elses(told, word):
        return None
    category = budgeted(_near(told, word)) or _own_category(told, word) or _named_aside(clause, word, told)
    if told.has(Do.DELETE, Do.STOP):
        return RemoveBudget(category=category) if is_order(told) else None
    if _is_none(told):
        return RemoveBudget(category=category)
    if not told.has(AMOUNT):
        return _without_amount(told if told.has(Ask, Do) else clause.of([*told, *clause.all(Ask)]), category)
    if _is_a_ceiling(told):
        return allowance(told, category)
    if told.has(Did.PAID, Did.BOUGHT) or _is_spent_from_it(told):
        return None
    if _is_how_it_stands(told):
        return ShowBudgets(category=category)
    weighed = told if told.has(Doubt.CONDITION, Ask.MARK) else _near(told, word)
    return allowance(told, category) if _is_meant(weighed) else None


def _is_spent_from_it(told: Clause) -> bool:
    """As in "taxi 50 from the transport budget"."""
    rest = told.after(told.all(AMOUNT)[0])
    is_from_it = rest.head.has(Link.FROM) and rest.has(Noun.BUDGET)
    return is_from_it and told.until(AMOUNT).has(CATEGORY) and not told.has(Do, Did)


def _is_how_it_stands(told: Clause) -> bool:
    """A sum that is over, left or only asked about sets nothing."""
    is_bare = told.only(Ask.MARK, Ask.WHETHER, Noun.BUDGET, CATEGORY, AMOUNT)
    is_checked = is_bare and told.has(Ask.MARK) and told.until(AMOUNT).has(Noun.BUDGET)
    return told.has(Mod.OVER) or is_checked or (told.has(Mod.LEFT) and not told.has(Do))


def _is_none(told: Clause) -> bool:
    """ "Food budget 0" and "صفر ميزانية الأكل" remove it."""
    is_zero = told.has(AMOUNT) and told.amount is None
    return is_zero and told.only(AMOUNT, Noun.BUDGET, CATEGORY, Do.SET)


def _is_meant(told: Clause) -> bool:
    """Every budget is a plan, so a plan is no doubt here. Weighing one is: "should I…?", "is 800 enough"."""
    is_weighed = told.head.has(Mod.IS) or (told.has(Ask.MARK) and told.has(Doubt.PLAN))
    is_past = told.has(Mod.WAS) and not told.has(Do.SET)
    said = told.of(word for word in told if not word.has(Ask.WHETHER) or word is told.head)  # "900 is my budget"
    return is_order(said.without(Doubt.PLAN)) and not (is_weighed or is_past or told.has(Doubt.REQUEST))


def _is_someone_elses(told: Clause, word: Word) -> bool:
    """As "my friend's budget", "ميزانية اختي" and "Tom has a budget" are."""
    lead = told.before(word)
    owners = [*lead.all(Who, DEBTOR), *([] if word.prefix else told.of([told.beside(word, 1)]).all(Who, DEBTOR))]
    is_owned = any(not owner.via and not owner.has(Link, Ref, CATEGORY, Mod, Ask) for owner in owners)
    is_theirs = any(other.has(Ref.THEM) and not other.has(Ref.IT) for other in lead.until(CATEGORY))
    return (is_owned or is_theirs) and not lead.has(*_SETTING, Do.DELETE, Ref.ME)


def _without_amount(told: Clause, category: str | None) -> Intent | None:
    if (told.has(Ask.HOW) and told.has(*_SETTING)) or told.has(Ask.WHY):
        return None
    is_unwanted = told.has(Do.CANCEL) or (told.has(Doubt.NEGATION) and told.has(Doubt.WISH))
    if is_unwanted and not told.has(Ask, Doubt.PLAN, Do.SHOW, Mod.AT_MOST, *_SETTING) and told.strays < 2:
        return RemoveBudget(category=category)
    is_wanted = told.has(*_SETTING, Mod.NEW) or (told.has(Doubt.WISH) and not told.has(Do.SHOW))
    if is_wanted and is_order(told):
        return SetBudget(category=category)
    return ShowBudgets(category=budgeted(told)) if told.strays < _MOST_STRAYS or told.has(Ask, Mod.LEFT) else None


def _is_a_ceiling(clause: Clause) -> bool:
    """A budget that is not called one: "keep food under 800", "مش عايز اصرف اكتر من 800"."""
    is_spent = any(not word.has(Doubt.PLAN, Mod.HABIT) for word in clause.all(*_DEEDS))
    if is_spent or clause.until(AMOUNT).without(Every).has(DATE) or is_asked_about(clause.without(Ask.WHEN)):
        return False
    if not (clause.has(CATEGORY_NAME, Noun.BUDGET, *_OF_ALL_SPENDING) or _is_a_bare_cap(clause)):
        return False
    if clause.has(Mod.THAN):
        return clause.has(Mod.AT_MOST) and clause.has(Doubt.NEGATION, Do.CANCEL, Do.REMIND)
    is_capped = any(not word.follows(Link.IN, Link.FROM) for word in clause.all(Mod.AT_MOST))  # Max is a shop too.
    is_kept_under = clause.has(Do.KEEP) and clause.via(Link.ON).has(AMOUNT)
    is_watched = clause.has(Do.REMIND) and clause.has(Doubt.CONDITION, Ask.WHEN)
    return is_capped or clause.has(Do.ALLOT) or is_kept_under or is_watched or _is_a_monthly_sum(clause)


def _is_an_alarm(clause: Clause) -> bool:
    """ "Tell me if I spend over 900 on taxis", "نبهني لو عديت 5000"."""
    passing = (Mod.AT_MOST, Mod.OVER)
    is_asked_for = clause.opens_with(Do.REMIND, Do.SHOW) and clause.has(Doubt.CONDITION, Ask.WHEN)
    around = (Do.REMIND, Do.SHOW, Doubt.CONDITION, Ask.WHEN, Did.SPENT, AMOUNT, CATEGORY, *_OF_ALL_SPENDING)
    return bool(is_asked_for) and clause.has(*passing) and clause.only(*passing, *around)


def _is_a_bare_cap(clause: Clause) -> bool:
    """ "Max 500 on coffee" or "max 200 a day", with no word that would make it the haggling over one purchase."""
    is_bare = clause.only(Mod.AT_MOST, AMOUNT, CATEGORY, Every, Doubt.NEGATION, Doubt.WISH, Doubt.PLAN, Did.SPENT)
    return is_bare and clause.has(Mod.AT_MOST) and (clause.has(Every) or clause.via(Link.ON).has(CATEGORY))


def _is_a_monthly_sum(clause: Clause) -> bool:
    """For all spending, or for a kind that is not paid in one go: "800 a month for food"."""
    is_of_several = len({word[CATEGORY] for word in clause.all(CATEGORY)}) > 1
    if not clause.has(Every.MONTH) or clause.has(*_OF_A_BILL, INCOME) or is_of_several:
        return False
    if not clause.has(CATEGORY_NAME):
        return clause.has(Noun.SPENDING, Mod.OVERALL) and clause.only(Noun.SPENDING, Mod.OVERALL, Every, AMOUNT, Do.SET)
    return clause.get(CATEGORY_NAME) in _DAY_TO_DAY and clause.strays <= (2 if clause.has(Do, Mod.NEW) else 1)


def _is_one_more(clause: Clause) -> bool:
    """An "and 2,500 for transport" that follows a budget, or the question for one."""
    is_joined = clause.head.opens_a_piece or clause.has(Ref.AGAIN, Ref.SAME, Every.MONTH)
    is_bare = clause.has(CATEGORY_NAME) and clause.only(CATEGORY_NAME, AMOUNT, Every, Do)
    return is_bare and (_is_awaited(clause) or (isinstance(clause.context.dialogue.last, SetBudget) and is_joined))


def _is_awaited(clause: Clause) -> bool:
    question = clause.context.dialogue.question
    return question is not None and isinstance(question.intent, SetBudget) and question.intent.category is None


def _what_is_left(clause: Clause) -> ShowBudgets | None:
    """ "How much can I spend today?", "can I afford it?" and "فاضل كام للأكل" need no word for a budget."""
    if clause.strays >= _MOST_STRAYS or (clause.has(AMOUNT) and (clause.has(Did) or not clause.has(Ask))):
        return None
    if clause.has(INCOME) and not clause.has(CATEGORY):  # What is left of a salary is no budget's.
        return None
    if clause.has(Mod.SAFE):
        is_asked = (clause.has(Ask) or not clause.has(Ref.THEM, Who, DEBTOR)) and not clause.has(Mod.HAS)
    elif clause.has(CATEGORY_NAME, CATEGORY):
        is_of_one = clause.has(Mod.LEFT, Mod.OVER) or (_is_talk_of_budgets(clause) and clause.has(Mod.HAS, Do.ALLOT))
        is_asked = is_of_one and clause.has(Ask, Do.SHOW) and not clause.has(RECURRING, Noun.INSTALMENT)
    elif clause.has(Mod.OVER):
        is_asked = clause.has(Ask) and clause.only(Mod.OVER, Ask, PERIOD)
    else:
        is_of_the_month = _is_talk_of_budgets(clause) or clause.has(Doubt.PLAN, Noun.SPENDING)
        around = (Mod.LEFT, Ask, Every, PERIOD, Mod.HAS, Doubt.PLAN, Noun.SPENDING)
        is_asked = is_of_the_month and clause.has(Mod.LEFT) and clause.only(*around) and not clause.has(Ask.WHO)
    return ShowBudgets(category=None if clause.has(AMOUNT) else budgeted(clause)) if is_asked else None


def _purchase(clause: Clause) -> WeighPurchase | None:
    """ "Can I afford a washer for 900?", or "can I afford it?" of what the last message only had in mind."""
    if not clause.has(Mod.SAFE) or clause.has(Ask.HOW_MUCH) or not _what_is_left(clause):
        return None
    if clause.has(Ref.IT) and not clause.has(AMOUNT) and (earlier := clause.previous()).has(Doubt):
        clause = earlier
    amount = clause.amount
    return WeighPurchase(amount=amount, currency=clause.currency, category=budgeted(clause)) if amount else None


def _is_talk_of_budgets(clause: Clause) -> bool:
    return isinstance(clause.context.dialogue.last, SetBudget | ShowBudgets)


def _own_category(told: Clause, word: Word) -> str | None:
    """An unknown word that it is for is a new category, and must not pass for all spending."""
    unknown = told.after(word).all(UNKNOWN)
    named = [other for other in unknown if other.follows(Link.FOR) or other.prefix.endswith(("ال", "لل"))]
    lead = told.before(word).without(Link.THE, Do)
    is_a_plural = len(lead) == lead.strays == 1 and lead.text.endswith("s")  # "pets budget", but not "tight budget"
    return None if told.has(*_OF_ALL_SPENDING) else told.of(named[:1]).name or (lead.text if is_a_plural else None)


def _near(told: Clause, word: Word) -> Clause:
    """Without a story that runs on into it with no pause."""
    first = min(word.index, (told.first(AMOUNT) or word).index)
    return told.of(other for other in told if other.index >= first - _REACH)


def _named_aside(clause: Clause, word: Word, told: Clause) -> str | None:
    """In "too many taxis, set a budget of 500", only the story says what for."""
    is_overall = _near(told, word).without(Every).has(Ref.ALL, *_OF_ALL_SPENDING)
    return None if is_overall else clause.before(word).without(INCOME, *NO_CATEGORIES).get(CATEGORY_NAME)
