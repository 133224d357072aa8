"""Exchanges, rates and net worth."""

from ai.intents.entries import Exchange
from ai.intents.questions import SetRate, ShowNetWorth
from ai.parser.clause import Clause
from ai.parser.cues import (
    AMOUNT,
    CATEGORY,
    CURRENCY,
    DATE,
    PERIOD,
    Ask,
    Did,
    Do,
    Doubt,
    Figure,
    Link,
    Metric,
    Mod,
    Noun,
    Ref,
    Talk,
    Who,
)
from ai.parser.doubts import doubt, is_someone_elses
from ai.parser.mentions import ACCOUNT_WORDS, mentions
from ai.parser.words import Word


def exchange(clause: Clause) -> Exchange | None:
    """One sum for another, or at a rate. Nothing but money may be named, since "صرفت" is also "I spent"."""
    home = clause.context.book.currency
    sums = clause.all(AMOUNT)
    currencies = {word[AMOUNT].currency for word in sums} | {word[CURRENCY] for word in clause.all(CURRENCY)}
    if not clause.has(Did.EXCHANGED, Did.BOUGHT, Did.SOLD, Did.MOVED) or not currencies - {home, None}:
        return None
    things = clause.without(Did, Noun.RATE, *ACCOUNT_WORDS)
    if not 0 < len(sums) < 3 or things.has(CATEGORY, Who.NAME, Who.RELATIVE) or clause.strays > 2:
        return None
    if doubt(clause.without(Noun.RATE)) or is_someone_elses(clause) or not all(word[AMOUNT].value for word in sums):
        return None
    first = sums[0][AMOUNT]
    other = sums[1][AMOUNT] if len(sums) > 1 else None
    target = (other and other.currency) or clause.get(CURRENCY)
    is_plain = clause.has(Did.EXCHANGED) and not clause.has(Did.PAID, Did.MOVED)
    if (clause.strays and clause.has(Did.PAID, Did.BOUGHT, Did.SOLD)) or not (other or target or is_plain):
        return None
    given = first.currency or home
    target = target if target and target != given else home if given != home else next(iter(currencies - {home, None}))
    is_rate = other is not None and _is_a_rate(clause, sums[1], is_foreign=given != home)
    rate = other.value if other and is_rate else None
    received = other.value if other and not is_rate else None
    ends = {
        ("account" if one.follows(Link.FROM) else "to_account"): one.ref()
        for one in mentions(clause)
        if one.is_held and one.is_linked
    }
    if clause.has(Did.BOUGHT) and given != home:
        paid = received or (rate and rate * first.value)
        return Exchange(
            amount=paid,
            currency=target,
            received=first.value,
            received_currency=given,
            date=clause.date,
            account=ends.get("account"),
            to_account=ends.get("to_account"),
        )
    return Exchange(
        amount=first.value,
        currency=given,
        received=received,
        received_currency=target,
        rate=rate,
        date=clause.date,
        account=ends.get("account"),
        to_account=ends.get("to_account"),
    )


def rate(clause: Clause) -> SetRate | None:
    """ "الدولار ب 50", "1 USD = 48.5", "set the euro rate to 53"."""
    allowed = (
        AMOUNT,
        CURRENCY,
        Noun.RATE,
        DATE,
        PERIOD,
        Do.SET,
        Do.RECORD,
        Do.KEEP,
        Mod,
        Doubt.PRICE,
        Did.ARRIVED,
        Figure.EACH,
        Noun.AMOUNT,
    )
    sums = [word[AMOUNT] for word in clause.all(AMOUNT)]
    if not sums or not clause.only(*allowed) or clause.has(Ask, Talk.NO, Mod.HAS, Mod.MEANT, Link.NOT):
        return None
    named = [word[CURRENCY] for word in clause.all(CURRENCY)]
    unit = sums[0].currency if len(sums) == 2 and sums[0].value == 1 else None
    currency = unit or (named[0] if named and len(sums) == 1 else None)
    priced_in = sums[-1].currency or next(iter(named[0 if unit else 1 :]), None)
    if currency is None or currency == (priced_in or clause.context.book.currency) or not sums[-1].value:
        return None
    return SetRate(currency=currency, rate=sums[-1].value, in_currency=priced_in)


def net_worth(clause: Clause) -> ShowNetWorth | None:
    is_all = clause.has(Noun.MONEY, Noun.DATA, Metric.TOTAL, Ref.ALL, Noun.ACCOUNTS) and clause.has(
        Noun.MONEY, Mod.HAS, Noun.DATA, Noun.ACCOUNTS, Noun.BALANCE
    )
    is_converted = is_all and clause.has(CURRENCY) and clause.has(Ask.HOW_MUCH, Metric.TOTAL, Do.SHOW, Ask.WHAT)
    if (
        (clause.has(AMOUNT, Did.PAID, Noun.SPENDING, Noun.INCOME, PERIOD) and not clause.has(DATE))
        or clause.has(AMOUNT)
        or clause.strays > 1
    ):
        return None
    return ShowNetWorth(currency=clause.currency) if clause.has(Noun.NET_WORTH) or is_converted else None


def _is_a_rate(clause: Clause, word: Word, *, is_foreign: bool) -> bool:
    """Said to be one, or the price of a named unit: "الدولار ب 50"."""
    near = [clause.beside(word, step) for step in (-3, -2, -1, 1)]
    is_said = any(other.has(Noun.RATE, Figure.EACH, Figure.TIMES) for other in near) or word.follows(Link.ON)
    is_at = word.follows(Link.FOR) and word.follows(Link.IN)
    return (
        is_said
        or is_at
        or (
            is_foreign
            and any(other.has(CURRENCY) and other.prefix.endswith("ال") and not other.via for other in near[:3])
        )
    )
