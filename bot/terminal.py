"""The assistant in a terminal."""

import asyncio
import contextlib
import sys
import threading
import uuid
from datetime import UTC, datetime
from pathlib import Path

from bot.assistant import Assistant
from bot.channel import Answer, Channel
from bot.incoming import Incoming, Upload
from bot.reminders import due_events
from bot.upkeep import tidy
from bot.worker import Worker
from commands.turn import Host
from locales.formats import LRM, RLM

ADDRESS = "terminal:local"
# A terminal shows direction marks as boxes, and would obey control characters in a pasted note.
_UNPRINTED = dict.fromkeys([ord(LRM), ord(RLM), *(code for code in range(32) if chr(code) not in "\n\t")])


class Terminal(Channel):
    name = "terminal"

    async def deliver(self, chat: str, turn_id: int, answer: Answer) -> str | None:
        lines = [answer.text]
        if answer.file:
            lines.append(str(await asyncio.to_thread(_save, answer.file.name, answer.file.content)))
        if answer.buttons:
            lines.append(" ".join(f"[{button.label}]" for button in answer.buttons))
        print("\n".join(lines).translate(_UNPRINTED), end="\n\n", flush=True)
        return None

    async def download(self, file_id: str) -> bytes:
        return await asyncio.to_thread(Path(file_id).read_bytes)

    def host(self, incoming: Incoming) -> Host:
        return Host(is_owner=True)


def typed(text: str, upload: Upload | None = None) -> Incoming:
    return Incoming(key=uuid.uuid4().hex, chat=ADDRESS, sender=ADDRESS, at=datetime.now(UTC), text=text, upload=upload)


async def chat(assistant: Assistant) -> None:
    worker = Worker(assistant, Terminal())
    await worker.resume()
    await worker.accept(await due_events(assistant.database, Terminal.name, datetime.now(UTC)))
    await worker.idle()
    while (line := await _next_line()) is not None:
        if line.strip():
            await worker.accept([typed(line.strip())])
            await worker.idle()
    await tidy(assistant, datetime.now(UTC))


async def _next_line() -> str | None:
    loop = asyncio.get_running_loop()
    line: asyncio.Future[str | None] = loop.create_future()

    def read() -> None:
        text = None
        with contextlib.suppress(EOFError):
            text = input("> " if sys.stdin.isatty() else "")
        loop.call_soon_threadsafe(line.set_result, text)

    # A daemon, so that Ctrl-C need not wait for Enter.
    threading.Thread(target=read, daemon=True).start()
    return await line


def _save(name: str, content: bytes) -> Path:
    """In the current folder, over no other file."""
    path, copy = Path(name), 1
    while path.exists():
        copy += 1
        path = Path(name).with_stem(f"{Path(name).stem}-{copy}")
    path.write_bytes(content)
    return path.resolve()
