"""Reads a receipt's photo with the vision model."""

import base64
import hashlib
import mimetypes

from ai.budget import as_json
from ai.intents.entries import RecordEntry
from ai.masking import mask
from ai.model import ChatMessage, Consultation, ToolCall
from ai.plain_text import json_object
from ai.prompt import Prompt
from ai.tools.calls import BadCallError, Ground, arguments_of, called

_READ = ("amount", "currency", "date", "note", "category", "account")
_MARK = "receipt:"


async def read_receipt(name: str, photo: bytes, prompt: Prompt, model: Consultation) -> RecordEntry | None:
    """None if no total can be read. It asks for JSON in the text, as many vision models call no tools."""
    *earlier, _ = prompt.messages("receipt")
    completion = await model.complete([*earlier, picture(name, photo, prompt.text)], "vision")
    try:
        given = arguments_of(ToolCall("", RecordEntry.key, json_object(completion.text)))
        call = ToolCall("", RecordEntry.key, as_json({name: given.get(name) for name in _READ}))
        entry = called(call, [RecordEntry], Ground(prompt.context.calendar.today, prompt.context.book.currency))
    except BadCallError:
        return None
    if entry.amount is None:
        return None
    # A day that is still to come was misread. The fingerprint tells when the same photo is saved again.
    day = entry.date and min(entry.date, prompt.context.calendar.today)
    fingerprint = f"{_MARK}{hashlib.sha256(photo).hexdigest()[:32]}"
    return entry.model_copy(
        update={"kind": "expense", "date": day, "note": mask(entry.note), "fingerprint": fingerprint}
    )


def is_of_a_receipt(fingerprint: str | None) -> bool:
    return (fingerprint or "").startswith(_MARK)


def picture(name: str, photo: bytes, caption: str) -> ChatMessage:
    url = f"data:{mimetypes.guess_type(name)[0] or 'image/jpeg'};base64,{base64.b64encode(photo).decode()}"
    words = [{"type": "text", "text": caption}] if caption else []
    return {"role": "user", "content": [*words, {"type": "image_url", "image_url": {"url": url}}]}
