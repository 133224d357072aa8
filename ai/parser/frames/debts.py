"""Loans and repayments."""

from decimal import Decimal

from ai.intents import Intent
from ai.intents.debts import Direction, RecordDebt
from ai.parser.clause import Clause
from ai.parser.cues import (
    AMOUNT,
    CATEGORY,
    CATEGORY_NAME,
    DATE,
    DEBTOR,
    INCOME,
    UNKNOWN,
    Did,
    Doubt,
    Figure,
    Link,
    Mod,
    Noun,
    Owe,
    Ref,
    Talk,
    Type,
    Who,
)
from ai.parser.doubts import doubt, main_verb, subject
from ai.parser.frames.entries import refusal
from ai.parser.mentions import ACCOUNT_WORDS, paid_with, people
from ai.parser.notes import note
from storage.money import Money

LOANS = (Did.LENT, Did.BORROWED, Did.LENT_ME, Did.THEY_BORROWED)
_GIVING = (Did.GAVE, Did.PAID, Did.MOVED)
_GETTING = (Did.GOT, Did.EARNED, Did.RECEIVED)
RETURNING = (Did.RETURNED, Did.SETTLED, Did.THEY_PAID)


def debt(clause: Clause) -> Intent | tuple[Intent, ...] | None:
    story, clause = _story_and_outcome(clause)
    person = _person(clause, story)
    direction = _direction(clause, person)
    if direction is None or _is_doubted(clause) or clause.strays > (5 if clause.has(AMOUNT) else 2):
        return None
    is_repayment = direction.startswith("repaid")
    told = RecordDebt(
        direction=direction,
        person=person,
        amount=clause.amount or (_half(clause, person) if is_repayment else None),
        currency=clause.currency,
        in_full=is_repayment and not clause.has(AMOUNT) and not clause.has(Mod.PART, Mod.HALF),
        date=clause.until(Owe.TILL_LATER, Link.UNTIL).date,
        account=paid_with(clause) if clause.has(*ACCOUNT_WORDS) else None,
        note=note(clause.of(clause.all(CATEGORY)).without(Who, DEBTOR)),
    )
    each = people(clause) if clause.has(Figure.EACH) and clause.has(Who, DEBTOR) else []
    return refusal(clause) or tuple(told.model_copy(update={"person": name}) for name in each) or told


def _story_and_outcome(clause: Clause) -> tuple[Clause, Clause]:
    """ "Omar was short, so I lent him 500": of what leads up to a loan, only the name counts."""
    verb = clause.first(*LOANS) or (clause.first(Did.GAVE) if clause.has(Noun.LOAN, Owe.TILL_LATER) else None)
    lead = clause.before(verb) if verb else clause.of(())
    is_attached = verb is not None and clause.sentence.text(verb.start).startswith("ف")
    turn = verb if is_attached else next(reversed(lead.all(Talk.SO)), None)
    if turn is None or lead.has(Doubt.CONDITION) or not clause.after(turn).has(AMOUNT):
        return clause.of(()), clause
    return clause.before(turn), clause.of(word for word in clause if word.index >= turn.index)


def _is_doubted(clause: Clause) -> bool:
    """Here someone else's deed is no doubt, and "أطلب فهد" is no request."""
    if clause.has(Did.THEY_PAID):
        return doubt(clause.without(Doubt.SOMEONE_ELSE)) is not None
    is_a_claim = clause.head.has(Owe.TO_ME) and not clause.has(CATEGORY)
    return doubt(clause.after(clause.head) if is_a_claim else clause) is not None


def _direction(clause: Clause, person: str | None) -> Direction | None:
    is_theirs = _is_their_deed(clause)
    if clause.has(*LOANS):
        return _loan(clause, is_theirs=is_theirs)
    if person is None:
        return None
    owed = _owed(clause, person)
    if clause.has(Owe.NOTHING):
        return "repaid_by_them" if owed > 0 else "repaid_by_user" if owed else None
    if _is_to_be_repaid(clause):
        return _advance(clause, is_theirs=is_theirs)
    if repayment := _repayment(clause, owed, is_theirs=is_theirs):
        return repayment
    if _is_called_a_loan(clause):
        return _as_a_loan(clause, is_theirs=is_theirs)
    return _owing(clause) or _plain_repayment(clause, owed, is_theirs=is_theirs)


def _is_their_deed(clause: Clause) -> bool:
    """In "عمر سلفته" and "سارة رجعتلها", the one named first is the verb's object."""
    verb = main_verb(clause)
    if verb is None or subject(clause) is None:
        return False
    has_an_object = verb.has(Ref.THEM) or (verb.has(Ref.IT) and verb.has(Did.LENT, Did.GAVE))
    return not has_an_object or len(people(clause)) > 1


def _loan(clause: Clause, *, is_theirs: bool) -> Direction | None:
    if clause.has(Did.LENT_ME):
        return "borrowed"
    if clause.has(Did.THEY_BORROWED) or (clause.has(Did.BORROWED) and is_theirs):
        return "lent" if clause.has(Ref.ME) else None
    if clause.has(Did.BORROWED):
        return "borrowed"
    return None if is_theirs else "borrowed" if clause.via(Link.FROM).has(Who, DEBTOR) else "lent"


def _is_called_a_loan(clause: Clause) -> bool:
    word = clause.first(Noun.LOAN)
    if word is None or clause.has(Noun.INSTALMENT) or clause.piece(word).has(Owe) or clause.head.has(Link.ON):
        return False
    is_between_others = clause.head.has(Who, DEBTOR) and len(people(clause)) > 1  # "عمر سلف خالد"
    is_of_someone = clause.without(Link).has(Who, DEBTOR) or clause.via(Link.TO, Link.FROM).has(UNKNOWN)
    is_terse = clause.strays == 1 and clause.only(UNKNOWN, Noun.LOAN, AMOUNT, DATE) and not word.via
    return clause.has(Did) or (clause.has(AMOUNT) and (is_of_someone or is_terse) and not is_between_others)


def _as_a_loan(clause: Clause, *, is_theirs: bool) -> Direction:
    """ "Gave Tom 500 as a loan", "اخدت من بابا 500 سلف"."""
    is_taken = clause.has(*_GETTING) or clause.via(Link.FROM).has(Who, DEBTOR, UNKNOWN)
    is_taken_from_me = is_theirs and clause.has(Did.COST, Did.GOT)
    return "borrowed" if is_taken and not is_taken_from_me else "lent"


def _is_to_be_repaid(clause: Clause) -> bool:
    """A payment that ends in "he'll pay me back", "she owes me" or "I owe her"."""
    owing = clause.first(Owe)
    if owing is None or clause.has(Owe.TILL_LATER):
        return owing is not None
    is_said_of_them = clause.beside(owing, -1 if owing.has(Owe.TO_ME) else 1).has(Ref.THEM)
    is_afterthought = clause.before(clause.piece(owing).head).has(Did.PAID, Did.GAVE, Did.BOUGHT)
    is_its_sum = subject(clause) is not None or not clause.after(owing).has(AMOUNT)
    return is_said_of_them and is_afterthought and is_its_sum and not clause.has(Mod.BACK)


def _advance(clause: Clause, *, is_theirs: bool) -> Direction | None:
    is_to_a_stranger = clause.has(Did.GAVE, Did.RECEIVED) and clause.until(AMOUNT).has(UNKNOWN)
    if not clause.has(AMOUNT) or not (clause.has(Who, DEBTOR) or is_to_a_stranger):
        return None
    if clause.has(Did.COST) or (is_theirs and clause.has(Did.GOT)):
        return "lent"
    if clause.has(*_GETTING):
        return "borrowed"
    if not clause.has(*_GIVING, Did.BOUGHT, Did.THEY_PAID):
        return None
    return "user_owes" if is_theirs else "lent"


def _repayment(clause: Clause, owed: int, *, is_theirs: bool) -> Direction | None:
    """Said to be one. A shop that gives money back makes a refund, so the person must be known as one."""
    is_someone = owed != 0 or clause.has(Who, DEBTOR)
    has_goods = any(not word.has(Who, DEBTOR) for word in clause.all(CATEGORY)) and not owed
    if (not is_someone and (clause.strays != 1 or clause.has(Did.REFUNDED))) or has_goods:
        return None
    is_back = clause.has(Mod.BACK) or (clause.has(Noun.LOAN, Owe) and bool(owed) and not clause.has(Ref.AGAIN))
    if clause.has(Did.RETURNED_TO_ME) or (is_back and clause.has(*_GETTING) and owed >= 0):
        return "repaid_by_them"
    is_returned = (clause.has(Did.RETURNED) and is_someone) or (clause.has(*RETURNING) and bool(owed))
    if is_returned or (is_back and clause.has(*_GIVING) and (owed <= 0 or is_theirs or clause.has(Mod.BACK))):
        is_their_verb = clause.has(Did.THEY_PAID) and (owed > 0 or not clause.has(Did.SETTLED))
        is_by_them = is_theirs or is_their_verb or (owed > 0 and not clause.has(AMOUNT))
        return "repaid_by_them" if is_by_them else "repaid_by_user"
    return None


def _plain_repayment(clause: Clause, owed: int, *, is_theirs: bool) -> Direction | None:
    """Money that passes between the user and someone with an open debt, for nothing that is named, repays it."""
    if clause.without(Who, DEBTOR, Did.SOLD).has(CATEGORY, INCOME):
        return None
    is_sent = is_theirs and clause.has(*_GIVING, Did.SOLD)  # "بعت" is "I sold" and "he sent".
    if owed > 0 and (clause.has(*_GETTING, Did.REFUNDED) or is_sent):
        return "repaid_by_them"
    if owed > 0 and clause.has(Did.GAVE) and clause.has(Ref.AGAIN):
        return "lent"
    return "repaid_by_user" if owed < 0 and clause.has(*_GIVING) and not is_theirs else None


def _owing(clause: Clause) -> Direction | None:
    """ "Sam owes me 420", "عليا 300 لكريم"."""
    if clause.has(Did, Type.CARD) or not clause.has(AMOUNT) or clause.strays > 1 + clause.has(Who, DEBTOR):
        return None
    is_between_others = len(people(clause)) > 1 and not clause.has(Figure.EACH)
    if is_between_others and (clause.has(Owe.TO_ME) or (clause.head.has(Who, DEBTOR) and not clause.head.has(Link))):
        return None
    if clause.has(Owe.TO_ME):
        return "they_owe"
    is_held_for = clause.head.follows(Link.TO) and clause.beside(clause.head, 1).has(Mod.HAS)  # "لأحمد عندي 500"
    is_on_me = clause.has(Owe.BY_ME) or (
        clause.via(Link.TO).has(Who, DEBTOR) and (clause.head.has(Link.ON) or is_held_for)
    )
    return "user_owes" if is_on_me else None


def _person(clause: Clause, story: Clause) -> str | None:
    """The one named, else the one spoken of if it says "him" or, as a verb with no subject does, implies it."""
    is_pointed_at = clause.has(Ref.THEM) or any(word.has(Ref.IT) for word in clause.all(*LOANS))
    is_implied = clause.has(Did.RETURNED_TO_ME, Did.LENT_ME, Did.THEY_PAID) or (
        clause.has(*LOANS) and clause.has(Ref.AGAIN)
    )
    spoken_of = _hero(story) or clause.context.dialogue.person if is_pointed_at or is_implied else _hero(story)
    gist = clause.until(Link.UNTIL) if spoken_of else clause
    names = people(gist.without(UNKNOWN) if spoken_of and is_pointed_at else gist)
    return _unlisted_name(clause) or next(iter(names), None) or spoken_of or _tradesman(clause)


def _hero(story: Clause) -> str | None:
    """Whom it is about. After "my friend", an unknown word that comes second is a name."""
    second = story.beside(story.head, 1)
    if story.head.has(Who.RELATIVE) and second.has(UNKNOWN) and not story.has(Who.NAME, DEBTOR):
        return story.of([second]).name
    return next(iter(people(story if story.head.has(UNKNOWN) else story.without(UNKNOWN))), None)


def _unlisted_name(clause: Clause) -> str | None:
    """By its place: two unknown words between "lent" and the sum, or one before "lent me"."""
    if (verb := clause.first(Did.LENT_ME)) and not clause.has(Who, DEBTOR):
        lender = clause.before(verb).words[-1:]
        return clause.of(word for word in lender if word.has(UNKNOWN)).name if clause.strays > 2 else None
    verb, amount = clause.first(Did.LENT, Did.BORROWED), clause.first(AMOUNT)
    name = clause.after(verb).before(amount).trimmed(Link.FROM, Link.TO) if verb and amount else None
    return name.name if name and len(name) == name.strays == 2 else None


def _tradesman(clause: Clause) -> str | None:
    """After "lent", before "owes" or as the one owed, even the word for a thing is a name: "عليا للبقال 230"."""
    for word in clause.without(CATEGORY_NAME, Noun).all(CATEGORY):
        before = clause.before(word).without(Link.THE, Link.FROM).words[-1:]
        is_object = any(verb.has(Did.LENT, Did.BORROWED) for verb in before)
        is_subject = word is clause.head and not word.prefix and clause.beside(word, 1).has(Owe)
        is_owed = clause.has(Owe.BY_ME) and (word.follows(Link.TO) or clause.beside(word, -1).has(Link.THE))
        if is_object or (
            clause.has(AMOUNT) and (is_subject or (is_owed and not word.follows(Link.FOR, Link.ON, Link.IN)))
        ):
            return clause.of([word]).name
    return None


def _owed(clause: Clause, person: str) -> int:
    """Above zero if they owe the user, and below if the user owes them."""
    return next((debt.balance.minor for debt in clause.context.debts if debt.name == person and debt.balance), 0)


def _half(clause: Clause, person: str | None) -> Decimal | None:
    owed = next((debt.balance for debt in clause.context.debts if debt.name == person and debt.balance), None)
    return Money(abs(owed.minor) // 2, owed.currency).amount or None if owed and clause.has(Mod.HALF) else None
