"""A run of words, and the questions that frames ask of it."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from itertools import dropwhile, takewhile
from operator import attrgetter
from typing import TypeVar

from ai.context import Context
from ai.parser.cues import AMOUNT, CURRENCY, DATE, UNKNOWN, Cue, Link, Mark, Mod, Pause, Ref, Slot, Talk
from ai.parser.marking.figures import weigh_figures
from ai.parser.marking.own_names import own_names
from ai.parser.marking.places import with_listed_names
from ai.parser.marking.senses import in_their_places
from ai.parser.marking.words import NOTHING, Word, read_words
from ai.parser.readers.categories import own_words
from ai.parser.text.sentence import Sentence

T = TypeVar("T")
C = TypeVar("C", bound=Cue)

_INDEX = attrgetter("index")
_NOT = Link.NOT  # An enum's members are slow to look up.

GLUE = (Link, Pause, Ref, Talk, Mod.IS, Mod.WAS)
"""Words that can stand in any clause without changing what it is about."""


@dataclass(eq=False)  # Not frozen only because a parse makes hundreds.
class Clause:
    """Some of a message's words, in order."""

    words: Sequence[Word]
    message: Sequence[Word]
    sentence: Sentence
    context: Context

    @classmethod
    def read(cls, text: str, context: Context) -> "Clause":
        sentence = Sentence(text, own_words(context.terms, context.book.currency), own_names(context))
        words = weigh_figures(sentence, in_their_places(read_words(sentence, context)))
        words = with_listed_names(words, context.dialogue.listing)
        return cls(words, words, sentence, context)

    def previous(self) -> "Clause":
        """The user's message before this one; empty if there is none."""
        said = [message.text for message in self.context.history if message.role == "user"]
        return Clause.read(said[-1], self.context) if said else self.of(())

    def __iter__(self) -> Iterator[Word]:
        return iter(self.words)

    def __len__(self) -> int:
        return len(self.words)

    def __post_init__(self) -> None:
        self._held = [word for word in self.words if _NOT not in word.via]
        self._marks: set[Mark] = set().union(*[word.marks for word in self._held])

    # What it holds. A word that is denied, as in "60, not 50", is left out of all these.

    def has(self, *marks: Mark) -> bool:
        return not self._marks.isdisjoint(marks)

    def all(self, *marks: Mark) -> list[Word]:
        if self._marks.isdisjoint(marks):
            return []
        return [word for word in self._held if not word.marks.keys().isdisjoint(marks)]

    def first(self, *marks: Mark) -> Word | None:
        return None if self._marks.isdisjoint(marks) else self.all(*marks)[0]

    def get(self, slot: Slot[T]) -> T | None:
        return word[slot] if (word := self.first(slot)) else None

    def cue(self, kind: type[C]) -> C | None:
        return next((mark for word in self.all(kind) for mark in word.marks if isinstance(mark, kind)), None)

    def says(self, tag: str) -> bool:
        """Whether a phrase of a table that is no cue's begins in one of its words."""
        return any(word.start <= span.start < word.end for span in self.sentence.find(tag) for word in self.words)

    def only(self, *marks: Mark) -> bool:
        """Whether these marks account for every word but the glue."""
        return all(word.has(*marks, *GLUE) for word in self.words)

    def opens_with(self, *marks: Mark) -> Word | None:
        """The first word, past any courtesies, if it has one of these marks."""
        rest = dropwhile(lambda word: word.has(Talk, Pause, Link.AND, Ref.AGAIN) and not word.has(*marks), self.words)
        return word if (word := next(rest, NOTHING)).has(*marks) else None

    @property
    def strays(self) -> int:
        """How many of its words are unknown."""
        return len(self.all(UNKNOWN))

    @property
    def amount(self) -> Decimal | None:
        return quantity.value if (quantity := self.get(AMOUNT)) and quantity.value > 0 else None

    @property
    def currency(self) -> str | None:
        return next((word[AMOUNT].currency for word in self.all(AMOUNT)), None) or self.without(*GLUE).get(CURRENCY)

    @property
    def date(self) -> date | None:
        """The day that it names, if that has come. "غدا" is lunch, and a later day is what the money was for."""
        days = (word[DATE] for word in self.all(DATE))
        return next((day for day in days if day and day <= self.context.calendar.today), None)

    # Its parts.

    def of(self, words: Iterable[Word]) -> "Clause":
        return Clause(list(words), self.message, self.sentence, self.context)

    def before(self, word: Word) -> "Clause":
        return self.of(self.words[: self._place(word.index)])

    def after(self, word: Word) -> "Clause":
        return self.of(self.words[self._place(word.index + 1) :])

    def around(self, tag: str) -> tuple["Clause", "Clause"] | None:
        """The words before and after the longest phrase of a table that is no cue's, if it has one."""
        span = max(self.sentence.find(tag), key=lambda span: span.end - span.start, default=None)
        if span is None:
            return None
        before = self.of(word for word in self.words if word.end <= span.start)
        return before, self.of(word for word in self.words if word.start >= span.end)

    def since(self, word: Word) -> "Clause":
        return self.of(self.words[self._place(word.index) :])

    def between(self, first: Word, last: Word) -> "Clause":
        return self.of(self.words[self._place(first.index + 1) : self._place(last.index)])

    def without(self, *marks: Mark) -> "Clause":
        kept = [word for word in self.words if word.marks.keys().isdisjoint(marks)]
        return self if len(kept) == len(self.words) else self.of(kept)

    def via(self, *links: Link) -> "Clause":
        return self.of(word for word in self.words if word.follows(*links))

    def until(self, *marks: Mark) -> "Clause":
        return self.of(takewhile(lambda word: not word.has(*marks), self.words))

    def trimmed(self, *marks: Mark) -> "Clause":
        """Without such words at either end."""
        kept = [at for at, word in enumerate(self.words) if not word.has(*marks)]
        return self.of(self.words[kept[0] : kept[-1] + 1] if kept else ())

    def piece(self, word: Word) -> "Clause":
        """The words around this one, from one pause or "and" to the next."""
        after = self._place(word.index + 1)
        start = next((at for at in reversed(range(after)) if self.words[at].opens_a_piece), 0)
        end = next((at for at in range(after, len(self)) if self.words[at].opens_a_piece), len(self))
        return self if end - start == len(self) else self.of(self.words[start:end])

    def _place(self, index: int) -> int:
        """How many of its words come before that one of the message."""
        return bisect_left(self.words, index, key=_INDEX)

    @property
    def head(self) -> Word:
        return self.words[0] if self.words else NOTHING

    def beside(self, word: Word, step: int) -> Word:
        """Its neighbour in the message."""
        return self.message[word.index + step] if 0 <= word.index + step < len(self.message) else NOTHING

    def runs(self) -> list[list[Word]]:
        """Its words, grouped where they stand side by side in the message."""
        runs: list[list[Word]] = []
        for word in self.words:
            if runs and runs[-1][-1].index + 1 == word.index:
                runs[-1].append(word)
            else:
                runs.append([word])
        return runs

    @property
    def text(self) -> str:
        """As it was typed."""
        return " ".join(self.sentence.cut(run[0].start, run[-1].end) for run in self.runs())

    @property
    def name(self) -> str | None:
        """As it was typed, less any attached "and" or preposition: "للتوفير" gives "التوفير"."""
        if not self.words:
            return None
        text, prefix = self.text, self.words[0].prefix
        lead = len(prefix.removesuffix("ال").replace("لل", "ل"))
        text = text[lead:].lstrip("\N{ARABIC TATWEEL}")
        return ("ا" + text if prefix.endswith("لل") else text).strip() or None
