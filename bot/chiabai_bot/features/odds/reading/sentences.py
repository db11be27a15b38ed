"""The sentences of one text, each tokenised and parsed once, with its remarks set aside."""

from collections.abc import Collection, Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple, TypeAlias

from chiabai_bot.features.odds.reading.chart import Budget, Chart, Node
from chiabai_bot.features.odds.reading.cues import Cues
from chiabai_bot.features.odds.reading.grammar import load_grammar
from chiabai_bot.features.odds.reading.layout import Layout
from chiabai_bot.features.odds.reading.leftovers import asks_what_is_in_the_deck
from chiabai_bot.features.odds.reading.people import people_in, with_seats
from chiabai_bot.features.odds.reading.plainest import is_a_rule_of_play, plainest
from chiabai_bot.features.odds.reading.plausibility import is_plausible
from chiabai_bot.features.odds.reading.removals import changes_the_deck_beforehand, may_only_deny
from chiabai_bot.features.odds.reading.splitting import split_words
from chiabai_bot.features.odds.reading.stretches import (
    Setting,
    Stretch,
    as_a_description,
    as_a_whole,
    brackets,
    stretches,
)
from chiabai_bot.features.odds.reading.style import Style
from chiabai_bot.features.odds.reading.tokens import Tokens, tokenise
from chiabai_bot.features.odds.reading.word_classes import ASKS

Words: TypeAlias = tuple[str, ...]

_GRAMMAR = ("sentences.lark", "events.lark")
_STEPS_FOR_A_WORD = 18
_SENTENCES_KEPT = 32
_MOST_STRETCHES = 4
_STEPS_KEPT_FOR_THE_REST = 2_500
_ASKING = (ASKS - {"LET"}) | {"INDEPENDENT", "EXCLUSIVE_EVENTS", "ON_AVERAGE", "FUNCTION"}
_SAID_APART = ("aside_", "facts", "meaning", "values")


class Parse(NamedTuple):
    trees: list[Node]
    furthest: int = 0
    """How many words some rule got through."""
    names: frozenset[str] = frozenset()
    """The people that it names."""


@lru_cache(_SENTENCES_KEPT)
def words_of(sentence: str) -> Words:
    return tuple(split_words(sentence))


def without(words: Words, span: range) -> Words:
    return words[: span.start] + words[span.stop :]


def _definitions_in(tree: Node) -> Node:
    named = (node for node in tree.walk() if node.name in ("definition", "variable"))
    return Node("sentence", (Node("definitions", tuple(named)),))


class Sentences:
    def __init__(self, layout: Layout, budget: Budget) -> None:
        texts = list(layout.body.texts())
        self.style = Style.of(texts)
        self.every = [words_of(text) for text in texts]
        self._budget = budget
        self._tokens: dict[Words, Tokens] = {}
        self._seated: dict[Words, Tokens] = {}
        self._parses: dict[Words, Parse] = {}
        self._plain_parses: dict[Words, Parse] = {}
        self._shared = self.every[: len(layout.body.sentences) + bool(layout.body.stem)]

    def tokens(self, words: Words) -> Tokens:
        if words not in self._seated:
            tokens = self._unseated_tokens(words)
            self._seated[words] = with_seats(tokens, self._people) if self._people[1:] else tokens
        return self._seated[words]

    def trees(self, words: Words) -> list[Node]:
        return self.parse(words).trees

    def parse(self, words: Words) -> Parse:
        if words not in self._parses:
            self._parses[words] = self._by_any_means(words)
        return self._parses[words]

    def is_grammatical(self, words: Words) -> bool:
        """Whether it is read with nothing set aside."""
        return bool(self._by_grammar(words).trees)

    def says(self, words: Words, names: Collection[str]) -> bool:
        """Whether each of its trees has one of these nodes."""
        trees = self.trees(words)
        return bool(trees) and all(any(n.name in names for n in tree.walk()) for tree in trees)

    def may_say(self, words: Words, names: Collection[str]) -> bool:
        return any(node.name in names for tree in self.trees(words) for node in tree.walk())

    def asks(self, words: Words) -> bool:
        """Whether it has a word that asks for something."""
        tokens = self.tokens(words)
        # The `tính` of `A tính 11 điểm` asks for nothing.
        ends = (tokens.end_of("FIND", place) for place in range(len(words)))
        says_find = any(end and "NUMBER" not in tokens.starts[end] for end in ends)
        return says_find or tokens.first(_ASKING, range(len(words))) is not None

    def only_its_names(self, words: Words) -> Words:
        """A sentence that defines what this one does, and asks nothing."""
        names = (*words, ".")
        self._parses[names] = Parse(list(dict.fromkeys(map(_definitions_in, self.trees(words)))))
        return names

    @cached_property
    def cues(self) -> Cues:
        return Cues.of([self.tokens(words) for words in self.every])

    @cached_property
    def _people(self) -> list[str]:
        return people_in(map(self._unseated_tokens, self.every))

    def _unseated_tokens(self, words: Words) -> Tokens:
        if words not in self._tokens:
            self._budget.spend(len(words) * _STEPS_FOR_A_WORD)
            self._tokens[words] = tokenise(list(words), self.style)
        return self._tokens[words]

    def _by_any_means(self, words: Words) -> Parse:
        tokens, setting = self.tokens(words), self._setting(words)
        # The grammar would take `There are 13 hearts` for something that was drawn.
        may_describe = words in self._shared and not setting.is_alone
        if may_describe and (nodes := as_a_description(tokens, range(len(words)), setting)):
            return Parse([Node("sentence", nodes)])
        parse = self._by_grammar(words)
        if parse.trees:
            return parse
        if words in self.every and (nodes := as_a_whole(tokens, setting)):
            return Parse([Node("sentence", nodes)])
        return self._in_stretches(words, setting) or parse

    def _by_grammar(self, words: Words) -> Parse:
        if words not in self._plain_parses:
            tokens = self.tokens(words)
            chart = Chart(load_grammar(*_GRAMMAR), tokens, self._budget, is_plausible)
            trees = plainest(chart.trees(), len(self.every) == 1)
            if "ONLY_IF" in tokens.starts[0] and self.every[1:]:
                trees = [tree for tree in trees if not is_a_rule_of_play(tree)]
            if self.style.is_one_sentence and may_only_deny(tokens):
                trees = [tree for tree in trees if not tree.find("removal")] or trees
            if asks_what_is_in_the_deck(tokens):
                trees = [Node("sentence", (Node("in_the_deck"), *each.children)) for each in trees]
            if changes_the_deck_beforehand(tokens):
                trees = [
                    Node("sentence", (Node("aside_earlier"), *each.children)) for each in trees
                ]
            names = frozenset(tokens.proper_names() if trees else ())
            self._plain_parses[words] = Parse(trees, chart.furthest, names)
        return self._plain_parses[words]

    def _in_stretches(self, words: Words, setting: Setting) -> Parse | None:
        """Lifts out whichever stretch lets the grammar get furthest, until it gets to the end."""
        lifted: tuple[Node, ...] = ()
        for _ in range(_MOST_STRETCHES):
            best, best_nodes = words, lifted
            for span, nodes in self._stretches(words, setting):
                if self._budget.steps < _STEPS_KEPT_FOR_THE_REST:
                    return None
                rest = without(words, span)
                parse = self._by_grammar(rest)
                if parse.trees:
                    said = (*lifted, *nodes)
                    trees = [Node("sentence", (*said, *tree.children)) for tree in parse.trees]
                    return parse._replace(trees=plainest(trees, setting.is_alone))
                if self._unread(rest) < self._unread(best):
                    best, best_nodes = rest, (*lifted, *nodes)
            if best == words:
                break
            words, lifted = best, best_nodes
        return None

    def _unread(self, words: Words) -> int:
        return len(words) - self._by_grammar(words).furthest

    def _stretches(self, words: Words, setting: Setting) -> Iterator[Stretch]:
        yield from stretches(self.tokens(words), self._by_grammar(words).furthest, setting)
        # A bracket that is a sentence of its own: `(from a deck of 52)`, `(aces are high)`.
        for bracket in brackets(words):
            trees = self._by_grammar(words[bracket.start + 1 : bracket.stop - 1]).trees
            clauses = trees[0].children if len(trees) == 1 else ()
            if clauses and all(clause.name.startswith(_SAID_APART) for clause in clauses):
                yield Stretch(bracket, clauses)

    def _setting(self, words: Words) -> Setting:
        # A stem that is joined to a part stands where the stem does.
        is_joined = words not in self.every
        earlier = self._shared[:-1] if is_joined else self.every[: self.every.index(words)]
        is_shared = is_joined or words in self._shared
        return Setting(
            is_alone=len(self.every) == 1,
            is_first=not earlier and not is_joined,
            is_before_the_draw=is_shared and not any(map(self._draws, earlier)),
            is_after_a_question=any(map(self._names_a_question, earlier)),
            is_of_a_standard_deck=self.cues.says_standard_deck,
            drawer=self._people[0] if len(self._people) == 1 else None,
        )

    def _draws(self, words: Words) -> bool:
        return any("DRAW" in starts or "DRAWN" in starts for starts in self.tokens(words).starts)

    def _names_a_question(self, words: Words) -> bool:
        return self.tokens(words).first(ASKS, range(len(words))) is not None
