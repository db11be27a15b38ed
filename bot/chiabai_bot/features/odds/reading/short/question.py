"""One tree of a short question: what it asks, what it knows, and how many cards it draws."""

from chiabai_bot.features.odds.reading.attempt import Misfit
from chiabai_bot.features.odds.reading.chart import Node
from chiabai_bot.features.odds.reading.outcome import Context
from chiabai_bot.features.odds.reading.patterns import category_of, related
from chiabai_bot.features.odds.reading.short.conditions import conditions_of, event_of, joiners_of
from chiabai_bot.features.odds.reading.terms import Scope
from chiabai_engine.odds import Trait
from chiabai_engine.odds.algebra import (
    CERTAIN,
    Chance,
    Event,
    InCategory,
    Matches,
    Problem,
    Sampling,
    Within,
)


class ShortQuestion:
    def __init__(self, tree: Node, context: Context) -> None:
        self.tree = tree
        self.context = context
        self.asked = conditions_of(tree.find("asked"))
        self.known = conditions_of(tree.find("known"))
        self.relation = tree.find("relation")
        named = tree.find("category", "sets")
        self.category = category_of(named, context) if named else None
        if named and not self.category:
            raise Misfit
        self.opening = tree.find("opening")
        size = (self.opening or tree).find("size")
        self.stated_size = size.number() if size else None
        self.is_replaced = context.replace or tree.find("aside_replaced") is not None

    @property
    def size(self) -> int:
        if self.stated_size is not None:
            return self.stated_size
        if self.category:
            return self.category.size
        return self.context.assumed_size if self.size_is_assumed else 1

    @property
    def size_is_assumed(self) -> bool:
        """Kinds with no count, alone or joined by `or` or `given`, are about one card."""
        if self.stated_size is not None or self.category:
            return False
        has_a_count = any(each.has_a_count for each in (*self.asked, *self.known))
        is_joint = "AND" in joiners_of(self.asked) | joiners_of(self.known)
        return has_a_count or is_joint or self.relation is not None

    @property
    def opens_with_a_draw(self) -> bool:
        return self.opening is not None and self.opening.find("DRAW") is not None

    @property
    def has_a_comma_after_the_first(self) -> bool:
        return any(each.joiner == "COMMA" for each in self.asked[1:2])

    def problem(self) -> Problem:
        size = self.size
        is_replaced = size > 1 and self.is_replaced
        sampling = Sampling(
            (1,) * size if is_replaced else (size,), self.context.cards, is_replaced
        )
        given = event_of(self.known, size) if self.known else CERTAIN
        return Problem(sampling, Chance(self._event(), given))

    def _event(self) -> Event:
        if self.category:
            return InCategory(self.category)
        if self.relation is None:
            return event_of(self.asked, self.size)
        trait = Trait(self.relation.word("TRAIT"))
        if self.size == 1:  # A lone card has one suit, and shares it with no other.
            return Within(Matches(trait, 1, None), 1, 1)
        is_same = self.relation.find("SAME", "SAME_AFTER") is not None
        return related(trait, is_same, Scope(None, self.size))
