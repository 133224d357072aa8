"""Goes over a conversation from its stored messages, however far back they reach."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from datetime import date, timedelta
from itertools import groupby

from ai.intents.memory import Recap
from ai.memory.search import day_of, moments
from ai.memory.summaries import summary_of
from commands.memory.stories import story_of
from commands.turn import Errand
from commands.turn.registry import Outcome, errand
from commands.turn.reply import RefusalError, Reply
from commands.turn.voice import numbered
from storage.calendar import Period
from storage.talk.sessions import Session, Summary, latest_sessions

_ONE_TALK = timedelta(hours=12)  # with no period named, sessions this close to the last are the same talk
_MOST_SESSIONS, _LATEST_SESSIONS = 60, 10  # of a period, and with none named
_MOST_TOPICS = 100
_MOST_DAYS = 14


@errand
async def recap(intent: Recap, errand: Errand) -> Outcome:
    between = moments(intent.period, errand.context) if intent.period else None
    async with errand.database.read() as connection:
        most = _MOST_SESSIONS if between else _LATEST_SESSIONS
        found = await latest_sessions(connection, errand.thread, most, between=between)
    every = [(s, summary) for s in reversed(found) if (summary := summary_of(s, errand.say.language)).topics]
    told = every if intent.period else _last_talk(every, errand)
    if not told:
        raise RefusalError("recap.none_then" if intent.period else "recap.none", period=intent.period)
    lines = _topics(told, errand) if intent.style == "topics" else await _story(told, intent.period, errand)
    return Reply(text="\n".join([*lines, "", errand.say("recap.earlier")] if len(every) > len(told) else lines))


def _last_talk(told: Sequence[tuple[Session, Summary]], errand: Errand) -> list[tuple[Session, Summary]]:
    since_fresh = [pair for pair in told if pair[0].lines[-1].id > errand.thread.history_after]
    last = max((session.lines[-1].at for session, _ in since_fresh), default=errand.context.now)
    return [pair for pair in since_fresh if last - pair[0].lines[-1].at < _ONE_TALK]


def _topics(told: Sequence[tuple[Session, Summary]], errand: Errand) -> list[str]:
    """An archived session is one item: its summary stands for it."""
    topics = dict.fromkeys(
        topic
        for session, summary in told
        for topic in ([summary.text] if session.is_archived(errand.context.now) else summary.topics)
    )
    shown = [errand.say.write(topic) for topic in topics][-_MOST_TOPICS:]
    return [errand.say("recap.topics" if len(shown) == len(topics) else "recap.latest"), *numbered(shown)]


async def _story(told: Sequence[tuple[Session, Summary]], period: Period | None, errand: Errand) -> list[str]:
    days: dict[date, list[Session]] = defaultdict(list)
    for session, _ in told:
        for day, lines in groupby(session.lines, key=lambda line: day_of(line, errand.context)):
            if period is None or period.start <= day <= period.end:
                is_whole = len(said := list(lines)) == len(session.lines)
                days[day].append(session if is_whole else replace(session, lines=said, summary=None))
    stories = "\n\n".join([await story_of(day, days[day], errand) for day in sorted(days)[-_MOST_DAYS:]])
    return [stories] if len(days) <= _MOST_DAYS else [errand.say("recap.latest"), "", stories]
