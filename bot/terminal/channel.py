"""The assistant in a terminal."""

import asyncio
import uuid
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import typer

from bot.operating.reminders import due_events
from bot.operating.upkeep import tidy
from bot.terminal import keyboard
from bot.turn.assistant import Assistant
from bot.turn.channel import Answer, Channel
from bot.turn.incoming import Incoming, Press
from bot.turn.worker import Worker
from commands.turn import Host
from commands.turn.reply import File
from commands.turn.slash import SLASH_COMMANDS
from locales import Language
from locales.catalog import template
from locales.folding import fold
from locales.formats import LRM, RLM
from storage.database import Database
from storage.talk.threads import Thread, find_thread

_ADDRESS = "terminal:local"
# A terminal shows direction marks as boxes, and would obey control characters in a pasted note.
_CONTROLS = {*range(0x20), *range(0x7F, 0xA0)} - {ord("\n"), ord("\t")}
_UNPRINTED = dict.fromkeys([ord(LRM), ord(RLM), *_CONTROLS])


class Terminal(Channel):
    name = "terminal"

    def __init__(self) -> None:
        self._buttons: dict[str, Press] = {}  # under the last answer, by label

    async def deliver(self, chat: str, turn_id: int, answer: Answer) -> str | None:
        self._buttons = {b.label: Press(turn_id=turn_id, index=index) for index, b in enumerate(answer.buttons)}
        lines = [answer.text]
        if answer.file:
            lines.append(await asyncio.to_thread(_save, answer.file, answer.language))
        if self._buttons:
            lines.append(" ".join(f"[{label}]" for label in self._buttons))
        _show(*lines)
        return None

    async def download(self, file_id: str) -> bytes:
        return await asyncio.to_thread(Path(file_id).read_bytes)

    def host(self, incoming: Incoming) -> Host:
        return Host(is_owner=True)

    def suggestions(self) -> list[str]:
        return [*self._buttons, *(f"/{name}" for name in SLASH_COMMANDS)]

    def read(self, line: str) -> Incoming:
        """Typing a button's label presses it."""
        press = next((press for label, press in self._buttons.items() if fold(label) == fold(line)), None)
        return incoming(press=press) if press else incoming(text=line)


def incoming(**what: Any) -> Incoming:
    return Incoming(key=uuid.uuid4().hex, chat=_ADDRESS, sender=_ADDRESS, at=datetime.now(UTC), **what)


async def own_thread(database: Database) -> Thread | None:
    async with database.read() as connection:
        return await find_thread(connection, _ADDRESS, _ADDRESS)


async def chat(assistant: Assistant) -> None:
    terminal = Terminal()
    worker = Worker(assistant, terminal)
    if keyboard.is_interactive():
        await _greet(assistant.database)
    # Beside the talk, as it may wait for a model.
    tidying = asyncio.create_task(tidy(assistant, datetime.now(UTC)))
    try:
        await worker.resume()
        await worker.accept(await due_events(assistant.database, Terminal.name, datetime.now(UTC)))
        await worker.idle()
        async for line in keyboard.lines(terminal.suggestions):
            if "\N{REPLACEMENT CHARACTER}" in line:
                _show(template(await _language(assistant.database), "terminal.not_utf8"))
            else:
                await worker.accept([terminal.read(line)])
                await worker.idle()
        await tidying
    finally:
        tidying.cancel()
        await worker.stop(grace=0)


async def _greet(database: Database) -> None:
    language, words = await _language(database), "talk.greeting" if await own_thread(database) else "talk.start"
    _show(template(language, words), template(language, "terminal.keys"))


async def _language(database: Database) -> Language:
    thread = await own_thread(database)
    return thread.user.language if thread else "en"


def _show(*lines: str) -> None:
    # As bytes, so that a pipe gets UTF-8 whatever the system's own encoding.
    typer.echo("\n".join([*lines, ""]).translate(_UNPRINTED).encode(errors="replace"))


def _save(file: File, language: Language) -> str:
    """In the current folder, over no other file. Says where it is, or why it is not."""
    path, copy = Path(file.name), 1
    try:
        while path.exists():
            copy += 1
            path = path.with_stem(f"{Path(file.name).stem}-{copy}")
        path.touch(0o600)
        path.write_bytes(file.content)
    except OSError as error:
        return template(language, "terminal.unsaved").format(cause=error.strerror)
    return str(path.resolve())
