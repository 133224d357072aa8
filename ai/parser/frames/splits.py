"""A bill shared with other people."""

from ai.intents import Intent
from ai.intents.debts import SplitBill
from ai.intents.entries import DeleteEntry, RecordEntry
from ai.parser.clause import Clause
from ai.parser.cues import (
    AMOUNT,
    CATEGORY,
    COUNT,
    DEBTOR,
    NUMBER,
    Ask,
    Did,
    Do,
    Doubt,
    Figure,
    Link,
    Mod,
    Noun,
    Owe,
    Ref,
    Talk,
    Who,
)
from ai.parser.grammar.company import company, who_paid
from ai.parser.grammar.doubts import doubt
from ai.parser.grammar.mentions import ACCOUNT_WORDS, paid_with
from ai.parser.grammar.notes import category, note
from ai.parser.grammar.shares import HEADS, bill_and_share, heads, told_percent
from ai.parser.grammar.sums import with_payments_only
from ai.parser.marking.words import Word

_OUTINGS = ("food", "transport", "entertainment")  # Of rent, "on 5" is a day.


def split(clause: Clause) -> Intent | tuple[Intent, ...] | None:
    if redone := _of_the_last_entry(clause) or _of_the_last_split(clause):
        return DeleteEntry(), redone
    if not _is_shared(clause) or _gives_only_the_users_share(with_payments_only(clause)):
        return None
    percent = told_percent(clause).words  # "I pay 40%" is no habit.
    if _is_doubted(clause.of(word for word in clause if word not in percent)):
        return None
    payer = who_paid(clause)
    names = list(dict.fromkeys([*filter(None, [payer]), *company(clause)]))
    is_in_company = clause.has(Link.WITH) and not clause.has(*ACCOUNT_WORDS)
    is_a_bill = clause.has(AMOUNT) and (clause.has(CATEGORY, Figure.EACH) or is_in_company or _is_by_heads(clause))
    return _told(clause, names, payer) if names or is_a_bill else None


def _told(clause: Clause, names: list[str], payer: str | None) -> SplitBill:
    things = clause.without(Who, DEBTOR, Did.SPLIT).all(CATEGORY)
    bill = clause.of(word for word in things if clause.of([word]).name not in names)
    # "The bill" alone is a restaurant's as often as not.
    is_of_a_thing = any(not word.has(Noun.BILL) or word.end - word.start > 1 for word in bill)
    amount, share = bill_and_share(clause, others=len(names), is_the_payer=payer is None)
    return SplitBill(
        amount=amount,
        share=share,
        currency=clause.currency,
        people=tuple(names) if heads(clause) <= len(names) + 1 else (),
        payer=payer,
        category=category(clause.piece(bill.head).without(Who, DEBTOR)) if is_of_a_thing else None,
        date=clause.date,
        account=paid_with(clause),
        note=note(bill),
    )


def _of_the_last_entry(clause: Clause) -> SplitBill | None:
    """ "Split it with Omar" or "Omar owes me half", right after an expense."""
    last = clause.context.dialogue.last
    if not isinstance(last, RecordEntry) or last.kind != "expense" or clause.has(NUMBER, CATEGORY, Noun.ACCOUNT, Ask):
        return None
    is_shared = clause.has(Did.SPLIT) or (_names_shares(clause) and not clause.has(Owe.BY_ME))
    if not is_shared or clause.context.about or _is_doubted(clause) or not (names := company(clause)):
        return None
    bill = last.model_dump(include=set(SplitBill.model_fields))
    return SplitBill(**bill, people=tuple(names), payer=who_paid(clause))


def _of_the_last_split(clause: Clause) -> SplitBill | None:
    """ "Omar too", or "no, Omar paid the bill"."""
    last = clause.context.dialogue.last
    if not isinstance(last, SplitBill) or clause.context.about or not (names := company(clause)):
        return None
    if clause.has(Ref.AGAIN, Do.ADD) and clause.only(Who, DEBTOR, Do.ADD) and set(names).isdisjoint(last.people):
        return last.model_copy(update={"people": (*last.people, *names)})
    is_put_right = clause.has(Talk.NO) and clause.only(Who, DEBTOR, Did.PAID, Did.THEY_PAID, Noun.BILL, Noun.ACCOUNT)
    return last.model_copy(update={"payer": payer}) if is_put_right and (payer := who_paid(clause)) else None


def _is_shared(clause: Clause) -> bool:
    if clause.has(Noun.INSTALMENT):
        return False
    if clause.has(Did.SPLIT) or (clause.head.has(Noun.SHARE) and clause.has(Link.WITH)):
        return True
    is_theirs = clause.head.has(DEBTOR) and not clause.has(Owe.BY_ME)
    is_repaid = is_theirs or clause.has(Did.RECEIVED, Did.RETURNED_TO_ME, Did.RETURNED, Mod.BACK)
    if is_repaid or not clause.has(AMOUNT) or not clause.has(CATEGORY, Did.PAID):
        return False
    has_signs = _names_shares(clause)
    names = company(clause) if has_signs or len(clause.all(NUMBER)) == 2 else []
    return (has_signs or _divides(clause, heads=len(names) + 1)) if names else _is_by_heads(clause)


def _is_by_heads(clause: Clause) -> bool:
    """It ends in a division: "العشا 900 على 3", "split 900 by 3"."""
    numbers = clause.all(NUMBER)
    links = (Link.ON, Link.BY) if clause.has(Did.SPLIT) else (Link.ON,) if clause.get(CATEGORY) in _OUTINGS else ()
    if len(numbers) != 2 or numbers[1] is not clause.words[-1] or numbers[1][NUMBER].currency:
        return False
    bill, count = (word[NUMBER].value for word in numbers)
    sign = clause.between(*numbers)
    return len(sign) == 1 and sign.has(*links) and count in HEADS and bill > HEADS.stop


def _gives_only_the_users_share(clause: Clause) -> bool:
    """That is a plain expense: "split dinner with Sam, my half was 40"."""
    sums = clause.all(AMOUNT)
    is_told = len(sums) == 1 and any(span.end >= sums[0].start - 1 for span in clause.sentence.find("own_share"))
    return is_told and not told_percent(clause)


def _names_shares(clause: Clause) -> bool:
    """With no verb for it: "they owe me their share", "نصها على خالد", "بيني وبين فهد", "علينا انا وكريم"."""
    if clause.has(Noun.SHARE, Mod.HALF) and clause.has(Owe.TO_ME):
        return True
    if clause.has(Mod.HALF) and clause.has(Owe.BY_ME) and who_paid(clause):
        return True
    if clause.has(Noun.SHARE) and any(clause.beside(rest, 1).has(Link.ON) for rest in clause.all(Mod.LEFT)):
        return True
    return any(_is_a_sign_of_sharing(clause, word) for word in clause.all(Noun.SHARE, Mod.HALF, Owe.BY_ME))


def _is_a_sign_of_sharing(clause: Clause, word: Word) -> bool:
    before, after = clause.beside(word, -1), clause.beside(word, 1)
    if word.has(Mod.HALF):
        is_borne = word.prefix == "ال" and clause.piece(word).has(Who.NAME)  # "سارة شايلة النص"
        return is_borne or clause.after(word).without(Ref.IT, Mod.IS).head.has(Link.ON) or before.has(Figure.EACH)
    return word.has(Link.WITH) or (word.has(Owe.BY_ME) and after.has(Ref.ME, Link.WITH) and not after.prefix)


def _divides(clause: Clause, heads: int) -> bool:
    """Whether a second number is the heads, as in "900 على 3", or what falls on each."""
    bill, other = sorted(clause.all(NUMBER), key=lambda word: word[NUMBER].value, reverse=True)
    is_a_share = other[NUMBER].value * heads == bill[NUMBER].value and other.has(AMOUNT)
    is_each_ones = is_a_share and (clause.has(Owe.TO_ME) or (clause.has(Figure.EACH) and clause.via(Link.ON).has(Who)))
    counts_things = other.has(COUNT) and not clause.beside(other, 1).has(Figure.PEOPLE)
    return is_each_ones or (other.follows(Link.ON) and other[NUMBER].value == heads and not counts_things)


def _is_doubted(clause: Clause) -> bool:
    is_bought = clause.has(Did.PAID, Did.BOUGHT)
    if clause.head.has(Doubt.PLAN) and not clause.head.has(Who, Did, CATEGORY) and not is_bought:
        return True
    is_paid = any(not word.has(Doubt) for word in clause.all(Did.PAID))
    clause = clause.without(Did.BOUGHT) if is_paid else clause  # "we buy groceries, I paid"
    plain = clause.without(Doubt.SOMEONE_ELSE, Who.NAME, Did.SPLIT if is_bought else Doubt.WISH)
    return doubt(plain.without(Ask.MARK) if clause.opens_with(Did.SPLIT) else plain) is not None
