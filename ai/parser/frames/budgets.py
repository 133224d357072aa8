"""Monthly budgets."""

from decimal import Decimal

from ai.intents import Intent
from ai.intents.plans import RemoveBudget, SetBudget, ShowBudgets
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
from ai.parser.grammar.asking import questions_in
from ai.parser.grammar.doubts import is_asked_about, is_order
from ai.parser.grammar.gist import gist
from ai.parser.grammar.mentions import ACCOUNT_WORDS
from ai.parser.marking.words import Word

_SETTING = (Do.SET, Do.CREATE, Do.ADD)
_SIGNS = (Noun.BUDGET, Mod.AT_MOST, Do.ALLOT, Do.KEEP, Do.REMIND, Every.MONTH, Mod.LEFT, Mod.SAFE, Mod.OVER)
_OF_ALL_SPENDING = (Noun.SPENDING, Mod.OVERALL, Every.MONTH, PERIOD, Metric.TOTAL, Noun.DATA)
_NO_CATEGORIES = (Noun.SPENDING, Noun.BUDGET, Metric, Mod.OVERALL, Mod.AT_MOST, PERIOD, Every, Do, Did, Doubt.WISH, Ref)
_DAY_TO_DAY = ("food", "groceries", "transport", "shopping", "entertainment")  # So much "a month" on these is no bill.
_DATED = (DATE, Mod.START, Mod.END, Mod.HABIT, Do.REMIND)
_OF_A_BILL = (*_DATED, Noun.SUBSCRIPTION, Noun.INSTALMENT, Noun.RECURRING, Did, Who.RELATIVE)
_OTHER_BUSINESS = (Did.PAID, Did.BOUGHT, Did.LENT, Did.BORROWED, Noun.BUDGET, *ACCOUNT_WORDS)
_UP_TO = (Link.TO, Link.ON, Link.BY, Mod.IS)
_REACH = 3  # words
_MOST_STRAYS = 3


def budget(clause: Clause) -> Intent | None:
    if not (clause.has(*_SIGNS) or _is_talk_of_budgets(clause)):
        return None
    if word := _budget_word(clause):
        return _by_its_name(clause, word)
    if not clause.has(AMOUNT) or clause.has(Mod.SAFE):
        return _what_is_left(clause) or next(filter(None, map(_what_is_left, questions_in(clause))), None)
    told = gist(clause, limit) if (limit := clause.first(Mod.AT_MOST, Do.ALLOT)) else clause
    if _is_a_ceiling(told) or _is_one_more(told):
        return _set(told, _category(told))
    return _adjustment(clause)


def change(clause: Clause) -> Intent | None:
    """A whole message: "from 500 to 800" is one budget, "raise it by 200" no correction, and "is now 900" no news."""
    sums = clause.all(AMOUNT)
    if len(sums) == 2 and sums[0].follows(Link.FROM) and sums[1].follows(Link.TO) and clause.has(Noun.BUDGET):
        return budget(clause)
    if len(sums) != 1:
        return None
    return budget(clause) if clause.has(Noun.BUDGET, Do.REMIND) else _adjustment(clause)


def _budget_word(clause: Clause) -> Word | None:
    """ "Cap" and "سقف" are things too, unless a kind of spending is named."""
    is_of_spending = clause.without(Noun.BUDGET).has(CATEGORY_NAME, Figure.MONTHS, *_OF_ALL_SPENDING)
    return next((word for word in clause.all(Noun.BUDGET) if is_of_spending or not word.has(CATEGORY)), None)


def _by_its_name(clause: Clause, word: Word) -> Intent | None:
    told = gist(clause, word)
    is_lost_in_chatter = told.has(AMOUNT) and _near(told, word).until(AMOUNT).strays > _MOST_STRAYS
    if is_lost_in_chatter or told.has(Noun.CARD_LIMIT) or _is_someone_elses(told, word):
        return None
    category = _category(_near(told, word)) or _own_category(told, word) or _named_aside(clause, word, told)
    if told.has(Do.DELETE, Do.STOP):
        return RemoveBudget(category=category) if is_order(told) else None
    if not told.has(AMOUNT):
        return _without_amount(told if told.has(Ask, Do) else clause.of([*told, *clause.all(Ask)]), category)
    if _is_a_ceiling(told):
        return _set(told, category)
    if told.has(Did.PAID, Did.BOUGHT):
        return None
    if told.has(Mod.OVER):
        return ShowBudgets(category=category)
    return (
        _set(told, category) if _is_meant(told if told.has(Doubt.CONDITION, Ask.MARK) else _near(told, word)) else None
    )


def _set(told: Clause, category: str | None) -> SetBudget | None:
    if change := _step(told):
        return SetBudget(category=category, change=change, currency=told.currency)
    sums = told.all(AMOUNT)
    amount = told.of(sums[-1:] if sums[0].follows(Link.FROM) else sums).amount
    return SetBudget(category=category, amount=amount, currency=told.currency) if amount else None


def _step(told: Clause) -> Decimal | None:
    """The 200 of "raise it by 200" and "add 200 to the budget", and below zero, of "take 200 off"."""
    amount, *others = told.all(AMOUNT)
    verb = told.before(amount).first(Do.RAISE, Do.LOWER, Do.SUBTRACT, Do.ADD, Did.GOT)
    if verb is None or others or amount.follows(Link.TO) or told.after(verb).has(Do.SET, Mod.IS):
        return None
    rest = told.after(amount)
    is_onto_it = rest.has(Noun.BUDGET, Ref.IT) and rest.head.has(Link.TO, Link.ON, Link.FROM)
    is_moved = verb.has(Do.RAISE, Do.LOWER) and (amount.follows(Link.BY) or verb.has(Do.ADD))
    if not (is_onto_it or is_moved or verb.has(Do.SUBTRACT)):
        return None
    return -amount[AMOUNT].value if verb.has(Do.LOWER, Do.SUBTRACT, Did.GOT) else amount[AMOUNT].value


def _adjustment(clause: Clause) -> SetBudget | None:
    """Right after a budget, a sum that "it" is made, raised or moved to, whatever the verb and the chatter."""
    last, amount = clause.context.dialogue.last, clause.first(AMOUNT)
    if amount is None or not isinstance(last, SetBudget | ShowBudgets) or clause.has(Doubt.CONDITION, Ask.MARK):
        return None
    before = (word for word in clause.before(amount) if word.has(Ref) or not word.has(*_UP_TO))
    lead = clause.of(list(before)[-2:])
    verb = next((word for word in lead if _is_said_of_it(lead, word)), None)
    if verb is None or clause.piece(amount).has(*_OTHER_BUSINESS):
        return None
    return _set(clause.of([verb, *clause.between(verb, amount), amount]), last.category)


def _is_said_of_it(lead: Clause, word: Word) -> bool:
    """As "raise it", "خليها", "revise the same to" and "طلعها ل" are."""
    following, rest = lead.beside(word, 1), lead.after(word)
    is_linked = following.has(*_UP_TO) or (following.has(AMOUNT) and following.follows(Link.TO))
    is_it = word.has(Ref.IT, Ref.SAME) or lead.sentence.text(word.start).endswith("ها")
    if word.has(Do.RAISE, Do.LOWER, Do.SUBTRACT):
        return rest.only() and (is_it or is_linked or bool(rest) or word.has(Do.ADD, Do.SUBTRACT))
    return is_it and not rest and (is_linked or word.has(Do.SET, Do.CREATE))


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
    return ShowBudgets(category=_category(told)) if told.strays < _MOST_STRAYS or told.has(Ask, Mod.LEFT) else None


def _is_a_ceiling(clause: Clause) -> bool:
    """A budget that is not called one: "keep food under 800", "مش عايز اصرف اكتر من 800"."""
    if not clause.has(CATEGORY_NAME, Noun.BUDGET, *_OF_ALL_SPENDING) or is_asked_about(clause.without(Ask.WHEN)):
        return False
    deeds = clause.all(Did.PAID, Did.BOUGHT, Did.COST, Did.GAVE)
    if any(not word.has(Doubt.PLAN, Mod.HABIT) for word in deeds) or clause.until(AMOUNT).has(DATE):
        return False
    if clause.has(Mod.THAN):
        return clause.has(Mod.AT_MOST) and clause.has(Doubt.NEGATION, Do.CANCEL, Do.REMIND)
    is_capped = any(not word.follows(Link.IN, Link.FROM) for word in clause.all(Mod.AT_MOST))  # Max is a shop too.
    is_kept_under = clause.has(Do.KEEP) and clause.via(Link.ON).has(AMOUNT)
    is_watched = clause.has(Do.REMIND) and clause.has(Doubt.CONDITION, Ask.WHEN)
    return is_capped or clause.has(Do.ALLOT) or is_kept_under or is_watched or _is_a_monthly_sum(clause)


def _is_a_monthly_sum(clause: Clause) -> bool:
    """For all spending, or for a kind that is not paid in one go: "800 a month for food"."""
    if (
        not clause.has(Every.MONTH)
        or clause.has(*_OF_A_BILL)
        or clause.has(INCOME)
        or len({word[CATEGORY] for word in clause.all(CATEGORY)}) > 1
    ):
        return False
    if not clause.has(CATEGORY_NAME):
        return clause.has(Noun.SPENDING, Mod.OVERALL) and clause.only(Noun.SPENDING, Mod.OVERALL, Every, AMOUNT, Do.SET)
    return clause.get(CATEGORY_NAME) in _DAY_TO_DAY and clause.strays <= (2 if clause.has(Do, Mod.NEW) else 1)


def _is_one_more(clause: Clause) -> bool:
    """An "and 2,500 for transport" that follows a budget."""
    is_joined = clause.head.opens_a_piece or clause.has(Ref.AGAIN, Ref.SAME, Every.MONTH)
    is_bare = clause.has(CATEGORY_NAME) and clause.only(CATEGORY_NAME, AMOUNT, Every, Do)
    return isinstance(clause.context.dialogue.last, SetBudget) and is_joined and is_bare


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
    else:
        is_of_the_month = _is_talk_of_budgets(clause) or clause.has(Doubt.PLAN, Noun.SPENDING)
        around = (Mod.LEFT, Ask, Every, PERIOD, Mod.HAS, Doubt.PLAN, Noun.SPENDING)
        is_asked = is_of_the_month and clause.has(Mod.LEFT) and clause.only(*around) and not clause.has(Ask.WHO)
    return ShowBudgets(category=None if clause.has(AMOUNT) else _category(clause)) if is_asked else None


def _is_talk_of_budgets(clause: Clause) -> bool:
    return isinstance(clause.context.dialogue.last, SetBudget | ShowBudgets)


def _category(clause: Clause) -> str | None:
    """A category's own name counts before a thing's."""
    things = clause.without(*_NO_CATEGORIES)
    if len(things.all(CATEGORY)) > 1:
        things = things.of(word for word in things if not _qualifies(things, word)) or things
    return things.get(CATEGORY_NAME) or things.get(CATEGORY)


def _qualifies(clause: Clause, word: Word) -> bool:
    """As the house does in "مقاضي البيت"."""
    return word.follows(Link.OF) or (word.prefix == "ال" and clause.beside(word, -1).has(CATEGORY, UNKNOWN))


def _own_category(told: Clause, word: Word) -> str | None:
    """An unknown word that it is for is a new category, and must not pass for all spending."""
    unknown = told.after(word).all(UNKNOWN)
    named = [other for other in unknown if other.follows(Link.FOR) or other.prefix.endswith(("ال", "لل"))]
    return None if told.has(*_OF_ALL_SPENDING) else told.of(named[:1]).name


def _near(told: Clause, word: Word) -> Clause:
    """Without a story that runs on into it with no pause."""
    first = min(word.index, (told.first(AMOUNT) or word).index)
    return told.of(other for other in told if other.index >= first - _REACH)


def _named_aside(clause: Clause, word: Word, told: Clause) -> str | None:
    """In "too many taxis, set a budget of 500", only the story says what for."""
    is_overall = _near(told, word).without(Every).has(Ref.ALL, *_OF_ALL_SPENDING)
    return None if is_overall else clause.before(word).without(INCOME, *_NO_CATEGORIES).get(CATEGORY_NAME)
