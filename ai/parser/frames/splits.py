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
    PERIOD,
    UNKNOWN,
    Ask,
    Did,
    Doubt,
    Figure,
    Link,
    Mod,
    Noun,
    Owe,
    Pause,
    Ref,
    Who,
)
from ai.parser.doubts import doubt
from ai.parser.mentions import paid_with, people
from ai.parser.notes import category, note
from ai.parser.words import Word

_ROW = (Who, DEBTOR, Link.AND, Link.THE, Pause.COMMA, COUNT, Figure.PEOPLE)


def split(clause: Clause) -> SplitBill | None:
    """The names are those after "with" or "between", or else all that it has."""
    if not _is_shared(clause) or _is_doubted(clause):
        return None
    payer = _payer(clause)
    names = list(dict.fromkeys([*filter(None, [payer]), *_company(clause)]))
    if not names and not (clause.has(AMOUNT) and clause.has(CATEGORY)):
        return None
    bill = clause.of(word for word in clause.all(CATEGORY) if clause.of([word]).name not in names).without(
        Who, DEBTOR, Did.SPLIT
    )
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
    names = _company(clause) if has_signs or len(clause.all(NUMBER)) == 2 else []
    return bool(names) and (has_signs or _divides(clause, heads=len(names) + 1))


def _names_shares(clause: Clause) -> bool:
    """With no verb for it: "they owe me their share", "نصها على خالد", "بيني وبين فهد", "علينا انا وكريم"."""
    if clause.has(Noun.SHARE, Mod.HALF) and clause.has(Owe.TO_ME):
        return True
    for word in clause.all(Noun.SHARE, Mod.HALF, Owe.BY_ME):
        after = clause.beside(word, 1)
        is_half_theirs = word.has(Mod.HALF) and (after.has(Link.ON) or clause.beside(word, -1).has(Figure.EACH))
        if (
            is_half_theirs
            or word.has(Link.WITH)
            or (word.has(Owe.BY_ME) and after.has(Ref.ME, Link.WITH) and not after.prefix)
        ):
            return True
    return False


def _divides(clause: Clause, heads: int) -> bool:
    """Whether a second number is the heads, as in "900 على 3", or what falls on each."""
    bill, other = sorted(clause.all(NUMBER), key=lambda word: word[NUMBER].value, reverse=True)
    is_a_share = other[NUMBER].value * heads == bill[NUMBER].value and other.has(AMOUNT)
    is_each_ones = is_a_share and (clause.has(Owe.TO_ME) or (clause.has(Figure.EACH) and clause.via(Link.ON).has(Who)))
    counts_things = other.has(COUNT) and not clause.beside(other, 1).has(Figure.PEOPLE)
    return is_each_ones or (other.follows(Link.ON) and other[NUMBER].value == heads and not counts_things)


def _heads(clause: Clause) -> int:
    """How many it says that they were. If that is more than it names, Daftar asks for the names."""
    counted = (word for word in clause.all(COUNT) if clause.beside(word, 1).has(Figure.PEOPLE))
    return next((int(word[COUNT].value) for word in counted), 0)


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


def _payer(clause: Clause) -> str | None:
    verb = clause.first(Did.PAID, Did.THEY_PAID)
    lead = clause.piece(verb).before(verb).words[-1:] if verb else ()
    payer = [word for word in lead if word.has(Who, DEBTOR, UNKNOWN) and not word.via]
    if not payer and verb and verb.has(Did.THEY_PAID):
        payer = clause.after(verb).until(Pause, Link.WITH).all(Who, DEBTOR)[:1]
    return next(iter(people(clause.of(payer))), None)


def _company(clause: Clause) -> list[str]:
    """Everyone named, but for whom the thing was bought: "for mum", "هدية أمي"."""
    verb = clause.first(Did.SPLIT)
    if verb and clause.beside(verb, 1).has(Link.WITH) and clause.after(verb).has(Who.NAME, DEBTOR):
        clause = clause.after(verb)  # An earlier name is the restaurant's.
    sharing = clause.of(word for word in clause if not _is_a_recipient(clause, word)).without(UNKNOWN)
    owing = [word for word in clause.all(UNKNOWN) if clause.beside(word, 1).has(Owe.TO_ME)]
    unlisted = (clause.of([word]).name for word in _unlisted_names(clause) or owing)
    return sorted({*people(sharing), *filter(None, unlisted)}, key=lambda name: (clause.text.find(name), name))


def _is_a_recipient(clause: Clause, word: Word) -> bool:
    is_an_owner = word.has(Who.RELATIVE) and not word.prefix and clause.beside(word, -1).has(CATEGORY)
    return word.follows(Link.TO, Link.FOR, Link.OF) or is_an_owner


def _unlisted_names(clause: Clause) -> list[Word]:
    """Unknown words are names too, in the row that follows "with", "me" or a known name."""
    names: list[Word] = []
    is_in_row = False
    for word in clause:
        if (is_in_row and _is_an_unlisted_name(clause, word)) or _is_a_proper_name(clause, word):
            names.append(word)
        opens_a_row = word.has(Link.WITH, Ref.ME, Did.SPLIT, Who, DEBTOR, Pause.COLON) and not word.has(Link.ON)
        is_in_row = opens_a_row or (is_in_row and (word in names[-1:] or word.has(*_ROW)))
    # What stands before the row of names is likelier a verb: "دفعتها انا وهتتقسم بالنص مع شعبان".
    return [word for word in names if not clause.after(word).without(Did.SPLIT).head.has(Link.WITH)]


def _is_a_proper_name(clause: Clause, word: Word) -> bool:
    """With a capital, and one of a row: "Walt and Dale and I"."""
    is_in_a_row = clause.beside(word, 1).has(Link.AND) or clause.beside(word, -1).has(Link.AND, Who.RELATIVE)
    is_a_place = (
        word.follows(Link.IN, Link.FROM, Link.TO)
        or clause.beside(word, -1).has(UNKNOWN)
        or clause.beside(word, 1).has(UNKNOWN, AMOUNT)
    )
    return word.has(UNKNOWN) and is_in_a_row and not is_a_place and clause.of([word]).text.istitle()


def _is_a_namesake(clause: Clause, word: Word) -> bool:
    """A word with another meaning that people are also called by: "وردة", "جمعة", or with a capital, "Mark"."""
    if word.has(Who, DEBTOR, Ref, Link, NUMBER) or word.prefix not in ("", "و"):
        return False
    is_a_date = any(clause.sentence.at(word.start, tag) for tag in ("weekday", "month"))
    return word.has(CATEGORY) or is_a_date or clause.of([word]).text.istitle()


def _is_an_unlisted_name(clause: Clause, word: Word) -> bool:
    before, after = clause.beside(word, -1), clause.beside(word, 1)
    follows_me = before.has(Ref.ME) and clause.beside(before, -1).has(Pause, Link)
    is_joined = word.prefix == "و" or before.has(Link.AND, Link.WITH, Pause.COMMA, Pause.COLON) or follows_me
    is_unlisted = word.has(UNKNOWN) or (
        before.has(Link.WITH, Link.AND, Ref.ME, Who, UNKNOWN, PERIOD) and _is_a_namesake(clause, word)
    )
    is_a_description = after.has(Who.NAME) and not after.prefix and not after.has(Link)  # "with flatmates Tom and Jo"
    return is_joined and is_unlisted and not before.has(Who.TITLE) and not is_a_description
