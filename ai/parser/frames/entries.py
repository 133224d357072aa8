"""Money spent, received or refunded."""

from datetime import date
from decimal import Decimal

from ai.intents.debts import RecordDebt, SplitBill
from ai.intents.entries import CorrectEntry, Kind, RecordEntry
from ai.intents.talk import NotUnderstood
from ai.parser.clause import Clause
from ai.parser.cues import (
    AMOUNT,
    CATEGORY,
    COUNT,
    DATE,
    INCOME,
    NUMBER,
    ORDINAL,
    PAST,
    PERIOD,
    UNKNOWN,
    Ask,
    Did,
    Do,
    Doubt,
    Figure,
    Link,
    Mod,
    Noun,
    Ref,
    Who,
)
from ai.parser.grammar.days import entry_day
from ai.parser.grammar.doers import is_someone_elses, subject
from ai.parser.grammar.doubts import doubt
from ai.parser.grammar.evidence import is_airtime, is_an_entry
from ai.parser.grammar.kinds import (
    charged_account,
    entry_kind,
    is_charged_for_a_service,
    is_paid_as_wages,
    is_paid_by_a_client,
)
from ai.parser.grammar.mentions import ACCOUNT_WORDS, card_digits, paid_with
from ai.parser.grammar.notes import category, note
from ai.parser.grammar.prices import total
from ai.parser.grammar.stories import punchline
from ai.parser.grammar.targets import recent
from storage.records import Entry

_SPENDING = (Did.PAID, Did.BOUGHT, Did.WENT, Did.GAVE)
_EARNING = (Did.EARNED, Did.RECEIVED, Did.SOLD)


def entry(clause: Clause, *, listed: bool = False) -> RecordEntry | NotUnderstood | None:
    if _is_in_doubt(clause) or not is_an_entry(clause, listed=listed) or (kind := entry_kind(clause)) is None:
        return None
    return refusal(clause) or RecordEntry(
        kind=kind,
        amount=total(clause) or (_paid_for(clause) if kind == "refund" else None),
        currency=clause.currency if clause.has(AMOUNT) else None,
        category=category(clause, income=kind == "income") or _implied_category(clause, kind),
        date=entry_day(clause) or _day_of_the_last(clause),
        account=paid_with(clause) or charged_account(clause),
        note=note(clause),
        digits=clause.sentence.text(digits.start) if (digits := card_digits(clause)) else None,
    )


def entry_after_a_story(clause: Clause) -> RecordEntry | NotUnderstood | None:
    """The story's own doubts, questions and people do not bear on it."""
    return entry(told) if (told := punchline(clause)) else None


def repetition(clause: Clause) -> RecordEntry | NotUnderstood | None:
    """The last entry once more: "same again", "كمان 20", "the same yesterday"."""
    if not (clause.has(Ref.SAME, Ref.AGAIN, Mod.BACK) or clause.head.opens_a_piece):
        return None
    if any(word.has(AMOUNT) for word in clause.message[: clause.words[-1].index] if word not in clause.words):
        return None  # It goes on from this message, not from the last.
    named = recent(clause.of(clause.all(CATEGORY, INCOME)))
    last = named or next(
        iter(clause.context.about or clause.context.dialogue.entries[-1:] or clause.context.dialogue.focus[-1:]), None
    )
    if last is None or last.kind not in ("expense", "income"):
        return None
    if not _asks_for_another(clause, last) or not _names_nothing_else(clause, last) or doubt(clause.without(Noun.RATE)):
        return None
    currency = clause.currency or last.amount.currency
    accounts = [
        held.name for held in clause.context.accounts if held.id == last.account_id and held.currency == currency
    ]
    return refusal(clause) or RecordEntry(
        kind="income" if last.kind == "income" else "expense",
        amount=clause.amount or last.amount.amount,
        currency=currency,
        category=last.category,
        date=None if clause.date == last.date else clause.date,  # "same as yesterday"
        account=paid_with(clause) or next(iter(accounts), None),
        note=last.note,
    )


def taken_back(clause: Clause) -> RecordEntry | None:
    """A refund of what was just bought: "returned them", "رجعتها", "رجعولي 800 بس"."""
    last, context = clause.context.dialogue.last, clause.context
    if not (isinstance(last, RecordEntry) and last.kind == "expense" and last.amount) or context.about or context.debts:
        return None
    is_returned = clause.has(Did.RETURNED) and clause.has(Ref.IT) and not clause.has(Did.WENT, Link.BY)
    is_repaid = clause.has(Did.RETURNED_TO_ME, Did.REFUNDED) and 0 < (clause.amount or 0) <= last.amount
    if not (is_returned or is_repaid) or not clause.only(Did, AMOUNT, Mod.BACK) or clause.has(Ask, Mod.WAS):
        return None
    refund = {"kind": "refund", "amount": clause.amount or last.amount, "date": None, "fingerprint": None}
    return last.model_copy(update=refund) if last.category not in ("transport", None) else None


def refusal(clause: Clause) -> NotUnderstood | None:
    """What no entry can have."""
    if clause.has(AMOUNT) and not clause.amount:
        return NotUnderstood(reason="zero", near="entry")
    if any(word[DATE] is None for word in clause.all(DATE)):
        return NotUnderstood(reason="bad_date", near="entry")
    return None


def _is_in_doubt(clause: Clause) -> bool:
    told = clause.without(Noun.RATE) if total(clause) != clause.amount else clause  # "30 لتر سعر اللتر 19"
    if is_paid_by_a_client(clause) or is_paid_as_wages(clause) or is_charged_for_a_service(clause):
        return doubt(told.without(Doubt.SOMEONE_ELSE)) is not None
    return doubt(told) is not None or is_someone_elses(clause) or _goes_on_about_them(clause)


def _goes_on_about_them(clause: Clause) -> bool:
    """An "and another 90 on her shoes" after someone else's spending."""
    is_a_sequel = clause.message[0].opens_a_piece and not any(word.has(Did, Ref.ME, Do) for word in clause.message)
    is_in_the_books = isinstance(clause.context.dialogue.last, RecordEntry | RecordDebt | SplitBill)
    return is_a_sequel and clause.has(Ref.THEM, Ref.IT) and not is_in_the_books and is_someone_elses(clause.previous())


def _day_of_the_last(clause: Clause) -> date | None:
    """For "the same day", or a message that only adds "and chicken 250" to a day that was just named."""
    last = clause.context.dialogue.last
    if not isinstance(last, RecordEntry | CorrectEntry) or getattr(last, "fingerprint", None) or clause.context.edited:
        return None
    is_dated_or_done = any(word.has(Did, DATE, PERIOD) and not word.has(CATEGORY) for word in clause.message)
    is_added = clause.message[0].opens_a_piece and not is_dated_or_done
    return last.date if is_added or any(clause.sentence.find("same_day")) else None


def _paid_for(clause: Clause) -> Decimal | None:
    """What goods that went back had cost, if they were bought a moment ago."""
    bought = recent(clause.of(clause.all(CATEGORY))) if clause.has(Did.RETURNED) else None
    is_whole = bought and bought.kind == "expense" and bought.amount.currency == clause.context.book.currency
    return bought.amount.amount if bought and is_whole and not clause.has(Mod.PART, COUNT, NUMBER) else None


def _asks_for_another(clause: Clause, last: Entry) -> bool:
    if clause.has(Ref.SAME):
        return True
    if clause.has(AMOUNT):
        is_the_way_back = clause.has(Mod.BACK) and last.category == "transport" and not clause.has(Did.GOT)
        return clause.has(Ref.AGAIN) or clause.head.has(Link.AND) or clause.head.prefix == "و" or is_the_way_back
    # Alone, "more" and "التاني" are about a list.
    is_of_a_list = clause.has(ORDINAL, Do.MORE) and not clause.has(Did, Do.RECORD, Do.ADD, Ref.IT, CATEGORY)
    return clause.has(Ref.AGAIN) and not is_of_a_list


def _names_nothing_else(clause: Clause, last: Entry) -> bool:
    """It may name the same thing again, if it gives no new amount."""
    is_another_thing = clause.words[-1].has(Ref.AGAIN) and not clause.has(Ref.SAME) and not recent(clause)  # "eggs too"
    alike = [word for word in clause if last.category in word.marks.values()]
    same = [] if clause.has(AMOUNT) or is_another_thing else alike
    rest = clause.of(word for word in clause if word not in same)
    is_alike = clause.has(Ref.SAME) or (clause.has(Mod.BACK) and clause.amount == last.amount.amount)
    if is_alike and clause.strays < 2 + clause.has(Ref.AGAIN, Did, PAST):
        rest = rest.without(UNKNOWN, Noun.RATE, Figure, Do.SHOW if clause.has(Ref.AGAIN) else Figure)
    if clause.has(Ref.SAME, Ref.AGAIN):
        rest = rest.of(word for word in rest if not (word.has(Who) and word.follows(Link.TO, Link.FOR)))
    if clause.has(Ref.SAME) and not clause.has(AMOUNT) and last.category == "transport":  # "ditto for the trip home"
        rest = rest.until(Link.FOR, Link.TO)
    # A verb may name its own thing: "عبيت بنزين".
    is_another_deed = any(word.has(Did) and word[CATEGORY] != last.category for word in clause.all(CATEGORY))
    if is_another_deed or clause.via(Link.AS).date not in (None, last.date):
        return False
    verbs = _EARNING if last.kind == "income" else _SPENDING
    around = (Did.GOT, Do.RECORD, Do.ADD, Do.CREATE, Mod.BACK, Noun.AMOUNT, Noun.SOMETHING, Noun.ENTRY, Noun.SPENDING)
    return rest.only(NUMBER, ORDINAL, DATE, *verbs, *around, *ACCOUNT_WORDS)


def _implied_category(clause: Clause, kind: Kind) -> str | None:
    if kind == "refund":
        bought = recent(clause.of(clause.all(AMOUNT)))
        return bought.category if bought and bought.kind == "expense" else None
    if kind != "income":
        return "bills" if is_airtime(clause) else None
    if clause.has(Did.SOLD) or is_paid_by_a_client(clause):
        return "business"
    if any(clause.sentence.find("wage_verb")) and clause.only(Did, AMOUNT, DATE, PERIOD, *ACCOUNT_WORDS):
        return "salary"
    giver = subject(clause) or clause.via(Link.FROM).first(Who)
    if giver and giver.has(Who):
        return "gifts" if giver.has(Who.RELATIVE) else None
    tells_of_work = clause.has(CATEGORY, PAST) or clause.strays > 1
    return "business" if tells_of_work else None
