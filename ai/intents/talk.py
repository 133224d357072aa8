"""Intents about the conversation itself."""

from typing import ClassVar, Literal

from pydantic import Field

from ai.intents.base import Intent, Text


class Help(Intent):
    """Say what Daftar can do, or how to do one thing."""

    offered: ClassVar[bool] = False  # the reply call has the manual

    question: Text | None = None


class Create(Intent):
    """The user wants to create something, and has not said what."""

    what: Literal["account", "entry", "budget", "goal"] | None = None


class Cancel(Intent):
    """Drop the open question."""


class More(Intent):
    """Show the next page of the last list."""


class SmallTalk(Intent):
    offered: ClassVar[bool] = False

    kind: Literal["start", "greeting", "salaam", "morning", "evening", "how_are_you", "thanks", "okay", "goodbye"]


class NotUnderstood(Intent):
    """Nothing to do: says why nothing was saved."""

    offered: ClassVar[bool] = False

    reason: Literal[
        "unknown",
        "plan",
        "price",
        "negation",
        "someone_else",
        "lone_number",
        "zero",
        "bad_date",
        "too_many",
        "code",
        "declined",
        "offer",
        "instalment_plan",
        "command",
        "attachment",
    ] = "unknown"
    # What the message seemed to be about, to choose the examples.
    near: Literal["entry", "question", "account", "debt", "plan"] | None = None


class Notice(Intent):
    """Something that Daftar says unasked: a message of the catalog."""

    offered: ClassVar[bool] = False

    message: str
    values: dict[str, str] = Field(default_factory=dict)
