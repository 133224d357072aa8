"""The subcommand that moves the database."""

from typing import Annotated

import typer

from bot.assistant import Assistant
from bot.cli.starting import opened, start
from bot.settings import SetupError
from storage import moving

app = typer.Typer()


@app.command()
def move(url: Annotated[str, typer.Argument(help="An empty database: postgresql://USER@HOST/NAME")]) -> None:
    """Copy the SQLite database to PostgreSQL. Stop the bot first."""

    async def copy(assistant: Assistant) -> None:
        if not (assistant.database.is_sqlite and url.startswith(("postgresql://", "postgres://"))):
            raise SetupError("DAFTAR_DATABASE_URL must name the SQLite database, and the argument a PostgreSQL one.")
        async with opened(url, "check its address") as target:
            try:
                rows = await moving.move(assistant.database, target)
            except moving.NotEmptyError:
                raise SetupError("That database already holds Daftar's data: give an empty one.") from None
        typer.echo(f"Copied {rows:,} rows. Now set DAFTAR_DATABASE_URL to the new address, and start the bot.")

    start(copy, quiet=True)
