"""Who is an admin of a group, asked afresh each time: anyone can open a link to a report."""

import re

from telegram import Bot, ChatMember
from telegram.error import BadRequest, ChatMigrated, Forbidden, TelegramError

from chiabai_bot.chats import Chat, User
from chiabai_bot.refusals import Refusal


async def is_admin(bot: Bot, chat: Chat, user: User, space: str) -> bool:
    user_id = user.id.partition(":")[2]
    if user.is_anonymous:
        # Only a group's admins can speak as the group itself.
        return user_id == chat.space == space
    if not re.fullmatch(r"-[0-9]{1,18}", space):
        return space == user_id
    try:
        member = await bot.get_chat_member(int(space), int(user_id))
    except (BadRequest, Forbidden, ChatMigrated):
        return False
    except TelegramError:
        raise Refusal("busy", "telegram_admin_unknown", example="") from None
    return member.status in (ChatMember.ADMINISTRATOR, ChatMember.OWNER)
