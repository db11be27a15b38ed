"""Reading who is dealt in: a number, or names."""

import re
import unicodedata

from chiabai_bot.options import read_whole
from chiabai_bot.reading.folding import fold, spellings, squash
from chiabai_bot.reading.vocabulary import RANK_WORDS
from chiabai_bot.refusals import Refusal, quoted
from chiabai_bot.text import clean
from chiabai_bot.wording import Phrase
from chiabai_engine import Rank

_BETWEEN_NAMES = re.compile(
    r"[,;，、；\n]?\s+(?:v[àa]|and|vs\.?|v[ớo]i)\s+|[,;，、；\n]", re.IGNORECASE
)


def read_players(typed: str, most: int) -> tuple[str, ...]:
    """A name for each player, empty where none was given."""
    if (count := _count(typed)) is not None:
        return ("",) * read_whole(count, 1, most, Phrase("option.players.name"))
    parts = _BETWEEN_NAMES.split(unicodedata.normalize("NFC", typed))
    if len(parts) == 1 and all(word.startswith("@") for word in typed.split()):
        parts = typed.split()
    names = tuple(filter(None, map(clean, parts)))
    if not names:
        raise Refusal("bad_option", "no_players", typed=quoted(typed))
    if len(names) > most:
        raise Refusal("out_of_range", "too_many_players", count=len(names), most=most)
    return names


def _count(typed: str) -> str | None:
    """The number in `4`, `cho 4 người` or `ba người`. Alone, Ba and Nam are names."""
    text = re.sub(r"^(cho|for) ", "", " ".join(fold(typed).split()))
    if number := re.fullmatch(r"([-+−]?[0-9][0-9.,_ ]*)(.*)", text):
        if not number[2] or squash(number[2]) in spellings("word.people"):
            return number[1]
        # `3 seed 5` is a mistyped option, and nobody's name.
        return text if number[1].endswith(" ") and "," not in text else None
    word, _, rest = text.partition(" ")
    if squash(rest) in spellings("word.people") and RANK_WORDS.get(word, Rank.ACE) <= Rank.TEN:
        return str(int(RANK_WORDS[word]))
    return None
