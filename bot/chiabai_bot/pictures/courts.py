"""The king, queen, jack and joker: flat portraits that differ in outline, 100 wide and 170 high."""

from collections.abc import Sequence
from functools import lru_cache
from typing import TypeAlias

from PIL import Image, ImageDraw

from chiabai_bot.pictures.palette import BLACK, GOLD, RED, SKIN, WHITE, Colour
from chiabai_bot.pictures.shapes import Point, mirrored, ring
from chiabai_engine import Rank

PROPORTION = 1.7
_SCALE = 3
_Layers: TypeAlias = list[tuple[Colour, Sequence[Point]]]

_ROBE = mirrored([(38, 108), (12, 120), (3, 134), (1, 168)])
_NECK = mirrored([(40, 96), (38, 112), (50, 128)])
_FACE = mirrored([(27, 52), (26, 80), (30, 94), (39, 104), (50, 108)])
_EYES: _Layers = [(BLACK, ring(40, 74, 2.4)), (BLACK, ring(60, 74, 2.4))]
_SMILE = mirrored([(50, 93), (42, 91), (50, 96)])


def _king(ink: Colour) -> _Layers:
    return [
        (ink, _ROBE),
        (GOLD, mirrored([(36, 108), (20, 116), (38, 168)])),
        (WHITE, mirrored([(24, 54), (14, 84), (16, 104), (34, 106)])),
        (SKIN, _FACE),
        (WHITE, mirrored([(50, 84), (38, 86), (26, 80), (26, 108), (36, 128), (50, 142)])),
        (BLACK, mirrored([(50, 87), (42, 87), (33, 96), (44, 94), (50, 91)])),
        (GOLD, mirrored([(50, 8), (39, 32), (29, 14), (24, 34), (8, 16), (20, 58)])),
        (ink, mirrored([(18, 48), (20, 58)])),
        *_EYES,
    ]


def _queen(ink: Colour) -> _Layers:
    return [
        (BLACK, mirrored([(36, 38), (20, 50), (12, 76), (12, 100), (4, 122), (30, 130)])),
        (ink, mirrored([(38, 112), (18, 124), (9, 138), (6, 168)])),
        (GOLD, mirrored([(36, 112), (26, 119), (34, 138), (50, 150)])),
        (SKIN, _NECK),
        (SKIN, mirrored([(50, 50), (40, 62), (27, 69), (29, 90), (39, 103), (50, 108)])),
        (GOLD, mirrored([(50, 16), (41, 33), (24, 23), (30, 48), (50, 43)])),
        *((ink, ring(x, y, 5)) for x, y in ((23, 20), (50, 11), (77, 20))),
        *((GOLD, ring(x, 94, 5)) for x in (24, 76)),
        (RED, mirrored([(50, 92), (46, 91), (43, 94), (50, 98)])),
        *_EYES,
    ]


def _jack(ink: Colour) -> _Layers:
    return [
        (ink, _ROBE),
        (GOLD, [(12, 120), (26, 114), (84, 168), (60, 168)]),
        (GOLD, mirrored([(22, 54), (16, 82), (20, 96), (34, 96)])),
        (SKIN, _NECK),
        (WHITE, mirrored([(50, 122), (37, 106), (27, 114), (38, 132)])),
        (SKIN, _FACE),
        (GOLD, [(54, 40), (60, 20), (76, 8), (97, 4), (90, 22), (76, 36)]),
        (ink, [(6, 52), (14, 38), (36, 30), (64, 32), (84, 44), (80, 60), (50, 56), (22, 62)]),
        (BLACK, _SMILE),
        *_EYES,
    ]


def _joker(ink: Colour) -> _Layers:
    return [
        (ink, _ROBE),
        (GOLD, mirrored([(38, 104), (8, 126), (28, 126), (26, 148), (42, 134), (50, 158)])),
        (SKIN, _FACE),
        (ink, mirrored([(50, 52), (34, 28), (16, 24), (7, 46), (20, 42), (26, 62)])),
        (GOLD, mirrored([(50, 14), (38, 36), (38, 58)])),
        (GOLD, mirrored([(25, 55), (25, 63)])),
        *((GOLD, ring(x, 52, 6)) for x in (8, 92)),
        (ink, ring(50, 11, 6)),
        (WHITE, mirrored([(50, 90), (36, 87), (42, 97), (50, 100)])),
        (RED, ring(50, 82, 3.5)),
        *_EYES,
    ]


_PORTRAITS = {Rank.KING: _king, Rank.QUEEN: _queen, Rank.JACK: _jack, None: _joker}


@lru_cache(maxsize=16)
def portrait(rank: Rank | None, ink: Colour) -> Image.Image:
    """With no rank, the joker."""
    image = Image.new("RGB", (100 * _SCALE, round(100 * PROPORTION * _SCALE)), WHITE)
    pen = ImageDraw.Draw(image)
    for colour, outline in _PORTRAITS[rank](ink):
        points = [(x * _SCALE, y * _SCALE) for x, y in outline]
        pen.polygon(points, colour)
        pen.line([*points, points[0]], colour if colour == RED else BLACK, 2 * _SCALE - 1)
    return image
