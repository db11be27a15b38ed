"""The exact counter beside icepool, and the slowest answers and refusals of it and of `/odds`.

Each count runs in a new process, after one small question to warm the interpreter. So neither side
can answer from a cache, and neither pays for its imports.
"""

import gc
import time
from collections.abc import Callable
from fractions import Fraction
from multiprocessing import Pool

import icepool

from benchmarks.exercises import HARD_EXERCISES
from benchmarks.timing import report
from chiabai_bot.features.registry import REGISTRY
from chiabai_engine import Joker, Rank, Suit, poker
from chiabai_engine.cards import STANDARD_CARDS
from chiabai_engine.odds import RED, CategoryQuestion, Kind, Trait
from chiabai_engine.odds.algebra import (
    CERTAIN,
    Ace,
    CountOf,
    Difference,
    Event,
    HandsWith,
    InCategory,
    LongestRun,
    Matches,
    Payoff,
    Quantity,
    Sampling,
    SumOf,
    WaitFor,
    Within,
)
from chiabai_engine.odds.conversion import cards_of
from chiabai_engine.odds.counter import TooLarge, distribution
from tests.support.long_lines import read

ROUNDS = 5
ACES = cards_of(Kind(ranks=frozenset({Rank.ACE})))
HEARTS = cards_of(Kind(suits=frozenset({Suit.HEARTS})))
PIPS = tuple(
    (cards_of(Kind(ranks=frozenset({rank}))), Fraction(pips))
    for pips, rank in enumerate((Rank.ACE, *Rank)[:-1], start=1)
)
FOUR_DECKS = (*(card for card in STANDARD_CARDS for _ in range(4)), *Joker, *Joker)
HAND, BRIDGE, TEN_PLAYERS = Sampling((13,)), Sampling((13,) * 4), Sampling((5,) * 10)
VOID = Within(Matches(Trait.SUIT, 0, 0), 1, None)
FOURS = Within(Matches(Trait.RANK, 4, 4), 1, None)


def by_rank(sizes: int | tuple[int, ...]) -> icepool.Deal:
    return icepool.Deck(range(1, 14), times=4).deal(sizes)


def peer_lead() -> icepool.Die:
    sums = icepool.multiset_function(lambda hands: (hands[0].sum(), hands[1].sum()))
    return sums(by_rank((2, 2))).map(lambda first, second: first - second, star=True)


SHARED: dict[str, tuple[Sampling, Quantity, Callable[[], icepool.Die]]] = {
    "aces in 5": (Sampling((5,)), CountOf(ACES), lambda: icepool.Deck({1: 4, 0: 48}).deal(5).sum()),
    "suits in 13": (
        HAND,
        Matches(Trait.SUIT, 1, None),
        lambda: icepool.Deck(range(4), times=13).deal(13).unique().size(),
    ),
    "fours in 13": (
        HAND,
        Matches(Trait.RANK, 4, 4),
        lambda: by_rank(13).keep_counts("==", 4).unique().size(),
    ),
    "longest run in 13": (HAND, LongestRun(Ace.LOW), lambda: by_rank(13).largest_straight()),
    "sum of 5": (Sampling((5,)), SumOf(PIPS), lambda: by_rank(5).sum()),
    "sum of 13": (HAND, SumOf(PIPS), lambda: by_rank(13).sum()),
    "one pair's sum less another's": (
        Sampling((2, 2)),
        Difference(SumOf(PIPS, (0,)), SumOf(PIPS, (1,))),
        peer_lead,
    ),
    "aces in 200, put back": (
        Sampling((1,) * 200, replace=True),
        CountOf(ACES),
        lambda: 200 @ icepool.Die({1: 4, 0: 48}),
    ),
}


def category(name: poker.Category, *, or_better: bool = False) -> Event:
    return InCategory(CategoryQuestion(name, or_better))


def whether(event: Event) -> Quantity:
    return Payoff(((event, Fraction(1)),))


def someone(event: Event) -> Quantity:
    return whether(Within(HandsWith(event), 1, None))


HARD: dict[str, tuple[Sampling, Quantity, Event]] = {
    "hands of four with a void": (BRIDGE, HandsWith(VOID), CERTAIN),
    "someone has four of a kind in 13": (BRIDGE, someone(FOURS), CERTAIN),
    "one of ten has a pair": (TEN_PLAYERS, someone(category(poker.Category.PAIR)), CERTAIN),
    "one of two has a flush": (Sampling((5, 5)), someone(category(poker.Category.FLUSH)), CERTAIN),
    "a straight or better, given a heart": (
        Sampling((5,)),
        whether(category(poker.Category.STRAIGHT, or_better=True)),
        Within(CountOf(HEARTS), 1, None),
    ),
    "longest suited run in 13": (HAND, LongestRun(one_suit=True), CERTAIN),
    "sum of 13 from four decks": (Sampling((13,), FOUR_DECKS), SumOf(PIPS), CERTAIN),
    "sum of 13, given a void": (HAND, SumOf(PIPS), VOID),
    "20th red of four decks": (Sampling((), FOUR_DECKS), WaitFor(cards_of(RED), 20), CERTAIN),
    "hands of four with a run": (BRIDGE, HandsWith(Within(LongestRun(), 5, None)), CERTAIN),
}

# These load both grammars and each language's words.
_FIRST_QUESTIONS = (
    "flush",
    "1 át",
    "1 at",
    "acee",
    "hãy tính xác suất có át",
    "hay tinh xac suat co at",
)


def warm_up() -> None:
    distribution(Sampling((2,)), CountOf(HEARTS))
    icepool.Deck({7: 3, 9: 2}).deal(2).sum()


def ours(name: str) -> tuple[float, object]:
    sampling, quantity, given = HARD[name] if name in HARD else (*SHARED[name][:2], CERTAIN)
    started = time.process_time()
    try:
        chances = distribution(sampling, quantity, given).chances
    except TooLarge:
        chances = None
    return time.process_time() - started, chances


def peers(name: str) -> tuple[float, object]:
    started = time.process_time()
    die = SHARED[name][2]()
    chances = {number: Fraction(ways, die.denominator()) for number, ways in die.items() if ways}
    return time.process_time() - started, chances


def whole_exercise(name: str) -> tuple[float, object]:
    """From the typed line to the reply's text: reading, counting and working, but no picture."""
    for question in _FIRST_QUESTIONS:
        read(REGISTRY, None, f"/odds {question}")
    gc.freeze()  # As a host does once it is warm.
    started = time.process_time()
    error = read(REGISTRY, None, f"/odds {HARD_EXERCISES[name]}")
    return time.process_time() - started, error


def cold(count: Callable[[str], tuple[float, object]], name: str) -> tuple[float, object]:
    """The least CPU time of several new processes, and the answer."""
    with Pool(1, initializer=warm_up, maxtasksperchild=1) as pool:
        return min(pool.map(count, [name] * ROUNDS, chunksize=1), key=lambda run: run[0])


def main() -> None:
    ratios = []
    for name in SHARED:
        (own, answer), (peer, peer_answer) = cold(ours, name), cold(peers, name)
        if answer != peer_answer:
            raise SystemExit(f"icepool disagrees on {name}")
        print(f"{name}: {own * 1e3:.2f} ms, icepool {peer * 1e3:.2f} ms")
        ratios.append(peer / own)
    report("Counting, faster than icepool where the lead is least", min(ratios), 1)

    times = []
    for name in HARD:
        own, answer = cold(ours, name)
        print(f"{name}: {own * 1e3:.0f} ms{'' if answer else ', refused as too large'}")
        times.append(own)
    report("The slowest answer or refusal", max(times) * 1e3, 150, unit=" ms", at_most=True)

    times = []
    for name in HARD_EXERCISES:
        own, error = cold(whole_exercise, name)
        print(f"{name}: {own * 1e3:.0f} ms{f', refused as {error}' if error else ''}")
        times.append(own)
    report("The slowest whole exercise", max(times) * 1e3, 250, unit=" ms", at_most=True)


if __name__ == "__main__":
    main()
