"""The owner's figures on how the bot is used."""

from collections import Counter
from datetime import UTC, datetime, timedelta
from decimal import Decimal

from ai.intents import INTENTS
from ai.intents.entries import CorrectEntry, DeleteEntry, Undo
from ai.intents.settings import ShowStats
from ai.understanding import SENTIMENTS
from commands.turn import Errand
from commands.turn.registry import Outcome, errand, private
from commands.turn.reply import RefusalError, Reply
from commands.turn.voice import Voice
from storage.database import Database
from storage.service.stats import Stats, read_stats

DAYS = 30

_CORRECTIONS = (CorrectEntry, DeleteEntry, Undo)
_RANKED = 5


@private
@errand
async def show_stats(intent: ShowStats, errand: Errand) -> Outcome:
    if not errand.host.is_owner:
        raise RefusalError("owner.only")
    return Reply(text=await report(errand.database, errand.say, DAYS))


async def report(database: Database, say: Voice, days: int) -> str:
    async with database.read() as connection:
        stats = await read_stats(connection, datetime.now(UTC) - timedelta(days=days))
    sections = [[say("stats.title", count=days)], _use(stats, say), _quality(stats, say), _subjects(stats, say)]
    return "\n\n".join("\n".join(lines) for lines in sections)


def _use(stats: Stats, say: Voice) -> list[str]:
    minutes = _rounded(stats.session_length / timedelta(minutes=1), 1)
    each = _rounded(stats.turns / (stats.sessions or 1), 1)
    return [
        say("stats.users", active=stats.active_users, all=stats.users),
        say("stats.turns", turns=stats.turns),
        say("stats.sessions", sessions=stats.sessions, minutes=minutes, turns=each),
        say("stats.cost", cost=_rounded(stats.usage.cost, 4), tokens=stats.usage.tokens),
    ]


def _quality(stats: Stats, say: Voice) -> list[str]:
    def share(count: int) -> Decimal:
        return _rounded(100 * count / (stats.turns or 1), 1)

    corrections = sum(stats.intents[intent.key] for intent in _CORRECTIONS)
    return [
        say("stats.times", median=round(stats.median_ms), p95=round(stats.p95_ms)),
        say("stats.without_model", share=share(stats.turns - stats.with_model)),
        say("stats.unread", share=share(stats.unread)),
        say("stats.corrections", corrections=corrections, share=share(corrections)),
        say("stats.thumbs", up=stats.reactions["👍"], down=stats.reactions["👎"]),
        say("stats.sentiment", **{sentiment: stats.sentiments[sentiment] for sentiment in SENTIMENTS}),
    ]


def _subjects(stats: Stats, say: Voice) -> list[str]:
    """Unlike a session's own topics, they show the owner nothing that a user wrote."""
    topics: Counter[str] = Counter()
    for key in stats.intents.keys() & INTENTS:
        topics[say(f"subject.{INTENTS[key].subject}")] += stats.intents[key]
    return [say("stats.topics", ranking=_ranking(topics, say)), say("stats.tools", ranking=_ranking(stats.tools, say))]


def _ranking(counts: Counter[str], say: Voice) -> str:
    first = sorted(counts, key=lambda name: (-counts[name], name))[:_RANKED]
    return " · ".join(f"{say.write(name)} {say.write(counts[name])}" for name in first) or say("stats.none")


def _rounded(value: float, places: int) -> Decimal:
    return round(Decimal(value), places).normalize()
