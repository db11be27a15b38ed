"""Short questions, such as `at least 2 aces and no hearts in 5`, `same suit` or `full house`.

Programs rely on what these forms answer, so they have a small grammar of their own, which is tried
first. It shares only `layout`, the spelling of words and the names of cards, numbers and categories
with the grammar of exercises. It answers only a text that it reads whole and in one way. Anything
else, and all that `doubts` lists, is read as an exercise.
"""

from collections.abc import Sequence

from chiabai_bot.features.odds.reading.attempt import Misfit, Unreadable
from chiabai_bot.features.odds.reading.chart import Budget, Chart, Node
from chiabai_bot.features.odds.reading.grammar import load_grammar
from chiabai_bot.features.odds.reading.outcome import Asked, Context, Figure, Part
from chiabai_bot.features.odds.reading.short.conditions import is_plausible
from chiabai_bot.features.odds.reading.short.doubts import is_doubtful
from chiabai_bot.features.odds.reading.short.question import ShortQuestion
from chiabai_bot.features.odds.reading.short.words import short_tokens
from chiabai_bot.features.odds.reading.style import Style
from chiabai_bot.i18n.translator import Phrase

_MOST_WORDS = 50
# `2 or 3 aces` and `all 4 hearts` name no two or four, and `ba tây` alone is no count.
_PREFERRED = ("range", "all_of_them", "category")


def read_short(
    sentences: Sequence[Sequence[str]], style: Style, context: Context, budget: Budget
) -> Part | None:
    words = [word for sentence in sentences for word in (".", *sentence)][1:]
    tokens = short_tokens(words, style) if len(words) <= _MOST_WORDS else None
    if tokens is None:
        return None
    chart = Chart(load_grammar("short/short.lark"), tokens, budget, is_plausible)
    trees = chart.trees()
    said = tokens.classes()
    best = max(map(_preference, trees), default=0)
    try:
        questions = [ShortQuestion(tree, context) for tree in trees if _preference(tree) == best]
        if any(is_doubtful(question, said, style) for question in questions):
            return None
        problems = {question.problem() for question in questions}
    except (Misfit, Unreadable):
        return None
    if len(problems) != 1:
        return None
    size, is_assumed = questions[0].size, questions[0].size_is_assumed
    return Part(
        label="",
        problem=problems.pop(),
        asked=Asked((Figure.PROBABILITY,)),
        notes=(Phrase("reading.note.assumed_size", count=size),) if is_assumed else (),
        size_is_assumed=is_assumed,
    )


def _preference(tree: Node) -> int:
    return sum(node.name in _PREFERRED for node in tree.walk())
