"""Really dealing a question many times, in memory that does not grow with the trials."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import count
from math import log, sqrt

import numpy as np

from chiabai_engine import lieng
from chiabai_engine.cards import STANDARD_CARDS, DeckCard
from chiabai_engine.odds.batches import BATCH, Dealer, Hands
from chiabai_engine.odds.judging import event_test, given_test, rungs
from chiabai_engine.odds.questions import DrawQuestion, Game, Question

__all__ = ["Simulation", "Trial", "deal_trials", "simulate", "simulate_game", "usual_range"]

MOST_CARDS = 50_000_000
"""Dealing again for a condition that is given stops after this many."""

_CHECKPOINTS = 160
_TAIL = 0.025


@dataclass(frozen=True, slots=True)
class Simulation:
    trials: int
    """Fewer than were asked for only if what is given was too rare to find them all."""
    hits: int
    deals: int
    """The trials, and the deals set aside because what is given did not happen."""
    path: tuple[tuple[int, int], ...]
    """The trials and hits so far, at points evenly spread on a logarithmic scale."""


@dataclass(frozen=True, slots=True)
class Trial:
    cards: tuple[DeckCard, ...]
    hit: bool


def simulate(
    question: Question,
    trials: int,
    seed: str | int | None = None,
    progress: Callable[[float], None] = lambda share: None,
) -> Simulation:
    """`progress` is told the share that is done, after each batch."""
    test = event_test(question)
    checkpoints = np.unique(np.geomspace(1, trials, _CHECKPOINTS).round().astype(np.int64))
    done = hits = deals = 0
    path: dict[int, int] = {}
    for hands, dealt in _trial_batches(question, trials, seed):
        marks = test(hands)
        start, done, deals = done, done + len(marks), deals + dealt
        for point in checkpoints[(start < checkpoints) & (checkpoints <= done)].tolist():
            path[point] = hits + int(np.count_nonzero(marks[: point - start]))
        hits += int(np.count_nonzero(marks))
        progress(min(1, max(done / trials, deals * question.size / MOST_CARDS)))
    if done:
        path[done] = hits
    return Simulation(done, hits, deals, tuple(path.items()))


def deal_trials(question: Question, trials: int, seed: str | int | None = None) -> list[Trial]:
    """The trials that `simulate` would count, with their cards."""
    test, deck = event_test(question), _deck(question)
    return [
        Trial(tuple(deck[place] for place in places), hit)
        for hands, _ in _trial_batches(question, trials, seed)
        for places, hit in zip(hands.T.tolist(), test(hands).tolist(), strict=True)
    ]


def simulate_game(
    game: Game,
    trials: int,
    seed: str | int | None = None,
    progress: Callable[[float], None] = lambda share: None,
    rules: lieng.Rules = lieng.DEFAULT_RULES,
) -> tuple[int, ...]:
    """How many hands fell on each rung of `game.ladder`."""
    dealer = Dealer(len(STANDARD_CARDS), game.size, replace=False, seed=seed)
    hits = np.zeros(len(game.ladder) + 1, np.int64)
    for batch, done in enumerate(range(0, trials, BATCH)):
        hands = dealer.deal(batch, min(BATCH, trials - done))
        hits += np.bincount(rungs(game, hands, rules), minlength=len(hits))
        progress(min(1, (done + BATCH) / trials))
    return tuple(hits[:-1].tolist())


def _deck(question: Question) -> tuple[DeckCard, ...]:
    return question.cards if isinstance(question, DrawQuestion) else STANDARD_CARDS


def _trial_batches(
    question: Question, trials: int, seed: str | int | None
) -> Iterator[tuple[Hands, int]]:
    """Each batch's trials, and how many deals it took to find them."""
    replace = isinstance(question, DrawQuestion) and question.replace
    dealer = Dealer(len(_deck(question)), question.size, replace=replace, seed=seed)
    given = given_test(question)
    for batch in count():
        if given is None:
            dealt = min(BATCH, trials)
            hands = dealer.deal(batch, dealt)
        else:
            hands = dealer.deal(batch)
            kept = np.flatnonzero(given(hands))[:trials]
            dealt = int(kept[-1]) + 1 if len(kept) == trials else BATCH
            hands = hands[:, kept]
        yield hands, dealt
        trials -= hands.shape[1]
        if not trials or (given and (batch + 1) * BATCH * question.size >= MOST_CARDS):
            return


def usual_range(trials: int, chance: Fraction) -> tuple[int, int]:
    """The hits that at least 95% of runs stay within: the binomial's 2.5% and 97.5% points.

    The normal approximation would be wrong for a small class or a rare hand.
    """
    if chance in (0, 1):
        return int(trials * chance), int(trials * chance)
    mean = trials * float(chance)
    reach = 7 * sqrt(mean * float(1 - chance)) + 20
    first, last = max(0, int(mean - reach)), min(trials, int(mean + reach))
    hits = np.arange(first, last)
    log_odds = log(chance.numerator) - log(chance.denominator - chance.numerator)
    logs = np.cumsum(np.append(0, np.log((trials - hits) / (hits + 1)) + log_odds))
    below = np.cumsum(np.exp(logs - logs.max()))
    low, high = np.searchsorted(below / below[-1], [_TAIL, 1 - _TAIL])
    return first + int(low), first + int(high)
