"""A card that is typed as one word: `Kh`, `10c`, `Kcơ` or `atco`."""

import re

from chiabai_bot.cards.reading.pairing import TWO_WAY_LETTERS
from chiabai_bot.cards.reading.vocabulary import CODE_LETTERS, LOCAL_LETTERS, RANK_SIGN, RANK_SIGNS
from chiabai_bot.features.odds.reading.lexicon import spelling
from chiabai_bot.features.odds.reading.style import Style
from chiabai_engine.cards import Rank

_LONGEST_RANK = 6


def named_cards(word: str, style: Style, is_listed: bool) -> list[str]:
    """The code of each card that it may be. `is_listed` says that it is an ordinary word too."""
    if not is_listed and (glued := _glued_card(spelling(word), style)):
        return [glued]
    found = re.fullmatch(rf"({RANK_SIGN})(\w+)", word.lower())
    if not found or (is_listed and not re.fullmatch(r"[0-9]+[sS]|A[sh]", word)):
        return []
    suits = _values_of(spelling(found[2]), "SUIT", style)[:1] or _suits_of(found[2], style)
    return [RANK_SIGNS[found[1]].code + suit for suit in suits]


def _suits_of(letter: str, style: Style) -> list[str]:
    """`c` is cơ beside `Qr`, and otherwise clubs. Beside both `Qr` and `Qd` it may be either."""
    own_letters = style.suit_letters - TWO_WAY_LETTERS
    in_use = [each for each in (CODE_LETTERS, LOCAL_LETTERS) if own_letters & each.keys()]
    suits = [each[letter].value for each in in_use if letter in each]
    usual = (LOCAL_LETTERS | CODE_LETTERS).get(letter)
    return suits or ([usual.value] if usual else [])


def _glued_card(word: str, style: Style) -> str | None:
    for cut in range(2, min(len(word) - 1, _LONGEST_RANK + 1)):
        ranks, suits = _values_of(word[:cut], "RANK", style), _values_of(word[cut:], "SUIT", style)
        if ranks and suits:
            return Rank(int(ranks[0])).code + suits[0]
    return None


def _values_of(word: str, word_class: str, style: Style) -> list[str]:
    senses = style.words().senses(word)
    return [str(sense.value) for sense in senses if sense.word_class == word_class]
