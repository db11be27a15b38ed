"""The conditions of a short question: each is a kind, and how many of it."""

from dataclasses import dataclass

from chiabai_bot.features.odds.reading.chart import Node
from chiabai_bot.features.odds.reading.kinds import EVERY_CARD, cards_named, starts_like_a_count
from chiabai_bot.features.odds.reading.ranks import FACES, PIPS
from chiabai_bot.features.odds.reading.terms import (
    NONE,
    SOME,
    Bounds,
    all_of,
    any_of,
    read_bounds,
    spelt_out,
)
from chiabai_engine.odds.algebra import CardSet, CountOf, Event, Within

_FORMS = ("count", "none", "every", "some")
_TRAITS = {
    **dict.fromkeys(("RANK", "PIP"), "rank"),
    **dict.fromkeys(("SUIT", "SIGN"), "suit"),
    "COLOUR": "colour",
    "FACE": "face",
}


@dataclass(frozen=True, slots=True)
class Condition:
    joiner: str
    """The word before it. Empty for the first."""
    node: Node

    @property
    def kind(self) -> Node:
        return self.node.part("kind")

    @property
    def classes(self) -> list[str]:
        """Those of the words of its kind."""
        return [word.name for word in self.kind.children]

    @property
    def has_a_count(self) -> bool:
        return self.node.name != "some"

    @property
    def number(self) -> int | None:
        """The 2 of `2 aces`, but not of `at least 2 aces`."""
        return None if self.node.find("BOUND", "BOUND_AFTER", "all_of_them") else self.node.number()

    @property
    def opens_with_a_number(self) -> bool:
        return self.node.children[0].name in ("NUMBER", "range")

    @property
    def may_be_a_count(self) -> bool:
        """Its kind is like `7 cơ` or `10 đỏ`."""
        return starts_like_a_count(self.kind) and self.classes[1] != "SIGN"

    @property
    def is_bare(self) -> bool:
        """`kings`, unlike `a king` and `có K`, which say that there is one."""
        return not (self.has_a_count or self.node.find("HAS", "ARTICLE"))

    @property
    def traits(self) -> list[str]:
        """What its kind names, in order: `red king` is a colour and a rank."""
        return [_TRAITS[word] for word in self.classes if word in _TRAITS]

    @property
    def cards(self) -> CardSet:
        return EVERY_CARD.intersection(*map(_cards_of, self.kind.children))

    def bounds(self, size: int) -> Bounds:
        if self.node.name == "every":
            return Bounds(size, size)
        return NONE if self.node.name == "none" else read_bounds(self.node) or SOME


def conditions_of(side: Node | None) -> list[Condition]:
    """`side` is what is asked, or what is known."""
    conditions, joiner = [], ""
    for child in side.children if side else ():
        if child.name in _FORMS:
            conditions.append(Condition(joiner, child))
        else:
            joiner = child.name
    return conditions


def joiners_of(conditions: list[Condition]) -> set[str]:
    """AND, OR, both or neither."""
    spelt = spelt_out([condition.joiner for condition in conditions[1:]])
    return {"AND" if word == "BUT" else word for word in spelt}


def event_of(conditions: list[Condition], size: int) -> Event:
    events = [Within(CountOf(each.cards), *each.bounds(size)) for each in conditions]
    return any_of(events) if "OR" in joiners_of(conditions) else all_of(events)


def is_plausible(node: Node) -> bool:
    """Asked of each node as it is built."""
    if node.name == "sentence":
        return not _splits_a_count(node)
    if node.name == "range" and node.find("OR"):
        low, high = node.all("NUMBER")
        return high.integer == low.integer + 1
    if node.name == "category":  # `3 tây trở xuống` is a count.
        return all(each.value in ("least", "exactly") for each in node.all("BOUND", "BOUND_AFTER"))
    if node.name not in _FORMS:
        return True
    # With no other word, `2 ♥` is a card and `2 đỏ` is a count.
    condition = Condition("", node)
    is_unbounded = not node.find("BOUND", "BOUND_AFTER")
    if is_unbounded and node.number() in PIPS and condition.classes == ["SIGN"]:
        return node.find("CARDS_ARE") is not None
    if node.name != "some":
        return True
    return not condition.may_be_a_count or node.find("ARTICLE") is not None


def _splits_a_count(sentence: Node) -> bool:
    """`2 lá cơ` and `rút 2 lá 10 đỏ` do not open with the size of the draw."""
    opening, asked = sentence.find("opening"), conditions_of(sentence.find("asked"))
    if not opening or opening.find("IN") or sentence.find("pause", "aside_deck") or not asked:
        return False
    return asked[0].is_bare or (asked[0].opens_with_a_number and not opening.find("WHEN_DRAWING"))


def _cards_of(word: Node) -> CardSet:
    if word.name == "FACE":
        return FACES
    return cards_named(word._replace(name="SUIT") if word.name == "SIGN" else word) or EVERY_CARD
