"""Repair: correcting or deleting an entry, or changing the figure that was just given."""

from typing import Any

from ai.intents import Intent
from ai.intents.accounts import OpenAccount, SetBalance
from ai.intents.debts import SplitBill
from ai.intents.entries import CorrectEntry, DeleteEntry, EntryRef, Exchange, Kind, Undo
from ai.intents.plans import AddRecurring, AddToGoal, JoinGamiya, SaveShortcut, SetBudget, SetGoal, SetPayday
from ai.intents.questions import SetRate
from ai.parser.clause import Clause
from ai.parser.cues import (
    AMOUNT,
    CATEGORY,
    CATEGORY_NAME,
    CURRENCY,
    DATE,
    DEBTOR,
    INCOME,
    ORDINAL,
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
    Owe,
    Pause,
    Ref,
    Talk,
    Who,
)
from ai.parser.doubts import is_order
from ai.parser.frames import accounts
from ai.parser.mentions import ACCOUNT_WORDS, listed, means_of_payment, mentions, people
from ai.parser.notes import category, note
from ai.parser.words import Word
from locales.folding import fold
from storage.records import Entry

_THINGS = (CATEGORY, INCOME, CATEGORY_NAME)
_FIELDS = (Noun.AMOUNT, Noun.CATEGORY, Noun.DATE, Noun.NOTE, Noun.CURRENCY)
_OTHER_SUBJECTS = (Noun.BUDGET, Noun.GOAL, Noun.BALANCE, Noun.NAME, Mod.DEFAULT, Noun.PAYDAY, Noun.RECURRING)


def deletion(clause: Clause) -> DeleteEntry | Undo | None:
    if not is_order(clause):
        return None
    if clause.has(Do.UNDO) and clause.only(Do.UNDO, Noun.ENTRY, Noun.SOMETHING, Mod.MEANT, Do.DELETE, Mod.BACK):
        return DeleteEntry() if clause.context.about else Undo()
    verb = clause.first(Do.DELETE, Do.UNDO)
    if verb is None or verb.has(CATEGORY) or clause.has(Noun.DATA) or clause.strays > 3:
        return None
    lead = clause.piece(verb).before(verb)
    if lead.has(Did.PAID, Did.BOUGHT) and lead.has(AMOUNT) and not verb.has(Ref.IT):
        return None
    rest = clause.after(verb)
    is_bare = rest.only(Noun.ENTRY, Noun.SOMETHING, Mod.MEANT) and not rest.has(ORDINAL)
    about = clause.before(verb) if is_bare and clause.before(verb).has(*_THINGS, AMOUNT) else clause.piece(verb)
    # An unknown word names the entry only as the verb's object: not in "الغيها، انكتبت مرتين".
    is_pointed_at = verb.has(Ref.IT) or rest.has(Ref.LAST, ORDINAL) or clause.beside(verb, 1).has(Ref.IT)
    about = about.of(word for word in about if not word.has(UNKNOWN) or (word.index > verb.index and not is_pointed_at))
    if about.has(Ref.ALL) or (about.has(Doubt.REQUEST) and not about.has(*_THINGS)):
        return None
    return DeleteEntry(target=_target(about.without(Do, Did.PAID, Did.BOUGHT), clause))


def revision(clause: Clause) -> tuple[Intent, ...] | None:
    """ "No, make it 1000", said of a budget, an account or anything else that was set a moment ago."""
    last = clause.context.dialogue.last
    allowed = (AMOUNT, Do.SET, Mod.MEANT, Mod.HAS, Noun.AMOUNT, Every, Owe)
    if (
        clause.context.about
        or not clause.has(Talk.NO, Talk.SORRY, Do.SET, Mod.MEANT, Link.NOT)
        or not clause.only(*allowed)
    ):
        return None
    amount = _new_amounts(clause)
    if not amount.has(AMOUNT):
        return None
    figure = {"amount": amount.amount} | ({"currency": amount.currency} if amount.currency else {})
    match last:
        case OpenAccount() | SetBalance():
            is_card = (isinstance(last, OpenAccount) and last.type == "card") or (last.balance or 0) < 0
            is_opening = isinstance(last, OpenAccount) or last.opening
            return (SetBalance(balance=accounts.balance(amount, "card" if is_card else None), opening=is_opening),)
        case SetBudget() | SetGoal() | SaveShortcut() if amount.amount:
            return (last.model_copy(update=figure),)
        case SetRate() if amount.amount:
            return (last.model_copy(update={"rate": amount.amount}),)
        case SetPayday() if amount.amount in range(1, 32):
            return (SetPayday(day=int(amount.amount or 1)),)
        case AddToGoal() | AddRecurring() | JoinGamiya() | SplitBill() | Exchange() if amount.amount:
            return Undo(), last.model_copy(update=figure)
    return None


def correction(clause: Clause) -> CorrectEntry | None:
    if clause.has(*_OTHER_SUBJECTS, Mod.FORGOT, Ref.SAME) or (clause.strays > 3 and not clause.has(Noun.NOTE)):
        return None
    if any(not word.has(Ask.MARK, Ref, Link) for word in clause.all(Ask)) or clause.has(Doubt.CONDITION):
        return None
    about, change = _halves(clause)
    if not _is_a_correction(clause, about, change):
        return None
    target = _target(about, clause)
    changes = _changes(change, clause, _recent(clause, target))
    return CorrectEntry(target=target, **changes) if changes else None


def _is_a_correction(clause: Clause, about: Clause, change: Clause) -> bool:
    """The less plainly it says so, the more it must be about an entry that was just made."""
    context = clause.context
    if (clause.has(Ref.AGAIN) and not clause.has(ORDINAL)) or clause.has(Doubt.PLAN, Doubt.REQUEST, Every):
        return False
    orders = [word for word in clause.all(Do.SET) if not word.has(*_THINGS, Did) and not word.follows(Link.TO)]
    is_plain = clause.has(Mod.MEANT, *_FIELDS[1:]) or bool(orders) or (clause.has(Doubt.WISH) and clause.has(Do.SET))
    is_denial = any(word.follows(Link.NOT) and not word.has(UNKNOWN, Link) for word in clause)
    is_recent = bool(context.about or context.dialogue.entries)
    if not is_recent:
        return is_plain and about.has(*_THINGS, Ref.LAST, Noun.ENTRY)
    is_named = _match(about, clause) is not None or about.has(ORDINAL, Ref.LAST, Noun.ENTRY)
    is_new_entry = change.has(AMOUNT) and clause.has(*_THINGS, UNKNOWN, Who) and not is_named
    if is_plain or (is_denial and (is_named or not is_new_entry or clause.opens_with(Talk.NO))):
        return not (
            is_new_entry and not change.has(Link.NOT) and clause.has(Did.PAID, Did.BOUGHT) and clause.strays > 1
        )
    if clause.opens_with(Talk.NO):
        return not clause.has(Doubt.NEGATION) or is_denial
    if is_new_entry or clause.has(Doubt.NEGATION, Doubt.WISH, Doubt.SOMEONE_ELSE, Did.SOLD, Did.LENT, Did.BORROWED):
        return False
    if context.about or clause.has(Talk.SORRY):
        return not clause.has(Did.MOVED, Did.WITHDREW, Did.DEPOSITED) and clause.strays < 2
    is_pointed_at = (
        about.has(Ref.IT)
        or any(word.has(Ref.IT) for word in clause.words[:2])
        or any(word.has(Ref.IT) for word in clause.all(Did, Do))
    )
    if clause.has(Mod.WAS):
        is_another_day = (
            is_named and change.has(AMOUNT) and clause.date not in (None, getattr(_match(about, clause), "date", None))
        )
        return not is_another_day and not clause.strays and (is_named or is_pointed_at or not about.has(*_THINGS))
    is_filed = is_pointed_at or (is_named and clause.has(Did.MOVED, Did.PUT, Do.ADD))
    is_means = (
        clause.only(Did.PAID, *ACCOUNT_WORDS)
        and clause.has(Did.PAID)
        and clause.has(*ACCOUNT_WORDS)
        and not clause.via(Link.TO, Link.FOR)
    )
    return (
        not clause.strays
        and not change.has(AMOUNT)
        and (is_filed or (is_means and bool(clause.via(Link.BY, Link.FROM))))
    )


def _halves(clause: Clause) -> tuple[Clause, Clause]:
    """The words that say which entry, and those that say what it should be."""
    values = clause.all(AMOUNT, DATE, CURRENCY, *_THINGS, *ACCOUNT_WORDS, UNKNOWN, Who, DEBTOR, Noun.INCOME)
    pivots = [word for word in clause if _is_pivot(word) and values and word.index <= values[-1].index]
    first_thing = clause.first(*_THINGS, ORDINAL, Ref.LAST, Noun.ENTRY)
    pivot = next((word for word in pivots if first_thing and word.index > first_thing.index), None)
    is_object = (
        first_thing and clause.before(first_thing).only(Do.SET) and clause.has(Do.SET) and not clause.has(Ref.IT)
    )
    if (
        pivot is None
        and first_thing
        and (is_object or _match(clause.of([first_thing]), clause) or not first_thing.has(*_THINGS))
    ):
        is_value = first_thing is values[-1] if values else False
        if not is_value and not first_thing.follows(Link.IN, Link.ON) and not clause.before(first_thing).has(AMOUNT):
            pivot = clause.beside(first_thing, 1)
        elif len(values) > 1 and clause.has(AMOUNT):
            return clause.of([first_thing]), clause.of(word for word in clause if word is not first_thing)
    pivot = pivot or (pivots[0] if pivots else clause.words[0])
    return clause.before(pivot), clause.of(word for word in clause if word.index >= pivot.index)


def _is_pivot(word: Word) -> bool:
    is_reset = word.has(Do.SET, Do.ADD) and word.has(Ref.IT)
    return is_reset or word.has(Mod.WAS, Mod.IS, Mod.MEANT, Link.TO) or (word.follows(Link.TO) and bool(word.prefix))


def _target(about: Clause, clause: Clause) -> EntryRef:
    """By its place in the list, by its words, its amount or its day. Nothing set is the one last spoken of."""
    context = clause.context
    if context.about and len(context.about) == 1:
        return EntryRef(id=context.about[0].id)
    listing = context.dialogue.listing
    is_in_view = (
        (about.has(ORDINAL) and about.get(ORDINAL) != -1)
        or clause.has(Noun.LIST)
        or context.dialogue.last == context.dialogue.query
    )
    in_mind = [str(entry.id) for entry in context.about or context.dialogue.entries]
    is_placed = is_in_view and not about.has(*_THINGS) and (about.has(ORDINAL) or clause.has(Noun.LIST))
    if is_placed and (chosen := listed(about, "entries", in_mind if about.get(ORDINAL) != -1 else [])):
        return EntryRef(id=int(chosen))
    if about.has(Ref.BEFORE_LAST) and len(in_mind) > 1:
        return EntryRef(id=int(in_mind[-2]))
    if listing and listing.of == "entries" and about.only(AMOUNT) and about.amount in range(1, len(listing.items) + 1):
        return EntryRef(id=int(listing.items[int(about.amount or 1) - 1]))
    denied = [word[AMOUNT].value for word in clause if word.has(AMOUNT) and word.follows(Link.NOT, Link.FROM)]
    if entry := _match(about, clause, denied):
        return EntryRef(id=entry.id)
    things = about.without(Ref, Noun.ENTRY, Noun.SPENDING, Noun.INCOME, Did, Mod, Do, Metric).all(
        *_THINGS, UNKNOWN, Who, DEBTOR
    )
    known = [word for word in things if not word.has(UNKNOWN)] or (
        things if about.has(Do.SET) or not clause.has(Mod.MEANT, Talk.NO) else []
    )
    is_category = known and known[0].has(CATEGORY_NAME)
    return EntryRef(
        words=about.of(known[:1]).name if not is_category else None,
        category=known[0].marks.get(CATEGORY_NAME) or known[0].marks.get(CATEGORY) if known else None,
        amount=about.amount if known or not clause.has(Mod.MEANT, Mod.WAS) else None,
        date=about.date,
    )


def _match(about: Clause, clause: Clause, amounts: list[Any] | None = None) -> Entry | None:
    """The latest entry in mind that has these words in its note, and this amount and day if they are given."""
    context = clause.context
    things = about.all(*_THINGS, UNKNOWN, Who)
    stems = [
        {stem for token in clause.sentence.tokens[word.start : word.end] for _, stem in token.readings if len(stem) > 2}
        for word in things
    ]
    amounts = amounts or ([about.amount] if about.amount else [])
    if not things and not amounts:
        return None
    for entry in reversed(context.about or context.dialogue.entries):
        words = fold(entry.note)
        has_words = any(stem in words for group in stems for stem in group)
        is_named = has_words or any(word.marks.get(CATEGORY_NAME) == entry.category for word in things)
        if (
            (is_named or not things)
            and (not amounts or entry.amount.amount in amounts)
            and about.date in (None, entry.date)
        ):
            return entry
    return None


def _recent(clause: Clause, target: EntryRef) -> Entry | None:
    entries = [*clause.context.dialogue.entries, *clause.context.about]
    return next((entry for entry in reversed(entries) if target.id in (None, entry.id)), None)


def _changes(change: Clause, clause: Clause, entry: Entry | None) -> dict[str, Any]:
    if marker := clause.first(Noun.NOTE):
        text = clause.after(marker).trimmed(Link.TO, Pause, Mod.IS, Do.SET, Mod.MEANT).name
        return {"note": text} if text else {}
    kind = _kind(change)
    amounts = _new_amounts(change)
    changes = {"kind": kind, "amount": amounts.amount, "currency": amounts.currency, "date": change.date}
    changes |= _accounts(change, entry)
    rest = change.without(Noun.CATEGORY, Mod.MEANT, Noun.SPENDING, Noun.INCOME, *([DATE] if change.date else []))
    if entry and entry.kind == "loan":
        changes["person"] = next(iter(people(rest)), None) if rest.has(Who, DEBTOR) or not amounts.amount else None
    elif rest.has(*_THINGS):
        is_income = (kind or (entry and entry.kind)) == "income"
        named = rest.get(CATEGORY_NAME)
        changes["category"] = named or category(rest, income=is_income)
        is_filed = named or clause.has(Noun.CATEGORY) or (rest.via(Link.IN, Link.ON) and clause.has(Do))
        changes["note"] = None if is_filed or not changes["category"] else note(rest) or None
    return {field: value for field, value in changes.items() if value is not None}


def _new_amounts(change: Clause) -> Clause:
    """Of "from 50 to 60" or "not 50, 60", the 60."""
    amounts = [word for word in change.all(AMOUNT) if not word.follows(Link.FROM)]
    return change.of(word for word in change if not word.has(AMOUNT) or word in amounts[-1:])


def _kind(change: Clause) -> Kind | None:
    if change.has(Did.REFUNDED):
        return "refund"
    if change.has(Noun.INCOME, Did.EARNED, Did.RECEIVED):
        return "income"
    return "expense" if change.has(Noun.SPENDING) and not change.has(*_THINGS) else None


def _accounts(change: Clause, entry: Entry | None) -> dict[str, str | None]:
    if entry and entry.kind == "transfer":
        return {
            ("to_account" if one.follows(Link.TO, Link.IN, Link.ON) else "account"): one.ref()
            for one in mentions(change)
        }
    mention = means_of_payment(change)
    named = mention or next((one for one in mentions(change) if one.is_held), None)
    if named and named.type == "card" and not named.is_held:
        return {"account": "bank"}
    return {"account": named.ref() if named else None}
