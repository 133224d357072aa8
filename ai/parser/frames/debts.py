"""Loans and repayments: which way the money passed, and what it is called or what was owed, give the direction."""

from decimal import Decimal

from ai.intents import Intent
from ai.intents.debts import Direction, RecordDebt
from ai.parser.clause import Clause
from ai.parser.cues import (
    AMOUNT,
    CATEGORY,
    CURRENCY,
    DATE,
    DEBTOR,
    INCOME,
    UNKNOWN,
    Ask,
    Did,
    Do,
    Figure,
    Link,
    Mod,
    Noun,
    Owe,
    Ref,
    Type,
)
from ai.parser.frames.entries import refusal
from ai.parser.grammar.days import entry_day
from ai.parser.grammar.deals import RETURNING, TO_ME, Deal, is_talk_of_debts
from ai.parser.grammar.mentions import ACCOUNT_WORDS, paid_with
from ai.parser.grammar.notes import note
from ai.parser.grammar.parties import LOANS, SOMEONE, names
from storage.money import Money

_SIGNS = (*LOANS, *RETURNING, Did.FORGAVE, Noun.LOAN, Owe, Mod.BACK, Mod.HAS, *SOMEONE)
_THE_DEBT = (Owe, Noun.LOAN, Noun.SHARE)
_ALL_OF_IT = (Ref.ALL, Mod.LEFT, Do.MORE, Noun.DATA)  # The last two are "the rest" and "everything".
_WHAT_WAS_OWED = (*_THE_DEBT, *_ALL_OF_IT, Mod.PART, Mod.HALF, Noun.MONEY, Noun.AMOUNT, Noun.ACCOUNT)
_NOTING = (Do.RECORD, Do.ADD, Mod.LEFT)
_GOODS = (CATEGORY, INCOME)
_MOST_STRAYS = 4


def debt(clause: Clause) -> Intent | tuple[Intent, ...] | None:
    if not (clause.has(*_SIGNS) or is_talk_of_debts(clause) or (clause.has(Ref.THEM) and clause.context.debts)):
        return None
    deal = Deal.read(clause)
    if (direction := _direction(deal)) is None or deal.is_doubted or deal.told.strays > _MOST_STRAYS:
        return None
    record = _record(deal, direction)
    each = names(deal.whole) if deal.whole.has(Figure.EACH) else []
    return refusal(deal.told) or tuple(record.model_copy(update={"person": name}) for name in each) or record


def _record(deal: Deal, direction: Direction) -> RecordDebt:
    told, is_lessened = deal.told, direction in ("repaid_by_them", "repaid_by_user", "forgiven")
    left = _left(deal, direction)
    amount = told.amount or (_half(deal.balance) if is_lessened and told.has(Mod.HALF) else None)
    return RecordDebt(
        direction=direction,
        person=deal.person,
        amount=amount if left is None else None,
        currency=told.currency,
        in_full=is_lessened and not told.has(AMOUNT, Mod.PART, Mod.HALF),
        left=left,
        date=entry_day(told.until(Owe.TILL_LATER, Link.UNTIL)) or deal.whole.before(told.head).date,
        account=paid_with(told) if told.has(*ACCOUNT_WORDS) else None,
        note=note(told.of(told.all(CATEGORY))),
    )


def _left(deal: Deal, direction: Direction) -> Decimal | None:
    """What is owed now, where that is what it tells: "he still owes 200", "paid all but 100", "owes me nothing"."""
    told, context = deal.told, deal.told.context
    if direction in ("repaid_by_them", "repaid_by_user"):
        return told.amount if _is_what_was_not_repaid(told) else None
    if direction not in ("they_owe", "user_owes"):
        return None
    if deal.verb.has(Owe.NO_MORE):
        return Decimal(0)
    is_repeated = getattr(context.dialogue.last, "direction", None) == direction
    is_known = deal.balance is not None and abs(deal.balance).amount == told.amount and not is_repeated
    is_on_top = told.has(Ref.AGAIN, CATEGORY) or context.book.shared
    return told.amount if (is_known or told.says("still_owed")) and deal.owed and not is_on_top else None


def _is_what_was_not_repaid(told: Clause) -> bool:
    """The sum of "paid all but 100", and the last of "paid 50, 150 left"."""
    lead, amount = told.until(AMOUNT), told.first(AMOUNT)
    is_a_remainder = amount is not None and told.piece(amount).has(Mod.LEFT) and not told.piece(amount).has(Did)
    return is_a_remainder or (lead.has(Ref.ALL, Noun.DATA) and lead.says("all_but"))


def _half(balance: Money | None) -> Decimal | None:
    return Money(abs(balance.minor) // 2, balance.currency).amount or None if balance else None


def _direction(deal: Deal) -> Direction | None:
    verb, has_a_sum = deal.verb, deal.told.has(AMOUNT)
    if verb.has(Did.FORGAVE):
        return "forgiven" if deal.owed and deal.told.strays < 2 else None
    if verb.has(Owe.NOTHING, Owe.NO_MORE):
        return _with_nothing_left(deal)
    if deal.is_between_others:
        return None
    if verb.has(*LOANS):
        return None if _is_a_later_price(deal) else _loan(deal)
    if deal.person is None:
        return _loan(deal) if verb.has(Did.GAVE) and _names_a_new_loan(deal.whole) else None
    if has_a_sum and _is_off_the_debt(deal):
        return _towards_even(deal) or _of_an_unknown_debt(deal.told)
    if verb.has(Did.SPENT):
        return _advance(deal)
    if deal.is_a_deed:
        return (_repayment(deal) or _advance(deal) if has_a_sum else _repayment_in_full(deal)) or _unnamed_loan(deal)
    return _with_no_deed(deal) if has_a_sum else _ended(deal)


def _loan(deal: Deal) -> Direction:
    return "borrowed" if deal.came_in else "lent"


def _repaid(deal: Deal) -> Direction:
    return "repaid_by_them" if deal.came_in else "repaid_by_user"


def _towards_even(deal: Deal) -> Direction | None:
    return "repaid_by_them" if deal.owed > 0 else "repaid_by_user" if deal.owed else None


def _with_nothing_left(deal: Deal) -> Direction | None:
    """To be even is to have repaid. One who only owes no more may have been forgiven."""
    if deal.verb.has(Owe.NOTHING) or deal.whole.has(*RETURNING, *TO_ME, Did.PAID):
        return _towards_even(deal)
    if not deal.owed or deal.told.has(AMOUNT, CATEGORY):
        return None
    return "they_owe" if deal.owed > 0 else "user_owes"


def _of_an_unknown_debt(told: Clause) -> Direction:
    """Still a repayment, so that Daftar says it knows of no such debt and saves no expense."""
    return "repaid_by_user" if told.via(Link.TO).has(*SOMEONE) or told.has(Ref.ME) else "repaid_by_them"


def _is_a_later_price(deal: Deal) -> bool:
    """As the sum of "استلفت من بابا وجبت غسالة ب 9000" is."""
    between = deal.told.after(deal.verb).until(AMOUNT)
    return deal.told.has(AMOUNT) and between.has(Did) and between.has(CATEGORY)


def _is_off_the_debt(deal: Deal) -> bool:
    """Whatever the verb: "100 of what he owes", "200 من حساب كريم", "a payment of 50", "200 from Omar"."""
    told = deal.told
    if told.without(Noun.BILL).has(*_GOODS) or told.has(Ref.AGAIN, Did.BOUGHT) or told.until(AMOUNT).has(Owe):
        return False
    parts = told.via(Link.OF, Link.FROM, Link.TOWARD, Link.OFF).without(*SOMEONE)
    whence = told.of(word for part in parts for word in told.message[part.index : part.index + 3])
    if not deal.owed:
        return whence.has(Noun.LOAN) and told.has(*SOMEONE)
    if whence.has(*_THE_DEBT):
        return True
    is_their_way = told.via(Link.FROM if deal.owed > 0 else Link.TO).has(DEBTOR) and not told.has(*_THE_DEBT)
    is_hinted = is_their_way or whence.has(Noun.ACCOUNT) or told.has(Do.SUBTRACT, Noun.BILL)
    return is_hinted and (deal.is_theirs or deal.lessens_the_debt or not deal.is_a_deed)


def _is_said_to_be_back(deal: Deal) -> bool:
    is_settled = (deal.verb.has(Did.SETTLED) or deal.told.has(Did.REFUNDED)) and bool(deal.owed)
    return is_settled or deal.verb.has(Did.RETURNED, Did.RETURNED_TO_ME) or deal.told.has(Mod.BACK)


def _repayment(deal: Deal) -> Direction | None:
    """Said to be one, or money that passes against an open debt for nothing that is named."""
    told, verb = deal.told, deal.verb
    if deal.owed > 0 and verb.has(Did.RETURNED) and not told.via(Link.TO).has(*SOMEONE):
        return "repaid_by_them"  # "ورجعت" is "and she returned" as well.
    is_for_goods = verb.has(Did.BOUGHT) or told.after(verb).without(Did).has(*_GOODS)
    if _is_said_to_be_back(deal):
        return _repaid(deal) if deal.owed or (deal.is_with_someone and not is_for_goods) else None
    is_of_the_debt = told.has(*_THE_DEBT) or (verb.has(*TO_ME) and not told.has(INCOME))
    return _repaid(deal) if deal.lessens_the_debt and (is_of_the_debt or not is_for_goods) else None


def _repayment_in_full(deal: Deal) -> Direction | None:
    """With no sum it must speak of the money, or of nothing else: "كريم رجع من السفر" repays nothing."""
    told, verb, is_back = deal.told, deal.verb, _is_said_to_be_back(deal)
    is_named = told.has(*_WHAT_WAS_OWED) and not told.until(Ref.ALL, Noun.SHARE).has(*_GOODS)
    is_implied = bool(deal.owed) and (verb.has(Did.RETURNED_TO_ME, Did.SETTLED) or told.has(Did.REFUNDED))
    is_paid = is_back or verb.has(Did.PAID, Did.THEY_PAID, Did.REFUNDED, Did.RECEIVED)
    is_bare = is_paid and told.only(Did, *SOMEONE, Mod.BACK, DATE, Do.SET, *ACCOUNT_WORDS)
    if not (is_named or is_implied or is_bare) or (deal.is_theirs and verb.has(Did.EARNED)):
        return None
    if deal.owed and is_back and deal.came_in and not verb.has(Did.SETTLED, Did.REFUNDED):
        return "repaid_by_them"
    if deal.owed:
        return _towards_even(deal) if is_back or is_bare or deal.lessens_the_debt else None
    return _repaid(deal) if is_back and deal.is_with_someone else None


def _ended(deal: Deal) -> Direction | None:
    """By a verb that is not listed, but of the whole of their debt: "قضى منصور دينه كاملا"."""
    is_of_all = deal.told.has(Noun.LOAN) and deal.told.has(Ref.ALL) and deal.told.has(DEBTOR)
    return _towards_even(deal) if is_of_all and deal.told.strays == 1 and not deal.whole.has(Ask, Do) else None


def _advance(deal: Deal) -> Direction | None:
    """A payment that ends in "he'll pay me back", "she owes me" or "I owe her"."""
    remarks = deal.whole.after(deal.told.words[-1])
    is_said_of_them = remarks.has(Owe.TO_ME, Owe.BY_ME) and remarks.has(Ref.THEM) and not remarks.has(AMOUNT)
    is_advanced = is_said_of_them or deal.whole.has(Owe.TILL_LATER)
    if not (is_advanced and deal.is_with_someone) or _is_said_to_be_back(deal):
        return None
    is_paid_for_the_user = deal.came_in and deal.verb.has(Did.PAID, Did.BOUGHT, Did.THEY_PAID)
    return "user_owes" if is_paid_for_the_user else _loan(deal)


def _unnamed_loan(deal: Deal) -> Direction | None:
    """With no verb for lending: "gave Tom 500 as a loan", or of an open one, "كريم خد كمان 200"."""
    told = deal.told
    is_more = bool(deal.owed) and told.has(Ref.AGAIN) and told.has(AMOUNT) and not told.has(*_GOODS)
    return _loan(deal) if is_more or (deal.is_with_someone and _names_a_new_loan(deal.whole)) else None


def _names_a_new_loan(clause: Clause) -> bool:
    """ "A loan" does. "The loan", its instalment and what is paid for or off one do not."""
    loans = (
        word
        for word in clause.all(Noun.LOAN)
        if not word.follows(Link.FOR, Link.FROM, Link.OFF) and word.prefix != "ال"
    )
    return any(loans) and not clause.has(Noun.INSTALMENT)


def _with_no_deed(deal: Deal) -> Direction | None:
    told = deal.told
    if told.has(Type.CARD) or told.strays > 1 + told.has(*SOMEONE):
        return None
    if deal.owed and told.has(Mod.BACK) and not told.has(CATEGORY, Owe):
        return _towards_even(deal)
    if deal.owing:
        return "they_owe" if deal.owing is Owe.TO_ME else "user_owes"
    return _by_its_preposition(told) or _bare_loan(told) or _one_more(deal.whole)


def _by_its_preposition(told: Clause) -> Direction | None:
    """ "علي 300 لكريم", "لكريم عندي 300", "على احمد 500"."""
    is_on_me = told.head.has(Link.ON) or told.has(Mod.HAS)
    if is_on_me and told.via(Link.TO).has(*SOMEONE, UNKNOWN) and not told.has(CATEGORY):
        return "user_owes"
    is_on_them = told.via(Link.ON).has(*SOMEONE) and told.only(*SOMEONE, AMOUNT, Noun.LOAN, *_NOTING)
    return None if not is_on_them else "lent" if told.has(Do.ADD) else "they_owe"


def _bare_loan(told: Clause) -> Direction | None:
    """ "Loan to Tom 500", "سلفة من احمد 500"."""
    is_of_a_stranger = told.strays == 1 and told.only(UNKNOWN, Noun.LOAN, AMOUNT, DATE)
    if not _names_a_new_loan(told) or not (is_of_a_stranger or (told.has(*SOMEONE) and not told.strays)):
        return None
    return "borrowed" if told.via(Link.FROM).has(*SOMEONE, UNKNOWN) else "lent"


def _one_more(clause: Clause) -> Direction | None:
    """ "And 200 to Sam", right after a loan."""
    last = clause.context.dialogue.last
    is_joined = clause.head.opens_a_piece or clause.has(Ref.AGAIN)
    is_bare = clause.has(*SOMEONE, Ref.AGAIN) and clause.only(*SOMEONE, AMOUNT, CURRENCY)
    return last.direction if isinstance(last, RecordDebt) and is_joined and is_bare else None
