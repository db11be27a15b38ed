"""Drawn cards in their rows. Rows too many for a phone flow on into numbered columns."""

from math import ceil
from typing import NamedTuple

from chiabai_bot.pictures.canvas import MARGIN, WIDTH, Box, Canvas
from chiabai_bot.pictures.card_rows import CARD_WIDTHS, card_gap
from chiabai_bot.pictures.deck import card_height, card_sprite
from chiabai_bot.pictures.fitting import Block
from chiabai_bot.pictures.fonts import Font, advance
from chiabai_bot.pictures.heading import Heading
from chiabai_bot.pictures.palette import FELT, MUTED, PANEL
from chiabai_bot.pictures.scenes import GridScene

_TALLEST = 1.3
"""In picture widths: about where chat apps start to shrink a picture."""
_SMALLEST_CARD = 48
_NUMBER = Font(20)
_PADDING = 5
_GAP = 5


class _Plan(NamedTuple):
    card_width: int
    per_row: int
    rows: int
    columns: int

    @property
    def depth(self) -> int:
        return ceil(self.rows / self.columns)

    @property
    def across(self) -> int:
        return self.card_width + card_gap(self.card_width)

    @property
    def down(self) -> int:
        return card_height(self.card_width) + card_gap(self.card_width) + 2

    @property
    def number_width(self) -> int:
        return advance(str(self.rows), _NUMBER) + 4 if self.columns > 1 else 0

    @property
    def column_width(self) -> int:
        cards = self.per_row * self.across - card_gap(self.card_width)
        return cards + (self.number_width + 2 * _PADDING if self.columns > 1 else 0)

    @property
    def width(self) -> int:
        return self.columns * (self.column_width + _GAP) - _GAP

    @property
    def height(self) -> int:
        return self.depth * self.down - card_gap(self.card_width) - 2 + 2 * _PADDING

    @property
    def shrinkage(self) -> float:
        """How many times too large it is for a phone."""
        return max(1, (self.width + 2 * MARGIN) / WIDTH, self.height / (_TALLEST * WIDTH))


def _plan(cards: int, per_row: int) -> _Plan:
    rows = max(1, ceil(cards / per_row))
    per_row = max(1, min(per_row, cards))
    widths = [width for width in CARD_WIDTHS if width >= _SMALLEST_CARD]
    # One column is the shape that was asked for, and is kept for as long as it can be read.
    for width in widths:
        if (plan := _Plan(width, per_row, rows, 1)).shrinkage == 1:
            return plan
    counts = {ceil(rows / depth) for depth in range(min(rows, 5), rows + 1)}
    plans = (_Plan(width, per_row, rows, n) for width in widths for n in sorted(counts))
    return min(plans, key=lambda plan: plan.shrinkage)


def draw_grid(scene: GridScene, *, four_colour: bool) -> bytes:
    plan = _plan(len(scene.cards), scene.per_row)
    width = max(WIDTH, plan.width + 2 * MARGIN)
    heading = Heading(scene.title, width)
    canvas = Canvas(width, heading.bottom + plan.height + MARGIN)
    heading.draw(canvas)
    for row in range(plan.rows):
        column, down = divmod(row, plan.depth)
        left = (width - plan.width) // 2 + column * (plan.column_width + _GAP)
        top = heading.bottom + _PADDING + down * plan.down
        if plan.columns > 1:
            if down == 0:
                box = Box(left, heading.bottom, plan.column_width, plan.height)
                canvas.rounded(box, 8, PANEL, FELT)
            left += _PADDING + plan.number_width
            y = top + (card_height(plan.card_width) - _NUMBER.line_height) // 2
            canvas.write(Block((str(row + 1),), _NUMBER), left - 4, y, MUTED, PANEL, align=1)
        for place, card in enumerate(scene.cards[row * plan.per_row : (row + 1) * plan.per_row]):
            sprite = card_sprite(card, plan.card_width, four_colour=four_colour)
            canvas.paste(sprite, left + place * plan.across, top)
    return canvas.png()
