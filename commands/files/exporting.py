"""The user's data as a file."""

import asyncio
import io
import json
import zipfile
from importlib import import_module
from typing import get_args

from ai.intents.files import Export, Format
from ai.intents.questions import Query, Selection
from commands.files.importing import LARGEST_FILE
from commands.files.journal import write_beancount
from commands.reports.scopes import scope_of
from commands.turn import Errand
from commands.turn.registry import Outcome, errand, private
from commands.turn.reply import Ask, File, RefusalError, Reply
from commands.turn.voice import Voice
from storage.books.filters import Filter
from storage.export import Item, Streamed, export_data

_LARGEST_SENT = 50 * 10**6  # bytes: a Telegram bot can send no more


@private
@errand
async def export(intent: Export, errand: Errand) -> Outcome:
    say = errand.say
    if intent.where:
        return await _part(intent.where, intent.format or "csv", errand)
    if intent.format is None:
        formats = {say(f"export.name.{one}"): one for one in get_args(Format)}
        return Ask(intent, "format", say("export.ask"), formats, passing=True, lasting=True)
    name = f"daftar-{errand.context.calendar.today}.{intent.format}"
    async with export_data(errand.database, errand.thread, with_messages=intent.format == "json") as data:
        content = await asyncio.to_thread(_written, data, intent.format, say)
    lines = [say(f"export.ready.{intent.format}")]
    if len(content) > _LARGEST_SENT:
        name, content = f"{name}.zip", await asyncio.to_thread(_zipped, name, content)
    elif intent.format == "json" and len(content) > LARGEST_FILE * 2**20:
        lines.append(say("export.zip_it", most=LARGEST_FILE))
    return Reply(text="\n".join(lines), file=File(name=name, content=content))


async def _part(where: Selection, form: Format, errand: Errand) -> Reply:
    """Only a table: a part of the books could be neither restored nor audited."""
    if form not in ("csv", "xlsx"):
        raise RefusalError("export.only_whole")
    async with errand.database.read() as connection:
        scope = await scope_of(where, Query(measure="list"), errand.turn(connection, ""))
    file, count = await table_of(scope.filter, form, errand)
    if not count:
        return Reply(text=scope.nothing)
    return Reply(text=scope.say("export.part", timeless=True, number=count), file=file)


async def table_of(where: Filter, form: Format, errand: Errand) -> tuple[File, int]:
    """With the number of its rows."""
    async with export_data(errand.database, errand.thread, with_messages=False, only=where) as data:
        content = await asyncio.to_thread(_written, data, form, errand.say)
    return File(name=f"daftar-{errand.context.calendar.today}.{form}", content=content), len(data["transactions"])


def _written(data: Item, form: Format, say: Voice) -> bytes:
    if form == "json":
        return write_json(data)
    if form == "beancount":
        return write_beancount(data).encode()
    sheets = import_module("commands.files.sheets")
    content: bytes = sheets.write_csv(data) if form == "csv" else sheets.write_xlsx(data, say)
    return content


def write_json(data: Item) -> bytes:
    """An item to a line: people can read it, and other threads run between the lines."""
    write, content = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode, io.BytesIO()
    for place, (key, value) in enumerate(data.items()):
        content.write(f"{',' if place else '{'}\n{write(key)}:".encode())
        if isinstance(value, list | Streamed):
            content.write(b"[")
            content.writelines(f"{',' if at else ''}\n{write(item)}".encode() for at, item in enumerate(value))
            content.write(b"\n]" if value else b"]")
        else:
            content.write(write(value).encode())
    content.write(b"\n}\n")
    return content.getvalue()


def _zipped(name: str, content: bytes) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return packed.getvalue()
