"""Changing what was set a moment ago, where that takes more than correcting an entry."""

from ai.intents import Intent
from ai.intents.accounts import OpenAccount, SetBalance
from ai.intents.debts import Direction, RecordDebt
from ai.intents.entries import CorrectEntry, DeleteEntry, RecordEntry, Undo
from ai.intents.plans import AddRecurring, AddToGoal, JoinGamiya, SaveShortcut, SetBudget, SetGoal, SetPayday
from ai.intents.questions import SetRate
from ai.parser.clause import Clause
from ai.parser.cues import (
    AMOUNT,
    CATEGORY,
    UNKNOWN,
    Ask,
    Did,
    Do,
    Doubt,
    Every,
    Link,
    Mod,
    Noun,
    Owe,
    Ref,
    Talk,
    Who,
)
from ai.parser.grammar.changes import with_new_amount
from ai.parser.grammar.gist import without_explanation
from ai.parser.grammar.holdings import balance
from ai.parser.grammar.mentions import ACCOUNT_WORDS, people
from ai.parser.grammar.notes import category, note


def revision(clause: Clause) -> Intent | tuple[Intent, ...] | None:
    """A "no, make it 1000" that follows a budget, an account or anything else that was just set."""
    if clause.context.about or not clause.has(AMOUNT) or isinstance(clause.context.dialogue.last, RecordEntry):
        return None
    new = with_new_amount(_from_the_order(without_explanation(clause)))
    is_bare = new.only(AMOUNT, Do.SET, Mod.MEANT, Mod.HAS, Noun.AMOUNT, Every, Owe, UNKNOWN) and new.strays < 3
    if not (is_bare and new.amount and new.has(Talk.NO, Talk.SORRY, Do.SET, Mod.MEANT, Link.NOT)):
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
        case AddToGoal() | AddRecurring() | JoinGamiya():
            return Undo(), last.model_copy(update=figure)
    return None


def as_a_loan(clause: Clause) -> tuple[DeleteEntry, RecordDebt] | None:
    """A "no, that was a loan" right after an entry, whose note names the person."""
    last, entries = clause.context.dialogue.last, clause.context.dialogue.entries
    if not (isinstance(last, RecordEntry) and last.kind in ("expense", "income") and entries and last.amount):
        return None
    is_of_it = clause.has(Ref.IT, Talk.NO, Mod.MEANT) or (clause.has(Who) and not (last.note or last.category))
    is_called_one = clause.has(Noun.LOAN) and is_of_it and not clause.has(Ask)
    if not is_called_one or not clause.only(Noun.LOAN, Mod.MEANT, Owe.TILL_LATER, Who) or clause.context.about:
        return None
    named = people(clause) or people(Clause.read(last.note, clause.context))
    loan = last.model_dump(include={"amount", "currency", "date", "account"})
    direction: Direction = "lent" if last.kind == "expense" else "borrowed"
    return DeleteEntry(), RecordDebt(direction=direction, person=next(iter(named), None), **loan)


def part_of_it(clause: Clause) -> tuple[CorrectEntry, RecordEntry] | None:
    """ "400 of that was detergent" takes a part off the last expense, and files it apart."""
    last, entries = clause.context.dialogue.last, clause.context.dialogue.entries
    if not (isinstance(last, RecordEntry) and last.kind == "expense" and entries and clause.has(Ref.FROM_IT)):
        return None
    whole, part = entries[-1].amount.amount, clause.amount
    if not part or part >= whole or clause.has(Did, Do, Doubt, Ask, Who) or not clause.has(CATEGORY, UNKNOWN):
        return None
    apart = {"amount": part, "category": category(clause), "note": note(clause), "fingerprint": None}
    return CorrectEntry(amount=whole - part), last.model_copy(update=apart)


def brought_back(clause: Clause) -> RecordEntry | None:
    """An "it was 90" right after an entry was taken out is about that one, not the one before it."""
    dialogue = clause.context.dialogue
    gone = dialogue.removed if isinstance(dialogue.last, Undo | DeleteEntry) and not clause.context.about else None
    if gone is None or gone.kind not in ("expense", "income") or not clause.only(AMOUNT, Do.SET, Mod.MEANT):
        return None
    if not clause.amount or not clause.has(Talk.NO, Talk.SORRY, Do.SET, Mod.MEANT, Mod.WAS, Ref.IT):
        return None
    account = next((one.name for one in clause.context.accounts if one.id == gone.account_id), None)
    return RecordEntry(
        kind="income" if gone.kind == "income" else "expense",
        amount=clause.amount,
        currency=clause.currency or gone.amount.currency,
        category=gone.category,
        date=gone.date,
        account=account,
        note=gone.note,
    )


def _from_the_order(clause: Clause) -> Clause:
    """Without the chat before "make that 150"."""
    if clause.has(*ACCOUNT_WORDS, Noun.BALANCE):
        return clause
    for word in reversed(clause.until(AMOUNT).all(Do.SET, Mod.MEANT)):
        if word.has(Ref.IT, Mod.MEANT) or clause.beside(word, 1).has(Ref.IT):
            return clause.since(word)
    return clause
