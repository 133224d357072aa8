"""Items of the list just shown, picked by their place: "2", "delete 1 and 3", "change 2 to 35"."""

from ai.intents import Intent
from ai.intents.accounts import ListAccounts, ShowAccount
from ai.intents.entries import CorrectEntry, DeleteEntry, EntryRef, ShowEntry
from ai.intents.questions import Query
from ai.intents.talk import NotUnderstood
from ai.parser.clause import Clause
from ai.parser.cues import AMOUNT, NUMBER, ORDINAL, Ask, Do, Figure, Link, Mod, Noun, Ref
from ai.parser.marking.words import Word

_PLACES = (ORDINAL, AMOUNT)
_AROUND = (*_PLACES, Figure.LABEL, Noun.ENTRY, Noun.ENTRIES)
_ASKING = (Do.SHOW, Do.MORE, Ask.WHAT, Ask.HOW_MUCH, Ask.MARK)


def pick(clause: Clause) -> Intent | tuple[Intent, ...] | None:
    listing, last = clause.context.dialogue.listing, clause.context.dialogue.last
    if listing is None or not clause.has(*_PLACES) or clause.context.about:
        return None
    if listing.of == "accounts" and isinstance(last, ListAccounts | ShowAccount):
        name = _one(clause) if clause.has(NUMBER) else None
        return ShowAccount(account=name) if name else None
    if listing.of != "entries":
        return None
    if clause.opens_with(Do.DELETE):
        return _deletions(clause)
    is_fresh = isinstance(last, ShowEntry) or (isinstance(last, Query) and last.measure == "list")
    if is_fresh and (entry_id := _one(clause)):
        return ShowEntry(target=EntryRef(id=int(entry_id)))
    return _correction(clause) if is_fresh else None


def _item(clause: Clause, word: Word) -> str | None:
    listing = clause.context.dialogue.listing
    is_a_place = word.has(ORDINAL) or (not word[NUMBER].money and not word[NUMBER].value % 1)
    if listing is None or not is_a_place:
        return None
    return listing.at(word[ORDINAL] if word.has(ORDINAL) else int(word[NUMBER].value))


def _one(clause: Clause) -> str | None:
    """With no article, "تاني" is "again", and "last" begins a period."""
    place, *others = clause.all(*_PLACES)
    is_another_word = place.has(Ref) and place.prefix != "ال" and not clause.has(Link.THE)
    return _item(clause, place) if clause.only(*_AROUND, *_ASKING) and not others and not is_another_word else None


def _deletions(clause: Clause) -> tuple[Intent, ...]:
    """All of them or none."""
    places = clause.all(*_PLACES)
    if len(places) < 2 or not clause.only(Do.DELETE, *_AROUND) or clause.has(Ref.LAST):
        return ()
    listing, items = clause.context.dialogue.listing, [_item(clause, word) for word in places]
    if listing is None or not all(items):
        return (NotUnderstood(),) if any(items) else ()
    is_a_run = places[0].marks.get(ORDINAL) == 1 and clause.beside(places[0], 1).has(AMOUNT)  # "the first two"
    chosen = listing.items[: int(places[1][AMOUNT].value)] if is_a_run else filter(None, dict.fromkeys(items))
    return tuple(DeleteEntry(target=EntryRef(id=int(item))) for item in chosen)


def _correction(clause: Clause) -> CorrectEntry | None:
    place, *sums = clause.all(*_PLACES)
    is_told = clause.has(Do.SET, Mod.MEANT, Mod.IS, Mod.WAS) and clause.only(Do.SET, Mod.MEANT, *_AROUND)
    if not is_told or len(sums) != 1 or not (new := clause.of(sums)).amount or place.follows(Link.FROM):
        return None
    item = _item(clause, place) if place.has(NUMBER) else None
    return CorrectEntry(target=EntryRef(id=int(item)), amount=new.amount, currency=new.currency) if item else None
