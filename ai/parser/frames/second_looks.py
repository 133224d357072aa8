"""What corrects an entry only when it comes right after it, or in reply to it."""

from ai.intents.debts import RecordDebt
from ai.intents.entries import CorrectEntry, EntryRef, RecordEntry
from ai.parser.clause import Clause
from ai.parser.cues import (
    AMOUNT,
    CATEGORY,
    DATE,
    ORDINAL,
    UNKNOWN,
    Ask,
    Did,
    Do,
    Link,
    Mod,
    Noun,
    Ref,
    Talk,
    Who,
)
from ai.parser.grammar.changes import adjusted_amount
from ai.parser.grammar.mentions import ACCOUNT_WORDS, last_accounts, paid_with
from ai.parser.grammar.notes import category, note
from ai.parser.grammar.targets import THINGS, in_mind, recent, target
from ai.parser.marking.words import NOTHING


def one_more(clause: Clause) -> CorrectEntry | None:
    """Right after a correction, of another entry in mind: "and the coffee 45", "والغدا كمان"."""
    last = clause.context.dialogue.last
    if not isinstance(last, CorrectEntry) or not clause.only(AMOUNT, *THINGS) or len(clause.all(AMOUNT)) > 1:
        return None
    entry = recent(clause.without(AMOUNT))
    if entry is None:
        return None
    if clause.amount:
        is_definite = clause.has(Link.THE) or clause.head.prefix.endswith("ال")
        is_added = is_definite and clause.head.opens_a_piece
        return CorrectEntry(target=EntryRef(id=entry.id), amount=clause.amount) if is_added else None
    shared = last.model_dump(include={"date", "account", "currency"}, exclude_none=True)
    is_added = clause.head.opens_a_piece or clause.words[-1].has(Ref.AGAIN)
    return CorrectEntry(target=EntryRef(id=entry.id), **shared) if shared and is_added else None


def second_look(clause: Clause) -> CorrectEntry | None:
    """What makes sense only right after an entry, or in reply to one."""
    entries = in_mind(clause.context)
    is_fresh = clause.context.about or isinstance(clause.context.dialogue.last, RecordEntry | CorrectEntry)
    if entries and isinstance(clause.context.dialogue.last, RecordDebt) and _adds_a_detail(clause):
        return CorrectEntry(date=clause.date, account=paid_with(clause))
    if not (entries and is_fresh):
        return None
    source, destination = last_accounts(clause.context)
    if source and destination and any(clause.sentence.find("reversed")) and not clause.has(AMOUNT):
        return CorrectEntry(account=destination, to_account=source)
    if amount := adjusted_amount(clause, entries[-1]):
        return CorrectEntry(amount=amount)
    if clause.amount and _says_what_it_came_to(clause):
        meant = target(clause) if clause.context.about else EntryRef()
        return CorrectEntry(target=meant, amount=clause.amount, currency=clause.currency)
    if _adds_a_detail(clause):
        return CorrectEntry(date=clause.date, account=paid_with(clause))
    if _names_what_it_was_for(clause):
        return CorrectEntry(category=category(clause), note=note(clause) or None)
    return CorrectEntry() if _is_only_called_wrong(clause) else None


def _says_what_it_came_to(clause: Clause) -> bool:
    """Whatever else it chats about: "just dug out the receipt, it was 60". In a reply, anything may have been."""
    amount, *others = clause.all(AMOUNT)
    *lead, verb = (NOTHING, NOTHING, *clause.before(amount).without(Talk.FILLER, Link.BY))
    if others or clause.has(DATE, Link.NOT, *ACCOUNT_WORDS) or not verb.has(Mod.WAS):
        return False
    is_of_the_entry = verb.has(Ref.IT) or lead[-1].has(Ref.IT, Noun.BILL, Noun.AMOUNT)
    names_another = clause.without(Noun.BILL).has(*THINGS, Who, ORDINAL, Ref.BEFORE_LAST)
    return len(clause.context.about) == 1 or (is_of_the_entry and not names_another)


def _is_only_called_wrong(clause: Clause) -> bool:
    """As by "that was a mistake", which leaves Daftar to ask what is right."""
    is_bare = clause.has(Mod.MEANT) and clause.only(Mod.MEANT, Noun.AMOUNT, Noun.ENTRY)
    return is_bare and not clause.has(Do.UNDO, ORDINAL, Ref.BEFORE_LAST)


def _adds_a_detail(clause: Clause) -> bool:
    """An earlier day or the means, and nothing else: "yesterday", "بالفيزا"."""
    is_earlier = clause.date not in (None, clause.context.calendar.today)
    has_means = clause.via(Link.BY, Link.FROM, Link.ON).has(*ACCOUNT_WORDS)
    is_bare = all(word.has(DATE, *ACCOUNT_WORDS, Link.BY, Link.FROM, Link.THE, Link.ON) for word in clause)
    is_a_sequel = clause.head.opens_a_piece or clause.context.dialogue.question is not None
    return (is_earlier or has_means) and is_bare and not is_a_sequel


def _names_what_it_was_for(clause: Clause) -> bool:
    """A thing alone, right after an expense that named none: "spent 70", then "dry cleaning"."""
    last = clause.context.dialogue.last
    is_blank = isinstance(last, RecordEntry) and last.kind == "expense" and not (last.note or last.category)
    is_a_thing = clause.has(CATEGORY) and clause.only(CATEGORY, UNKNOWN) and clause.strays < 2
    return is_blank and is_a_thing and not clause.context.dialogue.question and not clause.has(Ask, Did, *ACCOUNT_WORDS)
