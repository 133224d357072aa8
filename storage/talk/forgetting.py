"""Takes words out of all that Daftar reads back. Only the action's record keeps them, for a day, for an undo."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import ColumnElement, Text, cast, delete, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from storage.books.actions import Action, among
from storage.schema.books import actions, changes, entries
from storage.schema.memory import facts
from storage.schema.queue import turns
from storage.schema.talk import messages, sessions, threads
from storage.schema.web import web_replies
from storage.talk.messages import SPOKEN
from storage.talk.search import may_hold
from storage.talk.sessions import Line, as_line, drop_summaries
from storage.talk.threads import Thread

_UNDONE_WITHIN = timedelta(days=1)
_NO_WORDS: dict[str, Any] = {"note": "", "stems": "", "payee": None, "payee_key": None}
_answers = messages.alias()
_HOW_ANSWERED = (
    select(_answers.c.details)
    .where(_answers.c.session_id == messages.c.session_id, _answers.c.id >= messages.c.id)
    .where(_answers.c.role == "assistant")
    .order_by(_answers.c.id)
    .limit(1)
    .scalar_subquery()
)


@dataclass(frozen=True, slots=True)
class Trace:
    """A message that gives the secret away, and what is left of it."""

    line: Line
    session_id: int
    aside: bool
    rest: str


@dataclass(frozen=True)
class Secret:
    stems: Collection[str]  # a message that shows it holds at least one of them
    shows_in: Callable[[str], bool]
    blank: str  # stands in its place

    def hidden(self, line: Line) -> str:
        """Row by row, so that a list keeps its other items; whole, if the user spread it over several."""
        rest = "\n".join(self.blank if self.shows_in(row) else row for row in line.text.split("\n"))
        return self.blank if line.role == "user" and self.shows_in(rest) else rest


async def find_traces(connection: AsyncConnection, thread: Thread, secret: Secret) -> list[Trace]:
    """Oldest first."""
    query = select(*messages.c["id", "session_id", "at", "aside", "role", "text"], _HOW_ANSWERED.label("details"))
    rows = await connection.execute(query.where(may_hold(connection, thread, secret.stems)).order_by(messages.c.id))
    said = ((row, as_line(row, row)) for row in rows)
    return [
        Trace(line, row.session_id, row.aside, rest) for row, line in said if (rest := secret.hidden(line)) != row.text
    ]


async def find_notes(connection: AsyncConnection, thread: Thread, secret: Secret) -> dict[int, str]:
    """The pinned notes that give it away, by session."""
    own = threads.c.user_id == thread.user.id, threads.c.book_id == thread.book.id
    query = select(sessions.c.id, sessions.c.note).join(threads).where(*own, sessions.c.note.is_not(None))
    return {row.id: row.note for row in await connection.execute(query) if secret.shows_in(row.note)}


async def remove_traces(action: Action, traces: Sequence[Trace], secret: Secret) -> None:
    connection = action.connection
    # Outside the action, so that an undo leaves them to be indexed and summarised again.
    these = among(connection, messages.c.id, [trace.line.id for trace in traces])
    await connection.execute(update(messages).where(these).values(terms=None, vector=None))
    for trace in traces:
        gone = {"aside": True} if trace.rest == secret.blank else {}
        await action.update(messages, trace.line.id, text=trace.rest, terms=None, **gone)
    await drop_summaries(connection, {trace.session_id for trace in traces})
    await _hide_from_undo(action, traces, secret)
    await _clear_dead_rows(action, secret)
    await _clear_records(action, secret)
    await connection.execute(delete(web_replies).where(web_replies.c.user_id == action.user_id))


async def _hide_from_undo(action: Action, traces: Sequence[Trace], secret: Secret) -> None:
    """An undo quotes the message that caused the action."""
    remembered = select(facts.c.action_id).where(facts.c.book_id == action.book_id, ~facts.c.live)
    is_likely = actions.c.at.in_({trace.line.at for trace in traces}) | actions.c.id.in_(remembered) | actions.c.undone
    query = select(actions.c.id, actions.c.said).where(*_own(action), is_likely)
    for done in await action.connection.execute(query):
        if secret.shows_in(done.said):
            await action.update(actions, done.id, said=secret.blank)


async def _clear_dead_rows(action: Action, secret: Secret) -> None:
    """Facts that were undone or retired, and entries that were undone."""
    connection = action.connection
    dead = select(facts.c.id, facts.c.text).where(facts.c.book_id == action.book_id, ~facts.c.live)
    for fact in await connection.execute(dead):
        if secret.shows_in(fact.text):
            await action.update(facts, fact.id, text="")
    undone = entries.c.action_id.in_(select(actions.c.id).where(*_own(action), actions.c.undone)) & ~entries.c.live
    for note, payee in await connection.execute(select(entries.c.note, entries.c.payee).where(undone).distinct()):
        if secret.shows_in(f"{note} {payee or ''}"):
            alike = (entries.c.note == note) & entries.c.payee.is_not_distinct_from(payee)
            await action.update_all(entries, undone & alike, **_NO_WORDS)


async def _clear_records(action: Action, secret: Secret) -> None:
    """What an undone action had overwritten, and the notes that were unpinned."""
    is_note = changes.c.table_name == sessions.name
    query = select(*changes.c["id", "before"], actions.c.undone).join(actions).where(*_own(action))
    for change in await action.connection.execute(query.where(actions.c.undone | is_note, actions.c.id != action.id)):
        blank = "" if change.undone else None
        kept = {
            key: blank if isinstance(old, str) and secret.shows_in(old) else old for key, old in change.before.items()
        }
        if kept != change.before:
            await action.connection.execute(update(changes).where(changes.c.id == change.id).values(before=kept))


def _own(action: Action) -> tuple[ColumnElement[bool], ...]:
    return actions.c.book_id == action.book_id, actions.c.user_id == action.user_id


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
