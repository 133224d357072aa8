"""Intents about the conversation itself."""

from typing import ClassVar, Literal

from pydantic import Field

from ai.intents.base import AnyIntent, Intent, Text
from ai.intents.entries import RecordEntry

Unsaved = Literal[
    "unknown",
    "remark",
    "plan",
    "price",
    "negation",
    "someone_else",
    "lone_number",
    "zero",
    "bad_date",
    "no_day",
    "no_such_place",
    "puzzle",
    "too_many",
    "code",
    "declined",
    "offer",
    "instalment_plan",
    "command",
    "attachment",
]


class Help(Intent):
    """Say what Daftar can do, or how to do one thing."""

    offered: ClassVar[bool] = False  # the model has the manual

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

    kind: Literal[
        "start",
        "greeting",
        "salaam",
        "morning",
        "evening",
        "how_are_you",
        "thanks",
        "okay",
        "goodbye",
        "intro",
        "complaint",
    ]


class NotUnderstood(Intent):
    """Nothing to do: says why nothing was saved."""

    offered: ClassVar[bool] = False

    reason: Unsaved = "unknown"
    draft: RecordEntry | None = None  # what a plan or a price would come to, should "paid it" follow


class Learn(Intent):
    """Keep how the user's words were meant."""

    offered: ClassVar[bool] = False

    digest: str
    labels: str
    action_id: int | None = None  # Undoing it shows that the reading was wrong after all.


class Reading(Intent):
    """One thing that a message may have meant, carried out when the user picks it."""

    offered: ClassVar[bool] = False

    intents: tuple[AnyIntent, ...]
    lesson: Learn | None = None


class Doubt(Intent):
    """Daftar is unsure what was meant. The likeliest reading is first."""

    offered: ClassVar[bool] = False

    readings: tuple[Reading, ...] = ()


class Notice(Intent):
    """Something that Daftar says unasked: a message of the catalog."""

    offered: ClassVar[bool] = False

    message: str
    values: dict[str, str] = Field(default_factory=dict)
