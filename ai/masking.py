"""Hides secrets in a message before it is stored or shown to a model."""

import re
from collections.abc import Iterator

from ai.parser.text.lexicon import Span
from ai.parser.text.sentence import Sentence

MASK = "•"

_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
_DIGIT = re.compile(r"\d")
_CARD = re.compile(
    r"(?<![\w+])(?<!\d[.,])"
    r"(?:\d{13,19}|\d{4}([ .-])(?:\d{6}\1\d{4,5}|\d{4}\1\d{4}\1(?:\d{4}(?:\1\d{3}(?![\d/]))?|\d{1,3})))"
    r"(?!\d)"
)
# A number on its own: no part of a date, a time, a decimal or a card's last digits.
_CODE = re.compile(r"(?<![\d*xX•])(?<!\d[.,٫٬/:-])(?:\d{3}[ -]\d{3}|\d{3,8})(?![\d*]|[.,٫٬/:-]\d)")
_WORD = re.compile(r"\S+")
_CLAUSE_ENDS = frozenset(",.;!?\n")
_CARD_LABEL_REACH = 40  # characters
# How many tokens may stand between a secret's name and its "is".
_REACH = {"one_time": 40, "pin": 5, "cvv": 5, "password": 4, "code": 0}

Range = tuple[int, int]


def mask(text: str) -> str:
    """The text without one-time codes, PINs, passwords, or more of a card's number than its last four digits."""
    text = _CARD.sub(_mask_card, storable(text))
    characters = list(text)
    for start, end in _secrets(Sentence(text)):
        characters[start:end] = MASK * (end - start)
    return "".join(characters)


def storable(text: str) -> str:
    return _UNSTORABLE.sub("", text)


def _mask_card(number: re.Match[str]) -> str:
    digits = [int(digit) for digit in _DIGIT.findall(number[0])]
    before = Sentence(number.string[max(0, number.start() - _CARD_LABEL_REACH) : number.start()])
    labels = [label.value for label in before.find("long_number")]
    is_card = labels[-1] == "card" if labels else _looks_like_card(digits)
    return _DIGIT.sub(MASK, number[0], count=len(digits) - 4) if is_card else number[0]


def _looks_like_card(digits: list[int]) -> bool:
    """Sixteen digits, unless they are four round amounts, or any other length with a card's check digit."""
    doubled = [sum(divmod(2 * digit, 10)) for digit in digits[-2::-2]]
    checks_out = digits[0] in range(3, 7) and (sum(doubled) + sum(digits[::-2])) % 10 == 0
    return checks_out or (len(digits) == 16 and any(digits[3::4]))


def _secrets(sentence: Sentence) -> Iterator[Range]:
    warned = any(sentence.find("secret_warning"))
    for name in sentence.find("secret"):
        kind = "one_time" if warned and name.value == "code" else name.value
        if kind == "password":
            yield from _password(sentence, name)
        if kind in _REACH and (code := next(_codes(sentence, name, kind), None)):
            yield code


def _codes(sentence: Sentence, name: Span[str], kind: str) -> Iterator[Range]:
    """The numbers that this name may stand for, likeliest first."""
    places = [(at, 3 if kind == "cvv" else 4) for at in _after_links(sentence, name.end, kind)]
    # With no "is", "the code 1500" may be a price.
    places.insert(0, (name.end, {"cvv": 3, "code": 6}.get(kind, 4)))
    places += [(at, 4) for at in _before_link(sentence, name.start) if kind != "code"]
    if kind == "pin":
        places += [(at + 1, 4) for at in range(name.end, name.end + 3) if sentence.at(at, "long_number")]
    if kind == "one_time":
        nearby = range(max(0, name.start - _REACH[kind]), name.end + _REACH[kind])
        places += [(at, 5) for at in nearby]
        places += [(at, 4) for at in (name.start - 1, name.end + 1) if at >= 0]
    for at, shortest in places:
        code = _CODE.match(sentence.raw, sentence.tokens[at].start) if sentence.text(at).isdigit() else None
        if code and len(code[0]) >= shortest and not _is_amount(sentence, at):
            yield code.span()


def _password(sentence: Sentence, name: Span[str]) -> Iterator[Range]:
    """The word after "is", or a word with a digit in it straight after the name."""
    linked = next(_after_links(sentence, name.end, "password"), None)
    for at in (name.end, linked):
        if at is None or at >= len(sentence) or sentence.at(at, "secret_link"):
            continue
        word = _WORD.match(sentence.raw, sentence.tokens[at].start, sentence.tokens[at].start + 128)
        if word and (at == linked or (_DIGIT.search(word[0]) and not word[0].isdigit())):
            yield word.span()
            return


def _after_links(sentence: Sentence, start: int, kind: str) -> Iterator[int]:
    """The places that follow an "is" or a colon within reach."""
    for at in range(start, start + _REACH[kind] + 1):
        if kind != "one_time" and sentence.text(at) in _CLAUSE_ENDS:
            return
        if (link := sentence.at(at, "secret_link")) and not sentence.at(link.end, "secret_link"):
            yield link.end + (sentence.text(link.end) == "\n")


def _before_link(sentence: Sentence, end: int) -> Iterator[int]:
    """As in "1234 is your bank's code"."""
    return (at - 1 for at in range(max(1, end - 5), end) if sentence.at(at, "secret_link"))


def _is_amount(sentence: Sentence, at: int) -> bool:
    return bool(sentence.at(at - 1, "currency") or sentence.at(at + 1, "currency"))
