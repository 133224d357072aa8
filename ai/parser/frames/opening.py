"""A new account: its type, its opening balance and its name."""

from ai.intents.accounts import OpenAccount
from ai.parser.clause import Clause
from ai.parser.cues import (
    AMOUNT,
    CATEGORY,
    CURRENCY,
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
    Pause,
    Ref,
    Type,
    Who,
)
from ai.parser.grammar.doubts import is_asked_about, is_order
from ai.parser.grammar.holdings import (
    MOVES_OR_REPAYS,
    account_name,
    balance,
    last_digits,
    states_a_balance,
    without_place,
)
from ai.parser.grammar.mentions import ACCOUNT_WORDS, Mention, mentions
from ai.parser.text.sentence import Sentence
from storage.records import Account

_OTHER_SUBJECTS = (*MOVES_OR_REPAYS, Noun.NAME, Noun.SPENDING, Noun.BUDGET, Noun.GOAL, CATEGORY, Do.DELETE)


def open_account(clause: Clause) -> OpenAccount | None:
    named = mentions(clause.until(Noun.NAME))
    if not named:
        return _foreign_cash(clause)
    if not (_is_spelled_out(clause, named[0]) or _is_called_one(clause) or _is_meant(clause, named[0])):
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


def _is_called_one(clause: Clause) -> bool:
    """As in "I keep 500 in cash at home, add it as an account"."""
    word = clause.first(Noun.ACCOUNT)
    is_kept = clause.until(AMOUNT).has(Do.KEEP, Mod.HAS) and not clause.has(Did)
    if not (word and is_kept and clause.has(Type) and clause.before(word).has(AMOUNT)):
        return False
    order = clause.piece(word).between(clause.all(AMOUNT)[0], word)
    is_an_old_one = order.has(Link.TO, Link.FROM, Link.IN, Link.ON, Link.BY) or word.prefix or clause.has(OWN_ACCOUNT)
    is_of_it = word.follows(Link.AS) or (order.has(Ref.IT, Ref.THEM, Mod.MEANT) and not is_an_old_one)
    return is_of_it and order.has(Do.ADD, Do.CREATE, Do.RECORD, Mod.MEANT) and is_order(clause)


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


def _foreign_cash(clause: Clause) -> OpenAccount | None:
    """As in "معايا 300 دولار", where no account has that currency."""
    held = {clause.context.book.currency, *(account.currency for account in clause.context.accounts)}
    is_kept = clause.has(Mod.HAS) and without_place(clause).only(Mod.HAS, AMOUNT) and not clause.has(Ask)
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
    if lead.has(Do.SET, Did.COUNTED) or not states_a_balance(clause):
        return False
    if _is_introduced(clause, lead, named):
        return True
    if not named.is_held:
        return (clause.has(AMOUNT) or lead.has(Mod.HAS)) and (named.type is not None or not clause.context.accounts)
    alike = [account for account in clause.context.accounts if account.type == named.type]
    is_another = named.words.has(Brand) or clause.has(Noun.NAME)
    is_another = is_another and not named.account and (all(map(_is_named, alike)) or lead.has(Mod.HAS))
    has_currency = clause.currency is None or any(account.currency == clause.currency for account in alike)
    return clause.has(AMOUNT) and (is_another or not has_currency)


def _is_introduced(clause: Clause, lead: Clause, named: Mention) -> bool:
    """ "I have an account at Monzo with 70" tells of one that is not known yet."""
    head = named.words.head
    is_indefinite = head.has(Noun.ACCOUNT) and not head.prefix and not head.via
    return lead.has(Mod.HAS) and is_indefinite and clause.has(AMOUNT) and not clause.has(OWN_ACCOUNT)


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
