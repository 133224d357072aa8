"""Settings, from the environment or a `.env` file."""

import io
import re
from pathlib import Path
from typing import Annotated, Literal
from urllib.parse import urljoin

from dotenv import load_dotenv
from dotenv.parser import parse_stream
from platformdirs import user_data_path
from pydantic import AfterValidator, BeforeValidator, Field, SecretStr, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from ai.intents.base import Currency
from locales.regions import is_timezone


class SetupError(Exception):
    """Something that the operator must mend. Its text is one plain line that says how."""


def _matching(pattern: str, advice: str) -> AfterValidator:
    def check(value: str) -> str:
        if not re.fullmatch(pattern, value):
            raise ValueError(advice)
        return value

    return AfterValidator(check)


def _timezone(name: str) -> str:
    if not is_timezone(name):
        raise ValueError("use an IANA name, such as Asia/Riyadh")
    return name


Url = Annotated[str, _matching(r"https?://\S+", "it must start with http:// or https://")]
DatabaseUrl = Annotated[
    str,
    _matching(r"sqlite:///.+|postgres(ql)?(\+\w+)?://.*", "use sqlite:///PATH or postgresql://…"),
    _matching(r"(?!sqlite:///(file:)?:memory:).*", "SQLite must be in a file, which several connections share"),
]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="DAFTAR_", env_ignore_empty=True, populate_by_name=True, frozen=True)

    telegram_bot_token: SecretStr | None = Field(None, validation_alias="TELEGRAM_BOT_TOKEN")
    telegram_api_url: Url = Field("https://api.telegram.org", validation_alias="TELEGRAM_API_URL")
    database_url: DatabaseUrl = f"sqlite:///{user_data_path('daftar') / 'daftar.db'}"
    allowed_users: Annotated[str, _matching(r"\*|[\d, ]*", "give Telegram ids with commas between, or *")] = ""
    currency: Currency = "EGP"
    timezone: Annotated[str, AfterValidator(_timezone)] = "Africa/Cairo"
    history_messages: int = Field(10, ge=0)
    session_minutes: float = Field(30, gt=0)
    retention_days: int | None = Field(None, gt=0)
    log_level: Annotated[Literal["DEBUG", "INFO", "WARNING", "ERROR"], BeforeValidator(str.upper)] = "INFO"

    model: str | None = None
    model_api_base: Url | None = None
    model_timeout: float = Field(20, gt=0)
    context_tokens: int = Field(6000, gt=0)
    embedding_model: str | None = None
    embedding_api_base: Url | None = None
    speech_model: str | None = None
    speech_api_base: Url | None = None
    vision_model: str | None = None
    monthly_cap: float = Field(55, ge=0)  # US dollars, for all users together
    daily_user_cap: float = Field(0.5, ge=0)
    model_price: float = Field(1, ge=0)  # US dollars for a million tokens, where litellm knows no price

    webhook_url: Url | None = None
    listen: Annotated[str, _matching(r".*:\d{1,5}", "use HOST:PORT, such as 127.0.0.1:8080")] | None = None
    send_rate: float | None = Field(None, ge=0)
    metrics_token: SecretStr | None = None
    web_url: Url | None = None
    web_model: bool = False

    @property
    def inbox_url(self) -> str | None:
        """Where phones post bank messages, less each user's secret."""
        if not (self.listen or self.webhook_url):
            return None
        public = self.web_url or (self.webhook_url and urljoin(self.webhook_url, "/"))
        return f"{(public or f'http://{self.listen}').rstrip('/')}/inbox/"

    @property
    def app_url(self) -> str | None:
        """The Mini App's. Telegram opens only HTTPS, and the page must be served beside the bot."""
        is_served = self.web_url and self.web_url.startswith("https://") and (self.listen or self.webhook_url)
        return f"{self.web_url.rstrip('/')}/app" if self.web_url and is_served else None

    @property
    def allowed_ids(self) -> list[str]:
        return [str(int(number)) for number in re.findall(r"\d+", self.allowed_users)]


def load_settings() -> Settings:
    try:
        _load_file(Path(".env"))
        return Settings()
    except (OSError, UnicodeError):
        raise SetupError("Cannot read .env: it must be readable, and in UTF-8.") from None
    except ValidationError as invalid:
        error = invalid.errors()[0]
        name = str(error["loc"][0]).upper()
        name = name if name.startswith("TELEGRAM_") else f"DAFTAR_{name}"
        raise SetupError(f"{name} is not valid: {error['msg'].removeprefix('Value error, ')}.") from None


def _load_file(path: Path) -> None:
    """Into the environment, where litellm looks for a provider's key. The library would skip a bad line."""
    text = path.read_text("utf-8-sig") if path.exists() else ""
    for binding in parse_stream(io.StringIO(text)):
        if binding.error or (binding.key and binding.value is None):
            written, line = binding.original
            line += written.removesuffix(written.lstrip()).count("\n")  # it starts at the blank lines before
            raise SetupError(f"Cannot read line {line} of .env: write it as NAME=value, and close any quote.")
    load_dotenv(stream=io.StringIO(text))
