"""The subcommands that bring data in and take it out."""

import typer

app = typer.Typer()
