"""From a file's content to a checked export, or to the place of its first fault."""

import json
import re
from collections.abc import Callable
from typing import Any, TypeVar

from pydantic import ValidationError

from storage.money import AmountError
from storage.restore.format import ExportFile, InvalidExportError

T = TypeVar("T")
_LINE = re.compile(r"at line (\d+)")
_OPENING = re.compile(r'\s*(\{|\[\s*[]{"\d])')


def is_json(content: bytes) -> bool:
    return bool(_OPENING.match(content[:1000].decode(json.detect_encoding(content), errors="ignore")))


def read_json(content: bytes) -> ExportFile:
    try:
        file = _validated(ExportFile.model_validate_json, content.decode(json.detect_encoding(content)))
    except UnicodeDecodeError:
        raise InvalidExportError("encoding") from None
    if not file.model_fields_set - {"version", "settings"}:
        raise InvalidExportError("foreign")
    return file


def read_transactions(transactions: list[dict[str, Any]]) -> ExportFile:
    return _validated(ExportFile.model_validate, {"transactions": transactions})


def _validated(validate: Callable[[T], ExportFile], given: T) -> ExportFile:
    try:
        return validate(given)
    except ValidationError as invalid:
        error = invalid.errors()[0]
    place = " › ".join(str(step + 1 if isinstance(step, int) else step) for step in error["loc"][:3])
    if error["type"] == "json_invalid":
        line = _LINE.search(error["msg"])
        raise InvalidExportError("damaged", line[1] if line else "1")
    if not place:
        raise InvalidExportError("foreign")
    if place == "version" and error["type"] == "less_than_equal":
        raise InvalidExportError("newer")
    if error["type"] == "too_long":
        raise InvalidExportError("too_many", place, str(error["ctx"]["max_length"]))
    if error["type"] == "missing":
        raise InvalidExportError("missing", place)
    cause = error.get("ctx", {}).get("error")
    shown = cause if isinstance(cause, AmountError) else error["input"]
    raise InvalidExportError("invalid", place, str(shown)[:200].replace("\0", ""))
