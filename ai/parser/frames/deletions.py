"""Deleting an entry, undoing a change, and dropping the open question."""

from ai.intents.entries import DeleteEntry, EntryRef, Undo
from ai.intents.talk import Cancel
from ai.parser.clause import Clause
from ai.parser.cues import AMOUNT, CATEGORY, ORDINAL, UNKNOWN, Did, Do, Doubt, Mod, Noun, Ref, Talk
from ai.parser.doubts import is_order
from ai.parser.targets import THINGS, target
from ai.parser.words import Word

_DROPPING = (Do.CANCEL, Do.DELETE, Do.FORGET, Do.STOP, Do.UNDO)
_ANY_ENTRY = (Noun.ENTRY, Noun.SOMETHING, Mod.MEANT)
_MOST_STRAYS = 3


def cancellation(clause: Clause) -> Cancel | None:
    """With a question open, any way of saying no drops it."""
    if clause.context.dialogue.question is None:
        is_dropped = clause.has(Do.CANCEL, Do.FORGET) and clause.only(Do.CANCEL, Do.FORGET, Noun.SOMETHING)
        return Cancel() if is_dropped else None
    is_refused = clause.has(Talk.NO, Doubt.NEGATION) and clause.has(Talk.NO, Doubt.WISH, Do.RECORD, Did.PAID)
    around = (*_ANY_ENTRY, Doubt, Do.RECORD, Do.CREATE, Did.PAID, Did.BOUGHT, Noun.ACCOUNT, UNKNOWN)
    is_bare = clause.only(*_DROPPING, *around) and clause.strays <= _MOST_STRAYS and not clause.has(Ref.LAST)
    return Cancel() if is_bare and (is_refused or clause.has(*_DROPPING)) else None


def deletion(clause: Clause) -> DeleteEntry | Undo | None:
    verb = clause.without(CATEGORY).first(Do.DELETE, Do.UNDO)
    if verb is None or clause.has(Noun.DATA) or not is_order(clause.piece(verb)):
        return None
    if clause.has(Do.UNDO) and clause.only(Do.UNDO, Do.DELETE, Mod.BACK, *_ANY_ENTRY):
        return DeleteEntry() if clause.context.about else Undo()
    lead = clause.piece(verb).before(verb)
    is_purpose = lead.has(Did.PAID, Did.BOUGHT) and lead.has(AMOUNT) and not verb.has(Ref.IT)  # "paid 50 to remove it"
    about = _object(clause, verb)
    is_a_request = about.has(Doubt.REQUEST) and not about.has(*THINGS)
    if is_purpose or is_a_request or about.has(Ref.ALL) or about.strays > _MOST_STRAYS:
        return None
    meant = target(about.without(Do.DELETE, Do.UNDO, Did.PAID, Did.BOUGHT))
    is_in_no_list = meant == EntryRef() and about.without(Ref).get(ORDINAL) not in (None, -1)
    return None if is_in_no_list else DeleteEntry(target=meant)


def _object(clause: Clause, verb: Word) -> Clause:
    """What follows the verb, or with only a pronoun there, what came before: "التاكسي غلط، امسحه"."""
    rest = clause.piece(verb).after(verb)
    is_pointed_at = verb.has(Ref.IT) or rest.has(Ref.LAST, ORDINAL) or rest.opens_with(Ref.IT)
    if rest.only(*_ANY_ENTRY) and not rest.has(ORDINAL, Ref.LAST, Ref.BEFORE_LAST):
        return clause.before(verb).without(UNKNOWN)
    return rest.without(UNKNOWN) if is_pointed_at and not rest.has(Ref.WHICH) else rest
