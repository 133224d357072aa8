"""The ways into a user's books from outside the chat: a code for a browser, the Mini App, a key for scripts."""

from datetime import timedelta

from ai.intents.page import IssueKey, OpenApp
from ai.intents.settings import LinkWeb
from commands.turn import Turn
from commands.turn.registry import Outcome, command, private
from commands.turn.reply import RefusalError, Reply
from storage.service import keys, visits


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


@private
@command
async def open_app(intent: OpenApp, turn: Turn) -> Outcome:
    if turn.thread.chat.startswith("terminal:"):
        raise RefusalError("web.app_in_terminal")
    if not turn.host.has_app:
        raise RefusalError("web.no_app")
    return Reply(text=turn.say("web.app"), screen="home")


@private
@command
async def issue_key(intent: IssueKey, turn: Turn) -> Outcome:
    """A key is shown once. One that scripts may be using is replaced only when that is asked for."""
    if intent.change == "off":
        await keys.revoke_key(turn.connection, turn.thread.sender)
        return Reply(text=turn.say("web.key_revoked"))
    if turn.thread.chat.startswith(f"{visits.CHANNEL}:"):
        raise RefusalError("web.key_in_telegram")
    if intent.change is None and await keys.has_key(turn.connection, turn.context.user.id):
        return Reply(text=turn.say("web.has_key"))
    return Reply(text=turn.say("web.key", key=await keys.issue_key(turn.connection, turn.thread.sender)))
