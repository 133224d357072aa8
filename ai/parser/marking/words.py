"""A message as a run of words, each marked with all that the vocabulary and the readers know of it.

A mark is a table of the vocabulary: `[did.paid]` gives "did.paid" and "did". Nothing is judged here.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from functools import lru_cache

from ai.context import Context
from ai.parser.marking.inflections import guessed, inflected, plain_marks
from ai.parser.marking.own_names import own_names
from ai.parser.readers.amounts import Quantity, read_amounts
from ai.parser.readers.categories import categorise, own_words
from ai.parser.readers.clock import read_clock_times
from ai.parser.readers.dates import read_dates
from ai.parser.readers.numbers import read_ordinal
from ai.parser.readers.periods import read_periods
from ai.parser.text.lexicon import Span
from ai.parser.text.misspellings import listed_arabizi
from ai.parser.text.sentence import Sentence
from storage.calendar import Period

# Which one it is matters to a reader or a builder, and not to what the message means.
_UNVALUED = (
    "currency",
    "two_of",
    "coin",
    "number",
    "scale",
    "ordinal",
    "list_end",
    "season",
    "month",
    "weekday",
    "holiday",
    "hijri_",
    "own_",
    "bank_",
)
# These take no article and no preposition, so "بلو" is not "ب" and "لو".
_BARE = frozenset({"did", "do", "ask", "doubt", "link", "owe", "talk"})


@dataclass(frozen=True, slots=True)
class Word:
    """The tokens from `start` up to `end`. A number is one word, with its currency."""

    start: int
    end: int
    text: str  # folded
    prefix: str
    marks: frozenset[str]
    number: Quantity | None = None

    def has(self, *marks: str) -> bool:
        return not self.marks.isdisjoint(marks)


@dataclass(frozen=True, slots=True)
class Marked:
    sentence: Sentence
    words: Sequence[Word]
    dates: Sequence[Span[date | None]]  # None is a day that does not exist
    periods: Sequence[Span[Period]]

    def place(self, word: Word) -> tuple[int, int]:
        """In the text as it was typed."""
        return self.sentence.tokens[word.start].start, self.sentence.tokens[word.end - 1].end


def read_sentence(text: str, context: Context) -> Sentence:
    return Sentence(text, own_words(context.terms, context.book.currency), own_names(context))


def mark(sentence: Sentence, context: Context) -> Marked:
    dates, periods = read_dates(sentence, context.calendar), read_periods(sentence, context.calendar)
    numbers = {span.start: span for span in read_amounts(sentence, context.book.currency)}
    prefixes, listed = _listed(sentence)
    read: list[set[str]] = [set() for _ in sentence.tokens]
    for name, span in _readings(sentence, dates, periods, context.calendar.today):
        for at in range(span.start, span.end):
            read[at].add(name)
    words: list[Word] = []
    while (start := words[-1].end if words else 0) < len(sentence):
        number = numbers.get(start)
        end = number.end if number else _word_end(sentence, start, numbers)
        text = "".join(token.text for token in sentence.tokens[start:end])
        prefix, marks = prefixes[start], frozenset(listed[start])
        if number:
            prefix, marks = number.prefix, marks if end == start + 1 else frozenset()
        elif not marks or (end > start + 1 and not listed[end - 1]):
            prefix, marks = _unlisted(text)
        words.append(Word(start, end, text, prefix, marks | read[start], number.value if number else None))
    return Marked(sentence, words, dates, periods)


def _listed(sentence: Sentence) -> tuple[list[str], list[set[str]]]:
    """Each token's prefix and marks. A word is taken apart no more than it must be: "لبن" is not "for coffee beans"."""
    prefixes, marks = [""] * len(sentence), [set[str]() for _ in sentence.tokens]
    for start in range(len(sentence)):
        found = [(tag, span) for tag, span in sentence.phrases_at(start) if _takes_prefix(tag, span.prefix)]
        if not found:
            continue
        least = min(len(_particle(span.prefix)) for _, span in found)
        for tag, span in found:
            if len(_particle(span.prefix)) == least or span.end > start + 1:
                prefixes[start] = max(prefixes[start], span.prefix, key=len)
                for at in range(start, span.end):
                    marks[at].update(_marks_of(tag, span.value, at > start))
    return prefixes, marks


def _takes_prefix(tag: str, prefix: str) -> bool:
    return prefix in ("", "و") or tag not in _BARE or (prefix == "ف" and tag in ("did", "do"))


def _particle(prefix: str) -> str:
    """The prefix without its article."""
    return prefix.replace("لل", "ل").removesuffix("ال")


@lru_cache(maxsize=4096)
def _marks_of(tag: str, value: str, is_inner: bool) -> tuple[str, ...]:
    marks = (tag,) if tag.startswith(_UNVALUED) else (tag, f"{tag}.{value}")
    return (*marks, "inner") if is_inner else marks


def _readings(
    sentence: Sentence, dates: Sequence[Span[date | None]], periods: Sequence[Span[Period]], today: date
) -> Iterator[tuple[str, Span[object]]]:
    yield from (("date.coming" if day.value and day.value > today else "date", day) for day in dates)
    yield from (("days.coming" if days.value.start > today else "days", days) for days in periods)
    yield from (("clock", time) for time in read_clock_times(sentence))
    yield from (("ordinal", place) for at in range(len(sentence)) if (place := read_ordinal(sentence, at)))


def _word_end(sentence: Sentence, start: int, numbers: dict[int, Span[Quantity]]) -> int:
    """Arabizi has digits among its letters."""
    tokens, end = sentence.tokens, start + 1
    while tokens[start].kind in ("latin", "digits") and end < len(tokens) and tokens[end].attached:
        is_a_letter = tokens[end].kind == "digits" and len(tokens[end].text) == 1 and end not in numbers
        if tokens[end].kind != "latin" and not is_a_letter:
            break
        end += 1
    return end


@lru_cache(maxsize=20_000)
def _unlisted(text: str) -> tuple[str, frozenset[str]]:
    """An inflected word, a misspelt thing, an emoji or a word that is simply unknown."""
    word = Sentence(text)
    if not word.tokens or word.tokens[0].kind == "sign":
        return "", frozenset({"sign" if text.isascii() else "emoji"})
    readings = word.tokens[0].readings
    prefix, marks = ("", plain_marks(text.removesuffix("'s"))) if text.isascii() else inflected(readings)
    things = {"category": categorise(word, 0, len(word)), "income": categorise(word, 0, len(word), income=True)}
    for tag, thing in things.items():
        if thing:
            prefix, marks = thing.prefix, marks | {f"{tag}.{thing.value}"}
    if not marks and text.isascii() and (meant := listed_arabizi(text)):
        marks = plain_marks(meant) | {"respelled"}
    if not marks:
        prefix, shapes = guessed(readings)
        marks = shapes | {"unknown"}
    return prefix, marks | {mark.partition(".")[0] for mark in marks}
