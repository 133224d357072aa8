"""A question that gives only what has changed since the last: "والشهر اللي فات؟", "what about bills"."""

from typing import Any

from ai.intents import Intent
from ai.intents.accounts import ListAccounts, ShowAccount
from ai.intents.debts import ShowDebts
from ai.intents.plans import ShowBudgets, ShowGoals
from ai.intents.questions import Query, ShowChart, ShowNetWorth
from ai.parser.clause import Clause
from ai.parser.cues import (
    AMOUNT,
    CATEGORY,
    CATEGORY_NAME,
    CURRENCY,
    DEBTOR,
    GOAL,
    INCOME,
    ORDINAL,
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
from ai.parser.frames import questions
from ai.parser.mentions import ACCOUNT_WORDS, account_meant, listed, people

_ASKING = (Ask.WHAT, Ask.HOW, Ask.HOW_MUCH, Ask.MARK, Do.SHOW)
_THINGS = (CATEGORY, INCOME, CATEGORY_NAME)


def follow_up(clause: Clause) -> Intent | None:
    dialogue = clause.context.dialogue
    is_fresh = isinstance(
        dialogue.last,
        Query | ShowAccount | ListAccounts | ShowDebts | ShowBudgets | ShowGoals | ShowChart | ShowNetWorth,
    )
    last = dialogue.last if is_fresh else dialogue.query
    if last is None or clause.has(AMOUNT) or not (is_fresh or _leads_on(clause)):
        return None
    match last:
        case Query():
            return _query(last, clause)
        case ShowAccount() | ListAccounts() if clause.only(*ACCOUNT_WORDS, ORDINAL, CURRENCY, *_ASKING):
            return ShowAccount(account=account) if (account := account_meant(clause)) else None
        case ShowDebts() if clause.only(DEBTOR, Who, ORDINAL, *_ASKING):
            person = next(iter(people(clause)), None) or listed(clause, "people")
            return ShowDebts(person=person) if person else None
        case ShowBudgets() if clause.has(CATEGORY) and clause.only(*_THINGS, *_ASKING):
            return ShowBudgets(category=questions.subject(clause).get("category"))
        case ShowGoals() if clause.has(GOAL) and clause.only(GOAL, *_ASKING):
            return ShowGoals(name=clause.get(GOAL))
        case ShowChart() if clause.has(PERIOD) and clause.only(PERIOD, *_ASKING):
            return last.model_copy(update={"period": clause.get(PERIOD)})
        case ShowNetWorth() if clause.has(CURRENCY) and clause.only(CURRENCY, *_ASKING):
            return ShowNetWorth(currency=clause.currency)
    return None


def _leads_on(clause: Clause) -> bool:
    return clause.has(Link.AND, Link.ABOUT, Ask.MARK) or any(word.prefix.startswith("و") for word in clause)


def _query(last: Query, clause: Clause) -> Query | None:
    names = clause.via(Link.ON, Link.IN, Link.FROM, Link.ABOUT).all(UNKNOWN)
    allowed = (
        PERIOD,
        *_THINGS,
        *ACCOUNT_WORDS,
        *_ASKING,
        Metric,
        Do.COMPARE,
        Noun.INCOME,
        Noun.SOMETHING,
        Noun.CATEGORY,
    )
    rest = clause.of(word for word in clause if word not in names)
    if (
        not rest.only(*allowed, Mod.THAN, Did.SPLIT)
        or clause.has(Mod.HAS, Ref.LAST)
        or (clause.has(Do.MORE) and len(clause) == 1)
    ):
        return None
    changes: dict[str, Any] = dict(questions.subject(clause))
    if changes and not clause.has(Metric):
        changes["measure"] = "total" if last.measure == "breakdown" or clause.has(Ask.HOW_MUCH) else last.measure
    if kind := questions.kind(clause) or ("expense" if clause.has(CATEGORY) else None):
        changes = {"category": None, "words": None} | changes | {"kind": kind}
    if account := questions.account(clause):
        changes["account"] = account
    if clause.has(Metric, Did.SPLIT, Noun.CATEGORY) or (clause.has(Do.SHOW) and clause.has(Ref.IT)):
        changes |= {"measure": questions.measure(clause) or "breakdown", "against": None}
    today = clause.context.calendar.today
    if periods := [word[PERIOD] for word in clause.all(PERIOD) if word[PERIOD].start <= today]:
        is_compared = clause.has(Do.COMPARE, Mod.THAN)
        current = periods[0] if len(periods) > 1 else last.period or clause.context.calendar.month()
        changes |= (
            {"period": current, "against": periods[-1], "measure": "total"}
            if is_compared
            else {"period": periods[0], "against": None}
        )
    return last.model_copy(update=changes | {"offset": 0}) if changes else None
