"""A question that gives only what has changed since the last: "والشهر اللي فات؟", "what about bills"."""

from typing import Any

from ai.intents import Intent
from ai.intents.accounts import ListAccounts, ShowAccount
from ai.intents.debts import ShowDebts
from ai.intents.entries import RecordEntry
from ai.intents.plans import ShowBudgets, ShowGoals
from ai.intents.questions import Query, ShowChart, ShowNetWorth
from ai.parser.clause import Clause
from ai.parser.cues import (
    AMOUNT,
    CATEGORY,
    CURRENCY,
    DEBTOR,
    GOAL,
    ORDINAL,
    PAST,
    PERIOD,
    UNKNOWN,
    Ask,
    Did,
    Do,
    Link,
    Metric,
    Mod,
    Noun,
    Ref,
    Who,
)
from ai.parser.grammar import queries
from ai.parser.grammar.filters import Filters, read_filters
from ai.parser.grammar.mentions import ACCOUNT_WORDS, account_meant, listed, people
from ai.parser.grammar.targets import THINGS

_ASKING = (Ask.WHAT, Ask.HOW, Ask.HOW_MUCH, Ask.MARK, Ask.WHETHER, Do.SHOW)
_MEASURING = (Metric, Do.COMPARE, Mod.THAN, Did.SPLIT, Noun.CATEGORY)
_PARTS_OF_A_QUERY = (PERIOD, *THINGS, *ACCOUNT_WORDS, *_ASKING, *_MEASURING, Noun.INCOME, Noun.SOMETHING)


def follow_up(clause: Clause) -> Intent | None:
    dialogue = clause.context.dialogue
    is_fresh = isinstance(
        dialogue.last,
        Query | ShowAccount | ListAccounts | ShowDebts | ShowBudgets | ShowGoals | ShowChart | ShowNetWorth,
    )
    last = dialogue.last if is_fresh else dialogue.query
    filters, clause = read_filters(clause)
    if last is None or clause.has(AMOUNT) or not (is_fresh or _leads_on(clause)):
        return None
    match last:
        case Query():
            return _query(last, clause, filters)
        case ShowAccount() | ListAccounts() if clause.only(*ACCOUNT_WORDS, ORDINAL, CURRENCY, *_ASKING):
            account = account_meant(clause)
            return ShowAccount(account=account, details=clause.has(Do.MORE)) if account else None
        case ShowDebts() if clause.only(DEBTOR, Who, ORDINAL, *_ASKING):
            person = next(iter(people(clause)), None) or listed(clause, "people")
            return ShowDebts(person=person) if person else None
        case ShowBudgets() if clause.has(CATEGORY) and clause.only(*THINGS, *_ASKING):
            return ShowBudgets(category=queries.subject(clause).get("category"))
        case ShowGoals() if clause.has(GOAL) and clause.only(GOAL, *_ASKING):
            return ShowGoals(name=clause.get(GOAL))
        case ShowChart() if clause.has(PERIOD) and clause.only(PERIOD, *_ASKING):
            return last.model_copy(update={"period": clause.get(PERIOD)})
        case ShowChart() if clause.has(Noun.BUDGET) and clause.only(Noun.BUDGET, Ask.MARK) and _leads_on(clause):
            return ShowChart(chart="budgets", period=last.period)
        case ShowNetWorth() if clause.has(CURRENCY) and clause.only(CURRENCY, *_ASKING):
            return ShowNetWorth(currency=clause.currency)
    return None


def _leads_on(clause: Clause) -> bool:
    if clause.has(Ref.SAME) and isinstance(clause.context.dialogue.last, RecordEntry):
        return False
    return clause.has(Link.AND, Link.ABOUT, Ask.MARK, Ref.SAME) or any(word.prefix.startswith("و") for word in clause)


def _query(last: Query, clause: Clause, filters: Filters) -> Query | None:
    names = clause.via(Link.ON, Link.IN, Link.FROM, Link.ABOUT).all(UNKNOWN)
    rest = clause.of(word for word in clause if word not in names)
    if rest.strays == 1 and _leads_on(clause) and not rest.has(PAST):  # "and petrol alone"
        rest = rest.without(UNKNOWN)
    is_more = clause.has(Do.MORE) and len(clause) == 1
    if clause.has(ORDINAL, Ref.IT) and clause.has(Mod.WAS) and not clause.has(Ask):  # "التانية كانت امبارح" corrects.
        return None
    if not rest.only(*_PARTS_OF_A_QUERY, Mod.HAS) or (clause.has(Mod.HAS) and not clause.has(Metric)) or is_more:
        return None
    if clause.without(Ref.BEFORE_LAST).has(Ref.LAST) and not (last.measure in ("sum", "net") and clause.only(Ask.MARK)):
        return None
    changes = _new_subject(last, clause) | _new_period(last, clause) | filters
    changes |= {"period": None} if filters.get("ever") else {}
    return queries.changed(last, **changes) if changes else None


def _new_subject(last: Query, clause: Clause) -> dict[str, Any]:
    changes: dict[str, Any] = dict(queries.subject(clause))
    if not changes and clause.has(Metric.TOTAL) and (clause.has(Ref.ALL) or _asks_for_the_whole(last, clause)):
        changes = {"category": None, "words": None}
    if changes and (last.by or clause.has(Ask.HOW_MUCH)):
        changes["measure"] = "total"
    if kind := queries.kind(clause) or ("expense" if clause.has(CATEGORY) else None):
        changes = {"category": None, "words": None} | changes | {"kind": kind}
    if account := queries.account(clause):
        changes["account"] = account
    if clause.has(Metric, Did.SPLIT, Noun.CATEGORY) or (clause.has(Do.SHOW) and clause.has(Ref.IT)):
        changes |= {"measure": queries.measure(clause) or "breakdown", "against": None}
    elif not changes and clause.has(Ask.WHAT) and clause.only(Ask) and not clause.has(Link.ABOUT):  # "on what?"
        changes["measure"] = (
            "breakdown" if clause.has(Link.ON, Link.IN) and not (last.where.categories or last.where.words) else "list"
        )
    return changes


def _asks_for_the_whole(last: Query, clause: Clause) -> bool:
    """A total was just given, so "and overall?" asks for another."""
    return last.measure in ("sum", "net") and clause.only(Metric.TOTAL, Ask)


def _new_period(last: Query, clause: Clause) -> dict[str, Any]:
    calendar = clause.context.calendar
    current = last.where.period or calendar.month()
    periods = [word[PERIOD] for word in clause.all(PERIOD) if word[PERIOD].start <= calendar.today]
    if clause.has(Ref.BEFORE_LAST, Ref.LAST):
        periods = [queries.preceding(calendar, current)]
    if not periods:
        return {}
    if clause.has(Do.COMPARE, Mod.THAN):
        return {"period": periods[0] if len(periods) > 1 else current, "against": periods[-1], "measure": "total"}
    return {"period": periods[0], "against": None}
