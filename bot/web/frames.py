"""What crosses the WebSocket. docs/websocket.md describes each frame."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, TypeAdapter

from bot.turn.channel import Answer
from bot.turn.incoming import Incoming
from locales import Language

Frame = dict[str, Any]
Key = Annotated[str, Field(pattern=r"^[\w.:-]{1,64}$")]
Number = Annotated[int, Field(ge=0, lt=2**63)]


class _Request(BaseModel, coerce_numbers_to_str=True):
    session_id: str | None = None
    id: Key | None = None  # the client's own; a repeat of it is acknowledged and not run again
    language: Language | None = None


class Attachment(BaseModel):
    key: Key
    name: str = Field(default="", pattern=r"^[^\x00-\x1f]{0,255}$")
    kind: Literal["document", "photo", "voice"] = "document"


class Say(_Request):
    type: Literal["message"]
    content: str
    file: Attachment | None = None
    edits: Key | None = None  # the id of the message that it replaces
    reply_to: Number | None = None  # a response's turn


class PressButton(_Request):
    type: Literal["press"]
    turn: Number
    index: Number


class Resume(_Request):
    type: Literal["resume"]
    after: Number | None = None


class Join(_Request):
    type: Literal["join"]
    code: str


class Leave(_Request):
    type: Literal["leave"]


Request = Say | PressButton | Resume | Join | Leave
REQUESTS: TypeAdapter[Request] = TypeAdapter(Annotated[Request, Field(discriminator="type")])


def reply_ref(turn_id: int) -> str:
    """It is no `Key`, so no message can have it."""
    return f"#{turn_id}"


def response(turn_id: int, text: str, *, streaming: bool) -> Frame:
    return {"type": "response", "content": text, "streaming": streaming, "turn": turn_id}


def final_response(turn_id: int, answer: Answer, asked: Incoming | None, file_key: str | None) -> Frame:
    """It also says what was asked, so that a page opened later can show both sides."""
    frame = response(turn_id, answer.text, streaming=False)
    frame |= {"language": answer.language, "buttons": [button.label for button in answer.buttons]}
    if answer.screen:
        frame["screen"] = answer.screen
    if answer.file:
        frame["file"] = {"name": answer.file.name, "kind": answer.file.kind, "url": f"files/{file_key}"}
    if asked and asked.press:
        frame["pressed"] = {"turn": asked.press.turn_id, "index": asked.press.index}
        frame |= {} if answer.spends else {"keeps_buttons": True}
    elif asked and not asked.event:
        frame["asked"] = {"id": asked.ref, "content": asked.text, "file": asked.upload and asked.upload.name}
        frame["asked"] |= {"edited": True} if asked.edited_at else {}
    return frame
