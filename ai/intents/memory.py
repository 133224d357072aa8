from typing import Annotated, ClassVar, Literal

from pydantic import Field
from pydantic.json_schema import SkipJsonSchema

from ai.intents.base import Intent, Text
from storage.calendar import Period


class Remember(Intent):
    """The user asks that a fact be remembered."""

    text: Text | None = Field(default=None, description="The fact, in the user's own words")


class Forget(Intent):
    """The user asks that a fact be forgotten."""

    about: Text | None = None
    # Of the question whether more than a fact is to go: the phrases to look for, and in how many places they stood.
    mentions: SkipJsonSchema[tuple[str, ...]] = ()
    shown: SkipJsonSchema[int] = 0
    confirmed: SkipJsonSchema[bool | None] = None


class NoticeFacts(Intent):
    """Start or stop keeping facts that the user mentions in passing."""

    on: bool


class ListFacts(Intent):
    """Show all that is remembered about the user."""


class Recall(Intent):
    """A question that a fact, an earlier message or the manual may answer."""

    offered: ClassVar[bool] = False  # the model sees all three

    question: Text


class Search(Intent):
    """Find something in the facts, the entries and earlier talk. With only a period, show that period's talk."""

    offered: ClassVar[bool] = False  # the model has a tool for it

    words: Text | None = None
    period: Period | None = None


class SearchPastConversations(Intent):
    """Search the user's earlier conversations. Gives the five that match best, each with the messages around it."""

    offered: ClassVar[bool] = False  # its result is for the model, never the user

    keywords: list[Annotated[str, Field(max_length=1000)]] = Field(
        min_length=1,
        max_length=100,
        description="Words that the message may hold, in the language it was written in. A month or date counts too.",
    )
    query: Annotated[str, Field(max_length=1000)] | None = Field(
        default=None, description="The whole question, to search by meaning as well"
    )


class Recap(Intent):
    """Go over the conversation: a numbered list of its topics, or a short dated story."""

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
