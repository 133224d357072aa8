"""The answer to the open question: the intent that waits, with whatever of its fields the message gives."""

from typing import Any

from pydantic import ValidationError

from ai.intents import Intent
from ai.intents.accounts import OpenAccount
from ai.intents.entries import CorrectEntry, RecordEntry
from ai.intents.plans import SetBudget
from ai.intents.receipts import ConfirmReceipt
from ai.intents.talk import Create
from ai.parser.clause import Clause
from ai.parser.cues import (
    AMOUNT,
    CATEGORY,
    CATEGORY_NAME,
    CURRENCY,
    DATE,
    INCOME,
    ORDINAL,
    PERIOD,
    Ask,
    Did,
    Do,
    Doubt,
    Link,
    Metric,
    Mod,
    Noun,
    Pause,
    Talk,
    Who,
)
from ai.parser.grammar.digressions import amends_the_thing, is_a_digression, names_the_new_account
from ai.parser.grammar.fields import field_types, read_field
from ai.parser.grammar.holdings import account_name, balance
from ai.parser.grammar.mentions import ACCOUNT_WORDS, Mention, paid_with
from ai.parser.grammar.names import given_name
from ai.parser.grammar.notes import category, note
from ai.parser.grammar.sums import with_payments_only
from ai.parser.marking.words import Word


def answer(clause: Clause) -> Intent | None:
    """A value of the kind that was asked for. This is tried before the other frames."""
    question = clause.context.dialogue.question
    if question is None or is_a_digression(clause, question.intent, question.field):
        return None
    waiting, field = question.intent, question.field
    if isinstance(waiting, Create):
        return _creation(clause)
    if isinstance(waiting, ConfirmReceipt) and (verdict := _of_a_receipt(clause, waiting)):
        return _filled(waiting, verdict)
    said = _along_with(clause, waiting) if field not in ("name", "text", "about", "words") else {}
    field = _field_given(clause, field)
    value = read_field(clause, waiting, field)
    if value is not None:
        return _filled(waiting, said | {field: value})
    is_a_detail = isinstance(waiting, OpenAccount | CorrectEntry | SetBudget) or said.keys() <= {"date", "account"}
    is_amendment = is_a_detail or clause.has(Talk.NO, Talk.SORRY, Mod.MEANT, Mod.WAS)
    is_understood = not clause.strays or names_the_new_account(clause, waiting)
    return _filled(waiting, said) if said and is_amendment and is_understood else None


def opening_sum(clause: Clause) -> Intent | None:
    """An answer with more after it: "45, and lunch 80"."""
    is_a_part = clause.head.index == 0 and len(clause) < len(clause.message)
    is_unsure = any(word.has(Link.OR, Link.TO) for word in clause.message[: len(clause) + 1])
    return answer(clause) if is_a_part and clause.amount and clause.only(AMOUNT) and not is_unsure else None


def chatty_sum(clause: Clause) -> Intent | None:
    """The sum that was asked for, at the end of some talk: "hang on, let me find my glasses... 46"."""
    question = clause.context.dialogue.question
    if question is None or question.field not in ("amount", "balance") or clause.has(Doubt.CONDITION):
        return None
    was_quoted = len(clause.all(AMOUNT)) > 1
    clause = with_payments_only(clause)
    amount = clause.first(AMOUNT)
    if amount is None or clause.after(amount).has(AMOUNT, Ask.MARK, CATEGORY, INCOME) or clause.has(DATE, CURRENCY):
        return None
    lead = clause.before(amount)
    is_found_at_last = lead.text.endswith(("..", "…")) and lead.has(Do.SHOW, Do.SEARCH) and not clause.has(Did)
    is_found_at_last &= clause.after(amount).only()
    return (
        answer(clause.of([amount])) if is_found_at_last or (was_quoted and _is_what_was_paid(clause, amount)) else None
    )


def _is_what_was_paid(clause: Clause, amount: Word) -> bool:
    """Of nothing named: "the tag said 60 but I paid 45"."""
    is_paid = clause.piece(amount).before(amount).has(Did.PAID, Did.GOT, Did.BOUGHT)
    return is_paid and not clause.has(CATEGORY, INCOME, Who, Doubt.NEGATION, *ACCOUNT_WORDS)


def free_answer(clause: Clause) -> Intent | None:
    """A name or a text can be anything, so it is an answer only if no other frame reads it."""
    question = clause.context.dialogue.question
    if question is None or clause.has(Ask.MARK) or question.field in ("account", "to_account", "currency"):
        return None
    words = clause.trimmed(Pause, Talk.OKAY, Talk.FILLER, Noun.NAME, Do.RENAME, Do.SET, Link.TO, Link.FOR)
    if question.field == "people":
        names = [part.name for part in map(words.of, words.without(Link, Pause).runs())]
        return _filled(question.intent, {"people": tuple(filter(None, names))}) if names else None
    is_text = str in field_types(question.intent, question.field)
    return _filled(question.intent, {question.field: words.text}) if is_text and words else None


def _field_given(clause: Clause, asked: str) -> str:
    """It may be the neighbour of what was asked: a month for a turn, or the source for "to which account?"."""
    if asked == "turn" and clause.has(PERIOD) and not clause.has(ORDINAL):
        return "turn_month"
    is_the_source = asked == "to_account" and clause.has(Link.FROM) and not clause.via(Link.TO)
    return "account" if is_the_source else asked


def _along_with(clause: Clause, waiting: Intent) -> dict[str, Any]:
    """What else it says: "a bank account with 500", "340, yesterday, from the bank"."""
    said: dict[str, Any] = {"currency": clause.currency, "date": clause.date}
    if isinstance(waiting, OpenAccount):
        kind = Mention(clause.until(Noun.NAME)).stated_type
        said |= {"type": kind, "balance": balance(clause, kind or waiting.type)}
        said["name"] = given_name(clause) or (None if waiting.name else account_name(clause))
    elif clause.context.dialogue.question and clause.context.dialogue.question.field != "to_account":
        said["account"] = paid_with(clause) if getattr(waiting, "kind", None) != "transfer" else None
    if isinstance(waiting, CorrectEntry) and clause.has(CATEGORY):
        said |= {"note": note(clause), "category": category(clause)}
    if isinstance(waiting, SetBudget) and not waiting.category:
        said["category"] = clause.get(CATEGORY_NAME) or clause.get(CATEGORY)
    is_unnamed = not getattr(waiting, "note", "") or amends_the_thing(clause)
    if isinstance(waiting, RecordEntry) and clause.has(CATEGORY, INCOME) and is_unnamed:
        said |= {"note": note(clause), "category": category(clause, income=waiting.kind == "income")}
    return {field: value for field, value in said.items() if value is not None and field in type(waiting).model_fields}


def _filled(waiting: Intent, said: dict[str, Any]) -> Intent | None:
    try:
        return type(waiting).model_validate(dict(waiting) | said | {"answers": True})
    except ValidationError:  # Day 40 of the month is no answer.
        return None


def _of_a_receipt(clause: Clause, waiting: ConfirmReceipt) -> dict[str, Any]:
    """Its right total, or "save it"."""
    if clause.amount and clause.only(AMOUNT, Do.SET, Mod.MEANT, Metric.TOTAL):
        return {"entry": waiting.entry.model_copy(update={"amount": clause.amount}), "confirmed": True}
    is_told = clause.has(Do.RECORD, Do.KEEP) and clause.only(Do.RECORD, Do.KEEP)
    return {"confirmed": not clause.has(Talk.NO, Link.NOT)} if is_told else {}


def _creation(clause: Clause) -> Intent | None:
    """ "A bank account" says both what to create and of what type."""
    if clause.has(*ACCOUNT_WORDS):
        opened = OpenAccount()
        return _filled(opened, _along_with(clause, opened))
    what = "entry" if clause.has(Noun.SPENDING, Noun.INCOME) else read_field(clause, Create(), "what")
    return _filled(Create(), {"what": what}) if what and not clause.has(AMOUNT) else None
