"""The shop or the person on the other side."""

import re
from collections.abc import Sequence

from ai.parser.bank.numbers import is_mask
from ai.parser.readers.categories import categorise
from ai.parser.text.lexicon import Span
from ai.parser.text.sentence import Sentence

_LONGEST_NAME = 12  # tokens
_PHONE = re.compile(r"0\d{9,13}")
_IBAN = re.compile(r"[A-Z]{2}\d\d[A-Z\d*]{8}")
_WIDE_GAP = 2  # spaces: card networks pad a shop's name before its city
_WORDING = ("bank_sign", "bank_status", "bank_figure", "bank_party", "bank_name_end")


def read_party(sentence: Sentence, labels: Sequence[str]) -> Span[str] | None:
    """The name after the first of these kinds of label that has one."""
    found = list(sentence.find("bank_party"))
    footer = footer_start(sentence)
    starts = (label.end for kind in labels for label in found if label.value == kind and label.start < footer)
    return next(filter(None, (_name(sentence, _past_marks(sentence, start)) for start in starts)), None)


def read_unlabelled_party(sentence: Sentence, *, is_shop: bool) -> Span[str] | None:
    """A line that is only a name in capitals, else a shop that is known by its name."""
    places = range(footer_start(sentence))
    lines = filter(None, (_name(sentence, at + 1) for at in places if sentence.text(at) == "\n"))
    if line := next((name for name in lines if name.value.isupper()), None):
        return line
    names = filter(None, (_name(sentence, at) for at in places if is_shop and _may_open_a_name(sentence, at)))
    return next((name for name in names if categorise(sentence, name.start, name.end)), None)


def _may_open_a_name(sentence: Sentence, at: int) -> bool:
    is_wording = any(sentence.at(at, tag) for tag in ("bank_move", "bank_account", "currency"))
    return sentence.cut(at, at + 1)[0].isupper() and not is_wording


def footer_start(sentence: Sentence) -> int:
    closings = (span.start for span in sentence.find("bank_sign") if span.value == "footer" and span.start > 0)
    return next(closings, len(sentence))


def _past_marks(sentence: Sentence, start: int) -> int:
    """Skips a colon, and a masked number that stands before the name."""
    at = start + (sentence.text(start) == ":")
    end = at
    while end < at + 20 and (is_mask(sentence, end) or sentence.text(end).isdigit()):
        end += 1
    return end + 1 if sentence.text(end) == ";" else at


def _name(sentence: Sentence, start: int) -> Span[str] | None:
    if _PHONE.fullmatch(sentence.text(start)):
        return Span(start, start + 1, sentence.cut(start, start + 1))
    end = start
    while end < min(len(sentence), start + _LONGEST_NAME) and not _ends_name(sentence, start, end):
        end += 1
    if sentence.text(end) == ":" and sentence.tokens[end].attached:
        return None
    while end > start and sentence.tokens[end - 1].kind == "sign":
        end -= 1
    words = [at for at in range(start, end) if sentence.text(at).isalpha() and not is_mask(sentence, at)]
    is_name = words and words[0] <= start + 2 and len(sentence.text(words[0])) + len(words) > 2
    return Span(start, end, sentence.cut(start, end)) if is_name else None


def _ends_name(sentence: Sentence, start: int, at: int) -> bool:
    token = sentence.tokens[at]
    if token.kind == "sign":
        is_within = at + 1 < len(sentence) and sentence.tokens[at + 1].attached  # "NOON.COM"
        return token.text in "\n,;:(!×" or (token.text in ".-" and not is_within) or _is_wording(sentence, start, at)
    if at > start and token.start - sentence.tokens[at - 1].end >= _WIDE_GAP:
        return True
    if token.kind == "digits":
        return not token.attached and (len(token.text) > 1 or sentence.text(at + 1) in (":", "/", ".", ","))
    is_a_number = token.kind == "latin" and bool(_IBAN.match(sentence.raw, token.start))
    changes_script = token.kind == "arabic" and sentence.tokens[start].kind == "latin"
    opens_an_amount = bool(sentence.at(at, "currency")) and sentence.text(at + 1).isdigit()
    return is_a_number or changes_script or opens_an_amount or _is_wording(sentence, start, at)


def _is_wording(sentence: Sentence, start: int, at: int) -> bool:
    if at == start:
        return any(sentence.at(at, tag) for tag in (*_WORDING, "bank_numbered", "month"))
    # Shops are printed in capitals and the bank's own words are not, so "GAMES ON DEMAND" is one name.
    is_shouted = sentence.cut(at, at + 1).isupper() and not sentence.raw.isupper()
    return not is_shouted and any(sentence.at(at, tag) for tag in _WORDING)
