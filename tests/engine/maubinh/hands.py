"""Hands and house rules for the Mậu binh tests."""

from itertools import product

from chiabai_engine import STANDARD_DECK, deal_hands, maubinh, parse_cards, randomness
from chiabai_engine.maubinh import Arrangement, Rules, Wheel

SAMPLE = parse_cards("As Ah Kd Kc Qs Qh 9d 8c 7s 5h 4d 3c 2s")
EVERY_HOUSE = [
    Rules(wheel, *flags) for wheel in Wheel for flags in product((True, False), repeat=4)
]


def rows(typed):
    """From `front / middle / back`, or back first."""
    parts = [parse_cards(row) for row in typed.split("/")]
    return Arrangement(*(parts if len(parts[0]) == 3 else parts[::-1]))


def deal(seed, players=4):
    return deal_hands(STANDARD_DECK, players, 13, randomness(f"test:{seed}"))


def plain_hands(deals):
    """The hands with no natural."""
    return [
        cards for seed in range(deals) for cards in deal(seed) if not maubinh.find_natural(cards)
    ]


def as_dealt(cards):
    return Arrangement(cards[:3], cards[3:8], cards[8:])
