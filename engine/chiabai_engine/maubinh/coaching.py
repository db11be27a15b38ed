"""Someone's rows beside the best ones."""

from dataclasses import dataclass, replace
from itertools import permutations

from chiabai_engine.cards import Card
from chiabai_engine.maubinh.advice import Advice, Outlook, arrange, outlook
from chiabai_engine.maubinh.arrangements import Arrangement
from chiabai_engine.maubinh.rows import Position
from chiabai_engine.maubinh.rules import DEFAULT_RULES, Rules


@dataclass(frozen=True, slots=True)
class Move:
    card: Card
    source: Position
    target: Position


@dataclass(frozen=True, slots=True)
class Review:
    yours: Outlook
    advice: Advice
    """Where a card's suit makes no difference, these rows leave it where it was put."""

    @property
    def given_away(self) -> float:
        """Chi a hand, against the best arrangement. Never negative."""
        return self.advice.best.expected - self.yours.expected

    @property
    def moves(self) -> tuple[Move, ...]:
        """What turns these rows into the best ones."""
        sources, targets = map(_positions, (self.yours.arrangement, self.advice.best.arrangement))
        return tuple(
            Move(card, sources[card], target)
            for card, target in targets.items()
            if sources[card] is not target
        )


def review(arrangement: Arrangement, rules: Rules = DEFAULT_RULES) -> Review:
    advice = arrange(arrangement.cards, rules)
    best, safe, ambitious = (
        replace(style, arrangement=_nearest(style.arrangement, arrangement, rules))
        for style in (advice.best, advice.safe, advice.ambitious)
    )
    return Review(
        outlook(arrangement, rules), replace(advice, best=best, safe=safe, ambitious=ambitious)
    )


def _positions(arrangement: Arrangement) -> dict[Card, Position]:
    rows = zip(Position, arrangement.rows, strict=True)
    return {card: position for position, row in rows for card in row}


def _nearest(suggested: Arrangement, given: Arrangement, rules: Rules) -> Arrangement:
    """Rows as strong as those suggested, with cards of one rank exchanged to save moves."""
    strengths = [row.strength for row in suggested.ranked(rules)]
    now, wanted = _positions(suggested), _positions(given)
    misplaced = [card for card in suggested.cards if now[card] is not wanted[card]]
    for one, other in permutations(misplaced, 2):
        if one.rank == other.rank and now[other] is wanted[one]:
            partner = {one: other, other: one}
            rows = (tuple(partner.get(card, card) for card in row) for row in suggested.rows)
            ranked = Arrangement(*rows).ranked(rules)
            if [row.strength for row in ranked] == strengths:
                return _nearest(Arrangement(*(row.cards for row in ranked)), given, rules)
    return suggested
