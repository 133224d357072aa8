"""The subcommands that look after a running bot."""

import typer

app = typer.Typer()
