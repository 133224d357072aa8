"""One search, for the model's tool, for /search and for a question about what was said."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from functools import partial

from ai.context import Context
from ai.memory.ranking import Match, Ranking
from ai.parser.readers.periods import read_periods
from ai.parser.text.sentence import Sentence
from locales.keywords import Keyword, keyword, keywords, relatives
from locales.stemming import words
from storage.calendar import Period
from storage.database import Database
from storage.records import Message
from storage.talk.search import Hit, count_messages, find_hits, index_some
from storage.talk.sessions import Line, Session, read_sessions
from storage.talk.threads import Thread

_SPARE = 10  # sessions that are read beside those wanted, as neighbours may raise them
_MOST_KEYWORDS = 40
_RELATED = 0.5  # how much a word's relative counts for it
_EARLIEST, _LATEST = date(1970, 1, 1), date(9000, 1, 1)  # at the very ends of the calendar, a zone overflows
_TOLD_WITHIN = timedelta(days=10)  # what happened on a day is often told a little later


@dataclass(frozen=True, slots=True)
class Query:
    keywords: Sequence[Keyword]
    hinted: Sequence[Period] = ()  # messages of these times rank higher
    only: Period | None = None
    near: Sequence[Hit] = ()  # by meaning


def read_keywords(*texts: str) -> list[Keyword]:
    """Stop words count only in a text that has no others."""
    found = (one for text in texts for one in keywords(text) or map(keyword, words(text)))
    return list(dict.fromkeys(found))[:_MOST_KEYWORDS]


def read_times(text: str, context: Context) -> list[Period]:
    return [span.value for span in read_periods(Sentence(text), context.calendar) if span.value]


async def catch_up(database: Database, thread: Thread) -> None:
    """A turn indexes nothing, so a search first does what upkeep has not."""
    while await index_some(database, thread.user.id):
        pass


async def search(
    query: Query,
    context: Context,
    thread: Thread,
    database: Database,
    limit: int,
    shown: Callable[[Session], Session] = lambda session: session,
) -> list[Match]:
    """The best conversations, best first, each judged by what is `shown` of it."""
    between = moments(query.only, context) if query.only else None
    timely = partial(_timely, [moments(period, context) for period in query.hinted])
    async with database.read() as connection:
        hits = [await find_hits(connection, thread, _weighted(word), between) for word in query.keywords]
        near = [hit for hit in query.near if not between or between[0] <= hit.at <= between[1]]
        ranking = Ranking([*filter(None, hits)], near, await count_messages(connection, thread), timely)
        sessions = await read_sessions(connection, ranking.shortlist(limit + _SPARE))
    return ranking.best([*map(shown, sessions)], limit)


def _weighted(word: Keyword) -> dict[str, float]:
    return dict.fromkeys(relatives(word), _RELATED) | dict.fromkeys(word, 1.0)


def moments(period: Period, context: Context) -> tuple[datetime, datetime]:
    """Its first and last, in the user's zone."""
    start, end = (min(max(day, _EARLIEST), _LATEST) for day in (period.start, period.end))
    return datetime.combine(start, time.min, context.now.tzinfo), datetime.combine(end, time.max, context.now.tzinfo)


def day_of(line: Line | Message, context: Context) -> date:
    return line.at.astimezone(context.now.tzinfo).date()


def _timely(times: Sequence[tuple[datetime, datetime]], at: datetime) -> float:
    return max((min(1, max(0, 1 - (at - end) / _TOLD_WITHIN)) for start, end in times if at >= start), default=0)
