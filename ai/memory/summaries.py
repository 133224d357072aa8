"""A session's title, topics and summary: quoted from the user's words, or written by a model."""

import json
import re
from collections.abc import Sequence
from functools import cache
from typing import Annotated

from pydantic import BaseModel, Field, StringConstraints, ValidationError

from ai.memory.excerpts import excerpt
from ai.model import Consultation, ModelError
from locales import Language, folder, formats
from locales.catalog import template
from locales.keywords import Keyword, keywords
from locales.stemming import stems
from locales.vocabulary import meanings
from storage.sessions import Line, Session, Summary

# Intents that are about the talk, not a topic of it.
_NO_TOPIC = frozenset(("small_talk", "cancel", "more", "undo", "create", "export", "erase")).union(
    ("new_session", "list_sessions", "resume_session", "show_context", "pin_note")
)
# Free talk. Each such message may be a topic, where the messages of any other intent make one together.
_TALK = frozenset((None, "not_understood", "remember", "recall", "help"))
_TITLE, _QUOTE = 10, 30  # tokens
_QUOTES_IN_A_TOPIC = 8
_TOPICS_TOLD = 12
_WORTH_A_MODEL = 150  # characters of free talk
_TRANSCRIPT = 2500  # tokens


class _Written(BaseModel):
    title: Annotated[str, StringConstraints(min_length=1, max_length=80)]
    topics: list[Annotated[str, StringConstraints(min_length=1, max_length=120)]] = Field(min_length=1, max_length=30)
    summary: Annotated[str, StringConstraints(min_length=1, max_length=900)]


def summary_of(session: Session, language: Language) -> Summary:
    """The stored one, or else one quoted from the user's words."""
    if session.summary:
        return session.summary
    topics = find_topics(session.lines)
    title = excerpt(topics[0] if topics else session.lines[0].text, (), _TITLE)
    return Summary(title, topics, narrative(topics or [title], language))


def find_topics(lines: Sequence[Line]) -> list[str]:
    """In the order in which they came up. A bare number or ordinal, or a message with no new word, is none."""
    quotes: dict[str | int | None, list[str]] = {}
    known: set[Keyword] = set()
    for line in lines:
        if line.role != "user" or line.intent in _NO_TOPIC or line.text.startswith("/"):
            continue
        if _ordinals().issuperset(stems(line.text)):
            continue
        said = keywords(line.text)
        if (new := [word for word in said if word not in known]) and not _are_numbers(said):
            topic = line.id if line.intent in _TALK else line.intent
            quotes.setdefault(topic, []).append(excerpt(line.text, new, _QUOTE))
            known.update(new)
    return [" · ".join(said[:_QUOTES_IN_A_TOPIC]) + " …" * (len(said) > _QUOTES_IN_A_TOPIC) for said in quotes.values()]


def _are_numbers(words: Sequence[Keyword]) -> bool:
    return all(form.isdigit() for word in words for form in word)


@cache
def _ordinals() -> frozenset[str]:
    listed = (phrases for meaning in meanings() if meaning.tag == "ordinal" for phrases in meaning.phrases.values())
    return frozenset(stem for phrases in listed for stem in stems(" ".join(phrases)))


def narrative(topics: Sequence[str], language: Language) -> str:
    quotes = [template(language, "quote").format(text=excerpt(topic, (), _QUOTE)) for topic in topics]
    if len(quotes) == 1:
        return template(language, "summary.one").format(first=quotes[0])
    first, *between, last = quotes
    if (untold := len(between) - _TOPICS_TOLD) > 0:
        between[_TOPICS_TOLD:] = [template(language, "summary.others", untold).format(count=untold)]
    told = template(language, "summary.many" if between else "summary.two")
    return told.format(first=first, between=formats.series(between, language), last=last)


def is_worth_a_model(lines: Sequence[Line]) -> bool:
    """Plain bookkeeping is summarised well enough by quoting it."""
    return sum(len(line.text) for line in lines if line.role == "user" and line.intent in _TALK) >= _WORTH_A_MODEL


async def written_summary(lines: Sequence[Line], language: Language, model: Consultation) -> Summary:
    lines = lines[-_TRANSCRIPT // _TITLE :]
    transcript = [[line.role, excerpt(line.text, (), _TRANSCRIPT / len(lines))] for line in lines]
    completion = await model.complete(
        [
            {"role": "system", "content": (folder(language) / "prompts" / "summary.md").read_text("utf-8")},
            {"role": "user", "content": json.dumps(transcript, ensure_ascii=False)},
        ]
    )
    try:
        written = _Written.model_validate_json(re.sub(r"^```\w*|```$", "", completion.text))
    except ValidationError:
        raise ModelError("no summary") from None
    return Summary(written.title, written.topics, written.summary)
