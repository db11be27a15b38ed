"""Reading who is dealt in: a number, or names."""

import re

from chiabai_bot.options import read_whole
from chiabai_bot.reading.folding import fold, spellings, squash
from chiabai_bot.refusals import Refusal, quoted
from chiabai_bot.text import clean
from chiabai_bot.wording import Phrase


def read_players(typed: str, most: int) -> tuple[str, ...]:
    """A name for each player, empty where none was given."""
    label = Phrase("option.players.name")
    number = re.fullmatch(r"([-+−]?[0-9][0-9.,_ ]*)(.*)", fold(typed).strip(), re.DOTALL)
    if number and (not number[2] or squash(number[2]) in spellings("word.people")):
        return ("",) * read_whole(number[1], 1, most, label)
    parts = re.split(r"[,;，、；\n]", typed)
    if len(parts) == 1 and all(word.startswith("@") for word in typed.split()):
        parts = typed.split()
    names = tuple(filter(None, map(clean, parts)))
    if not names:
        raise Refusal("bad_option", "no_players", typed=quoted(typed))
    if len(names) > most:
        raise Refusal("out_of_range", "too_many_players", count=len(names), most=most)
    return names
