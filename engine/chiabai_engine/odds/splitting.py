"""Counting draws by how they split among groups of cards, without listing every split."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from math import comb

from chiabai_engine.cards import DeckCard
from chiabai_engine.odds.formulas import MOST_TERMS
from chiabai_engine.odds.questions import Condition
from chiabai_engine.odds.working import Group


@dataclass(slots=True)
class Splits:
    ways: int = 0
    first: list[tuple[int, ...]] = field(default_factory=list)
    """How many cards come from each group: every split, or more than `MOST_TERMS` of them."""

    def add(self, other: "Splits", times: int = 1, taken: tuple[int, ...] = ()) -> None:
        self.ways += other.ways * times
        if len(self.first) <= MOST_TERMS:
            self.first += [split + taken for split in other.first[: MOST_TERMS + 1]]


def groups_of(cards: Sequence[DeckCard], conditions: Sequence[Condition]) -> list[Group]:
    """The first kind's groups come first, and the cards of no kind last."""
    kinds = list(dict.fromkeys(condition.kind for condition in conditions))
    members: defaultdict[tuple[bool, ...], list[DeckCard]] = defaultdict(list)
    for card in cards:
        members[tuple(card in kind for kind in kinds)].append(card)
    return [
        Group(
            tuple(members[marks]),
            tuple(kind for kind, marked in zip(kinds, marks, strict=True) if marked),
            tuple(kind for kind, marked in zip(kinds, marks, strict=True) if not marked),
        )
        for marks in sorted(members, reverse=True)
    ]


def splits_by_truth(
    groups: Sequence[Group], conditions: Sequence[Condition], size: int, *, replace: bool
) -> dict[tuple[bool, ...], Splits]:
    """The draws, sorted by which of the conditions they meet.

    It goes a group at a time, and merges partial draws that no later card could tell apart.
    """
    states: dict[tuple[int, tuple[int, ...]], Splits] = {
        (size, (0,) * len(conditions)): Splits(1, [()])
    }
    for place, group in enumerate(groups):
        later = groups[place + 1 :]
        steps = [_steps(condition, group, later, size) for condition in conditions]
        supply = len(group.cards)
        following: defaultdict[tuple[int, tuple[int, ...]], Splits] = defaultdict(Splits)
        for (left, counts), splits in states.items():
            most = left if replace else min(left, supply)
            rows = [step[count] for step, count in zip(steps, counts, strict=True)]
            after = list(zip(*rows, strict=True))
            for taken in range(0 if later else left, most + 1):
                ways = comb(left, taken) * supply**taken if replace else comb(supply, taken)
                following[left - taken, after[taken]].add(splits, ways, (taken,))
        states = following

    by_truth: defaultdict[tuple[bool, ...], Splits] = defaultdict(Splits)
    for (_, counts), splits in states.items():
        by_truth[tuple(map(Condition.allows, conditions, counts))].add(splits)
    return by_truth


def _steps(
    condition: Condition, group: Group, later: Sequence[Group], size: int
) -> list[list[int]]:
    """By the count so far and the cards taken from this group, a count that behaves the same."""
    if any(condition.kind in other.inside for other in later):
        enough = condition.least if condition.most is None else condition.most + 1
        alike = [min(count, enough, size) for count in range(2 * size + 1)]
    else:
        truths = [condition.allows(min(count, size)) for count in range(2 * size + 1)]
        alike = [truths.index(truth) for truth in truths]
    if condition.kind in group.inside:
        return [alike[count : count + size + 1] for count in range(size + 1)]
    return [[alike[count]] * (size + 1) for count in range(size + 1)]
