"""Questions about the books: totals, lists, comparisons and charts."""

from collections.abc import Callable
from dataclasses import replace
from datetime import timedelta
from typing import Literal, TypedDict, cast

from ai.intents.questions import Measure, Query, ShowChart
from ai.parser.clause import Clause
from ai.parser.cues import (
    AMOUNT,
    CATEGORY,
    CATEGORY_NAME,
    COUNT,
    CURRENCY,
    DEBTOR,
    INCOME,
    NUMBER,
    PERIOD,
    UNKNOWN,
    Ask,
    Did,
    Do,
    Doubt,
    Every,
    Link,
    Metric,
    Mod,
    Noun,
    Owe,
    Pause,
    Ref,
    Who,
)
from ai.parser.grammar.filters import read_filters
from ai.parser.grammar.mentions import ACCOUNT_WORDS, means_of_payment, pointed_at
from ai.parser.marking.words import Word
from storage.calendar import Calendar, Period

_SPENDING = (Did.PAID, Did.BOUGHT, Did.COST, Did.GAVE, Noun.SPENDING)
_EARNING = (Did.EARNED, Did.RECEIVED, Did.SOLD, Noun.INCOME)
_MOVING = (Did.WITHDREW, Did.MOVED, Did.DEPOSITED, Noun.TRANSFERS)
_RECORDS = (Noun.ENTRY, Noun.ENTRIES)
_ANYTHING = (*_RECORDS, Noun.SPENDING, Noun.SOMETHING, Noun.DATA)
_LONGEST_LIST = 100


class Subject(TypedDict, total=False):
    category: str | None
    words: str | None


def query(clause: Clause) -> Query | tuple[Query, ...] | None:
    filters, clause = read_filters(_without_lead_in(clause))
    is_sifted = filters and clause.has(*_ANYTHING, Ask.HOW_MUCH) and clause.only(*_ANYTHING, PERIOD, Ask, Do.SHOW)
    if not (is_sifted or _is_a_query(clause)):
        return None
    asked = query_of(clause).model_copy(update=dict(filters))
    if "above" in filters and not measure(clause):
        asked = asked.model_copy(update={"measure": "list"})
    return tuple(asked.model_copy(update=dict(one)) for one in _several_subjects(clause)) or asked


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
    is_whole = is_led_up_to and clause.since(start).has(Noun.SPENDING, CATEGORY) and not clause.has(AMOUNT)
    return clause.since(start) if is_whole else clause


def query_of(clause: Clause) -> Query:
    periods = [word[PERIOD] for word in _periods(clause)]
    is_set_against = clause.has(Do.COMPARE, Mod.THAN) or (clause.has(Link.OR) and clause.has(Ref.LAST, Ref.BEFORE_LAST))
    if len(periods) == 1 and is_set_against:
        periods.insert(0, counterpart(clause, periods[0]))
    is_compared = len(periods) > 1 and periods[0] != periods[1]
    chosen = "total" if is_compared else measure(clause) or "total"
    return Query(
        measure=chosen,
        kind=kind(clause) or ("all" if chosen in ("list", "count") and clause.has(*_RECORDS) else "expense"),
        period=periods[0] if periods else Period(day, day) if (day := clause.without(Every.DAY).date) else None,
        against=periods[1] if is_compared else None,
        account=account(clause),
        limit=_limit(clause, chosen),
        **subject(clause),
    )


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


def measure(clause: Clause) -> Measure | None:
    if clause.has(Metric.BIGGEST) and (clause.has(Noun.CATEGORY, Ask.WHERE) or _asks_on_what(clause)):
        return "breakdown"
    if clause.has(Metric.BREAKDOWN, Noun.CATEGORY, Noun.CATEGORIES, Do.SUMMARISE) or clause.has(Ask.WHERE):
        of_one_thing: Measure = "total" if clause.has(Ask.HOW_MUCH) else "list"
        return "breakdown" if not subject(clause) or clause.has(Ask.WHERE) else of_one_thing
    for metric in (Metric.BIGGEST, Metric.SMALLEST, Metric.AVERAGE, Metric.COUNT, Metric.LIST):
        if clause.has(metric):
            return cast(Measure, metric.name.lower())
    if clause.has(Ref.LAST, Ask.WHEN) or _asks_what_was_saved(clause):
        return "list"
    if clause.has(Ask.HOW_MUCH, Metric.TOTAL, Did.SAVED):
        return "average" if clause.has(Every.DAY) else "total"
    if clause.has(Ask.WHAT) and subject(clause) and not clause.has(*_RECORDS, Did.BOUGHT):
        return "total"
    is_listed = clause.has(*_RECORDS, Noun.TRANSFERS, Do.SHOW) or (
        clause.has(Ask.WHAT, Ask.WHETHER) and clause.has(Did)
    )
    return "list" if is_listed else None


def kind(clause: Clause) -> Literal["expense", "income", "transfer", "all"] | None:
    earns = clause.has(*_EARNING) or any(not word.has(CATEGORY) for word in clause.all(INCOME))
    if (clause.has(*_SPENDING) and clause.has(*_EARNING)) or clause.has(Did.SAVED):
        return "all"
    if clause.has(*_SPENDING):
        return "expense"
    if earns or (clause.has(Did.ARRIVED, Did.GOT) and not clause.has(CATEGORY, Metric.TOTAL)):
        return "income"
    return "transfer" if clause.has(*_MOVING) else None


def subject(clause: Clause) -> Subject:
    """A category by its own name, or a thing or shop, with the category to fall back on."""
    paid_with = means_of_payment(clause)
    rest = clause.of(word for word in clause if not paid_with or word not in paid_with.words.words)
    rest = rest.without(PERIOD, Metric, Noun.SPENDING, Noun.INCOME, Noun.ENTRIES, Ask, Do.SHOW, Noun.BUDGET)
    things = rest.without(Did).all(CATEGORY, INCOME, CATEGORY_NAME) or rest.all(CATEGORY)
    if things and all(word.has(CATEGORY_NAME) for word in things):
        return {"category": things[0][CATEGORY_NAME], "words": None}
    if things:
        thing = next((word for word in things if not word.has(CATEGORY_NAME, Noun.BILL, Noun.SUBSCRIPTION)), things[0])
        category = thing.marks.get(INCOME if kind(clause) == "income" else CATEGORY) or thing.marks.get(INCOME)
        return {"category": category, "words": None if thing.has(Did) else rest.of([thing]).name}
    names = rest.of(rest.all(UNKNOWN, Who, DEBTOR)).without(Link).runs()
    asking = clause.first(Ask, Do, Metric, Did, Noun)
    named_run = next((run for run in names if run[0].via and (not asking or run[0].index > asking.index)), None)
    return {"category": None, "words": rest.of(named_run).name} if named_run else {}


def account(clause: Clause) -> str | None:
    mention = means_of_payment(clause)
    if (mention and not mention.words.has(Noun.ACCOUNT)) or (mention and mention.type):
        return mention.ref() if not (mention.type == "cash" and kind(clause) == "transfer") else None
    return pointed_at(clause)


def counterpart(clause: Clause, period: Period) -> Period:
    """What a period is compared with when no other is named: the current one of its length, or the one before."""
    calendar = clause.context.calendar
    return _unit(calendar, period)(1 if calendar.today in period else 0)


def preceding(calendar: Calendar, period: Period) -> Period:
    """The day, week, month or year before it."""
    eve = replace(calendar, today=period.start - timedelta(1))
    return _unit(eve, period)(0)


def _unit(calendar: Calendar, period: Period) -> Callable[[int], Period]:
    units = ((1, calendar.day), (7, calendar.week), (31, calendar.month))
    return next((unit for days, unit in units if period.days <= days), calendar.year)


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
    return clause.has(Ask.HOW_MUCH) and (bool(_periods(clause)) or clause.has(Metric.TOTAL)) and not is_of_prices


def _asks_of_the_books(clause: Clause) -> bool:
    """The less it says of spending or earning, the more plainly it must ask."""
    is_asked = clause.has(Ask, Do.SHOW, Do.COMPARE, Metric, Do.SUMMARISE)
    if clause.has(Noun.SPENDING, Noun.INCOME, Noun.ENTRIES, Noun.TRANSFERS):
        return is_asked or (
            not clause.has(Did.PAID, Mod.NEW, Do.CREATE) and not clause.strays and _is_plural_alone(clause)
        )
    if clause.has(*_SPENDING, *_EARNING, *_MOVING, Did.SAVED, Noun.ENTRY):
        # An unknown word before "spent today" is likelier a question word than a name.
        is_led = clause.head.has(UNKNOWN) and clause.has(PERIOD) and clause.without(UNKNOWN).only(Did.PAID, PERIOD)
        return is_asked or is_led or clause.has(Ref.LAST)
    if clause.has(Metric.BREAKDOWN, Do.SUMMARISE, Do.COMPARE, Metric.LIST, Metric.TOTAL, Metric.BIGGEST):
        is_about = clause.has(Noun.MONEY, PERIOD, CATEGORY, INCOME, Noun.SOMETHING, Noun.CATEGORY)
        return (is_about or clause.only(Metric, Do, Ask)) and not clause.strays
    return _asks_without_a_verb(clause)


def _asks_without_a_verb(clause: Clause) -> bool:
    """As "how much on taxis", "الغدا كان بكام" and "food this month" do."""
    if _strays(clause) > clause.has(PERIOD, Did.WENT) or clause.has(Doubt.PRICE, Mod.HAS, Mod.LEFT):
        return False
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
    return any(not _is_a_limit(clause, word) for word in clause.all(AMOUNT))


def _is_a_limit(clause: Clause, word: Word) -> bool:
    is_ranked = any(clause.beside(word, step).has(Ref.LAST, Metric.BIGGEST, Metric.SMALLEST) for step in (-1, 1))
    is_small = word[NUMBER].value in range(1, _LONGEST_LIST + 1) and not word[NUMBER].money
    if clause.beside(word, -2).has(CATEGORY, UNKNOWN) and not clause.has(Ask, Do.SHOW, Noun):  # "silk top 42"
        return False
    return is_small and (is_ranked or (clause.has(Do.SHOW) and clause.beside(word, 1).has(Noun)))


def _limit(clause: Clause, chosen: Measure) -> int | None:
    if number := next((word for word in clause.all(AMOUNT, COUNT) if _is_a_limit(clause, word)), None):
        return int(number[NUMBER].value)
    if clause.has(Mod.TWO):
        return 2
    is_one = clause.has(Ref.LAST) and clause.has(Noun.ENTRY, Noun.SOMETHING, Ask.WHEN)
    return 1 if chosen == "list" and (is_one or _asks_what_was_saved(clause)) else None


def _asks_what_was_saved(clause: Clause) -> bool:
    """As "سجلتها بكام؟" does."""
    return clause.has(Ask.HOW_MUCH) and clause.has(Noun.ENTRIES) and not clause.has(PERIOD, CATEGORY, Metric)


def _periods(clause: Clause) -> list[Word]:
    """ "غدا" is lunch: the books hold nothing of tomorrow."""
    periods = clause.without(Every.DAY).all(PERIOD)  # and "في اليوم" is "a day"
    return [word for word in periods if word[PERIOD].start <= clause.context.calendar.today]


def _asks_on_what(clause: Clause) -> bool:
    """ "What do I spend most on?" asks for a category, not for one entry."""
    named = (CATEGORY, PERIOD, UNKNOWN, Link.THE, *ACCOUNT_WORDS)
    is_dangling = any(not clause.beside(word, 1).has(*named) for word in clause.all(Link.ON, Link.IN))
    is_on_it = clause.has(Owe.TO_ME) or any(word.has(Ref.IT, Ref.THEM) for word in clause.all(Mod.HAS))  # "فيها"
    return is_dangling or is_on_it


def _strays(clause: Clause) -> int:
    """A shop's name is no stray: "at Blue Door"."""
    return sum(len(run) for run in clause.of(clause.all(UNKNOWN)).runs() if not run[0].via or len(run) > 3)
