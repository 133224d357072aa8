"""The models that the settings name."""

from ai.model import Model
from bot.alerts import Alerts
from bot.settings import Settings
from storage.database import Database


def open_model(settings: Settings, database: Database, alerts: Alerts) -> Model | None:
    return Model(settings.model, settings.model_api_base, settings.model_timeout) if settings.model else None
