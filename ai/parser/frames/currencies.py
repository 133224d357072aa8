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
    UNKNOWN,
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
    """One sum for another, or at a rate."""
    home = clause.context.book.currency
    sums = [word[AMOUNT] for word in clause.all(AMOUNT)]
    named = [*(one.currency for one in sums), *(word[CURRENCY] for word in clause.without(Link).all(CURRENCY))]
    foreign = next((currency for currency in named if currency not in (home, None)), None)
    if foreign is None or not 0 < len(sums) < 3 or not all(one.value for one in sums) or not _is_an_exchange(clause):
        return None
    given = sums[0].currency or home
    bought = next((one for one in named if one not in (given, None)), home if given != home else foreign)
    second = sums[1].value if len(sums) > 1 else None
    is_rate = second is not None and _is_a_rate(clause, clause.all(AMOUNT)[1], is_foreign=given != home)
    held = [one for one in mentions(clause) if one.is_held and one.is_linked]
    told = Exchange(
        amount=sums[0].value,
        currency=given,
        received=None if is_rate else second,
        received_currency=bought,
        rate=second if is_rate else None,
        date=clause.date,
        account=next((one.ref() for one in held if one.follows(Link.FROM)), None),
        to_account=next((one.ref() for one in held if not one.follows(Link.FROM)), None),
    )
    if not (clause.has(Did.BOUGHT) and given != home):
        return told
    # One who buys dollars names what they got first.
    paid = second * sums[0].value if second and is_rate else second
    swapped = {"amount": paid, "currency": bought, "received": sums[0].value, "received_currency": given, "rate": None}
    return told.model_copy(update=swapped)


def _is_an_exchange(clause: Clause) -> bool:
    """ "صرفت" is also "I spent", so it takes a rate, a sum in return, or a plain verb and nothing but money."""
    if not clause.has(Did.EXCHANGED, Did.BOUGHT, Did.SOLD, Did.MOVED):
        return False
    if doubt(clause.without(Noun.RATE)) or is_someone_elses(clause):
        return False
    first, *others = clause.all(AMOUNT)
    is_in_return = bool(others) and clause.after(first).before(others[0]).only(Did.GOT, Did.RECEIVED, CURRENCY)
    is_in_return = is_in_return and not clause.before(first).has(CATEGORY, UNKNOWN) and not others[0].opens_a_piece
    if others and (clause.has(Noun.RATE) or (is_in_return and others[0].follows(Link.BY, Link.FOR, Link.TO))):
        return True
    things = clause.without(Did, Link, Noun.RATE, *ACCOUNT_WORDS)
    is_plain = not clause.has(Did.PAID, Did.BOUGHT, Did.SOLD, Did.MOVED)
    is_bare = not things.has(CATEGORY, Who) and clause.strays <= 2 * is_plain
    return is_bare and (is_plain or bool(others) or clause.has(CURRENCY))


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
    if (
        not sums
        or not clause.only(*allowed, UNKNOWN)
        or clause.strays > len(sums) - 1
        or clause.has(Ask, Talk.NO, Mod.HAS, Mod.MEANT, Link.NOT)
    ):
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
