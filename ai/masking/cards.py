"""Card numbers, by their shape, their check digit and their label."""

import re

from ai.masking.labels import label_before
from ai.parser.text.sentence import Sentence

MASK = "•"

_LABEL_REACH = 40  # characters
_GAP = r"[\s\u200b-\u200f\u202a-\u202e\u2066-\u2069\u2010-\u2015_./,-]{1,4}"
_DIGIT = re.compile(r"\d")
_RUN = re.compile(rf"(?<![\d+])\d(?:(?:{_GAP})?\d){{12,}}")
_GROUP = re.compile(r"\d+")
# The sizes of the groups in which cards are printed or typed.
_PRINTED = {(4, 4, 4, 4, 3), (4, 4, 4, 4), (4, 4, 4, 3), (4, 6, 5), (4, 6, 4), (8, 8)}
_ISSUED = re.compile(r"[2-69]\d{15}|3[47]\d{13}|3[68]\d{12}|[456]\d{18}|4\d{12}")
_LENGTHS = (16, 19, 15, 14, 13, 18, 17)  # the likeliest first, since an expiry date may follow


def mask_cards(text: str) -> str:
    """Leaves each one's last four digits. It is quick where there is none, as in most rows of a statement."""
    return _RUN.sub(_mask_run, text)


def _mask_run(run: re.Match[str]) -> str:
    """A run of digits and gaps may hold a sum, a date or several cards."""
    groups = list(_GROUP.finditer(run[0]))
    before = Sentence(run.string[max(0, run.start() - _LABEL_REACH) : run.start()])
    label, is_of_a_card = label_before(before, len(before)), _speaks_of_a_card(before)
    if label == "other":
        return run[0]
    text, first = run[0], 0
    while first < len(groups):
        candidates = _spans([group[0] for group in groups[first : first + max(_LENGTHS)]])
        card = next((one for one in candidates if _is_card(one, is_named=is_of_a_card and first == 0)), None)
        if card:
            start, end = groups[first].start(), groups[first + len(card) - 1].end()
            text = text[:start] + _DIGIT.sub(MASK, text[start:end], count=sum(map(len, card)) - 4) + text[end:]
        first += len(card) if card else 1
    return text


def _speaks_of_a_card(before: Sentence) -> bool:
    return [label.value for label in before.find("long_number")][-1:] == ["card"]


def _spans(groups: list[str]) -> list[list[str]]:
    """The ways to take a card's length of digits from the start, in whole groups."""
    counts, length = {}, 0
    for count, group in enumerate(groups, 1):
        counts[length := length + len(group)] = count
    return [groups[: counts[length]] for length in _LENGTHS if length in counts]


def _is_card(groups: list[str], *, is_named: bool) -> bool:
    is_printed = len(groups) == 1 or tuple(map(len, groups)) in _PRINTED
    if not (is_printed or is_named):
        return False
    digits = "".join(str(int(digit)) for group in groups for digit in group)
    is_issued = _ISSUED.fullmatch(digits) is not None
    if len(groups) > 1 and not any(int(group) % 5 for group in groups):  # a list of round sums
        return is_named and is_printed and is_issued and _checks_out(digits)
    if is_named:
        is_even = len({len(group) for group in groups[:-1]}) == 1
        return is_printed or (is_even and is_issued and _checks_out(digits))
    # With one digit mistyped, the other fifteen are still a secret.
    return is_issued and (_checks_out(digits) or (len(digits) == 16 and digits[0] in "45"))


def _checks_out(digits: str) -> bool:
    """By Luhn's formula."""
    doubled = [sum(divmod(2 * int(digit), 10)) for digit in digits[-2::-2]]
    return (sum(doubled) + sum(map(int, digits[::-2]))) % 10 == 0
