from collections import Counter

import pytest

from chiabai_engine import maubinh, parse_cards
from chiabai_engine.maubinh import Natural

HANDS = [
    ("2h 3h 4h 5h 6h 7h 8h 9h Th Jh Qh Kh Ah", "suited_dragon"),
    ("2h 3h 4h 5h 6h 7h 8h 9h Th Jh Qh Kh Ad", "dragon"),
    ("2h 2d 4h 4d 6h 6d 8h 8d Th Td Qh Qd Ad", "colour_13"),
    ("2h 2d 4h 4d 6h 6d 8h 8d Th Td Qh Qd Qs", "colour_12"),
    ("2s 2c 4s 4c 6s 6c 8s 8c Ts Tc Qs Qc Ad", "colour_12"),
    ("2s 2h 2d 2c 6s 6h 8d 8c Ts Th Qd Qc Qs", "five_pairs_trips"),
    ("2s 2h 2d 2c 6s 6h 6d 6c Ts Th Td Tc As", "six_pairs"),
    ("2s 2h 2d 6s 6h 6d 8d 8c Ts Th Qd Qc As", None),
    ("2s 3s 5s 7s 8s 9s Js Ks 2h 3h 9h Qh Kh", "three_flushes"),
    ("2s 3s 5s 7s 8s 9s Js Ks As Qs 2h 3h 9h", "three_flushes"),
    ("2s 3s 5s 7s 8s 9s Js Ks As 2h 3h 9h Qh", None),
    ("As 2h 3d Ac 2s 3h 4d 5c Ts Jh Qd Kc Ah", "three_straights"),
    ("Qs Kh Ad 3c 4s 5h 6d 7c 4h 5d 6c 7s 8h", "three_straights"),
    ("Ks Ah 2d 5c 6s 7h 8d 9c 5h 6d 7c 8s 9h", None),
]


def test_counting_gives_the_known_totals():
    assert maubinh.TOTAL_HANDS == 635_013_559_600
    assert [(kind.value, kind.chi, n) for kind, n in maubinh.natural_counts().items()] == [
        ("suited_dragon", 24, 4),
        ("dragon", 12, 67_108_860),
        ("colour_13", 10, 20_784_816),
        ("colour_12", 8, 501_987_408),
        ("five_pairs_trips", 6, 342_650_880),
        ("six_pairs", 6, 2_512_921_840),
        ("three_flushes", 6, 5_673_593_640),
        ("three_straights", 6, 1_936_076_824),
    ]


@pytest.mark.parametrize(("cards", "key"), HANDS)
def test_a_hand_counts_as_its_highest_natural(cards, key):
    assert maubinh.find_natural(parse_cards(cards)) is (key and Natural(key))


@pytest.mark.parametrize(("cards", "key"), [hand for hand in HANDS if hand[1]])
def test_the_layout_shows_the_natural(cards, key):
    layout = maubinh.natural_layout(parse_cards(cards))
    assert Counter(layout.cards) == Counter(parse_cards(cards))
    for row in layout.rows:
        if key == "three_flushes":
            assert len({card.suit for card in row}) == 1
        if key == "three_straights":
            assert "".join(card.rank.code for card in row) in "A23456789TJQKA"


@pytest.mark.parametrize("wheel", maubinh.Wheel)
@pytest.mark.parametrize(
    "cards",
    [
        *(cards for cards, key in HANDS if key),
        "2s 3s 4s 2d 5d 7d 9d Ad 3c 6c 8c Tc Kc",
        "2s 3s 4s 2c 5c 7c 9c Ac 3d 6d 8d Td Kd",
        "7s 8h 9d As 2h 3d 4c 5s 9s Th Jd Qc Kh",
        "2s 2h 2d 2c 3s 3h 3d 3c 4s 4h 4d 4c As",
        "2h 2d 3h 4d 6h 7d 8h 9d Jh Qd Kh Ad Ah",
    ],
)
def test_the_layout_is_never_a_foul(cards, wheel):
    rules = maubinh.Rules(wheel=wheel)
    layout = maubinh.natural_layout(parse_cards(cards), rules)
    assert set(layout.cards) == set(parse_cards(cards))
    assert maubinh.find_foul(layout, rules) is None
