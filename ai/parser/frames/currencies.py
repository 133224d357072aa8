"""Exchanges, rates, conversions and net worth."""

from ai.dearness import dearness
from ai.intents.entries import Exchange
from ai.intents.questions import Convert, SetRate, ShowNetWorth
from ai.parser.clause import Clause
from ai.parser.cues import (
    AMOUNT,
    CATEGORY,
    CURRENCY,
    DATE,
    NUMBER,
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
    Owe,
    Ref,
    Talk,
    Type,
    Who,
)
from ai.parser.grammar.doers import subject
from ai.parser.grammar.doubts import doubt
from ai.parser.grammar.gist import gist
from ai.parser.grammar.mentions import ACCOUNT_WORDS, Mention, mentions
from ai.parser.marking.figures import THING
from ai.parser.marking.words import Word

_VERBS = (Did.EXCHANGED, Did.BOUGHT, Did.SOLD, Did.MOVED, Did.GAVE)
_NEAR = 3  # words
_PER_UNIT = (Noun.RATE, Figure.EACH, Figure.TIMES)
_OF_MONEY = (AMOUNT, CURRENCY, Noun.RATE, Noun.AMOUNT, DATE, Doubt.PRICE, Did.ARRIVED, Figure.EACH)
_OF_A_RATE = (*_OF_MONEY, PERIOD, Do.SET, Do.RECORD, Do.KEEP, Did.GOT, Mod)
_OF_A_CONVERSION = (*_OF_MONEY, Ask, Metric.COUNT, Do.SHOW, Do.RECORD, Doubt, Did.MOVED, UNKNOWN)


def exchange(clause: Clause) -> Exchange | None:
    """One sum for another, or at a rate."""
    if not clause.has(*_VERBS) or not 0 < len(clause.all(AMOUNT)) < 3:
        return None
    verb = clause.first(Did.EXCHANGED)
    return _exchange(clause) or (_exchange(gist(clause, verb)) if verb else None)


def _exchange(clause: Clause) -> Exchange | None:
    first, *others = clause.all(AMOUNT)
    held = [one for one in mentions(clause) if one.is_held and one.is_linked]
    given = first[AMOUNT].currency or clause.context.book.currency
    got = _other_currency(clause, given, held)
    if got is None or not all(word[AMOUNT].value for word in (first, *others)) or not _is_an_exchange(clause):
        return None
    second = others[0][AMOUNT].value if others else None
    is_rate = bool(others) and _is_a_rate(clause, given, got)
    told = Exchange(
        amount=first[AMOUNT].value,
        currency=given,
        received=None if is_rate else second,
        received_currency=got,
        rate=second if is_rate else None,
        date=clause.date,
        account=next((one.ref() for one in held if one.follows(Link.FROM)), None),
        to_account=next((one.ref() for one in held if not one.follows(Link.FROM)), None),
    )
    return _as_bought(told) if clause.has(Did.BOUGHT) and given != clause.context.book.currency else told


def rate(clause: Clause) -> SetRate | None:
    """ "الدولار ب 50", "1 USD = 48.5", "set the euro rate to 53"."""
    sums = [word[AMOUNT] for word in clause.all(AMOUNT)]
    if not sums or not _is_a_quote(clause):
        return None
    named = [word[CURRENCY] for word in clause.all(CURRENCY)]
    unit = sums[0].currency if len(sums) == 2 and sums[0].value == 1 else None
    currency = unit or (named[0] if named and len(sums) == 1 else None)
    priced_in = sums[-1].currency or next(iter(named[0 if unit else 1 :]), None)
    if currency is None or currency == (priced_in or clause.context.book.currency) or not sums[-1].value:
        return None
    return SetRate(currency=currency, rate=sums[-1].value, in_currency=priced_in)


def conversion(clause: Clause) -> Convert | None:
    """ "How much is 80 dollars in riyals?", "250 usd to egp", "بكام الدولار؟"."""
    if followed := _as_follow_up(clause):
        return followed
    if not clause.has(AMOUNT, CURRENCY) or not clause.currency:
        return None
    amount = clause.first(AMOUNT)
    return _conversion(clause) or (_conversion(_from_its_sum(clause, amount)) if amount else None)


def _as_follow_up(clause: Clause) -> Convert | None:
    """ "And 200?" or "and in euros?", right after a conversion."""
    last = clause.context.dialogue.last
    if not isinstance(last, Convert) or not clause.has(Link.AND, Link.ABOUT, Ask.MARK) or clause.has(Talk.NO):
        return None
    if len(clause.all(AMOUNT, CURRENCY)) != 1 or not clause.only(AMOUNT, CURRENCY, Ask.MARK, Ask.WHAT, Ask.HOW):
        return None
    is_the_target = clause.via(Link.IN, Link.BY, Link.TO).has(CURRENCY)
    said = {"amount": clause.amount, "in_currency" if is_the_target else "currency": clause.currency}
    return last.model_copy(update={field: value for field, value in said.items() if value})


def _from_its_sum(clause: Clause, amount: Word) -> Clause:
    """The chatter that leads up to "…240 euros is how much?" does not matter, unless it tells of a payment."""
    if len(clause.without(Ref).all(NUMBER)) > 1 or clause.has(Did.PAID, Did.BOUGHT, Did.EARNED, Did.EXCHANGED):
        return clause.of(())
    piece = clause.piece(amount)
    if piece.before(amount).has(Ask.HOW_MUCH, Ask.WHAT):
        return piece
    rest = clause.since(amount)
    is_short = len(rest.until(Ask.HOW_MUCH)) <= _NEAR and not rest.has(CATEGORY, Mod.LEFT, Mod.HAS, Owe)
    return rest.of(rest.all(AMOUNT, Ask.HOW_MUCH, CURRENCY)) if is_short and rest.has(Ask.HOW_MUCH) else rest


def _conversion(clause: Clause) -> Convert | None:
    sums, units = clause.all(AMOUNT), clause.without(Ask).all(CURRENCY)  # "جم" is "how much" before it is EGP.
    if not clause.currency or len(sums) > 1 or clause.strays > 1 or not clause.only(*_OF_A_CONVERSION):
        return None
    is_asked = clause.has(Ask.HOW_MUCH, Ask.WHAT, Metric.COUNT, Doubt.REQUEST, Do.SHOW)
    if not sums:
        return _rate_asked(clause) if units and (is_asked or _names_a_rate(clause)) else None
    home = clause.context.book.currency
    given, wanted = sums[0][AMOUNT].currency, clause.of(units).get(CURRENCY)
    is_terse = given and clause.after(sums[0]).via(Link.TO, Link.IN).has(CURRENCY) and not clause.has(Did, Do, UNKNOWN)
    if not (is_asked or is_terse) or (given or home) == (wanted or home) or not clause.amount:
        return None
    return Convert(amount=clause.amount, currency=given or home, in_currency=wanted)


def net_worth(clause: Clause) -> ShowNetWorth | None:
    is_of_a_flow = clause.has(Did.PAID, Noun.SPENDING, Noun.INCOME, PERIOD) and not clause.has(DATE)
    if is_of_a_flow or clause.has(AMOUNT) or clause.strays > 1:
        return None
    is_all = clause.has(Noun.MONEY, Noun.DATA, Noun.ACCOUNTS) or (
        clause.has(Metric.TOTAL, Ref.ALL) and clause.has(Mod.HAS, Noun.BALANCE)
    )
    is_converted = is_all and clause.has(CURRENCY) and clause.has(Ask.HOW_MUCH, Metric.TOTAL, Do.SHOW, Ask.WHAT)
    return ShowNetWorth(currency=clause.without(Ask).currency) if clause.has(Noun.NET_WORTH) or is_converted else None


def _is_a_quote(clause: Clause) -> bool:
    """Nothing but money and its price. After a currency that is its subject, one word more may be the verb."""
    is_the_subject = _is_the_subject(clause)
    is_at_a_bank = clause.has(Noun.RATE) and clause.via(Link.IN).has(Type.BANK)
    rest = clause.without(Type.BANK) if is_at_a_bank else clause
    if not rest.only(*_OF_A_RATE, UNKNOWN) or clause.has(Ask, Talk.NO, Mod.MEANT, Link.NOT):
        return False
    is_at = any(clause.sentence.at(word.start, "mod", ("is",)) for word in clause.all(Mod.HAS))
    is_held = (clause.has(Mod.HAS) and not is_at) or (clause.has(Did.GOT) and not clause.has(Noun.RATE))
    return not is_held and clause.strays <= (1 if is_the_subject or len(clause.all(AMOUNT)) > 1 else 0)


def _is_the_subject(clause: Clause) -> bool:
    """Whether a currency opens it, with its article: "الريال واقف ب 13"."""
    unit = clause.without(Link.THE).head
    return unit.has(CURRENCY) and not unit.via and (unit.prefix.endswith("ال") or unit is not clause.head)


def _names_a_rate(clause: Clause) -> bool:
    """ "Dollar rate", "dollar price today", "usd to egp"."""
    return clause.has(Noun.RATE, Doubt.PRICE) or (len(clause.all(CURRENCY)) == 2 and clause.only(CURRENCY))


def _rate_asked(clause: Clause) -> Convert | None:
    """With no word for a rate, "how much in dollars?" follows up another question."""
    unit, *others = clause.without(Ask).all(CURRENCY)
    is_its_price = not unit.via and not clause.has(Metric.COUNT, Do.SHOW, UNKNOWN, Doubt.REQUEST)
    in_currency = others[0][CURRENCY] if others else None
    if not (clause.has(Noun.RATE) or is_its_price) or unit[CURRENCY] == (in_currency or clause.context.book.currency):
        return None
    return Convert(currency=unit[CURRENCY], in_currency=in_currency)


def _other_currency(clause: Clause, given: str, accounts: list[Mention]) -> str | None:
    """The one that it names, or that of an account that it names, or for a foreign sum, the user's own."""
    home = clause.context.book.currency
    named = [word[AMOUNT].currency for word in clause.all(AMOUNT)]
    named += [word[CURRENCY] for word in clause.without(Link).all(CURRENCY)]
    named += [one.account.currency for one in accounts if one.account and clause.has(Did.EXCHANGED, Noun.RATE)]
    return next((currency for currency in (*named, home) if currency not in (given, None)), None)


def _as_bought(told: Exchange) -> Exchange:
    """One who buys dollars names what they got first."""
    paid = told.rate * told.amount if told.rate and told.amount else told.received
    sides = {"currency": told.received_currency, "received_currency": told.currency}
    return told.model_copy(update=sides | {"amount": paid, "received": told.amount, "rate": None})


def _is_an_exchange(clause: Clause) -> bool:
    """ "صرفت" is also "I spent", so it takes a rate, a sum in return, or a plain verb and nothing but money."""
    who = subject(clause)
    if doubt(clause.without(Noun.RATE)) or (who and (not who.has(UNKNOWN) or clause.beside(who, 1).has(Did))):
        return False
    if _is_money_traded(clause) or _has_a_return(clause) or _is_one_currency_for_another(clause):
        return True
    is_plain = not clause.has(Did.PAID, Did.BOUGHT, Did.SOLD, Did.MOVED)
    things = clause.without(Did, Link, Noun.RATE, *ACCOUNT_WORDS)
    is_bare = not things.has(CATEGORY, Who) and clause.strays <= 2 * is_plain and not clause.has(Did.GAVE)
    return is_bare and (is_plain or len(clause.all(AMOUNT)) > 1 or clause.has(CURRENCY))


def _is_money_traded(clause: Clause) -> bool:
    """In "sold 100 dollars" the sum is the thing itself, and in "sold it for 100 dollars" a price."""
    money = clause.all(AMOUNT)[0]
    is_the_thing = clause.beside(money, -1).has(Did.BOUGHT, Did.SOLD) and not money.via
    return is_the_thing and clause.only(Did.BOUGHT, Did.SOLD, AMOUNT, DATE)


def _is_one_currency_for_another(clause: Clause) -> bool:
    """Right after the verb a sum, and however much later, what it fetched in another currency."""
    first, *others = clause.all(AMOUNT)
    if (
        not others
        or not clause.beside(first, -1).has(Did.EXCHANGED)
        or first[AMOUNT].currency == others[0][AMOUNT].currency
    ):
        return False
    second, before = others[0], clause.beside(others[0], -1)
    is_fetched = before.has(Did.GOT, Did.RECEIVED, Did.EARNED, Doubt.SOMEONE_ELSE)
    is_its_price = second.follows(Link.BY, Link.FOR) and not clause.after(first).before(second).has(CATEGORY)
    return (is_fetched or is_its_price) and not clause.piece(second).after(second).has(CATEGORY)


def _has_a_return(clause: Clause) -> bool:
    """Whether a second sum is the first one's rate, or what it fetched."""
    first, *others = clause.all(AMOUNT)
    if not others:
        return False
    between, fetched = clause.after(first).before(others[0]), clause.beside(others[0], -1)
    if fetched.has(Did.GOT, Did.RECEIVED, Did.EARNED) and not clause.piece(others[0]).after(others[0]).has(*THING):
        return not clause.has(Who, Did.BOUGHT) and not (clause.has(Did.PAID, Did.SOLD) and clause.has(CATEGORY))
    is_price = between.only(CURRENCY) and others[0].follows(Link.BY, Link.FOR, Link.TO) and not others[0].opens_a_piece
    is_at_a_rate = clause.has(Noun.RATE) and not (
        clause.has(Did.BOUGHT, Did.SOLD) and clause.before(first).has(CATEGORY)
    )
    is_of_a_thing = clause.piece(first).before(first).has(CATEGORY, UNKNOWN)
    return not clause.has(Did.GAVE) and (is_at_a_rate or (is_price and not is_of_a_thing))


def _is_a_rate(clause: Clause, given: str, got: str) -> bool:
    """Whether the second sum is said to be one, is the price of a named unit ("الدولار ب 50"), or is too little."""
    first, word = clause.all(AMOUNT)
    lead, after = clause.of(clause.before(word).words[-3:]), clause.beside(word, 1)
    is_said = lead.has(*_PER_UNIT) or (after.has(*_PER_UNIT) and not after.opens_a_piece)
    is_at = word.follows(Link.ON) or (word.follows(Link.FOR) and word.follows(Link.IN))
    is_of_a_unit = any(unit.prefix.endswith("ال") and not unit.via for unit in lead.all(CURRENCY))
    is_too_little = dearness(given) > dearness(got) and word[AMOUNT].value < first[AMOUNT].value
    return is_said or is_at or is_too_little or (is_of_a_unit and given != clause.context.book.currency)
