"""The `daftar` command. Each subcommand imports its channel itself, so that none pays for another's libraries."""

import gc
import importlib

import typer

# Before the imports below. At its usual 700, the collector keeps walking objects that are there to stay.
gc.set_threshold(30_000)

app = typer.Typer(
    help="A money assistant for Arabic and English that keeps the thread of a conversation.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
)
for group in ("chatting", "web", "files", "operating", "moving"):
    app.add_typer(importlib.import_module(f"bot.cli.{group}").app)
