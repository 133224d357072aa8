"""A question that no frame reads is most likely about what was just being talked of. Answering it writes nothing."""

from ai.intents import Intent
from ai.intents.debts import RecordDebt, ShowDebts, SplitBill
from ai.intents.memory import Recap, Search
from ai.intents.plans import AddRecurring, AddToGoal, ListRecurring, SetBudget, SetGoal, ShowBudgets, ShowGoals
from ai.intents.questions import ShowNetWorth
from ai.parser.clause import GLUE, Clause
from ai.parser.cues import (
    AMOUNT,
    CATEGORY,
    CURRENCY,
    DEBTOR,
    GOAL,
    PAST,
    PERIOD,
    RECURRING,
    UNKNOWN,
    Ask,
    Did,
    Do,
    Doubt,
    Figure,
    Link,
    Mod,
    Noun,
    Owe,
    Ref,
)
from ai.parser.frames.currencies import net_worth
from ai.parser.frames.dues import manage_recurring
from ai.parser.frames.facts import was_just_told
from ai.parser.frames.goals import goal
from ai.parser.frames.memory import recall
from ai.parser.grammar.asking import questions_in
from ai.parser.grammar.mentions import ACCOUNT_WORDS

_GOING_ON = (
    Mod.LEFT,
    Mod.MINUS,
    Mod.IS,
    Mod.HAS,
    Mod.BACK,
    Doubt.PLAN,
    Doubt.WISH,
    Ref.AGAIN,
    Ref.FROM_IT,
    Ref.THEM,
    Owe,
    Did,
)
_OF_A_FACT = (Noun.NAME, Figure.LABEL, Noun.FACTS, Did.SAID, Ask.WHEN, Ask.WHY)
_MOST_STRAYS = 3


def what_is_left(clause: Clause) -> Intent | None:
    """A bare "how much is left?" after a budget, a goal or a debt is not about the accounts."""
    if not clause.has(Mod.LEFT) or clause.has(
        AMOUNT, CURRENCY, Noun, CATEGORY, DEBTOR, GOAL, RECURRING, *ACCOUNT_WORDS
    ):
        return None
    is_in_mind = _is_fresh(clause) or isinstance(clause.context.dialogue.query, ShowBudgets)
    is_in_hand = clause.has(Mod.HAS) or not (is_in_mind or clause.has(Ref.FROM_IT, Ref.IT))
    return None if is_in_hand else _going_on(clause)


def hunch(clause: Clause) -> Intent | None:
    if clause.has(AMOUNT) or not clause.without(Ask.MARK).has(Ask, Do.SHOW):
        return None
    return (
        (recall(clause) if clause.has(Figure.LABEL) else None)  # "رقم السباك كام؟" asks for no sum.
        or _in_chatter(clause)
        or _of_past_talk(clause)
        or (None if was_just_told(clause) else _by_name(clause) or _going_on(clause))
    )


def _in_chatter(clause: Clause) -> Intent | None:
    readings = (frame(cut) for cut in questions_in(clause) for frame in (net_worth, manage_recurring, goal))
    return next((one for one in readings if isinstance(one, ShowNetWorth | ListRecurring | ShowGoals)), None)


def _of_past_talk(clause: Clause) -> Intent | None:
    """Whatever its verb: "كنت كاتبالك ايه بخصوص الحضانة", "كان حديتنا عن ايه"."""
    about = clause.first(Link.ABOUT)
    if about is None or not clause.has(Ask.WHAT) or not clause.before(about).has(UNKNOWN, PAST):
        return None
    rest = clause.after(about)
    if rest.head.has(Ask.WHAT):
        return Recap(period=clause.get(PERIOD))
    words = rest.trimmed(*GLUE, Ask).text
    return Search(words=words) if words and not clause.sentence.text(about.start).isascii() else None


def _by_name(clause: Clause) -> Intent | None:
    """Of a debtor, a goal, or the category whose budget is in mind."""
    if clause.has(*_OF_A_FACT) or clause.strays > (_MOST_STRAYS if clause.has(Ask.HOW_MUCH) else 0):
        return None
    if clause.has(DEBTOR) and not clause.without(DEBTOR, Noun.SHARE).has(CATEGORY):
        return ShowDebts(person=clause.get(DEBTOR))
    if clause.has(GOAL):
        return ShowGoals(name=clause.get(GOAL))
    budget = clause.context.dialogue.query
    is_its_category = isinstance(budget, ShowBudgets) and budget.category and clause.get(CATEGORY) == budget.category
    return budget if is_its_category and not clause.has(Link.THE) else None  # "A coffee" asks a price.


def _going_on(clause: Clause) -> Intent | None:
    dialogue = clause.context.dialogue
    if clause.has(CATEGORY, *_OF_A_FACT) or clause.strays > _MOST_STRAYS:
        return None
    if (
        isinstance(dialogue.last, AddRecurring)
        and clause.has(Do.SHOW, Ask.WHAT)
        and clause.has(Noun.SOMETHING, Ref.WHICH)
    ):
        return ListRecurring()
    is_of_a_sum = clause.has(Ask.HOW_MUCH, Ask.WHAT) and clause.has(
        *_GOING_ON if clause.has(Ask.HOW_MUCH) else [Mod.LEFT]
    )
    return dialogue.query if is_of_a_sum and isinstance(dialogue.query, ShowBudgets | ShowGoals | ShowDebts) else None


def _is_fresh(clause: Clause) -> bool:
    return isinstance(
        clause.context.dialogue.last, SetBudget | SetGoal | AddToGoal | ShowGoals | RecordDebt | SplitBill
    )
