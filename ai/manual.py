"""Daftar's own manual, from each language's `manual.toml`: the passages that answer "how do I…"."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from locales import Language, folder, read_toml
from locales.stemming import stems

Words = frozenset[str]

# A passage must know more than this share of a question's words, so one word in passing is not enough.
_ENOUGH = 0.5


@dataclass(frozen=True, slots=True)
class Passage:
    text: str
    topics: tuple[Words, ...]
    words: Words
    elsewhere: Mapping[str, str]  # by place, where its text would not work

    def fit(self, asked: Words, telling: Words) -> float:
        """Zero unless one of its topics is named. `telling` are the asked words that are not filler."""
        named = Words().union(*(topic for topic in self.topics if topic <= asked))
        known = len(telling & self.words) / len(telling) if telling else 1
        return len(named) + known if named and known > _ENOUGH else 0


def find_passages(question: str, language: Language, limit: int, place: str = "telegram") -> list[str]:
    """The best first, and none unless one really fits."""
    filler, passages = _manual(language)
    asked = Words(word for word in stems(question) if not word.isdigit())
    fits = {one.elsewhere.get(place, one.text): one.fit(asked, asked - filler) for one in passages}
    return sorted(filter(fits.__getitem__, fits), key=fits.__getitem__, reverse=True)[:limit]


@cache
def _manual(language: Language) -> tuple[Words, list[Passage]]:
    manual = read_toml(folder(language) / "manual.toml")
    return Words(stems(manual["filler"])), [_passage(**passage) for passage in manual["passages"].values()]


def _passage(topics: str, text: str, **elsewhere: str) -> Passage:
    named = tuple(Words(stems(topic)) for topic in topics.split(","))
    return Passage(text, named, Words(stems(f"{topics} {text}")), elsewhere)
