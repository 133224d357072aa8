"""Savings goals."""

from datetime import date

from ai.intents import Intent
from ai.intents.plans import AddToGoal, RemoveGoal, SetGoal, ShowGoals
from ai.parser.clause import GLUE, Clause
from ai.parser.cues import (
    AMOUNT,
    CATEGORY,
    DATE,
    GOAL,
    NUMBER,
    ORDINAL,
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
    Owe,
    Pause,
    Ref,
    Type,
    Who,
)
from ai.parser.grammar.doubts import is_asked_about, is_order
from ai.parser.grammar.gist import gist, noun_phrase
from ai.parser.grammar.mentions import ACCOUNT_WORDS, listed
from ai.parser.grammar.names import given_name
from ai.parser.grammar.schedules import deadline
from ai.parser.marking.words import Word

_ADDING = (Did.SAVED, Did.PUT, Do.ADD, Did.MOVED, Did.DEPOSITED, Do.ALLOT, Link.TOWARD)
_TAKING = (Did.WITHDREW, Did.GOT, Do.DELETE)
_FRAME = (NUMBER, DATE, PERIOD, Do, Did, Doubt, Noun, Every, Figure.MONTHS, Figure.SPAN, Pause, Mod)
_MOST_STRAYS = 6


def goal(clause: Clause) -> Intent | None:
    anchor = clause.first(Noun.GOAL) or clause.without(*ACCOUNT_WORDS).first(Do.SAVE, Did.SAVED) or clause.first(GOAL)
    if anchor is None and _is_talk_of_goals(clause):
        anchor = clause.first(AMOUNT) or clause.head
    if anchor is None:
        return None
    told = gist(clause, clause.first(*_ADDING) or anchor) if clause.has(AMOUNT) else clause
    told = told if anchor in told.words else gist(clause, anchor)
    if not (told.has(Noun.GOAL, GOAL) or _is_saving(told) or _follows_a_goal(told)) or _is_other_business(told):
        return None
    name = told.get(GOAL) or listed(told, "goals") or _fund(told)
    if not told.has(AMOUNT):
        return _without_amount(told, name, is_saving=_is_saving(told) and _has_goals(told))
    if is_asked_about(told) or told.has(Doubt.NEGATION) or not told.amount:
        return None
    is_taken = told.has(*_TAKING) and bool(told.via(Link.FROM)) and told.has(GOAL, Noun.GOAL)
    if (told.has(GOAL, ORDINAL) or not _is_new(told)) and (is_taken or _is_paid_in(told, name)):
        moved = AddToGoal(name=name, amount=told.amount, currency=told.currency, take_back=is_taken)
        return None if told.until(AMOUNT).has(Doubt.PLAN) else moved
    if not _is_set(told):
        return None
    name = name or _purpose(told) or _purpose(clause) or _the_one_changed(told)
    return SetGoal(name=name, amount=told.amount, currency=told.currency, by=deadline(told) or _aside_deadline(clause))


def _the_one_changed(clause: Clause) -> str | None:
    """What "change the goal to 900" means to one who has just one. "Set a goal of 900" is another."""
    names = [term.phrase for term in clause.context.terms if term.kind == "goal"]
    is_changed = clause.via(Link.TO).has(AMOUNT) and not clause.has(Mod.NEW, Do.ADD, Do.SAVE)
    return names[0] if is_changed and len(names) == 1 else None


def _fund(clause: Clause) -> str | None:
    return clause.of(clause.all(Noun.FUND)).name


def _is_saving(clause: Clause) -> bool:
    return clause.without(*ACCOUNT_WORDS).has(Do.SAVE, Did.SAVED)


def _has_goals(clause: Clause) -> bool:
    return any(term.kind == "goal" for term in clause.context.terms)


def _is_talk_of_goals(clause: Clause) -> bool:
    return isinstance(clause.context.dialogue.last, SetGoal | AddToGoal | ShowGoals)


def _is_hoped(clause: Clause) -> bool:
    return _is_saving(clause) and clause.has(Doubt.WISH, Doubt.PLAN)


def _is_new(clause: Clause) -> bool:
    """As "add a goal" is, and "add 500 to my goal" is not."""
    is_announced = clause.has(Do.ADD) and any(not word.via for word in clause.all(Noun.GOAL))
    is_into_one = clause.has(Do.ADD) and clause.via(Link.TO, Link.IN).has(Noun.GOAL)
    return _is_hoped(clause) or is_announced or not (_has_goals(clause) or is_into_one)


def _is_set(clause: Clause) -> bool:
    """So much "a month" is a habit, not a sum to reach."""
    is_aimed_at = _is_hoped(clause) or (_is_saving(clause) and clause.has(Do.SAVE) and _purpose(clause) is not None)
    is_changed = clause.has(Do.SET) and _follows_a_goal(clause)
    return clause.has(Noun.GOAL) or (is_aimed_at and not clause.has(Every)) or is_changed


def _aside_deadline(clause: Clause) -> date | None:
    return deadline(clause.via(Link.UNTIL))


def _is_paid_in(clause: Clause, name: str | None) -> bool:
    """By a verb, or with none: "another 500", "500 for the laptop fund", "laptop +500"."""
    is_set_aside = clause.has(Do.DELETE) and clause.via(Link.TO).has(GOAL)  # "شيل للحج 500"
    if is_set_aside or clause.has(*_ADDING) or (clause.has(Ref.AGAIN) and _follows_a_goal(clause.until(UNKNOWN))):
        return True
    if clause.has(Doubt.WISH, Do.CREATE, Mod.NEW):
        return False
    if (
        _is_talk_of_goals(clause)
        and clause.via(Link.TO, Link.FOR).has(GOAL)
        and clause.until(GOAL).only(UNKNOWN, AMOUNT)
    ):
        return True
    into = clause.via(Link.TO, Link.FOR, Link.IN, Link.BY, Link.ON)
    if (marker := clause.first(Noun.GOAL)) and clause.before(marker).has(AMOUNT) and into.has(GOAL, Noun.GOAL):
        return True
    is_plus = any(clause.sentence.text(word.start - 1) == "+" for word in clause.all(AMOUNT))
    return name is not None and not clause.has(Do.SET) and (clause.has(Do.SAVE) or is_plus)


def _is_other_business(clause: Clause) -> bool:
    is_for_a_goal = clause.has(Noun.GOAL) and (clause.via(Link.TO).has(GOAL, Noun.GOAL) or clause.has(Do.SAVE))
    is_spent = clause.without(Did.SAVED).has(Did.PAID, Did.BOUGHT) and not clause.has(Doubt.PLAN) and not is_for_a_goal
    is_spent |= clause.has(Did.PUT) and clause.via(Link.BY).has(AMOUNT)  # "حطيت بنزين للعربية ب 500"
    is_an_accounts = clause.has(Do.RENAME, Noun.ACCOUNT) or (clause.has(Noun.NAME) and clause.has(Do.SET))
    is_doubted = clause.has(Doubt.CONDITION, Ask.WHY, Did.SAID, Noun.BUDGET) or clause.strays > _MOST_STRAYS
    is_a_discount = clause.has(Did.SAVED) and clause.without(GOAL, Noun.GOAL).via(Link.ON, Link.IN).has(CATEGORY)
    return is_spent or is_doubted or is_a_discount or (is_an_accounts and not clause.has(GOAL))


def _without_amount(clause: Clause, name: str | None, *, is_saving: bool) -> Intent | None:
    is_about = clause.has(Noun.GOAL)
    is_wanted = clause.has(Do.CREATE, Do.ADD, Do.SET, Mod.NEW, Doubt.WISH)
    if clause.has(Do.DELETE, Do.STOP):
        is_a_goals = is_about or not clause.context.dialogue.entries
        return RemoveGoal(name=name) if is_a_goals and is_order(clause) else None
    if clause.has(Ask, Do.SHOW, Mod.LEFT, Metric):
        is_how_to = clause.has(Ask.HOW) and is_wanted
        is_progress = is_about or (is_saving and not clause.has(PERIOD)) or name or _follows_a_goal(clause)
        return ShowGoals(name=name) if is_progress and not is_how_to and not clause.has(Noun.SPENDING) else None
    if name and clause.has(*_ADDING):
        return AddToGoal(name=name)
    if (
        (is_about or _is_hoped(clause))
        and is_wanted
        and not name
        and (is_about or _purpose(clause) or clause.only(Doubt.WISH, Do.SAVE, Noun.MONEY))
    ):
        return SetGoal(name=_purpose(clause))
    return (
        ShowGoals(name=name) if (is_about and clause.strays < 2) or (is_saving and clause.only(Do.SAVE, GOAL)) else None
    )


def _follows_a_goal(clause: Clause) -> bool:
    """An "add 500" or a "how much is left?" right after one."""
    amount = clause.first(AMOUNT)
    is_added_to_it = amount and clause.before(amount).has(Do.ADD) and clause.has(Ref.IT) and not clause.has(CATEGORY)
    rest = clause.before(amount).without(UNKNOWN) if amount and is_added_to_it else clause
    is_bare = rest.only(
        AMOUNT, GOAL, Do.SAVE, *_ADDING, Do.SET, Mod.LEFT, Ask, DATE, Mod.HAS, Owe.TO_ME, Doubt.WISH, Doubt.PLAN
    )
    return is_bare and _is_talk_of_goals(clause)


def _purpose(clause: Clause) -> str | None:
    """What it is for: a run of words that the frame itself does not use, and best of all one after "for"."""
    if clause.has(Noun.NAME):
        return given_name(clause)
    words = clause.of(word for word in clause if not word.has(*_FRAME) or _is_a_thing(word))
    runs = [words.of(run).trimmed(*GLUE) for run in words.runs()]
    named = [run for run in runs if run.has(Who) or any(map(_is_a_thing, run))]
    best = max(named, key=lambda run: (run.head.follows(Link.TO, Link.FOR), run.has(CATEGORY)), default=None)
    if best is None:
        return None
    thing = best.first(CATEGORY) if not best.head.via else None
    best = noun_phrase(best.of([thing, *best.after(thing)]) if thing else best)
    # Only its place shows that an unknown word's first letter is "for": "5000 لعرس محمد".
    before = clause.beside(best.head, -1)
    is_led = best.head.has(UNKNOWN) and (before.has(AMOUNT, Do.SAVE) or before.end - before.start > 1)
    return best.name.removeprefix("ل") if best.name and is_led and not best.head.via else best.name


def _is_a_thing(word: Word) -> bool:
    """After "for", a word of Daftar's own is one too: "for a plot"."""
    is_wanted = word.has(Noun, Type) and word.follows(Link.FOR, Link.TO) and not word.has(Noun.GOAL, Figure.MONTHS)
    return is_wanted or (word.has(CATEGORY, UNKNOWN) and not word.has(Do, Doubt))
