"""Putting right one figure of an exchange, a moment after it was saved."""

from decimal import Decimal

from ai.intents import Intent
from ai.intents.entries import Exchange, Undo
from ai.parser.clause import Clause
from ai.parser.cues import AMOUNT, Did, Do, Link, Mod, Noun, Talk
from ai.parser.grammar.changes import with_new_amount

_PUTTING_RIGHT = (Talk.NO, Talk.SORRY, Do.SET, Mod.MEANT, Mod.WAS, Link.NOT)


def revision(clause: Clause) -> tuple[Intent, ...] | None:
    """ "No, 200 dollars", "the rate was 49", "no, I got 4900"."""
    last, entries = clause.context.dialogue.last, clause.context.dialogue.entries
    if not isinstance(last, Exchange) or clause.context.about or not entries or not entries[-1].received:
        return None
    new = with_new_amount(clause)
    if not (new.amount and new.has(*_PUTTING_RIGHT) and new.only(AMOUNT, *_PUTTING_RIGHT, Noun.RATE, Did.GOT)):
        return None
    paid, got = entries[-1].amount, entries[-1].received
    price = max(paid.amount / got.amount, got.amount / paid.amount)
    figures = {"amount": paid.amount, "received": got.amount, "rate": price}
    field = _named(new, {paid.currency: "amount", got.currency: "received"}) or _nearest(new.amount, figures)
    if new.currency not in (None, paid.currency, got.currency):
        return Undo(), last.model_copy(update={"amount": new.amount, "currency": new.currency})
    # The foreign sum is what was counted, so it is the other one that follows from a rate.
    is_bought = paid.currency == clause.context.book.currency
    kept = {"amount": None, "received": got.amount} if is_bought else {"amount": paid.amount, "received": None}
    is_at_a_rate = field == "rate" or (last.rate and kept[field])
    changes = kept if is_at_a_rate else {"amount": paid.amount, "received": got.amount, "rate": None}
    return Undo(), last.model_copy(update=changes | {field: new.amount})


def _named(clause: Clause, sides: dict[str, str]) -> str | None:
    return "rate" if clause.has(Noun.RATE) else sides.get(clause.currency or "")


def _nearest(amount: Decimal, figures: dict[str, Decimal]) -> str:
    return min(figures, key=lambda field: max(amount / figures[field], figures[field] / amount))
