"""Definitions of hands, which win over ours: `a flush (five cards of one suit)`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from chiabai_bot.features.odds.reading.attempt import Attempt, Misfit
from chiabai_bot.features.odds.reading.building import as_event, saying
from chiabai_bot.features.odds.reading.chart import Node
from chiabai_bot.features.odds.reading.patterns import category_of, related
from chiabai_bot.features.odds.reading.shapes import is_a_shape
from chiabai_bot.features.odds.reading.terms import Scope, Term, all_of, any_of, terms_of
from chiabai_bot.features.odds.reading.ties import quick_chance
from chiabai_engine import poker
from chiabai_engine.odds import Trait
from chiabai_engine.odds.algebra import (
    Ace,
    Event,
    InCategory,
    LongestRun,
    Matches,
    Not,
    Sampling,
    Within,
)

_NAMES = ("category", "sets")
_STRAIGHT_FLUSHES = {"straight_flush", "royal_flush"}
_OURS = {
    "straight": [("run", False), ("relation", True)],
    "flush": [("relation", False), ("run", True)],
}


def meaning_of(name: Node, clauses: Sequence[Node]) -> Node | None:
    """What a sentence such as `A flush is five cards of one suit` says that a name means."""
    for clause in clauses:
        if clause.name == "meaning" and name in clause.children:
            return clause.part("event")
    return None


@dataclass(frozen=True, slots=True)
class Definitions:
    read: Callable[[Node], Event]
    """Reads an event or a pattern of the cards in hand."""
    scope: Scope
    sampling: Sampling
    attempt: Attempt

    def event(self, defined: Node) -> Event:
        head = defined.children[0]
        if head.name == "count_of":  # `4 lá át (tứ quý át)`
            return self._agreed(*(as_event(saying(core)) for core in defined.children))
        if again := defined.find("said_again"):
            return self._said_again(head, again.part("event"))
        if changed := self._flush_or_straight(defined):
            return changed
        definition = defined.find("event")
        event = self._defined(head, definition) if definition else self.read(head)
        for change in defined.all("excluding", "including"):
            others = any_of([_with_royal(self.read(each)) for each in change.children])
            is_added = change.name == "including"
            event = any_of([event, others]) if is_added else all_of([event, Not(others)])
        return event

    def _said_again(self, head: Node, definition: Node) -> Event:
        """After only a comma, words that say anything else may be the next of a list."""
        # A shape takes too long to count here, so the one that has a name is known by sight.
        if head.children == (Node("CATEGORY", value="full_house"),):
            groups = (Matches(Trait.RANK, size, size, self.scope.stages) for size in (3, 2))
            if self.read(definition) == all_of([Within(group, 1, 1) for group in groups]):
                return self.read(head)
        return self._agreed(head, definition)

    def _flush_or_straight(self, defined: Node) -> Event | None:
        """Ours leave out straight flushes, and the plain pattern has them in."""
        head, change = defined.children[0], defined.find("excluding", "including")
        name = head.word("CATEGORY")
        if change is None or name not in _OURS or head.children[1:]:
            return None
        listed = {each.word("CATEGORY") for each in change.children}
        if "straight_flush" not in listed or not listed <= _STRAIGHT_FLUSHES:
            return None
        ours = self.read(head)
        if change.name == "excluding":
            return ours
        if name == "flush":
            return related(Trait.SUIT, True, self.scope)
        return Within(LongestRun(Ace.EITHER, False, self.scope.stages), self.scope.size, None)

    def _defined(self, head: Node, definition: Node) -> Event:
        """Whichever of the words and their bracket spells the hand out."""
        items = definition.children[0].find("items")
        if items is None or head.name not in _NAMES:
            return self._described(head, definition)
        terms = terms_of(items)
        core = terms[0].core
        is_lone = len(definition.children) == len(terms) == 1
        if terms[0].is_negated or core.find("NO"):
            return self._narrowed(head, definition)
        # One name in two languages, `cù lũ (full house)`, or its cards one by one.
        names_cards = any(each.find("cards", "count_of") for each in definition.walk())
        if names_cards or (is_lone and core.name in _NAMES):
            return self._agreed(head, definition)
        # The bracket of `một đôi (cùng số, khác chất)` is about the pair, not a larger hand.
        is_smaller = (head.number("SET") or self.scope.size) < self.scope.size
        if is_smaller and core.name == "relation" and not core.find("size"):
            if definition.children[1:] or not all(map(_is_true_of_any_set, terms)):
                raise Misfit
            return self.read(head)
        if is_a_shape(terms):
            return self.read(definition)
        # `a straight (five in sequence, not all of one suit)` is ours.
        cores = [(term.core.name, term.is_negated) for term in terms]
        if cores == _OURS.get(str(head.word("CATEGORY"))) and not definition.children[1:]:
            return self.read(head)
        # `three of a kind (3 cards of one rank)` does not say whether the other two may match.
        told = core.part("size").number() if core.find("size") else self.scope.size
        if is_lone and self.scope.size - (told or 0) > 1 and not self.attempt.choose(head):
            return self.read(head)
        return self.read(definition)

    def _described(self, head: Node, definition: Node) -> Event:
        """`the same suit (a flush)` only gives a name. Any other bracket must say the same."""
        items = [each for each in definition.walk() if each.name == "item"]
        if len(items) == 1 and items[0].find(*_NAMES) and not items[0].find("NOT"):
            return self.read(head)
        return self._agreed(head, definition)

    def _agreed(self, head: Node, other: Node) -> Event:
        """The head, if the other words say the same."""
        event, again = self.read(head), self.read(other)
        if event != again:
            chances = {quick_chance(self.sampling, each) for each in (event, again)}
            if len(chances) > 1 or None in chances:
                raise Misfit
        return event

    def _narrowed(self, head: Node, definition: Node) -> Event:
        """`two pairs (not a full house)` rules out what a category never has."""
        event = self.read(head)
        if not isinstance(event, InCategory):
            raise Misfit
        for item in (each for each in definition.walk() if each.name == "item"):
            core = item.find(*_NAMES)
            name = core and core._replace(children=tuple(core.all("NUMBER", "SET", "CATEGORY")))
            other = name and category_of(name, self.attempt.context)
            if not other or set(other.rungs) & set(event.category.rungs):
                raise Misfit
        return event


def _is_true_of_any_set(term: Term) -> bool:
    said = {(word.name.removesuffix("_AFTER"), word.value) for word in term.core.children}
    usual = ({("SAME", None), ("TRAIT", "rank")}, {("DIFFERENT", None), ("TRAIT", "suit")})
    return said in usual and not term.is_negated and term.joiner != "OR"


def _with_royal(event: Event) -> Event:
    """Whoever leaves out straight flushes leaves out the highest one too."""
    if isinstance(event, InCategory) and event.category.category is poker.Category.STRAIGHT_FLUSH:
        return replace(event, category=replace(event.category, or_better=True))
    return event
