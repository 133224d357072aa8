"""Whether a clause says enough to be an entry. The weaker its verb, the more the rest must show."""

from ai.parser.clause import Clause
from ai.parser.cues import (
    AMOUNT,
    CATEGORY,
    COUNT,
    DATE,
    INCOME,
    PAST,
    PERIOD,
    UNKNOWN,
    Did,
    Do,
    Doubt,
    Figure,
    Link,
    Mod,
    Noun,
    Owe,
    Ref,
    Topic,
    Who,
)
from ai.parser.grammar.doubts import PLAIN_DEEDS
from ai.parser.grammar.gist import loose_strays, without_remark
from ai.parser.grammar.kinds import EARNING, entry_kind, is_from_someone
from ai.parser.grammar.mentions import ACCOUNT_WORDS
from ai.parser.marking.figures import HANDFUL
from ai.parser.marking.words import Word

_PAYING = (Did.PAID, Did.COST, Did.GAVE, Did.MOVED, Did.SETTLED, Did.REFUNDED)
_OTHER_ORDERS = (Do.DELETE, Do.CLOSE, Do.SEARCH, Do.STOP, Do.SET, Do.SHOW, Do.CREATE)
_OTHER_BUSINESS = (Do.DELETE, Do.REMIND, Noun.BUDGET, Noun.GOAL, Did.SAVED, Did.SAID, Owe)
_MOST_STRAYS = 4
_LONGEST_THING = 3
_NEAR_YEARS = 10


def is_an_entry(clause: Clause, *, listed: bool) -> bool:
    """`listed` says that it stands among other entries, which is enough for a thing that is unknown."""
    if _is_other_business(clause):
        return False
    amount = clause.first(AMOUNT)
    if amount is None:
        return _lacks_only_its_amount(clause)
    if _is_off_topic(clause, amount) or _is_only_held(clause, amount):
        return False
    if clause.has(Did.MOVED) and amount.follows(Link.TO) and not clause.has(Did.PAID):  # "move the meeting to 4"
        return False
    if clause.has(*_PAYING, *EARNING) or (listed and 0 < clause.strays <= _MOST_STRAYS):
        return True
    if clause.has(Did.BOUGHT, Did.TOPPED_UP):
        return _is_priced(amount) or clause.has(CATEGORY, Noun.BALANCE) or 0 < clause.strays <= _MOST_STRAYS
    if clause.has(CATEGORY, INCOME) or is_airtime(clause):
        return _is_terse(clause, amount)
    if clause.has(Noun.SPENDING, Noun.INCOME) or (clause.has(Do.RECORD) and clause.has(UNKNOWN, Who)):
        return clause.strays <= _MOST_STRAYS
    return (clause.has(Did.GOT, Did.ARRIVED) and is_from_someone(clause)) or _is_of_an_unknown_thing(clause, amount)


def is_airtime(clause: Clause) -> bool:
    """With no article and no account, "رصيد" is a phone's."""
    credit = clause.first(Noun.BALANCE)
    if credit is None:
        return False
    if not clause.has(Did.TOPPED_UP) and (credit.prefix.endswith("ال") or clause.sentence.text(credit.start).isascii()):
        return False
    told = clause.of(word for word in clause if not (word.follows(Link.BY, Link.FROM) and word.has(*ACCOUNT_WORDS)))
    return told.only(Noun.BALANCE, AMOUNT, DATE, PERIOD, CATEGORY, Did) and not clause.has(Ref.ME, Mod)


def _is_other_business(clause: Clause) -> bool:
    if clause.has(*PLAIN_DEEDS) or clause.opens_with(Did.TOPPED_UP):
        return clause.opens_with(Do.DELETE, Do.SEARCH, Do.REMIND) is not None
    rest = without_remark(clause).without(CATEGORY, INCOME, Link)
    is_balance = rest.has(Noun.BALANCE) and not is_airtime(clause) and clause.get(CATEGORY) != "bills"
    order = clause.opens_with(*_OTHER_ORDERS)
    return rest.has(*_OTHER_BUSINESS) or is_balance or bool(order and not order.has(CATEGORY, Did))


def _is_off_topic(clause: Clause, amount: Word) -> bool:
    """As "bus 42 is late" and "جبت 95 في الامتحان" are."""
    is_money = _is_priced(amount) or clause.has(*_PAYING, Noun.BILL, Do.RECORD) or clause.get(INCOME) == "salary"
    is_a_score = clause.has(Topic.TEAM) and not clause.has(CATEGORY, INCOME, Did.BOUGHT)
    return not is_money and (is_a_score or clause.piece(amount).has(Topic.OTHER))


def _is_only_held(clause: Clause, amount: Word) -> bool:
    """As in "معايا 300 في البيت" and "200 left for food"."""
    piece = clause.piece(amount)
    lead = piece.before(amount)
    is_left = clause.beside(amount, 1).has(Mod.LEFT) or (lead.has(Mod.LEFT) and lead.only(Mod.LEFT, Mod.HAS))
    is_held = is_left or piece.without(Ref.ME).opens_with(Mod.HAS)
    return bool(is_held) and not piece.has(Did, Do.RECORD, Do.ADD, Noun.SPENDING, Noun.INCOME)


def _is_terse(clause: Clause, amount: Word) -> bool:
    """A known thing and a number, with few words that could make them anything else."""
    before, after = clause.beside(amount, -1), clause.beside(amount, 1)
    is_counting = before.has(UNKNOWN) and not after.via and not clause.before(amount).has(CATEGORY, INCOME)
    is_small = amount[AMOUNT].value < 100 and not _is_priced(amount)
    if is_counting and is_small and clause.strays > 1:  # "صححت 45 ورقة امتحان"
        return False
    is_done = clause.before(amount).has(Did, PAST)
    if not is_done and not clause.has(CATEGORY) and loose_strays(clause.before(amount)) > 1:  # Earnings in the news.
        return False
    if is_done and _is_priced(amount):
        return True
    told = _report(clause, amount)
    support = _is_priced(amount) + amount[AMOUNT].money + is_done
    return loose_strays(told) <= 2 + support and told.strays <= _MOST_STRAYS * (1 + (support > 0))


def _report(clause: Clause, amount: Word) -> Clause:
    """Less the chat around it, if the thing stands by its sum: "so, coffee 5, needed that badly"."""
    piece = clause.piece(amount)
    thing = next(reversed(piece.before(amount).all(CATEGORY, INCOME)), None)
    is_close = thing and piece.between(thing, amount).only(DATE)
    counts = clause.beside(amount, 1).has(UNKNOWN) and amount[AMOUNT].value < HANDFUL and not _is_priced(amount)
    return piece.before(amount) if is_close and not counts else clause


def _is_of_an_unknown_thing(clause: Clause, amount: Word) -> bool:
    """A few words with a price, or with nothing at all but the number after them: "masala dosa 9"."""
    if clause.via(Link.TO, Link.FOR).has(Who) and clause.strays <= clause.head.has(UNKNOWN):
        return True
    things = clause.all(UNKNOWN, Noun.SOMETHING, Noun.BILL, Figure.UNIT, *([Figure.SPAN] if clause.has(Did) else []))
    if not 0 < len(things) <= _LONGEST_THING or clause.has(Who):
        return False
    is_paid_with = clause.after(things[0]).has(*ACCOUNT_WORDS) and clause.strays < 2 and not clause.has(PAST)
    is_a_size = amount.follows(Link.FOR) and not amount[AMOUNT].money and amount[AMOUNT].value <= HANDFUL
    is_priced = _is_priced(amount) and (clause.has(PAST, Did) or not is_a_size)  # "snooze for 9"
    return is_priced or is_paid_with or _is_a_label(clause, amount)


def _is_a_label(clause: Clause, amount: Word) -> bool:
    """A word or two, perhaps a shop, then digits that are no year and count nothing."""
    name, after = clause.before(amount), clause.beside(amount, 1)
    is_bare = all(word.has(UNKNOWN, Noun.SOMETHING, DATE, Link.AND, Link.FROM, Mod.NEW) for word in name)
    is_counting = after.has(UNKNOWN) and not after.opens_a_piece
    is_a_year = abs(amount[AMOUNT].value - clause.context.now.year) <= _NEAR_YEARS
    is_short = (
        0 < len(name.all(UNKNOWN, Noun.SOMETHING)) < _LONGEST_THING
        and not name.head.has(Link.FROM)
        and clause.after(amount).only(DATE)
    )
    return is_bare and is_short and not (is_counting or is_a_year or amount[AMOUNT].spelled)


def _lacks_only_its_amount(clause: Clause) -> bool:
    has_thing = clause.has(CATEGORY, INCOME)
    deed = clause.first(Did.PAID, Did.BOUGHT) or clause.first(Did)
    told = clause.piece(deed) if deed and has_thing else clause
    if any(clause.beside(word, -1).has(Did.PAID) for word in clause.all(COUNT, Doubt.PRICE)):  # "3 hours", "too much"
        return False
    if clause.has(Did.PAID, Did.BOUGHT):
        return loose_strays(told) <= 2 + 2 * has_thing and not clause.opens_with(Noun.MONEY)  # "الفلوس خلصت"
    if clause.has(Did.RETURNED) and entry_kind(clause) == "refund":
        return has_thing and clause.strays <= 1
    if clause.has(Did.EARNED, Did.SOLD, Did.REFUNDED, Did.TOPPED_UP):
        return told.strays <= 3 * has_thing
    if clause.has(Do.RECORD, Do.ADD) and not clause.has(Noun.ACCOUNT):
        return clause.strays <= 1 and (has_thing or clause.has(Noun.SPENDING, Noun.INCOME, Noun.ENTRY))
    if clause.has(Did.GOT, Did.GAVE, Did.PUT, Did.MOVED) or (clause.has(INCOME) and clause.has(Did)):
        return told.has(CATEGORY, INCOME) and told.strays <= 1 and not clause.until(CATEGORY, INCOME).has(Ref.IT)
    if clause.opens_with(PAST):
        return has_thing and clause.until(CATEGORY, INCOME).strays == 1 and clause.strays <= _LONGEST_THING
    return has_thing and clause.only(CATEGORY, INCOME, DATE, COUNT, Did.WENT) and not clause.has(Ref.IT)


def _is_priced(amount: Word) -> bool:
    return amount[AMOUNT].money or amount.follows(Link.BY, Link.FOR)
