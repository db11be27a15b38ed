from importlib.util import find_spec

from chiabai_adapters.hosting import warm_up
from chiabai_bot.features.odds.reading import reader


async def test_every_command_of_the_warm_up_is_answered(chat):
    errors = {command: (await chat.send(command)).error for command in warm_up.COMMANDS}
    assert errors == dict.fromkeys(warm_up.COMMANDS)


async def test_the_warm_up_reads_short_questions_and_exercises_in_each_style(chat, monkeypatch):
    read, styles = reader.read_short, set()

    def watched(sentences, style, *rest):
        part = read(sentences, style, *rest)
        styles.add((part is None, style.inflects, style.accents))
        return part

    monkeypatch.setattr(reader, "read_short", watched)
    for command in warm_up.COMMANDS:
        if command.startswith("/odds"):
            await chat.send(command)
    english, accented, bare = (True, False), (False, True), (False, False)
    each = (english, accented, bare)
    assert styles >= {
        (is_an_exercise, *style) for is_an_exercise in (True, False) for style in each
    }


def test_every_module_of_the_warm_up_exists():
    assert [name for name in warm_up.MODULES if not find_spec(name)] == []
