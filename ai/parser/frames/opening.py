"""A new account: its type, its opening balance and its name."""

from decimal import Decimal

from ai.intents.accounts import OpenAccount
from ai.parser.clause import Clause
from ai.parser.cues import (
    AMOUNT,
    CATEGORY,
    CURRENCY,
    DEBTOR,
    INCOME,
    NUMBER,
    OWN_ACCOUNT,
    UNKNOWN,
    Ask,
    Brand,
    Did,
    Do,
    Doubt,
    Link,
    Mod,
    Noun,
    Owe,
    Pause,
    Ref,
    Type,
    Who,
)
from ai.parser.grammar.doubts import is_asked_about, is_order
from ai.parser.grammar.mentions import ACCOUNT_WORDS, Mention, mentions
from ai.parser.grammar.names import PAST_A_NAME, given_name
from ai.parser.text.sentence import Sentence
from storage.records import Account, AccountType

MOVES = (Did.PAID, Did.BOUGHT, Did.EARNED, Did.RECEIVED, Did.MOVED, Did.WITHDREW, Did.DEPOSITED, Did.TOPPED_UP)
MOVES_OR_REPAYS = (*MOVES, Did.SETTLED, Did.GAVE, Did.PUT)
_OTHER_SUBJECTS = (*MOVES_OR_REPAYS, Noun.NAME, Noun.SPENDING, Noun.BUDGET, Noun.GOAL, CATEGORY, Do.DELETE)


def open_account(clause: Clause) -> OpenAccount | None:
    named = mentions(clause.until(Noun.NAME))
    if not named:
        return _foreign_cash(clause)
    if not (_is_spelled_out(clause, named[0]) or _is_meant(clause, named[0])):
        return None
    kind = next((one.stated_type for one in named if one.stated_type), None)
    return OpenAccount(
        type=kind,
        balance=balance(clause, kind),
        currency=clause.currency,
        name=account_name(clause),
        digits=last_digits(clause),
    )


def _is_spelled_out(clause: Clause, named: Mention) -> bool:
    """ "A bank account with 900", of a type that the books lack, says enough whatever the verb."""
    amount = clause.first(AMOUNT)
    if not (amount and named.words.has(Noun.ACCOUNT) and named.type) or named.is_held or named.is_linked:
        return False
    lead, rest = clause.before(named.words.head), clause.between(named.words.head, amount)
    is_doubted = lead.has(Doubt.NEGATION, Doubt.CONDITION, Doubt.SOMEONE_ELSE, Who, Ref.THEM) or is_asked_about(clause)
    return rest.has(Mod.HAS, Link.WITH) and not is_doubted and not lead.has(CATEGORY, Do.DELETE, Do.CLOSE)


def _is_meant(clause: Clause, named: Mention) -> bool:
    if not is_order(clause) or named.follows(Link.TO, Link.FROM, Link.ON, Link.BY):
        return False
    lead = clause.before(named.words.head)
    if _is_listed_with_its_balance(clause.since(named.words.head), named) and lead.via(Link.IN).has(CATEGORY):
        return lead.only(CATEGORY) and lead.head.has(Link.IN)  # "في البيت كاش 500"
    is_made_default = clause.has(Mod.DEFAULT) and named.is_held and not clause.has(AMOUNT, Noun.NAME)
    if lead.without(Do.CREATE).has(*_OTHER_SUBJECTS) or lead.strays > 1 or is_made_default:
        return False
    return _is_asked_for(clause, lead, named) or _is_described(clause, lead, named)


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
    near = clause.of(word for word in _without_place(clause) if word.index >= start.index - is_led).until(*PAST_A_NAME)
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
    rest = _without_place(clause).without(*ACCOUNT_WORDS, Noun.BALANCE).until(Noun.NAME)
    if rest.has(Owe.TO_ME) and rest.until(Owe.TO_ME).has(Who, DEBTOR, UNKNOWN, Ref.THEM):  # "Tom owes the bank"
        return False
    is_bare = rest.strays < 2 and not rest.has(CATEGORY, INCOME, *MOVES_OR_REPAYS, Doubt.PRICE, Who.RELATIVE)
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


def _without_place(clause: Clause) -> Clause:
    """Less where the money is kept: "at home", "back home"."""
    places = [word for word in clause.all(CATEGORY) if word.follows(Link.IN) or clause.beside(word, -1).has(Mod.BACK)]
    return clause.of(word for word in clause if word not in places) if clause.has(Mod.HAS) else clause


def _foreign_cash(clause: Clause) -> OpenAccount | None:
    """As in "معايا 300 دولار", where no account has that currency."""
    held = {clause.context.book.currency, *(account.currency for account in clause.context.accounts)}
    is_kept = clause.has(Mod.HAS) and _without_place(clause).only(Mod.HAS, AMOUNT) and not clause.has(Ask)
    if not is_kept or not clause.amount or clause.currency in (None, *held):
        return None
    return OpenAccount(type="cash", balance=clause.amount, currency=clause.currency)


def _is_one_more(clause: Clause, named: Mention) -> bool:
    """Right after an account was opened: "and 600 in cash", "also a wallet with 80"."""
    is_added = clause.head.opens_a_piece or clause.has(Ref.AGAIN)
    is_an_account = named.words.has(Noun.ACCOUNT, Type.WALLET, Type.CARD, Brand)
    is_new = not named.is_held or clause.currency not in {None, *(one.currency for one in clause.context.accounts)}
    is_bare = is_new and clause.only(*ACCOUNT_WORDS, AMOUNT, CURRENCY, Mod.HAS, UNKNOWN) and clause.strays < 2
    return isinstance(clause.context.dialogue.last, OpenAccount) and is_added and (is_an_account or is_bare)


def _is_asked_for(clause: Clause, lead: Clause, named: Mention) -> bool:
    if lead.has(Do.CREATE, Do.ADD, Did.OPENED):
        is_put_in = lead.has(AMOUNT) and named.is_linked  # "حط 500 في البنك"
        return not is_put_in and not (named.is_held and lead.strays and not lead.has(Do))  # "فتحت التطبيق لقيت البنك"
    is_named = clause.has(Noun.NAME) and clause.has(AMOUNT) and not clause.has(OWN_ACCOUNT)
    is_wanted = lead.has(Do.RECORD) or (lead.has(Doubt.WISH) and not lead.has(AMOUNT))  # not "I need 200 in cash"
    is_new = clause.has(Mod.NEW) or is_wanted or is_named or _is_one_more(clause, named)
    return is_new and not clause.has(*MOVES_OR_REPAYS, Do.SHOW, Do.SET, Do.CLOSE)


def _is_described(clause: Clause, lead: Clause, named: Mention) -> bool:
    """An account that the user tells of, and that the books do not have yet."""
    if _is_listed_with_its_balance(clause, named):
        return True
    if lead.has(Do.SET) or not states_a_balance(clause):
        return False
    if not named.is_held:
        return (clause.has(AMOUNT) or lead.has(Mod.HAS)) and (named.type is not None or not clause.context.accounts)
    alike = [account for account in clause.context.accounts if account.type == named.type]
    is_another = named.words.has(Brand) or clause.has(Noun.NAME)
    is_another = is_another and not named.account and (all(map(_is_named, alike)) or lead.has(Mod.HAS))
    has_currency = clause.currency is None or any(account.currency == clause.currency for account in alike)
    return clause.has(AMOUNT) and (is_another or not has_currency)


def _is_listed_with_its_balance(clause: Clause, named: Mention) -> bool:
    """As "wallet Vodafone Cash 120" is. A card or a wallet with a sum may as well be a purchase."""
    if clause.has(CATEGORY, Type.ATM) or named.is_held or not clause.has(AMOUNT) or len(mentions(clause)) > 1:
        return False
    is_bare = all(word.has(*ACCOUNT_WORDS, AMOUNT, Noun.AMOUNT, Pause, Link.AND) for word in clause)
    return is_bare and (named.type in ("cash", "bank") or named.words.has(Brand))


def _is_named(account: Account) -> bool:
    """A plain "Bank" may be any bank's."""
    name = Sentence(account.name)
    return not any(span.end - span.start == len(name) for span in name.find("type"))
