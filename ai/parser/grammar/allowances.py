"""A budget's particulars: what it is for, its sum a month, and by how much that changes."""

from decimal import Decimal
from fractions import Fraction

from ai.intents.plans import SetBudget
from ai.parser.clause import Clause
from ai.parser.cues import (
    AMOUNT,
    CATEGORY,
    CATEGORY_NAME,
    PERIOD,
    UNKNOWN,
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
from ai.parser.marking.words import Word

NO_CATEGORIES = (Noun.SPENDING, Noun.BUDGET, Metric, Mod.OVERALL, Mod.AT_MOST, PERIOD, Every, Do, Did, Doubt.WISH, Ref)
STEPPING = (Do.RAISE, Do.LOWER, Do.SUBTRACT)

_MONTH = 30  # days
_DAYS_IN = {
    Every.DAY: 1,
    Every.WEEK: 7,
    Every.FORTNIGHT: 14,
    Every.MONTH: _MONTH,
    Every.TWO_MONTHS: 2 * _MONTH,
    Every.QUARTER: 3 * _MONTH,
    Every.HALF_YEAR: 6 * _MONTH,
    Every.YEAR: 12 * _MONTH,
}


def allowance(told: Clause, category: str | None) -> SetBudget | None:
    """The budget that a clause with a sum sets, raises or lowers."""
    if change := _step(told):
        return SetBudget(category=category, change=monthly(change, told), currency=told.currency)
    sums = told.all(AMOUNT)
    amount = told.of(sums[-1:] if sums[0].follows(Link.FROM) else sums).amount
    return SetBudget(category=category, amount=monthly(amount, told), currency=told.currency) if amount else None


def monthly(amount: Decimal, told: Clause) -> Decimal:
    """Budgets are monthly, so "500 a week" is what that comes to in 30 days, in whole units."""
    days = _days(told)
    return amount if days == _MONTH else Decimal(round(Fraction(amount) * _MONTH / days)) or amount


def budgeted(clause: Clause) -> str | None:
    """The category. Its own name counts before a thing's."""
    things = clause.of(word for word in clause.without(*NO_CATEGORIES) if not _is_the_household(clause, word))
    if len(things.all(CATEGORY)) > 1:
        things = things.of(word for word in things if not _qualifies(things, word)) or things
    return things.get(CATEGORY_NAME) or things.get(CATEGORY)


def _days(told: Clause) -> int:
    """How long the sum is to last."""
    if every := told.of(word for word in told.all(Every) if not _describes_a_thing(told, word)).cue(Every):
        return _MONTH if told.has(Every.MONTH) else _DAYS_IN[every]
    periods = (word for word in told.all(PERIOD) if not word.has(CATEGORY) and _is_what_it_is_for(told, word))
    days = next((word[PERIOD].days for word in periods), _MONTH)
    if days >= _DAYS_IN[Every.YEAR]:
        return _DAYS_IN[Every.YEAR]
    return days if days <= _DAYS_IN[Every.WEEK] else _MONTH


def _describes_a_thing(told: Clause, rhythm: Word) -> bool:
    """As in "900 for my daily lunches" and "المصاريف اليومية"."""
    is_an_adjective = rhythm.has(Mod.ADJECTIVE) and told.beside(rhythm, 1).has(CATEGORY, Noun.SPENDING)
    is_of_spending = rhythm.prefix == "ال" and told.beside(rhythm, -1).has(Noun.SPENDING)
    return is_of_spending or (is_an_adjective and not told.after(rhythm).has(Noun.BUDGET))


def _is_what_it_is_for(told: Clause, period: Word) -> bool:
    """As in "ميزانية الأسبوع" and "900 for this week", and not in "from today"."""
    is_inside = told.before(period).has(Noun.BUDGET) and told.after(period).has(AMOUNT)
    is_a_start = told.sentence.at(period.start, "link", ("from",)) or told.sentence.at(period.start, "mod", ("starts",))
    return bool(told.sentence.at(period.start, "link", ("for",))) or (is_inside and not is_a_start)


def _step(told: Clause) -> Decimal | None:
    """The 200 of "raise it by 200" and "add 200 to the budget", and below zero, of "take 200 off"."""
    amount, *others = told.all(AMOUNT)
    verb = told.before(amount).first(*STEPPING, Do.ADD, Did.GOT)
    if verb is None or others or amount.follows(Link.TO) or told.after(verb).has(Do.SET, Mod.IS):
        return None
    rest = told.after(amount)
    is_onto_it = rest.has(Noun.BUDGET, Ref.IT) and rest.head.has(Link.TO, Link.ON, Link.FROM)
    if not (is_onto_it or rest.head.has(Link.OFF) or verb.has(*STEPPING)):
        return None
    return -amount[AMOUNT].value if verb.has(Do.LOWER, Do.SUBTRACT, Did.GOT) else amount[AMOUNT].value


def _is_the_household(clause: Clause, word: Word) -> bool:
    """All of it, and not its housing: "the whole household", "مصاريف البيت كلها"."""
    is_whole = any(clause.beside(word, step).has(Ref.ALL) for step in (-1, 1))
    return is_whole and clause.of([word]).says("household")


def _qualifies(clause: Clause, word: Word) -> bool:
    """As the house does in "مقاضي البيت"."""
    return word.follows(Link.OF) or (word.prefix == "ال" and clause.beside(word, -1).has(CATEGORY, UNKNOWN))
