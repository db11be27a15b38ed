"""The Mậu binh arranger: what it gains, how fast it is, and what it weighs.

python -m benchmarks.maubinh [deals]
"""

import sys
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import combinations, product
from math import sqrt
from pathlib import Path
from statistics import NormalDist, fmean, stdev

import eval7
import psutil

from benchmarks.timing import best_times, report
from chiabai_engine import STANDARD_DECK, Card, deal_hands, maubinh, randomness
from chiabai_engine.maubinh import Arrangement, Rules, Wheel

DEALS = 10_000
TIMED_DEALS = 10
RULES = Rules()
MIB = 2**20


def deal(number: int) -> list[tuple[Card, ...]]:
    """The hands with no natural. The field was built from other seeds."""
    chance = randomness(f"maubinh-benchmark:{number}")
    hands = deal_hands(STANDARD_DECK, maubinh.MOST_PLAYERS, maubinh.HAND_SIZE, chance)
    return [cards for cards in hands if not maubinh.find_natural(cards)]


def measure_weight() -> None:
    """Before anything else is arranged, so that loading NumPy counts too."""
    process = psutil.Process()
    before = process.memory_info().rss
    for wheel, bonuses, sweep in product(Wheel, (True, False), (True, False)):
        maubinh.arrange(deal(0)[0], Rules(wheel=wheel, bonuses=bonuses, sweep=sweep))
    added = (process.memory_info().rss - before) / MIB
    report("Memory added, under every house rule", added, 50, " MiB", at_most=True)
    data = sum(file.stat().st_size for file in Path(maubinh.__file__).parent.glob("*.npz"))
    report("Data shipped", data / 1e6, 3, " MB", at_most=True)


def loop_on_eval7(cards: Sequence[Card]) -> object:
    """Visits every split. It only adds up the rows' values, which is less than finding best."""
    hand = [eval7.Card(card.code) for card in cards]
    top, found = 0, None
    for back in combinations(hand, 5):
        back_value = eval7.evaluate(back)
        rest = [card for card in hand if card not in back]
        # The complements of combinations come in the reverse order.
        fronts = reversed(list(combinations(rest, 3)))
        for middle, front in zip(combinations(rest, 5), fronts, strict=True):
            middle_value, front_value = eval7.evaluate(middle), eval7.evaluate(front)
            total = front_value + middle_value + back_value
            if front_value <= middle_value <= back_value and total > top:
                top, found = total, (front, middle, back)
    return found


def measure_speed() -> None:
    hands = [cards for number in range(TIMED_DEALS) for cards in deal(number)]

    def on_every_hand(work: Callable[[Sequence[Card]], object]) -> object:
        return [work(cards) for cards in hands]

    jobs = (loop_on_eval7, maubinh.best_arrangement, maubinh.arrange)
    loop, best, styles = best_times(*(partial(on_every_hand, job) for job in jobs), rounds=5)
    each = [f"{1000 * seconds / len(hands):.2f} ms" for seconds in (loop, best, styles)]
    print("A hand: {} on eval7, {} for best, {} for all three styles".format(*each))
    report("Best, against a loop on eval7", loop / best, 20)


def gains_in(number: int) -> list[tuple[float, float]]:
    """For each hand, what best gains on ambitious and on row tables alone.

    The opponents are the deal's other hands, arranged best, and each is met in a game of two.
    """
    advice = [maubinh.arrange(cards, RULES) for cards in deal(number)]
    gains = []
    for mine in advice if advice[1:] else ():
        best = mine.best.arrangement
        others = [other.best.arrangement for other in advice if other is not mine]
        # With no sweeps, all that is left of the arranger is its row tables with bonuses.
        by_rows = maubinh.best_arrangement(best.cards, replace(RULES, sweep=False))
        scores = {
            rows: mean_score(rows, others) for rows in {best, mine.ambitious.arrangement, by_rows}
        }
        gains.append(
            (scores[best] - scores[mine.ambitious.arrangement], scores[best] - scores[by_rows])
        )
    return gains


def mean_score(rows: Arrangement, others: Sequence[Arrangement]) -> float:
    return fmean(maubinh.score_table([rows, other], RULES).scores[0] for other in others)


def measure_gains(deals: int) -> None:
    # The hands of one deal are not independent, so each deal is one observation.
    by_deal = [
        list(map(fmean, zip(*gains, strict=True))) for gains in map(gains_in, range(deals)) if gains
    ]
    rivals = {"ambitious": 1.5, "row tables with bonuses alone": 0.01}
    for (rival, target), gains in zip(rivals.items(), zip(*by_deal, strict=True), strict=True):
        mean, error = fmean(gains), NormalDist().inv_cdf(0.975) * stdev(gains) / sqrt(len(gains))
        report(f"Best over {rival}", mean, target, " chi a hand")
        print(f"  95% interval {mean - error:.3f} to {mean + error:.3f}, from {len(gains):,} deals")


if __name__ == "__main__":
    measure_weight()
    measure_speed()
    measure_gains(int(sys.argv[1]) if sys.argv[1:] else DEALS)
