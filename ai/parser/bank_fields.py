"""The parts of a bank's message: its figures, the day, the other party and the account's last digits."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date, timedelta

from ai.parser.amounts import Quantity, read_amounts
from ai.parser.dates import read_dates
from ai.parser.lexicon import Span
from ai.parser.sentence import Sentence
from ai.parser.tokens import Token
from locales.folding import fold
from storage.calendar import Calendar

_LABEL_REACH = 5  # tokens between a label and its figure
_LONGEST_NAME = 12  # tokens
_RECENT = timedelta(31)
_MASKS = frozenset("*•#x")
_DATE = re.compile(
    r"(?<![\d*])(?<!\d[.,:/-])(?:(\d{1,4})([-/.\\])(\d\d?)\2(\d{1,4})|(\d\d)[-/](\d\d))(?![\d*]|[.,/]\d)"
)
_PHONE = re.compile(r"0\d{9,13}")
_WIDE_GAP = 2  # spaces: card networks pad a shop's name before its city


def read_figures(sentence: Sentence, home_currency: str) -> tuple[Span[Quantity] | None, int | None]:
    """The amount that moved, and where the balance stands. A fee is the amount only if nothing else is."""
    figures = list(_labelled_figures(sentence, home_currency))
    roles = ("amount", ""), ("fee",)
    moved = (figure for role in roles for label, figure in figures if label in role and figure.value.value > 0)
    return next(moved, None), next((figure.start for label, figure in figures if label == "balance"), None)


def _labelled_figures(sentence: Sentence, home_currency: str) -> Iterator[tuple[str, Span[Quantity]]]:
    """Each number that has a currency, or that follows a word for an amount or a move."""
    labels = {span.end: span.value for span in sentence.find("bank_figure")}
    leads = labels.keys() | {span.end for span in sentence.find("bank_move") if span.value in ("in", "out")}
    reached = 0
    for figure in read_amounts(_without_account_number(sentence), home_currency):
        is_led = figure.start - (sentence.text(figure.start - 1) == ":") in leads and sentence.text(figure.end) != "%"
        if not figure.value.spelled and (figure.value.money or is_led):
            yield _label_before(sentence, labels, reached, figure.start), figure
            reached = figure.end


def _without_account_number(sentence: Sentence) -> Sentence:
    """The same tokens, but that "card 4321 AED 50" cannot be read as 4321 dirhams."""
    if (number := _account_number(sentence)) is None:
        return sentence
    return Sentence(f"{sentence.raw[: number.start]}#{sentence.raw[number.end :]}")


def _label_before(sentence: Sentence, labels: dict[int, str], reached: int, start: int) -> str:
    start -= sentence.text(start - 1) == "\n" and sentence.text(start - 2) == ":"
    for end in range(start, max(reached, start - 2 * _LABEL_REACH), -1):
        if end in labels:
            return labels[end] if labels[end] == "balance" or start - end <= _LABEL_REACH else ""
        if sentence.text(end - 1) == "\n" or sentence.at(end - 1, "bank_move"):
            break
    return ""


def read_day(sentence: Sentence, calendar: Calendar) -> date | None:
    """Banks order a date's parts in every way. A recent reading is taken, else the most usual that is possible."""
    if match := _DATE.search(fold(sentence.raw)):
        past = [day for day in _readings(match, calendar.today) if day <= calendar.today]
        if past:
            return max(past) if calendar.today - max(past) <= _RECENT else past[0]
    named = (
        span.value
        for span in read_dates(sentence, calendar)
        if any(sentence.at(at, "month") for at in range(span.start, span.end))
    )
    return next((day for day in named if day and day <= calendar.today), None)


def _readings(match: re.Match[str], today: date) -> Iterator[date]:
    if match[1]:
        first, middle, last = match.group(1, 3, 4)
        orders = [(last, middle, first), (first, middle, last), (last, first, middle)]
    else:
        first, last = match.group(5, 6)
        years = str(today.year), str(today.year - 1)
        orders = [(year, month, day) for year in years for month, day in ((last, first), (first, last))]
    for year, month, day in orders:
        if len(year) == 2 or (len(year) == 4 and year.startswith("20")):
            with suppress(ValueError):
                yield date(2000 + int(year[-2:]), int(month), int(day))


def read_digits(sentence: Sentence) -> str | None:
    """The last digits of the user's card or account."""
    number = _account_number(sentence)
    return number.text[-4:] if number else None


def _account_number(sentence: Sentence) -> Token | None:
    """The first that is called "your", else the first."""
    yours = {span.end for span in sentence.find("bank_sign") if span.value == "address"}
    for label in sorted(sentence.find("bank_numbered"), key=lambda label: label.end not in yours):
        at = label.end
        while at < label.end + 20 and (filler := _past_filler(sentence, at)) > at:
            at = filler
        if digits := _last_digits(sentence, at):
            return digits
    starred = (at for at in range(len(sentence)) if sentence.text(at - 1) == sentence.text(at - 2) == "*")
    return next(filter(None, (_last_digits(sentence, at) for at in starred)), None)


def _past_filler(sentence: Sentence, at: int) -> int:
    if word := sentence.at(at, "bank_numbering") or sentence.at(at, "bank_numbered"):
        return word.end
    return at + (_is_mask(sentence, at) or sentence.text(at) in (":", ".", "(", "-", "/"))


def _is_mask(sentence: Sentence, at: int) -> bool:
    return bool(sentence.text(at)) and _MASKS.issuperset(sentence.text(at))


def _last_digits(sentence: Sentence, start: int) -> Token | None:
    """Of a number that may be masked in its middle. Plain digits straight after "card" may be an amount."""
    if not sentence.text(start).isdecimal():
        return None
    end = start + 1
    while (sentence.text(end).isdigit() or _is_mask(sentence, end)) and sentence.tokens[end].attached:
        end += 1
    is_amount = sentence.at(end, "currency") and not sentence.text(end + 1).isdigit()
    is_decimal = sentence.text(end) in (".", ",") and sentence.text(end + 1).isdigit()
    last = next(token for token in reversed(sentence.tokens[start:end]) if token.kind == "digits")
    return last if len(last.text) >= 3 and not is_amount and not is_decimal else None


def read_party(sentence: Sentence, labels: Sequence[str]) -> Span[str] | None:
    """The name after the first of these kinds of label that has one."""
    found = list(sentence.find("bank_party"))
    footer = _footer(sentence)
    starts = (label.end for kind in labels for label in found if label.value == kind and label.start < footer)
    return next(filter(None, (_name(sentence, _past_marks(sentence, start)) for start in starts)), None)


def read_unlabelled_party(sentence: Sentence) -> Span[str] | None:
    """A line that is only a name."""
    starts = (at + 1 for at in range(_footer(sentence)) if sentence.text(at) == "\n")
    names = filter(None, (_name(sentence, start) for start in starts))
    return next((name for name in names if name.value.isupper()), None)


def _footer(sentence: Sentence) -> int:
    closings = (span.start for span in sentence.find("bank_sign") if span.value == "footer" and span.start > 0)
    return next(closings, len(sentence))


def _past_marks(sentence: Sentence, start: int) -> int:
    """Skips a colon, and a masked number that stands before the name."""
    at = start + (sentence.text(start) == ":")
    end = at
    while end < at + 20 and (_is_mask(sentence, end) or sentence.text(end).isdigit()):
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
    words = [at for at in range(start, end) if sentence.text(at).isalpha() and not _is_mask(sentence, at)]
    is_name = words and words[0] <= start + 2 and len(sentence.text(words[0])) + len(words) > 2
    return Span(start, end, sentence.cut(start, end)) if is_name else None


def _ends_name(sentence: Sentence, start: int, at: int) -> bool:
    token = sentence.tokens[at]
    next_is_attached = at + 1 < len(sentence) and sentence.tokens[at + 1].attached
    if token.text in ("\n", ",", ";", ":", "(", "!", "×") or (token.text == "." and not next_is_attached):
        return True
    if at > start and token.start - sentence.tokens[at - 1].end >= _WIDE_GAP:
        return True
    if token.kind == "digits":
        return not token.attached and (len(token.text) > 1 or sentence.text(at + 1) in (":", "/", ".", ","))
    if at > start and token.kind == "arabic" and sentence.tokens[start].kind == "latin":
        return True
    if sentence.at(at, "currency") and sentence.text(at + 1).isdigit():
        return True
    if at == start and (sentence.at(at, "bank_numbered") or sentence.at(at, "month")):
        return True
    # Shops are printed in capitals and the bank's own words are not, so "GAMES ON DEMAND" is one name.
    is_shouted = sentence.cut(at, at + 1).isupper() and not sentence.raw.isupper() and at > start
    tags = ("bank_sign", "bank_status", "bank_figure", "bank_party", "bank_name_end")
    return not is_shouted and any(sentence.at(at, tag) for tag in tags)
