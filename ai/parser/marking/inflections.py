"""Arabic words that the vocabulary lists only in their plain form: "دفعتها", "مدفعتش", "هصلح"."""

from collections.abc import Iterator
from functools import cache, lru_cache

from ai.parser.text.lexicon import common_lexicon
from ai.parser.text.tokens import Reading, tokenize
from locales.folding import fold
from locales.vocabulary import meanings

_PRONOUNS = ("it", "them", "me")
_MOODS = ("negation", "plan", "someone_else")
_BEFORE_A_VERB = ("", "و", "ف")
_ARTICLES = ("ال", "لل")
_SHORTEST_STEM = 2


def inflected(readings: tuple[Reading, ...]) -> tuple[str, frozenset[str]]:
    """An unlisted word's prefix and marks, if it is a listed one in another shape."""
    # A word with the article takes no pronoun.
    for prefix, word in (reading for reading in readings if not reading.prefix.endswith(_ARTICLES)):
        for shape, stem in _stems(word):
            if marks := _marks(shape, stem, is_verb=prefix in _BEFORE_A_VERB):
                return prefix, marks
    return "", frozenset()


def guessed(readings: tuple[Reading, ...]) -> tuple[str, frozenset[str]]:
    """The prefix of a word whose stem is unknown, and what its shape alone suggests: "فلحمته" is a deed."""
    # With no stem to go by, only an article shows that a first letter is a preposition.
    if definite := [prefix for prefix, _ in readings if prefix.endswith(_ARTICLES)]:
        return definite[-1], frozenset()
    words = (word for prefix, word in readings if prefix in _BEFORE_A_VERB)
    shapes = (shape for word in words for shape, stem in _stems(word) if len(stem) > _SHORTEST_STEM)
    return "", frozenset(f"shape.{shape}" for shape in shapes)


@lru_cache(maxsize=20_000)
def plain_marks(word: str) -> frozenset[str]:
    """Those of a word that is listed just as it is."""
    tokens = tokenize(word)
    found = common_lexicon().find(tokens, 0) if tokens else ()
    return frozenset(f"{tag}.{span.value}" for tag, span in found if not span.prefix and span.end == len(tokens))


def _forms(stem: str) -> tuple[str, ...]:
    """Before a pronoun or the dual's ending, a final ة is written ت."""
    return (stem, stem[:-1] + "ه") if stem.endswith("ت") and not plain_marks(stem) else (stem,)


def _marks(shape: str, stem: str, *, is_verb: bool) -> frozenset[str]:
    if shape in _PRONOUNS:
        kinds: tuple[str, ...] = ("did.", "do.", "doubt.", "noun.", "type.") if is_verb else ("noun.", "type.")
        if len(stem) == _SHORTEST_STEM:  # Two letters are a stem only in orders: "حطها".
            kinds = ("do.",) if is_verb else ()
        marks = {mark for form in _forms(stem) for mark in plain_marks(form) if mark.startswith(kinds)}
        return frozenset({*marks, f"ref.{shape}"} if marks else ())
    if not is_verb or shape not in _MOODS or len(stem) == _SHORTEST_STEM:
        return frozenset()
    # A verb is listed in the first person of the past, which a negation wraps and the other moods replace.
    deeds = {mark for mark in plain_marks(stem if shape == "negation" else stem + "ت") if mark.startswith("did.")}
    return frozenset({f"doubt.{shape}", *(f"{shape}.{deed}" for deed in deeds)} if deeds else ())


def _stems(word: str) -> Iterator[tuple[str, str]]:
    for shape, before, after in _shapes():
        if word.startswith(before) and word.endswith(after) and len(word) - len(before + after) >= _SHORTEST_STEM:
            yield shape, word.removeprefix(before).removesuffix(after)


@cache
def _shapes() -> list[tuple[str, str, str]]:
    patterns = [
        (meaning.value, fold(pattern).partition("_"))
        for meaning in meanings()
        if meaning.tag == "shape"
        for patterns in meaning.phrases.values()
        for pattern in patterns
    ]
    return [(shape, before, after) for shape, (before, _, after) in patterns]
