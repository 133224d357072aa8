"""A file is read and staged before the turn's transaction, which only switches it on."""

import asyncio
import time
from importlib import import_module

from ai.intents.files import FinishImport, ImportFile
from commands.files.reconciling import what_is_left
from commands.turn import Errand, Turn
from commands.turn.registry import Outcome, command, errand, private
from commands.turn.reply import File, RefusalError, Reply
from storage.books.settings import change_settings
from storage.staging import Progress, switch_on

LARGEST_FILE = 20  # MB: a Telegram bot can download no more
_SLOW_FILE = 200_000  # bytes
_PROGRESS_EVERY = 1.0  # seconds


@private
@errand
async def import_file(intent: ImportFile, errand: Errand) -> Outcome:
    if intent.size > LARGEST_FILE * 2**20:
        raise RefusalError("file.too_large", most=LARGEST_FILE)
    if intent.size > _SLOW_FILE:
        await errand.show_progress(errand.say("import.reading"))
    try:
        content = await errand.download(intent.file_id)
    except OSError:
        raise RefusalError("file.gone") from None
    reading = await asyncio.to_thread(import_module, "commands.files.reading")
    outcome: Outcome = await reading.take_in(content, intent, errand, _progress(errand))
    return outcome


@command
async def finish_import(intent: FinishImport, turn: Turn) -> Outcome:
    turn.action.said = intent.name
    moved = await switch_on(turn.action, intent.staged_id)
    if moved is None:
        raise RefusalError("file.interrupted")
    await change_settings(turn.action, **intent.settings)
    await turn.ledger.reload()
    if intent.withdrawn:
        await turn.ledger.delete(intent.withdrawn)
    for account_id, digits in intent.digits.items():
        await turn.ledger.change_account(account_id, digits=digits)
    if turn.action.id:
        turn.dialogue.focus, turn.dialogue.first_saved = [], None  # "it" is no longer the entry typed before
    if (question := turn.dialogue.question) and isinstance(question.intent, ImportFile):
        turn.dialogue.question = None  # about a file that this one replaces
    balances = [turn.say.balance(account) for account in turn.ledger.open_accounts if account.id in moved]
    file = File(name="skipped.txt", content=intent.attachment.encode("utf-8-sig")) if intent.attachment else None
    review = intent.review and intent.review.model_copy(update={"action_id": turn.action.id})
    remark = await what_is_left(review, turn) if review else Reply(text="")
    text = "\n\n".join(filter(None, (intent.report, "\n".join(balances), remark.text)))
    return Reply(text=text, buttons=remark.buttons, file=file)


def _progress(errand: Errand) -> Progress:
    shown_at = time.monotonic()

    async def show(done: int, total: int) -> None:
        nonlocal shown_at
        if time.monotonic() - shown_at >= _PROGRESS_EVERY:
            shown_at = time.monotonic()
            await errand.show_progress(errand.say("import.progress", done=done, total=total))

    return show
