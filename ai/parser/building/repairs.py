"""Changing, deleting, sending on and taking back entries."""

from decimal import Decimal
from typing import Any

from ai.intents import Intent
from ai.intents.accounts import CloseAccount, ShowAccount
from ai.intents.debts import ShowDebts
from ai.intents.entries import CorrectEntry, DeleteEntry, EntryRef, RecordEntry, SendEntry, ShowEntry, Undo
from ai.intents.memory import Forget, ResumeSession
from ai.intents.plans import ListRecurring, RemoveGoal, ShowGoals, StopRecurring
from ai.intents.talk import Cancel
from ai.parser.building.afterthoughts import amended, dropped
from ai.parser.building.answers import answer, waits_for_a_sum
from ai.parser.building.clause import Built, Clause, MisfitError, UnreadableError, builds, given
from ai.parser.building.days import past_day
from ai.parser.building.entries import told_again
from ai.parser.building.mentions import account_ref, category_meant, listed_name, person_name, places
from ai.parser.building.notes import entry_in_mind, tags_of
from ai.parser.building.sums import adjusted, currency, figure, quantity, rounded, total
from ai.parser.building.targets import TARGET_ROLES, targets
from ai.parser.tagging.labels import NO_ROLE
from locales.stemming import stems
from storage.records import Entry

_MOST_COUNTED = 100
_KINDS = ("to_expense", "to_income", "to_transfer", "to_refund", "to_lent", "to_borrowed", "to_repayment")
# What a place means in a list of something else than entries: the intent, and the field that takes the item.
_DELETED = {"accounts": (CloseAccount, "account"), "goals": (RemoveGoal, "name"), "recurring": (StopRecurring, "name")}
_DELETED |= {"facts": (Forget, "about")}
_SHOWN = {"accounts": (ShowAccount, "account"), "goals": (ShowGoals, "name"), "recurring": (ListRecurring, "name")}
_SHOWN |= {"people": (ShowDebts, "person")}


@builds("fix")
def fix(clause: Clause) -> Built:
    dialogue = clause.context.dialogue
    if _is_of_what_waits(clause):
        return answer(clause)
    if _is_of_the_last(clause, "was"):
        if (asked := dialogue.question) and not (asked.passing or asked.reminded or clause.marks("was")):
            return answer(clause)
        if revised := amended(clause):
            return revised
        if dialogue.removed and isinstance(clause.last, Undo | DeleteEntry) and not clause.marks("was"):
            return told_again(dialogue.removed, clause).model_copy(update=_changes(clause))
    changes = _changes(clause)
    is_the_like = not changes and clause.marks("which") and clause.whole.has("ref.again", "ref.same")
    if is_the_like and isinstance(clause.last, CorrectEntry):
        return [clause.last.model_copy(update={"target": target}) for target in targets(clause)]  # "the taxi too"
    if len(clause.labelling) > 1 and not changes:
        raise MisfitError
    is_another = clause.has("other") or (clause.marks("which") and clause.whole.has("talk.no", "mod.meant"))
    if is_another and not changes and isinstance(clause.last, CorrectEntry | DeleteEntry):
        return [Undo(), clause.last.model_copy(update={"target": targets(clause)[0]})]
    return [CorrectEntry(target=target, **changes) for target in _of_the_clause_before(clause) or targets(clause)]


def _is_of_what_waits(clause: Clause) -> bool:
    """ "The bill was 118" gives the sum of the bill that was asked about, which is not saved yet."""
    waiting, said = waits_for_a_sum(clause), stems(clause.name("which") or "")
    if not (isinstance(waiting, RecordEntry) and clause.marks("amount")):
        return False
    is_its_account = waiting.account and not said and account_ref(clause.phrase("whichaccount")) == waiting.account
    return bool(is_its_account) or not {*said}.isdisjoint(stems(waiting.note))


def _changes(clause: Clause) -> dict[str, Any]:
    thing, kind = clause.phrase("note"), clause.trait(*_KINDS)
    day = past_day(clause.phrase("day"))
    if clause.marks("day") and day is None:
        raise UnreadableError
    return given(
        **_new_sum(clause),
        kind=kind and kind.removeprefix("to_"),
        currency=currency(clause),
        category=category_meant(clause.phrase("category")) or thing.category(income=kind == "to_income"),
        date=day,
        account=account_ref(clause.phrase("account")),
        to_account=account_ref(clause.phrase("to")),
        note=thing.span.name,
        person=person_name(clause.phrase("person")),
        tags=tags_of(clause),
        reverse=clause.has("reverse") or None,
        teach=clause.has("teach") or None,
    )


def _new_sum(clause: Clause) -> dict[str, Decimal | None]:
    """A percentage, or a new count with no price, is worked out from the entry as it stands."""
    if (amount := total(clause)) or not clause.marks("extra", "off", "qty", "each"):
        return {"amount": amount}
    if clause.marks("extra", "off") and not clause.marks("qty", "each"):
        change = adjusted(Decimal(0), clause)
        if change == adjusted(Decimal(1), clause) - 1:
            return {"change": change}
    entry = entry_in_mind(clause.phrase("which"), clause)
    if entry is None or clause.marks("nth", "each"):
        raise UnreadableError
    was = figure(clause.phrase("was"))
    base = was or entry.amount.amount
    if clause.marks("qty"):
        base = entry.amount.amount * quantity(clause) / _old_count(entry, clause)
    return {"amount": rounded(adjusted(base, clause), clause)}


def _old_count(entry: Entry, clause: Clause) -> Decimal:
    """As in "4 tickets, not 3", or in a note of "3 tickets"."""
    said = {word.number.value for word in clause.phrase(NO_ROLE).words if word.number and not word.has("ref")}
    noted = {Decimal(word) for word in entry.note.split()[:1] if word.isdecimal()}
    if len(counts := noted or said or {Decimal(1)}) > 1 or not 0 < (old := counts.pop()) <= _MOST_COUNTED:
        raise UnreadableError
    return old


def _is_of_the_last(clause: Clause, *allowed: str) -> bool:
    """Whether it names no entry, and so speaks of whatever was done last."""
    is_named = clause.marks(*(role for role in TARGET_ROLES if role not in allowed)) or clause.trait("all", "other")
    return not (is_named or clause.context.about or clause.built)


def _of_the_clause_before(clause: Clause) -> list[EntryRef]:
    """In "the taxi was 90, and it was yesterday", "it" is the taxi."""
    is_named = clause.marks(*TARGET_ROLES) or clause.trait("all", "other")
    return [clause.last.target] if clause.built and isinstance(clause.last, CorrectEntry) and not is_named else []


@builds("delete")
def delete(clause: Clause) -> Built:
    if _is_of_the_last(clause):
        if (asked := clause.context.dialogue.question) and not clause.has("double"):
            if isinstance(asked.intent, CorrectEntry) and asked.field != "target":  # "What should it be?"
                return DeleteEntry(target=asked.intent.target, answers=True)
            return Cancel()
        if taken_back := dropped(clause.last):
            return taken_back
    found = targets(clause)
    if clause.has("double"):  # Of two alike, either will do.
        found = [target.model_copy(update={"every": False, "count": None}) for target in found]
    return _of_a_list(clause, _DELETED) or [DeleteEntry(target=target) for target in found]


@builds("show")
def show(clause: Clause) -> Built:
    listing = clause.context.dialogue.listing
    if listing and listing.of == "sessions" and clause.marks("nth"):
        return ResumeSession(position=places(clause.phrase("nth"))[0])
    return _of_a_list(clause, _SHOWN) or [ShowEntry(target=target) for target in targets(clause)]


def _of_a_list(clause: Clause, intents: dict[str, Any]) -> Intent | None:
    listing, last = clause.context.dialogue.listing, clause.last
    if not (listing and listing.of in intents and clause.marks("nth")) or (last and last.subject == "entries"):
        return None
    intent, field = intents[listing.of]
    return intent(**{field: listed_name(clause, listing.of)})  # type: ignore[no-any-return]


@builds("restore")
def restore(clause: Clause) -> Intent:
    if isinstance(clause.last, DeleteEntry):
        return Undo()
    return told_again(clause.context.dialogue.removed, clause)


@builds("send")
def send(clause: Clause) -> Built:
    return [SendEntry(target=target, name=clause.name("name")) for target in targets(clause)]
