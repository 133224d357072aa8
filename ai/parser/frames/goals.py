"""Savings goals."""

from ai.intents import Intent
from ai.intents.plans import AddToGoal, RemoveGoal, SetGoal, ShowGoals
from ai.parser.clause import GLUE, Clause
from ai.parser.cues import (
    AMOUNT,
    CATEGORY,
    COUNT,
    DATE,
    GOAL,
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
    Who,
)
from ai.parser.mentions import ACCOUNT_WORDS, listed
from ai.parser.names import given_name
from ai.parser.schedules import deadline

_ADDING = (Did.SAVED, Did.PUT, Do.ADD, Did.MOVED, Did.DEPOSITED)
_TAKING = (Did.WITHDREW, Did.GOT, Do.DELETE)


def goal(clause: Clause) -> Intent | None:
    has_goals = any(term.kind == "goal" for term in clause.context.terms)
    is_saving = any(not word.has(*ACCOUNT_WORDS) for word in clause.all(Do.SAVE, Did.SAVED)) and not clause.has(
        Noun.ACCOUNT
    )
    if not (clause.has(Noun.GOAL, GOAL) or is_saving or (has_goals and _follows_a_goal(clause))) or clause.strays > 4:
        return None
    if (clause.has(Noun.NAME) and clause.has(Do.SET)) or (clause.has(Do.RENAME, Noun.ACCOUNT) and not clause.has(GOAL)):
        return None
    if clause.has(Doubt.CONDITION, Doubt.NEGATION, Ask.WHY, Doubt.SOMEONE_ELSE) or (
        clause.has(Did.PAID, Did.BOUGHT) and not clause.has(Doubt.PLAN)
    ):
        return None
    name = clause.get(GOAL) or listed(clause, "goals")
    if not clause.has(AMOUNT):
        return _without_amount(clause, name, is_saving=is_saving and has_goals)
    if clause.has(Ask.HOW, Ask.HOW_MUCH, Ask.WHETHER, Ask.WHEN) or not clause.amount:
        return None
    is_new = (
        not name
        and clause.has(Noun.GOAL)
        and (clause.has(Do.CREATE, Mod.NEW, Do.SAVE) or not has_goals or _purpose(clause))
    )
    is_taken = clause.has(*_TAKING) and bool(clause.via(Link.FROM)) and (name or clause.has(Noun.GOAL))
    is_added = clause.has(*_ADDING) or (name and clause.has(Do.SAVE) and not clause.has(Doubt.WISH))
    if has_goals and (is_taken or is_added) and not (is_new and clause.has(Do.ADD)):
        return AddToGoal(name=name, amount=clause.amount, currency=clause.currency, take_back=bool(is_taken))
    is_wanted = (
        clause.has(Do.SAVE) and (clause.has(Doubt.WISH, Doubt.PLAN) or _purpose(clause)) and not clause.has(Every)
    )
    if clause.has(Noun.GOAL) or is_wanted or (name and clause.has(Do.SET) and _follows_a_goal(clause)):
        return SetGoal(
            name=name or _purpose(clause), amount=clause.amount, currency=clause.currency, by=deadline(clause)
        )
    return None


def _without_amount(clause: Clause, name: str | None, *, is_saving: bool) -> Intent | None:
    is_about = clause.has(Noun.GOAL)
    if clause.has(Do.DELETE, Do.STOP):
        return RemoveGoal(name=name) if is_about or not clause.context.dialogue.entries else None
    is_asked = clause.has(Ask, Do.SHOW, Mod.LEFT, Metric)
    if not is_asked and is_about and not name and clause.has(Do.CREATE, Do.ADD, Do.SET, Mod.NEW, Doubt.WISH):
        return SetGoal(name=_purpose(clause))
    if not is_asked and clause.has(*_ADDING) and name:
        return AddToGoal(name=name)
    is_progress = is_saving or (
        clause.has(Mod.LEFT, Did.ARRIVED, Did.WENT, Did.PUT, Ask.HOW, Ask.WHERE) and (name or _follows_a_goal(clause))
    )
    if (clause.has(Ask.HOW) and clause.has(Do.CREATE, Do.SET, Do.ADD)) or clause.has(
        Noun.BUDGET, Did.SAID, *ACCOUNT_WORDS
    ):
        return None
    return ShowGoals(name=name) if (is_about and clause.strays < 3) or (is_asked and is_progress) else None


def _follows_a_goal(clause: Clause) -> bool:
    """ "Add 500" and "how much is left?", right after one."""
    is_bare = clause.only(AMOUNT, GOAL, *_ADDING, Do.SET, Mod.LEFT, Ask, Mod.HAS)
    return is_bare and isinstance(clause.context.dialogue.last, SetGoal | AddToGoal | ShowGoals)


def _purpose(clause: Clause) -> str | None:
    """What it is for: the first run of words that the frame itself does not use."""
    if clause.has(Noun.NAME):
        return given_name(clause)
    frame = (
        AMOUNT,
        COUNT,
        DATE,
        PERIOD,
        Do,
        Did,
        Doubt.WISH,
        Doubt.PLAN,
        Noun,
        Every,
        Figure.MONTHS,
        Figure.SPAN,
        Pause,
        Mod,
    )
    words = clause.of(
        word for word in clause if not word.has(*frame) or (word.has(CATEGORY) and not word.has(Do, Doubt))
    )
    runs = (words.of(run).trimmed(*GLUE) for run in words.runs())
    return next((run.name for run in runs if run.has(CATEGORY, UNKNOWN, Who)), None)
