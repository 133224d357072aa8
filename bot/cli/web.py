"""The subcommands that serve the web chat."""

import typer

from bot.cli.starting import start

app = typer.Typer()


@app.command()
def web() -> None:
    """Serve the web chat, on this machine only unless DAFTAR_LISTEN says otherwise."""
    from bot.server import serve_web_chat

    start(serve_web_chat)
