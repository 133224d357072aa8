"""The subcommands that move the database."""

import typer

app = typer.Typer()
