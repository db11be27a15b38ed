"""A grammar's rules, as Lark expands them, laid out for the chart parser."""

import re
import sys
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from lark import Lark


@dataclass(slots=True)
class Step:
    """A rule's alternatives, sharing their beginnings. A set of classes has a bit for each."""

    finishes: tuple[str, ...] = ()
    onward: dict[str, "Step"] = field(default_factory=dict)
    """Where each word class and each rule leads."""
    next_words: int = 0
    """The classes that can come next. It has ANYTHING if the rule can end with no more words."""
    first_words: int = 0
    """The classes that start whatever leads here."""
    entry_words: int = 0
    """Those, and the next words too if it can be empty."""
    word_class: str = ""
    """Empty if a rule leads here."""
    leaves_nothing: bool = False
    """That rule leaves no node when it is empty."""


ANYTHING = 1


class Grammar(NamedTuple):
    rules: dict[str, Step]
    bits: dict[str, int]
    """One for each word class."""


@cache
def load_grammar(*names: str) -> Grammar:
    """From these files, whose first rule is `sentence`."""
    text = "\n".join((files(__package__) / name).read_text(encoding="utf-8") for name in names)
    declared = sorted(set(re.findall(r"\b_?[A-Z][A-Z_]*\b", re.sub(r"//.*", "", text))))
    classes = sorted({symbol.lstrip("_") for symbol in declared})
    bits = {name: 2 << place for place, name in enumerate(classes)}
    return Grammar(_rules(f"{text}\n%declare {' '.join(declared)}\n", bits), bits)


def _rules(text: str, bits: dict[str, int]) -> dict[str, Step]:
    expanded = Lark(text, start="sentence", parser=None, lexer="basic").rules
    rules: dict[str, Step] = defaultdict(Step)
    bodies = []
    for rule in expanded:
        name = str(rule.origin.name)
        symbols = [sys.intern(str(each.name)) for each in rule.expansion]
        bodies.append((name, symbols))
        step = rules[name]
        for symbol in symbols:
            step = step.onward.setdefault(symbol, Step())
        step.finishes += (str(rule.alias or name),)

    first_words, may_be_empty = _first_words(bodies, bits)
    with_nodes = {name for name in may_be_empty if name[0] != "_"}
    empty = [(name, symbols) for name, symbols in bodies if may_be_empty.issuperset(symbols)]
    while more := {name for name, symbols in empty if with_nodes & set(symbols)} - with_nodes:
        with_nodes |= more

    # Optional words multiply a rule's alternatives, which then end alike. One copy is kept.
    endings: dict[tuple[object, ...], Step] = {}

    def look_ahead(step: Step) -> None:
        step.next_words = ANYTHING if step.finishes else 0
        for symbol, after in step.onward.items():
            look_ahead(after)
            if symbol in first_words:
                after.first_words = first_words[symbol]
            else:
                after.word_class = sys.intern(symbol.lstrip("_"))
                after.first_words = bits[after.word_class]
            is_empty = symbol in may_be_empty
            after.entry_words = (
                after.first_words | after.next_words if is_empty else after.first_words
            )
            after.leaves_nothing = is_empty and symbol not in with_nodes
            step.next_words |= after.entry_words
            ending = symbol, after.finishes, *map(id, after.onward.values())
            step.onward[symbol] = endings.setdefault(ending, after)

    for step in rules.values():
        look_ahead(step)
    return dict(rules)


def _first_words(
    bodies: list[tuple[str, list[str]]], bits: dict[str, int]
) -> tuple[dict[str, int], set[str]]:
    """The classes that can start each rule, and the rules that can be empty."""
    first_words = {name: 0 for name, _ in bodies}
    may_be_empty: set[str] = set()
    while True:
        before = dict(first_words), set(may_be_empty)
        for name, symbols in reversed(bodies):
            for symbol in symbols:
                if symbol in first_words:
                    first_words[name] |= first_words[symbol]
                else:
                    first_words[name] |= bits[symbol.lstrip("_")]
                if symbol not in may_be_empty:
                    break
            else:
                may_be_empty.add(name)
        if (first_words, may_be_empty) == before:
            return first_words, may_be_empty
