"""The subcommands that hold conversations."""

import typer

from bot.cli.starting import start

app = typer.Typer()


@app.command()
def chat() -> None:
    """Talk to Daftar in this terminal. It needs no token, key or network."""
    from bot.terminal import channel as terminal

    start(terminal.chat, quiet=True)


@app.command()
def run() -> None:
    """Run the Telegram bot."""
    from bot.telegram.run import run_bot

    start(run_bot)


@app.command()
def web() -> None:
    """Serve the web chat, on this machine only unless DAFTAR_LISTEN says otherwise."""
    from bot.operating.server import serve_web_chat

    start(serve_web_chat)


@app.command()
def books() -> None:
    """Open the books of `daftar chat` in a browser."""
    from bot.terminal.books import open_books

    start(open_books, quiet=True)
