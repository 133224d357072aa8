"""The deed that a clause tells of, and whose it is."""

from functools import lru_cache

from ai.parser.clause import Clause
from ai.parser.cues import (
    AMOUNT,
    CATEGORY,
    DEBTOR,
    INCOME,
    PAST,
    UNKNOWN,
    Did,
    Link,
    Mod,
    Noun,
    Ref,
    Talk,
    Who,
)
from ai.parser.grammar.gist import outcome
from ai.parser.marking.words import Word

# Their subject is someone else by nature: "Omar sent me 50".
DONE_TO_ME = (Did.RECEIVED, Did.ARRIVED, Did.COST, Did.REFUNDED, Did.RETURNED_TO_ME, Did.LENT_ME)


@lru_cache(maxsize=16)
def main_verb(clause: Clause) -> Word | None:
    """The deed nearest before the amount, else the first after it."""
    verbs = [word for word in clause.all(Did) if not word.has(Did.SAID, Did.TALKED, Did.OPENED)]
    amount = clause.first(AMOUNT)
    earlier = [word for word in verbs if amount and word.index < amount.index]
    if earlier and earlier[-1].has(Did.ARRIVED) and verbs[-1].has(Did.PAID) and verbs[-1].has(Ref.IT):
        return verbs[-1]  # "الكهربا جت 600 ودفعتها"
    if len(earlier) > 1 and _describes_a_thing(clause, earlier[-1]):
        earlier.pop()
    return earlier[-1] if earlier else next(iter(verbs), None)


def _describes_a_thing(clause: Clause, verb: Word) -> bool:
    """As "خيطتها" does in "قبضت على جلابة خيطتها 650"."""
    thing = clause.beside(verb, -1)
    return verb.has(Ref.IT) and not verb.prefix and thing.has(CATEGORY) and bool(thing.via)


def subject(clause: Clause) -> Word | None:
    """Who did it, if not the user."""
    verb = main_verb(clause)
    if verb is None:
        return None
    lead = outcome(clause.piece(verb)).before(verb)
    if _includes_me(lead):
        return None
    if verb.has(Ref.IT) and lead.has(AMOUNT):  # All before the sum says what it was: "قسط ليلى 900 دفعته".
        lead = lead.after(lead.all(AMOUNT)[-1])
    named = [word for word in lead if not word.via and not _is_greeted(clause, word, verb)]
    doers = (word for word in named if _is_someone(word) or _may_be_a_name(clause.of(named), word, verb))
    return next(doers, None) or _one_who_went(clause, verb) or _one_before_and(clause, verb)


def is_someone_elses(clause: Clause) -> bool:
    verb = main_verb(clause)
    if verb is None:
        return False
    if verb.has(Did.COST) or (verb.has(Did.ARRIVED) and clause.beside(verb, -1).has(Who)):
        return _is_done_to_them(clause, verb)
    if (after := clause.beside(verb, 1)).has(Ref.THEM) and after.has(Ref.IT) and not after.has(Ref.FROM_IT):
        return verb.has(Did.PAID) and not clause.sentence.text(verb.start).isascii()  # "ودفعت هي"
    doer = subject(clause)
    return doer is not None and not verb.has(*DONE_TO_ME) and not _is_done_for(clause, doer, verb)


def _includes_me(lead: Clause) -> bool:
    """ "I" is the subject, or half of it: "me and Sara went"."""
    is_joined = lead.head.opens_a_piece and lead.beside(lead.head, -1).has(Ref.ME)
    is_last = lead.has(Ref.ME) and (lead.has(Link.WITH) or not lead.words[-1].has(Who, DEBTOR))
    return is_last or lead.has(Mod.MANAGED, Link.BEFORE) or (is_joined and lead.head.index == 1)


def _one_who_went(clause: Clause, verb: Word) -> Word | None:
    """In "أمي راحت السوق وصرفت 700", both verbs are hers."""
    person = clause.opens_with(Who.RELATIVE, Who.NAME)
    if person is None or person.has(Link) or person.via or verb.prefix != "و" or clause.before(verb).has(Ref.ME):
        return None
    has_gone = clause.beside(person, 1).has(Did.WENT) and not verb.has(Ref.THEM)
    return person if has_gone else None


def _one_before_and(clause: Clause, verb: Word) -> Word | None:
    """And so they are in "she loved it and paid 900"."""
    link, after = clause.beside(verb, -1), clause.beside(verb, 1)
    if not link.has(Link.AND) or link.has(Talk) or after.has(Ref.THEM, Ref.ME) or link.index == 0:
        return None
    told = clause.piece(clause.beside(link, -1))
    person = told.without(Link.THE).opens_with(Who.RELATIVE, Who.NAME, Ref.THEM)
    is_a_doer = person and _is_someone(person) and clause.beside(person, 1).has(Did.WENT, PAST)
    return person if is_a_doer and not told.has(Ref.ME) and clause.sentence.text(verb.start).isascii() else None


def _is_done_to_them(clause: Clause, verb: Word) -> bool:
    """It cost someone else: "الفرح كلفهم", "أخويا اتخصم منه", "it cost her 50"."""
    is_theirs = verb.has(Ref.IT, Ref.THEM) or clause.beside(verb, 1).has(Ref.THEM)
    return is_theirs and not verb.has(Ref.ME)


def _is_done_for(clause: Clause, person: Word, verb: Word) -> bool:
    """In "ماما تعبت جبتلها دوا", the one named first has a verb of her own, and is this one's object."""
    return verb.has(Ref.THEM) and clause.between(person, verb).has(UNKNOWN)


def _is_greeted(clause: Clause, word: Word, verb: Word) -> bool:
    """As in "السلام خويا اليوم دفعت"."""
    return clause.beside(word, -1).has(Talk.GREETING, Talk.HOW_ARE_YOU) and word.index + 1 < verb.index


def _is_someone(word: Word) -> bool:
    if word.has(Who, DEBTOR):
        return not word.has(Link)
    return word.has(Ref.THEM) and not word.has(Ref.IT)


def _may_be_a_name(lead: Clause, word: Word, verb: Word) -> bool:
    """An unknown word may, unless it has an article or is the object: "الشنطة صلحتها"."""
    if not word.has(UNKNOWN) or word.has(PAST) or word.prefix.endswith("ال") or verb.has(Ref.IT):
        return False
    if lead.after(word).has(AMOUNT) or lead.beside(word, 1).has(CATEGORY):  # "flat rent 900 paid"
        return False
    # Arabic needs no "I", so a longer run of words before the verb is a sentence of its own.
    told = lead.all(UNKNOWN, CATEGORY, INCOME, Noun)
    return lead.sentence.text(verb.start).isascii() or (word is told[0] and len(told) <= 2)
