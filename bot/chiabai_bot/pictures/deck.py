"""The deck. A large card has two corners and its pips, a middling one gives more of itself to a
single corner, and a small one is all index."""

import threading
from functools import lru_cache
from typing import NamedTuple

from PIL import Image, ImageDraw

from chiabai_bot.pictures import courts, shapes
from chiabai_bot.pictures.canvas import Sprite, covered
from chiabai_bot.pictures.fonts import Font, lettering
from chiabai_bot.pictures.palette import (
    BLUE,
    CARD_COLOURS,
    GOLD,
    PANEL,
    PURPLE,
    RED,
    SHADE,
    WHITE,
    Colour,
    suit_ink,
)
from chiabai_engine import Card, DeckCard, Joker, Rank

SMALLEST_WITH_PIPS = 72
_SMALLEST_WITH_TWO_CORNERS = 112


class _Design(NamedTuple):
    """In card widths."""

    index_x: float
    index_width: float
    rank_height: float
    suit_size: float
    field_x: float = 0
    field_width: float = 0
    pip_size: float = 0
    pip_rows: tuple[float, float] = (0, 0)
    """The first and the last, in card heights."""


_LARGE = _Design(0.15, 0.23, 0.23, 0.21, 0.5, 0.37, 0.155, (0.21, 0.79))
_MIDDLING = _Design(0.235, 0.39, 0.33, 0.35, 0.71, 0.43, 0.18, (0.33, 0.87))
_SMALL = _Design(0.5, 0.80, 0.47, 0.58)

# How far down the field the pips sit: those in the two side columns, then those in the middle.
_PIPS: dict[int, tuple[tuple[float, ...], tuple[float, ...]]] = {
    2: ((), (0, 1)),
    3: ((), (0, 1 / 2, 1)),
    4: ((0, 1), ()),
    5: ((0, 1), (1 / 2,)),
    6: ((0, 1 / 2, 1), ()),
    7: ((0, 1 / 2, 1), (1 / 4,)),
    8: ((0, 1 / 2, 1), (1 / 4, 3 / 4)),
    9: ((0, 1 / 3, 2 / 3, 1), (1 / 2,)),
    10: ((0, 1 / 3, 2 / 3, 1), (1 / 6, 5 / 6)),
}

# Pillow keeps its table of nearest colours on this image and fills it as it goes.
_CARD_PALETTE = Image.new("P", (1, 1))
_CARD_PALETTE.putpalette([channel for colour in CARD_COLOURS for channel in colour])
_MATCHING = threading.Lock()


def card_height(width: int) -> int:
    return round(width * (1.4 if width >= SMALLEST_WITH_PIPS else 1.33))


def corner_radius(width: int) -> int:
    return max(5, width // 12)


def card_sprite(
    card: DeckCard | None, width: int, *, four_colour: bool, set_back: bool = False
) -> Sprite:
    """None is a card face down."""
    ink = card_ink(card, four_colour=four_colour)
    return Sprite(_pixels(card, width, ink, set_back), _outline(width)[1])


def card_ink(card: DeckCard | None, *, four_colour: bool) -> Colour:
    if isinstance(card, Card):
        return suit_ink(card.suit, four_colour=four_colour)
    return {None: BLUE, Joker.FIRST: RED, Joker.SECOND: PURPLE}[card]


@lru_cache(maxsize=32)
def _outline(width: int) -> tuple[Image.Image, Image.Image]:
    coverage = shapes.rounded(width, card_height(width), corner_radius(width))
    return coverage, covered(coverage)


@lru_cache(maxsize=1024)
def _pixels(card: DeckCard | None, width: int, ink: Colour, set_back: bool) -> Image.Image:
    if set_back:
        return _pixels(card, width, ink, False).point(SHADE)
    paper = card_art(card, width, ink)
    with _MATCHING:
        matched = paper.quantize(palette=_CARD_PALETTE, dither=Image.Dither.NONE)
    return Image.frombytes("L", paper.size, matched.tobytes())


def card_art(card: DeckCard | None, width: int, ink: Colour) -> Image.Image:
    """In full colour, before it is matched to the palette."""
    paper = Image.new("RGB", (width, card_height(width)), PANEL)
    paper.paste(WHITE, mask=_outline(width)[0])
    if card is None:
        _back(paper, ink)
    elif isinstance(card, Joker):
        _joker(paper, ink)
    else:
        _face(paper, card, ink)
    return paper


def _face(paper: Image.Image, card: Card, ink: Colour) -> None:
    width, height = paper.size
    design = _SMALL if width < SMALLEST_WITH_PIPS else _MIDDLING
    if width >= _SMALLEST_WITH_TWO_CORNERS:
        design = _LARGE
    name = "10" if card.rank is Rank.TEN else card.rank.code
    if card.suit is None and (design is _SMALL or not card.rank.is_face):
        rank = _letters(name, round(width * 0.5), round(width * 0.8))
        _stamp(paper, rank, ink, width / 2, height / 2)
        return

    if card.rank.is_face and design.field_width:
        room = design.field_width + 0.06
        _portrait(paper, card.rank, ink, design.field_x, room, low=design is _MIDDLING)
    elif card.suit and design.field_width:
        _pips(paper, card.rank, card.suit, ink, design)

    top, tall = width * 0.09, round(width * design.rank_height)
    rank = _letters(name, tall, round(width * design.index_width))
    index = [(rank, top + rank.height / 2)]
    if card.suit:
        size = round(width * design.suit_size)
        index.append((shapes.coverage(card.suit, size, size), top + tall + width * 0.09 + size / 2))
    for mask, y in index:
        _stamp(paper, mask, ink, width * design.index_x, y)
        if design is _LARGE:
            _stamp(paper, mask.rotate(180), ink, width * (1 - design.index_x), height - y)


def _pips(paper: Image.Image, rank: Rank, suit: shapes.Shape, ink: Colour, design: _Design) -> None:
    width, height = paper.size
    middle = width * design.field_x
    if rank is Rank.ACE:
        size = round(width * (design.field_width + 0.06))
        y = height / 2 if design is _LARGE else height * 0.7
        _stamp(paper, shapes.coverage(suit, size, size), ink, middle, y)
        return
    if design is _LARGE:
        # The frame keeps the corners' suits from being counted among the pips.
        left, top = round(width * 0.28), round(height * 0.12)
        frame = (left, top, width - left - 1, height - top - 1)
        ImageDraw.Draw(paper).rectangle(frame, outline=GOLD, width=2)
    size = round(width * design.pip_size)
    pip, reach = shapes.coverage(suit, size, size), (width * design.field_width - size) / 2
    (sides, centre), (first, last) = _PIPS[rank], design.pip_rows
    places = [(x, down) for down in sides for x in (-reach, reach)] + [(0, down) for down in centre]
    for x, down in places:
        upright = pip if down <= 1 / 2 else pip.rotate(180)
        _stamp(paper, upright, ink, middle + x, height * (first + (last - first) * down))


def _portrait(
    paper: Image.Image, rank: Rank | None, ink: Colour, x: float, room: float, *, low: bool
) -> None:
    width = round(paper.width * room)
    size = (width, round(width * courts.PROPORTION))
    art = courts.portrait(rank, ink).resize(size, Image.Resampling.BOX)
    spare = paper.height - art.height
    top = spare - round(paper.width * 0.07) if low else spare // 2
    paper.paste(art, (round(paper.width * x - width / 2), top))


def _joker(paper: Image.Image, ink: Colour) -> None:
    width = paper.width
    _portrait(paper, None, ink, 0.5, 0.56, low=True)
    word = _letters("JOKER", round(width * 0.18), round(width * 0.86))
    _stamp(paper, word, ink, width / 2, width * 0.19)


def _back(paper: Image.Image, ink: Colour) -> None:
    width, height = paper.size
    border, step = max(3, width // 16), max(8, width // 7)
    inner = (width - 2 * border, height - 2 * border)
    weave = Image.new("RGB", (inner[0] * 3, inner[1] * 3), ink)
    pen = ImageDraw.Draw(weave)
    for x in range(-weave.height, weave.width, step * 3):
        pen.line((x, 0, x + weave.height, weave.height), WHITE, 2)
        pen.line((weave.width - x, 0, weave.width - x - weave.height, weave.height), WHITE, 2)
    pen.polygon(shapes.ring(weave.width / 2, weave.height / 2, width * 0.85), ink, WHITE, 4)
    paper.paste(weave.reduce(3), (border, border), shapes.rounded(*inner, border))
    star = shapes.coverage("star", width * 2 // 5, width * 2 // 5)
    _stamp(paper, star, GOLD, width / 2, height / 2 - width * 0.02)


@lru_cache(maxsize=256)
def _letters(text: str, height: int, most_width: int) -> Image.Image:
    """Trimmed to the ink, `height` tall, and narrowed if need be, as `10` is on real cards."""
    large = _large_letters(text)
    if text == "Q":
        height = round(height * 1.14)  # its tail hangs below the line
    width = min(most_width, round(large.width * height / large.height))
    return large.resize((width, height), Image.Resampling.LANCZOS)


@lru_cache(maxsize=16)
def _large_letters(text: str) -> Image.Image:
    if text == "J":
        return _jack_letter()
    mask = lettering(text, Font(120, bold=True))
    return mask.crop(mask.getbbox())


def _jack_letter() -> Image.Image:
    """The font's own J is a bare stroke, which is taken for a 1 when small."""
    mask = Image.new("L", (60, 90))
    pen = ImageDraw.Draw(mask)
    pen.rounded_rectangle((0, -40, 59, 89), 29, outline=255, width=21)
    pen.rectangle((0, 0, 38, 55), 0)
    pen.rectangle((20, 0, 59, 16), 255)
    return mask


def _stamp(paper: Image.Image, mask: Image.Image, ink: Colour, x: float, y: float) -> None:
    paper.paste(ink, (round(x - mask.width / 2), round(y - mask.height / 2)), mask)
