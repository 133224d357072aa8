"""The `daftar` command. Each subcommand imports its channel itself, so that none pays for another's libraries."""

import typer

from bot.cli import chatting, files, moving, operating, web

app = typer.Typer(
    help="A money assistant for Arabic and English that keeps the thread of a conversation.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
)
for group in (chatting, web, files, operating, moving):
    app.add_typer(group.app)
