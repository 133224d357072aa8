"""Whether a message leaves the open question for something else."""

from ai.intents import Intent
from ai.intents.accounts import OpenAccount, SetBalance
from ai.intents.debts import RecordDebt
from ai.intents.entries import CorrectEntry, RecordEntry
from ai.intents.plans import SetBudget
from ai.intents.questions import SetRate
from ai.parser.clause import Clause
from ai.parser.cues import (
    AMOUNT,
    CATEGORY,
    CATEGORY_NAME,
    DATE,
    DEBTOR,
    GOAL,
    INCOME,
    Ask,
    Did,
    Do,
    Doubt,
    Link,
    Mod,
    Noun,
    Owe,
    Ref,
    Talk,
    Who,
)
from ai.parser.grammar.holdings import is_said_to_hold
from ai.parser.grammar.mentions import ACCOUNT_WORDS
from ai.parser.grammar.notes import category
from ai.parser.grammar.targets import recent
from locales.folding import fold

_NEW_BUSINESS = (
    Do.SHOW,
    Do.DELETE,
    Do.REMEMBER,
    Do.HELP,
    Do.RENAME,
    Do.REMIND,
    Do.UNDO,
    Ask.HOW_MUCH,
    Ask.WHAT,
    Ask.HOW,
    Ask.WHO,
    Ask.WHEN,
    Ask.WHY,
)
_DEEDS = (
    Did.PAID,
    Did.BOUGHT,
    Did.EARNED,
    Did.RECEIVED,
    Did.LENT,
    Did.BORROWED,
    Did.WITHDREW,
    Did.MOVED,
    Did.GAVE,
    Did.SOLD,
)
_NO_SUMS_OF_AN_ENTRY = (
    Did.LENT,
    Did.BORROWED,
    Did.LENT_ME,
    Owe,
    Do.CREATE,
    Do.SAVE,
    Noun.BUDGET,
    Noun.GOAL,
    Mod.JOINED,
)
_MOST_STRAYS = 3


def is_a_digression(clause: Clause, waiting: Intent, field: str) -> bool:
    if clause.context.edited or clause.strays > _MOST_STRAYS:
        return True
    orders = clause.without(Do.RENAME) if names_the_new_account(clause, waiting) else clause
    if any(not word.has(Ref, Link, Talk, *ACCOUNT_WORDS) for word in orders.all(*_NEW_BUSINESS)):
        return True
    is_a_split = clause.has(AMOUNT) and clause.has(Did.SPLIT) and field != "amount"
    is_doubted = clause.without(Did.COST).has(Doubt.CONDITION, Doubt.SOMEONE_ELSE)
    if is_a_split or is_doubted or len(clause.all(AMOUNT)) > 1 or _corrects_a_later_entry(clause):
        return True
    things = clause.without(*ACCOUNT_WORDS, Talk, Doubt).until(Noun.NAME)
    if isinstance(waiting, CorrectEntry):
        return things.has(Did) and (things.has(CATEGORY, INCOME) or not things.has(Did.PAID, Did.COST, Did.SAID))
    if isinstance(waiting, RecordEntry):
        return is_said_to_hold(clause) or (_is_another_entry(things, waiting) and not amends_the_thing(clause))
    own = getattr(waiting, "category", None) or getattr(waiting, "name", None)
    named = things.get(CATEGORY_NAME if isinstance(waiting, SetBudget) else CATEGORY), things.get(GOAL)
    is_its_own = own in named if own else not isinstance(waiting, OpenAccount | SetBalance | RecordDebt | SetRate)
    is_another_thing = things.has(CATEGORY, INCOME) and not is_its_own
    is_another_deed = things.has(*_DEEDS) and things.has(Who, DEBTOR)
    is_other_business = isinstance(waiting, OpenAccount | SetRate) and (
        things.has(*_DEEDS, Did.REFUNDED) or clause.has(Noun.BUDGET, Noun.GOAL)
    )
    return is_other_business or (clause.has(AMOUNT) and (is_another_thing or is_another_deed))


def _corrects_a_later_entry(clause: Clause) -> bool:
    """A "no, 600" speaks of what was saved since the question was asked."""
    dialogue = clause.context.dialogue
    is_since = (
        dialogue.question and dialogue.question.reminded and isinstance(dialogue.last, RecordEntry | CorrectEntry)
    )
    return bool(is_since and clause.opens_with(Talk.NO, Mod.MEANT, Link.NOT)) and clause.has(
        AMOUNT, DATE, *ACCOUNT_WORDS
    )


def names_the_new_account(clause: Clause, waiting: Intent) -> bool:
    """As "call it HSBC" does, while it is being opened."""
    return isinstance(waiting, OpenAccount) and any(verb.has(Ref.IT) for verb in clause.all(Do.RENAME))


def amends_the_thing(clause: Clause) -> bool:
    """As "sorry, it was a bus" does, unless the bus is an entry already."""
    things = clause.of(clause.all(CATEGORY))
    return bool(things) and clause.has(Mod.MEANT, Talk.SORRY) and not clause.has(Did) and not recent(things)


def _is_another_entry(things: Clause, waiting: RecordEntry) -> bool:
    """ "عشا 68" is no answer about the internet bill, and "الفاتورة 68" is."""
    is_a_withdrawal = things.has(Did.WITHDREW) and waiting.kind != "transfer"
    is_a_debtors = things.has(DEBTOR) and fold(things.get(DEBTOR) or "") not in fold(waiting.note)
    if is_a_withdrawal or is_a_debtors or things.has(*_NO_SUMS_OF_AN_ENTRY):
        return True
    if not things.has(CATEGORY, INCOME):
        return things.has(Did.EARNED, Did.RECEIVED) and waiting.kind == "expense"
    if waiting.kind != "transfer" and not waiting.note and not waiting.category:
        return False
    words = fold(waiting.note)
    names = (fold(things.of([word]).name or "").removeprefix("ال") for word in things.all(CATEGORY, INCOME))
    is_repeated = any(name in words for name in names)
    is_generic = things.only(AMOUNT, Noun, Did, Mod) or (things.has(Mod.WAS) and category(things) == waiting.category)
    return not is_repeated and not is_generic
