"""A receipt's photo becomes an expense, once the user has agreed to what was read."""

from ai.dialogue import OpenQuestion
from ai.intents.receipts import ConfirmReceipt, ReadReceipt
from ai.prompt import Prompt
from ai.receipts import read_receipt
from commands.books.entries import drafted
from commands.turn import Errand, Turn
from commands.turn.media import reading
from commands.turn.registry import Outcome, command, errand
from commands.turn.reply import Button, RefusalError, Reply
from storage.talk.background import Background


@errand
async def read_photo(intent: ReadReceipt, errand: Errand) -> Outcome:
    with reading("vision", intent.size, errand) as model:
        prompt = Prompt(intent.caption, errand.context, Background(), model.context_tokens)
        entry = await read_receipt(intent.name, await errand.download(intent.file_id), prompt, model)
    if entry is None:
        raise RefusalError("receipt.unread")
    return ConfirmReceipt(entry=entry)


@command
async def confirm_receipt(intent: ConfirmReceipt, turn: Turn) -> Outcome:
    if intent.confirmed is None:
        return _ask(intent, turn)
    if turn.dialogue.question and turn.dialogue.question.fits(intent):
        turn.dialogue.question = None
    return intent.entry if intent.confirmed else Reply(text=turn.say("cancel.done"))


def _ask(intent: ConfirmReceipt, turn: Turn) -> Reply:
    """Not an `Ask`, whose buttons the next question closes: of several photos, each keeps its own."""
    text = turn.say("receipt.ask", entry=turn.say.entry(drafted(intent.entry, turn), turn.ledger.accounts))
    turn.dialogue.question = OpenQuestion(intent=intent, field="confirmed", text=text)
    buttons = [
        Button(label=turn.say(label), intent=intent.model_copy(update={"confirmed": confirmed}))
        for label, confirmed in (("receipt.save", True), ("receipt.discard", False))
    ]
    return Reply(text=text, buttons=buttons)
