"""A receipt's photo becomes an expense, once the user has agreed to what was read."""

import asyncio

from ai.dialogue import OpenQuestion
from ai.intents.entries import RecordEntry
from ai.intents.receipts import ConfirmReceipt, Photo, ReadReceipts
from ai.prompt import Prompt
from ai.receipts import read_receipt
from commands.books.entries import drafted
from commands.turn import Errand, Turn
from commands.turn.dispatch import carry_out
from commands.turn.media import reading
from commands.turn.registry import Outcome, command, errand
from commands.turn.reply import Button, RefusalError, Reply
from storage.talk.background import Background


@errand
async def read_photos(intent: ReadReceipts, errand: Errand) -> Outcome:
    """Side by side, as they share the turn's time for the model."""
    try:
        async with asyncio.TaskGroup() as tasks:
            readings = [tasks.create_task(_read(photo, intent.caption, errand)) for photo in intent.photos]
    except ExceptionGroup as failures:
        raise failures.exceptions[0] from None
    entries = [entry for done in readings if (entry := done.result())]
    if not entries:
        raise RefusalError("receipt.unread")
    return ConfirmReceipt(entry=entries[0], others=tuple(entries[1:]), unread=len(readings) - len(entries))


async def _read(photo: Photo, caption: str, errand: Errand) -> RecordEntry | None:
    with reading("vision", photo.size, errand) as model:
        prompt = Prompt(caption, errand.context, Background(), model.context_tokens)
        return await read_receipt(photo.name, await errand.download(photo.file_id), prompt, model)


@command
async def confirm_receipt(intent: ConfirmReceipt, turn: Turn) -> Outcome:
    if intent.confirmed is None:
        return _ask(intent, turn)
    if turn.dialogue.question and turn.dialogue.question.fits(intent):
        turn.dialogue.question = None
    if not intent.confirmed:
        return Reply(text=turn.say("cancel.done"))
    if not intent.others:
        return intent.entry
    saved = [await carry_out(entry, turn) for entry in (intent.entry, *intent.others)]
    return Reply(text="\n".join(reply.text for reply in saved))


def _ask(intent: ConfirmReceipt, turn: Turn) -> Reply:
    """Not an `Ask`, whose buttons the next question closes: of several photos, each keeps its own."""
    lines = [f"🧾 {turn.say.entry(drafted(one, turn), turn.ledger.accounts)}" for one in (intent.entry, *intent.others)]
    lines += [turn.say("receipt.some_unread", photos=intent.unread)] if intent.unread else []
    text = "\n".join([*lines, turn.say("receipt.ask_all" if intent.others else "receipt.ask")])
    turn.dialogue.question = OpenQuestion(intent=intent, field="confirmed", text=text)
    buttons = [
        Button(label=turn.say(label), intent=intent.model_copy(update={"confirmed": confirmed}))
        for label, confirmed in (("receipt.save", True), ("receipt.discard", False))
    ]
    return Reply(text=text, buttons=buttons)
