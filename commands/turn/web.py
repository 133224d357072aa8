"""The one-time code that opens a user's books in the web chat."""

from datetime import timedelta

from ai.intents.settings import LinkWeb
from commands.turn import Turn
from commands.turn.registry import Outcome, command, private
from commands.turn.reply import RefusalError, Reply
from storage.service import visits


@private
@command
async def link_web(intent: LinkWeb, turn: Turn) -> Outcome:
    # A browser that could make codes could renew its own stay for ever.
    if turn.thread.chat.startswith(f"{visits.CHANNEL}:"):
        raise RefusalError("web.ask_in_telegram")
    code = await visits.issue_code(turn.connection, turn.context.user.id)
    lines = [turn.say("web.code", code=code, minutes=visits.CODE_LIFE // timedelta(minutes=1))]
    if turn.host.web_url:
        lines.append(turn.say("web.link", link=f"{turn.host.web_url.rstrip('/')}/#code={code}"))
    return Reply(text="\n\n".join(lines))
