"""One-time codes, PINs and passwords: by their name, by what the reader is told to do with them, or by a warning."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ai.masking.labels import label_before
from ai.parser.text.lexicon import Span
from ai.parser.text.sentence import Sentence

# On its own: no part of a word, a date, a time, a decimal or a card's last digits.
_CODE = re.compile(
    r"(?<![\d*•A-Za-z])(?<!\d[.,٫٬/:-])"
    r"(?:\d{3,4}[ -]\d{3,4}(?![ -]?\d)|\d(?: \d){3,7}|(?:[A-Z]{1,3}-)?(?=[A-Za-z]{0,9}\d)[A-Za-z\d]{3,10})"
    r"(?![\d*A-Za-z]|[.,٫٬/:-]\d)"
)
# Letters and digits that are no code: a masked card, a sum with its unit, or Arabizi.
_ORDINARY = re.compile(r"[xX]+\d+|\d+[A-Za-z]{1,3}|[A-Z]?[a-z]*[2356789][a-z]+|[A-Z]?[a-z]+[237]")
_WORD = re.compile(r"\S+")
_DIGIT = re.compile(r"\d")
_CLAUSE_ENDS = frozenset(",.;!?\n")
# How many tokens may stand between a secret's name and its "is".
_REACH = {"one_time": 40, "pin": 5, "cvv": 5, "password": 4, "code": 4}

Range = tuple[int, int]


class Code(NamedTuple):
    """What has the shape of one. Only the words around it can tell."""

    span: Range
    size: int
    is_round: bool  # as sums are, and few codes


def find_codes(sentence: Sentence) -> Iterator[Range]:
    codes = dict(_shapes(sentence))
    is_warned = any(sentence.find("secret_warning"))
    names = [name for name in sentence.find("secret") if name.value in _REACH]
    for name in names:
        if name.value == "password":
            yield from _password(sentence, name)
        kind = "one_time" if is_warned and name.value == "code" else name.value
        if codes and (code := next(_named(sentence, codes, name, kind), None)):
            yield code.span
    yield from (code.span for at, code in codes.items() if _is_to_be_used(sentence, at, code))
    if not names and any(warning.value == "keep" for warning in sentence.find("secret_warning")):
        yield from (code.span for at, code in codes.items() if _stands_alone(sentence, at, code))


def _shapes(sentence: Sentence) -> Iterator[tuple[int, Code]]:
    """By the token that each begins at."""
    begins = {token.start: at for at, token in enumerate(sentence.tokens)}
    ends = {token.end: at for at, token in enumerate(sentence.tokens)}
    for found in _CODE.finditer(sentence.raw):
        first, last = begins.get(found.start()), ends.get(found.end())
        if first is None or last is None or _ORDINARY.fullmatch(found[0]) or _is_amount(sentence, first, last):
            continue
        plain = re.sub("[ -]", "", found[0])
        if not plain.isdecimal() or len(plain) <= 8:
            is_round = plain.isdecimal() and int(plain) % (5 if len(plain) < 5 else 10 ** (len(plain) - 3)) == 0
            yield first, Code(found.span(), len(plain), is_round)


def _is_amount(sentence: Sentence, first: int, last: int) -> bool:
    is_glued = last == first + 1 and any(
        len(sentence.text(at)) == 3 and sentence.at(at, "currency") for at in (first, last)
    )
    return is_glued or bool(sentence.at(first - 1, "currency") or sentence.at(last + 1, "currency"))


def _named(sentence: Sentence, codes: dict[int, Code], name: Span[str], kind: str) -> Iterator[Code]:
    """Those that this name may stand for, likeliest first."""
    shortest = 3 if kind == "cvv" else 4
    places = [name.end, *_after_links(sentence, name.end, kind), *_before_link(sentence, name.start)]
    if kind == "pin":
        places += [at + 1 for at in range(name.end, name.end + 3) if sentence.at(at, "long_number")]
    if kind == "code":  # "The code 1500" may be a price, and "كود واتساب 482913" names its sender second.
        places += [at for at in (name.end + 1, name.end + 2) if at in codes and codes[at].size > 4]
        stated = name.end + 1 if sentence.at(name.end, "secret_link") else None
        places = [at for at in places if at in codes and (at == stated or not codes[at].is_round)]
    yield from (codes[at] for at in places if at in codes and codes[at].size >= shortest)
    if kind == "one_time":
        nearby = [at for at in range(name.start - _REACH[kind], name.end + _REACH[kind]) if at in codes]
        loose = [at for at in nearby if not label_before(sentence, at)]
        yield from (codes[at] for at in loose if codes[at].size > 4)
        yield from (codes[at] for at in (name.start - 1, name.end + 1) if at in codes and codes[at].size == 4)
        yield from (codes[at] for at in loose if _stands_alone(sentence, at, codes[at]))


def _is_to_be_used(sentence: Sentence, at: int, code: Code) -> bool:
    """As in "enter 4821 to confirm", or "to log in, use 4821". "Use 1500 to complete the payment" is of money."""
    if code.size < 4 or not any(sentence.at(before, "secret_verb") for before in (at - 1, at - 2)):
        return False
    nearby = range(at - _REACH["one_time"] // 2, at + 8)
    purposes = {purpose.value for near in nearby if (purpose := sentence.at(near, "secret_purpose"))}
    return "proof" in purposes or (bool(purposes) and not code.is_round)


def _stands_alone(sentence: Sentence, at: int, code: Code) -> bool:
    """It opens the message or follows a colon, and is not said to be anything else."""
    is_set_off = at == 0 or sentence.text(at - 1) == "\n" or sentence.at(at - 1, "secret_link") is not None
    is_a_payment = any(sentence.find("bank_past"))
    return is_set_off and code.size >= 4 and not (code.is_round or is_a_payment or label_before(sentence, at))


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
    """As in "1234 is your bank's code": where the word before the "is" begins."""
    for link in range(max(1, end - 5), end):
        if sentence.at(link, "secret_link"):
            at = link - 1
            while at > link - 10 and sentence.tokens[at].attached and sentence.text(at - 1) not in _CLAUSE_ENDS:
                at -= 1
            yield at
