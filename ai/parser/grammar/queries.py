"""What a question about the books asks for: its measure, kind, subject and period."""

from collections.abc import Callable
from dataclasses import replace
from datetime import timedelta
from typing import Any, Literal, TypedDict, cast

from ai.intents.questions import Query, Selection
from ai.parser.clause import Clause
from ai.parser.cues import (
    AMOUNT,
    CATEGORY,
    CATEGORY_NAME,
    COUNT,
    DEBTOR,
    INCOME,
    NUMBER,
    PERIOD,
    UNKNOWN,
    Ask,
    Did,
    Do,
    Every,
    Link,
    Metric,
    Mod,
    Noun,
    Owe,
    Ref,
    Who,
)
from ai.parser.grammar.mentions import ACCOUNT_WORDS, means_of_payment, pointed_at
from ai.parser.marking.words import Word
from storage.calendar import Calendar, Period

Measure = Literal["total", "list", "biggest", "smallest", "count", "average", "breakdown"]

SPENDING = (Did.PAID, Did.BOUGHT, Did.COST, Did.GAVE, Noun.SPENDING)
EARNING = (Did.EARNED, Did.RECEIVED, Did.SOLD, Noun.INCOME)
MOVING = (Did.WITHDREW, Did.MOVED, Did.DEPOSITED, Noun.TRANSFERS)
RECORDS = (Noun.ENTRY, Noun.ENTRIES)
_LONGEST_LIST = 100


class Subject(TypedDict, total=False):
    category: str | None
    words: str | None


def query_of(clause: Clause) -> Query:
    periods = [word[PERIOD] for word in past_periods(clause)]
    is_set_against = clause.has(Do.COMPARE, Mod.THAN) or (clause.has(Link.OR) and clause.has(Ref.LAST, Ref.BEFORE_LAST))
    if len(periods) == 1 and is_set_against and kind(clause) != "all":  # but "income vs spending"
        periods.insert(0, counterpart(clause, periods[0]))
    is_compared = len(periods) > 1 and periods[0] != periods[1]
    chosen = "total" if is_compared else measure(clause) or "total"
    return changed(
        Query(),
        measure=chosen,
        kind=kind(clause) or ("all" if chosen in ("list", "count") and clause.has(*RECORDS) else "expense"),
        period=periods[0] if periods else Period(day, day) if (day := clause.without(Every.DAY).date) else None,
        against=periods[1] if is_compared else None,
        account=account(clause),
        limit=_limit(clause, chosen),
        **subject(clause),
    )


def changed(query: Query, **said: Any) -> Query:
    """With the parts that a message gives, as this grammar names them."""
    where, parts = dict(query.where), dict(query) | {"shown": ()}
    if "category" in said:
        words, category = said.get("words"), said["category"]
        where |= {"words": (words,) if words else (), "categories": (category,) if category and not words else ()}
    for name, field in (("account", "accounts"), ("apart_from", "not_categories")):
        where |= {field: (said[name],)} if said.get(name) else {}
    where |= {name: said[name] for name in ("period", "ever", "above") if name in said}
    if measure := said.get("measure"):
        named = {"total": "sum", "biggest": "largest", "average": "mean", "breakdown": "sum"}.get(measure, measure)
        parts |= {"measure": named, "by": "category" if measure == "breakdown" else None}
        parts |= {"per": "day" if measure == "average" else None}
    if (side := said.get("kind")) == "all":
        is_net = parts["measure"] == "sum" and not parts["by"]
        where["kinds"] = ("expense", "income", "transfer", "loan") if parts["measure"] == "count" else ()
        parts["measure"] = "net" if is_net else parts["measure"]
    elif side:
        where["kinds"] = (side,)
        parts["measure"] = "sum" if parts["measure"] == "net" else parts["measure"]
    parts |= {"against": said["against"] and Selection(period=said["against"])} if "against" in said else {}
    return Query.model_validate(parts | {"where": Selection(**where), "limit": said.get("limit", query.limit)})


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
    if clause.has(Ask.WHAT) and subject(clause) and not clause.has(*RECORDS, Did.BOUGHT):
        return "total"
    is_listed = clause.has(*RECORDS, Noun.TRANSFERS, Do.SHOW) or (clause.has(Ask.WHAT, Ask.WHETHER) and clause.has(Did))
    return "list" if is_listed else None


def kind(clause: Clause) -> Literal["expense", "income", "transfer", "all"] | None:
    earns = clause.has(*EARNING) or any(not word.has(CATEGORY) for word in clause.all(INCOME))
    if (clause.has(*SPENDING) and clause.has(*EARNING)) or clause.has(Did.SAVED):
        return "all"
    if clause.has(*SPENDING):
        return "expense"
    if earns or (clause.has(Did.ARRIVED, Did.GOT) and not clause.has(CATEGORY, Metric.TOTAL)):
        return "income"
    return "transfer" if clause.has(*MOVING) else None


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


def is_a_limit(clause: Clause, word: Word) -> bool:
    is_ranked = any(clause.beside(word, step).has(Ref.LAST, Metric.BIGGEST, Metric.SMALLEST) for step in (-1, 1))
    is_small = word[NUMBER].value in range(1, _LONGEST_LIST + 1) and not word[NUMBER].money
    if clause.beside(word, -2).has(CATEGORY, UNKNOWN) and not clause.has(Ask, Do.SHOW, Noun):  # "silk top 42"
        return False
    return is_small and (is_ranked or (clause.has(Do.SHOW) and clause.beside(word, 1).has(Noun)))


def _limit(clause: Clause, chosen: Measure) -> int | None:
    if number := next((word for word in clause.all(AMOUNT, COUNT) if is_a_limit(clause, word)), None):
        return int(number[NUMBER].value)
    if clause.has(Mod.TWO):
        return 2
    is_one = clause.has(Ref.LAST) and clause.has(Noun.ENTRY, Noun.SOMETHING, Ask.WHEN)
    return 1 if chosen == "list" and (is_one or _asks_what_was_saved(clause)) else None


def _asks_what_was_saved(clause: Clause) -> bool:
    """As "سجلتها بكام؟" does."""
    return clause.has(Ask.HOW_MUCH) and clause.has(Noun.ENTRIES) and not clause.has(PERIOD, CATEGORY, Metric)


def past_periods(clause: Clause) -> list[Word]:
    """ "غدا" is lunch: the books hold nothing of tomorrow."""
    periods = clause.without(Every.DAY).all(PERIOD)  # and "في اليوم" is "a day"
    return [word for word in periods if word[PERIOD].start <= clause.context.calendar.today]


def _asks_on_what(clause: Clause) -> bool:
    """ "What do I spend most on?" asks for a category, not for one entry."""
    named = (CATEGORY, PERIOD, UNKNOWN, Link.THE, *ACCOUNT_WORDS)
    is_dangling = any(not clause.beside(word, 1).has(*named) for word in clause.all(Link.ON, Link.IN))
    is_on_it = clause.has(Owe.TO_ME) or any(word.has(Ref.IT, Ref.THEM) for word in clause.all(Mod.HAS))  # "فيها"
    return is_dangling or is_on_it
