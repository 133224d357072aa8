"""A sentence as one run of words, each the longest phrase that begins there, marked with all that it can mean."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar, cast

from ai.context import Context
from ai.parser.cues import (
    CATEGORY,
    CATEGORY_NAME,
    CUES,
    CURRENCY,
    DATE,
    INCOME,
    NUMBER,
    ORDINAL,
    PAST,
    PERIOD,
    SIGN,
    UNKNOWN,
    Ask,
    Brand,
    Cue,
    Did,
    Do,
    Doubt,
    Link,
    Mark,
    Mod,
    Noun,
    Owe,
    Pause,
    Ref,
    Slot,
    Talk,
    Type,
    Who,
)
from ai.parser.marking import own_names
from ai.parser.marking.inflections import deeds_of, guessed, inflected, plain_cues
from ai.parser.readers.amounts import read_amounts, read_currency
from ai.parser.readers.categories import categorise
from ai.parser.readers.clock import read_clock_times
from ai.parser.readers.dates import read_dates
from ai.parser.readers.numbers import read_ordinal
from ai.parser.readers.periods import read_periods
from ai.parser.text.lexicon import Span
from ai.parser.text.misspellings import listed_arabizi
from ai.parser.text.sentence import Sentence

T = TypeVar("T")

_SLOTS = {"category": CATEGORY, "income": INCOME, "category_name": CATEGORY_NAME} | own_names.SLOTS
# These take no article and no preposition, so "بلو" is not "ب" and "لو".
_BARE = (Did, Do, Ask, Doubt, Link, Owe, Talk)
# A longer phrase keeps these: "قسط العربية" is still an instalment, and "شحنت رصيد" a deed.
_HEADS = {Did.PAID, Did.BOUGHT, Did.WENT, Did.TOPPED_UP, Did.SOLD, Noun.INSTALMENT, Noun.SUBSCRIPTION, Noun.BILL}


@dataclass(frozen=True, slots=True, eq=False)
class Word:
    """The tokens from `start` up to `end`. `via` holds the preposition that governs it, attached or not."""

    index: int
    start: int
    end: int
    prefix: str
    marks: dict[Mark, Any]
    via: frozenset[Cue] = frozenset()

    def has(self, *marks: Mark) -> bool:
        return not self.marks.keys().isdisjoint(marks)

    def __getitem__(self, slot: Slot[T]) -> T:
        return cast(T, self.marks[slot])

    def follows(self, *links: Link) -> bool:
        return not self.via.isdisjoint(links)

    @property
    def opens_a_piece(self) -> bool:
        """Whether a new thought may begin here."""
        is_joined = self.prefix.startswith("و") or (self.prefix == "ف" and self.has(Did, Do, PAST, Mod.MANAGED))
        return is_joined or self.has(Link.AND, Pause.COMMA, Pause.STOP, Pause.LINE)


NOTHING = Word(-1, 0, 0, "", {})


class _Reading(NamedTuple):
    mark: Mark
    span: Span[Any]


def read_words(sentence: Sentence, context: Context) -> list[Word]:
    readings = _readings(sentence, context)
    words: list[Word] = []
    via: frozenset[Cue] = frozenset()
    while (start := words[-1].end if words else 0) < len(sentence):
        end, prefix, marks = _longest(readings[start]) if readings[start] else _unlisted(sentence, start)
        if words and words[-1].has(Mod.MANAGED) and (deeds := deeds_of(sentence.text(start))):  # "اضطريت ادفع"
            end, prefix, marks = start + 1, "", dict.fromkeys(deeds) | classes(deeds)
        words.append(Word(len(words), start, end, prefix, marks, _governed(via, prefix, marks)))
        via = _passed_on(words[-1])
    return words


def _readings(sentence: Sentence, context: Context) -> dict[int, list[_Reading]]:
    """By where they start. None ends inside a date: "في الشهر" is not "monthly" in "في الشهر اللي فات"."""
    times = [_Reading(DATE, span) for span in read_dates(sentence, context.calendar)]
    times += [_Reading(PERIOD, span) for span in read_periods(sentence, context.calendar)]
    inside = {at: span.start for _, span in times for at in range(span.start + 1, span.end)}
    readings = defaultdict(list)
    for reading in (*times, *_figures(sentence, context.book.currency), *_phrases(sentence)):
        if reading.mark is NUMBER or inside.get(reading.span.end, 0) <= reading.span.start:
            readings[reading.span.start].append(reading)
    return readings


def _figures(sentence: Sentence, home: str) -> Iterator[_Reading]:
    yield from (_Reading(NUMBER, span) for span in read_amounts(sentence, home))
    yield from (_Reading(Talk.FILLER, span) for span in read_clock_times(sentence))
    for index in range(len(sentence)):
        if ordinal := read_ordinal(sentence, index):
            yield _Reading(ORDINAL, ordinal)
        if currency := read_currency(sentence, index, home):
            yield _Reading(CURRENCY, currency)


def _phrases(sentence: Sentence) -> Iterator[_Reading]:
    for tag, span in sentence.phrases():
        if slot := _SLOTS.get(tag):
            yield _Reading(slot, span)
        elif (cue := CUES.get((tag, span.value))) and _takes_prefix(cue, span.prefix, sentence.text(span.start)):
            yield _Reading(cue, span)


def _takes_prefix(cue: Cue, prefix: str, word: str) -> bool:
    is_a_deed = isinstance(cue, Did) and word.endswith(("ت", "نا"))
    is_a_sequel = prefix == "ف" and (is_a_deed or (isinstance(cue, Do) and word.startswith("فا")))  # "فسحبت", "فامسح"
    return prefix in ("", "و") or is_a_sequel or not isinstance(cue, _BARE)


def _longest(readings: list[_Reading]) -> tuple[int, str, dict[Mark, Any]]:
    """Of the longest, those that take least off the word's front: "لبن" is milk, not "for coffee beans"."""
    end = max(span.end for _, span in readings)
    longest = [reading for reading in readings if reading.span.end == end]
    shortest = min((_particle(span.prefix) for _, span in longest), key=len)
    kept = [reading for reading in longest if _particle(reading.span.prefix) == shortest]
    marks = {mark: span.value for mark, span in reversed(kept)}
    if marks.get(CATEGORY) == "other" and any(isinstance(mark, Cue) for mark in marks):
        marks = {mark: value for mark, value in marks.items() if mark not in (CATEGORY, INCOME, CATEGORY_NAME)}
    if CATEGORY in marks or INCOME in marks:
        marks |= {mark: None for mark, _ in readings if mark in _HEADS}
    return end, max((span.prefix for _, span in kept), key=len), marks | classes(marks)


def classes(marks: Collection[Mark]) -> dict[Mark, Any]:
    """A pronoun that is attached to an order does not make the whole word one: "خليها"."""
    kinds: dict[Mark, Any] = {type(mark): None for mark in marks if isinstance(mark, Cue)}
    if Do in kinds and Ref.IT in marks:
        del kinds[Ref]
    return kinds


def _particle(prefix: str) -> str:
    """The prefix without its article."""
    return prefix.replace("لل", "ل").removesuffix("ال")


def _unlisted(sentence: Sentence, start: int) -> tuple[int, str, dict[Mark, Any]]:
    """An inflected word, a misspelt thing, an emoji or a word that is simply unknown."""
    token = sentence.tokens[start]
    if token.kind == "sign":
        return start + 1, "", dict.fromkeys((Talk.FILLER, Talk) if token.text.isascii() else (Talk.FILLER, Talk, SIGN))
    prefix, cues = inflected(token.readings) if token.kind == "arabic" else ("", ())
    is_feminine = sentence.raw[token.end - 1] == "ة"  # It folds to the pronoun ه, which only orders are misspelt with.
    if cues and (not is_feminine or cues[0] in (Do.SET, Do.DELETE)):
        return start + 1, prefix, dict.fromkeys(cues) | classes([cue for cue in cues if not isinstance(cue, Ref)])
    end = _word_end(sentence, start)
    things = {CATEGORY: categorise(sentence, start, end), INCOME: categorise(sentence, start, end, income=True)}
    if found := {slot: span for slot, span in things.items() if span}:
        return end, next(iter(found.values())).prefix, {slot: span.value for slot, span in found.items()}
    if marks := _respelled(sentence, start, end):
        return end, "", marks | classes(marks)
    prefix, guesses = guessed(token.readings)
    return end, prefix, dict.fromkeys((UNKNOWN, *guesses))


def _respelled(sentence: Sentence, start: int, end: int) -> dict[Mark, Any]:
    typed = "".join(token.text for token in sentence.tokens[start:end])
    is_ordinary = sentence.at(start, "lookalike") is not None
    if not typed.isascii() or is_ordinary or (listed := listed_arabizi(typed)) is None:
        return {}
    word = Sentence(listed)
    marks = {mark: span.value for mark, span in _phrases(word) if (span.start, span.end) == (0, len(word))}
    # With no digit it may be an English word, which is no ground for a doubt or an order.
    return {mark: value for mark, value in marks.items() if isinstance(mark, Slot | Did) or not typed.isalpha()}


def _word_end(sentence: Sentence, start: int) -> int:
    """Arabizi has digits among its letters."""
    tokens, end = sentence.tokens, start + 1
    while tokens[start].kind != "arabic" and end < len(tokens) and tokens[end].attached:
        if tokens[end].kind != "latin" and not (tokens[end].kind == "digits" and len(tokens[end].text) == 1):
            break
        end += 1
    return end


def _governed(via: frozenset[Cue], prefix: str, marks: dict[Mark, Any]) -> frozenset[Cue]:
    if not any(isinstance(mark, Slot) or mark in (Type, Brand, Noun, Who, Link) for mark in marks):
        via -= {Link.NOT}  # Only a value can be denied. Before a verb, "not" is a doubt.
    if prefix == "ف" and (Did in marks or PAST in marks):
        return frozenset()
    if preposition := _particle(prefix).removeprefix("و")[:1].replace("ه", ""):
        return frozenset(plain_cues(preposition)) | (via & {Link.NOT})
    return frozenset() if prefix.startswith("و") else via


def _passed_on(word: Word) -> frozenset[Cue]:
    """A preposition reaches over articles and the like: "from my other card"."""
    if word.has(Link.THE, Pause.QUOTE, Ref.AGAIN) or word.marks.keys() - {SIGN} == {Talk, Talk.FILLER}:
        return word.via
    links = frozenset(mark for mark in word.marks if isinstance(mark, Link) and mark is not Link.AND)
    if word.index == 0 and word.has(Do, Talk):  # "بدل" is "change" here, not "instead of".
        return links - {Link.NOT}
    return links | (word.via & {Link.NOT}) if links else links
