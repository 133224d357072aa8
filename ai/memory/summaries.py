"""A session's title, topics and summary: by subject and in the user's words, or written by a model."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Annotated

from pydantic import BaseModel, Field, StringConstraints, ValidationError

from ai.budget import as_json
from ai.intents import INTENTS
from ai.memory.excerpts import excerpt
from ai.model import Consultation, ModelError
from ai.plain_text import json_object
from locales import Language, formats, read_prompt
from locales.catalog import template
from locales.keywords import Keyword, keywords
from locales.stemming import stems
from locales.vocabulary import phrases_of
from storage.talk.sessions import Line, Session, Summary

# Intents that are about the talk, not a topic of it.
_NO_TOPIC = frozenset(("small_talk", "cancel", "more", "undo", "create", "export", "erase")).union(
    ("new_session", "list_sessions", "resume_session", "show_context", "pin_note")
)
# Free talk. Each such message may be a topic, where the other messages of a subject make one together.
_TALK = frozenset((None, "not_understood", "doubt", "remember", "recall", "help"))
_TITLE, _QUOTE = 10, 20  # tokens
_QUOTES_LISTED, _QUOTES_TOLD = 3, 2  # of a topic
_TOPICS_TOLD = 12
_WORTH_A_MODEL = 150  # characters of free talk
_TRANSCRIPT = 2500  # tokens


class _Written(BaseModel):
    title: Annotated[str, StringConstraints(min_length=1, max_length=80)]
    topics: list[Annotated[str, StringConstraints(min_length=1, max_length=120)]] = Field(min_length=1, max_length=30)
    summary: Annotated[str, StringConstraints(min_length=1, max_length=900)]


@dataclass(frozen=True)
class _Topic:
    subject: str | None  # None for free talk
    quotes: Sequence[str]

    def listed(self, language: Language) -> str:
        quotes = " · ".join(_few(self.quotes, _QUOTES_LISTED, language))
        return f"{template(language, f'subject.{self.subject}')}: {quotes}" if self.subject else quotes

    def told(self, language: Language) -> str:
        quoted = [template(language, "quote").format(text=quote) for quote in self.quotes]
        quotes = formats.series(_few(quoted, _QUOTES_TOLD, language), language)
        return f"{template(language, f'subject.{self.subject}').lower()} ({quotes})" if self.subject else quotes


def summary_of(session: Session, language: Language) -> Summary:
    """The stored one, or else one that names each subject and quotes the user on it."""
    if session.summary:
        return session.summary
    topics = _find_topics(session.lines)
    title = _title(topics, session)
    told = [topic.told(language) for topic in topics or [_Topic(None, [title])]]
    return Summary(title, [topic.listed(language) for topic in topics], _narrative(told, language))


def written_by_a_model(session: Session) -> str | None:
    """Its summary, unless that only quotes."""
    summary = session.summary
    is_written = (
        summary and is_worth_a_model(session.lines) and summary.title != _title(_find_topics(session.lines), session)
    )
    return summary.text if summary and is_written else None


def free_topics(lines: Sequence[Line]) -> list[str]:
    return [topic.quotes[0] for topic in _find_topics(lines) if topic.subject is None]


def _title(topics: Sequence[_Topic], session: Session) -> str:
    return excerpt(topics[0].quotes[0] if topics else session.lines[0].text, (), _TITLE)


def _find_topics(lines: Sequence[Line]) -> list[_Topic]:
    """In the order in which they came up. A bare number or ordinal, or a message with no new word, is none."""
    quotes: dict[str | int, list[str]] = {}
    known: set[Keyword] = set()
    for line in filter(_may_be_a_topic, lines):
        said = keywords(line.text)
        if (new := [word for word in said if word not in known]) and not _are_numbers(said):
            intent = None if line.intent in _TALK else INTENTS.get(line.intent or "")
            quotes.setdefault(intent.subject if intent else line.id, []).append(excerpt(line.text, new, _QUOTE))
            known.update(new)
    return [_Topic(key if isinstance(key, str) else None, said) for key, said in quotes.items()]


def _may_be_a_topic(line: Line) -> bool:
    is_typed = line.role == "user" and not line.pressed and not line.text.startswith("/")
    return is_typed and line.intent not in _NO_TOPIC and not _ordinals().issuperset(stems(line.text))


def _are_numbers(words: Sequence[Keyword]) -> bool:
    return all(form.isdigit() for word in words for form in word)


@cache
def _ordinals() -> frozenset[str]:
    return frozenset(stems(" ".join(phrases_of("ordinal"))))


def _few(items: Sequence[str], most: int, language: Language) -> list[str]:
    left = len(items) - most
    return [*items[:most], template(language, "summary.more").format(left=left)] if left > 1 else [*items]


def _narrative(topics: Sequence[str], language: Language) -> str:
    if len(topics) == 1:
        return template(language, "summary.one").format(first=topics[0])
    first, *between, last = topics
    told = template(language, "summary.many" if between else "summary.two")
    return told.format(first=first, between=formats.series(_few(between, _TOPICS_TOLD, language), language), last=last)


def is_worth_a_model(lines: Sequence[Line]) -> bool:
    """Plain bookkeeping is summarised well enough by quoting it."""
    return sum(len(line.text) for line in lines if line.role == "user" and line.intent in _TALK) >= _WORTH_A_MODEL


async def written_summary(lines: Sequence[Line], language: Language, model: Consultation) -> Summary:
    lines = lines[-_TRANSCRIPT // _TITLE :]
    transcript = [[line.role, excerpt(line.text, (), _TRANSCRIPT / len(lines))] for line in lines]
    completion = await model.complete(
        [
            {"role": "system", "content": read_prompt(language, "summary")},
            {"role": "user", "content": as_json(transcript)},
        ]
    )
    try:
        written = _Written.model_validate_json(json_object(completion.text))
    except ValidationError:
        raise ModelError("no summary") from None
    return Summary(written.title, written.topics, written.summary)
