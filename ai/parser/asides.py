"""The chat around what a message reports: the story that leads up to it, and the remarks that follow."""

from ai.parser.clause import Clause
from ai.parser.cues import (
    AMOUNT,
    CATEGORY,
    DATE,
    INCOME,
    OWN_ACCOUNT,
    UNKNOWN,
    Brand,
    Did,
    Doubt,
    Link,
    Mod,
    Talk,
    Type,
)
from ai.parser.words import Word


def outcome(clause: Clause) -> Clause:
    """From the last "so" before the sum: "couldn't face cooking, so pizza 48". A condition holds over it."""
    amount = clause.first(AMOUNT)
    turns = [word for word in (clause.before(amount) if amount else clause) if _is_a_turn(clause, word)]
    return clause.since(turns[-1]) if turns and not clause.has(Doubt.CONDITION) else clause


def without_remark(clause: Clause) -> Clause:
    """Up to the first word that brings in something new, once the thing and its sum are told."""
    amount, thing = clause.first(AMOUNT), clause.first(CATEGORY, INCOME)
    if not (amount and thing and thing.index < amount.index):
        return clause
    rest = clause.after(amount).all(UNKNOWN, CATEGORY, Mod.WAS, Talk.BECAUSE)
    news = (word for word in rest if not word.via or clause.beside(word, -1).has(Link.TO))
    return clause.before(word) if (word := next(news, None)) else clause


def without_explanation(clause: Clause) -> Clause:
    """A correction up to its new sum or day, where the rest only says why: "no, 60, I forgot the tip"."""
    values = [word for word in clause if word.has(AMOUNT)] or [word for word in clause if word.has(DATE)]
    rest = clause.after(values[-1]) if values else clause.of(())
    is_told = rest.has(UNKNOWN, Mod.FORGOT, Doubt.PRICE, Talk.BECAUSE, Did.PUT) or rest.head.has(Link.WITH)
    is_what_it_was_for = rest.without(Link.THE, Link.FOR, Link.ON, Link.IN).head.has(CATEGORY, INCOME)
    if is_what_it_was_for and not clause.has(Mod.MEANT, Link.NOT):
        return clause
    is_about_money = rest.via(Link.BY, Link.FROM, Link.WITH).has(OWN_ACCOUNT, Type, Brand) and not rest.strays
    return clause.before(rest.head) if is_told and not is_about_money else clause


def _is_a_turn(clause: Clause, word: Word) -> bool:
    is_attached = word.prefix == "ف" and word.has(Did, Mod.PAST)
    return word is not clause.head and (is_attached or word.has(Talk.SO))
