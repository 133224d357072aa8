"""Whether a message corrects an entry, and which."""

from decimal import Decimal

from ai.intents.accounts import OpenAccount, ShowAccount
from ai.intents.entries import CorrectEntry, EntryRef
from ai.parser.clause import Clause
from ai.parser.cues import (
    AMOUNT,
    CATEGORY,
    CATEGORY_NAME,
    DATE,
    INCOME,
    ORDINAL,
    PERIOD,
    UNKNOWN,
    Ask,
    Did,
    Do,
    Doubt,
    Every,
    Link,
    Metric,
    Mod,
    Noun,
    Ref,
    Talk,
    Type,
    Who,
)
from ai.parser.frames.restatements import restatement
from ai.parser.frames.second_looks import one_more, second_look
from ai.parser.grammar.changes import changes_in, new_note
from ai.parser.grammar.doubts import is_asked_about
from ai.parser.grammar.gist import without_explanation
from ai.parser.grammar.halves import POINTERS, from_the_pronoun, halves
from ai.parser.grammar.holdings import disputes_what_was_shown, is_said_to_hold
from ai.parser.grammar.mentions import ACCOUNT_WORDS
from ai.parser.grammar.splitting import clauses
from ai.parser.grammar.targets import THINGS, in_mind, pair, recent, target
from ai.parser.marking.words import NOTHING, Word

_OTHER_SUBJECTS = (Noun.BUDGET, Noun.GOAL, Noun.BALANCE, Noun.NAME, Noun.PAYDAY, Noun.RECURRING, Mod.DEFAULT, Every)
_NOT_CORRECTIONS = (Ref.SAME, Doubt.CONDITION, Doubt.REQUEST, Do.DELETE, Do.DISCARD, Do.COMPARE, Mod.HALF)
_NO_AFTERTHOUGHTS = (Doubt.NEGATION, Doubt.WISH, Doubt.SOMEONE_ELSE, Did.SOLD, Did.LENT, Did.BORROWED)
_FIELDS = (Noun.CATEGORY, Noun.DATE, Noun.NOTE, Noun.CURRENCY, Noun.AMOUNT)
_DENYING = (Mod.MEANT, Talk.NO, Talk.SORRY, Link.NOT, Doubt.NEGATION)
# A message with a sum and none of these is no correction.
_SIGNS = (Do, Ref, Mod.WAS, Did.SAID, ORDINAL, Link.TO, *_DENYING, *_FIELDS)
_MOST_STRAYS = 4


def correction(clause: Clause) -> tuple[CorrectEntry, ...] | CorrectEntry | None:
    if further := one_more(clause):
        return further
    if _tells_of_another_price(clause):
        return None
    if restated := restatement(clause):
        return restated
    if clause.has(AMOUNT) and not (clause.context.about or any(word.has(*_SIGNS) for word in clause)):
        return None
    clause = clause if clause.has(Noun.NOTE) else from_the_pronoun(without_explanation(clause))
    if _is_something_else(clause):
        return None
    return second_look(clause) or _to_be_told(clause) or _of_several(clause) or _of_one(clause)


def _tells_of_another_price(clause: Clause) -> bool:
    """As "it was 110 originally", "last month it was 290", "كان طالب 900" and "should be 45 if…" do."""
    amount = clause.first(AMOUNT)
    if amount is None or sum(word.has(AMOUNT) for word in clause) > 1:
        return False
    before, after = clause.beside(amount, -1), clause.beside(amount, 1)
    if after.has(Doubt.CONDITION) and clause.after(after).has(Mod.WAS) and not clause.has(Do.SET):
        return True
    told = clause.piece(amount)
    verb = told.before(amount).first(Mod.WAS)
    is_then = verb is not None and (told.says("bygone") or told.without(DATE).has(PERIOD))
    is_quoted = before.has(Doubt.PRICE) and not before.has(Mod.WAS) and clause.has(UNKNOWN, Mod.WAS)
    return (is_then or is_quoted) and not clause.has(Mod.MEANT, Do.SET)


def _is_other_business(clause: Clause) -> bool:
    is_bought = clause.has(Did.GOT, Did.BOUGHT, Did.PAID) and clause.has(*THINGS) and not recent(clause.without(AMOUNT))
    is_meant = clause.has(ORDINAL) or (clause.has(Mod.MEANT) and not is_bought)
    is_another = clause.has(Ref.AGAIN) and not is_meant and not _says_what_it_was(clause)
    is_left_out = clause.has(Mod.FORGOT) and (clause.has(AMOUNT) or not clause.has(Ref.IT, Link.NOT))
    is_undone = clause.opens_with(Do.UNDO) is not None and not clause.has(Mod.MEANT)
    is_a_new_name = clause.has(Do.RENAME) and isinstance(clause.context.dialogue.last, OpenAccount | ShowAccount)
    is_apart = is_another or is_a_new_name or is_left_out or is_undone or disputes_what_was_shown(clause)
    return clause.has(*_OTHER_SUBJECTS, *_NOT_CORRECTIONS) or is_apart


def _is_something_else(clause: Clause) -> bool:
    if _is_other_business(clause) or is_asked_about(clause) or (clause.head.has(Ask) and clause.has(Metric)):
        return True
    is_chatter = clause.strays > _MOST_STRAYS and not clause.has(Noun.NOTE)
    is_money_back = clause.has(Did.REFUNDED) and clause.has(AMOUNT) and not clause.has(Mod.MEANT, Talk.NO, Link.NOT)
    is_a_plan = clause.without(Did, *THINGS).has(Doubt.PLAN)
    return is_chatter or is_money_back or is_a_plan or is_said_to_hold(clause) or _sets_a_balance(clause)


def _says_what_it_was(clause: Clause) -> bool:
    """As "it was 10 more" and "وكانت 750 كمان" do."""
    return clause.has(Mod.WAS) and clause.has(Do.MORE) and bool(clause.has(Ref.IT) or clause.opens_with(Mod.WAS))


def _sets_a_balance(clause: Clause) -> bool:
    """As "set cash to 100" does: the account is the order's object."""
    order = clause.opens_with(Do.SET)
    named = clause.after(order).without(Link.THE).head if order and not order.has(Ref.IT) else NOTHING
    return named.has(*ACCOUNT_WORDS) and not named.via and clause.has(AMOUNT) and not clause.without(Type).has(*THINGS)


def _to_be_told(clause: Clause) -> CorrectEntry | None:
    """An order that says which entry, but not what to make of it: "change the last one", "عدل الباص"."""
    order = clause.opens_with(Do.SET)
    about = clause.after(order) if order and not order.has(Ref.IT, Do.CREATE, CATEGORY) else None
    if not about or not about.only(*POINTERS, *_FIELDS, *THINGS) or len(about.all(*THINGS)) > 1:
        return None
    is_new_value = about.via(Link.TO, Link.ON, Link.IN).has(*THINGS) or (
        about.has(*THINGS) and about.has(Ref, *_FIELDS)
    )
    return (
        CorrectEntry(target=target(about.without(*_FIELDS))) if in_mind(clause.context) and not is_new_value else None
    )


def _of_several(clause: Clause) -> tuple[CorrectEntry, ...]:
    """As in "make lunch 130 and the taxi 55" and "both were yesterday"."""
    if clause.has(Ref.ALL) and clause.date and clause.only(DATE) and clause.has(Mod.WAS) and not clause.has(Ref.BOTH):
        entries = in_mind(clause.context)
        alike = (entry for entry in entries if entry.date == entries[-1].date)
        return tuple(CorrectEntry(target=EntryRef(id=entry.id), date=clause.date) for entry in alike)
    if clause.has(Ref.BOTH) and not clause.has(AMOUNT, ORDINAL):
        changes = changes_in(clause.without(Ref.BOTH), None)
        return tuple(CorrectEntry(target=one, **changes) for one in pair(clause.without(*THINGS)) if changes)
    parts = clauses(clause) if _says_so(clause) or clause.opens_with(Talk.NO, Talk.SORRY) else []
    things = [part.of(part.all(*THINGS)) for part in parts]
    if len(parts) < 2 or not all(things) or clause.has(Did.PAID, Did.BOUGHT):
        return ()
    return tuple(
        CorrectEntry(target=target(thing), amount=part.amount) for part, thing in zip(parts, things, strict=True)
    )


def _of_one(clause: Clause) -> CorrectEntry | None:
    about, change = halves(clause)
    denied = _denied(clause)
    if not (_denies_its_amount(clause, denied) or _is_a_correction(clause, about, change)):
        return None
    if _describes_the_last(about, change):
        about = about.without(*THINGS)
    meant = target(about if clause.opens_with(Do.SET) else about.without(UNKNOWN), denied)
    entry = next((entry for entry in reversed(in_mind(clause.context)) if meant.id in (None, entry.id)), None)
    changes = new_note(clause) or changes_in(change, entry)
    return CorrectEntry(target=meant, **changes) if changes else None


def _describes_the_last(about: Clause, change: Clause) -> bool:
    """ "هاي تصليح حنفية، حطها عالسكن" says what the last entry was, and names no other."""
    kinds = [entry.category for entry in in_mind(about.context)[-1:]]
    is_alike = any(about.get(slot) in kinds for slot in (CATEGORY, INCOME))
    is_refiled = any(word.has(Ref.IT) for word in change.all(Do))
    return about.head.has(Ref.IT) and (is_alike or is_refiled) and not recent(about)


def _denied(clause: Clause) -> list[Decimal]:
    """The 50 of "not 50", "from 50 to 60" and "60 لا 50"."""
    amounts = [word for word in clause if word.has(AMOUNT)]
    later = [word for word in amounts[1:] if clause.beside(word, -1).has(Talk.NO, Doubt.NEGATION)]
    later += amounts[:1] if _is_an_arrow(clause) else []
    return [word[AMOUNT].value for word in amounts if word.follows(Link.NOT, Link.FROM) or word in later]


def _is_an_arrow(clause: Clause) -> bool:
    """As "50 -> 60" is."""
    return len(clause) == 3 and len(clause.all(AMOUNT)) == 2 and clause.words[1].has(Link.TO)


def _denies_its_amount(clause: Clause, denied: list[Decimal]) -> bool:
    """ "55, not 50", where an entry in mind is for 50."""
    is_held = any(entry.amount.amount in denied for entry in in_mind(clause.context))
    is_denial = clause.has(Link.NOT, Doubt.NEGATION) or _is_an_arrow(clause)
    return is_held and clause.has(AMOUNT) and is_denial and not clause.has(Did.BOUGHT)


def _is_a_correction(clause: Clause, about: Clause, change: Clause) -> bool:
    """The less plainly it says so, the more it must be about an entry that was just made."""
    if _is_a_story(clause, about):
        return False
    if not in_mind(clause.context):
        orders = clause.all(Do.SET, Do.ADD, Do.RECORD)
        is_refiled = clause.has(CATEGORY_NAME) and any(order.has(Ref.IT) for order in orders)
        return is_refiled or (_says_so(clause) and about.has(*THINGS, *POINTERS))
    is_named = about.has(*POINTERS) or recent(about) is not None
    is_new_entry = change.has(AMOUNT) and clause.has(*THINGS, UNKNOWN, Who) and not is_named
    is_denial = any(word.follows(Link.NOT) and not word.has(UNKNOWN, Link) for word in clause)
    if _says_so(clause):
        return not (is_new_entry and clause.has(Did.PAID, Did.BOUGHT) and clause.has(*THINGS) and not is_denial)
    if clause.opens_with(Talk.NO) or clause.after(clause.head).head.has(Talk.NO):
        return is_denial or not clause.has(Doubt.NEGATION)
    if is_new_entry:
        return clause.has(Talk.SORRY) and not clause.has(*THINGS, Did, Who)
    return is_denial or _is_an_afterthought(clause, about, is_named=is_named)


def _is_a_story(clause: Clause, about: Clause) -> bool:
    """A deed amid chatter, of nothing in mind: "landlord won't fix my door but took my 900 rent"."""
    deeds = (Did.GOT, Did.BOUGHT, Did.WENT, *([] if clause.has(Mod.MEANT, Link.NOT) else [Did.PAID]))
    is_told = clause.until(AMOUNT).has(*deeds) and clause.has(AMOUNT) and clause.strays > 0
    is_an_order = clause.opens_with(Do.SET, Mod.MEANT, Talk.NO, Talk.SORRY) or clause.context.about
    return is_told and about.has(*THINGS) and not is_an_order and not recent(about.without(AMOUNT))


def _says_so(clause: Clause) -> bool:
    """ "To fix the tap" is no order to fix anything."""
    orders = (word for word in clause.without(*THINGS, Did).all(Do.SET) if not word.follows(Link.TO))
    is_ordered = any(not _has_a_subject(clause, order) for order in orders)
    is_wanted = clause.has(Doubt.WISH) and clause.has(Do.SET)
    names_a_field = clause.until(AMOUNT).has(Noun.DATE) or clause.has(Noun.CATEGORY, Noun.NOTE, Noun.CURRENCY)
    return is_ordered or is_wanted or names_a_field or clause.has(Mod.MEANT)


def _has_a_subject(clause: Clause, order: Word) -> bool:
    """In "السباك غيرها ب 150" it is a deed, and the sum its price."""
    lead = clause.piece(order).before(order)
    is_priced = clause.after(order).via(Link.BY).has(AMOUNT) or clause.after(order).has(Did.COST)
    return is_priced and lead.has(CATEGORY, UNKNOWN, Who) and not recent(clause.before(order))


def _is_an_afterthought(clause: Clause, about: Clause, *, is_named: bool) -> bool:
    """ "That was yesterday", "حطها في الهدايا", "paid by card"."""
    if clause.has(*_NO_AFTERTHOUGHTS) or clause.strays > 2 or _is_money_fetched(clause):
        return False
    if clause.context.about or clause.has(Talk.SORRY):
        return not clause.has(Did.MOVED, Did.WITHDREW, Did.DEPOSITED)
    is_pointed_at = any(
        word.has(Ref.IT) for word in (*about, *clause.trimmed(Talk.FILLER).words[:2], *clause.all(Did, Do))
    )
    if clause.has(Mod.WAS):
        entry = recent(about.without(DATE))
        is_another_day = entry and clause.has(AMOUNT) and clause.date not in (None, entry.date)
        return not is_another_day and (is_named or is_pointed_at or not (about.has(*THINGS) or clause.strays))
    if clause.has(AMOUNT):
        return _is_restated(clause, is_pointed_at=is_pointed_at)
    is_filed = is_named and clause.has(Did.MOVED, Did.PUT, Do.ADD)
    return is_filed or _tells_the_means(clause) or (is_pointed_at and (clause.has(Do, Did.PAID) or not clause.strays))


def _is_money_fetched(clause: Clause) -> bool:
    """As by "طلعت 500 من البنك"."""
    is_from_an_account = clause.via(Link.FROM).has(*ACCOUNT_WORDS)
    return clause.has(Did) and clause.has(AMOUNT) and is_from_an_account and not clause.has(Talk.SORRY)


def _is_restated(clause: Clause, *, is_pointed_at: bool) -> bool:
    """ "It's 60", "I said 60", "اكتبها 60", "the amount is 60"."""
    is_named = any(not word.via for word in clause.all(Noun.AMOUNT))
    is_named |= clause.until(AMOUNT).without(Ref.AGAIN, Ref.LAST).has(ORDINAL)
    verbs = (Did.SAID, Do.RECORD, Do.ADD, Do.CREATE) if clause.head.has(Ref.IT) else (Did.SAID, Do.RECORD)  # "حطها 60"
    is_bare = clause.only(AMOUNT, ORDINAL, Noun.AMOUNT, *verbs) and not clause.head.opens_a_piece
    return is_bare and (is_pointed_at or is_named or clause.has(Did.SAID))


def _tells_the_means(clause: Clause) -> bool:
    """ "Paid by card" does, and "paid the card" is a repayment."""
    if not clause.has(Did.PAID) or not clause.only(Did.PAID, *ACCOUNT_WORDS) or clause.via(Link.TO, Link.FOR):
        return False
    named = clause.first(*ACCOUNT_WORDS) or NOTHING
    return bool(named.via) or not (named.prefix == "ال" or clause.beside(named, -1).has(Link.THE))
