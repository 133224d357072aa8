"""What a browser saved as a guest, once it has joined a user's books."""

import asyncio
from importlib import import_module

from ai.intents.files import ImportFile
from ai.intents.page import AdoptGuestBooks, WelcomeBack
from commands.files.exporting import write_json
from commands.turn import Errand, Turn
from commands.turn.registry import Outcome, command, errand
from commands.turn.reply import Button, RefusalError, Reply
from storage.books.ledger import read_accounts
from storage.export import export_data
from storage.talk.threads import find_thread


@command
async def welcome_back(intent: WelcomeBack, turn: Turn) -> Outcome:
    """A guest's books are not mixed into the user's unasked."""
    guest = await find_thread(turn.connection, turn.thread.chat, turn.thread.chat)
    if guest is None or not await read_accounts(turn.connection, guest.book.id):
        return Reply(text=turn.say("web.joined"))
    bring = Button(label=turn.say("web.bring"), intent=AdoptGuestBooks())
    return Reply(text=f"{turn.say('web.joined')}\n{turn.say('web.joined_apart')}", buttons=[bring])


@errand
async def adopt_guest_books(intent: AdoptGuestBooks, errand: Errand) -> Outcome:
    """As if its export were sent back, but the user's own settings stay."""
    async with errand.database.read() as connection:
        guest = await find_thread(connection, errand.thread.chat, errand.thread.chat)
    if guest is None:
        raise RefusalError("file.gone")
    async with export_data(errand.database, guest, with_messages=True) as data:
        content = await asyncio.to_thread(write_json, {**data, "settings": {}})
    reading = await asyncio.to_thread(import_module, "commands.files.reading")
    file = ImportFile(file_id="", name=errand.say("web.bring"))
    outcome: Outcome = await reading.take_in(content, file, errand, _unshown)
    return outcome


async def _unshown(done: int, total: int) -> None:
    pass
