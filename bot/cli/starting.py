"""What every subcommand does first and last."""

import asyncio
import contextlib
import signal
import sys
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator

import typer
from sqlalchemy.exc import DBAPIError

from bot.log import configure_log
from bot.settings import SetupError, load_settings
from bot.turn.assistant import Assistant
from storage.connections.sqlite import TooOldError
from storage.database import Database, OutageError
from storage.migrations import NewerDatabaseError

if sys.platform == "win32":
    from asyncio import run as run_loop
else:
    from uvloop import run as run_loop

Main = Callable[[Assistant], Awaitable[None]]


def start(main: Main, *, quiet: bool = False) -> None:
    """Runs `main` until it ends, or until SIGTERM or Ctrl-C cancels it. A fault in the setup is one plain line."""
    # At each query, a turn waits this long for any thread that reads a file or a long message: 5 ms by default.
    sys.setswitchinterval(0.0005)
    try:
        with contextlib.suppress(KeyboardInterrupt, asyncio.CancelledError):
            run_loop(_run(main, quiet))
    except (SetupError, OutageError) as error:
        typer.echo(error if isinstance(error, SetupError) else f"The database is away or full ({error}).", err=True)
        raise typer.Exit(1) from None


async def _run(main: Main, quiet: bool) -> None:
    settings = load_settings()
    configure_log("ERROR" if quiet and "log_level" not in settings.model_fields_set else settings.log_level)
    with _cancelled_by(signal.SIGTERM), _cancelled_by(signal.SIGINT):
        async with opened(settings.database_url, "check DAFTAR_DATABASE_URL") as database:
            await main(Assistant(settings, database))


@contextlib.contextmanager
def _cancelled_by(number: signal.Signals) -> Iterator[None]:
    """However often it comes. asyncio would raise a second Ctrl-C wherever the code is, even inside a statement."""
    task = asyncio.current_task()
    assert task
    before = signal.signal(number, lambda *_: task.get_loop().call_soon_threadsafe(task.cancel))
    try:
        yield
    finally:
        signal.signal(number, before)


@contextlib.asynccontextmanager
async def opened(url: str, advice: str) -> AsyncIterator[Database]:
    async with contextlib.AsyncExitStack() as stack:
        try:
            database = await stack.enter_async_context(Database.open(url))
        except NewerDatabaseError:
            raise SetupError("The database was last opened by a newer Daftar: upgrade this one.") from None
        except TooOldError as error:
            raise SetupError(f"{error}: use a newer Python, as `uv python install` gives, or PostgreSQL.") from None
        except Exception as error:
            cause = error.orig if isinstance(error, DBAPIError) else error
            raise SetupError(f"Cannot open the database ({cause}): {advice}.") from None
        yield database
