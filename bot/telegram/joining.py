"""What Daftar says when it is added to a group."""

from telegram import Bot

from bot.telegram.api import until_telegram_answers
from bot.telegram.wire import Membership
from locales.catalog import template


async def greet_group(bot: Bot, joined: Membership) -> None:
    """Privacy mode is asked about anew, since its cure is to change it and add the bot again."""
    me = await until_telegram_answers(bot.get_me)()
    sees_mentions = me.can_read_all_group_messages or joined.new_chat_member.status == "administrator"
    keys = ["talk.start_shared"] if sees_mentions else ["talk.start_shared", "group.privacy_mode"]
    text = "\n\n".join(template(joined.sender.language, key) for key in keys)
    await until_telegram_answers(bot.send_message)(joined.chat.id, text)
