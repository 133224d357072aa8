"""The subcommands that look after a running bot."""

from datetime import UTC, datetime
from typing import Annotated

import typer

from bot.assistant import Assistant
from bot.cli.starting import start
from commands.stats import DAYS, report
from commands.voice import Voice
from locales import Language
from locales.formats import LRM, RLM
from storage.calendar import Calendar

app = typer.Typer()


@app.command()
def stats(days: Annotated[int, typer.Option(min=1, max=36_500)] = DAYS, language: Language = "en") -> None:
    """Show how the bot has been used, and how well it has answered."""

    async def show(assistant: Assistant) -> None:
        text = await report(assistant.database, Voice(language, Calendar(datetime.now(UTC).date())), days)
        typer.echo(text.replace(LRM, "").replace(RLM, ""))

    start(show, quiet=True)


@app.command()
def doctor() -> None:
    """Check the database, the Telegram token and each model. The status is 1 if any fails."""
    from bot.doctor import examine

    start(examine, quiet=True)
