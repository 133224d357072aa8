"""Tries each thing that the bot depends on, as the bot itself would use it."""

import io
import time
import wave
from collections.abc import Awaitable, Callable
from functools import partial

from sqlalchemy import delete, false

from ai.intents.entries import RecordEntry
from ai.model import CapReachedError, Consultation, Model, ModelError, Skill
from ai.receipts import picture
from ai.tools.calls import BadCallError, Ground, called
from ai.tools.schemas import tool_schema
from bot.settings import Settings, SetupError
from bot.telegram.api import connected
from bot.turn.assistant import Assistant
from storage.connections.sqlite import is_damaged
from storage.database import Database, OutageError
from storage.schema.queue import turns
from storage.service.queue import count_waiting

# It says what it found, or raises SetupError.
Check = Callable[[], Awaitable[str]]

_NO_USER = 0


async def examine(assistant: Assistant) -> None:
    """Prints a line for each check, and goes on after one that fails."""
    failed = []
    for subject, check in _checks(assistant).items():
        try:
            print(f"ok    {subject}: {await check()}", flush=True)
        except SetupError as error:
            print(f"FAIL  {subject}: {error}", flush=True)
            failed.append(subject)
    if failed:
        raise SetupError(f"To mend: {', '.join(failed)}.")


def _checks(assistant: Assistant) -> dict[str, Check]:
    checks: dict[str, Check] = {
        "database": partial(_database, assistant.database),
        "token": partial(_telegram, assistant.settings),
    }
    if (model := assistant.model) is None:
        return checks | {"model": _no_model}
    return checks | {f"{skill} model": partial(_model, model, skill) for skill in model.endpoints}


async def _database(database: Database) -> str:
    """It is open, and so migrated, by now."""
    async with database.read() as connection:
        if database.is_sqlite and await is_damaged(connection):
            raise SetupError(f"{database.url.database} is damaged: put a backup in its place.")
        waiting = await count_waiting(connection)
    try:
        async with database.write() as connection:  # one that is read-only may open all the same
            await connection.execute(delete(turns).where(false()))
    except OutageError as error:
        raise SetupError(f"it cannot be written ({error}): check its permissions and its disk.") from None
    return f"{'SQLite' if database.is_sqlite else 'PostgreSQL'} {database.url.database}; turns waiting: {waiting}"


async def _telegram(settings: Settings) -> str:
    if not (settings.telegram_bot_token or settings.webhook_url):
        return "none is set, and only `daftar run` needs one"
    async with connected(settings) as bot:
        hook = await bot.get_webhook_info()
    if hook.url and hook.pending_update_count and hook.last_error_message:
        raise SetupError(f"Telegram cannot post to the webhook ({hook.last_error_message}): check DAFTAR_WEBHOOK_URL.")
    return f"@{bot.username}, by {'webhook' if hook.url else 'polling'}; updates waiting: {hook.pending_update_count}"


async def _no_model() -> str:
    return "none is set, and none is needed"


async def _model(model: Model, skill: Skill) -> str:
    await model.library  # loading it is no part of the model's time
    name, consultation, began = model.endpoints[skill].model, model.consult(_NO_USER), time.perf_counter()
    try:
        if skill == "embedding":
            await consultation.embed(["ok"])
        elif skill == "speech":
            await consultation.transcribe("silence.wav", _silence())
        elif skill == "vision":
            await consultation.complete([picture("blank.png", _blank_picture(), "Say ok.")], skill)
        else:
            await _play_a_round(consultation, name)
    except CapReachedError as error:
        raise SetupError(f"{name} is not called, as {error}.") from None
    except ModelError as error:
        raise SetupError(f"{name} gave no answer ({error}): check its name, address, key and abilities.") from None
    return f"{name} answered in {time.perf_counter() - began:.1f} s"


async def _play_a_round(model: Consultation, name: str) -> None:
    """As a turn does: a system message, a stream, a tool's call, and its result."""

    async def ignore(text: str) -> None:
        pass

    tools = [tool_schema(RecordEntry)]
    messages = [
        {"role": "system", "content": "Record what the user spent with the tool, then confirm it in a few words."},
        {"role": "user", "content": "I spent 85 on lunch."},
    ]
    first = await model.stream(messages, ignore, tools=tools)
    if not first.calls:
        raise SetupError(f"{name} called no tool: choose a model that can, and turn tool calls on in its server.")
    try:
        called(first.calls[0], [RecordEntry], Ground())
    except BadCallError as error:
        raise SetupError(f"{name} made a call that is not valid ({error}): choose an abler model.") from None
    results = [{"role": "tool", "tool_call_id": call.id, "content": "Saved."} for call in first.calls]
    last = await model.stream([*messages, first.as_message(), *results], ignore, tools=tools, tool_choice="none")
    if not last.text:
        raise SetupError(f"{name} said nothing after a tool's result: choose an abler model.")


def _blank_picture() -> bytes:
    from matplotlib.figure import Figure

    Figure(figsize=(1, 1)).savefig(file := io.BytesIO(), format="png")
    return file.getvalue()


def _silence() -> bytes:
    """One second of it."""
    file = io.BytesIO()
    with wave.open(file, "wb") as sound:
        sound.setparams((1, 2, 8000, 0, "NONE", ""))
        sound.writeframes(bytes(2 * 8000))
    return file.getvalue()
