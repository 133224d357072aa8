"""Lines from the person at the terminal, or from a pipe."""

import asyncio
import sys
import threading
from collections.abc import AsyncIterator, Callable
from concurrent.futures import Future


def is_interactive() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


async def lines(suggestions: Callable[[], list[str]] = list) -> AsyncIterator[str]:
    """Those that are not blank. Tab completes one of the `suggestions`."""
    async for line in _typed(suggestions) if is_interactive() else _piped():
        if line := line.strip():
            yield line


async def _typed(suggestions: Callable[[], list[str]]) -> AsyncIterator[str]:
    """Until Ctrl-D, or Ctrl-C on an empty line. A paste of several lines, such as a bank's message, is one."""
    from prompt_toolkit.completion import WordCompleter
    from prompt_toolkit.shortcuts import CompleteStyle, PromptSession

    completer = WordCompleter(suggestions, ignore_case=True, sentence=True)
    session: PromptSession[str] = PromptSession("> ", completer=completer, complete_style=CompleteStyle.READLINE_LIKE)
    while True:
        try:
            yield await session.prompt_async()
        except EOFError:
            return
        except KeyboardInterrupt:
            if not session.default_buffer.text:
                return


async def _piped() -> AsyncIterator[str]:
    # Python aborts at exit if a thread still waits inside the buffer, holding its lock.
    unbuffered = getattr(sys.stdin.buffer, "raw", sys.stdin.buffer)
    while line := await _in_daemon(unbuffered.readline):
        yield line.decode("utf-8-sig", errors="replace")


async def _in_daemon(read: Callable[[], bytes]) -> bytes:
    """The process would wait for one of `asyncio.to_thread`'s threads, and so for a line, before it ends."""
    line: Future[bytes] = Future()
    line.set_running_or_notify_cancel()

    def run() -> None:
        try:
            line.set_result(read())
        except OSError as error:
            line.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return await asyncio.wrap_future(line)
