"""Money spent, received or refunded."""

from decimal import Decimal

from ai.intents.entries import Kind, RecordEntry
from ai.intents.talk import NotUnderstood
from ai.parser.clause import Clause
from ai.parser.cues import (
    AMOUNT,
    CATEGORY,
    COUNT,
    DATE,
    DEBTOR,
    INCOME,
    NUMBER,
    ORDINAL,
    PERIOD,
    UNKNOWN,
    Did,
    Do,
    Figure,
    Link,
    Metric,
    Mod,
    Noun,
    Owe,
    Pause,
    Ref,
    Type,
    Who,
)
from ai.parser.doubts import doubt, is_someone_elses, main_verb, subject
from ai.parser.mentions import ACCOUNT_WORDS, means_of_payment
from ai.parser.notes import category, described, note

_PAYING = (Did.PAID, Did.COST, Did.GAVE, Did.MOVED, Did.SETTLED)
_BUYING = (Did.BOUGHT, Did.TOPPED_UP)
_EARNING = (Did.EARNED, Did.RECEIVED, Did.SOLD, Did.RETURNED_TO_ME)
_NOT_ENTRIES = (Do.DELETE, Do.CLOSE, Do.SEARCH, Do.REMIND, Do.STOP, Noun.BUDGET, Noun.GOAL, Did.SAVED, Did.SAID)
_MOST_STRAYS = 4


def entry(clause: Clause, *, listed: bool = False) -> RecordEntry | NotUnderstood | None:
    """`listed` says that it stands among other entries, which is evidence enough for an unknown thing."""
    if doubt(clause) or _is_another_request(clause) or (is_someone_elses(clause) and not _is_a_client(clause)):
        return None
    kind = _kind(clause)
    if kind is None or not (_is_told(clause) or (listed and clause.amount and 0 < clause.strays <= _MOST_STRAYS)):
        return None
    return refusal(clause) or RecordEntry(
        kind=kind,
        amount=total(clause),
        currency=clause.currency if clause.has(AMOUNT) else None,
        category=category(clause, income=kind == "income") or _implied_category(clause, kind),
        date=clause.date,
        account=account(clause),
        note=note(clause),
    )


def repetition(clause: Clause) -> RecordEntry | None:
    """The last entry again: "same again", "كمان 20", "the same yesterday"."""
    last = next(iter(clause.context.about or clause.context.dialogue.entries[-1:]), None)
    if last is None or last.kind not in ("expense", "income") or doubt(clause):
        return None
    is_more = clause.has(Ref.AGAIN) and (clause.has(AMOUNT, Did, Do.RECORD, Do.ADD) or not clause.has(ORDINAL, Do.MORE))
    is_and = clause.has(AMOUNT) and (clause.words[0].has(Link.AND) or clause.words[0].prefix == "و")
    is_return = (
        clause.has(Mod.BACK)
        and clause.has(AMOUNT)
        and last.category == "transport"
        and not clause.has(Did.GOT, Did.EARNED)
    )
    if not (clause.has(Ref.SAME) or is_more or is_and or is_return or (clause.has(Ref.AGAIN) and clause.has(Ref.IT))):
        return None
    same_things = [word for word in clause.all(CATEGORY, INCOME) if last.category in word.marks.values()]
    rest = clause.of(word for word in clause if word not in same_things or clause.has(AMOUNT))
    around = (Did.PAID, Did.BOUGHT, Did.GOT, Did.WENT, Did.EARNED, Did.RECEIVED, Do.RECORD, Do.ADD, Do.CREATE)
    rest = rest.without(UNKNOWN) if clause.has(Ref.SAME) and clause.strays < 2 else rest
    if not rest.only(AMOUNT, DATE, NUMBER, Noun, Mod.BACK, *around, *ACCOUNT_WORDS):
        return None
    if clause.has(Did.EARNED, Did.RECEIVED if last.kind == "expense" else Did.PAID) and last.kind == "expense":
        return None
    accounts = {held.id: held.name for held in clause.context.accounts}
    currency = clause.currency or last.amount.currency
    return RecordEntry(
        kind="income" if last.kind == "income" else "expense",
        amount=clause.amount or last.amount.amount,
        currency=currency,
        category=last.category,
        date=clause.date if clause.has(Ref.SAME) or not clause.amount or clause.date else last.date,
        account=account(clause) or (accounts.get(last.account_id or 0) if currency == last.amount.currency else None),
        note=last.note,
    )


def refusal(clause: Clause) -> NotUnderstood | None:
    """What no entry can have."""
    if clause.has(AMOUNT) and not clause.amount:
        return NotUnderstood(reason="zero", near="entry")
    if any(word[DATE] is None for word in clause.all(DATE)):
        return NotUnderstood(reason="bad_date", near="entry")
    return None


def total(clause: Clause) -> Decimal | None:
    """The amount, times the count if it is the price of one: "3 coffees at 45 each", "2 كيلو، الكيلو ب 20"."""
    count, price = clause.get(COUNT), clause.first(AMOUNT)
    if not (count and price and clause.amount):
        return clause.amount
    stated = [word for word in clause.all(AMOUNT) if clause.beside(word, -1).has(Metric.TOTAL)]
    if stated:
        return stated[0][AMOUNT].value
    near = [clause.beside(price, step) for step in (-3, -2, -1, 1)]
    units = [word for word in near if word.has(Figure.UNIT, Figure.SPAN) and not clause.beside(word, -1).has(COUNT)]
    is_each = any(word.has(Figure.EACH) for word in near) or clause.has(Figure.TIMES)
    is_each = is_each or any(word.prefix.endswith(("ال", "لل")) for word in units) or _is_per_unit(clause)
    return clause.amount * count.value if is_each else clause.amount


def account(clause: Clause) -> str | None:
    """The one it names, or the one in focus for "from it". A card is the bank's, for one who has no credit card."""
    mention = means_of_payment(clause)
    if mention is None:
        is_pointed_at = any(word.has(Ref.IT) and (word.follows(Link.FROM) or word.has(Ref.THEM)) for word in clause)
        return clause.context.dialogue.account if is_pointed_at and not clause.has(Did.EARNED, Did.GOT) else None
    has_bank = any(held.type == "bank" for held in clause.context.accounts)
    if mention.type in ("card", "wallet") and not mention.is_held and has_bank and mention.words.has(Type.CARD):
        return "bank"
    return mention.ref(clause.currency or clause.context.book.currency)


def _is_per_unit(clause: Clause) -> bool:
    """As in "20 a kilo" and "كل كيلو ب 20"."""
    units = clause.all(Figure.UNIT, Figure.SPAN, CATEGORY)
    after_price = [word for word in units if clause.beside(word, -2).has(AMOUNT) and word.has(Figure)]
    each = [word for word in units if clause.beside(word, -1).has(Ref.ALL) and clause.beside(word, 1).has(Link.BY)]
    return bool(each) or _names_one_again(clause) or any(clause.beside(word, -1).has(Link.THE) for word in after_price)


def _names_one_again(clause: Clause) -> bool:
    """ "3 تذاكر التذكرة ب 100": the counted thing comes back, with its article, just before the price."""
    count, price = clause.first(COUNT), clause.first(AMOUNT)
    between = clause.after(count).before(price).without(Link, Pause).words if count and price else ()
    if len(between) < 2 or between[-1].via or not between[-1].prefix.endswith("ال"):
        return False
    counted, one = (
        set(clause.sentence.text(word.start).removeprefix(word.prefix)) for word in (between[0], between[-1])
    )
    return len(counted & one) >= 3 and len(one - counted) <= 1


def _kind(clause: Clause) -> Kind | None:
    verb = main_verb(clause)
    if clause.has(Did.REFUNDED) or _is_taken_back(clause):
        return "refund"
    if _is_a_client(clause):
        return "income"
    if verb and verb.has(*_EARNING):
        return _incoming(clause)
    if verb and verb.has(Did.PAID, Did.COST, Did.GAVE, Did.BOUGHT) and not verb.has(Did.GOT):
        return "expense"
    if _names_income(clause) or (verb and verb.has(Did.GOT, Did.ARRIVED, Did.MOVED) and _is_from_someone(clause)):
        return "income"
    return None if verb and verb.has(Did.ARRIVED) and not verb.has(Did.WENT) else "expense"


def _incoming(clause: Clause) -> Kind | None:
    """What arrives may be a bill or a parcel: "جاتلي فاتورة 400" is no income, and is not yet paid."""
    if clause.has(Did.SOLD) or (clause.has(INCOME) and not clause.has(Noun.BILL)):
        return "income"
    if any(not word.follows(Link.FROM, Link.FOR, Link.TO, Link.OF) for word in clause.all(Noun.BILL)):
        return None
    amount = clause.first(AMOUNT)
    is_priced = amount and amount.follows(Link.BY, Link.FOR) and clause.before(amount).has(CATEGORY)
    return "expense" if is_priced else "income"


def _is_taken_back(clause: Clause) -> bool:
    """Goods that went back to the shop: "رجعت الجزمة واخدت 800", "got 200 back from Zara"."""
    if clause.has(Mod.BACK) and clause.has(Did.GOT, Did.EARNED, Did.RECEIVED):
        return clause.has(CATEGORY) and not clause.has(INCOME)
    if clause.has(Did.RETURNED_TO_ME):
        return clause.has(CATEGORY)
    verb = clause.first(Did.RETURNED)
    goods = verb and next((word for word in clause.after(verb) if not word.has(Link.THE)), None)
    if not goods or goods.via or clause.has(Did.PAID, Did.BOUGHT) or not goods.has(CATEGORY, UNKNOWN):
        return False
    return goods.marks.get(CATEGORY) not in ("transport", "housing") or clause.has(Did.GOT, Did.EARNED)


def _names_income(clause: Clause) -> bool:
    """A salary, unless it is the maid's. A gift is an expense unless it is from someone."""
    amount = clause.first(AMOUNT)
    if clause.has(Noun.INCOME) or (amount is clause.beside(clause.words[0], 1) and clause.sentence.text(0) == "+"):
        return True
    sources = [word for word in clause.all(INCOME) if not word.has(CATEGORY)]
    spent_on = [word for word in clause.all(CATEGORY) if not word.has(INCOME) and not word.follows(Link.FROM)]
    if sources:
        is_wage = sources[0][INCOME] == "salary" and any(
            word[CATEGORY] in ("housing", "transport") for word in spent_on
        )
        is_first = not spent_on or sources[0].index < spent_on[0].index
        return (not is_wage and is_first and not sources[0].follows(Link.FROM)) or not (spent_on or is_wage)
    return clause.has(INCOME) and _is_from_someone(clause)


def _is_from_someone(clause: Clause) -> bool:
    giver = clause.via(Link.FROM)
    amount = clause.first(AMOUNT)
    is_priced = amount is not None and amount.follows(Link.BY, Link.FOR)
    has_goods = any(not word.has(INCOME) and not word.via for word in clause.all(CATEGORY))
    if giver.has(Who, DEBTOR, INCOME) or (giver.has(UNKNOWN) and not clause.has(CATEGORY)):
        return not is_priced and not has_goods
    return clause.has(Did.ARRIVED) and not clause.has(CATEGORY) and clause.has(*ACCOUNT_WORDS)


def _is_a_client(clause: Clause) -> bool:
    """ "The client paid 6000" is said of the user's own income."""
    verb = clause.first(Did.PAID, Did.THEY_PAID, Did.MOVED, Did.GAVE)
    lead = clause.piece(verb).before(verb) if verb else clause.of(())
    is_payer = any(word[INCOME] == "business" and not word.via for word in lead.all(INCOME))
    return is_payer and not lead.has(Ref.ME, CATEGORY, AMOUNT)


def _is_another_request(clause: Clause) -> bool:
    def is_only(*marks: Do | Noun | Did | type[Owe]) -> bool:
        return any(not word.has(CATEGORY, INCOME, Did.PAID, Did.BOUGHT, Link) for word in clause.all(*marks))

    if clause.has(Did.PAID, Did.BOUGHT, Did.EARNED, Did.RECEIVED, Did.GAVE, Did.SOLD):
        return clause.opens_with(Do.DELETE, Do.SEARCH, Do.REMIND) is not None
    opening = clause.opens_with(Do.SET, Do.SHOW, Do.CREATE)
    is_balance = is_only(Noun.BALANCE) and not _is_airtime(clause)
    return is_only(*_NOT_ENTRIES, Owe) or is_balance or bool(opening and not opening.has(CATEGORY, Did))


def _is_told(clause: Clause) -> bool:
    """The weaker the verb, the more the rest must show that this is about money."""
    amount = clause.first(AMOUNT)
    if amount is None:
        return _lacks_only_its_amount(clause)
    is_priced = amount[AMOUNT].money or amount.follows(Link.BY, Link.FOR)
    if clause.has(*_PAYING, *_EARNING, Did.REFUNDED):
        return True
    if clause.has(*_BUYING):
        return is_priced or clause.has(CATEGORY) or 0 < clause.strays <= _MOST_STRAYS
    if clause.has(CATEGORY, INCOME) or _is_airtime(clause):
        return _loose_strays(clause) <= 2 + is_priced + clause.has(Did) and clause.strays <= _MOST_STRAYS * (
            1 + clause.has(Did)
        )
    if clause.has(Noun.SPENDING, Noun.INCOME) or (clause.has(Do.RECORD) and clause.strays + clause.has(Who)):
        return clause.strays <= _MOST_STRAYS
    if clause.has(Did.GOT, Did.ARRIVED) and _is_from_someone(clause):
        return True
    is_named = 0 < len(described(clause).all(UNKNOWN, Noun.SOMETHING, Noun.BILL, Figure.UNIT)) <= 3
    is_for_someone = clause.via(Link.TO, Link.FOR).has(Who) and not clause.strays
    return (
        is_named and not clause.has(Who) and (is_priced or (clause.has(*ACCOUNT_WORDS) and clause.strays < 2))
    ) or is_for_someone


def _lacks_only_its_amount(clause: Clause) -> bool:
    if any(clause.beside(word, -1).has(Did.PAID) for word in clause.all(COUNT)):  # "spent 3 hours"
        return False
    if clause.has(Do.RECORD, Do.ADD) and clause.has(Noun.SPENDING, Noun.INCOME, Noun.ENTRY, CATEGORY, INCOME):
        return clause.strays <= 1
    if clause.has(Did.PAID, Did.BOUGHT, Did.EARNED, Did.SOLD, Did.REFUNDED, Did.TOPPED_UP):
        return clause.strays <= (3 if clause.has(CATEGORY, INCOME) else 2 if clause.has(Did.PAID, Did.BOUGHT) else 0)
    if clause.has(INCOME) and clause.has(Did.RECEIVED, Did.ARRIVED, Did.GOT):
        return clause.strays <= 1
    is_bare = clause.only(
        CATEGORY, INCOME, DATE, COUNT, Did.GOT, Did.WENT, Did.GAVE, Did.PUT, *([Who] if clause.has(Did) else [])
    ) and not clause.has(Ref.IT)
    return is_bare and clause.has(CATEGORY, INCOME) and (clause.has(DATE) or not clause.has(PERIOD))


def _is_airtime(clause: Clause) -> bool:
    """With no article and no account, "رصيد" is a phone's."""
    credit = clause.first(Noun.BALANCE)
    is_bare = (
        credit is not None
        and not clause.sentence.text(credit.start).isascii()
        and not credit.prefix.endswith("ال")
        and not clause.has(Ref.ME, Mod)
    )
    return is_bare and clause.only(Noun.BALANCE, AMOUNT, DATE, CATEGORY, Did)


def _loose_strays(clause: Clause) -> int:
    """Unknown words that are not part of a name after a preposition: "من عم صبحي", "at Blue Door"."""
    loose, is_named = 0, False
    for word in clause:
        is_named = bool(word.via) or (is_named and not word.opens_a_piece and not word.has(AMOUNT))
        loose += word.has(UNKNOWN) and not is_named
    return loose


def _implied_category(clause: Clause, kind: Kind) -> str | None:
    if kind != "income":
        return "bills" if _is_airtime(clause) else None
    if clause.has(Did.SOLD) or _is_a_client(clause):
        return "business"
    giver = subject(clause) or clause.via(Link.FROM).first(Who)
    return "gifts" if giver and giver.has(Who.RELATIVE) else None
