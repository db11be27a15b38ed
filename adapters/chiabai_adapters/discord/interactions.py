"""Reading an interaction as it comes off the gateway."""

from collections.abc import Awaitable, Callable

from chiabai_adapters.discord import permissions
from chiabai_adapters.discord.bodies import EPHEMERAL, Json
from chiabai_bot.chats import Chat, User
from chiabai_bot.exchange import Incoming, Press, Slash
from chiabai_bot.text import Text

PLATFORM = "discord"
SLASH, PRESS = 2, 3

_BOT_DM_CONTEXT = 1
_SERVER_INSTALL = "0"
_THREAD_TYPES = (10, 11, 12)


def shard_key(interaction: Json) -> int:
    """Discord sends whatever has no server to shard 0."""
    return int(interaction.get("guild_id") or 0) >> 22


def pressed_in_private(interaction: Json) -> bool:
    return bool(interaction.get("message", {}).get("flags", 0) & EPHEMERAL)


def read_incoming(interaction: Json, progress: Callable[[Text], Awaitable[None]]) -> Incoming:
    member = interaction.get("member") or {}
    user = member.get("user") or interaction["user"]
    name = member.get("nick") or user.get("global_name") or user["username"]
    server = interaction.get("guild_id")
    chat = _chat(interaction, user["id"])
    granted = int(interaction.get("app_permissions") or 0)

    async def is_admin(space: str) -> bool:
        return space == server and permissions.manages_server(int(member.get("permissions", 0)))

    return Incoming(
        f"{PLATFORM}:{interaction['id']}",
        chat,
        User(f"{PLATFORM}:{user['id']}", name),
        _content(interaction),
        is_admin,
        can_post=_can_post_in_server(interaction, granted) if server else chat.is_private,
        draws_pictures=permissions.may_attach(granted),
        progress=progress,
    )


def _chat(interaction: Json, user_id: str) -> Chat:
    room = interaction.get("channel_id") or interaction["channel"]["id"]
    if server := interaction.get("guild_id"):
        return Chat(PLATFORM, server, room, shard_key=shard_key(interaction))
    if interaction.get("context", _BOT_DM_CONTEXT) == _BOT_DM_CONTEXT:
        return Chat(PLATFORM, user_id, room, is_private=True)
    return Chat(PLATFORM, room, room)


def _can_post_in_server(interaction: Json, granted: int) -> bool:
    installs = interaction.get("authorizing_integration_owners")
    if installs and _SERVER_INSTALL not in installs:
        return False
    in_thread = interaction.get("channel", {}).get("type") in _THREAD_TYPES
    return "app_permissions" not in interaction or permissions.may_post(
        granted, in_thread=in_thread
    )


def _content(interaction: Json) -> Slash | Press:
    data = interaction["data"]
    if interaction["type"] == PRESS:
        return Press(data["custom_id"])
    options = data.get("options") or ()
    return Slash(data["name"], {o["name"]: _as_typed(o.get("value", "")) for o in options})


def _as_typed(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return str(value)
