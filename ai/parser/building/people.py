"""Loans, repayments and shared bills."""

import re
from decimal import Decimal

from ai.intents.debts import Direction, RecordDebt, SetPurse, ShowDebts, SplitBill
from ai.intents.entries import DeleteEntry, EntryRef
from ai.intents.questions import Query, Selection
from ai.parser.building.answers import answered
from ai.parser.building.clause import Built, Clause, MisfitError, UnreadableError, builds, given
from ai.parser.building.days import day_of
from ai.parser.building.entries import told_again
from ai.parser.building.mentions import paying_account, person_meant, person_name
from ai.parser.building.notes import category_of, entry_in_mind, note_of
from ai.parser.building.sums import currency, figure, portion, rounded, total
from locales.folding import fold

_DIRECTIONS: dict[str, Direction] = {
    "lend": "lent",
    "borrow": "borrowed",
    "repaid": "repaid_by_them",
    "repay": "repaid_by_user",
    "owed": "they_owe",
    "owe": "user_owes",
    "forgive": "forgiven",
}
_RATIO = re.compile(r"\b(\d\d) ?[/:-] ?(\d\d)\b")


@builds(*_DIRECTIONS)
def debt(clause: Clause) -> Built:
    """One for each person named, or for each of those who shared the last bill."""
    question, people = clause.context.dialogue.question, list(map(person_name, clause.items("person")))
    if question and question.field == "direction" and not clause.marks("person", "amount"):
        is_theirs = getattr(question.intent, "direction", "") in ("they_owe", "repaid_by_them")
        repaid = "repaid_by_them" if is_theirs else "repaid_by_user"
        return answered(clause, {"direction": "forgiven" if clause.act == "forgive" else repaid})
    if not people and clause.has("them") and isinstance(clause.last, SplitBill) and not clause.last.payer:
        people = list(clause.last.people)
    return [_debt(person, clause) for person in (people if len(people) > 1 else [person_meant(clause)])]


def _debt(person: str | None, clause: Clause) -> RecordDebt:
    amount = total(clause) or (_half_of_what_is_owed(person, clause) if clause.has("half") else None)
    left = clause.phrase("left")
    return RecordDebt(
        direction=_DIRECTIONS[clause.act],
        person=person,
        amount=amount,
        currency=currency(clause) or clause.phrase("left").currency,
        in_full=amount is None and not left and (clause.has("all") or clause.act == "forgive"),
        left=None if amount or not left else figure(left) if left.numbers else Decimal(0),
        billed=figure(clause.phrase("billed")),
        date=day_of(clause),
        account=paying_account(clause),
        note=note_of(clause),
    )


def _half_of_what_is_owed(person: str | None, clause: Clause) -> Decimal | None:
    owed = [
        debt.balance for debt in clause.context.debts if debt.balance and fold(debt.name) == fold(person or debt.name)
    ]
    return rounded(abs(owed[0]).amount / 2, clause) if len(owed) == 1 else None


@builds("split")
def split(clause: Clause) -> Built:
    if clause.items("payer")[1:] or (clause.phrase("payer").follows("link.with") and not clause.whole.has("did.paid")):
        raise MisfitError
    payer = person_name(clause.phrase("payer"))
    people = tuple(dict.fromkeys(filter(None, [payer, *map(person_name, clause.items("person"))])))
    if not (people or clause.whole.has("did.split", "noun.share") or clause.whole.numbers[1:] or clause.has("that")):
        raise MisfitError  # Nothing says that it was shared.
    said = given(
        amount=figure(clause.phrase("amount")),
        currency=currency(clause) or clause.phrase("mine", "theirs").currency,
        payer=payer,
        category=category_of(clause),
        date=day_of(clause),
        account=paying_account(clause),
        note=note_of(clause),
    )
    if not clause.has("that") and not clause.marks("which"):
        return _with_shares(SplitBill(people=people, **said), clause)
    entry = entry_in_mind(clause.phrase("which"), clause)
    if isinstance(clause.last, SplitBill) and not clause.marks("which"):  # "Omar too"
        bill, people = dict(clause.last), tuple(dict.fromkeys((*clause.last.people, *people)))
    else:
        bill = told_again(entry, clause).model_dump(include=set(SplitBill.model_fields))
    redone = _with_shares(SplitBill(**bill | said | {"people": people}), clause)
    return [DeleteEntry(target=EntryRef(id=entry.id if entry else None)), redone]


def _with_shares(bill: SplitBill, clause: Clause) -> SplitBill:
    """`share` is what each of those who did not pay owes the one who did."""
    mine, theirs = clause.phrase("mine"), clause.phrase("theirs")
    owing, paying = (mine, theirs) if bill.payer else (theirs, mine)
    whole, told = bill.amount or Decimal(0), clause.phrase("each") or owing
    if len({number.value for number in told.numbers if number.value != 100}) > 1:
        raise UnreadableError
    ratio = _RATIO.search(fold(clause.whole.text))
    if ratio and int(ratio[1]) + int(ratio[2]) == 100 and len(bill.people) == 1:  # The user's share is first.
        share = whole * int(ratio[1 if bill.payer else 2]) / 100
    elif told:
        share = portion(told, whole)
    elif paying and whole:
        share = (whole - portion(paying, whole)) / max(len(bill.people), 1)
    else:
        return bill
    is_equal = whole and share * (len(bill.people) + 1) == whole
    amount = bill.amount or (share * len(bill.people) + portion(paying, whole) if paying else None)
    unequal = {"amount": amount, "share": rounded(share, clause)}
    return bill if is_equal else SplitBill.model_validate(dict(bill) | unequal)


@builds("debts")
def show_debts(clause: Clause) -> Built:
    people = clause.items("person")
    if clause.has("history"):
        person = person_meant(clause)
        loans = Selection(kinds=("loan",), people=(person,) if person else (), ever=True)
        return [Query(where=loans), ShowDebts(person=person)]
    names = map(person_name, people) if len(people) > 1 else [person_meant(clause)]
    return [ShowDebts(person=name) for name in names]


@builds("purse")
def purse(clause: Clause) -> SetPurse:
    return SetPurse.model_validate({"way": clause.trait("shared", "settle")})
