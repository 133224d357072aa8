"""The subcommands that look after the bot and its database."""

from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import typer
from sqlalchemy import make_url

from bot.cli.starting import opened, start
from bot.settings import SetupError, load_settings
from bot.turn.assistant import Assistant
from commands.reports.stats import DAYS, report
from commands.turn.voice import Voice
from locales import Language
from locales.formats import LRM, RLM
from storage import moving
from storage.backup import BackupError, back_up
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
    from bot.operating.doctor import examine

    start(examine, quiet=True)


@app.command()
def backup(target: Annotated[Path | None, typer.Argument(dir_okay=False, help="The file to write.")] = None) -> None:
    """Copy the whole database, as of one moment. The bot may keep running."""
    try:
        url = make_url(load_settings().database_url)
        suffix = "db" if url.get_backend_name() == "sqlite" else "dump"
        target = target or Path(f"daftar-{datetime.now(UTC):%Y-%m-%d-%H%M%S}.{suffix}")
        back_up(url, target)
    except (SetupError, BackupError) as error:
        typer.echo(f"No backup was made: {error}", err=True)
        raise typer.Exit(1) from None
    typer.echo(target.resolve())


@app.command()
def move(url: Annotated[str, typer.Argument(help="An empty database: postgresql://USER@HOST/NAME")]) -> None:
    """Copy the SQLite database to PostgreSQL. Stop the bot first."""

    async def copy(assistant: Assistant) -> None:
        if not (assistant.database.is_sqlite and url.startswith("postgres")):
            raise SetupError("DAFTAR_DATABASE_URL must name the SQLite database, and the argument a PostgreSQL one.")
        async with opened(url, "check its address") as target:
            try:
                rows = await moving.move(assistant.database, target)
            except moving.NotEmptyError:
                raise SetupError("That database already holds Daftar's data: give an empty one.") from None
        typer.echo(f"Copied {rows:,} rows. Now set DAFTAR_DATABASE_URL to the new address, and start the bot.")

    start(copy, quiet=True)
