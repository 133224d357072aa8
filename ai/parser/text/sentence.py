"""A message as tokens, tagged with every known phrase. Readers pick from the tags what they need."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Set
from dataclasses import replace

from ai.parser.text.lexicon import Lexicon, Span, common_lexicon
from ai.parser.text.misspellings import without_slip
from ai.parser.text.tokens import Reading, Token, tokenize


class Sentence:
    def __init__(self, raw: str, *own_words: Lexicon) -> None:
        """`own_words` win over the common vocabulary where both match as much."""
        self.raw = raw
        typed = tokenize(raw)
        self.tokens = [_as_meant(typed, index, own_words) for index in range(len(typed))]
        self._spans: dict[str, dict[int, list[Span[str]]]] = defaultdict(dict)
        self._tags: dict[int, set[str]] = defaultdict(set)
        for lexicon in filter(None, (*own_words, common_lexicon())):
            for start in range(len(self.tokens)):
                for tag, span in lexicon.find(self.tokens, start):
                    self._tags[start].add(tag)
                    self._spans[tag].setdefault(start, []).append(span)

    def __len__(self) -> int:
        return len(self.tokens)

    def text(self, index: int) -> str:
        """A token's folded text, or "" outside the sentence."""
        return self.tokens[index].text if 0 <= index < len(self.tokens) else ""

    def cut(self, start: int, end: int) -> str:
        """Those tokens as they were typed."""
        return self.raw[self.tokens[start].start : self.tokens[end - 1].end] if start < end else ""

    def all_at(self, index: int, tag: str) -> list[Span[str]]:
        return self._spans[tag].get(index, []) if tag in self._spans else []

    def has_at(self, index: int, tags: Set[str]) -> bool:
        """Whether a phrase with any of these tags begins at `index`."""
        return not tags.isdisjoint(self._tags.get(index, ()))

    def at(self, index: int, tag: str, values: Container[str] | None = None) -> Span[str] | None:
        """The longest phrase with this tag that begins at `index`."""
        if tag not in self._tags.get(index, ()):
            return None
        fitting = (span for span in self._spans[tag][index] if values is None or span.value in values)
        return max(fitting, key=lambda span: span.end, default=None)

    def find(self, tag: str) -> Iterator[Span[str]]:
        """The longest phrases with this tag, from the start on, none overlapping."""
        reached = 0
        for start in sorted(self._spans.get(tag, ())):
            if start >= reached and (span := self.at(start, tag)):
                reached = span.end
                yield span

    def phrases_at(self, index: int) -> list[tuple[str, Span[str]]]:
        """Every phrase that begins at `index`, with its tag."""
        return [(tag, span) for tag in self._tags.get(index, ()) for span in self._spans[tag][index]]


def _owner(word: str, own_words: Iterable[Lexicon]) -> str | None:
    """The known name in "Tom's"."""
    name = tokenize(word.removesuffix("'s")) if word.endswith("'s") else []
    found = (tag for lexicon in (*own_words, common_lexicon()) for tag, _ in lexicon.find(name, 0)) if name else ()
    return name[0].text if any(tag in ("who", "own_debt", "own_account", "own_recurring") for tag in found) else None


def _as_meant(typed: list[Token], index: int, own_words: Iterable[Lexicon]) -> Token:
    """A word that begins a listed phrase as it was typed has no slip in it."""
    token = typed[index]
    if owner := _owner(token.text, own_words):
        return replace(token, readings=(*token.readings, Reading("", owner)))
    meant = without_slip(token.text) if token.kind == "latin" else None
    if meant is None or any(any(lexicon.find(typed, index)) for lexicon in (*own_words, common_lexicon())):
        return token
    return replace(token, text=meant, readings=(Reading("", meant),))
