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
    PERIOD,
    UNKNOWN,
    Ask,
    Did,
    Do,
    Doubt,
    Link,
    Mark,
    Mod,
    Noun,
    Ref,
    Talk,
    Who,
)
from ai.parser.grammar.mentions import ACCOUNT_WORDS
from ai.parser.grammar.targets import THINGS, recent, was_saved_twice

_DEEDS: dict[str, tuple[Mark, ...]] = {
    "expense": (Did.PAID, Did.BOUGHT, Doubt.UNPAID),
    "income": (Did.EARNED, Did.RECEIVED, Did.GOT),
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
    has_a_sum = any(word[NUMBER].value > 2 for word in clause.all(AMOUNT, COUNT))
    lead = _before(clause, "doubled")
    is_said = lead is not None and not lead.has(Doubt.NEGATION)
    return is_said and was_saved_twice(clause.context) and not has_a_sum


def _never_happened(clause: Clause) -> bool:
    """It names nothing but that entry, and says that it failed, denies its deed or asks to be ignored."""
    things = clause.of(clause.without(Did, Doubt).all(*THINGS, DEBTOR))
    if clause.has(NUMBER, *ACCOUNT_WORDS) or (things and not _is_of_the_last(things)):
        return False
    lead = _before(clause, "unsaid")
    is_unsaid = lead is not None and lead.only(Noun.ENTRY, Noun.TRANSFERS, Do.DELETE, Doubt.NEGATION, *THINGS)
    is_undone = clause.opens_with(Do.UNDO) is not None and clause.has(Doubt.NEGATION)
    return is_unsaid or is_undone or _denies_the_deed(clause)


def _before(clause: Clause, tag: str) -> Clause | None:
    """What leads up to such a phrase in its own thought, if it has one."""
    sign = next((word for word in clause if clause.of([word]).says(tag)), None)
    return clause.piece(sign).before(sign) if sign else None


def _is_of_the_last(things: Clause) -> bool:
    last = things.context.dialogue.entries[-1]
    return recent(things) is last or things.get(INCOME) == last.category


def _denies_the_deed(clause: Clause) -> bool:
    """The user's own, with nothing that could be what is denied instead, as there is in "I never paid that much"."""
    last, denial = clause.context.dialogue.last, clause.first(Doubt.NEGATION)
    deeds = _DEEDS.get(getattr(last, "direction", None) or getattr(last, "kind", ""), ())
    if denial is None or clause.has(DATE, PERIOD, Ask, Who) or clause.via(Link.NOT):
        return False
    told = clause.piece(denial).until(Talk.BECAUSE)
    is_theirs = told.before(denial).has(Ref.THEM, UNKNOWN) or told.has(Ref.AGAIN, Ref.ALL)
    is_of_it = told.has(Ref.IT, Doubt.UNPAID) or not told.has(Did.BOUGHT)  # "ما شربت" denies no lunch.
    return (
        is_of_it and told.since(denial).has(*deeds) and told.only(Doubt.NEGATION, Mod.MEANT, *deeds) and not is_theirs
    )
