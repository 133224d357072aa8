"""Paying what the last message only had in mind: "the bill came, 450", then "paid it"."""

from ai.intents.entries import RecordEntry
from ai.parser.clause import Clause
from ai.parser.cues import AMOUNT, CATEGORY, DATE, INCOME, Ask, Did, Doubt, Every, Mod, Noun, Owe, Ref
from ai.parser.grammar.days import entry_day
from ai.parser.grammar.mentions import ACCOUNT_WORDS, paid_with
from ai.parser.grammar.notes import category, note

_DEEDS = (Did.PAID, Did.BOUGHT, Did.SETTLED)
_NOT_YET = (Doubt.PLAN, Doubt.WISH, Doubt.PRICE, Doubt.UNPAID, Mod.IS, Mod.SAFE, Did.ARRIVED)
_NO_PURCHASE = (INCOME, Noun.BUDGET, Noun.GOAL, Mod.AT_MOST, Every, Owe)


def follow_through(clause: Clause) -> RecordEntry | None:
    if not (clause.has(*_DEEDS) and clause.has(Ref.IT) and clause.only(*_DEEDS, DATE, *ACCOUNT_WORDS)):
        return None
    if clause.has(Doubt, Ask) or clause.until(*_DEEDS).has(Ref.THEM):
        return None
    if clause.context.about or clause.context.dialogue.question or not _is_still_to_pay(meant := clause.previous()):
        return None
    return RecordEntry(
        kind="expense",
        amount=meant.amount,
        currency=meant.currency,
        category=category(meant),
        date=entry_day(clause),
        account=paid_with(clause),
        note=note(meant.of(meant.all(CATEGORY))),
    )


def _is_still_to_pay(meant: Clause) -> bool:
    is_one_thing = len(meant.all(AMOUNT)) == 1 and meant.has(CATEGORY) and not meant.has(*_NO_PURCHASE)
    is_saved = any(entry.amount.amount == meant.amount for entry in meant.context.dialogue.entries)
    return is_one_thing and bool(meant.amount) and meant.has(*_NOT_YET) and not is_saved
