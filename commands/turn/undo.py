"""Taking back a whole action, and saying what that changed."""

from ai.intents.entries import Undo
from commands.turn import Turn
from commands.turn.registry import Outcome, command
from commands.turn.reply import RefusalError, Reply
from commands.turn.voice import shortened
from storage.books.filters import SPOKEN_OF, Filter
from storage.books.queries import entries_by_id, find_entries
from storage.books.undo import Done, standing, undo
from storage.records import Entry

_MOST_NAMED = 5  # entries; with more, the message that made them is quoted
_QUOTED = 80


@command
async def undo_action(intent: Undo, turn: Turn) -> Outcome:
    action = await standing(turn.connection, turn.book_id, turn.context.user.id, intent.action_id)
    if action is None:
        raise RefusalError("undo.already" if intent.action_id else "undo.nothing")
    if action.sent_by:
        raise RefusalError("send.undo_in_private")
    before, its_own = dict(turn.ledger.accounts), Filter(turn.book_id, SPOKEN_OF, action_id=action.id)
    removed = await find_entries(turn.connection, its_own, "oldest", _MOST_NAMED + 1)
    restored = await _take_back(action, turn)
    turn.dialogue.lessons = [one for one in turn.dialogue.lessons if one.action_id != action.id]
    turn.dialogue.removed = removed[0] if len(removed) == 1 else None
    lines = [turn.say("undo.removed", entry=turn.say.entry(entry, before)) for entry in removed]
    lines += [turn.say("undo.restored", entry=turn.say.entry(entry, turn.ledger.accounts)) for entry in restored]
    if not 0 < len(lines) <= _MOST_NAMED:
        lines = [turn.say("undo.done" if action.said else "undo.unquoted", said=shortened(action.said, _QUOTED))]
    changed = [account for account in turn.ledger.accounts.values() if account != before.get(account.id)]
    return Reply(text="\n".join([*lines, *map(turn.say.balance, changed)]))


async def _take_back(action: Done, turn: Turn) -> list[Entry]:
    """Returns the entries that are as they were before it. They are what "it" means next."""
    changed = (await undo(turn.connection, action))[: _MOST_NAMED + 1]
    await turn.ledger.reload()
    turn.dialogue.entries = await entries_by_id(turn.connection, turn.book_id, [e.id for e in turn.dialogue.entries])
    if restored := await entries_by_id(turn.connection, turn.book_id, changed):
        turn.dialogue.keep_in_mind(restored)
        turn.dialogue.attend_to(restored)
    return restored
