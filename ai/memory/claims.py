"""A fact as a subject and a value: enough to tell when another contradicts it, and whom it names."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from locales.keywords import Keyword, is_stop, keywords, word_lists
from locales.stemming import stem, stems, words
from locales.vocabulary import meanings

Stems = frozenset[str]

# Tags of the parser's vocabulary, as the parts that their phrases play here.
_BORROWED = {"month": "date", "weekday": "date", "number": "number", "currency": "filler"}
_VALUES = ("number", "date", "colour")
_PLACES = ("home", "work")
_LINKS = ("link", "naming", "becoming", *_PLACES)
_CONTENT = ("word", "name", "only_one", "one_of_many", "one_person", "trait", *_VALUES)
_CAPITALISED = re.compile(r"(?<=\s)[A-Z]\w+")
_DAY_OR_YEAR = re.compile(r"[0-3]?\d|20\d\d")
_LONG_NUMBER = re.compile(r"\d{7}")  # as a phone's is
_LONGEST_PHRASE = 2


class _Part(NamedTuple):
    stem: str
    role: str


@dataclass(frozen=True, slots=True)
class Claim:
    subject: Stems
    value: Stems
    kinds: frozenset[str]  # of the value; none if it is any other words
    roles: frozenset[str]

    @property
    def stems(self) -> Stems:
        return self.subject | self.value

    def replaces(self, older: "Claim") -> bool:
        """When in doubt, both stand: a lost fact is worse than a stale one."""
        if self.stems == older.stems:  # said again, or denied
            return bool(self.stems)
        if self.subject != older.subject or self.roles & {"addition", "negation"} or "negation" in older.roles:
            return False
        if not self.subject and not self.kinds & {*_PLACES, "name"}:
            return False
        is_change = bool(self.roles & {"change", "becoming"})
        if (self.kinds | older.kinds) <= {"name"} and is_change:
            return bool(self.roles & set(_LINKS))
        return bool(self.kinds & older.kinds) and (is_change or "one_of_many" not in self.roles)


def read_claim(text: str) -> Claim:
    parts = list(_parts(text))
    roles = frozenset(part.role for part in parts)
    before, after = _sides(parts)
    if values := [part for part in after if part.role in _VALUES] or [p for p in before if p.role in _VALUES]:
        subject = _stems([part for part in (*before, *after) if part not in values])
        return Claim(subject, _stems(values), _kinds(values), roles)
    is_name = _is_name(after, roles)
    return Claim(_stems(before), _stems(after), roles & set(_PLACES) or frozenset(["name"] * is_name), roles)


def names_in(text: str, asked: str) -> list[str]:
    """The fact's words that have a capital or are given as a name; failing those, one that was asked for alone."""
    claim, wanted = read_claim(text), keywords(asked)
    named = {part.stem for part in _parts(f" {text}") if part.role == "name"}
    named |= claim.value if "name" in claim.kinds else set()
    named |= wanted[0] if len(wanted) == 1 and not named else set()
    return [word for word in words(text) if stem(word) in named]


def share_held(asked: Sequence[Keyword], text: str) -> float:
    """How much of what is asked about stands in the text, from 0 to 1."""
    held = set(stems(text))
    if _LONG_NUMBER.search(text) and any(held & keyword for keyword in asked):
        held.update(stems(" ".join(word_lists("number"))))
    return sum(not held.isdisjoint(keyword) for keyword in asked) / len(asked) if asked else 0


def _sides(parts: Sequence[_Part]) -> tuple[list[_Part], list[_Part]]:
    """Around the "is". Arabic needs none, and then the value is a number or the like, or the last word."""
    for index, part in enumerate(parts):
        before, after = ([one for one in side if one.role in _CONTENT] for side in (parts[:index], parts[index:]))
        if part.role in _LINKS and after and (before or part.role in _PLACES):
            return before, after
    content = [part for part in parts if part.role in _CONTENT]
    start = next((at for at, part in enumerate(content) if part.role in _VALUES), -1)
    return content[:start], content[start:]


def _is_name(value: Sequence[_Part], roles: frozenset[str]) -> bool:
    """Of someone that one has only one of, a lone word is a name with or without a capital, unless it is a trait."""
    if roles & {"naming", "only_one"}:
        return True
    said = [part.role for part in value]
    is_lone_word = "one_person" in roles and said == ["word"]
    return bool(roles & set(_LINKS)) and (is_lone_word or set(said) <= {"name"})


def _kinds(values: Sequence[_Part]) -> frozenset[str]:
    is_dated = any(value.role == "date" for value in values)
    return frozenset("date" if is_dated and _DAY_OR_YEAR.fullmatch(value.stem) else value.role for value in values)


def _stems(parts: Sequence[_Part]) -> Stems:
    return Stems(part.stem for part in parts)


def _parts(text: str) -> Iterator[_Part]:
    names = set(words(" ".join(_CAPITALISED.findall(text))))
    rest = words(text)
    while rest:
        phrases = (tuple(rest[:length]) for length in range(_LONGEST_PHRASE, 0, -1))
        phrase = next((phrase for phrase in phrases if phrase in _roles()), (rest[0],))
        yield _Part(stem(phrase[-1]), _roles().get(phrase) or _role(phrase[0], names))
        del rest[: len(phrase)]


def _role(word: str, names: set[str]) -> str:
    if word.isdigit():
        return "number"
    if is_stop(word):
        return "filler"
    return _roles().get((word.removeprefix("و"),)) or ("name" if word in names else "word")


@cache
def _roles() -> dict[tuple[str, ...], str]:
    listed = [
        (phrase, _BORROWED[meaning.tag])
        for meaning in meanings()
        if meaning.tag in _BORROWED
        for phrases in meaning.phrases.values()
        for phrase in phrases
        if not all(map(is_stop, words(phrase)))
    ]
    for roles in word_lists("facts"):
        listed += [(phrase, role) for role, phrases in roles.items() for phrase in phrases.split(",")]
    return {tuple(words(phrase)): role for phrase, role in listed}
