"""Reading a finished picture back: which cards are where, from its pixels alone."""

import io
import re
from functools import cache
from typing import NamedTuple

import numpy as np
from PIL import Image

from chiabai_bot.pictures.card_rows import CARD_WIDTHS
from chiabai_bot.pictures.deck import card_height, card_sprite
from chiabai_bot.pictures.palette import GOLD, INDEX
from chiabai_engine import Card, Joker, Rank
from chiabai_engine.cards import STANDARD_CARDS

EVERY_CARD = (*STANDARD_CARDS, *map(Card, Rank), *Joker, None)


class Seen(NamedTuple):
    card: object
    set_back: bool
    marked: bool
    left: int
    top: int
    width: int

    @property
    def bottom(self):
        return self.top + card_height(self.width)


def opened(png):
    image = Image.open(io.BytesIO(png))
    assert image.format == "PNG"
    assert sum(image.size) <= 10_000
    assert max(image.size) <= 20 * min(image.size)
    assert len(png) <= 10_000_000
    return image


@cache
def _pattern(card, width, four_colour, set_back):
    sprite = card_sprite(card, width, four_colour=four_colour, set_back=set_back)
    return np.asarray(sprite.pixels)[np.asarray(sprite.mask)].tobytes()


@cache
def _deck(width, four_colour, set_back):
    return {_pattern(card, width, four_colour, set_back): card for card in EVERY_CARD}


def cards_in(png, four_colour=False):
    """Every card that is whole, with nothing drawn over it, from the top and then the left."""
    pixels = np.asarray(opened(png))
    flat, seen = pixels.tobytes(), []
    for width in (240, *CARD_WIDTHS):
        for set_back in (False, True):
            blank = card_sprite(None, width, four_colour=False, set_back=set_back)
            mask = np.asarray(blank.mask)
            edge = np.asarray(blank.pixels)[0][mask[0]].tobytes()
            for found in re.finditer(re.escape(edge), flat):
                top, left = divmod(found.start() - int(mask[0].argmax()), pixels.shape[1])
                area = pixels[top : top + mask.shape[0], left : left + width]
                if (
                    area.shape != mask.shape
                    or (area[1] != np.asarray(blank.pixels)[1])[mask[1]].any()
                ):
                    continue
                deck, pattern = _deck(width, four_colour, set_back), area[mask].tobytes()
                if pattern in deck:
                    marked = pixels[top - 3, left + width // 2] == INDEX[GOLD]
                    seen.append(Seen(deck[pattern], set_back, bool(marked), left, top, width))
    return sorted(seen, key=lambda card: (card.top, card.left))


def lines_of(cards):
    """Cards that stand side by side, even if one is lifted."""
    lines = []
    for card in cards:
        if not lines or card.top > lines[-1][0].top + card.width // 2:
            lines.append([])
        lines[-1].append(card)
    return [sorted(line, key=lambda card: card.left) for line in lines]
