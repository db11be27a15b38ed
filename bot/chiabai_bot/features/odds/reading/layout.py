"""The layout of a pasted exercise: its sentences, and its parts with theirs."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache

from chiabai_bot.features.odds.reading.choices import without_choices
from chiabai_bot.features.odds.reading.headings import without_heading, without_sources
from chiabai_bot.features.odds.reading.indices import with_indices_spelt_out
from chiabai_bot.features.odds.reading.labels import (
    MOST_PARTS,
    are_unnumbered,
    labelled_parts,
    numbered_exercises,
    with_shared_noun,
)
from chiabai_bot.features.odds.reading.lexicon import any_phrase_of
from chiabai_bot.features.odds.reading.markup import plain_text
from chiabai_bot.features.odds.reading.other_names import with_the_usual_name
from chiabai_bot.features.odds.reading.outcome import Choice
from chiabai_bot.features.odds.reading.unknowns import without_unknown

_SENTENCE_END = re.compile(
    r"""(?<!\.)[.?!]+(?![0-9.])(?<!\.\.\.)["”’']?(?!\s*\))|\?(?!\))|(?<=[.?!]\))"""
)
_DEEPEST = 2


@dataclass(frozen=True, slots=True)
class Section:
    """An exercise, or one of its parts."""

    label: str
    sentences: tuple[str, ...]
    """Those before any part."""
    stem: str = ""
    """An unfinished sentence that the parts may finish: `Find the probability of`."""
    parts: tuple["Section", ...] = ()
    choices: tuple[Choice, ...] = ()
    """The answers that are printed after its last question."""
    line_starts: frozenset[int] = frozenset()
    """Which of its sentences, besides the first, start a line."""
    text: str = ""
    """As it was printed, if it has no parts."""
    is_an_exercise: bool = False
    """It is one of several that were pasted together."""

    @property
    def last_leaf(self) -> "Section":
        return self.parts[-1].last_leaf if self.parts else self

    def texts(self) -> Iterator[str]:
        yield from filter(None, (*self.sentences, self.stem))
        for part in self.parts:
            yield from part.texts()


@dataclass(frozen=True, slots=True)
class Layout:
    body: Section
    has_a_solution: bool
    """It was pasted with its solution, which is left out."""


def read_layout(typed: str) -> Layout:
    opening, exercises = numbered_exercises(without_sources(plain_text(typed)))
    body, has_a_solution = _exercise("", opening, is_followed=bool(exercises))
    parts = [_exercise(label, text) for label, text in exercises]
    if parts:
        body = replace(body, parts=tuple(replace(part, is_an_exercise=True) for part, _ in parts))
    return Layout(body, has_a_solution or any(is_solved for _, is_solved in parts))


def _exercise(label: str, text: str, *, is_followed: bool = False) -> tuple[Section, bool]:
    """And whether it was pasted with its solution."""
    text, *solution = _solution().split(without_heading(text), maxsplit=1)
    text, choices = without_choices(text)
    # A place for the answer: `Đáp số:`.
    text = re.sub(rf"(?i)(?<=[\n.?:)])\s*{any_phrase_of('ANSWER')}\s*[:=]?[\s.?]*$", "", text)
    text = with_indices_spelt_out(with_the_usual_name(without_unknown(text)))
    # `P(A.B)` is an intersection.
    text = re.sub(r"(?<=[(¬][A-H]) ?[.·] ?(?=¬?[A-H]\))", " ∩ ", text)
    section = _with_stem(label, text, ()) if is_followed else _section(label, text, _DEEPEST)
    return replace(section, choices=choices), bool(solution)


def _section(label: str, text: str, depth: int) -> Section:
    opening, parts = labelled_parts(text) if depth else (text, [])
    if depth and not parts:
        opening, parts = _listed_parts(opening)
    parts = with_shared_noun([(name, _without_joiner(part)) for name, part in parts])
    if _are_one_hand(opening, parts) and are_unnumbered(text):
        listed = ", ".join(part.strip(" \n;,.") for _, part in parts)
        opening, parts = opening.rstrip(" \n:") + " " + listed, []
    if not parts:
        sentences = _sentences(opening)
        lines = _line_starts(opening, sentences)
        return Section(label, tuple(sentences), line_starts=lines, text=opening)
    return _with_stem(label, opening, [_section(name, part, depth - 1) for name, part in parts])


def _with_stem(label: str, opening: str, parts: Sequence[Section]) -> Section:
    sentences = _sentences(opening)
    is_unfinished = sentences and not re.search(r"""[.?!]["”)]?\s*$""", opening)
    stem = sentences.pop() if is_unfinished else ""
    return Section(label, tuple(sentences), stem, tuple(parts))


def _line_starts(text: str, sentences: list[str]) -> frozenset[int]:
    starts, end = set(), 0
    for number, sentence in enumerate(sentences):
        start = text.index(sentence, end)
        if number and "\n" in text[end:start]:
            starts.add(number)
        end = start + len(sentence)
    return frozenset(starts)


def _are_one_hand(opening: str, parts: list[tuple[str, str]]) -> bool:
    """`…consists of: 2 aces; 2 kings; 1 queen` asks one question."""
    counts = [re.match(r"\s*([0-9]{1,2}) ([^.?0-9]*)[.?]?\s*$", part) for _, part in parts]
    if not parts or not all(counts):
        return False
    kinds = {count[2].strip(" \n;,") for count in counts if count}
    total = sum(int(count[1]) for count in counts if count)
    is_whole = len(parts) > 2 and re.search(rf"\b{total}\b", opening)
    consists = re.search(rf"(?i)\b{any_phrase_of('CONSISTS')}[:\s]*$", opening)
    return len(kinds) == len(parts) and bool(is_whole or consists)


def _listed_parts(text: str) -> tuple[str, list[tuple[str, str]]]:
    """`Find the chance of: a king; a club`, or the same with a line for each."""
    opening, colon, listed = text.rpartition(":")
    items = [item for item in re.split(r";|\n", listed) if item.strip(" .\t")]
    asks = re.search(rf"(?i)\b{any_phrase_of('PROBABILITY')}\b[^.?:]*$", opening)
    if not asks or not 2 <= len(items) <= MOST_PARTS:
        return text, []
    # Lines that were only wrapped, and the steps of one event, are no parts.
    joiner = rf"(?:{any_phrase_of('AND')}|{any_phrase_of('OR')}|{any_phrase_of('THEN')})"
    is_joined = re.search(rf"(?im)(?:^|;) ?{joiner}\b|\b{joiner} ?$|[.?]\s?\S+ ", listed)
    is_a_list = ";" in listed or (listed.lstrip(" ").startswith("\n") and _are_alike(items))
    if is_joined or not is_a_list:
        return text, []
    return opening + colon, [(str(number + 1), item) for number, item in enumerate(items)]


def _are_alike(lines: list[str]) -> bool:
    """Each starts with a capital and says more than a card's name."""
    return all(line.strip()[0].isupper() and len(line.split()) > 1 for line in lines)


def _without_joiner(part: str) -> str:
    """The `, and` before the next label."""
    return re.sub(rf"\s{any_phrase_of('AND')}\s*$", "", part)


def _sentences(text: str) -> list[str]:
    lines = _new_line().split(text)
    pieces = (piece.strip() for line in lines for piece in _SENTENCE_END.split(line))
    # `Question 2.`, or `The answer is` before a blank.
    heading = rf"(?i){any_phrase_of('HEADING')} ?(?:[0-9]+|[IVX]+)?:?|{any_phrase_of('BLANK')}:?"
    said = [piece for piece in pieces if re.search(r"[^\s\"”'().,;:-]", piece)]
    return [piece for piece in said if not re.fullmatch(heading, piece)]


@cache
def _new_line() -> re.Pattern[str]:
    """A line break that stands for a full stop: the next line opens as a sentence does."""
    opening = rf"(?=[A-ZĐ])(?=(?i:{any_phrase_of('OPENING')})\b)|(?=\([^()\n]*\)\.?$)"
    return re.compile(rf"(?<=[\w)”])[ \t]*\n\s*(?:{opening})")


@cache
def _solution() -> re.Pattern[str]:
    """`Lời giải` on a line of its own, or `Answer: 1/13` at the very end."""
    title = rf"\n\s*{any_phrase_of('SOLUTION')}[ \t]*[:.\n](?=\s*\S)"
    # After the first part, it may be that part's alone. A whole solution has its own `a)`.
    title += r"(?:(?=(?s:.*)(?<!\S)\(?a\))|(?!(?s:.*)\s\(?[b-h]\)))"
    title += rf"|(?<=[.?]) {any_phrase_of('SOLUTION')} ?:(?=\s*\S)(?!(?s:.*)\s\(?[b-h]\))"
    title += rf"|\n{any_phrase_of('CHOSEN')} (?-i:[A-D])\.?$"
    value = r"(?:[A-E]|[0-9][0-9/.,% ≈=]*)"
    answer = rf"(?<=[\n.?)])\s*[(\[]?(?:{any_phrase_of('ANSWER')}\s*[:.]|[→⇒])\s*{value}[)\].]*$"
    return re.compile(f"(?i){title}|{answer}")
