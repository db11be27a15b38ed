"""The reader: from a text to its one reading, its several readings or its refusal."""

import unicodedata
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby, product
from math import prod

from chiabai_bot.features.odds.reading.attempt import Attempt, Misfit, Unreadable
from chiabai_bot.features.odds.reading.chart import Budget, Node, TooTangled
from chiabai_bot.features.odds.reading.clauses import Question, questions_of
from chiabai_bot.features.odds.reading.layout import Layout, read_layout
from chiabai_bot.features.odds.reading.normal_form import normal_form
from chiabai_bot.features.odds.reading.outcome import (
    MOST_READINGS,
    Choice,
    Context,
    Exercise,
    OpenPart,
    Outcome,
    Part,
    Readings,
    Reason,
    Refused,
    Unplaced,
    refused,
    with_each_exercise,
)
from chiabai_bot.features.odds.reading.parts import sentences_of_parts
from chiabai_bot.features.odds.reading.people import has_unnamed_rivals
from chiabai_bot.features.odds.reading.questions import read_question
from chiabai_bot.features.odds.reading.sentences import Sentences, Words, without, words_of
from chiabai_bot.features.odds.reading.short import read_short
from chiabai_bot.features.odds.reading.stretches import brackets
from chiabai_bot.features.odds.reading.ties import settled
from chiabai_bot.framework.refusals import quoted
from chiabai_bot.i18n.translator import Phrase

MOST_CHARACTERS = 2_000
MOST_WORDS = 120
"""In one sentence."""
_STEPS = 15_000
_STEPS_FOR_A_CHARACTER = 1
_STEPS_FOR_A_SENTENCE = 60
_STEPS_FOR_A_CHOICE_OF_TREES = 10
_STEPS_FOR_A_CHOSEN_TREE = 6
_STEPS_FOR_AN_ATTEMPT = 75
_STEPS_FOR_A_NODE = 3
_STEPS_FOR_A_RIVAL_READING = 350
_OF_THE_DRAW = frozenset({"DRAW", "DRAWN", "DRAWS", "DECK", "CARD", "HAND_NOUN"})
# Where `A` can be the event that was named A, it is. Likewise a list after `that are` or `other
# than` is as long as it can be, and a bracket that can define a hand does.
_PREFERRED = (
    "NAME",
    "NAMES",
    "alternative",
    "defined",
    "suited",
    "suit_list",
    "run_ace",
    "all_there",
    "listed_rank",
    "interval",
    "singles",
    "group",
    "parity",
    "gloss",
)


def read_exercise(text: str, context: Context | None = None) -> Outcome:
    # One sign can stand for a whole phrase.
    if (
        len(text) > MOST_CHARACTERS
        or len(unicodedata.normalize("NFKC", text)) > 2 * MOST_CHARACTERS
    ):
        return refused(Reason.OUT_OF_RANGE, "too_long", most=MOST_CHARACTERS)
    try:
        budget = Budget(_STEPS - len(text) * _STEPS_FOR_A_CHARACTER)
        return _Reader(read_layout(text), context or Context(), budget).outcome()
    except TooTangled:
        return refused(Reason.WORDING, "too_tangled")


class _Reader:
    def __init__(self, layout: Layout, context: Context, budget: Budget) -> None:
        self._layout = layout
        self._context = context
        self._budget = budget
        self._sentences = Sentences(layout, self._budget)

    def outcome(self) -> Outcome:
        body = self._layout.body
        every = self._sentences.every
        self._budget.spend(len(every) * _STEPS_FOR_A_SENTENCE)
        if max(map(len, every), default=0) > MOST_WORDS:
            return refused(Reason.WORDING, "long_sentence", most=MOST_WORDS)
        if short := self._short_question():
            return _with_choices(Exercise((self._finished(short, ""),)), body.choices)
        if refusal := self._foreign(every):
            return refusal
        shared = [words_of(text) for text in body.sentences]
        if not body.parts:
            return _with_choices(self._read(shared, is_alone=True), body.choices)
        parts: list[Part | OpenPart] = []
        answered: set[Hashable] = set()
        for label, sentences, choices in sentences_of_parts(body, self._sentences):
            if sentences is None:
                parts.append(OpenPart(label, refused(Reason.MISSING, "leans")))
                continue
            outcome = _with_choices(self._read(sentences, is_alone=False), choices)
            if not isinstance(outcome, Exercise):
                parts.append(OpenPart(label, outcome))
                continue
            # A question that comes before the parts is answered once, with the first.
            *earlier, last = outcome.parts
            fresh = [*(part for part in earlier if _question(part) not in answered), last]
            answered.update(map(_question, fresh))
            for part in fresh:
                own = f"{label} {part.label}" if fresh[1:] else label
                parts.append(replace(part, label=own))
        return _gathered(parts)

    def _short_question(self) -> Part | None:
        body = self._layout.body
        if body.parts:
            return None
        # Alone, `Q` and `No 10` are no headings.
        sentences = self._sentences.every or [words_of(body.text)]
        return read_short(sentences, self._sentences.style, self._context, self._budget)

    def _foreign(self, sentences: Sequence[Words]) -> Refused | None:
        names: set[str] = set()
        for words in sentences:
            tokens = self._sentences.tokens(words)
            # Most parts need never be parsed apart from their stem.
            if tokens.first({"FOREIGN", "PROPER_NAME"}, range(len(words))) is None:
                continue
            if self._sentences.trees(words):
                names |= self._sentences.parse(words).names
                continue
            for starts in tokens.starts:
                for _, topic in starts.get("FOREIGN", ()):
                    return refused(Reason(topic), str(topic))
        # The grammar does not tell one person's cards from another's.
        read = (self._sentences.tokens(words) for words in sentences)
        are_several = len(names) > 1 or has_unnamed_rivals(read, names)
        return refused(Reason.UNSUPPORTED, "several_people") if are_several else None

    def _read(self, sentences: Sequence[Words], is_alone: bool) -> Outcome:
        unread = [words for words in sentences if not self._sentences.trees(words)]
        if not unread:
            return self._readings(sentences, is_alone)
        unplaced: list[str] = []
        rest: list[Words] = []
        for words in sentences:
            if words not in unread:
                rest.append(words)
                continue
            unknown = self._sentences.tokens(words).unknown
            known = tuple(word for place, word in enumerate(words) if place not in unknown)
            if unknown and known and self._sentences.trees(known):
                rest.append(known)
                unplaced += _runs(words, unknown)
            elif (bracket := next(brackets(words), None)) and self._sentences.trees(
                outside := without(words, bracket)
            ):
                rest.append(outside)
                unplaced.append(" ".join(words[bracket.start + 1 : bracket.stop - 1]))
            else:
                unplaced.append(" ".join(words))
        if rest and isinstance(reading := self._readings(rest, is_alone), Exercise):
            # The usual five cards are no stand-in for a draw that was told but not understood.
            is_assumed = any(isinstance(p, Part) and p.size_is_assumed for p in reading.parts)
            if not (is_assumed and any(map(self._tells_of_the_draw, unplaced))):
                return Unplaced(tuple(unplaced), reading)
        words = unread[0]
        if self._sentences.cues.says("DRAWS_BEFORE"):
            return refused(Reason.UNSUPPORTED, "before")
        if unknown := self._sentences.tokens(words).unknown:
            return refused(Reason.WORDING, "unknown_word", typed=quoted(_runs(words, unknown)[0]))
        stop = min(self._sentences.parse(words).furthest, len(words) - 1)
        return refused(Reason.WORDING, "out_of_place", typed=quoted(" ".join(words[stop:])))

    def _tells_of_the_draw(self, text: str) -> bool:
        tokens = self._sentences.tokens(tuple(text.split()))
        return tokens.first(_OF_THE_DRAW, range(len(tokens.words))) is not None

    def _readings(self, sentences: Sequence[Words], is_alone: bool) -> Outcome:
        forests = [self._sentences.trees(words) for words in sentences]
        steps = _STEPS_FOR_A_CHOICE_OF_TREES + len(forests) * _STEPS_FOR_A_CHOSEN_TREE
        self._budget.spend(prod(map(len, forests)) * steps)
        # For each question, its readings by their normal forms, and its refusals.
        found: dict[tuple[int, int, int], dict[Hashable, Part]] = {}
        refusals: dict[tuple[int, int, int], Refused] = {}
        terse: set[tuple[int, int, int]] = set()
        formulas: set[tuple[int, int, int]] = set()
        unasked: Refused | None = None
        for preference, trees in _by_preference(forests):
            if found and preference < max(found)[0]:
                break
            try:
                questions = questions_of(trees, is_alone)
            except Misfit:
                continue
            except Unreadable as error:
                unasked = error.refused
                continue
            for number, question in enumerate(questions):
                key = preference, len(questions), number
                if question.is_terse:
                    terse.add(key)
                if question.node.find("P"):
                    formulas.add(key)
                for result in self._attempts(question):
                    if isinstance(result, Refused):
                        refusals.setdefault(key, result)
                    else:
                        form = normal_form(result.problem), result.asked
                        found.setdefault(key, {}).setdefault(form, result)
        if not found:
            misfit = refused(Reason.WORDING, "no_sense")
            return refusals[max(refusals)] if refusals else unasked or misfit
        preference, count, _ = max(found, key=lambda key: (key[0], -key[1]))
        parts: list[Part | OpenPart] = []
        for number in range(count):
            key = preference, count, number
            label = str(number + 1) if count > 1 else ""
            meant = list(found.get(key, {}).values())
            self._budget.spend(len(meant[1:]) * _STEPS_FOR_A_RIVAL_READING)
            # A terse phrase may well be typed for its answer of 0 or 1.
            meant = meant if key in terse else settled(meant)
            readings = [self._finished(part, label) for part in meant]
            if len(readings) == 1:
                # `That is, what is the chance that…` asks nothing new, unlike a second formula.
                is_the_same = parts and _question(parts[-1]) == _question(readings[0])
                if not is_the_same or {key, (preference, count, number - 1)} <= formulas:
                    parts.append(readings[0])
            elif readings:
                offers = tuple(Exercise((part,)) for part in readings[:MOST_READINGS])
                parts.append(OpenPart(readings[0].label, Readings(offers)))
            else:
                parts.append(
                    OpenPart(label, refusals.get(key, refused(Reason.WORDING, "no_sense")))
                )
        return _gathered(parts)

    def _finished(self, part: Part, label: str) -> Part:
        unread = (Phrase("reading.note.solution"),) if self._layout.has_a_solution else ()
        return replace(part, label=part.label or label, notes=(*part.notes, *unread))

    def _attempts(self, question: Question) -> Iterator[Part | Refused]:
        """One for each way through the question's doubts."""
        waiting: list[dict[Hashable, int]] = [{}]
        nodes = sum(1 for clause in question.clauses for _ in clause.walk())
        while waiting:
            self._budget.spend(_STEPS_FOR_AN_ATTEMPT + nodes * _STEPS_FOR_A_NODE)
            choices = waiting.pop(0)
            attempt = Attempt(
                context=self._context,
                inflects=self._sentences.style.inflects,
                choices=choices,
                cues=self._sentences.cues,
            )
            try:
                yield read_question(question, attempt)
            except Misfit:
                pass
            except Unreadable as error:
                yield error.refused
            for doubt, ways in attempt.doubts.items():
                waiting += [choices | {doubt: way} for way in range(1, ways)]
                choices = choices | {doubt: 0}


def _with_choices(outcome: Outcome, choices: tuple[Choice, ...]) -> Outcome:
    """They answer the last question."""

    def given_them(exercise: Exercise) -> Exercise:
        *earlier, last = exercise.parts
        if isinstance(last, Part):
            last = replace(last, asked=replace(last.asked, choices=choices))
        return Exercise((*earlier, last))

    return with_each_exercise(outcome, given_them)


def _by_preference(forests: Sequence[Sequence[Node]]) -> list[tuple[int, tuple[Node, ...]]]:
    """Each choice of a tree for every sentence, the most preferred first."""
    scores = [[sum(n.name in _PREFERRED for n in tree.walk()) for tree in each] for each in forests]
    choices = zip(map(sum, product(*scores)), product(*forests), strict=True)
    return sorted(choices, key=lambda choice: -choice[0])


def _question(part: Part | OpenPart) -> Hashable:
    return (normal_form(part.problem), part.asked) if isinstance(part, Part) else repr(part.outcome)


def _runs(words: Words, places: Sequence[int]) -> list[str]:
    runs = groupby(enumerate(places), lambda pair: pair[1] - pair[0])
    return [" ".join(words[place] for _, place in run) for _, run in runs]


def _gathered(parts: Sequence[Part | OpenPart]) -> Outcome:
    """An exercise, unless all that there is to say is what its first part says."""
    opened = [part.outcome for part in parts if isinstance(part, OpenPart)]
    if len(opened) == len(parts) and (
        len(parts) == 1 or all(isinstance(o, Refused) for o in opened)
    ):
        return opened[0]
    return Exercise(tuple(parts))
