"""One day of talk in a sentence: what was done in the books, and what else came up."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date

from ai.intents import INTENTS
from ai.memory.summaries import free_topics, written_by_a_model
from commands.turn import Errand
from commands.turn.voice import Voice
from storage.money import totals
from storage.talk.deeds import Booked, read_deeds
from storage.talk.sessions import Session

_TOPICS_TOLD = 3
_FROM_A_FILE = ("statement", "restored")
_OTHER_SUBJECTS = ("plans", "questions", "settings")


async def story_of(day: date, sessions: Sequence[Session], errand: Errand) -> str:
    say, lines = errand.say, [line for session in sessions for line in session.lines]
    times = [line.at for line in lines]
    async with errand.database.read() as connection:
        deeds = await read_deeds(connection, errand.thread, min(times), max(times))
    subjects = {INTENTS[line.intent].subject for line in lines if line.intent in INTENTS}
    written = {session.id: text for session in sessions if (text := written_by_a_model(session))}
    parts = [
        *([say("story.opened", count=deeds.opened)] if deeds.opened else []),
        *_bookkeeping(deeds.booked, errand),
        *(say(f"story.{subject}") for subject in _OTHER_SUBJECTS if subject in subjects),
        *_talk(free_topics([line for one in sessions if one.id not in written for line in one.lines]), say),
    ]
    done = [say("story.then").join(parts) + "."] if parts else []
    told = " ".join([*done, *written.values()]) or say("story.chat")
    return say("story.day", day=say.heading(day), told=told)


def _bookkeeping(booked: Sequence[Booked], errand: Errand) -> Iterator[str]:
    say, own = errand.say, [one for one in booked if one.origin not in _FROM_A_FILE]
    if spent := [one for one in own if one.kind == "expense"]:
        yield _spending(spent, say)
    for kind in ("income", "refund", "transfer", "exchange"):
        if amounts := totals([one.amount for one in own if one.kind == kind]):
            yield say(f"story.{kind}", amounts=amounts)
    sides = {side for one in own if one.kind == "loan" for side in one.sides}
    if people := [account for account in errand.accounts if account.type == "debt" and account.id in sides]:
        yield say("story.loans", people=people)
    if rows := sum(one.count for one in booked if one.origin in _FROM_A_FILE):
        yield say("story.imported", count=rows)


def _spending(spent: Sequence[Booked], say: Voice) -> str:
    """Two currencies do not compare, so then no category is called the largest."""
    amounts, by_category = totals([one.amount for one in spent]), Counter[str]()
    for one in spent:
        by_category[one.category or "other"] += one.amount.minor
    largest = by_category.most_common(1)[0][0]
    if largest == "other" or len(amounts) > 1:
        return say("story.spent", amounts=amounts)
    key = "story.spent_on" if len(by_category) == 1 else "story.spent_most_on"
    return say(key, amounts=amounts, category=say.category(largest).lower())


def _talk(topics: Sequence[str], say: Voice) -> list[str]:
    quoted = [say("quote", text=topic) for topic in topics[:_TOPICS_TOLD]]
    more = [say("summary.more", left=len(topics) - _TOPICS_TOLD)] if topics[_TOPICS_TOLD:] else []
    return [say("story.talked", topics=[*quoted, *more])] if topics else []
