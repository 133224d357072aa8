"""Numbers in digits: their separators, and the digits that are no number."""

import re
from decimal import Decimal

from ai.parser.text.lexicon import Span
from ai.parser.text.sentence import Sentence
from storage.money import decimals

_SEPARATORS = {".": ".", "٫": ".", ",": ",", "٬": ",", "'": ",", ":": ":", "/": "/", "\\": "/", "-": "-"}
_PLAIN = re.compile(r"(0|[1-9]\d{0,19})?(?:[.,](\d{1,8}))?")
_GROUPED = re.compile(r"([1-9]\d{0,2}([.,])(?:\d{2,3}\2){0,5}\d{3})(?:(?!\2)[.,](\d{1,3}))?")
_GROUP = re.compile(r"\d{3}([.,]\d\d)?")
_ARABIZI_LETTERS = frozenset("23456789")
_MOST_GROUPS = 5
_LARGEST_PARTY = 12
# Where people write "2 500", as in French.
_SPACED_CURRENCIES = ("MAD", "DZD", "TND", "EUR")


def is_digits(sentence: Sentence, index: int) -> bool:
    return 0 <= index < len(sentence.tokens) and sentence.tokens[index].kind == "digits"


def is_attached(sentence: Sentence, index: int) -> bool:
    return 0 <= index < len(sentence.tokens) and sentence.tokens[index].attached


def is_latin(sentence: Sentence, index: int) -> bool:
    return 0 <= index < len(sentence.tokens) and sentence.tokens[index].kind == "latin"


def read_run(sentence: Sentence, index: int) -> Span[str] | None:
    """Digits and the separators between them, from their very start: "1,250.50", "7:30", "5/3", ".08"."""
    end = index + 1 if is_digits(sentence, index) else index + 2 if _is_leading_point(sentence, index) else None
    if end is None or _links(sentence, index - 1):
        return None
    while _links(sentence, end):
        end += 2
    return Span(index, end, "".join(_SEPARATORS.get(token.text, token.text) for token in sentence.tokens[index:end]))


def read_digits(sentence: Sentence, index: int, currency: str | None = None) -> Span[Decimal] | None:
    """`currency` says what "2.750" is. With none, it is a decimal."""
    run = read_run(sentence, index)
    if run is None or _is_arabizi(sentence, run) or _is_half_masked(sentence, run):
        return None
    run = _with_spaced_groups(sentence, run, currency)
    value = _value(run.value, currency)
    return None if value is None else Span(index, run.end, value)


def _links(sentence: Sentence, index: int) -> bool:
    if sentence.text(index) not in _SEPARATORS:
        return False
    between_digits = is_digits(sentence, index - 1) and is_digits(sentence, index + 1)
    return between_digits and is_attached(sentence, index) and is_attached(sentence, index + 1)


def _is_leading_point(sentence: Sentence, index: int) -> bool:
    """The point of ".08" and "$.50", but not that of "Rs.50" or "taxi...50"."""
    if _SEPARATORS.get(sentence.text(index)) != ".":
        return False
    is_free = not is_attached(sentence, index) or sentence.text(index - 1) in "$€£"
    return is_free and is_digits(sentence, index + 1) and is_attached(sentence, index + 1)


def _is_arabizi(sentence: Sentence, run: Span[str]) -> bool:
    """Whether the digits are letters of a word, as in "2ahwa" and "embare7", unlike "2k", "usd5" and "taxi50"."""
    before = is_attached(sentence, run.start) and is_latin(sentence, run.start - 1)
    after = is_attached(sentence, run.end) and is_latin(sentence, run.end)
    if after and is_digits(sentence, run.end + 1) and is_attached(sentence, run.end + 1):  # "1e5", "3a7"
        return not _is_unit(sentence, run.end)
    if run.value not in _ARABIZI_LETTERS:
        return before and after and not _is_unit(sentence, run.end) and not _is_unit(sentence, run.start - 1)
    if before and after:
        return not sentence.at(run.end, "currency") or len(sentence.text(run.end)) < 3
    return (before and not _is_unit(sentence, run.start - 1)) or (after and not _is_unit(sentence, run.end))


def _is_half_masked(sentence: Sentence, run: Span[str]) -> bool:
    """The first digits of an account's number: "1000***62"."""
    return all(sentence.text(at) == "*" and is_attached(sentence, at) for at in (run.end, run.end + 1))


def _is_unit(sentence: Sentence, index: int) -> bool:
    """Whether this word is one that people write against a number."""
    is_code = len(word := sentence.cut(index, index + 1)) == 3 and word.isupper()
    tags = ("currency", "coin", "scale", "measure")
    return (
        is_code or any(sentence.at(index, tag) for tag in tags) or bool(sentence.at(index, "number_part", ("price",)))
    )


def _with_spaced_groups(sentence: Sentence, run: Span[str], currency: str | None) -> Span[str]:
    """Takes in the groups of "40 000" and "1 234 567". "92 300" may be two numbers, so it needs more of a sign."""
    groups = _groups_after(sentence, run.end) if run.value.isdecimal() and len(run.value) <= 3 else []
    if not groups:
        return run
    is_unbreakable = sentence.raw[sentence.tokens[run.end].start - 1] in "\u00a0\u202f\u2009"
    cannot_part = is_unbreakable or any(group.value[0] == "0" or "," in group.value for group in groups)
    may_count_people = is_latin(sentence, run.start - 1) and int(run.value) <= _LARGEST_PARTY  # "dinner for 2 850"
    is_led = sentence.at(run.start - 1, "number_part", ("paid",) if may_count_people else ("paid", "price"))
    named = sentence.at(groups[-1].end, "currency")
    is_custom = currency in _SPACED_CURRENCIES or (named and named.value.startswith(_SPACED_CURRENCIES))
    is_likely = len(run.value) < 3 and (len(groups) > 1 or is_led or is_custom)
    if not (cannot_part or is_likely):
        return run
    return Span(run.start, groups[-1].end, run.value + "".join(group.value for group in groups))


def _groups_after(sentence: Sentence, index: int) -> list[Span[str]]:
    groups: list[Span[str]] = []
    while len(groups) < _MOST_GROUPS and (group := read_run(sentence, index)) and _GROUP.fullmatch(group.value):
        if sentence.at(group.end, "measure"):
            break
        groups.append(group)
        index = group.end
        if not group.value.isdecimal():
            break
    return groups


def _value(text: str, currency: str | None) -> Decimal | None:
    plain, grouped = _PLAIN.fullmatch(text), _GROUPED.fullmatch(text)
    if grouped and (not plain or _marks_thousands(text, currency)):
        whole, fraction = grouped[1].replace(grouped[2], ""), grouped[3]
    elif plain:
        whole, fraction = plain[1] or "0", plain[2]
    else:
        return None
    return Decimal(f"{whole}.{fraction}" if fraction else whole)


def _marks_thousands(text: str, currency: str | None) -> bool:
    """For one separator before three digits. Tunisians write a decimal comma, and Iraqis have no use for fils."""
    if "," in text:
        return currency != "TND"
    # "12.345" pounds is more likely a slip than twelve thousand: as a decimal it is refused, and asked about.
    return currency is not None and (decimals(currency) < 3 or currency == "IQD") and text.endswith("0")
