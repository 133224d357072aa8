"""The terminal's own books, in a browser."""

from bot.operating.server import DEFAULT_LISTEN, serve_web_chat
from bot.settings import SetupError
from bot.terminal.channel import own_thread
from bot.turn.assistant import Assistant
from storage.service.visits import issue_code


async def open_books(assistant: Assistant) -> None:
    if (thread := await own_thread(assistant.database)) is None:
        raise SetupError("There are no books here yet: save something in `daftar chat` first.")
    async with assistant.database.write() as connection:
        code = await issue_code(connection, thread.user.id)
    # It lets guests in, so it stays on this machine whatever address the bot listens on.
    port = (assistant.settings.listen or DEFAULT_LISTEN).rpartition(":")[2]
    assistant.settings = assistant.settings.model_copy(update={"listen": f"127.0.0.1:{port}"})
    await serve_web_chat(assistant, code)
