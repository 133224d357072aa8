"""Takes words out of all that Daftar reads back. Only the action's record keeps them, for a day, for an undo."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import Text, cast, delete, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from storage.books.actions import Action
from storage.schema.books import actions, changes
from storage.schema.memory import facts
from storage.schema.queue import turns
from storage.schema.talk import messages, sessions, threads
from storage.schema.web import web_replies
from storage.talk.messages import SPOKEN
from storage.talk.search import may_hold
from storage.talk.sessions import drop_summaries
from storage.talk.threads import Thread

_UNDONE_WITHIN = timedelta(days=1)

Shows = Callable[[str, bool], bool]
"""Whether a line gives the secret away, given whether Daftar wrote it."""


@dataclass(frozen=True, slots=True)
class Trace:
    """A message that gives the secret away, and what is left of it."""

    message_id: int
    session_id: int
    at: datetime
    aside: bool
    rest: str


@dataclass(frozen=True)
class Secret:
    stems: Collection[str]  # a message that shows it holds at least one of them
    shows_in: Shows
    blank: str  # stands in its place

    def hidden(self, text: str, *, by_daftar: bool = False) -> str:
        """Line by line, so that a list keeps its other items; whole, if it is spread over several."""
        lines = [self.blank if self.shows_in(line, by_daftar) else line for line in text.split("\n")]
        rest = "\n".join(lines)
        return self.blank if not by_daftar and self.shows_in(rest, False) else rest


async def find_traces(connection: AsyncConnection, thread: Thread, secret: Secret) -> list[Trace]:
    if not secret.stems:
        return []
    query = select(*messages.c["id", "session_id", "at", "aside", "role", "text"]).where(
        may_hold(connection, thread, secret.stems)
    )
    return [
        Trace(row.id, row.session_id, row.at, row.aside, rest)
        for row in await connection.execute(query)
        if (rest := secret.hidden(row.text, by_daftar=row.role != "user")) != row.text
    ]


async def remove_traces(action: Action, traces: Sequence[Trace], secret: Secret) -> None:
    connection = action.connection
    # Outside the action, so that an undo leaves them to be indexed and summarised again.
    these = messages.c.id.in_([trace.message_id for trace in traces])
    await connection.execute(update(messages).where(these).values(terms=None, vector=None))
    for trace in traces:
        gone = {"aside": True} if trace.rest == secret.blank else {}
        await action.update(messages, trace.message_id, text=trace.rest, terms=None, **gone)
    session_ids = {trace.session_id for trace in traces}
    await drop_summaries(connection, session_ids)
    for session in await connection.execute(
        select(sessions.c.id, sessions.c.note).where(sessions.c.id.in_(session_ids))
    ):
        if session.note and secret.shows_in(session.note, False):
            await action.update(sessions, session.id, note=None)
    await _hide_from_undo(action, traces, secret)
    await connection.execute(delete(web_replies).where(web_replies.c.user_id == action.user_id))


async def _hide_from_undo(action: Action, traces: Sequence[Trace], secret: Secret) -> None:
    """An undo quotes the message that caused the action."""
    remembered = select(facts.c.action_id).where(facts.c.book_id == action.book_id, ~facts.c.live)
    query = select(actions.c.id, actions.c.said).where(
        actions.c.book_id == action.book_id,
        actions.c.at.in_({trace.at for trace in traces}) | actions.c.id.in_(remembered),
    )
    for done in await action.connection.execute(query):
        if secret.shows_in(done.said, False):
            await action.update(actions, done.id, said=secret.blank)


async def drop_buttons(connection: AsyncConnection, thread: Thread, intent_key: str) -> None:
    """Those under earlier answers that carry such an intent, and the user's words with it."""
    theirs = turns.c.chat == thread.chat, cast(turns.c.buttons, Text).contains(f'"{intent_key}"')
    await connection.execute(update(turns).where(*theirs).values(buttons=None))


async def blank_last_turn(connection: AsyncConnection, thread: Thread, blank: str, dialogue: str) -> None:
    """The request to forget, and its answer, name the secret too."""
    own = messages.c.user_id == thread.user.id, messages.c.thread_id == thread.id
    last = select(messages.c.id).where(*own, SPOKEN).order_by(messages.c.id.desc()).limit(2)
    await connection.execute(update(messages).where(messages.c.id.in_(last)).values(text=blank, aside=True))
    await connection.execute(update(threads).where(threads.c.id == thread.id).values(dialogue=dialogue))


async def seal(connection: AsyncConnection, now: datetime) -> None:
    """What was forgotten over a day ago goes for good, and can no longer be undone."""
    holds_words = changes.c.table_name.in_((messages.name, facts.name)), changes.c.before["text"].as_string() != ""
    query = select(changes).join(actions).where(*holds_words, actions.c.at < now - _UNDONE_WITHIN)
    if due := (await connection.execute(query)).all():
        action_ids = {change.action_id for change in due}
        fact_ids = {change.row_id for change in due if change.table_name == facts.name}
        blanks = select(facts.c.id).where(facts.c.id.in_(fact_ids), facts.c.text == "")
        # Undoing an earlier change to such a fact would bring back a blank.
        to_a_blank = (changes.c.table_name == facts.name) & changes.c.row_id.in_(blanks)
        await connection.execute(delete(changes).where(changes.c.action_id.in_(action_ids) | to_a_blank))
        await connection.execute(update(actions).where(actions.c.id.in_(action_ids)).values(undone=True))
