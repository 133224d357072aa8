"""The address that a phone posts its bank messages to, and booking what arrives there."""

from collections.abc import Sequence
from decimal import Decimal

from ai.intents.entries import RecordEntry
from ai.intents.files import BookPosted, FileShop
from ai.intents.settings import ShowInbox
from commands.books.entries import record_entry
from commands.books.lookup import rounded
from commands.turn import Turn
from commands.turn.registry import Outcome, command, private
from commands.turn.reply import Ask, Button, RefusalError, Reply
from commands.turn.voice import shortened
from storage.books.errors import BooksError
from storage.service.inboxes import close_inbox, open_inbox

_QUOTED = 400
_LABEL = 20


@private
@command
async def show_inbox(intent: ShowInbox, turn: Turn) -> Outcome:
    say, host, user_id = turn.say, turn.host, turn.context.user.id
    if host.seal is None:
        raise RefusalError("inbox.ask_in_telegram")
    if intent.change == "off":
        await close_inbox(turn.connection, user_id)
        return Reply(text=say("inbox.closed"))
    if host.inbox_url is None:
        raise RefusalError("inbox.not_listening")
    secret = await open_inbox(turn.connection, user_id, host.seal, anew=intent.change == "new")
    opening = say("inbox.replaced" if intent.change else "inbox.address")
    buttons = [
        Button(label=say(f"inbox.button.{change}"), intent=ShowInbox(change=change)) for change in ("new", "off")
    ]
    return Reply(text=f"{opening}\n{host.inbox_url}{secret}\n\n{say('inbox.steps')}", buttons=buttons)


@command
async def book_posted(intent: BookPosted, turn: Turn) -> Outcome:
    """Nobody is there to answer, so a question comes as buttons only, and leaves any open question as it is."""
    if intent.doubtful:
        return _doubt(intent.doubtful, intent.entries, turn)
    replies = [await _book(entry, turn) for entry in intent.entries]
    buttons = [button for reply in replies for button in reply.buttons]
    return Reply(text="\n".join(reply.text for reply in replies), buttons=buttons)


async def _book(intent: RecordEntry, turn: Turn) -> Reply:
    written = len(turn.ledger.written)
    try:
        outcome = await record_entry(intent, turn)
    except BooksError as refusal:
        return Reply(
            text=f"{turn.say('inbox.unbooked', amount=intent.amount)} {turn.say(refusal.key, **refusal.values)}"
        )
    if isinstance(outcome, Ask):
        answers = (outcome.choices or {}).items()
        buttons = [Button(label=label, intent=intent.model_copy(update={outcome.field: one})) for label, one in answers]
        return Reply(text=f"{turn.say('inbox.unbooked', amount=intent.amount)} {outcome.text}", buttons=buttons)
    assert isinstance(outcome, Reply)
    for entry in turn.ledger.written[written:]:
        if entry.category and not entry.part_of:
            label = turn.say("inbox.button.category", what=shortened(entry.note, _LABEL) or entry.amount)
            outcome.buttons.insert(0, Button(label=label, intent=FileShop(entry_id=entry.id)))
    return outcome


def _doubt(message: str, readings: Sequence[RecordEntry], turn: Turn) -> Reply:
    def label(reading: RecordEntry) -> str:
        amount = rounded(reading.amount or Decimal(0), reading.currency or turn.context.book.currency)
        return turn.say(f"inbox.button.{reading.kind}", amount=amount)

    buttons = [Button(label=label(reading), intent=reading) for reading in readings]
    return Reply(text=turn.say("inbox.doubt", message=shortened(message, _QUOTED)), buttons=buttons)
