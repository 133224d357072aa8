"""Counts a JSON file's items as it is read, so that one past the limits is refused before it fills the memory."""

import codecs
import json
from typing import IO

import ijson

from storage.restore.format import MANY, ExportFile, InvalidExportError

_MOST_VALUES = 50 * MANY  # in the whole file, however they are nested
_DEEPEST = 200
_ALWAYS_READ = 20 * 2**20  # bytes


def read_within_bounds(file: IO[bytes]) -> bytes:
    """All of it, unless it is both damaged and large: then enough to show where the damage is."""
    encoding = json.detect_encoding(file.read(4))
    file.seek(0)
    try:
        _count(codecs.EncodedFile(file, "utf-8", encoding))
    except (ijson.JSONError, UnicodeError):
        size = max(file.tell(), _ALWAYS_READ)
    else:
        size = -1
    file.seek(0)
    return file.read(size)


def _count(file: codecs.StreamRecoder) -> None:
    name, most, items, values, depth = "", MANY, 0, 0, 0
    for event, value in ijson.basic_parse(file):
        if event == "map_key":
            if depth == 1:
                name, most, items = value[:60], _most_in(value), 0
        elif event in ("end_map", "end_array"):
            depth -= 1
        else:
            items, values = items + (depth == 2), values + 1
            depth += event in ("start_map", "start_array")
            if items > most:
                raise InvalidExportError("too_many", name, str(most))
            if values > _MOST_VALUES or depth > _DEEPEST:
                raise InvalidExportError("foreign")


def _most_in(name: str) -> int:
    field = ExportFile.model_fields.get(name)
    return next((rule.max_length for rule in (field.metadata if field else ()) if hasattr(rule, "max_length")), MANY)
