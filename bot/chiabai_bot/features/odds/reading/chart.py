"""The chart parser, which finds every meaning tree that the grammar gives a sentence.

Lark reads the grammar and expands its rules, which are run here: top down, each once at each
place. Lark's own Earley parser takes one class for each word and has no limit on its work. Even
when it was handed the right classes, it took over 100 times as long on a sentence of 18 words.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from chiabai_bot.features.odds.reading.grammar import ANYTHING, Grammar, Step
from chiabai_bot.features.odds.reading.tokens import Tokens
from chiabai_bot.features.odds.reading.word_classes import Value


class Node(NamedTuple):
    """A rule with its parts, or a word class with its value."""

    name: str
    children: tuple["Node", ...] = ()
    value: Value = None

    def all(self, *names: str) -> list["Node"]:
        return [child for child in self.children if child.name in names]

    def find(self, *names: str) -> "Node | None":
        for child in self.children:
            if child.name in names:
                return child
        return None

    def part(self, *names: str) -> "Node":
        """The first such child, which the grammar says is there."""
        return self.all(*names)[0]

    def number(self, name: str = "NUMBER") -> int | None:
        child = self.find(name)
        return child.value if child and isinstance(child.value, int) else None

    @property
    def integer(self) -> int:
        """The value of a word that the grammar says is a number."""
        assert isinstance(self.value, int)
        return self.value

    def word(self, name: str) -> str | None:
        child = self.find(name)
        return str(child.value) if child else None

    def walk(self) -> Iterator["Node"]:
        waiting = [self]
        while waiting:
            node = waiting.pop()
            yield node
            waiting += node.children[::-1]


class TooTangled(Exception):
    """The text took more steps than one text may."""


@dataclass(slots=True)
class Budget:
    steps: int

    def spend(self, steps: int) -> None:
        self.steps -= steps
        if self.steps < 0:
            raise TooTangled


_NO_ASIDES: frozenset[int] = frozenset()
_Nodes: TypeAlias = tuple[int, ...]
_Match: TypeAlias = tuple[int, _Nodes, frozenset[int]]
"""Where it ends, its nodes and its asides. Nodes go by number, which is quick to compare."""


class Chart:
    def __init__(
        self,
        grammar: Grammar,
        tokens: Tokens,
        budget: Budget,
        is_plausible: Callable[[Node], bool] = bool,
    ) -> None:
        self._is_plausible = is_plausible
        self._nodes: list[Node] = []
        self._starts = tokens.starts
        bits = grammar.bits
        used = (each.keys() & bits.keys() for each in self._starts)
        self._classes = [sum(map(bits.__getitem__, each)) | ANYTHING for each in used]
        self._budget = budget
        self._rules = grammar.rules
        self._matches: dict[tuple[str, int], set[_Match]] = {}
        self._numbers: dict[tuple[str, _Nodes, Value], int] = {}
        self.furthest = 0
        """How many words some rule got through."""

    def trees(self) -> list[Node]:
        """Each has the sentence's asides, then its clauses in order."""
        ends = [match for match in self._match("sentence", 0) if match[0] == len(self._starts) - 1]
        self._budget.spend(len(self._numbers) + 3 * len(ends) * len(self._starts))
        nodes = self._nodes
        trees = [
            Node("sentence", (*(nodes[each] for each in sorted(asides)), *nodes[root].children))
            for _, (root,), asides in ends
        ]
        return sorted(trees, key=repr) if trees[1:] else trees

    def _number(self, name: str, children: _Nodes, value: Value = None) -> int:
        key = name, children, value
        if key not in self._numbers:
            self._numbers[key] = len(self._nodes)
            self._nodes.append(Node(name, tuple(self._nodes[each] for each in children), value))
        return self._numbers[key]

    def _match(self, rule: str, place: int) -> set[_Match]:
        found = self._matches[rule, place] = set()
        self._follow(self._rules[rule], place, (), _NO_ASIDES, found)
        return found

    def _follow(
        self, step: Step, place: int, nodes: _Nodes, asides: frozenset[int], found: set[_Match]
    ) -> None:
        """This is where reading spends its time, so each call looks ahead before it is made."""
        classes = self._classes
        here = classes[place]
        budget = self._budget
        budget.steps -= 1 + len(nodes) // 8
        if budget.steps < 0:
            raise TooTangled
        for name in step.finishes:
            if name[0] == "_":
                found.add((place, nodes, asides))
            elif name.startswith("aside_"):
                found.add((place, (), asides | {self._number(name, nodes)}))
            elif self._is_plausible(self._nodes[number := self._number(name, nodes)]):
                found.add((place, (number,), asides))
        for symbol, after in step.onward.items():
            if not after.entry_words & here:
                continue
            if after.word_class:
                for end, value in self._starts[place][after.word_class]:
                    if end > self.furthest:
                        self.furthest = end
                    if after.next_words & classes[end]:
                        word = () if symbol[0] == "_" else (self._number(symbol, (), value),)
                        self._follow(after, end, nodes + word, asides, found)
            elif after.leaves_nothing and not after.first_words & here:
                self._follow(after, place, nodes, asides, found)
            else:
                matches = self._matches.get((symbol, place))
                for end, more, more_asides in (
                    self._match(symbol, place) if matches is None else matches
                ):
                    if after.next_words & classes[end]:
                        joined = asides | more_asides if more_asides else asides
                        self._follow(after, end, nodes + more, joined, found)
