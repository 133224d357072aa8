"""Figures on how the bot is used. None of them holds anyone's words."""

from sqlalchemy import delete, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from storage.schema.queue import turns
from storage.schema.web import reactions


async def set_reaction(connection: AsyncConnection, chat: str, reply_ref: str, emoji: str | None) -> None:
    """None takes it back. A reaction to any message but one of Daftar's replies is dropped."""
    turn_id = await connection.scalar(select(turns.c.id).where(turns.c.chat == chat, turns.c.reply_ref == reply_ref))
    await connection.execute(delete(reactions).where(reactions.c.turn_id == turn_id))
    if turn_id and emoji:
        await connection.execute(insert(reactions), {"turn_id": turn_id, "emoji": emoji})
