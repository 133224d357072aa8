"""Some words of a message, and the text or the plain value that they hold."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import groupby
from typing import TypeVar

from ai.context import Context
from ai.parser.marking.words import Marked, Word
from ai.parser.readers.amounts import Quantity
from ai.parser.readers.categories import categorise
from ai.parser.readers.currencies import read_currency
from ai.parser.readers.numbers import read_number
from ai.parser.text.lexicon import Span

T = TypeVar("T")

_GLUE = ("link", "pause", "emoji", "ref.me", "ref.that_i", "talk.filler")
_NUMERAL = ("number", "scale", "clock")  # in "الساعة 20", it may be the price of an hour
_TELLING = ("category", "income", "who", "type", "brand", "own_account", "own_debt", "own_goal", "own_shortcut")


@dataclass(slots=True)
class Phrase:
    places: Sequence[int]  # among the message's words
    marked: Marked
    context: Context
    words: list[Word] = field(init=False)

    def __post_init__(self) -> None:
        self.words = [self.marked.words[at] for at in self.places]

    def __bool__(self) -> bool:
        return bool(self.places)

    @property
    def tokens(self) -> list[int]:
        return [at for word in self.words for at in range(word.start, word.end)]

    def of(self, places: Sequence[int]) -> "Phrase":
        return Phrase(places, self.marked, self.context)

    @property
    def runs(self) -> list["Phrase"]:
        """Parted wherever another word comes between."""
        grouped = groupby(enumerate(self.places), key=lambda pair: pair[1] - pair[0])
        return [self.of([at for _, at in run]) for _, run in grouped]

    def has(self, *marks: str) -> bool:
        return any(word.has(*marks) for word in self.words)

    def listed(self, tag: str) -> str | None:
        """The value of the longest phrase with that tag that begins in these words."""
        spans = [span for word in self.words if (span := self.marked.sentence.at(word.start, tag))]
        return max(spans, key=lambda span: span.end - span.start).value if spans else None

    def within(self, spans: Iterable[Span[T]]) -> list[Span[T]]:
        """Those that share a token with it."""
        tokens = set(self.tokens)
        return [span for span in spans if not tokens.isdisjoint(range(span.start, span.end))]

    @property
    def numbers(self) -> list[Quantity]:
        """Words that are known to be a number may be one that the readers would not take unasked: "الألف"."""
        if found := [word.number for word in self.words if word.number]:
            return found
        bare = (read_number(self.marked.sentence, word.start) for word in self.words if word.has(*_NUMERAL))
        for number in filter(None, bare):
            return [Quantity(number.value, spelled=True)]
        alone = self.listed("fraction") or (self.has("currency") and len(self.words) == 1)  # "نص", "دينار"
        return [Quantity(Decimal(alone), spelled=True)] if alone else []

    @property
    def digits(self) -> str:
        tokens = (self.marked.sentence.tokens[at] for at in self.tokens)
        return "".join(token.text for token in tokens if token.kind == "digits")

    @property
    def currency(self) -> str | None:
        sentence, home = self.marked.sentence, self.context.book.currency
        named = (span.value for word in self.words if (span := read_currency(sentence, word.start, home)))
        stated = (word.number.currency for word in self.words if word.number and word.number.currency)
        return next(stated, None) or next(named, None) or self.listed("currency_of")

    def category(self, *, income: bool = False) -> str | None:
        if not self.words:
            return None
        found = categorise(self.marked.sentence, self.words[0].start, self.words[-1].end, income)
        return found.value if found else None

    @property
    def span(self) -> "Phrase":
        """From its first word to its last, with those between."""
        return self.of(range(self.places[0], self.places[-1] + 1)) if self.places else self

    @property
    def core(self) -> "Phrase":
        """Without articles, prepositions and signs at either end, unless it has nothing else."""
        kept = [at for at, word in enumerate(self.words) if self.tells(word) or not word.has(*_GLUE)]
        return self.of(self.places[kept[0] : kept[-1] + 1]) if kept else self

    def tells(self, word: Word) -> bool:
        """Whether it names something, whatever small word it also spells: "Up saver", "Big Al"."""
        return word.has(*_TELLING) or self.is_proper(word)

    def is_proper(self, word: Word) -> bool:
        """By a capital within a sentence, in a message that is not all capitals."""
        raw, start = self.marked.sentence.raw, self.marked.place(word)[0]
        if not raw[start].isupper() or word.has("ref.me", "link.the", "ref.that_i") or raw.isupper():
            return False
        return raw[:start].rstrip(" ")[-1:] not in ("", ".", "!", "?", ":", "\n") and not raw.istitle()

    @property
    def text(self) -> str:
        """As it was typed, on one line."""
        raw, pieces, reached = self.marked.sentence.raw, [], 0
        for at, word in zip(self.places, self.words, strict=True):
            start, end = self.marked.place(word)
            pieces.append(raw[reached:end] if at - 1 in self.places else " " + raw[start:end])
            reached = end
        return " ".join("".join(pieces).split())

    @property
    def name(self) -> str | None:
        """Its core, less any attached "and" or preposition: "للتوفير" gives "التوفير"."""
        if not (core := self.core):
            return None
        prefix = core.words[0].prefix or core._unlisted_and()
        text = core.text[len(prefix.removesuffix("ال").replace("لل", "ل")) :].lstrip("\N{ARABIC TATWEEL}")
        return ("ا" + text if prefix.endswith("لل") else text).strip() or None

    @property
    def name_after_to(self) -> str | None:
        """Where "to" is to be expected. The vocabulary has the words that begin with ل, so any other's is that."""
        name, first = self.name, self.core.words[:1]
        if not name or not name.startswith("ل") or len(name) <= 3 or self.follows("link.to"):
            return name
        return name[1:] if first[0].has("unknown", "bank_party") and not first[0].prefix else name

    def follows(self, mark: str, within: int = 1) -> bool:
        """Whether one of the last few words before it has that mark."""
        return bool(self) and self.of(range(max(self.places[0] - within, 0), self.places[0])).has(mark)

    def _unlisted_and(self) -> str:
        """After a number or a comma, the و of an unknown word is "and"."""
        first, before = self.words[0], self.marked.words[self.places[0] - 1]
        is_after_an_item = self.places[0] > 0 and (before.number or before.has("pause", "who", "category", "unknown"))
        return "و" if is_after_an_item and first.has("unknown") and first.text.startswith("و") else ""
