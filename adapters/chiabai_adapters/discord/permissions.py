"""What the bot asks of a server, and what it may do in a channel."""

from discord import Permissions

_ADMINISTRATOR = Permissions(administrator=True).value
_MANAGE_SERVER = Permissions(manage_guild=True).value
_ATTACH_FILES = Permissions(attach_files=True).value
# Long text travels in embeds. Editing its own messages takes no permission.
_TO_SHOW = Permissions(view_channel=True, attach_files=True, embed_links=True).value
_IN_CHANNELS = _TO_SHOW | Permissions(send_messages=True).value
_IN_THREADS = _TO_SHOW | Permissions(send_messages_in_threads=True).value


def invite_link(application_id: int | str) -> str:
    return (
        f"https://discord.com/oauth2/authorize?client_id={application_id}"
        f"&scope=bot+applications.commands&permissions={_IN_CHANNELS | _IN_THREADS}"
    )


def manages_server(granted: int) -> bool:
    return _has(granted, _MANAGE_SERVER)


def may_post(granted: int, *, in_thread: bool) -> bool:
    return _has(granted, _IN_THREADS if in_thread else _IN_CHANNELS)


def may_attach(granted: int) -> bool:
    """A channel that the bot cannot see grants nothing, which says nothing about an answer."""
    return not granted or _has(granted, _ATTACH_FILES)


def _has(granted: int, needed: int) -> bool:
    return bool(granted & _ADMINISTRATOR) or granted & needed == needed
