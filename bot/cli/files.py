"""The subcommands that bring a file into the books of `daftar chat`, and take them out."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from ai.dialogue import Dialogue
from ai.intents import Intent
from ai.intents.files import Export, FinishImport, Format, ImportFile
from bot.cli.starting import start
from bot.settings import SetupError
from bot.terminal import keyboard
from bot.terminal.channel import Terminal, incoming, own_thread
from bot.turn.assistant import Assistant
from bot.turn.incoming import Incoming
from bot.turn.worker import Worker
from commands.books.lookup import named
from storage.books.ledger import read_accounts
from storage.records import ACCOUNT_TYPES

app = typer.Typer()


@app.command("import")
def import_file(
    file: Annotated[Path, typer.Argument(exists=True, dir_okay=False, help="A statement, or an export of Daftar's.")],
    account: Annotated[str, typer.Option(help="The account that a statement is of.")] = "",
) -> None:
    """Take a file into the books of `daftar chat`. Ends with status 1 if it is not taken in."""
    intent = ImportFile(file_id=str(file.resolve()), name=file.name, size=file.stat().st_size, caption=account)
    start(partial(_import, intent), quiet=True)


@app.command()
def export(
    form: Annotated[Format, typer.Argument(metavar="FORMAT")] = "json",
) -> None:
    """Write the books of `daftar chat` to a file in this folder."""
    start(partial(_export, Export(format=form)), quiet=True)


async def _import(intent: ImportFile, assistant: Assistant) -> None:
    """The dialogue tells how it went: with a question about the file, or with the import finished."""
    if intent.caption and not await _is_an_account(intent.caption, assistant):
        raise SetupError(f"There is no account called {intent.caption}: open it in `daftar chat` first.")
    before = await _dialogue(assistant)
    lines = keyboard.lines()
    await _carry_out(intent, assistant)
    while (after := await _dialogue(assistant)).last == before.last or not isinstance(after.last, FinishImport):
        waiting = after.question and after.question.intent
        if not isinstance(waiting, ImportFile) or waiting.file_id != intent.file_id:
            raise typer.Exit(1)
        if (line := await anext(lines, None)) is None:
            raise typer.Exit(1)
        if after.question and after.question.field == "password":
            await _take_turn(incoming(text=line), assistant)
        elif line.isdecimal():
            await _carry_out(waiting.model_copy(update={"choice": int(line), "answers": True}), assistant)


async def _export(intent: Export, assistant: Assistant) -> None:
    if await own_thread(assistant.database) is None:
        raise SetupError(
            "The books of `daftar chat` are empty. For those of Telegram or the web page, send /export there; "
            "`daftar import FILE` brings them here."
        )
    await _carry_out(intent, assistant)


async def _carry_out(intent: Intent, assistant: Assistant) -> None:
    await _take_turn(incoming(event=intent), assistant)


async def _take_turn(message: Incoming, assistant: Assistant) -> None:
    worker = Worker(assistant, Terminal())
    await worker.resume()
    await worker.accept([message])
    await worker.idle()


async def _is_an_account(name: str, assistant: Assistant) -> bool:
    thread = await own_thread(assistant.database)
    async with assistant.database.read() as connection:
        accounts = await read_accounts(connection, thread.book.id) if thread else []
    return name in ACCOUNT_TYPES or bool(named(name, accounts))


async def _dialogue(assistant: Assistant) -> Dialogue:
    thread = await own_thread(assistant.database)
    return Dialogue.model_validate_json(thread.dialogue if thread else "{}")
