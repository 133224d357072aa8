"""Which way the money went: out, in, or back from a shop."""

from ai.intents.entries import Kind
from ai.parser.clause import Clause
from ai.parser.cues import AMOUNT, CATEGORY, DEBTOR, INCOME, PAST, UNKNOWN, Did, Link, Mod, Noun, Ref, Who
from ai.parser.grammar.doers import main_verb, subject
from ai.parser.grammar.mentions import ACCOUNT_WORDS, last_accounts
from ai.parser.marking.words import NOTHING, Word

EARNING = (Did.EARNED, Did.RECEIVED, Did.SOLD, Did.RETURNED_TO_ME)
_STAFF = ("housing", "transport")


def entry_kind(clause: Clause) -> Kind | None:
    """None if what came was no money: "جاتلي فاتورة 400"."""
    verb = main_verb(clause) or NOTHING
    if clause.has(Did.REFUNDED) or _is_taken_back(clause):
        return "refund"
    is_after_a_transfer = any(word.has(Did.WITHDREW, Did.MOVED) for word in clause.message[: clause.head.index])
    if names_a_fee(clause) and (is_after_a_transfer or charged_account(clause)):
        return "expense"
    if is_paid_by_a_client(clause) or is_paid_as_wages(clause) or _is_taken_in(clause, verb):
        return "income"
    if verb.has(*EARNING):
        return _what_came(clause)
    if verb.has(Did.PAID, Did.COST, Did.GAVE, Did.BOUGHT) and not verb.has(Did.GOT):
        return "expense"
    if _names_income(clause) or (verb.has(Did.GOT, Did.ARRIVED, Did.MOVED) and is_from_someone(clause)):
        return "income"
    is_a_price = _is_a_price(clause) and not clause.has(Noun.BILL) and clause.get(CATEGORY) != "bills"
    return None if verb.has(Did.ARRIVED) and not (verb.has(Did.WENT) or is_a_price) else "expense"


def names_a_fee(clause: Clause) -> bool:
    """A commission is earned, unless it comes with a transfer."""
    return any(clause.sentence.at(word.start, "bank_figure", ("fee",)) for word in clause.all(INCOME, CATEGORY))


def charged_account(clause: Clause) -> str | None:
    """The one that a transfer has just left, if this only adds its fee."""
    source, target = last_accounts(clause.context)
    is_only_a_fee = names_a_fee(clause) and len(clause.all(INCOME, CATEGORY)) == 1 and not clause.has(*EARNING)
    return source if target and is_only_a_fee else None


def is_paid_by_a_client(clause: Clause) -> bool:
    """That a client paid is the user's income, not someone else's spending."""
    verb = clause.first(Did.PAID, Did.THEY_PAID, Did.MOVED, Did.GAVE)
    lead = clause.piece(verb).before(verb) if verb else clause.of(())
    is_payer = any(word[INCOME] == "business" and not word.via for word in lead.all(INCOME))
    return is_payer and not lead.has(Ref.ME, CATEGORY, AMOUNT)


def is_paid_as_wages(clause: Clause) -> bool:
    """So is that the company sent the bonus."""
    payer = subject(clause) if clause.get(INCOME) == "salary" and clause.has(Did.PAID, Did.MOVED, Did.GAVE) else None
    is_to_another = clause.via(Link.TO, Link.FOR).has(Who) or clause.without(INCOME).has(CATEGORY)
    return payer is not None and payer.has(Who.EMPLOYER) and not is_to_another


def _is_taken_in(clause: Clause, verb: Word) -> bool:
    """The sum itself came in, or was taken for work that is told of: "دخلت 900 من سباكة", "صلحت غسالة واخدت 300"."""
    amount = clause.beside(verb, 1)
    if not amount.has(AMOUNT) or amount.via or clause.has(*ACCOUNT_WORDS):
        return False
    if verb.has(Did.ARRIVED):
        return clause.beside(amount, 1).has(Link.FROM)
    work = clause.before(verb).opens_with(Did.BOUGHT, Did.WENT, PAST)
    return verb.has(Did.GOT) and verb.prefix == "و" and work is not None and not clause.after(amount).has(CATEGORY)


def is_charged_for_a_service(clause: Clause) -> bool:
    """That the plumber took a sum is the user's expense: "السباك اخد 300"."""
    verb = clause.first(Did.COST)
    is_of_a_sum = verb and clause.after(verb).without(INCOME).head.has(AMOUNT)
    lead = clause.before(verb) if verb and is_of_a_sum else clause.of(())
    is_by_trade = lead.has(Who.TITLE) and lead.words[-1].has(CATEGORY)  # "عم صابر البواب"
    return is_by_trade or (lead.has(CATEGORY) and not lead.has(Who, DEBTOR))


def is_from_someone(clause: Clause) -> bool:
    """The sum itself was got from them, not goods at that price."""
    giver, is_a_journey = clause.via(Link.FROM), clause.via(Link.TO).has(UNKNOWN)
    if giver.has(CATEGORY) and _is_got_bare(clause):
        return True
    if giver.has(Who, DEBTOR, INCOME) or (giver.has(UNKNOWN) and not is_a_journey and not clause.has(CATEGORY)):
        has_goods = any(not word.has(INCOME) and not word.via for word in clause.all(CATEGORY))
        return not has_goods and not _is_a_price(clause)
    return clause.has(Did.ARRIVED) and clause.has(*ACCOUNT_WORDS) and not clause.has(CATEGORY)


def _is_got_bare(clause: Clause) -> bool:
    """As in "got 120 from uber". The Arabic verb also buys."""
    verb = clause.first(Did.GOT)
    if verb is None or not clause.sentence.text(verb.start).isascii():
        return False
    return clause.beside(verb, 1).has(AMOUNT) and clause.beside(verb, 2).has(Link.FROM)


def _what_came(clause: Clause) -> Kind | None:
    if clause.has(Did.SOLD) or (clause.has(INCOME) and not clause.has(Noun.BILL)):
        return "income"
    if any(not word.via for word in clause.all(Noun.BILL)) and clause.has(CATEGORY):
        return None
    is_a_parcel = _is_a_price(clause) and clause.until(AMOUNT).has(CATEGORY, Noun.SOMETHING)
    return "expense" if is_a_parcel else "income"


def _is_taken_back(clause: Clause) -> bool:
    """Goods that went back to the shop: "رجعت الجزمة واخدت 800", "got 200 back from Zara"."""
    is_got_back = clause.has(Mod.BACK) and clause.has(Did.GOT, Did.EARNED, Did.RECEIVED) and not _is_a_ride(clause)
    if is_got_back or clause.has(Did.RETURNED_TO_ME):
        return clause.has(CATEGORY) and not clause.has(INCOME)
    verb = clause.first(Did.RETURNED)
    if verb and verb.has(Ref.IT) and clause.after(verb).has(Did.GOT, Did.EARNED) and not clause.has(Who, DEBTOR):
        return True
    goods = next(iter(clause.after(verb).without(Link.THE)), NOTHING) if verb else NOTHING
    if goods.via or not goods.has(CATEGORY, UNKNOWN) or clause.has(Did.PAID, Did.BOUGHT):
        return False
    # "رجعت البيت" and "رجعت تاكسي" are journeys.
    return goods.marks.get(CATEGORY) not in ("transport", "housing") or clause.has(Did.GOT, Did.EARNED)


def _is_a_ride(clause: Clause) -> bool:
    """As in "got a taxi back, 60"."""
    return clause.until(AMOUNT).get(CATEGORY) == "transport" and not clause.has(Did.RECEIVED, Did.EARNED)


def _names_income(clause: Clause) -> bool:
    """A salary is income, unless it is the maid's. A gift is an expense, unless it is from someone."""
    if clause.has(Noun.INCOME) or (clause.sentence.text(0) == "+" and clause.beside(clause.head, 1).has(AMOUNT)):
        return True
    source = clause.without(CATEGORY).first(INCOME)
    if source is None:
        is_taken = clause.has(Did.GOT) and not _is_a_price(clause) and not clause.via(Link.TO, Link.FOR)
        return clause.has(INCOME) and (is_taken or is_from_someone(clause))
    goods = [word for word in clause.without(INCOME).all(CATEGORY) if not word.follows(Link.FROM)]
    if clause.sentence.at(source.end, "tradesperson") or clause.via(Link.TO).has(Who.RELATIVE):
        return False
    is_a_wage = source[INCOME] == "salary" and any(word[CATEGORY] in _STAFF for word in goods)
    return not goods or (source.index < goods[0].index and not source.follows(Link.FROM) and not is_a_wage)


def _is_a_price(clause: Clause) -> bool:
    return (clause.first(AMOUNT) or NOTHING).follows(Link.BY, Link.FOR)
