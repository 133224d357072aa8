"""Messages that tell of no money moved: codes, declines, adverts and notices."""

import re
from itertools import chain

from ai.masking import MASK
from ai.parser.bank.days import names_a_coming_day
from ai.parser.bank.figures import Figures
from ai.parser.bank.moves import DIRECTIONS, named_moves
from ai.parser.bank.parties import footer_start, read_party
from ai.parser.text.lexicon import Span
from ai.parser.text.sentence import Sentence
from storage.calendar import Calendar

_MASKED_CODE = re.compile(rf"{MASK}{{3}}(?![{MASK}\s.-]{{0,30}}\d{{4}})")
_OF_A_CODE = ("secret_purpose", "secret_warning")
_FULL_STOP = re.compile(r"\n|[.!]\s")


def is_code(sentence: Sentence, *, is_official: bool) -> bool:
    names = [name for name in sentence.find("secret") if name.value != "harmless"]
    if not names:
        return bool(_MASKED_CODE.search(sentence.raw)) and any(chain(*map(sentence.find, _OF_A_CODE)))
    hints = is_official + any(sentence.find("secret_warning")) + any(name.value == "one_time" for name in names)
    if _MASKED_CODE.search(sentence.raw):
        return hints > 0
    # A payment's message may close by warning against sharing codes.
    return hints > 1 and not any(sentence.at(at, "bank_move") for at in range(names[0].start))


def is_advert(sentence: Sentence) -> bool:
    """A shop or a phone company speaks to its customer of a sum, and does not say that it was paid."""
    if not any(sentence.find("advert")):
        return False
    return not _first(sentence, "done", "success") and any(token.kind == "digits" for token in sentence.tokens)


def is_an_instalment_plan(sentence: Sentence, signs: set[str]) -> bool:
    """A lender tells its customer how a price is divided, and not that an instalment was taken."""
    is_to_a_customer = "address" in signs or any(span.value == "told" for span in sentence.find("bank_plan"))
    is_a_plan = any(sentence.find("bank_plan")) and "out" not in named_moves(sentence)
    return is_to_a_customer and is_a_plan and any(sentence.find("currency"))


def is_declined(sentence: Sentence) -> bool:
    """Unless the sum was taken and has been given back."""
    declines = [span for span in sentence.find("bank_status") if span.value == "declined"]
    if (regret := _first(sentence, "regret")) and not _is_told_before(sentence, regret):
        declines.append(regret)
    is_over = _first(sentence, "done") or (any(sentence.find("bank_past")) and not _first(sentence, "prospect"))
    is_returned = is_over and "refund" in named_moves(sentence)
    return not is_returned and any(not _is_supposed(sentence, span) for span in declines)


def is_notice(sentence: Sentence, figures: Figures, calendar: Calendar) -> bool:
    """An offer, a request or a reminder, unless it only trails the report of a payment."""
    status = _first(sentence, "done", "notice", "prospect") or _first(sentence, "due", "act")
    if status is None or status.value == "done":
        return status is None and _is_yet_to_come(sentence, figures, calendar)
    amount = figures.amount.start
    balance = figures.balance.start if figures.balance else 0
    if amount < balance < status.start:
        return False
    # "Has been approved" is of a payment if it leaves a balance, is at a shop, or goes on with "and debited".
    if status.value == "act" and (
        amount < balance or read_party(sentence, ("shop",)) or _is_past_after(sentence, status)
    ):
        return False
    return status.value == "notice" or not _trails_a_report(sentence, amount, status)


def _is_yet_to_come(sentence: Sentence, figures: Figures, calendar: Calendar) -> bool:
    is_over = figures.balance or any(sentence.find("bank_past"))
    is_asked = (opening := _first(sentence, "opening")) is not None and opening.start < figures.amount.start
    return not is_over and (is_asked or names_a_coming_day(sentence, calendar))


def _trails_a_report(sentence: Sentence, amount: int, status: Span[str]) -> bool:
    is_reported = any(span.value in DIRECTIONS and span.end <= status.start for span in sentence.find("bank_move"))
    return is_reported and bool(_FULL_STOP.search(sentence.cut(amount, status.end)))


def _is_past_after(sentence: Sentence, status: Span[str]) -> bool:
    verbs = (verb for verb in sentence.find("bank_past") if verb.start >= status.end)
    return any(not _FULL_STOP.search(sentence.cut(status.start, verb.end)) for verb in verbs)


def _is_told_before(sentence: Sentence, status: Span[str]) -> bool:
    """Whether it only explains a move, or stands in the small print."""
    told = (_first(sentence, "done"), *sentence.find("bank_past"), *sentence.find("bank_condition"))
    return status.start >= footer_start(sentence) or any(span and span.end <= status.start for span in told)


def _is_supposed(sentence: Sentence, status: Span[str]) -> bool:
    """As in "if not approved by you, call us"."""
    return any(word.end == status.start for word in sentence.find("bank_condition"))


def _first(sentence: Sentence, *statuses: str) -> Span[str] | None:
    return next((span for span in sentence.find("bank_status") if span.value in statuses), None)
