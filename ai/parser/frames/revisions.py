"""Correcting the figure of something other than an entry, a moment after it was given."""

from ai.intents import Intent
from ai.intents.accounts import OpenAccount, SetBalance
from ai.intents.debts import SplitBill
from ai.intents.entries import Exchange, Undo
from ai.intents.plans import AddRecurring, AddToGoal, JoinGamiya, SaveShortcut, SetBudget, SetGoal, SetPayday
from ai.intents.questions import SetRate
from ai.parser.changes import with_new_amount
from ai.parser.clause import Clause
from ai.parser.cues import (
    AMOUNT,
    UNKNOWN,
    Do,
    Every,
    Link,
    Mod,
    Noun,
    Owe,
    Talk,
)
from ai.parser.frames.opening import balance


def revision(clause: Clause) -> Intent | tuple[Intent, ...] | None:
    """A "no, make it 1000" that follows a budget, an account or anything else that was just set."""
    is_bare = clause.only(AMOUNT, Do.SET, Mod.MEANT, Mod.HAS, Noun.AMOUNT, Every, Owe, UNKNOWN) and clause.strays < 3
    new = with_new_amount(clause)
    if clause.context.about or not (
        is_bare and clause.has(Talk.NO, Talk.SORRY, Do.SET, Mod.MEANT, Link.NOT) and new.amount
    ):
        return None
    figure = {"amount": new.amount} | ({"currency": new.currency} if new.currency else {})
    match last := clause.context.dialogue.last:
        case OpenAccount():
            return SetBalance(balance=balance(new, last.type), opening=True)
        case SetBalance():
            return last.model_copy(update={"balance": balance(new, "card" if (last.balance or 0) < 0 else None)})
        case SetBudget() | SetGoal() | SaveShortcut():
            return last.model_copy(update=figure)
        case SetRate():
            return last.model_copy(update={"rate": new.amount})
        case SetPayday() if new.amount in range(1, 32):
            return SetPayday(day=int(new.amount))
        case AddToGoal() | AddRecurring() | JoinGamiya() | SplitBill() | Exchange():
            return Undo(), last.model_copy(update=figure)
    return None
