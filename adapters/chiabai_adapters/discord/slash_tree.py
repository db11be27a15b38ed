"""Discord's menu of slash commands, made from the commands' own declarations."""

from collections.abc import Iterable
from typing import Any

from discord import AppCommandOptionType

from chiabai_adapters.discord.bodies import Json
from chiabai_bot.command import Command
from chiabai_bot.options import Option, Shape
from chiabai_bot.wording import say_in

_CHAT_INPUT = 1
_SERVER_INSTALL, _USER_INSTALL = 0, 1
_SERVERS, _BOT_DM, _OTHER_DMS = 0, 1, 2
_MOST_CHOICES = 25
_OPTION_TYPES = {
    Shape.TEXT: AppCommandOptionType.string,
    Shape.WHOLE: AppCommandOptionType.integer,
    Shape.FLAG: AppCommandOptionType.boolean,
}


def slash_tree(commands: Iterable[Command], *, user_installs: bool = True) -> list[Json]:
    """Discord refuses user installs for an application that has them turned off."""
    return [_command(command, user_installs and not command.posts) for command in commands]


def _command(command: Command, for_users: bool) -> Json:
    options = sorted((o for o in command.options if o.in_menu), key=lambda o: not o.required)
    contexts = [_SERVERS] if command.posts else [_SERVERS, _BOT_DM]
    return {
        "type": _CHAT_INPUT,
        **_labels(command.entry),
        "options": [_option(option) for option in options],
        "integration_types": [_SERVER_INSTALL, _USER_INSTALL] if for_users else [_SERVER_INSTALL],
        "contexts": [*contexts, _OTHER_DMS] if for_users else contexts,
    }


def _option(option: Option[Any]) -> Json:
    fields = {
        "type": _OPTION_TYPES[option.shape].value,
        **_labels(option.entry),
        "required": option.required,
    }
    if option.bounds and option.shape is Shape.WHOLE:
        fields["min_value"], fields["max_value"] = option.bounds
    # With more choices than a menu holds, they are typed.
    if 0 < len(option.choices) <= _MOST_CHOICES:
        fields["choices"] = [
            {**_localised("name", f"{option.entry}.choices.{value}"), "value": value}
            for value in option.choices
        ]
    return fields


def _labels(entry: str) -> Json:
    return _localised("name", f"{entry}.name") | _localised("description", f"{entry}.summary")


def _localised(field: str, key: str) -> Json:
    return {
        field: say_in("en").plain(key),
        f"{field}_localizations": {"vi": say_in("vi").plain(key)},
    }
