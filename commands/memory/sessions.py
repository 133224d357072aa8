"""Starting afresh, going back to an earlier conversation, and what Daftar has in mind in this one."""

from dataclasses import replace

from ai.dialogue import Dialogue, Listing
from ai.intents.memory import ListSessions, NewSession, PinNote, ResumeSession, ShowContext
from ai.memory.search import day_of
from ai.memory.summaries import summary_of
from commands.books.lookup import account_called, short_text
from commands.memory.facts import LONGEST_FACT
from commands.turn import Turn
from commands.turn.registry import Outcome, command
from commands.turn.reply import Button, RefusalError, Reply
from commands.turn.voice import numbered, shortened
from storage.talk.facts import read_facts
from storage.talk.messages import last_message_id
from storage.talk.sessions import Session, latest_sessions, read_note, read_sessions, set_note
from storage.talk.threads import start_session

_PAGE = 10
_SUMMARY_SHOWN = 240


@command
async def new_session(intent: NewSession, turn: Turn) -> Outcome:
    hidden = await last_message_id(turn.connection, turn.thread)
    turn.thread, turn.dialogue = replace(turn.thread, session_id=None, history_after=hidden), Dialogue()
    return Reply(text=turn.say("session.new"))


@command
async def list_sessions(intent: ListSessions, turn: Turn) -> Outcome:
    found = await latest_sessions(turn.connection, turn.thread, _PAGE + 1, intent.offset)
    if not found:
        raise RefusalError("sessions.none")
    shown, first = found[:_PAGE], intent.offset + 1
    more = ListSessions(offset=intent.offset + _PAGE) if found[_PAGE:] else None
    turn.dialogue.listing = Listing(of="sessions", items=[str(session.id) for session in shown], first=first, more=more)
    lines = numbered([_heading(session, turn) for session in shown], first)
    return Reply(
        text="\n".join([turn.say("sessions.title"), *lines, "", turn.say("sessions.hint", number=first)]),
        buttons=[Button(label=turn.say("button.more"), intent=more)] if more else [],
    )


@command
async def resume_session(intent: ResumeSession, turn: Turn) -> Outcome:
    found = await _numbered(intent.position, turn)
    if not found:
        raise RefusalError("session.unknown", number=intent.position)
    turn.thread, turn.dialogue = replace(turn.thread, session_id=found[0].id), Dialogue(listing=turn.dialogue.listing)
    summary = summary_of(found[0], turn.say.language)
    return Reply(text=turn.say("session.resumed", day=day_of(found[0].lines[0], turn.context), summary=summary.text))


@command
async def show_context(intent: ShowContext, turn: Turn) -> Outcome:
    say, dialogue, session_id = turn.say, turn.dialogue, turn.thread.session_id
    current = await read_sessions(turn.connection, [session_id] if session_id else [])
    note = await read_note(turn.connection, session_id)
    in_mind = {
        "summary": current and shortened(summary_of(current[0], say.language).text, _SUMMARY_SHOWN),
        "messages": len(turn.context.history),
        "facts": len(await read_facts(turn.connection, turn.book_id)),
        "account": dialogue.account and account_called(dialogue.account, turn),
        "person": dialogue.person,
        "entry": dialogue.focus and say.entry(dialogue.focus[-1], turn.ledger.accounts),
        "question": dialogue.question and dialogue.question.text,
        "note": note,
    }
    lines = [say(f"context.{name}", value=value) for name, value in in_mind.items() if value]
    hint = say("context.how_to_clear" if note else "context.how_to_pin")
    return Reply(text="\n".join([say("context.title" if lines else "context.empty"), *lines, "", hint]))


@command
async def pin_note(intent: PinNote, turn: Turn) -> Outcome:
    note = short_text(intent.text, LONGEST_FACT) if intent.text else None
    if not (note or await read_note(turn.connection, turn.thread.session_id)):
        raise RefusalError("note.none")
    session_id = turn.thread.session_id or await start_session(turn.connection, turn.thread.id, turn.context.now)
    turn.thread = replace(turn.thread, session_id=session_id)
    await set_note(turn.action, session_id, note)
    return Reply(text=turn.say("note.pinned", text=note) if note else turn.say("note.cleared"))


async def _numbered(number: int, turn: Turn) -> list[Session]:
    """As the list just shown has it, since a new session moves all the numbers."""
    listing = turn.dialogue.listing
    if listing and listing.of == "sessions" and 0 <= number - listing.first < len(listing.items):
        return await read_sessions(turn.connection, [int(listing.items[number - listing.first])])
    return await latest_sessions(turn.connection, turn.thread, 1, number - 1)


def _heading(session: Session, turn: Turn) -> str:
    title, day = summary_of(session, turn.say.language).title, day_of(session.lines[0], turn.context)
    heading = turn.say("session.line", title=title, day=day, count=session.count)
    return turn.say("session.archived", line=heading) if session.is_archived(turn.context.now) else heading
