"""Opening, showing, renaming, correcting and closing accounts."""

from decimal import Decimal

from ai.intents import Intent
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
    CURRENCY,
    INCOME,
    NUMBER,
    ORDINAL,
    OWN_ACCOUNT,
    UNKNOWN,
    Ask,
    Brand,
    Did,
    Do,
    Doubt,
    Link,
    Metric,
    Mod,
    Noun,
    Owe,
    Pause,
    Ref,
    Talk,
    Type,
    Who,
)
from ai.parser.doubts import is_order
from ai.parser.mentions import ACCOUNT_WORDS, Mention, account_meant, listed, mentions
from storage.records import AccountType

_MOVES = (Did.PAID, Did.BOUGHT, Did.EARNED, Did.RECEIVED, Did.MOVED, Did.WITHDREW, Did.DEPOSITED, Did.TOPPED_UP)
_PAST_A_NAME = (AMOUNT, Noun.BALANCE, Noun.DIGITS, Noun.AMOUNT, Mod.HAS, Mod.OPENING, Owe, Pause.COMMA, Pause.STOP)


def open_account(clause: Clause) -> OpenAccount | None:
    named = mentions(clause.until(Noun.NAME) if clause.until(Noun.NAME).has(*ACCOUNT_WORDS) else clause)
    if not named or not is_order(clause) or named[0].follows(Link.TO, Link.FROM, Link.ON, Link.BY):
        return None
    lead = clause.before(named[0].words.words[0])
    if lead.has(*_MOVES, Noun.NAME, Noun.SPENDING, Noun.BUDGET, Noun.GOAL, CATEGORY) or lead.strays > 1:
        return None
    is_asked_for = lead.has(Do.CREATE, Do.ADD, Did.OPENED) and not (lead.has(AMOUNT) and named[0].is_linked)
    is_new = clause.has(Mod.NEW) or lead.has(Doubt.WISH, Do.RECORD) or (lead.has(Mod.HAS) and not lead.has(Do))
    is_next = isinstance(clause.context.dialogue.last, OpenAccount) and clause.words[0].opens_a_piece
    is_new = is_new or (is_next and named[0].words.has(Noun.ACCOUNT, Type.WALLET, Type.CARD, Brand))
    is_told = not named[0].is_held and clause.has(AMOUNT) and not lead.has(Do.SET) and _states_a_balance(clause)
    is_another = named[0].words.has(Noun.ACCOUNT, Brand) and not named[0].account and clause.has(AMOUNT)
    if lead.has(Mod.HAS) and named[0].is_held and not is_asked_for and not (is_another and not named[0].is_linked):
        return None
    is_described = is_another and not lead.has(Do, Noun.BALANCE) and _is_new_to_the_books(clause, named[0])
    if not (is_asked_for or is_told or is_described or (is_new and not clause.has(*_MOVES, Do.SHOW, Do.SET, Do.CLOSE))):
        return None
    if (clause.has(Mod.DEFAULT) and not clause.has(AMOUNT, Noun.NAME) and named[0].is_held) or lead.has(Do.DELETE):
        return None
    kind = Mention(clause.of(word for one in named for word in one.words)).stated_type if len(named) < 3 else None
    kind = named[0].stated_type or kind
    return OpenAccount(
        type=kind,
        balance=balance(clause, kind),
        currency=clause.currency,
        name=given_name(clause) or passing_name(clause),
        digits=_digits(clause),
    )


def change_account(clause: Clause) -> Intent | None:
    """A new name, balance or number, a new default, or its end."""
    if not is_order(clause) or (clause.has(*_MOVES) and not clause.has(Mod.DEFAULT)):
        return None
    is_named = clause.has(*ACCOUNT_WORDS) or listed(clause, "accounts") is not None
    if clause.has(Do.RENAME) or (clause.has(Noun.NAME) and clause.has(Do.SET)):
        return _rename(clause) if is_named or clause.context.dialogue.account or clause.context.accounts else None
    if clause.has(Mod.DEFAULT) and not clause.has(AMOUNT, Noun.CURRENCY, Noun.LANGUAGE) and clause.strays < 2:
        return SetDefaultAccount(account=account_meant(clause)) if is_named or clause.has(Do.SET) else None
    if (digits := _digits(clause)) and is_named:
        return SetAccountDigits(account=account_meant(clause.without(NUMBER)), digits=digits)
    if clause.has(Do.CLOSE, Do.DELETE) and not clause.has(AMOUNT, Noun.ENTRY, Noun.DATA) and clause.strays < 2:
        is_closed = is_named or (clause.has(Do.CLOSE) and clause.only(Do.CLOSE))
        is_an_entry = any(not word.has(*ACCOUNT_WORDS) for word in clause.all(CATEGORY, Did))
        return CloseAccount(account=account_meant(clause)) if is_closed and not is_an_entry else None
    return _set_balance(clause)


def show_accounts(clause: Clause) -> ListAccounts | ShowAccount | None:
    rest = clause.without(*ACCOUNT_WORDS, Noun.BALANCE, Noun.MONEY, Mod.HAS, Did.OPENED)
    if rest.has(AMOUNT, CATEGORY, Did.PAID, Did.EARNED, Noun.SPENDING, Noun.ENTRIES, Ask.HOW, Ask.WHY, Doubt.PLAN):
        return None
    if (
        rest.has(Do.DELETE, Do.CREATE, Do.SET, Noun.BUDGET, Noun.INCOME, Noun.ENTRY, Metric.BIGGEST, *_MOVES)
        or clause.strays > 1
    ):
        return None
    account = account_meant(clause)
    is_asked = clause.has(Ask.HOW_MUCH, Do.SHOW, Noun.BALANCE, Metric.LIST, Metric.TOTAL, Mod.LEFT)
    if clause.has(Noun.ACCOUNTS) and not clause.has(ORDINAL):
        return ListAccounts()
    wants_more = clause.has(Do.MORE, Metric.LIST, Do.SHOW) and not clause.has(Noun.BALANCE)
    is_listed = clause.has(*ACCOUNT_WORDS, Noun.BALANCE) or listed(clause, "accounts") is not None
    is_meant = is_listed or (clause.has(Mod.HAS) and clause.context.dialogue.listing is None)
    if account and is_meant and (is_asked or (clause.has(Ask, Do.MORE) and not clause.strays)):
        return ShowAccount(account=account, details=wants_more)
    if not is_asked and not (clause.has(Noun.MONEY, Mod.HAS) and clause.has(Ask.WHAT, Ask.MARK)):
        return None
    is_pointed_at = clause.has(Ref.IT, Ref.WHICH, Did.OPENED, Did.WENT) and clause.context.dialogue.account
    if is_pointed_at and (clause.has(Noun.ACCOUNT, Noun.BALANCE, Mod.HAS) or clause.via(Link.IN, Link.ABOUT)):
        return ShowAccount(details=wants_more)
    is_all = clause.has(Noun.BALANCE, Noun.MONEY, Noun.ACCOUNT, Mod.HAS, Mod.LEFT) and not clause.has(Metric.BREAKDOWN)
    is_plain = clause.has(Noun.BALANCE) or (clause.has(Ask.HOW_MUCH) and clause.has(Mod.LEFT, Noun.MONEY))
    return ListAccounts() if is_all and (is_plain or not clause.strays) else None


def balance(clause: Clause, kind: AccountType | None) -> Decimal | None:
    """Below zero when it is owed, as what is on a card is."""
    word = clause.first(AMOUNT)
    if word is None:
        return Decimal(0) if clause.has(Mod.EMPTY) else None
    has_minus = clause.sentence.text(word.start - 1) in ("-", "−") and clause.sentence.tokens[word.start].attached
    is_owed = clause.has(Owe, Noun.LOAN, Noun.BILL, Mod.MINUS) or has_minus
    is_owed = is_owed or (kind == "card" and (not clause.has(Mod.HAS, Mod.LEFT) or _has_on(clause)))
    return -word[AMOUNT].value if is_owed and word[AMOUNT].value else word[AMOUNT].value


def given_name(clause: Clause) -> str | None:
    """What follows "called", or stands in quotes."""
    if marker := clause.first(Noun.NAME, Do.RENAME) or clause.first(Pause.QUOTE):
        return _name(clause.after(marker))
    return None


def _has_on(clause: Clause) -> bool:
    """ "علي فيها" and "has 500 on it" are debts, where "فيها 500" is a prepaid card's balance."""
    return any(word.has(Link.ON) for word in clause)


def _name(words: Clause) -> str | None:
    words = words.trimmed(Pause, Link.THE, Mod.IS)
    end = next((word for word in words.words[1:] if word.has(*_PAST_A_NAME, Pause.QUOTE, Pause.LINE)), None)
    words = words.before(end) if end else words
    if words and words.words[-1].has(CURRENCY) and words.words[-1].via:
        words = words.before(words.words[-1])
    return (words.trimmed(Link, Pause, Talk.FILLER) or words.trimmed(Link, Pause)).text or None


def passing_name(clause: Clause) -> str | None:
    """A bank or a wallet by its own name: "حساب بنك الاهلي", "new wallet: Vodafone Cash"."""
    start = clause.first(*ACCOUNT_WORDS)
    if start is None:
        return None
    own = (Brand, UNKNOWN, OWN_ACCOUNT, CATEGORY, INCOME, Who, Do.SAVE)
    is_led = clause.beside(start, -1).has(UNKNOWN)
    near = clause.of(word for word in clause if word.index >= start.index - is_led).until(*_PAST_A_NAME)
    telling = [word for word in near.all(*own) if not word.has(Type) or word.has(Do.SAVE, Brand)]
    if not telling:
        return None
    words = near.of(word for word in near if telling[0].index <= word.index <= telling[-1].index)
    before = clause.beside(telling[0], -1)
    is_titled = before.has(Type.BANK) and not clause.sentence.text(before.start).isascii() and not before.prefix
    return (clause.of([before, *words]) if is_titled and not telling[0].via else words).name


def _is_new_to_the_books(clause: Clause, mention: Mention) -> bool:
    """ "حساب الراجحي فيه 8000", when the user has no such account."""
    is_by_name = mention.words.has(Brand) or clause.has(Noun.NAME)
    is_unnamed = any(
        held.type == mention.type and not Clause.read(held.name, clause.context).has(Brand, UNKNOWN)
        for held in clause.context.accounts
    )
    return is_by_name and not is_unnamed and _states_a_balance(clause)


def _states_a_balance(clause: Clause) -> bool:
    says_so = clause.has(Mod.HAS, Noun.BALANCE, Mod.IS, Mod.LEFT, Owe) or (
        clause.has(Noun.ACCOUNT) and clause.has(Type, Brand)
    )
    rest = clause.without(*ACCOUNT_WORDS, Noun.BALANCE).until(Noun.NAME)
    return says_so and not rest.has(CATEGORY, INCOME, *_MOVES, Doubt.PRICE, Who.RELATIVE) and rest.strays < 2


def _rename(clause: Clause) -> RenameAccount:
    verb = clause.all(Do.RENAME, Noun.NAME)[-1]
    rest = clause.after(verb)
    if to := next((word for word in rest if word.follows(Link.TO, Link.ON) or word.has(Link.TO, Mod.IS)), None):
        old, new = clause.before(to), rest.of(word for word in rest if word.index >= to.index)
    elif (
        verb.has(Ref.IT)
        or clause.beside(verb, 1).has(Ref.IT)
        or not rest.has(*ACCOUNT_WORDS, ORDINAL)
        or len(rest) == 1
    ):
        old, new = clause.before(verb), rest
    else:
        is_old = (*ACCOUNT_WORDS, ORDINAL, Ref, Link.THE)
        first_new = next((word for word in rest if not word.has(*is_old)), None)
        old, new = (
            (clause.before(first_new), rest.after(clause.beside(first_new, -1))) if first_new else (clause, rest.of(()))
        )
    new = new.trimmed(Link.TO, Link.ON, Pause, Mod.IS, Ref)
    return RenameAccount(
        account=account_meant(old), name=new.name if to and new and new.words[0] is to else new.text or None
    )


def _set_balance(clause: Clause) -> SetBalance | None:
    is_named = any(not word.has(CATEGORY) or word.has(OWN_ACCOUNT) for word in clause.all(*ACCOUNT_WORDS))
    has_thing = clause.without(*ACCOUNT_WORDS, Do).has(CATEGORY)
    is_balance = (
        clause.has(Noun.BALANCE)
        and not has_thing
        and (is_named or clause.has(Do.SET, Mod.OPENING, Mod.MEANT, Mod.IS, Ref.ME))
    )
    if not clause.has(AMOUNT):
        is_wanted = clause.has(Noun.BALANCE) and clause.has(Do.SET) and clause.strays < 2
        return SetBalance(account=account_meant(clause)) if is_wanted else None
    is_stated = is_named and (
        (clause.has(Do.SET) and clause.only(*ACCOUNT_WORDS, Do.SET, AMOUNT, UNKNOWN) and clause.strays < 2)
        or _states_a_balance(clause)
    )
    is_held = (
        clause.has(Mod.HAS)
        and clause.has(Ref.IT)
        and clause.has(Talk.NO, Mod.MEANT)
        and clause.context.dialogue.account
    )
    if not ((is_balance and clause.strays < 4) or is_stated or is_held) or clause.has(Doubt.SOMEONE_ELSE):
        return None
    account = account_meant(clause.without(AMOUNT))
    kinds = {held.name: held.type for held in clause.context.accounts}
    is_card = kinds.get(account or clause.context.dialogue.account or "", account) == "card"
    amount = clause.of(word for word in clause if not (word.has(AMOUNT) and word.follows(Link.FROM)))
    return SetBalance(
        account=account,
        balance=balance(amount, "card" if is_card else None),
        currency=clause.currency,
        opening=clause.has(Mod.OPENING),
    )


def _digits(clause: Clause) -> str | None:
    numbers = (word for word in clause.all(NUMBER) if clause.beside(word, -1).has(Noun.DIGITS))
    return next((clause.sentence.text(word.start) for word in numbers if not word[NUMBER].spelled), None)
