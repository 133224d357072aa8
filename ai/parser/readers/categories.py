"""Which category some words belong to."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from itertools import groupby

from rapidfuzz import process
from rapidfuzz.distance import OSA

from ai.parser.text.lexicon import Lexicon, Span, common_lexicon
from ai.parser.text.sentence import Sentence
from ai.parser.text.tokens import Reading, Token
from locales.folding import fold
from locales.vocabulary import meanings
from storage.records import EXPENSE_CATEGORIES, INCOME_CATEGORIES, Term

_EXPENSE_ONLY = frozenset(EXPENSE_CATEGORIES).difference(INCOME_CATEGORIES)
_INCOME_ONLY = frozenset(INCOME_CATEGORIES).difference(EXPENSE_CATEGORIES)
_WEIGHTS = {"generic": -2, "loose": -1, "decisive": 1}
_UNOWNED = ("food", "health", "education", "personal", "gifts")  # "قهوة عربية" is not for the car.
_OWNING_PREFIXES = ("", "ال", "ل", "لل")
_AMERICAN = ("USD", "CAD")
_SHORTEST_STEM = 3
_SHORTEST_TYPED = 6  # with a letter missing
# The shorter a word, the likelier that a slip in it spells another word.
_SHORTEST_WITH = {"swapped or doubled letter": 5, "missing letter": 6, "any slip": 9}


def own_words(terms: Iterable[Term], currency: str | None = None) -> Lexicon:
    """A book's taught words and own categories, and what its currency tells of its English."""
    taught = [term for term in terms if term.kind in ("word", "category")]
    return _own_words((*taught, *(_american() if currency in _AMERICAN else ())))


@cache
def _american() -> list[Term]:
    return [Term("word", phrase, category) for category, phrase in _listed("american")]


def categorise(sentence: Sentence, start: int, end: int, income: bool = False) -> Span[str] | None:
    """The best category for these tokens: by the user's own words, else by known ones, else by near misses."""
    tag, excluded = ("income", _EXPENSE_ONLY) if income else ("category", _INCOME_ONLY)
    places = range(start, min(end, len(sentence)))
    own = [span for at in places for span in sentence.all_at(at, "own_word") if span.value not in excluded]
    if own := [span for span in own if span.end <= end]:
        return max(own, key=lambda span: span.end - span.start)

    tokens = [_with_stems(token) for token in sentence.tokens[start:end]]
    found = _phrases(tokens, tag)
    if all(weight < 0 for _, weight in found):
        respelled = [_respelled(token, tag) for token in tokens]
        found = found if respelled == tokens else _phrases(respelled, tag)
    if not found:
        return None
    best, _ = max(found, key=lambda weighed: weighed[1])
    thing = replace(best, start=best.start + start, end=best.end + start)
    return thing if income or len(places) == 1 else _in_its_setting(sentence, thing, places)


def _in_its_setting(sentence: Sentence, thing: Span[str], places: range) -> Span[str]:
    """A charger and a fridge are shopping, but a car charger is transport, and mending the fridge is housing."""
    beside = thing.start - 1 if sentence.tokens[thing.start].kind == "latin" else thing.end
    owner = sentence.at(beside, "category_owner") if beside in places and thing.value not in _UNOWNED else None
    if owner and owner.prefix in _OWNING_PREFIXES:
        return replace(thing, value=owner.value)
    is_fixture = thing.value == "shopping" and sentence.at(thing.start, "home", ("fixture",))
    is_kept_up = is_fixture and any(sentence.at(at, "home", ("upkeep",)) for at in places)
    return replace(thing, value="housing") if is_kept_up else thing


@lru_cache(maxsize=256)
def _own_words(terms: tuple[Term, ...]) -> Lexicon:
    return Lexicon(
        (form, tag, term.value or term.phrase)
        for term in terms
        for form in _forms(term.phrase)
        for tag in ("own_word", *_tags(term))
    )


def _tags(term: Term) -> tuple[str, ...]:
    if term.kind == "category":
        return "category", "category_name"
    return ("income",) if term.value in _INCOME_ONLY else ("category",)


def _forms(phrase: str) -> set[str]:
    """The phrase with and without its article and its endings."""
    word = fold(phrase)
    bare = word.removeprefix("ال")
    bases = {word, bare} if len(bare) >= _SHORTEST_STEM else {word}
    bases |= {stem for base in bases for stem in _stems(base)}
    return bases | {
        base.removesuffix(plain) + ending
        for base in bases
        for ending, plain in _endings()
        if base.endswith(plain) and base.isascii() == ending.isascii() and len(base) >= _SHORTEST_STEM
    }


def _phrases(tokens: Sequence[Token], tag: str) -> list[tuple[Span[str], int]]:
    """The longest phrases with this tag, each with its weight. Of equal weights, the earlier says more."""
    found: list[tuple[Span[str], int]] = []
    for at in range(len(tokens)):
        matches = list(common_lexicon().find(tokens, at))
        span = _longest(matches, tag) if matches else None
        if span is None or (found and span.end <= found[-1][0].end):
            continue
        marks = (mark.value for kind, mark in matches if kind == "category_weight" and mark.end == span.end)
        weight = _WEIGHTS.get(next(marks, ""), 0)
        # An English compound is named by its last word: a chicken sandwich is a sandwich.
        if found and tokens[at].kind == "latin" and found[-1][0].end >= at and weight >= found[-1][1]:
            found.pop()
        found.append((span, weight))
    return found


def _longest(matches: list[tuple[str, Span[str]]], tag: str) -> Span[str] | None:
    """A word that is known whole is not taken apart: "بنت" is not "ب" and "نت"."""
    spans = [span for kind, span in matches if kind == tag]
    whole = max((span.end for _, span in matches if not span.prefix), default=0)
    likely = (span for span in spans if len(span.prefix) != 1 or span.end > whole)
    return max(likely, key=lambda span: span.end, default=None)


def _with_stems(token: Token) -> Token:
    stems = _stem_readings(token.readings) if token.kind in ("arabic", "latin") else ()
    return replace(token, readings=token.readings + stems) if stems else token


@lru_cache(maxsize=20_000)
def _stem_readings(readings: tuple[Reading, ...]) -> tuple[Reading, ...]:
    if _tags_of(readings) & {"category", "income", "lookalike"}:
        return ()
    return tuple(Reading(prefix, stem) for prefix, word in readings for stem in _stems(word))


def _stems(word: str) -> Iterator[str]:
    for ending, plain in _endings():
        if word.endswith(ending) and len(stem := word.removesuffix(ending) + plain) >= _SHORTEST_STEM:
            yield stem


def _respelled(token: Token, tag: str) -> Token:
    meant = _meant(token.readings, tag) if token.kind in ("arabic", "latin") else None
    return replace(token, readings=(meant,)) if meant else token


@lru_cache(maxsize=20_000)
def _meant(readings: tuple[Reading, ...], tag: str) -> Reading | None:
    """The listed word that an unknown one misses by one slip of the finger."""
    if _tags_of(readings):
        return None
    for prefix, typed in readings:
        words = _words(tag).get(typed[0], ())
        for word, _, _ in process.extract(typed, words, scorer=OSA.distance, score_cutoff=1):
            # Arabic writes no short vowels, so its words lie closer together.
            if len(word) - (not word.isascii()) >= _SHORTEST_WITH[_slip(typed, word)]:
                return Reading(prefix, word)
    return None


def _slip(typed: str, word: str) -> str:
    if sorted(typed) == sorted(word) or [c for c, _ in groupby(typed)] == [c for c, _ in groupby(word)]:
        return "swapped or doubled letter"
    return "missing letter" if _SHORTEST_TYPED <= len(typed) < len(word) and typed[-1] == word[-1] else "any slip"


def _tags_of(readings: tuple[Reading, ...]) -> set[str]:
    word = Token(readings[0].stem, "latin", 0, 0, False, readings)
    return {tag for tag, _ in common_lexicon().find([word], 0)}


@cache
def _words(tag: str) -> dict[str, list[str]]:
    """The one-word phrases with this tag, by their first letter, which people seldom get wrong."""
    words = defaultdict(list)
    for _, phrase in _listed(tag):
        word = fold(phrase)
        if word.isalpha() and not word.startswith("ال"):
            words[word[0]].append(word)
    return words


@cache
def _endings() -> list[tuple[str, str]]:
    return [(fold(ending), fold(plain)) for plain, ending in _listed("word_ending")]


def _listed(tag: str) -> Iterator[tuple[str, str]]:
    for meaning in meanings():
        if meaning.tag == tag:
            yield from ((meaning.value, phrase) for phrases in meaning.phrases.values() for phrase in phrases)
