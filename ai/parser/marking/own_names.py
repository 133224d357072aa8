"""The names that mean something to one user only: accounts, people, goals, shortcuts and recurring entries."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from ai.account_names import shown_name
from ai.context import Context
from ai.parser.marking.inflections import plain_marks
from ai.parser.text.lexicon import Lexicon
from ai.parser.text.tokens import tokenize
from locales import LANGUAGES

_TAGS = ("own_account", "own_debt", "own_goal", "own_shortcut", "own_recurring")
_GRAMMAR = {"type", "noun", "link", "ref", "mod", "talk", "did", "do", "every", "who"}  # words that name nothing
_SHORTEST_PART = 3


def own_names(context: Context) -> Lexicon:
    names = [("own_account", account.name) for account in context.accounts]
    names += [("own_debt", debt.name) for debt in context.debts]
    names += [(f"own_{term.kind}", term.phrase) for term in context.terms]
    # "Bank 2" is shown as "البنك 2", whose number must not be taken for a sum.
    numbered = [account for account in context.accounts if account.name[-1:].isdigit()]
    shown = tuple((shown_name(account, language), account.name) for account in numbered for language in LANGUAGES)
    return _lexicon(tuple(dict.fromkeys((tag, name) for tag, name in names if tag in _TAGS)), shown)


@lru_cache(maxsize=256)
def _lexicon(names: tuple[tuple[str, str], ...], shown: tuple[tuple[str, str], ...]) -> Lexicon:
    """A name is also known by any word of it that no other has: "الأهلي" for "بنك الأهلي"."""
    parts = [(part, tag, name) for tag, name in names if tag != "own_shortcut" for part in set(_parts(name))]
    uses = Counter((part, tag) for part, tag, _ in parts)
    whole = [(form, tag, name) for tag, name in names for form in (name, name.removeprefix("ال"))]
    whole += [(form.removeprefix("ال"), "own_account", name) for form, name in shown]
    return Lexicon([*whole, *((part, tag, name) for part, tag, name in parts if uses[part, tag] == 1)])


def _parts(name: str) -> Iterator[str]:
    for token in tokenize(name):
        stem = next((stem for prefix, stem in token.readings if prefix == "ال"), token.text)
        marks = plain_marks(token.text) or plain_marks(stem)
        is_telling = not _GRAMMAR.intersection(mark.partition(".")[0] for mark in marks) or "who.name" in marks
        if is_telling and stem.isalpha() and len(stem) >= _SHORTEST_PART:
            yield stem
