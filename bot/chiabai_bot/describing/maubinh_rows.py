"""Mậu binh's rows, fouls and naturals, in words and for pictures."""

from collections.abc import Collection, Sequence
from itertools import pairwise

from chiabai_bot.describing.poker import category_name
from chiabai_bot.pictures.scenes import Face, Row
from chiabai_bot.text import Text, cards_text, join, lines
from chiabai_bot.wording import Say
from chiabai_engine import Card, maubinh
from chiabai_engine.maubinh import Arrangement, Foul, Natural, Position, RankedRow, Rules
from chiabai_engine.poker import Category

_NO_NOTES = ("", "", "")
_FIRST_SET = {Category.TWO_PAIR: 2, Category.FULL_HOUSE: 3}


def natural_name(natural: Natural, say: Say) -> str:
    return say.plain(f"maubinh.natural.{natural.value}")


def row_name(position: Position, say: Say) -> str:
    """For the middle of a sentence. It gives the size, as tables differ on which row is first."""
    return say.plain(f"maubinh.row.{position.value}", size=position.size)


def row_label(position: Position, say: Say) -> str:
    return row_name(position, say).capitalize()


def rows_text(
    arrangement: Arrangement, rules: Rules, say: Say, notes: Sequence[str] = _NO_NOTES
) -> Text:
    """A line for each row, front first."""
    return lines(
        *(
            join(
                " · ",
                (_labelled(position, row.cards, say), _category(position, row, rules, say), note),
            )
            for position, row, note in zip(Position, arrangement.ranked(rules), notes, strict=True)
        )
    )


def rows_scene(
    arrangement: Arrangement,
    rules: Rules,
    say: Say,
    notes: Sequence[str] = _NO_NOTES,
    marked: Collection[Card] = (),
) -> tuple[Row, ...]:
    """The cards at fault in a foul are marked, unless others are given."""
    hand = maubinh.evaluate(arrangement, rules)
    marked = marked or (hand.foul.cards if hand.foul else ())
    return tuple(
        Row(
            row_groups(row, marked),
            f"{row_label(position, say)} · {category_name(row.category, say)}",
            note,
        )
        for position, row, note in zip(Position, hand.rows, notes, strict=True)
    )


def row_groups(row: RankedRow, marked: Collection[Card] = ()) -> tuple[tuple[Face, ...], ...]:
    """The cards that make the category, in their groups, then the rest set back."""
    faces = [
        Face(card, set_back=card not in row.made and card not in marked, marked=card in marked)
        for card in row.cards
    ]
    cuts = sorted({0, _FIRST_SET.get(row.category, 0), len(row.made), len(faces)})
    return tuple(tuple(faces[start:end]) for start, end in pairwise(cuts))


def foul_text(foul: Foul, say: Say) -> Text:
    ahead_cards, behind_cards = foul.at_fault
    return say(
        "maubinh.foul",
        ahead=row_name(foul.ahead, say),
        ahead_category=category_name(foul.ahead_row.category, say).lower(),
        ahead_cards=cards_text(ahead_cards),
        behind=row_name(foul.behind, say),
        behind_category=category_name(foul.behind_row.category, say).lower(),
        behind_cards=cards_text(behind_cards),
    )


def natural_text(natural: Natural, cards: Sequence[Card], say: Say) -> Text:
    """The announcement, then the cards laid out to show it."""
    return lines(
        say("maubinh.is_natural", name=natural_name(natural, say), chi=natural.chi),
        join(" / ", map(cards_text, maubinh.natural_layout(cards).rows)),
    )


def natural_scene(cards: Sequence[Card]) -> tuple[Row, ...]:
    return tuple(Row((tuple(map(Face, row)),)) for row in maubinh.natural_layout(cards).rows)


def rows_data(arrangement: Arrangement) -> list[list[str]]:
    return [[card.code for card in row] for row in arrangement.rows]


def rows_alt(arrangement: Arrangement) -> str:
    return str(join(" / ", map(cards_text, arrangement.rows)))


def _labelled(position: Position, cards: Sequence[Card], say: Say) -> Text:
    return f"{row_label(position, say)}: " + cards_text(cards)


def _category(position: Position, row: RankedRow, rules: Rules, say: Say) -> str:
    name, chi = category_name(row.category, say), maubinh.row_value(position, row.category, rules)
    return say.plain("maubinh.with_bonus", category=name, chi=chi) if chi > 1 else name
