"""A bill shared with other people."""

from decimal import Decimal

from ai.intents.debts import SplitBill
from ai.parser.clause import Clause
from ai.parser.cues import (
    AMOUNT,
    CATEGORY,
    COUNT,
    DEBTOR,
    NUMBER,
    Ask,
    Did,
    Doubt,
    Figure,
    Link,
    Mod,
    Noun,
    Owe,
    Ref,
    Who,
)
from ai.parser.grammar.company import company, who_paid
from ai.parser.grammar.doubts import doubt
from ai.parser.grammar.mentions import paid_with
from ai.parser.grammar.notes import category, note
from ai.parser.marking.words import Word
from ai.parser.readers.amounts import read_amounts

_HEADS = range(2, 21)


def split(clause: Clause) -> SplitBill | None:
    """The names are those after "with" or "between", or else all that it has."""
    if not _is_shared(clause) or _is_doubted(clause) or _gives_only_the_users_share(clause):
        return None
    payer = who_paid(clause)
    names = list(dict.fromkeys([*filter(None, [payer]), *company(clause)]))
    if not names and not (clause.has(AMOUNT) and clause.has(CATEGORY)):
        return None
    things = clause.without(Who, DEBTOR, Did.SPLIT).all(CATEGORY)
    bill = clause.of(word for word in things if clause.of([word]).name not in names)
    return SplitBill(
        amount=_bill(clause, heads=len(names) + 1),
        currency=clause.currency,
        people=tuple(names) if _heads(clause) <= len(names) + 1 else (),
        payer=payer,
        category=category(clause.piece(bill.head).without(Who, DEBTOR)) if bill else None,
        date=clause.date,
        account=paid_with(clause),
        note=note(bill),
    )


def _is_shared(clause: Clause) -> bool:
    if clause.has(Noun.INSTALMENT):
        return False
    if clause.has(Did.SPLIT) or (clause.head.has(Noun.SHARE) and clause.has(Link.WITH)):
        return True
    is_repaid = clause.has(Did.RECEIVED, Did.RETURNED_TO_ME, Did.RETURNED, Mod.BACK) or clause.head.has(DEBTOR)
    if is_repaid or not clause.has(AMOUNT) or not clause.has(CATEGORY, Did.PAID):
        return False
    has_signs = _names_shares(clause)
    names = company(clause) if has_signs or len(clause.all(NUMBER)) == 2 else []
    return bool(names) and (has_signs or _divides(clause, heads=len(names) + 1))


def _gives_only_the_users_share(clause: Clause) -> bool:
    """That is a plain expense: "split dinner with Sam, my half was 40"."""
    sums = clause.all(AMOUNT)
    return len(sums) == 1 and any(span.end >= sums[0].start - 1 for span in clause.sentence.find("own_share"))


def _names_shares(clause: Clause) -> bool:
    """With no verb for it: "they owe me their share", "نصها على خالد", "بيني وبين فهد", "علينا انا وكريم"."""
    if clause.has(Noun.SHARE, Mod.HALF) and clause.has(Owe.TO_ME):
        return True
    return any(_is_a_sign_of_sharing(clause, word) for word in clause.all(Noun.SHARE, Mod.HALF, Owe.BY_ME))


def _is_a_sign_of_sharing(clause: Clause, word: Word) -> bool:
    before, after = clause.beside(word, -1), clause.beside(word, 1)
    if word.has(Mod.HALF):
        is_borne = word.prefix == "ال" and clause.piece(word).has(Who.NAME)  # "سارة شايلة النص"
        return is_borne or after.has(Link.ON) or before.has(Figure.EACH)
    return word.has(Link.WITH) or (word.has(Owe.BY_ME) and after.has(Ref.ME, Link.WITH) and not after.prefix)


def _divides(clause: Clause, heads: int) -> bool:
    """Whether a second number is the heads, as in "900 على 3", or what falls on each."""
    bill, other = sorted(clause.all(NUMBER), key=lambda word: word[NUMBER].value, reverse=True)
    is_a_share = other[NUMBER].value * heads == bill[NUMBER].value and other.has(AMOUNT)
    is_each_ones = is_a_share and (clause.has(Owe.TO_ME) or (clause.has(Figure.EACH) and clause.via(Link.ON).has(Who)))
    counts_things = other.has(COUNT) and not clause.beside(other, 1).has(Figure.PEOPLE)
    return is_each_ones or (other.follows(Link.ON) and other[NUMBER].value == heads and not counts_things)


def _heads(clause: Clause) -> int:
    """How many it says that they were. If that is more than it names, Daftar asks for the names."""
    counted = [word for word in clause.all(COUNT) if clause.beside(word, 1).has(Figure.PEOPLE)]
    starts = {word.start for word in (*counted, *clause.all(Did.SPLIT))}  # "Three ways" is one phrase.
    numbers = (
        span.value.value for span in read_amounts(clause.sentence, clause.context.book.currency) if span.start in starts
    )
    return next((int(number) for number in numbers if number in _HEADS), 0)


def _is_doubted(clause: Clause) -> bool:
    is_bought = clause.has(Did.PAID, Did.BOUGHT)
    if clause.head.has(Doubt.PLAN) and not clause.head.has(Who, Did, CATEGORY) and not is_bought:
        return True
    is_paid = any(not word.has(Doubt) for word in clause.all(Did.PAID))
    clause = clause.without(Did.BOUGHT) if is_paid else clause  # "we buy groceries, I paid"
    plain = clause.without(Doubt.SOMEONE_ELSE, Who.NAME, Did.SPLIT if is_bought else Doubt.WISH)
    return doubt(plain.without(Ask.MARK) if clause.opens_with(Did.SPLIT) else plain) is not None


def _bill(clause: Clause, heads: int) -> Decimal | None:
    """The largest sum: another is a share, or the number of heads."""
    sums = [word[NUMBER].value for word in clause.all(AMOUNT)]
    if not sums or sums == [heads]:
        sums = [word[NUMBER].value for word in clause.all(NUMBER) if word[NUMBER].value > heads]
    return max(sums, default=None) or None
