"""Money spent, received, refunded, moved or exchanged."""

from decimal import Decimal

from ai.intents import Intent
from ai.intents.debts import RecordDebt, SplitBill
from ai.intents.entries import CorrectEntry, EntryRef, Exchange, Kind, RecordEntry, StartTrip
from ai.intents.plans import BookRecurring, Remind, SetBudget, UseShortcut
from ai.parser.building.answers import answered, waits_for_a_sum
from ai.parser.building.clause import Built, Clause, MisfitError, UnreadableError, builds, given
from ai.parser.building.days import day_of
from ai.parser.building.instalments import on_instalments, pay
from ai.parser.building.mentions import (
    account_ref,
    account_type,
    category_name,
    own_account,
    paying_account,
    person_meant,
    person_name,
)
from ai.parser.building.notes import category_of, entry_in_mind, note_of, tags_of
from ai.parser.building.phrase import Phrase
from ai.parser.building.sums import addends, count, currency, figure, moved, total, written_out
from ai.wording import is_called
from storage.records import Entry

_KINDS: dict[str, Kind] = {"spend": "expense", "earn": "income", "refund": "refund"}
_MOST_REPEATS = 12
_DIGITS = 4
_ITS_TURN = ("noun", "link", "month", "days", "days.coming", "time_unit")  # "the rent bill for March"


@builds("spend", "earn")
def entry(clause: Clause) -> Built:
    told = drafted(clause, _KINDS[clause.act])
    for way in (_reimbursed, _paid_for, on_instalments) if told.kind == "expense" else ():
        if other := way(told, clause):
            return other
    if len(clause.labelling) > 1 and not told.amount and not (told.note and _is_told_as_paid(clause)):
        raise MisfitError
    told = told.model_copy(update=given(account=told.account or _charged_account(clause)))
    if clause.has("that") and (unsaved := clause.context.dialogue.unsaved) and unsaved.draft:
        return unsaved.draft.model_copy(update=given(**dict(told)))
    if clause.built and isinstance(clause.last, RecordEntry) and clause.last.kind == told.kind and not told.note:
        told = told.model_copy(update={"note": clause.last.note, "category": told.category or clause.last.category})
    several: list[Intent] = [told.model_copy(update={"amount": one}) for one in addends(clause) if one]
    return _answer(told, clause) or _planned(told, clause) or several or told


def drafted(clause: Clause, kind: Kind) -> RecordEntry:
    digits = clause.shared("account").digits
    return RecordEntry(
        kind=kind,
        amount=total(clause),
        currency=currency(clause),
        category=category_of(clause, income=kind == "income"),
        date=day_of(clause),
        account=paying_account(clause),
        note=note_of(clause),
        payee=clause.name("shop"),
        tags=tags_of(clause),
        fee=figure(clause.phrase("fee")) if clause.marks("fee") and not written_out(clause) else None,
        billed=figure(clause.phrase("billed")),
        digits=digits if len(digits) == _DIGITS else None,
    )


def _is_told_as_paid(clause: Clause) -> bool:
    """By its own verb, or by another clause's where no sum is said: "paid the rent and the gym"."""
    return clause.whole.has("did") or not any(word.number for word in clause.marked.words)


def _charged_account(clause: Clause) -> str | None:
    """A bare fee, straight after a transfer, leaves the same account."""
    note, last = clause.phrase("note").core, clause.last
    is_a_fee = len(note.words) == 1 and note.listed("bank_figure") == "fee"
    return last.account if is_a_fee and isinstance(last, RecordEntry) and last.kind == "transfer" else None


def _reimbursed(told: RecordEntry, clause: Clause) -> RecordDebt | None:
    """A cost that comes back is lent, not spent."""
    if not clause.has("reimbursed"):
        return None
    said = told.model_dump(include={"amount", "currency", "date", "account", "note"})
    return RecordDebt(direction="lent", person=person_meant(clause), **said)


def _paid_for(told: RecordEntry, clause: Clause) -> SplitBill | None:
    """Another paid, and the whole bill is the user's share."""
    if not (payer := person_name(clause.phrase("payer"))):
        return None
    if told.amount is None:
        raise UnreadableError
    said = told.model_dump(include={"amount", "currency", "category", "date", "note"})
    return SplitBill(payer=payer, share=told.amount, **said)


def _answer(told: RecordEntry, clause: Clause) -> Intent | None:
    """A sum of nothing named, or of the very thing that was asked about, is the answer."""
    waiting = waits_for_a_sum(clause)
    if isinstance(waiting, CorrectEntry) and told.amount and len(clause.labelling) == 1:  # after "that's wrong"
        return answered(clause, given(amount=told.amount, note=told.note, category=told.category))
    if isinstance(waiting, SetBudget) and not (waiting.category or told.amount or clause.whole.has("did")):
        return answered(clause, given(category=told.category))
    if not isinstance(waiting, RecordEntry) or waiting.kind != told.kind or not told.amount:
        return None
    is_the_same = not told.note or not waiting.note or told.note == waiting.note
    return answered(clause, given(**dict(told))) if is_the_same else None


def _planned(told: RecordEntry, clause: Clause) -> Intent | None:
    """What is named as a shortcut or a recurring entry is booked as one."""
    thing, said = clause.phrase("note", "shop").core, told.model_dump(include={"amount", "currency", "date"})
    if thing and all(word.has("own_shortcut") for word in thing.words):
        return UseShortcut(name=thing.listed("own_shortcut"), **said)
    recurring = [term.phrase for term in clause.context.terms if term.kind == "recurring"]
    named = [name for name in recurring if not told.amount and is_called(thing.name or "", name)]
    if isinstance(clause.last, Remind) and not (thing or told.amount):  # "Paid it", "قبضت"
        return BookRecurring(account=told.account, **said)
    is_its_name = thing.has("own_recurring") and all(word.has("own_recurring", *_ITS_TURN) for word in thing.words)
    if is_its_name and not all(word.has("who.name") for word in thing.words):  # "ليلى" is not "حضانة ليلى".
        named = [name for name in recurring if name == thing.listed("own_recurring")]
    elif told.kind == "income":
        named = [name for name in recurring if is_called(told.note, name) and is_called(name, told.note)] or named
    if len(named) == 1 and not told.fee:
        return BookRecurring(name=named[0], account=told.account, **said)
    return None


@builds("refund")
def refund(clause: Clause) -> RecordEntry:
    """With nothing named it is of the last expense, and with no sum it is of the whole price."""
    told = drafted(clause, "refund")
    bought = entry_in_mind(clause.phrase("note", "shop"), clause)
    if bought is None or bought.kind != "expense" or (told.amount or 0) > bought.amount.amount:
        return told
    whole = given(amount=bought.amount.amount, currency=bought.amount.currency)
    return told.model_copy(update=whole | given(category=bought.category, note=bought.note) | given(**dict(told)))


@builds("move")
def transfer(clause: Clause) -> Intent:
    if (lender := own_account(clause.phrase("to"))) and lender.lender and not clause.has("all"):
        return pay(clause).model_copy(update={"lender": lender.name})
    source, target = paying_account(clause), account_ref(clause.phrase("to"))
    if clause.has("all") and not target and isinstance(clause.last, RecordEntry):  # "paid the rest"
        target = clause.last.to_account
    if clause.has("withdraw"):
        source, target = source if account_type(clause.phrase("account")) != "cash" else None, target or "cash"
    if clause.has("deposit"):
        source, target = source or "cash", target or "bank"
    return RecordEntry(
        kind="transfer",
        amount=moved(clause) or (_all_of_it(clause, source, target) if clause.has("all") else None),
        currency=currency(clause),
        date=day_of(clause),
        account=source or ("bank" if clause.has("withdraw") else None),
        to_account=target,
        fee=figure(clause.phrase("fee")),
    )


def _all_of_it(clause: Clause, source: str | None, target: str | None) -> Decimal | None:
    """What is owed on the card, in "paid the card in full", or else all that the source holds."""
    sources, targets = (
        [one for one in clause.context.accounts if ref in (one.name, one.type)] for ref in (source, target)
    )
    is_a_card = len(targets) == 1 and targets[0].type == "card"
    whole = -targets[0].balance if is_a_card else sources[0].balance if len(sources) == 1 else None
    return whole.amount if whole and whole.minor > 0 and whole.currency == clause.context.book.currency else None


@builds("repeat")
def repeat(clause: Clause) -> list[Intent]:
    thing = clause.phrase("which")
    entry = entry_in_mind(thing, clause)
    if clause.built and isinstance(clause.last, RecordEntry):
        again = clause.last
    elif isinstance(clause.last, RecordEntry) and clause.last.kind == "transfer" and not thing:
        again = clause.last.model_copy(update={"fingerprint": None})
    elif not thing or (entry and _is_of(thing, entry)):
        again = told_again(entry, clause)
    else:  # Its sum is asked for, and the last one offered.
        again = RecordEntry(note=thing.name or "", category=thing.category())
    day = day_of(clause)
    is_the_old_day = any(entry.date == day for entry in clause.context.dialogue.entries[-1:])  # "same as yesterday"
    changes = given(amount=total(clause), currency=currency(clause), account=paying_account(clause))
    times = count(clause.phrase("qty"))
    if times not in range(1, _MOST_REPEATS + 1):
        raise UnreadableError
    return [again.model_copy(update=changes | {"date": None if is_the_old_day else day})] * int(times)


def _is_of(thing: Phrase, entry: Entry) -> bool:
    """The internet is not the electricity, though both are bills."""
    is_named = any(is_called(word.text, entry.note) for word in thing.core.words)
    return is_named or not entry.note or category_name(thing) is not None


def told_again(entry: Entry | None, clause: Clause) -> RecordEntry:
    if entry is None or entry.kind not in ("expense", "income"):
        raise UnreadableError
    return RecordEntry(
        kind="income" if entry.kind == "income" else "expense",
        amount=entry.amount.amount,
        currency=entry.amount.currency,
        category=entry.category,
        date=entry.date,
        account=next((one.name for one in clause.context.accounts if one.id == entry.account_id), None),
        note=entry.note,
        payee=entry.payee or None,
    )


@builds("part")
def part(clause: Clause) -> list[Intent]:
    """ "400 of that was detergent" takes a part off an expense, and files it apart."""
    is_new = bool(clause.built) and isinstance(clause.last, RecordEntry)
    saved = None if is_new else entry_in_mind(clause.phrase("which"), clause)
    whole = clause.built.pop() if is_new else told_again(saved, clause)
    amount = total(clause)
    if not isinstance(whole, RecordEntry) or not amount or amount >= (whole.amount or 0):
        raise UnreadableError
    rest = (whole.amount or 0) - amount
    said = {"amount": amount, "category": category_of(clause), "note": note_of(clause), "fee": None}
    apart = whole.model_copy(update=said)
    if saved:
        return [CorrectEntry(target=EntryRef(id=saved.id), amount=rest), apart]
    return [whole.model_copy(update={"amount": rest}), apart]


@builds("exchange")
def exchange(clause: Clause) -> Exchange:
    target = own_account(clause.phrase("to"))
    return Exchange(
        amount=figure(clause.phrase("amount")),
        currency=currency(clause),
        received=figure(clause.phrase("received")),
        received_currency=clause.phrase("received", "into").currency or (target.currency if target else None),
        rate=figure(clause.phrase("rate")),
        date=day_of(clause),
        account=paying_account(clause),
        to_account=account_ref(clause.phrase("to")),
    )


@builds("trip")
def start_trip(clause: Clause) -> StartTrip:
    return StartTrip(name=next((run.name for run in clause.phrase("name").runs), None))
