from typing import Annotated, ClassVar, Literal

from pydantic import Field

from ai.intents.base import Intent, Text
from storage.calendar import Period


class Remember(Intent):
    """The user asks that a fact be remembered."""

    text: Text | None = Field(default=None, description="The fact, in the user's own words")


class Forget(Intent):
    """The user asks that a fact be forgotten."""

    about: Text | None = None


class ListFacts(Intent):
    """Show all that is remembered about the user."""


class Recall(Intent):
    """A question that a fact, an earlier message or the manual may answer."""

    offered: ClassVar[bool] = False  # the reply call sees all three

    question: Text


class Search(Intent):
    """Quote what was said about something in earlier conversations."""

    offered: ClassVar[bool] = False  # the reply call has a tool for it

    words: Text | None = None
    period: Period | None = None


class SearchPastConversations(Intent):
    """Search the user's earlier conversations. Gives the five that match best, each with the messages around it."""

    offered: ClassVar[bool] = False  # it is the reply call's tool

    keywords: list[Annotated[str, Field(max_length=1000)]] = Field(
        min_length=1,
        max_length=100,
        description="Words that the message may hold, in the language it was written in. A month or date counts too.",
    )
    query: Annotated[str, Field(max_length=1000)] | None = Field(
        default=None, description="The whole question, to search by meaning as well"
    )


class Recap(Intent):
    """Go over the conversation: a numbered list of its topics, or a short summary."""

    style: Literal["topics", "summary"] = "topics"
    period: Period | None = None


class NewSession(Intent):
    """Start a fresh conversation."""


class ListSessions(Intent):
    """List earlier conversations."""

    offset: int = Field(default=0, ge=0, le=100_000, description="How many to skip")


class ResumeSession(Intent):
    """Go back to an earlier conversation."""

    position: int = Field(ge=1, le=100_000, description="Its number in the list")


class ShowContext(Intent):
    """Show what Daftar has in mind in this conversation."""


class PinNote(Intent):
    """Pin a note for this conversation only, or with no text, clear it."""

    text: Text | None = None


class Erase(Intent):
    """Erase all of the user's data, after asking."""

    offered: ClassVar[bool] = False

    confirmed: bool | None = None
