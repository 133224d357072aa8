"""The `daftar` command. Each subcommand imports its channel itself, so that none pays for another's libraries."""

from typing import Annotated

import typer

from bot.cli import chatting, files, operating

app = typer.Typer(
    help="A money assistant for Arabic and English that keeps the thread of a conversation.",
    add_completion=False,
    context_settings={"help_option_names": ["-h", "--help"]},
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
for group in (chatting, files, operating):
    app.add_typer(group.app)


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
