"""Goes over a conversation from its stored messages, however far back they reach."""

from collections.abc import Sequence
from datetime import timedelta

from ai.intents.memory import Recap
from ai.memory.search import day_of, moments
from ai.memory.summaries import summary_of
from commands.turn import Errand
from commands.turn.registry import Outcome, errand
from commands.turn.reply import RefusalError, Reply
from commands.turn.voice import numbered
from storage.talk.sessions import Session, Summary, latest_sessions

_ONE_TALK = timedelta(hours=12)  # with no period named, sessions this close to the last are the same talk
_MOST_SESSIONS, _LATEST_SESSIONS = 60, 10  # of a period, and with none named
_MOST_TOPICS = 100
_MOST_SUMMARIES = 10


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
    lines = _topics(told, errand) if intent.style == "topics" else _story(told, errand)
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


def _story(told: Sequence[tuple[Session, Summary]], errand: Errand) -> list[str]:
    if len(told) == 1:
        return [told[0][1].text]
    days = [
        errand.say("recap.day", day=day_of(session.lines[0], errand.context), text=summary.text)
        for session, summary in told
    ]
    return days if len(days) <= _MOST_SUMMARIES else [errand.say("recap.latest"), *days[-_MOST_SUMMARIES:]]
