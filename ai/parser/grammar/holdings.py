"""What a message says of an account: its balance, its name and its last digits."""

from decimal import Decimal

from ai.intents.accounts import ListAccounts, ShowAccount
from ai.intents.debts import ShowDebts
from ai.parser.clause import Clause
from ai.parser.cues import (
    AMOUNT,
    CATEGORY,
    DEBTOR,
    INCOME,
    NUMBER,
    ORDINAL,
    OWN_ACCOUNT,
    UNKNOWN,
    Brand,
    Did,
    Doubt,
    Link,
    Mod,
    Noun,
    Owe,
    Ref,
    Type,
    Who,
)
from ai.parser.grammar.evidence import is_airtime
from ai.parser.grammar.mentions import ACCOUNT_WORDS
from ai.parser.grammar.names import PAST_A_NAME, given_name
from storage.records import AccountType

MOVES = (Did.PAID, Did.BOUGHT, Did.EARNED, Did.RECEIVED, Did.MOVED, Did.WITHDREW, Did.DEPOSITED, Did.TOPPED_UP)
MOVES_OR_REPAYS = (*MOVES, Did.SETTLED, Did.GAVE, Did.PUT)


def balance(clause: Clause, kind: AccountType | None) -> Decimal | None:
    """Below zero when it is owed. What is on a card is owed, and what is in one is not."""
    word = clause.first(AMOUNT)
    if word is None:
        return Decimal(0) if clause.has(Mod.EMPTY) else None
    has_minus = clause.sentence.text(word.start - 1) in ("-", "−") and clause.sentence.tokens[word.start].attached
    is_on_a_card = kind == "card" and (clause.has(Owe, Link.ON, Noun.BILL) or not clause.has(Mod.HAS, Mod.LEFT))
    is_owed = has_minus or is_on_a_card or clause.has(Owe.BY_ME, Noun.LOAN, Mod.MINUS)
    return 0 - word[AMOUNT].value if is_owed else word[AMOUNT].value


def account_name(clause: Clause) -> str | None:
    """Given outright, or in passing: "حساب بنك الاهلي", "new wallet: Vodafone Cash"."""
    start = clause.first(*ACCOUNT_WORDS)
    if (given := given_name(clause)) or start is None:
        return given
    is_led = clause.beside(start, -1).has(UNKNOWN) and clause.sentence.text(start.start).isascii()
    near = clause.of(word for word in without_place(clause) if word.index >= start.index - is_led).until(*PAST_A_NAME)
    own = near.all(Brand, UNKNOWN, OWN_ACCOUNT, CATEGORY, INCOME, Who, Noun.GOAL)
    telling = [word for word in own if word.has(Brand) or not word.has(Type, Link)]
    if not telling:
        return clause.of(clause.without(OWN_ACCOUNT).all(Brand)[:1]).name
    # In Arabic the word for a bank is part of its name.
    before = clause.beside(telling[0], -1)
    is_titled = before.has(Type.BANK) and not telling[0].via and not clause.sentence.text(before.start).isascii()
    return near.of(word for word in near if telling[0].index - is_titled <= word.index <= telling[-1].index).name


def last_digits(clause: Clause) -> str | None:
    numbers = (word for word in clause.all(NUMBER) if clause.beside(word, -1).has(Noun.DIGITS))
    return next((clause.sentence.text(word.start) for word in numbers if not word[NUMBER].spelled), None)


def states_a_balance(clause: Clause) -> bool:
    """As "معايا 500 كاش" does, with no deed and no thing."""
    is_spelled_out = clause.has(Noun.ACCOUNT) and clause.has(Type, Brand) and not clause.via(Link.TO, Link.FROM)
    rest = without_place(clause).without(*ACCOUNT_WORDS, Noun.BALANCE).until(Noun.NAME)
    if rest.has(Owe.TO_ME) and rest.until(Owe.TO_ME).has(Who, DEBTOR, UNKNOWN, Ref.THEM):  # "Tom owes the bank"
        return False
    is_bare = rest.strays < 2 and not rest.has(CATEGORY, INCOME, *MOVES_OR_REPAYS, Doubt.PRICE, Who.RELATIVE)
    is_bare &= not is_airtime(clause)
    is_in_it = rest.only(AMOUNT, Did.GOT) and clause.via(Link.IN).has(Type) and clause.head.has(Ref.ME, Link.IN)
    return is_bare and (is_spelled_out or is_in_it or clause.has(Mod.HAS, Noun.BALANCE, Mod.IS, Mod.LEFT, Owe))


def is_said_to_hold(clause: Clause) -> bool:
    """An account is the subject, as in "my cash is actually 950", and not what something was paid with."""
    named, amount = clause.first(*ACCOUNT_WORDS), clause.first(AMOUNT)
    if not (named and amount) or clause.has(*MOVES_OR_REPAYS) or named.follows(Link.BY, Link.FROM):
        return False
    between = clause.between(named, amount)
    if clause.before(amount).without(Ref.IT).has(Mod.HAS) and not clause.without(*ACCOUNT_WORDS).has(CATEGORY):
        return True
    return not named.via and between.has(Mod.IS, Mod.MEANT, Mod.HAS, Mod.LEFT) and not between.has(CATEGORY)


def without_place(clause: Clause) -> Clause:
    """Less where the money is kept: "at home", "back home"."""
    places = [word for word in clause.all(CATEGORY) if word.follows(Link.IN) or clause.beside(word, -1).has(Mod.BACK)]
    return clause.of(word for word in clause if word not in places) if clause.has(Mod.HAS) else clause


def disputes_what_was_shown(clause: Clause) -> bool:
    """A "no, it's 2000" speaks of the balance or the debt that was just shown, where "it was" speaks of an entry."""
    last = clause.context.dialogue.last
    if clause.context.about or not isinstance(last, ShowAccount | ListAccounts | ShowDebts):
        return False
    is_present = clause.has(Mod.IS, Mod.HAS, Ref.IT, Ref.THEM) and not clause.has(Mod.WAS)
    is_bare = is_present and clause.has(AMOUNT) and clause.only(AMOUNT, Mod.HAS)
    return is_bare or (isinstance(last, ListAccounts) and clause.has(ORDINAL))
