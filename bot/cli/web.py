"""The subcommands that serve the web chat."""

import typer

app = typer.Typer()
