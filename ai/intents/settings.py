from typing import ClassVar, Literal

from pydantic import Field
from pydantic.json_schema import SkipJsonSchema

from ai.intents.base import Intent, Text
from locales import Language


class ShowSettings(Intent):
    """Show the user's currency, time zone, language and the day that their month starts."""


class SetLanguage(Intent):
    """Answer in this language."""

    language: Language | None = None


class SetCurrency(Intent):
    """Set the currency of amounts that name none."""

    currency: Text | None = Field(default=None, description="ISO 4217 code")


class SetTimezone(Intent):
    """Set the user's time zone."""

    timezone: Text | None = Field(default=None, description="An IANA name, such as Asia/Riyadh, or a city")


class SetCountry(Intent):
    """Set the time zone, and the currency of its country."""

    offered: ClassVar[bool] = False

    timezone: str


class Invite(Intent):
    """The owner wants a link that lets one more person use this bot."""


class ListMembers(Intent):
    """The owner wants to see whom they have let in."""

    offered: ClassVar[bool] = False


class RemoveMember(Intent):
    """The owner shuts out someone who was invited."""

    offered: ClassVar[bool] = False

    number: str  # their Telegram id


class LinkWeb(Intent):
    """Give a one-time code that joins the web chat to this user's books."""


class ShowInbox(Intent):
    """Show how the user's phone can pass its bank SMS on by itself."""

    change: SkipJsonSchema[Literal["new", "off"] | None] = None


class ShowStats(Intent):
    """The owner wants the bot's usage figures."""

    offered: ClassVar[bool] = False
