import pytest

from chiabai_engine import DuplicateCard, MissingSuit, WrongCardCount, maubinh, parse_cards, poker
from chiabai_engine.maubinh import Arrangement, Position, Rules, Wheel
from chiabai_engine.poker import Category
from tests.engine.maubinh.hands import deal, rows

SECOND = Rules(wheel=Wheel.SECOND)


def strength(cards, rules=Rules()):  # noqa: B008
    return maubinh.rank_row(parse_cards(cards), rules).strength


def test_five_card_rows_rank_as_in_poker():
    fives = [
        cards[start : start + 5] for seed in range(80) for cards in deal(seed) for start in (0, 5)
    ]
    pairs = sorted({(poker.strength(five), maubinh.rank_row(five).strength) for five in fives})
    assert len(pairs) == len(dict(pairs))
    assert [ours for _, ours in pairs] == sorted({ours for _, ours in pairs})


def test_a_royal_flush_is_just_the_top_straight_flush():
    assert maubinh.rank_row(parse_cards("As Ks Qs Js Ts")).category is Category.STRAIGHT_FLUSH
    assert len(maubinh.CATEGORIES) == 9


def test_three_cards_make_no_straight_or_flush():
    assert maubinh.rank_row(parse_cards("Qs Ks As")).category is Category.HIGH_CARD


@pytest.mark.parametrize("last_suit", ["s", "h"])
def test_the_wheel_is_lowest_or_second(last_suit):
    wheel, six, king, ace = (
        " ".join(rank + suit for rank, suit in zip(ranks, "ssss" + last_suit, strict=True))
        for ranks in ("A2345", "23456", "9TJQK", "TJQKA")
    )
    assert strength("Ac Ad Ah Kc Qd") < strength(wheel) < strength(six)
    assert strength(king, SECOND) < strength(wheel, SECOND) < strength(ace, SECOND)


@pytest.mark.parametrize(
    ("typed", "ahead", "cards"),
    [
        ("Qd Qc Ah / Qs Qh Kd 7c 3s / 5h 5d 5c 2s 9h", Position.FRONT, "Qd Qc Ah Qs Qh Kd"),
        ("Kd Kc 2h / Qs Qh Ad 7c 3s / 5h 5d 5c 2s 9h", Position.FRONT, "Kd Kc Qs Qh"),
        ("Ad Kc 9h / As Kh 8d 7c 3s / 5h 5d 5c 2s 9d", Position.FRONT, "Ad Kc 9h As Kh 8d"),
        ("2d 2c 2h / As Ah Kd Kc 3s / 5h 5d 5c 4s 9d", Position.FRONT, "2h 2d 2c As Ah Kd Kc"),
        ("2d 3c 4h / 9s 9h 9d Kc 3s / 5h 5d 5c As Qd", Position.MIDDLE, "9s 9h 9d 5h 5d 5c"),
    ],
)
def test_a_foul_names_its_rows_and_cards(typed, ahead, cards):
    foul = maubinh.find_foul(rows(typed))
    assert (foul.ahead, foul.cards) == (ahead, parse_cards(cards))
    assert list(Position).index(foul.behind) == list(Position).index(ahead) + 1


@pytest.mark.parametrize(
    "typed",
    [
        "Qd Qc 9d / Qs Qh 9s 7c 3s / 5h 5d 5c 2s Kh",
        "Ad Kc 9h / As Kh 9s 3c 2d / 5h 5d 5c 2s 9d",
        "2d 2c 3h / 9s 8h 7d 6c 5s / 9h 8d 7c 6s 5d",
    ],
)
def test_equal_rows_are_legal(typed):
    assert maubinh.find_foul(rows(typed)) is None


def test_the_wheel_rule_decides_a_foul():
    wheel_in_the_middle = rows("Kd Kc 9h / As 2h 3d 4c 5s / 6h 7d 8c 9s Td")
    assert not maubinh.find_foul(wheel_in_the_middle)
    assert maubinh.find_foul(wheel_in_the_middle, SECOND)


@pytest.mark.parametrize(
    ("typed", "error"),
    [
        ("2d 3c 4h 9s / 9h 9d Kc 3s / 5h 5d 5c As Qd", WrongCardCount),
        ("2d 3c As / 9s 9h 9d Kc 3s / 5h 5d 5c As Qd", DuplicateCard),
        ("2 3 4 / 9 9 9 K 3 / 5 5 5 A Q", MissingSuit),
    ],
)
def test_impossible_rows_are_refused(typed, error):
    with pytest.raises(error):
        Arrangement(*map(parse_cards, typed.split("/")))
