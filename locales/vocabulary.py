"""The words that Daftar knows, from each language's `words/*.toml`.

A table `[tag.value]` lists phrases under the dialect that uses them, or under `common`:

    [category.transport]
    common = ["تاكسي", "محطة بنزين"]
    eg = ["ميكروباص"]

Phrases are spelled naturally, with no attached prefix: folding and prefixes are the reader's job.
`examples` are texts that must match, and `counterexamples` texts that must not.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

from locales import LANGUAGES, Language, folder, read_toml

DIALECTS = ("common", "eg", "gulf", "levant", "iraq", "maghreb", "msa", "arabizi")


@dataclass(frozen=True, slots=True)
class Meaning:
    """All of one language's ways to say one thing."""

    language: Language
    tag: str
    value: str
    phrases: dict[str, tuple[str, ...]]
    examples: list[str]
    counterexamples: list[str]


@cache
def meanings() -> tuple[Meaning, ...]:
    return tuple(
        meaning
        for language in LANGUAGES
        for path in sorted((folder(language) / "words").glob("*.toml"))
        for meaning in _read(language, read_toml(path))
    )


def phrases_of(tag: str) -> list[str]:
    """In every language and dialect."""
    return [phrase for one in meanings() if one.tag == tag for phrases in one.phrases.values() for phrase in phrases]


def _read(language: Language, tags: dict[str, Any]) -> Iterator[Meaning]:
    for tag, values in tags.items():
        for value, table in values.items():
            examples, counterexamples = table.pop("examples", []), table.pop("counterexamples", [])
            phrases = {dialect: tuple(listed) for dialect, listed in table.items()}
            yield Meaning(language, tag, value, phrases, examples, counterexamples)
