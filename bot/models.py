"""The models that the settings name, and the caps on what they may cost."""

from dataclasses import dataclass
from datetime import UTC, datetime

from ai.intents.talk import Notice
from ai.model import CapReachedError, Endpoint, Model, Skill
from bot.alerts import Alerts
from bot.settings import Settings
from storage.database import Database
from storage.usage import Usage, add_usage, usage_since


def open_model(settings: Settings, database: Database, alerts: Alerts) -> Model | None:
    """None if no model of any kind is set; else `Model.can` tells which there are."""
    named: dict[Skill, tuple[str | None, str | None]] = {
        "chat": (settings.model, settings.model_api_base),
        "embedding": (settings.embedding_model, settings.embedding_api_base),
        "speech": (settings.speech_model, settings.speech_api_base),
        "vision": (settings.vision_model, None),
    }
    endpoints = {
        skill: Endpoint(name, base or _shared_base(name, settings)) for skill, (name, base) in named.items() if name
    }
    caps = Caps(settings, database, alerts)
    return Model(endpoints, caps, settings.model_timeout, settings.context_tokens) if endpoints else None


def _shared_base(name: str, settings: Settings) -> str | None:
    """The chat model's address serves the others too, unless they are another provider's."""
    provider = (settings.model or name).partition("/")[0]
    return settings.model_api_base if name.partition("/")[0] == provider else None


@dataclass(frozen=True)
class Caps:
    """Days and months are UTC's, by the clock: they follow the provider's bill, not a message's date."""

    settings: Settings
    database: Database
    alerts: Alerts

    async def admit(self, user_id: int) -> None:
        today = datetime.now(UTC).date()
        async with self.database.read() as connection:
            month = await usage_since(connection, today.replace(day=1))
            day = await usage_since(connection, today, user_id)
        if month.cost >= self.settings.monthly_cap:
            await self._tell_owner(f"cap:{today:%Y-%m}", "cap.month.owner", self.settings.monthly_cap)
            raise CapReachedError("month")
        if day.cost >= self.settings.daily_user_cap:
            await self._tell_owner(f"cap:{today}:{user_id}", "cap.day.owner", self.settings.daily_user_cap)
            raise CapReachedError("day")

    async def record(self, user_id: int, usage: Usage) -> None:
        async with self.database.write() as connection:
            await add_usage(connection, user_id, datetime.now(UTC).date(), usage)

    async def _tell_owner(self, occasion: str, message: str, cap: float) -> None:
        await self.alerts.tell_owner(occasion, Notice(message=message, values={"cap": f"{cap:g}"}))
