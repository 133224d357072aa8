"""The `daftar` command. Each subcommand imports its channel itself, so that none pays for another's libraries."""

import gc
import importlib
from typing import Annotated

import typer

from bot.cli.loading import loading

gc.set_threshold(30_000)  # at its usual 700, the collector keeps walking objects that are still in use

app = typer.Typer(
    help="A money assistant for Arabic and English that keeps the thread of a conversation.",
    add_completion=False,
    context_settings={"help_option_names": ["-h", "--help"]},
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
with loading():
    for group in ("chatting", "files", "operating"):
        app.add_typer(importlib.import_module(f"bot.cli.{group}").app)


def _show_version(is_asked: bool) -> None:
    if is_asked:
        from importlib.metadata import version

        typer.echo(f"daftar {version('daftar')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[bool, typer.Option("--version", callback=_show_version, help="Show the version.")] = False,
) -> None:
    pass
