"""Deleting an entry, undoing a change, and dropping the open question."""

from itertools import takewhile

from ai.intents.entries import DeleteEntry, EntryRef, RecordEntry, Undo
from ai.intents.talk import Cancel
from ai.parser.clause import GLUE, Clause
from ai.parser.cues import (
    AMOUNT,
    CATEGORY,
    ORDINAL,
    UNKNOWN,
    Ask,
    Did,
    Do,
    Doubt,
    Link,
    Mod,
    Noun,
    Pause,
    Ref,
    Talk,
    Type,
    Who,
)
from ai.parser.grammar.doubts import is_order
from ai.parser.grammar.targets import THINGS, in_mind, pair, recent, target, was_saved_twice
from ai.parser.marking.words import Word

_DISMISSING = (Do.CANCEL, Do.FORGET, Do.DISCARD)
_DROPPING = (*_DISMISSING, Do.DELETE, Do.STOP, Do.UNDO)
_ANY_ENTRY = (Noun.ENTRY, Noun.SOMETHING, Mod.MEANT)
_MOST_STRAYS = 3


def cancellation(clause: Clause) -> Cancel | None:
    """With a question open, any way of saying no drops it."""
    if clause.context.dialogue.question is None:
        is_dropped = clause.has(*_DISMISSING) and clause.only(*_DISMISSING, Noun.SOMETHING)
        return Cancel() if is_dropped else None
    if len(clause) == 1 and clause.has(Talk.ENOUGH):
        return Cancel()
    is_refused = clause.has(Talk.NO, Doubt.NEGATION) and clause.has(Talk.NO, Doubt.WISH, Do.RECORD, Did.PAID)
    around = (*_ANY_ENTRY, Doubt, Do.RECORD, Do.CREATE, Did.PAID, Did.BOUGHT, Noun.ACCOUNT, UNKNOWN)
    is_bare = clause.only(*_DROPPING, *around) and clause.strays <= _MOST_STRAYS and not clause.has(Ref.LAST)
    names_more = clause.has(AMOUNT, *THINGS, Ref.LAST, ORDINAL, Noun, Type, Ask)
    is_plain = clause.opens_with(Do.CANCEL, Do.DISCARD, Do.DELETE) and not names_more
    return Cancel() if is_plain or (is_bare and (is_refused or clause.has(*_DROPPING))) else None


def second_thought(clause: Clause) -> DeleteEntry | None:
    """About what was just saved: "don't record that", "forget the lunch"."""
    dialogue = clause.context.dialogue
    is_fresh = isinstance(dialogue.last, RecordEntry) and dialogue.entries and not dialogue.question
    if not is_fresh or clause.has(AMOUNT) or not clause.opens_with(*_DISMISSING):
        return None
    told = clause.of(takewhile(lambda word: word.has(*_DROPPING, *_ANY_ENTRY, *THINGS, *GLUE), clause))
    if len(told) < len(clause) and told.has(Ref.WHICH) and not told.has(Do.DISCARD):  # "forget that I like tea"
        return None
    if told.has(*THINGS):
        named = recent(told.of(told.all(*THINGS)))
        is_plain = len(told) == len(clause) or told.has(Do.DISCARD, Do.CANCEL)
        return DeleteEntry(target=EntryRef(id=named.id)) if named and is_plain else None
    return DeleteEntry() if told.has(Do.DISCARD, Ref.IT, Ref.LAST) else None


def the_other_instead(clause: Clause) -> tuple[Undo, DeleteEntry] | None:
    """A "no, I meant the lunch" after the coffee was deleted."""
    is_amended = isinstance(clause.context.dialogue.last, DeleteEntry) and clause.has(Mod.MEANT, Talk.NO)
    entry = recent(clause) if is_amended and clause.only(Mod.MEANT, *THINGS) and not clause.context.about else None
    return (Undo(), DeleteEntry(target=EntryRef(id=entry.id))) if entry else None


def several(clause: Clause) -> tuple[DeleteEntry, ...]:
    """As in "delete the lunch and the taxi" and "امسح ال 120 وال 45". A thing with a new sum is an entry instead."""
    if further := _one_more(clause):
        return (further,)
    verb = clause.opens_with(Do.DELETE)
    named = clause.after(verb) if verb else clause.of(())
    if not named.only(AMOUNT, *THINGS) or named.has(Ref.ALL, Link.NOT):
        return ()
    parts = list({(part := named.piece(word)).head: part for word in named.all(AMOUNT, *THINGS)}.values())
    if len(parts) < 2 or any(part.has(*THINGS) and part.has(AMOUNT) and not recent(part) for part in parts):
        return ()
    return tuple(DeleteEntry(target=target(part)) for part in parts)


def _one_more(clause: Clause) -> DeleteEntry | None:
    """Right after a deletion: "and the taxi", "والدخان كمان"."""
    is_added = isinstance(clause.context.dialogue.last, DeleteEntry) and clause.head.opens_a_piece
    entry = recent(clause) if is_added and clause.only(*THINGS) else None
    return DeleteEntry(target=EntryRef(id=entry.id)) if entry else None


def deletion(clause: Clause) -> tuple[DeleteEntry, ...] | DeleteEntry | Undo | None:
    verb = clause.without(CATEGORY).first(Do.DELETE, Do.UNDO) or _after_its_object(clause)
    if verb is None or clause.has(Noun.DATA, Noun.CATEGORY) or not is_order(_request(clause, verb)):
        return None
    if _is_part_of_a_story(clause, verb):
        return None
    order = clause.piece(verb) if clause.strays else clause
    if order.has(Do.UNDO) and order.only(Do.UNDO, Do.DELETE, Mod.BACK, *_ANY_ENTRY) and not order.has(Ref.BOTH):
        return DeleteEntry() if clause.context.about else Undo()
    about = _object(clause, verb)
    if both := pair(clause.piece(verb).after(verb)):
        return tuple(DeleteEntry(target=one) for one in both)
    is_a_request = about.has(Doubt.REQUEST) and not about.has(*THINGS)
    if (
        is_a_request
        or about.has(Ref.ALL, Mod.HALF)
        or clause.beside(verb, 1).has(Ref.ALL)
        or about.strays > _MOST_STRAYS
    ):
        return None
    meant = target(about.without(Do.DELETE, Do.UNDO, Did.PAID, Did.BOUGHT))
    is_in_no_list = meant == EntryRef() and about.without(Ref).get(ORDINAL) not in (None, -1)
    return None if is_in_no_list else DeleteEntry(target=meant)


def _after_its_object(clause: Clause) -> Word | None:
    """A word that may be a thing is an order where it ends a message with no sum: "الغدا ده شيله"."""
    last = clause.trimmed(Talk, Pause).words[-1:]
    return next((word for word in last if word.has(Do.DELETE) and not clause.has(AMOUNT, Did.BOUGHT, Did.PAID)), None)


def _is_part_of_a_story(clause: Clause, verb: Word) -> bool:
    """As in "paid 50 to remove it" and "تاكسي رجعه للبيت 30": the words before it are no way to begin an order."""
    if verb.has(Do.UNDO) and _has_a_new_sum(clause.until(Ref.LAST)):  # "nearly bought a coat for 75 but put it back"
        return True
    lead = clause.piece(verb).before(verb)
    if lead.has(*THINGS, Who) and clause.beside(verb, -1).has(*THINGS, Who) and clause.beside(verb, 1).has(*THINGS):
        return not verb.has(Ref.IT) and not lead.has(Talk)  # "المدرس لغى الحصة"
    if lead.has(Did.PAID, Did.BOUGHT) and lead.has(AMOUNT):
        return not verb.has(Ref.IT)
    return lead.has(*THINGS, UNKNOWN, Who, Mod.FORGOT) and _has_a_new_sum(clause.after(verb))


def _has_a_new_sum(clause: Clause) -> bool:
    return clause.has(AMOUNT) and not recent(clause.of(clause.all(AMOUNT)))


def _request(clause: Clause, verb: Word) -> Clause:
    """In "ما دفعت التاكسي امسحه" the denial belongs to the deed, not to the order."""
    piece = clause.piece(verb)
    deeds = piece.before(verb).all(Did, Doubt.UNPAID)
    return piece.after(deeds[-1]) if deeds and not piece.has(Doubt.CONDITION) else piece


def _object(clause: Clause, verb: Word) -> Clause:
    """What follows the verb, or with only a pronoun there, what came before: "التاكسي غلط، امسحه"."""
    rest = clause.piece(verb).after(verb)
    is_pointed_at = verb.has(Ref.IT) or rest.has(Ref.LAST, ORDINAL) or rest.opens_with(Ref.IT)
    is_named_before = verb.has(Ref.IT) and clause.piece(verb).before(verb).has(*THINGS)
    if is_named_before or (rest.only(*_ANY_ENTRY) and not rest.has(ORDINAL, Ref.LAST, Ref.BEFORE_LAST)):
        story = clause.before(verb)
        is_chatter = (story.strays > 1 and in_mind(clause.context)) or was_saved_twice(clause.context)
        is_idle = is_chatter and not recent(story.of(story.all(*THINGS)))
        return story.without(UNKNOWN, *THINGS) if is_idle else story.without(UNKNOWN)
    if is_pointed_at and rest.has(Ref.THEM) and rest.has(Ref.WHICH):  # "امسحها، جارتي هي اللي دفعت"
        return rest.until(Ref.THEM).without(UNKNOWN, Who)
    return rest.without(UNKNOWN) if is_pointed_at and not rest.has(Ref.WHICH) else rest
