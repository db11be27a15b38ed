"""The suits and a few signs, as outlines in a square of 100, drawn smooth at any size."""

import math
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import TypeAlias

from PIL import Image, ImageDraw

from chiabai_engine import Suit

Point: TypeAlias = tuple[float, float]
Shape: TypeAlias = Suit | str
_SCALE = 3


def _curve(*controls: Point) -> list[Point]:
    """A cubic Bézier curve."""

    def at(t: float, axis: int) -> float:
        weights = ((1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3)
        return sum(weight * point[axis] for weight, point in zip(weights, controls, strict=True))

    return [(at(step / 16, 0), at(step / 16, 1)) for step in range(17)]


def mirrored(half: Sequence[Point]) -> list[Point]:
    """The whole of an outline, from its left half."""
    return [*half, *((100 - x, y) for x, y in reversed(half))]


def ring(x: float, y: float, *radii: float, points: int = 40) -> list[Point]:
    """A circle; with two radii, which take turns, a star."""
    return [
        (
            x + radii[n % len(radii)] * math.sin(math.tau * n / points),
            y - radii[n % len(radii)] * math.cos(math.tau * n / points),
        )
        for n in range(points)
    ]


_STEM = mirrored([(46, 40), *_curve((47, 62), (46, 82), (42, 93), (31, 100))])
_OUTLINES: dict[Shape, list[list[Point]]] = {
    Suit.HEARTS: [
        mirrored(
            _curve((50, 24), (42, -6), (2, -2), (2, 31))
            + _curve((2, 31), (2, 56), (34, 72), (50, 99))
        )
    ],
    Suit.DIAMONDS: [
        mirrored(
            _curve((50, 0), (38, 19), (24, 36), (8, 50))
            + _curve((8, 50), (24, 64), (38, 81), (50, 100))
        )
    ],
    # A sharp tip against three lobes that stand well apart: the black suits differ in outline.
    Suit.SPADES: [
        mirrored(
            _curve((50, 0), (38, 24), (6, 38), (6, 61))
            + _curve((6, 61), (6, 85), (40, 88), (50, 63))
        ),
        _STEM,
    ],
    Suit.CLUBS: [ring(50, 22, 21), ring(21, 61, 21), ring(79, 61, 21), ring(50, 55, 12), _STEM],
    "star": [ring(50, 54, 52, 22, points=10)],
    "crown": [
        mirrored([(50, 4), (31, 48), (0, 18), (12, 76)]),
        mirrored([(12, 84), (12, 100)]),
    ],
    "pointer": [mirrored([(50, 0), (0, 100)])],
}


@cache
def _master(shape: Shape) -> Image.Image:
    mask = Image.new("L", (100 * _SCALE, 100 * _SCALE))
    for outline in _OUTLINES[shape]:
        ImageDraw.Draw(mask).polygon([(x * _SCALE, y * _SCALE) for x, y in outline], 255)
    return mask


@lru_cache(maxsize=256)
def coverage(shape: Shape, width: int, height: int) -> Image.Image:
    return _master(shape).resize((width, height), Image.Resampling.BOX)


@lru_cache(maxsize=64)
def rounded(width: int, height: int, radius: int) -> Image.Image:
    mask = Image.new("L", (width * _SCALE, height * _SCALE))
    corners = (0, 0, mask.width - 1, mask.height - 1)
    ImageDraw.Draw(mask).rounded_rectangle(corners, radius * _SCALE, 255)
    return mask.reduce(_SCALE)
