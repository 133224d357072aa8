"""How the words by which a user speaks of an entry may stand in its note."""

import re
from collections.abc import Collection, Sequence
from functools import cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from ai.parser.readers.categories import categorise, own_words
from ai.parser.text.sentence import Sentence
from locales import things
from locales.keywords import is_stop
from locales.stemming import spellings, stem, stems, words
from locales.vocabulary import phrases_of
from storage.books.filters import Wording
from storage.records import Term

_MOST_WORDS = 6
_SHORTEST_PREFIXED = 4  # a letter before a shorter stem spells another word: بن, لبن
_SHORTEST_MISSPELT = 4
_FEWEST_CONSONANTS = 3
# A name is spelt by ear in the other script, where only its consonants can be relied on.
_CONSONANTS = str.maketrans("بتثجحخدذرزسشصضطظغفقكلمنpcqvg", "bttjhkdzrzsssdtzjfkklmnbkkfj", "اويعهءaeiouyw")
_DIGRAPHS = {"sh": "s", "ch": "s", "th": "t", "kh": "k", "gh": "j", "ph": "f", "x": "ks", "ce": "s", "ci": "s"}
_DIGRAPH = re.compile("|".join(_DIGRAPHS))
_DOUBLED = re.compile(r"(.)\1")


def wording(text: str) -> Wording:
    """The same words, in any of their forms and in either language."""
    if listed := things.synonyms(" ".join(stems(text))):
        return (frozenset(listed),)
    return tuple(map(_forms, gist(text).split()[:_MOST_WORDS]))


def gist(text: str) -> str:
    """Folded, and without the words that name nothing: "the food one" is "food"."""
    said = words(text)
    said = [word for word in said if not is_stop(word) or things.synonyms(stem(word))] or said
    return " ".join([word for word in said if not things.is_filler(stem(word))] or said)


def loosened(exact: Wording, noted: Collection[str]) -> Wording:
    """With the kinds of each thing, and those `noted` stems that are the same word spelt otherwise."""
    return tuple(
        forms.union(*map(things.kinds_of, forms), *(_respellings(form, noted) for form in forms)) for forms in exact
    )


def is_called(said: str, name: str) -> bool:
    """Whether the name has all of those words, in any form and in either script."""
    held = set(stems(name))
    return bool(held and stems(said)) and all(forms & held for forms in loosened(wording(said), held))


def says_no_more(note: str, said: Wording) -> bool:
    return all(any(forms & others for others in said) for forms in wording(note))


def may_translate(text: str, note: str) -> bool:
    """Whether they are in two scripts, and not known to be two things."""
    are_listed = all(any(map(things.synonyms, stems(one))) for one in (text, note))
    return text.isascii() != note.isascii() and not are_listed


def category_of(text: str, terms: Sequence[Term]) -> str | None:
    sentence = Sentence(text, own_words(terms))
    found = categorise(sentence, 0, len(sentence)) or categorise(sentence, 0, len(sentence), income=True)
    return found.value if found else None


def names_a_category(text: str) -> bool:
    """As "eating out" and "مواصلات" do, where "pizza" only belongs to one."""
    return any(" ".join(stems(form)) in _listed("category_name") for form in (text, gist(text)))


def names_a_thing(text: str) -> bool:
    """As "rent" does, though it may also stand for all of housing."""
    return bool(things.synonyms(" ".join(stems(gist(text)))))


def names_an_instalment(text: str) -> bool:
    return any(span.value == "instalment" for span in Sentence(text).find("noun"))


def _forms(word: str) -> frozenset[str]:
    own = spellings(word) if len(stem(word)) >= _SHORTEST_PREFIXED else {stem(word)}
    return frozenset(own.union(things.synonyms(stem(word)) or set().union(*map(things.synonyms, own))))


def _respellings(form: str, noted: Collection[str]) -> set[str]:
    if len(form) < _SHORTEST_MISSPELT or not form.isalpha():
        return set()
    slips = process.extract(form, noted, scorer=OSA.distance, score_cutoff=1, limit=None)
    near = {other for other, _, _ in slips if other[0] == form[0] and max(len(form), len(other)) > _SHORTEST_MISSPELT}
    near |= {other for other, _, _ in slips if sorted(other) == sorted(form)}
    if len(sound := _consonants(form)) >= _FEWEST_CONSONANTS:
        near |= {other for other in noted if other.isascii() != form.isascii() and _consonants(other) == sound}
    return {other for other in near - {form} if not _are_two_words(form, other)}


def _are_two_words(one: str, other: str) -> bool:
    """As "water" and "waiter" are."""
    if one.isascii() != other.isascii():
        return bool(things.synonyms(one) and things.synonyms(other))
    return {one, other} <= _listed("category")


def _consonants(word: str) -> str:
    return _DOUBLED.sub(r"\1", _DIGRAPH.sub(lambda pair: _DIGRAPHS[pair[0]], word).translate(_CONSONANTS))


@cache
def _listed(tag: str) -> frozenset[str]:
    return frozenset(" ".join(stems(phrase)) for phrase in phrases_of(tag))
