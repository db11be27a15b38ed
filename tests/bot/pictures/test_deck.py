"""The other tests recognise cards by the deck's own drawings; these check the drawings."""

import numpy as np
import pytest
from PIL import Image, ImageDraw

from chiabai_bot.pictures import palette
from chiabai_bot.pictures.deck import card_sprite
from chiabai_bot.pictures.fonts import Font, lettering
from chiabai_engine import Card, Rank, Suit
from chiabai_engine.cards import STANDARD_CARDS
from tests.bot.pictures.looking import EVERY_CARD

NAMES = dict(zip(Rank, [*"23456789", "10", *"JQKA"], strict=True))


def coloured(card, width, four_colour=False, set_back=False):
    image = card_sprite(card, width, four_colour=four_colour, set_back=set_back).pixels.copy()
    image.putpalette(palette.PALETTE)
    return image.convert("RGB")


def ink(card, width, left, top, right, bottom):
    box = [round(width * edge) for edge in (left, top, right, bottom)]
    return coloured(card, width).getchannel("G").crop(box).point(lambda green: 255 * (green < 130))


def likest(mask, glyphs):
    """Which of the font's own glyphs the mask is nearest to."""

    def square(image):
        return np.asarray(image.crop(image.getbbox()).resize((24, 24)), dtype=float)

    def distance(key):
        return np.abs(square(lettering(glyphs[key], Font(60, True))) - square(mask)).sum()

    return min(glyphs, key=distance)


def suit_of(mask):
    shape = np.asarray(mask.crop(mask.getbbox()).resize((40, 40))) > 127
    widths = shape.sum(axis=1)
    if not shape[2, 20]:
        return Suit.HEARTS  # the cleft
    if widths[-1] < 6:
        return Suit.DIAMONDS  # a point, where the black suits have a foot
    return Suit.CLUBS if widths[14] <= widths[8] else Suit.SPADES  # a neck under the top lobe


@pytest.mark.parametrize(
    ("width", "left", "right", "middle", "bottom"),
    [(48, 0.08, 0.92, 0.64, 1.26), (80, 0.04, 0.45, 0.5, 0.88), (160, 0.03, 0.27, 0.39, 0.64)],
)
def test_the_index_shows_the_rank_and_the_suit(width, left, right, middle, bottom):
    # Our J is deliberately not the font's.
    names = {rank: name for rank, name in NAMES.items() if rank is not Rank.JACK}
    for suit, rank in zip([*Suit] * 3, names, strict=True):
        card = Card(rank, suit)
        assert likest(ink(card, width, left, 0.07, right, middle), names) is rank
        assert suit_of(ink(card, width, left, middle, right, bottom)) is suit


@pytest.mark.parametrize("rank", [rank for rank in Rank if rank <= 10])
def test_a_number_card_has_that_many_pips(rank):
    field = ink(Card(rank, Suit.DIAMONDS), 160, 0.3, 0.15, 0.7, 1.25)
    pips = 0
    while (left := np.argwhere(np.asarray(field))).size:
        ImageDraw.floodfill(field, (int(left[0][1]), int(left[0][0])), 0)
        pips += 1
    assert pips == rank


@pytest.mark.parametrize("width", [48, 80, 120])
def test_no_two_cards_look_alike(width):
    assert len({coloured(card, width).tobytes() for card in EVERY_CARD}) == len(EVERY_CARD)


def main_colours(image):
    """The paper's, then the ink's."""
    return [colour for _, colour in sorted(image.getcolors(), reverse=True)[:2]]


@pytest.mark.parametrize(("four_colour", "inks"), [(False, 2), (True, 4)])
def test_suits_have_two_colours_or_four(four_colour, inks):
    aces = [coloured(Card(Rank.ACE, suit), 80, four_colour) for suit in Suit]
    assert len({main_colours(ace)[1] for ace in aces}) == inks


def luminance(colour):
    linear = [((value / 255 + 0.055) / 1.055) ** 2.4 for value in colour]
    return np.dot(linear, (0.2126, 0.7152, 0.0722)) + 0.05


@pytest.mark.parametrize("card", STANDARD_CARDS[-4:], ids=str)
def test_a_card_set_back_is_darker_but_keeps_the_contrast_that_large_text_needs(card):
    paper, suit = main_colours(coloured(card, 80, four_colour=True, set_back=True))
    assert luminance(paper) < 0.7 * luminance(palette.WHITE)
    assert luminance(paper) / luminance(suit) >= 3


def test_the_palette_fits_in_a_byte():
    Image.new("P", (1, 1)).putpalette(palette.PALETTE)
    assert len(palette.INDEX) <= 256
