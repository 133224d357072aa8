"""Finds known phrases among tokens."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Generic, TypeVar

from ai.parser.text.tokens import Token, first_words, tokenize
from locales.vocabulary import meanings

T_co = TypeVar("T_co", covariant=True)


@dataclass(frozen=True, slots=True)
class Span(Generic[T_co]):
    """What the tokens from `start` up to `end` mean. `prefix` was attached to the first: "و", "بال"."""

    start: int
    end: int
    value: T_co
    prefix: str = ""


@dataclass(slots=True)
class _Node:
    meanings: list[tuple[str, str]] = field(default_factory=list)
    following: dict[str, "_Node"] = field(default_factory=dict)


class Lexicon:
    """A trie of phrases, each with a tag and a value. A branch is built when its first word is first met."""

    def __init__(self, entries: Iterable[tuple[str, str, str]]) -> None:
        self._entries: dict[str, tuple[tuple[str, str, str], ...]] = {}
        self._branches: dict[str, _Node] = {}
        listed = list(entries)
        for word, entry in zip(first_words([phrase for phrase, _, _ in listed]), listed, strict=True):
            self._entries[word] = (*self._entries.get(word, ()), entry)

    def __bool__(self) -> bool:
        return bool(self._entries)

    def _branch(self, word: str) -> _Node:
        if word not in self._branches:
            branch = _Node()
            for phrase, tag, value in self._entries[word]:
                node = branch
                for token in tokenize(phrase)[1:]:
                    node = node.following.setdefault(_key(token.text, token), _Node())
                if (tag, value) not in node.meanings:
                    node.meanings.append((tag, value))
            self._branches[word] = branch
        return self._branches[word]

    def find(self, tokens: Sequence[Token], start: int) -> Iterator[tuple[str, Span[str]]]:
        """Each phrase that begins at `start`, with its tag. Those that need the shortest prefix come first."""
        if _inside_arabizi(tokens, start):
            return
        for prefix, stem in tokens[start].readings:
            if stem in self._entries:
                for end, (tag, value) in _walk(self._branch(stem), tokens, start + 1):
                    yield tag, Span(start, end, value, prefix)


@cache
def common_lexicon() -> Lexicon:
    return Lexicon(
        (phrase, meaning.tag, meaning.value)
        for meaning in meanings()
        for phrases in meaning.phrases.values()
        for phrase in phrases
    )


def _walk(node: _Node, tokens: Sequence[Token], at: int) -> Iterator[tuple[int, tuple[str, str]]]:
    if not _inside_arabizi(tokens, at):
        yield from ((at, meaning) for meaning in node.meanings)
    if node.following and at < len(tokens):
        for prefix, stem in tokens[at].readings:
            if prefix in ("", "ال") and (following := node.following.get(_key(stem, tokens[at]))):
                yield from _walk(following, tokens, at + 1)


def _key(text: str, token: Token) -> str:
    """Tells "2ahwa" from "2 ahwa"."""
    return text if not token.attached or token.kind in ("arabic", "sign") else f"+{text}"


def _inside_arabizi(tokens: Sequence[Token], at: int) -> bool:
    """Whether a boundary before `at` would cut a word that has a digit between letters, as "dafa3t" has."""

    if at >= len(tokens) or not tokens[at].attached:
        return False

    def is_inner_digit(index: int) -> bool:
        if not 0 < index < len(tokens) - 1:
            return False
        before, digit, after = tokens[index - 1 : index + 2]
        is_letter = len(digit.text) == 1 and digit.text in "2356789"
        return is_letter and digit.attached and after.attached and before.kind == after.kind == "latin"

    return is_inner_digit(at) or is_inner_digit(at - 1)
