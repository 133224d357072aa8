"""Earlier talk as it is shown: both sides, under its day, in one message."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime

from ai.intents import INTENTS
from ai.intents.memory import Recall, Search
from ai.memory.excerpts import excerpt
from ai.memory.meaning import embed_some, find_near
from ai.memory.passages import Exchange, Passage, best_exchanges, fill
from ai.memory.search import Query, catch_up, day_of, search
from ai.model import ModelError
from commands.turn import Errand
from commands.turn.registry import READERS, TOOLS
from locales.keywords import Keyword
from storage.records import Message
from storage.talk.search import Hit
from storage.talk.sessions import Line, Session

ROOM = 4000  # characters: Telegram takes 4,096 in one message
_HEADING = 20
_LONGEST_QUOTE = 120  # tokens
_CONVERSATIONS = 30
_EMBEDDED_BEFORE_A_SEARCH = 10  # batches


@dataclass(frozen=True)
class Quoter:
    errand: Errand
    asked: Sequence[Keyword] = ()

    def line(self, line: Line | Message) -> str:
        return self.errand.say(f"search.{line.role}", text=excerpt(line.text, self.asked, _LONGEST_QUOTE))

    def passages(self, exchanges: Sequence[Exchange], room: int = ROOM) -> list[Passage]:
        # A line also takes its break and, at times, a direction mark.
        return fill(exchanges, room, lambda one: sum(len(self.line(line)) + 2 for line in one.lines), _HEADING)

    def written(self, passage: Passage) -> str:
        day = self.errand.say.heading(day_of(passage[0].lines[0], self.errand.context))
        return "\n".join([day, *(self.line(line) for one in passage for line in one.lines)])


async def find_exchanges(query: Query, words: str, errand: Errand) -> list[Exchange]:
    """The best first. One word is looked for as it is, and more are also looked for by their meaning."""
    await catch_up(errand.database, errand.thread)
    if len(query.keywords) > 1:
        query = replace(query, near=await find_by_meaning(words, errand))
    place = errand.context, errand.thread, errand.database
    matches = await search(query, *place, _CONVERSATIONS, lambda session: quotable(session, errand))
    return best_exchanges(matches, len(query.keywords))


async def find_by_meaning(text: str | None, errand: Errand) -> list[Hit]:
    """None if the embedding model fails: the keywords still serve."""
    if text and errand.model and errand.model.can("embedding"):
        with suppress(ModelError):
            for _ in range(_EMBEDDED_BEFORE_A_SEARCH):
                if not await embed_some(errand.database, errand.model):
                    break
            return await find_near(text, errand.thread, errand.database, errand.model)
    return []


def quotable(session: Session, errand: Errand) -> Session:
    """Without the echoes of commands, and without the message that asked for this search."""
    request = _request(errand)
    said = [line for line in session.lines if (line.at, line.text) not in request]
    commands = {line.at for line in said if line.role == "user" and line.text.startswith("/")}
    return replace(session, lines=[line for line in said if not _is_an_echo(line, line.at in commands)])


def _request(errand: Errand) -> set[tuple[datetime, str]]:
    """It is stored already if it has been edited since, or if the search was first offered as a reading of it."""
    context = errand.context
    if context.edited:
        return {(one.at, one.text) for one in context.history if one.at == context.now}
    last = context.history[-2:]
    labels = (errand.say(f"reading.{intent.key}") for intent in (Search, Recall))
    was_offered = last and last[-1].text.startswith("🤔") and any(label in last[-1].text for label in labels)
    return {(one.at, one.text) for one in last} if was_offered else set()


def _is_an_echo(line: Line, was_a_slash_command: bool) -> bool:
    """A confirmation or a stock answer. An answer to a question, or free talk, is Daftar's side."""
    if line.role == "user" or line.intent is None:
        return line.pressed
    return was_a_slash_command or line.pressed or INTENTS.get(line.intent) not in (*READERS, *TOOLS)
