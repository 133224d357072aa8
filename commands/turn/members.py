"""Whom the owner lets into the bot, and shuts out again."""

from ai.intents.settings import Invite, ListMembers, RemoveMember
from commands.turn import Turn
from commands.turn.registry import Outcome, command, private
from commands.turn.reply import Button, RefusalError, Reply
from storage.service import members
from storage.service.members import Member

_MOST_BUTTONS = 20


@private
@command
async def invite(intent: Invite, turn: Turn) -> Outcome:
    _require_owner(turn)
    code = await members.invite(turn.connection, turn.context.user.id)
    return Reply(text=turn.say("invite.link", link=f"{turn.host.bot_link}?start={code}", count=members.VALID_FOR.days))


@private
@command
async def list_members(intent: ListMembers, turn: Turn) -> Outcome:
    if not (invited := await _invited(turn)):
        raise RefusalError("members.none")
    buttons = [
        Button(label=turn.say("members.remove", name=_shown(member)), intent=RemoveMember(number=member.number))
        for member in invited[-_MOST_BUTTONS:]
    ]
    lines = [turn.say("members.heading"), *(turn.say.write(_shown(member)) for member in invited)]
    return Reply(text="\n".join([*lines, "", turn.say("members.how", number=invited[-1].number)]), buttons=buttons)


@private
@command
async def remove_member(intent: RemoveMember, turn: Turn) -> Outcome:
    member = next((one for one in await _invited(turn) if one.number == intent.number), None)
    if member is None:
        raise RefusalError("members.unknown")
    await members.remove(turn.connection, member)
    return Reply(text=turn.say("members.removed", name=_shown(member)))


def _require_owner(turn: Turn) -> None:
    if not (turn.host.is_owner and turn.host.bot_link):
        raise RefusalError("owner.only")


async def _invited(turn: Turn) -> list[Member]:
    _require_owner(turn)
    return [member for member in await members.read_members(turn.connection) if member.sender != turn.thread.sender]


def _shown(member: Member) -> str:
    return f"{member.name} · {member.number}" if member.name else member.number
