"""What takes back the entry just saved with no order to delete it: "that went through twice", "I never paid it"."""

from ai.intents.debts import RecordDebt
from ai.intents.entries import DeleteEntry, RecordEntry
from ai.parser.clause import Clause
from ai.parser.cues import (
    AMOUNT,
    COUNT,
    DATE,
    DEBTOR,
    INCOME,
    NUMBER,
    PAST,
    PERIOD,
    Ask,
    Did,
    Do,
    Doubt,
    Link,
    Mark,
    Mod,
    Noun,
    Pause,
    Ref,
    Talk,
    Who,
)
from ai.parser.grammar.mentions import ACCOUNT_WORDS
from ai.parser.grammar.targets import THINGS, recent, was_saved_twice

_DEEDS: dict[str, tuple[Mark, ...]] = {
    "expense": (Did.PAID, Did.BOUGHT, Doubt.UNPAID),
    "income": (Did.EARNED, Did.RECEIVED),
    "transfer": (Did.MOVED, Did.WITHDREW, Did.DEPOSITED),
    "lent": (Did.LENT, Did.GAVE),
    "borrowed": (Did.BORROWED, Did.GOT),
}


def retraction(clause: Clause) -> DeleteEntry | None:
    dialogue = clause.context.dialogue
    is_fresh = isinstance(dialogue.last, RecordEntry | RecordDebt) and dialogue.entries and not dialogue.question
    if not is_fresh or clause.context.about or clause.has(Ask.MARK, Ask.HOW_MUCH, Doubt.CONDITION):
        return None
    return DeleteEntry() if _is_a_double(clause) or _never_happened(clause) else None


def _is_a_double(clause: Clause) -> bool:
    """The last two are alike, and it is the message that is said to have come twice."""
    if not was_saved_twice(clause.context) or (said := clause.around("doubled")) is None:
        return False
    has_a_sum = any(word[NUMBER].value > 2 for word in clause.all(AMOUNT, COUNT))
    is_denied = any(word.has(Doubt.NEGATION) for word in said[0].words[-2:])
    is_asked = clause.head.has(Mod.IS, Ask) and not clause.head.has(Ref)
    is_wanted = clause.has(Ref.BOTH, Talk.YES) or clause.says("on_purpose")
    return not (has_a_sum or is_denied or is_asked or is_wanted)


def _never_happened(clause: Clause) -> bool:
    """It names nothing but that entry, and says that it failed, denies its deed or asks to be ignored."""
    things = clause.of(clause.without(Did, Doubt).all(*THINGS, DEBTOR))
    if clause.has(NUMBER, Do.KEEP, *ACCOUNT_WORDS) or (things and not _is_of_the_last(things)):
        return False
    is_undone = clause.opens_with(Do.UNDO) is not None and clause.has(Doubt.NEGATION)
    return is_undone or _is_unsaid(clause) or _denies_the_deed(clause)


def _is_of_the_last(things: Clause) -> bool:
    last = things.context.dialogue.entries[-1]
    return recent(things) is last or things.get(INCOME) == last.category


def _is_unsaid(clause: Clause) -> bool:
    """By a phrase with no subject or object of its own, as "the meeting never happened" has."""
    if (said := clause.around("unsaid")) is None:
        return False
    lead, rest = said
    lead = lead.piece(lead.words[-1]) if lead else lead
    is_bare = lead.only(Noun.ENTRY, Noun.TRANSFERS, Do.DELETE, Doubt.UNPAID, *THINGS) and not lead.has(Link.NOT)
    return is_bare and rest.until(Pause).only(Noun.SOMETHING, Do.DELETE) and not rest.has(Link.UNTIL, PAST)


def _denies_the_deed(clause: Clause) -> bool:
    """The user's own, with nothing that could be what is denied instead, as there is in "I never paid that much"."""
    last, denial = clause.context.dialogue.last, clause.first(Doubt.NEGATION)
    deeds = _DEEDS.get(getattr(last, "direction", None) or getattr(last, "kind", ""), ())
    if denial is None or clause.has(DATE, PERIOD, Ask, Who) or clause.via(Link.NOT):
        return False
    told = clause.piece(denial).until(Talk.BECAUSE).trimmed(Pause, Link.AND)
    if not told.has(*deeds) or not told.only(Doubt.NEGATION, Mod.MEANT, *deeds) or told.without(Doubt).has(Link):
        return False
    is_of_it = told.has(Ref.IT) or (denial.has(Doubt.UNPAID) and denial is told.words[-1])  # "لسه مدفعتوش"
    return is_of_it and not told.before(denial).has(Ref.THEM) and not told.has(Ref.AGAIN, Ref.ALL)
