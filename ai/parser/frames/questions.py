"""Whether a message is a question about the books, or asks for a chart."""

from typing import Literal

from ai.intents.questions import Query, ShowChart
from ai.parser.clause import Clause
from ai.parser.cues import (
    AMOUNT,
    CATEGORY,
    CATEGORY_NAME,
    CURRENCY,
    INCOME,
    NUMBER,
    PERIOD,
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
    Pause,
    Ref,
)
from ai.parser.grammar.filters import read_filters
from ai.parser.grammar.mentions import ACCOUNT_WORDS
from ai.parser.grammar.queries import (
    EARNING,
    MOVING,
    RECORDS,
    SPENDING,
    Subject,
    changed,
    is_a_limit,
    measure,
    past_periods,
    query_of,
    subject,
)

_ANYTHING = (*RECORDS, Noun.SPENDING, Noun.SOMETHING, Noun.DATA)


def query(clause: Clause) -> Query | tuple[Query, ...] | None:
    filters, clause = read_filters(_without_lead_in(clause))
    is_sifted = filters and clause.has(*_ANYTHING, Ask.HOW_MUCH) and clause.only(*_ANYTHING, PERIOD, Ask, Do.SHOW)
    if not (is_sifted or _is_a_query(clause)):
        return None
    asked = changed(query_of(clause), **filters)
    if "above" in filters and not measure(clause):
        asked = asked.model_copy(update={"measure": "list"})
    return tuple(changed(asked, **one) for one in _several_subjects(clause)) or asked


def _several_subjects(clause: Clause) -> list[Subject]:
    """Each has an answer of its own: "on food and transport", "taxis vs the metro"."""
    things = clause.without(PERIOD, Did, *ACCOUNT_WORDS).all(CATEGORY)
    links = (clause.beside(word, -1) for word in things[1:])
    is_a_list = all(
        word.opens_a_piece or link.has(Link.AND, Link.OR, Pause.COMMA, Do.COMPARE)
        for word, link in zip(things[1:], links, strict=True)
    )
    subjects = [subject(clause.of([word])) for word in things] if is_a_list else []
    return subjects if len({str(one) for one in subjects}) > 1 and all(subjects) else []


def _without_lead_in(clause: Clause) -> Clause:
    """Less a sentence before a question that has a subject of its own: "pay's gone, what was my biggest expense"."""
    asking = clause.first(Ask.HOW_MUCH, Ask.WHAT)
    start = clause.piece(asking).head if asking else clause.head
    is_led_up_to = start.has(Pause) and len(clause.before(start)) > 2 and not clause.before(start).has(PERIOD, Ask)
    question = clause.since(start)
    has_a_subject = question.has(Noun.SPENDING, CATEGORY) or (question.has(Did) and question.has(PERIOD))
    is_whole = is_led_up_to and has_a_subject and not clause.has(AMOUNT)
    return question if is_whole else clause


def chart(clause: Clause) -> ShowChart | None:
    is_trend = clause.has(Noun.TREND) and clause.has(Do.SHOW, Noun.SPENDING)
    if (
        not (clause.has(Noun.CHART) or is_trend)
        or clause.strays > 1
        or (clause.has(Ask.HOW, Did.PAID) and clause.amount)
    ):
        return None
    period = clause.get(PERIOD)
    is_long = clause.has(Noun.TREND, Every.MONTH) or (period is not None and 62 < period.days < 365)
    which: Literal["categories", "trend", "budgets"]
    which = "budgets" if clause.has(Noun.BUDGET) else "trend" if is_long else "categories"
    if clause.amount and not is_long:
        return None
    return ShowChart(chart=which, period=period, category=subject(clause.without(Noun.CHART)).get("category"))


def _is_a_query(clause: Clause) -> bool:
    if clause.without(Did, CATEGORY, Metric, Do, Noun.SPENDING).has(Doubt.PLAN, Doubt.CONDITION, Doubt.REQUEST):
        return False
    if clause.has(Ask.WHY, Do.DELETE, Do.SET, Do.RECORD, Do.ADD) or _has_a_sum(clause):
        return False
    if _asks_for_a_periods_total(clause):
        return True
    if _strays(clause) > 1 + clause.has(Ask.HOW_MUCH, Metric, PERIOD):
        return False
    if clause.has(Metric.AVERAGE, Metric.COUNT) and clause.has(Metric.AVERAGE, CATEGORY) and _is_bare(clause):
        return True
    if clause.has(Ask.HOW) and not clause.has(Noun.SPENDING, Do.COMPARE):
        return False
    return _asks_for_the_last_few(clause) or _asks_of_the_books(clause)


def _is_bare(clause: Clause) -> bool:
    """As "average per day" and "how many coffees did I have" are."""
    return clause.only(Metric, Every, PERIOD, CATEGORY, Ask, Mod.HAS, Did.WENT, Did.GOT)


def _asks_for_a_periods_total(clause: Clause) -> bool:
    """A "how much" with a period or a total can mean little else, whatever its verb."""
    is_of_prices = clause.has(Doubt.PRICE, Mod.LEFT, CURRENCY, Noun.RATE)
    return clause.has(Ask.HOW_MUCH) and (bool(past_periods(clause)) or clause.has(Metric.TOTAL)) and not is_of_prices


def _asks_of_the_books(clause: Clause) -> bool:
    """The less it says of spending or earning, the more plainly it must ask."""
    is_asked = clause.has(Ask, Do.SHOW, Do.COMPARE, Metric, Do.SUMMARISE)
    if clause.has(Noun.SPENDING, Noun.INCOME, Noun.ENTRIES, Noun.TRANSFERS):
        return is_asked or (
            not clause.has(Did.PAID, Mod.NEW, Do.CREATE) and not clause.strays and _is_plural_alone(clause)
        )
    if clause.has(*SPENDING, *EARNING, *MOVING, Did.SAVED, Noun.ENTRY):
        # An unknown word before "spent today" is likelier a question word than a name.
        is_led = clause.head.has(UNKNOWN) and clause.has(PERIOD) and clause.without(UNKNOWN).only(Did.PAID, PERIOD)
        return is_asked or is_led or clause.has(Ref.LAST)
    if clause.has(Metric.BREAKDOWN, Do.SUMMARISE, Do.COMPARE, Metric.LIST, Metric.TOTAL, Metric.BIGGEST):
        is_about = clause.has(Noun.MONEY, PERIOD, CATEGORY, INCOME, Noun.SOMETHING, Noun.CATEGORY, Figure.MONTHS)
        return (is_about or clause.only(Metric, Do, Ask)) and not clause.strays
    return _asks_without_a_verb(clause)


def _asks_without_a_verb(clause: Clause) -> bool:
    """As "how much on taxis", "الغدا كان بكام" and "food this month" do."""
    if _strays(clause) > clause.has(PERIOD, Did.WENT) or clause.has(Doubt.PRICE, Mod.HAS, Mod.LEFT):
        return False
    if clause.has(Ask.WHEN) and clause.has(Ref.LAST):
        return clause.has(CATEGORY, INCOME)
    if clause.has(Ask.HOW_MUCH, Do.SHOW, Metric.COUNT):
        things = clause if clause.has(Mod.WAS) else clause.via(Link.ON, Link.IN, Link.FOR)
        return clause.has(PERIOD, CATEGORY_NAME) or things.has(CATEGORY)
    is_asked = clause.has(CATEGORY_NAME, Ask.MARK) and not clause.has(Did)
    return is_asked and clause.has(PERIOD) and clause.has(CATEGORY, INCOME)


def _asks_for_the_last_few(clause: Clause) -> bool:
    """As "show my last 5" does, without saying of what."""
    return clause.has(Ref.LAST) and clause.has(NUMBER) and clause.only(NUMBER, Do.SHOW, Ask.WHAT, Noun.SOMETHING)


def _is_plural_alone(clause: Clause) -> bool:
    """ "مصاريف الأسبوع" asks, where "مصاريف المدرسة" begins an entry."""
    return clause.has(PERIOD, Ref.LAST, CATEGORY_NAME) or not clause.has(CATEGORY)


def _has_a_sum(clause: Clause) -> bool:
    """Any number but the 3 of "last 3" or "top 3"."""
    return any(not is_a_limit(clause, word) for word in clause.all(AMOUNT))


def _strays(clause: Clause) -> int:
    """A shop's name is no stray: "at Blue Door"."""
    return sum(len(run) for run in clause.of(clause.all(UNKNOWN)).runs() if not run[0].via or len(run) > 3)
