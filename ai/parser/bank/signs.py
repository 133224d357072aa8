"""The kinds of wording and layout that banks use and people seldom do."""

import re

from ai.parser.bank.figures import Figures
from ai.parser.bank.moves import named_moves
from ai.parser.bank.numbers import read_digits
from ai.parser.readers.categories import categorise
from ai.parser.text.sentence import Sentence

# One sign can be a person's own turn of phrase. Two are a bank's.
SIGNS_NEEDED = 2
_LAYOUTS = {
    "labelled lines": re.compile(r"^[^\n:\d]{1,24}:.+\n[^\n:\d]{1,24}:", re.MULTILINE),
    "timestamp": re.compile(r"\d[-/]\d.{0,24}\d:\d\d|\d:\d\d.{0,16}\d[-/]\d|\d{4} \d\d:\d\d"),
    "printed amount": re.compile(r"(?<![A-Za-z])([A-Z]{2,3}|Rs\.?) ?[\d,]{1,15}\.\d\d|\d\.\d{2,3} ?[A-Z]{2,3}\b"),
    "masked number": re.compile(r"[*•X]{2}\d{2}"),
}
_LAYOUTS_NEEDED = 3
_SENDER = re.compile(r"[^\n:\d]{2,30}:\s")
_CODE_FIRST = re.compile(r"\b[A-Z]{2,3} ?\d")
_SHOUTED = re.compile(r"[A-Z]{4}")
_STATUS_SIGNS = {"done": "formula", "success": "formula", "declined": "declined"}
_OF_OFFERS_TOO = {"address", "footer", "notice", "printed amount", "sender"}
_OF_PEOPLE_TOO = {"formula", "digits", "printed amount", "labelled lines", "sender"}
_OF_TERMS = {"formula", "footer", "notice", "digits", "balance"}
_TO_A_CUSTOMER = {"address", "notice", "reference", "time label"}
_TO_A_CUSTOMER_IN_PAIRS = ({"footer", "digits"}, {"footer", "timestamp"}, {"masked number", "printed amount"})
_NUMBER_REACH = 3  # tokens
_LONG_NUMBER = 4  # digits


def read_signs(sentence: Sentence) -> set[str]:
    statuses = {span.value for span in sentence.find("bank_status")}
    signs = {span.value for span in sentence.find("bank_sign")}
    signs |= {sign for status, sign in _STATUS_SIGNS.items() if status in statuses}
    signs |= {"digits"} if read_digits(sentence) else set()
    signs |= {span.value for span in sentence.find("bank_before_number") if _has_a_long_number(sentence, span.end)}
    layouts = {name for name, layout in _LAYOUTS.items() if layout.search(sentence.raw)}
    layouts |= {"sender"} if _SENDER.match(sentence.raw) and any(sentence.find("currency")) else set()
    layouts |= {"time label"} if "timestamp" in layouts and any(sentence.find("bank_time")) else set()
    if not signs:
        # People write lists and times too, so layout alone counts only when there is much of it.
        layouts |= {"balance"} if layouts and _closes_with_a_balance(sentence) else set()
        return layouts if len(layouts) >= _LAYOUTS_NEEDED else signs
    return signs | layouts | _supporting(sentence, signs, statuses)


def is_a_record(sentence: Sentence, signs: set[str]) -> bool:
    """An offer names sums and moves too, but no account, time or balance, and nothing as done."""
    return bool(signs - _OF_OFFERS_TOO) or any(sentence.find("bank_past"))


def is_typed(sentence: Sentence, signs: set[str], figures: Figures) -> bool:
    """People print amounts and name cards too, but they begin with "paid", or with what it was for."""
    if not signs <= _OF_PEOPLE_TOO or signs >= {"digits", "labelled lines"} or _SHOUTED.search(sentence.raw):
        return False
    line = max((at for at in range(figures.amount.start) if sentence.text(at) == "\n"), default=0)
    says_what = categorise(sentence, line, figures.amount.start) or sentence.at(0, "did", ("paid", "bought"))
    is_formal = "out" in named_moves(sentence) or any(span.value == "done" for span in sentence.find("bank_status"))
    return sentence.raw[0].islower() or (bool(says_what) and not is_formal)


def tells_a_cards_terms(sentence: Sentence, signs: set[str]) -> bool:
    """People speak of statements and due days too, but to no customer, and a bank's notice prints its sums."""
    is_due = any(span.value == "due" for span in sentence.find("bank_status"))
    return is_due and signs <= _OF_TERMS and not any(sentence.find("currency"))


def is_to_a_customer(signs: set[str]) -> bool:
    return bool(signs & _TO_A_CUSTOMER) or any(signs >= pair for pair in _TO_A_CUSTOMER_IN_PAIRS)


def _supporting(sentence: Sentence, signs: set[str], statuses: set[str]) -> set[str]:
    """What people write as well, but not beside these other signs."""
    found = {
        "notice": "notice" in statuses or (bool(statuses & {"due", "prospect"}) and signs != {"formula"}),
        "printed amount": "address" in signs and _CODE_FIRST.search(sentence.raw),
        "balance": bool(signs & {"formula", "digits", "address"}) and _closes_with_a_balance(sentence),
    }
    return {sign for sign, is_there in found.items() if is_there}


def _has_a_long_number(sentence: Sentence, start: int) -> bool:
    following = (sentence.text(start + step) for step in range(_NUMBER_REACH))
    return any(text.isdigit() and len(text) >= _LONG_NUMBER for text in following)


def _closes_with_a_balance(sentence: Sentence) -> bool:
    numbers = [at for at, token in enumerate(sentence.tokens) if token.kind == "digits"]
    labels = (label.start for label in sentence.find("bank_figure") if label.value == "balance")
    return bool(numbers) and any(numbers[0] < at < numbers[-1] for at in labels)
