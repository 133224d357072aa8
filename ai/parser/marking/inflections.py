"""Arabic words that the vocabulary lists only in their plain form: "دفعتها", "مدفعتش", "هصلح"."""

from collections.abc import Iterator
from functools import cache, lru_cache

from ai.parser.cues import CUES, PAST, PRESENT, Cue, Did, Do, Doubt, Mark, Noun, Ref, Type
from ai.parser.text.lexicon import common_lexicon
from ai.parser.text.tokens import Reading, tokenize
from locales.folding import fold
from locales.vocabulary import meanings

_PRONOUNS = {"it": Ref.IT, "them": Ref.THEM, "me": Ref.ME}
_DOUBTS = {"negation": Doubt.NEGATION, "plan": Doubt.PLAN, "someone_else": Doubt.SOMEONE_ELSE}
_BEFORE_A_VERB = ("", "و", "ف")
_SHORTEST_STEM = 2


@lru_cache(maxsize=20_000)
def inflected(readings: tuple[Reading, ...]) -> tuple[str, tuple[Cue, ...]]:
    """An unlisted word's prefix and cues, if it is a listed one in another shape."""
    # A word with the article takes no pronoun.
    for prefix, word in (reading for reading in readings if not reading.prefix.endswith(("ال", "لل"))):
        for shape, stem in _stems(word):
            cues = _cues(shape, stem, is_verb=prefix in _BEFORE_A_VERB)
            # "الغيها" is an order, but any other word that begins so has the article.
            if cues and not (word.startswith("ال") and isinstance(cues[0], Did | Doubt)):
                return prefix, cues
    return "", ()


@lru_cache(maxsize=20_000)
def guessed(readings: tuple[Reading, ...]) -> tuple[str, tuple[Mark, ...]]:
    """The prefix of a word whose stem is unknown, and what its shape alone suggests: "فلحمته" is a deed."""
    prefixes = [prefix for prefix, _ in readings]
    # With no stem to go by, only an article shows that a first letter is a preposition.
    if definite := [prefix for prefix in prefixes if prefix.endswith(("ال", "لل"))]:
        return definite[-1], ()
    prefix, word = [reading for reading in readings if _may_be_a_verb(reading)][-1]
    shapes = {shape for shape, stem in _stems(word) if len(stem) > _SHORTEST_STEM}
    if "past" in shapes and "plural" not in shapes:
        return prefix, (PAST,)
    if "denial" in shapes:
        return prefix.removeprefix("ف"), (Doubt.NEGATION,)
    return prefix.removeprefix("ف"), (PRESENT,) if "present" in shapes and not shapes & {"plural", "noun"} else ()


@lru_cache(maxsize=20_000)
def plain_cues(word: str) -> tuple[Cue, ...]:
    """Those of a word that is listed just as it is."""
    tokens = tokenize(word)
    found = common_lexicon().find(tokens, 0) if tokens else ()
    return tuple(CUES[tag, span.value] for tag, span in found if not span.prefix and (tag, span.value) in CUES)


def _may_be_a_verb(reading: Reading) -> bool:
    """ "وات" is not "and" and a word of two letters."""
    return not reading.prefix or (reading.prefix in _BEFORE_A_VERB and len(reading.stem) > _SHORTEST_STEM)


def deeds_of(present: str) -> tuple[Cue, ...]:
    """What a verb in the first person of the present means in the past: "ادفع" gives Did.PAID."""
    stems = (stem for shape, stem in _stems(present) if shape == "plan")
    return tuple(cue for stem in stems for cue in plain_cues(stem + "ت") if isinstance(cue, Did))


def is_dual(word: str, *, unlisted: bool) -> bool:
    """Whether it may be two of a thing: "تذكرتين", but not "بنزين"."""
    stem = word.removesuffix("ين")
    forms = _forms(stem) if stem != word and len(stem) > _SHORTEST_STEM else ()
    return bool(forms and unlisted) or any(
        tag in ("category", "figure") for form in forms for tag, _ in common_lexicon().find(tokenize(form), 0)
    )


def _cues(shape: str, stem: str, *, is_verb: bool) -> tuple[Cue, ...]:
    if pronoun := _PRONOUNS.get(shape):
        kinds: tuple[type[Cue], ...] = (Did, Do, Doubt, Noun, Type) if is_verb else (Noun, Type)
        if len(stem) == _SHORTEST_STEM:  # Two letters are a stem only in orders: "حطها".
            kinds = (Do,) if is_verb else ()
        cues = [cue for form in _forms(stem) for cue in plain_cues(form) if isinstance(cue, kinds)]
        return (*cues, pronoun) if cues else ()
    # A verb is listed in the first person of the past, which a negation wraps and the other shapes replace.
    if not is_verb or shape not in _DOUBTS or len(stem) == _SHORTEST_STEM:
        return ()
    deeds = [cue for cue in plain_cues(stem if shape == "negation" else stem + "ت") if isinstance(cue, Did)]
    is_unpaid = shape != "someone_else" and (Did.PAID in deeds or (Did.BOUGHT in deeds and shape == "negation"))
    return (_DOUBTS[shape], Doubt.UNPAID) if is_unpaid else (_DOUBTS[shape],) if deeds else ()


def _forms(stem: str) -> tuple[str, ...]:
    """Before a pronoun, a final ة is written ت."""
    return (stem, stem[:-1] + "ه") if stem.endswith("ت") and not plain_cues(stem) else (stem,)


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
