"""The answer to the open question: the intent that waits, with whatever of its fields the message gives."""

from decimal import Decimal
from typing import Any

from ai.intents import Intent
from ai.intents.accounts import OpenAccount, SetBalance
from ai.intents.entries import CorrectEntry, DeleteEntry, RecordEntry, SendEntry, ShowEntry
from ai.intents.plans import BookRecurring, JoinGamiya, Remind
from ai.intents.receipts import ConfirmReceipt
from ai.intents.talk import Cancel, Create, SmallTalk
from ai.parser.building.clause import Clause, MisfitError, UnreadableError, builds, given
from ai.parser.building.days import day_of, day_of_month, periods
from ai.parser.building.mentions import account_meant, account_ref, account_type, category_meant, person_name, places
from ai.parser.building.notes import category_of, note_of
from ai.parser.building.sums import currency, figure, total, whole_number
from ai.parser.building.targets import targets
from locales.folding import fold
from storage.records import ACCOUNT_TYPES

_SUMS = ("amount", "balance", "received", "rate", "billed", "grams")
_CURRENCIES = ("currency", "received_currency", "in_currency")
_TEXTS = ("name", "note", "text", "about", "words", "timezone", "lender")
_CREATED = {"an_account": "account", "an_entry": "entry", "a_budget": "budget", "a_goal": "goal"}


def waits_for_a_sum(clause: Clause) -> Intent | None:
    question = clause.context.dialogue.question
    is_open = question and question.field in _SUMS and not any(intent.answers for intent in clause.built)
    return question.intent if question and is_open else None


def answered(clause: Clause, said: dict[str, Any]) -> Intent:
    question = clause.context.dialogue.question
    fields = type(question.intent).model_fields if question else {}
    if question is None or not (said := {name: value for name, value in said.items() if name in fields}):
        raise UnreadableError
    return type(question.intent).model_validate(dict(question.intent) | said | {"answers": True})


def balance(clause: Clause, *, is_a_card: bool = False) -> Decimal | None:
    """What is on a card is owed, and so below zero."""
    amount = Decimal(0) if clause.has("zero") else figure(clause.phrase("amount"))
    before = clause.marked.words[max(clause.phrase("amount").places[0] - 1, 0)] if clause.marks("amount") else None
    is_negative = before is not None and (before.has("mod.minus") or before.text == "-")
    return -amount if amount and (clause.has("owed") or is_negative or is_a_card) else amount


@builds("answer")
def answer(clause: Clause) -> Intent:
    question = clause.context.dialogue.question
    if question is None:
        raise UnreadableError("lone_number") if set(clause.label.roles) == {"amount"} else MisfitError
    waiting, field = question.intent, question.field
    if isinstance(waiting, Create):
        return _creation(clause)
    if isinstance(waiting, ConfirmReceipt):
        entry = waiting.entry.model_copy(update=given(amount=total(clause)))
        return answered(clause, {"entry": entry, "confirmed": True} if clause.marks("amount") else {})
    if field in ("account", "to_account") and (account := account_meant(clause) or account_ref(clause.phrase("to"))):
        is_the_source = clause.marks("account") and (clause.marks("to") or clause.whole.has("link.from"))
        both = {"account": account, "to_account": account_ref(clause.phrase("to"))}
        sides = {"account": getattr(waiting, "account", None)} | given(**both if is_the_source else {field: account})
        return answered(clause, _details(clause, waiting, field) | sides)
    return answered(clause, _details(clause, waiting, field) | given(**{field: _value(clause, waiting, field)}))


def _value(clause: Clause, waiting: Intent, field: str) -> object:
    """Of the field that was asked for. A short answer is that value, whatever role its words were given."""
    marked = clause.phrase(*filter(None, set(clause.label.roles))) or clause.whole
    if field in _CURRENCIES:
        return marked.currency
    if field in _TEXTS and not (clause.marks("amount") and "amount" in type(waiting).model_fields):
        return (clause.phrase("name", "note") or clause.whole).span.name
    match field:
        case "account" | "to_account" | "type":
            place = places(marked)[0] if field == "type" and clause.marks("nth") else 0
            return dict(enumerate(ACCOUNT_TYPES, 1)).get(place) or clause.trait(*ACCOUNT_TYPES) or account_type(marked)
        case "person" | "people":
            names = tuple(filter(None, map(person_name, clause.items("person", "name"))))
            return names if field == "people" else next(iter(names), None)
        case "category":
            return category_meant(clause.phrase("category", "note", "name"))
        case "day":
            return day_of_month(marked)
        case "choice" if option := _option(clause, waiting):
            return option
        case "months" | "turn" | "choice" if not marked.has("month"):
            number = whole_number(marked)
            return getattr(waiting, "months", None) if number == -1 else number
        case "target" if isinstance(waiting, CorrectEntry | DeleteEntry | SendEntry | ShowEntry):
            return targets(clause)[0]
    return None


def _option(clause: Clause, waiting: Intent) -> int | None:
    """By the words of its label."""
    typed = fold(clause.whole.text)
    fitting = [at for at, label in enumerate(getattr(waiting, "options", ()), 1) if typed in fold(label)]
    return fitting[0] if len(fitting) == 1 and not typed.isdigit() else None


def _details(clause: Clause, waiting: Intent, field: str) -> dict[str, Any]:
    """All else that it says: "a bank account with 500", "340, yesterday, from the bank"."""
    kind = clause.trait(*ACCOUNT_TYPES)
    said = given(currency=currency(clause), date=day_of(clause), account=account_ref(clause.phrase("account")))
    if isinstance(waiting, OpenAccount | SetBalance):
        held = getattr(waiting, "account", None)
        kinds = [kind or getattr(waiting, "type", None), *(a.type for a in clause.context.accounts if a.name == held)]
        said.pop("account", None)
        return said | given(type=kind, name=clause.name("name"), balance=balance(clause, is_a_card="card" in kinds))
    if isinstance(waiting, JoinGamiya) and field == "turn" and (months := periods(clause.whole)):
        said["turn_month"] = months[0].start.month
    if isinstance(waiting, RecordEntry | CorrectEntry) and clause.marks("note") and not waiting.note:
        said |= given(note=note_of(clause), category=category_of(clause, income=waiting.kind == "income"))
    if field in ("received", "rate", "billed"):
        said.pop("currency", None)
    is_a_count = field in ("months", "turn", "day", "choice", "target")
    sums = {} if is_a_count else {field if field in _SUMS else "amount": total(clause)}
    return said | given(**sums, in_full=clause.has("all") or None)


def _creation(clause: Clause) -> Intent:
    """ "A bank account" says both what to create and of what type."""
    if kind := clause.trait(*ACCOUNT_TYPES):
        opening = balance(clause, is_a_card=kind == "card")
        name = clause.name("name")
        return OpenAccount(type=kind, balance=opening, currency=currency(clause), name=name, answers=True)
    return answered(clause, given(what=_CREATED.get(clause.trait(*_CREATED) or "")))


@builds("yes", "no")
def yes_or_no(clause: Clause) -> Intent:
    question, is_yes = clause.context.dialogue.question, clause.act == "yes"
    if doubt := clause.context.dialogue.doubt:
        return doubt.readings[0] if is_yes else SmallTalk(kind="okay")
    if question and question.field == "confirmed":
        return answered(clause, {"confirmed": is_yes})
    if is_yes and isinstance(clause.last, Remind):
        return BookRecurring()
    return Cancel() if question and not is_yes else SmallTalk(kind="okay")
