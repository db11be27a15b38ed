"""`/help` and `/start`."""

from typing import Any

from chiabai_bot.command import Command, Feature
from chiabai_bot.options import Option, Options, free_text
from chiabai_bot.reading.folding import squash
from chiabai_bot.reply import Button, Message, Reply, command_data
from chiabai_bot.request import Request
from chiabai_bot.text import Text, code, join, lines, paragraphs
from chiabai_bot.wording import Say

TOPIC = free_text("command")

_FIRST_STEPS = ("deal", "lieng", "maubinh", "draw", "help")


def help_page(request: Request, options: Options) -> Reply:
    say = request.say
    if options[TOPIC]:
        command = request.registry.require(options[TOPIC].lstrip("/／"))
        return Reply(Message(describe(command, say)), {"command": command.name})
    commands = [command for command in request.registry.commands if command is not _START]
    listing = (
        say("help.line", example=command.example, summary=say(f"{command.entry}.summary"))
        for command in commands
    )
    text = paragraphs(say("help.title"), lines(*listing), say("help.more"), say("help.no_stakes"))
    return Reply(Message(text), {"commands": [command.name for command in commands]})


def start(request: Request, options: Options) -> Reply:
    say = request.say
    buttons = [Button(n, say.plain(f"start.button.{n}"), command_data(n)) for n in _FIRST_STEPS]
    text = paragraphs(say("start.welcome"), say("help.no_stakes"))
    return Reply(Message(text, (tuple(buttons[:3]), tuple(buttons[3:]))))


def describe(command: Command, say: Say) -> Text:
    aliases = [f"/{word}" for word in typed_names(command.entry, say) if word != command.name]
    also = say("help.also", names=join(", ", map(code, aliases))) if aliases else ""
    options = [_describe_option(option, say) for option in command.options if option.in_menu]
    examples = map(code, say.words(f"{command.entry}.examples"))
    return paragraphs(
        lines(
            join(" ", (say("help.heading", command=command.name), also)),
            say(f"{command.entry}.help"),
        ),
        lines(say("help.options"), *options) if options else "",
        lines(say("help.examples"), *examples),
    )


def typed_names(entry: str, say: Say) -> list[str]:
    """A command's or an option's names in this language, as they are easiest to type."""
    aliases = say.words(f"{entry}.aliases") if say.has(f"{entry}.aliases") else ()
    return list(dict.fromkeys(map(squash, (say.plain(f"{entry}.name"), *aliases))))


def _describe_option(option: Option[Any], say: Say) -> Text:
    local = typed_names(option.entry, say)[0]
    names = [option.name] if local == squash(option.name) else [local, option.name]
    summary = say(f"{option.entry}.summary")
    if option.choices:
        labels = ", ".join(say.plain(f"{option.entry}.choices.{v}") for v in option.choices)
        summary += f" ({labels})"
    return say("help.option", names=join(", ", map(code, names)), summary=summary)


_START = Command("start", start)

FEATURE = Feature((Command("help", help_page, TOPIC), _START))
