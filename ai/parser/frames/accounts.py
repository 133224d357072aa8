"""Showing, renaming, correcting and closing the accounts that there are."""

from ai.intents.accounts import (
    CloseAccount,
    ListAccounts,
    OpenAccount,
    RenameAccount,
    SetAccountDigits,
    SetBalance,
    SetDefaultAccount,
    ShowAccount,
)
from ai.parser.clause import Clause
from ai.parser.cues import (
    AMOUNT,
    CATEGORY,
    CATEGORY_NAME,
    ORDINAL,
    OWN_ACCOUNT,
    PERIOD,
    UNKNOWN,
    Ask,
    Did,
    Do,
    Doubt,
    Link,
    Metric,
    Mod,
    Noun,
    Ref,
    Talk,
    Type,
)
from ai.parser.grammar.doubts import is_order
from ai.parser.grammar.evidence import is_airtime
from ai.parser.grammar.holdings import (
    MOVES,
    MOVES_OR_REPAYS,
    balance,
    disputes_what_was_shown,
    is_said_to_hold,
    last_digits,
    states_a_balance,
)
from ai.parser.grammar.mentions import ACCOUNT_WORDS, account_meant, listed, mentions
from ai.parser.grammar.names import name_in
from ai.parser.marking.words import NOTHING, Word

_OTHER_QUESTIONS = (CATEGORY, *MOVES, Noun.SPENDING, Noun.INCOME, Noun.ENTRY, Noun.ENTRIES, Noun.BUDGET)
_OTHER_WISHES = (Ask.HOW, Ask.WHY, Doubt.PLAN, Do.DELETE, Do.CREATE, Do.SET, Metric.BIGGEST, Metric.BREAKDOWN)
_POINTING = (Ref.IT, Ref.WHICH, Did.OPENED, Did.WENT)
_HOLDINGS = (Noun.ACCOUNT, Noun.BALANCE, Noun.MONEY, Mod.HAS, Mod.LEFT)
_ASKING = (Ask.HOW_MUCH, Do.SHOW, Noun.BALANCE, Metric.LIST, Metric.TOTAL, Mod.LEFT)


def rename(clause: Clause) -> RenameAccount | None:
    is_made = clause.opens_with(Do.CREATE) and not clause.has(
        Ref.IT, Ref.THEM, OWN_ACCOUNT, ORDINAL
    )  # "make a wallet called…"
    is_asked_for = (clause.has(Do.RENAME) or (clause.has(Noun.NAME) and clause.has(Do.SET))) and not is_made
    if not is_asked_for or not clause.context.accounts or clause.has(Noun.CATEGORY) or not is_order(clause):
        return None
    start = _start_of_new_name(clause)
    if start is None:
        return RenameAccount(account=account_meant(clause))
    new = name_in(clause.of([start, *clause.after(start).until(Link.TO, Talk.BECAUSE)]))
    old = clause.before(start)
    if old.after(old.all(Do.RENAME, Noun.NAME)[-1]).has(UNKNOWN, CATEGORY_NAME) and not _names_one(old):
        return None  # The thing to be renamed is no account.
    is_attached = start.follows(Link.TO) and not clause.beside(start, -1).has(Link.TO)
    return RenameAccount(account=account_meant(old), name=(new.name if is_attached else new.text) or None)


def choose_default(clause: Clause) -> SetDefaultAccount | None:
    if not clause.has(Mod.DEFAULT) or clause.has(AMOUNT, Noun.CURRENCY, Noun.LANGUAGE) or clause.strays > 1:
        return None
    is_chosen = is_order(clause) and (_names_one(clause) or clause.has(Do.SET))
    return SetDefaultAccount(account=account_meant(clause)) if is_chosen else None


def set_digits(clause: Clause) -> SetAccountDigits | None:
    digits = last_digits(clause)
    if digits is None or not _names_one(clause) or clause.has(AMOUNT, *MOVES) or not is_order(clause):
        return None
    return SetAccountDigits(account=account_meant(clause), digits=digits)


def close(clause: Clause) -> CloseAccount | None:
    if not clause.has(Do.CLOSE, Do.DELETE) or clause.strays > 1 or not is_order(clause):
        return None
    is_an_entry = clause.without(*ACCOUNT_WORDS, Did.OPENED, Do.CLOSE).has(AMOUNT, CATEGORY, Did, Noun.ENTRY, Noun.DATA)
    is_an_entry = is_an_entry or clause.via(Link.FROM).has(*ACCOUNT_WORDS)
    is_meant = _names_one(clause) or clause.only(Do.CLOSE)
    return CloseAccount(account=account_meant(clause)) if is_meant and not is_an_entry else None


def set_balance(clause: Clause) -> SetBalance | None:
    if clause.has(*MOVES_OR_REPAYS, Doubt.SOMEONE_ELSE) or not _corrects_a_balance(clause):
        return None
    if not is_order(clause.without(Link.NOT)):
        return None
    account = account_meant(clause.without(AMOUNT))
    if account == "wallet" and _is_counted(clause):  # A wallet that is counted holds cash.
        account = "cash"
    types = {held.name: held.type for held in clause.context.accounts}
    is_card = types.get(account or clause.context.dialogue.account or "", account) == "card"
    new = clause.of(word for word in clause if not (word.has(AMOUNT) and word.follows(Link.FROM)))
    return SetBalance(
        account=account,
        balance=balance(new, "card" if is_card else None),
        currency=clause.currency,
        opening=clause.has(Mod.OPENING),
    )


def show(clause: Clause) -> ListAccounts | ShowAccount | None:
    if clause.has(AMOUNT):
        return None
    if clause.has(Mod.DEFAULT) and clause.has(Ask) and clause.has(Noun.ACCOUNT):
        return ListAccounts()
    if _asks_how_it_stands(clause):
        return ShowAccount(account=account_meant(clause))
    rest = clause.without(*ACCOUNT_WORDS, Noun.BALANCE, Noun.MONEY, Mod.HAS, Did.OPENED)
    is_a_days_total = rest.has(PERIOD) and rest.has(Metric.TOTAL) and not clause.has(Noun.BALANCE, Noun.ACCOUNTS, Mod)
    is_a_days_bill = any(clause.beside(word, -1).has(Noun.ACCOUNT) and not word.via for word in clause.all(PERIOD))
    if rest.has(*_OTHER_QUESTIONS, *_OTHER_WISHES) or clause.strays > 1 or is_a_days_total or is_a_days_bill:
        return None
    if (clause.has(Noun.ACCOUNTS) and not clause.has(ORDINAL)) or (len(clause) == 1 and clause.has(Noun.MONEY)):
        return ListAccounts()
    if not clause.has(*_ASKING) and (clause.strays or not clause.has(Ask, Do.MORE)):
        return None
    return _show_one(clause) or _show_all(clause)


def _asks_how_it_stands(clause: Clause) -> bool:
    """Of an account that the user has: "how's the cash looking", "عليا كام للفيزا"."""
    is_bare = clause.only(*ACCOUNT_WORDS, Ask, Noun.LOAN, UNKNOWN) and clause.strays + clause.has(Noun.LOAN) == 1
    is_asked = clause.opens_with(Ask.WHAT, Ask.HOW) is not None and not clause.has(Ref.ME)
    is_of_its_debt = clause.has(Noun.LOAN) and clause.has(Type.CARD)
    return is_bare and (is_asked or is_of_its_debt) and any(one.is_held for one in mentions(clause))


def _show_one(clause: Clause) -> ShowAccount | None:
    dialogue = clause.context.dialogue
    details = clause.has(Do.MORE, Metric.LIST, Do.SHOW) and not clause.has(Noun.BALANCE)
    is_meant = clause.has(*_HOLDINGS) or _names_one(clause) or clause.via(Link.IN).has(ORDINAL)
    if is_meant and (account := account_meant(clause)):
        return ShowAccount(account=account, details=details)
    if not (clause.has(*_POINTING) and dialogue.account) or clause.has(ORDINAL):
        return None
    is_fresh = isinstance(dialogue.last, OpenAccount | RenameAccount) and clause.only(Ask.HOW_MUCH)
    is_about_it = clause.has(Noun.ACCOUNT, Noun.BALANCE, Mod.HAS) or clause.via(Link.IN, Link.ABOUT)
    return ShowAccount(details=details) if is_about_it or is_fresh else None


def _show_all(clause: Clause) -> ListAccounts | None:
    is_plain = clause.has(Noun.BALANCE) or (clause.has(Ask.HOW_MUCH) and clause.has(Mod.LEFT, Noun.MONEY))
    is_fresh = isinstance(clause.context.dialogue.last, OpenAccount | RenameAccount)
    is_them_all = is_fresh and clause.has(Do.SHOW) and clause.has(Ref.ALL) and clause.only(Do.SHOW)
    return ListAccounts() if is_them_all or (clause.has(*_HOLDINGS) and (is_plain or not clause.strays)) else None


def _names_one(clause: Clause) -> bool:
    """By a word of its own, or by its place in the list just shown."""
    named = (word.has(OWN_ACCOUNT) or not word.has(CATEGORY) for word in clause.all(*ACCOUNT_WORDS))
    return any(named) or listed(clause, "accounts") is not None


def _corrects_a_balance(clause: Clause) -> bool:
    is_of_a_phone = clause.without(*ACCOUNT_WORDS, Do).has(CATEGORY)
    if is_airtime(clause) and clause.has(AMOUNT):
        return False
    is_balance = clause.has(Noun.BALANCE) and not is_of_a_phone and clause.strays < 4
    if not clause.has(AMOUNT):
        return is_balance and clause.has(Do.SET)
    last = clause.context.dialogue.last
    if isinstance(last, ShowAccount) and disputes_what_was_shown(clause):
        return True
    if isinstance(last, SetBalance) and clause.head.opens_a_piece and clause.only(*ACCOUNT_WORDS, AMOUNT, Mod.HAS):
        return clause.has(*ACCOUNT_WORDS)  # "and CIB 7000"
    if _names_one(clause):
        return is_balance or _is_counted(clause) or _is_set(clause) or states_a_balance(clause)
    is_denied = clause.has(Mod.HAS) and clause.has(Talk.NO, Mod.MEANT) and clause.context.dialogue.account is not None
    return is_denied or (is_balance and clause.has(Do.SET, Mod.OPENING, Mod.MEANT, Mod.IS, Ref.ME))


def _is_counted(clause: Clause) -> bool:
    """As in "just counted my cash, 430"."""
    verb = clause.first(Did.COUNTED)
    counted = clause.after(verb).without(Link.THE).head if verb else NOTHING
    return counted.has(Noun.MONEY, Type.CASH, Type.WALLET, Ref.WHICH) and not counted.via


def _is_set(clause: Clause) -> bool:
    """As in "set cash to 100" and "the bank has 850, not 900"."""
    is_bare = clause.only(*ACCOUNT_WORDS, ORDINAL, Do.SET, AMOUNT, UNKNOWN, Doubt.PRICE) and clause.strays < 2
    return (clause.has(Do.SET) and is_bare) or (is_said_to_hold(clause) and clause.has(Mod.MEANT, Do.SET, Link.NOT))


def _start_of_new_name(clause: Clause) -> Word | None:
    """After "to", or else after the words for the old one: "سمي الحساب التاني التوفير"."""
    verb = clause.all(Do.RENAME, Noun.NAME)[-1]
    rest = clause.after(verb).until(Link.NOT)
    if verb.has(Ref.IT) and rest and not rest.head.has(Link, Ref, Mod.IS):
        return rest.head
    if led := next((word for word in rest if word.follows(Link.TO) or _leads_a_name(clause.beside(word, -1))), None):
        return led
    is_already_named = clause.before(verb).has(Ref.IT, *ACCOUNT_WORDS) or verb.has(Ref.IT) or rest.head.has(Ref.IT)
    is_all_new = is_already_named or len(rest) == 1
    old = (Ref, Link) if is_all_new else (Ref, Link, ORDINAL, *ACCOUNT_WORDS)
    return next(iter(rest.without(*old)), None)


def _leads_a_name(word: Word) -> bool:
    return word.has(Mod.IS) or (word.has(Do.SET) and word.has(Ref.IT))
