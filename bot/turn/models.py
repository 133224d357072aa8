"""The models that the settings name, and the caps on what they may cost."""

from dataclasses import dataclass
from datetime import UTC, date, datetime

from ai.intents.talk import Notice
from ai.model import Cap, CapReachedError, Endpoint, Model, Skill
from bot.operating.alerts import Alerts
from bot.patience import until_database_answers
from bot.settings import Settings
from storage.database import Database
from storage.service.usage import Usage, add_usage, usage_since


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
    if not endpoints:
        return None
    caps = Caps(settings, database, alerts)
    return Model(endpoints, caps, settings.model_timeout, settings.context_tokens, settings.model_price)


def _shared_base(name: str, settings: Settings) -> str | None:
    """The chat model's address serves the others too, unless they are another provider's."""
    provider = (settings.model or name).partition("/")[0]
    return settings.model_api_base if name.partition("/")[0] == provider else None


@dataclass(frozen=True)
class Caps:
    """Days and months are UTC's, by the clock: they follow the provider's bill, not a message's date.

    An outage is waited out here. Were it to start the turn again, each try would be paid for and none counted.
    """

    settings: Settings
    database: Database
    alerts: Alerts

    async def admit(self, user_id: int) -> None:
        if cap := await self._reached(user_id, _today()):
            raise CapReachedError(cap)

    async def record(self, user_id: int, usage: Usage) -> None:
        """The owner hears of a cap from the call that reaches it, and so only once."""
        today = _today()
        await self._count(user_id, today, usage)
        match await self._reached(user_id, today):
            case "month":
                await self._tell_owner(f"cap:{today:%Y-%m}", "cap.month.owner", self.settings.monthly_cap)
            case "day":
                await self._tell_owner(f"cap:{today}:{user_id}", "cap.day.owner", self.settings.daily_user_cap)

    @until_database_answers
    async def _count(self, user_id: int, today: date, usage: Usage) -> None:
        async with self.database.write() as connection:
            await add_usage(connection, user_id, today, usage)

    @until_database_answers
    async def _reached(self, user_id: int, today: date) -> Cap | None:
        async with self.database.read() as connection:
            if (await usage_since(connection, today.replace(day=1))).cost >= self.settings.monthly_cap:
                return "month"
            spent = await usage_since(connection, today, user_id)
        return "day" if spent.cost >= self.settings.daily_user_cap else None

    @until_database_answers
    async def _tell_owner(self, occasion: str, message: str, cap: float) -> None:
        await self.alerts.tell_owner(occasion, Notice(message=message, values={"cap": f"{cap:g}"}))


def _today() -> date:
    return datetime.now(UTC).date()
