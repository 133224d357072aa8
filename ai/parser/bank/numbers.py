"""The number of the user's card or account, of which a message shows the last digits."""

import re

from ai.parser.readers.digits import is_attached, is_digits
from ai.parser.text.sentence import Sentence
from ai.parser.text.tokens import Token
from locales.folding import fold

_REFERENCE = re.compile(r"[\s:#.]*(?:[^\W\d]{2,6}[\s:#.]+)?((?=(?:[A-Za-z-]*\d){5})[A-Za-z\d-]+)")
_MASKS = frozenset("*•#x")


def read_digits(sentence: Sentence) -> str | None:
    """The last digits of the user's card or account."""
    number = account_number(sentence)
    return number.text[-4:] if number else None


def read_reference(sentence: Sentence) -> str | None:
    """The bank's own number for the payment."""
    labels = (span for tag in ("bank_sign", "bank_before_number") for span in sentence.find(tag))
    ends = (sentence.tokens[label.end - 1].end for label in labels if label.value == "reference")
    return next((fold(found[1]) for end in ends if (found := _REFERENCE.match(sentence.raw, end))), None)


def account_number(sentence: Sentence) -> Token | None:
    """The first that is called "your", else the first."""
    yours = {span.end for span in sentence.find("bank_sign") if span.value == "address"}
    for label in sorted(sentence.find("bank_numbered"), key=lambda label: label.end not in yours):
        at = label.end
        while at < label.end + 20 and (filler := _past_filler(sentence, at)) > at:
            at = filler
        if digits := _last_digits(sentence, at):
            return digits
    starred = (at for at in range(len(sentence)) if sentence.text(at - 1) == sentence.text(at - 2) == "*")
    # "4471;mada" has its label after it.
    before = (label.start - 2 for label in sentence.find("bank_numbered") if sentence.text(label.start - 1) == ";")
    return next(filter(None, (_last_digits(sentence, at) for at in (*starred, *before))), None)


def is_mask(sentence: Sentence, at: int) -> bool:
    return bool(sentence.text(at)) and _MASKS.issuperset(sentence.text(at))


def _past_filler(sentence: Sentence, at: int) -> int:
    if word := sentence.at(at, "bank_numbering") or sentence.at(at, "bank_numbered"):
        return word.end
    return at + (is_mask(sentence, at) or sentence.text(at) in (":", ".", "(", "-", "/"))


def _last_digits(sentence: Sentence, start: int) -> Token | None:
    """Of a number that may be masked in its middle. Plain digits straight after "card" may be an amount."""
    if not sentence.text(start).isdecimal():
        return None
    end = start + 1
    while (sentence.text(end).isdigit() or is_mask(sentence, end)) and sentence.tokens[end].attached:
        end += 1
    is_amount = sentence.at(end, "currency") and not sentence.text(end + 1).isdigit()
    is_decimal = sentence.text(end) in (".", ",") and is_digits(sentence, end + 1) and is_attached(sentence, end + 1)
    last = next(token for token in reversed(sentence.tokens[start:end]) if token.kind == "digits")
    return last if len(last.text) >= 3 and not is_amount and not is_decimal else None
