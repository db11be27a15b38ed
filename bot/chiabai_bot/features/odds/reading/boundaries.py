"""Boundaries: classes of no width, by which a rule looks at the classes of the next three words."""

from collections.abc import Iterator

from chiabai_bot.features.odds.reading.style import Style
from chiabai_bot.features.odds.reading.word_classes import (
    KIND_WORDS,
    PAUSES,
    Starts,
    end_of,
    has,
)

_VERBS = frozenset({"IS", "HAS", "NOT", "ALL", "ALSO", "DRAW"})


def add_boundaries(starts: list[Starts], style: Style) -> None:
    classes = [set(each) for each in starts] + [set()] * 2
    for place, here in enumerate(starts):
        for boundary in _boundaries(classes[place : place + 3], len(starts) - 1 - place, style):
            here[boundary] = {(place, None)}
    # `5 cards, …` alone on its line tells of a draw.
    noun = end_of(starts[0], "NUMBER") if style.is_one_sentence else None
    end = end_of(starts[noun], "CARD") if noun and not has(starts[0], "LARGE_NUMBER") else None
    if end and has(starts[end], "COMMA") and not has(starts[end], "COLON"):
        starts[end]["BEFORE_ASIDE"] = {(end, None)}


def _boundaries(ahead: list[set[str]], words_left: int, style: Style) -> Iterator[str]:
    here, after, third = ahead
    is_verb = bool(here & _VERBS) and words_left > 1 and not after & PAUSES
    is_labelled = here & {"TRAIT_LABEL", "OF"} and after & KIND_WORDS
    is_pip = "PIP" in here and not after & KIND_WORDS and not after & {"CARD", "SET"}
    is_pip &= not (style.inflects and "IS" in after and "DRAWN" in third)  # `52 cards 3 are drawn`
    # `rút 3 lá cơ` does not end after `lá`.
    if is_verb or not (here & KIND_WORDS or is_labelled or is_pip):
        yield "BREAK"
        is_a_range = "TO" in here and "NUMBER" in after  # `from 1 to 3` is not `in 1`.
        if is_verb or not (here & {"CARD", "DECK"} or is_a_range):
            yield "NO_NOUN"
    if "LARGE_NUMBER" not in here:
        yield "NO_SIZE"
        if "NUMBER" in here:
            yield "FEW"
    goes_on = here & {"COMMA", "AND"} and (after & KIND_WORDS or "PIP" in after)
    if not goes_on or third & KIND_WORDS or third & {"CARD", "TRAIT"}:
        yield "LIST_END"
    if not here & {"AND", "OR"} or after & {"DRAW", "SHUFFLING"}:
        yield "NO_MORE_KINDS"
    if here & {"KEPT", "WITH_REPLACEMENT"}:
        yield "BEFORE_ASIDE"
    if not words_left:
        yield "AT_THE_END"
    if "NUMBER" in here:
        yield "BEFORE_NUMBER"
    if here & {"BOUND", "MULTIPLE_OF"}:
        yield "BEFORE_A_BOUND"
    if not words_left or here & {"COMMA", "SOURCE"}:
        yield "BEFORE_A_PAUSE"
    if here & {"UNTIL", "KEPT", "REPLACED"}:
        yield "BEFORE_NO_CARDS"
    if "ORDINAL" not in here:  # `trong 10 lá đầu` names places, not the size of the draw.
        yield "NO_ORDINAL"
    if "OPEN" in here:
        yield "BEFORE_OPEN"
    if is_verb:
        yield "BEFORE_VERB"
    has_again = is_verb and "HAS" in here and "BEARING" not in here
    if (has_again and not style.inflects) or "BOTH_AGAIN" in here:
        yield "BEFORE_HAS"
    is_a_pause = here & PAUSES and not ("OF" in here and "SUIT" in after)  # `draw 7 of clubs`
    if not words_left or is_a_pause or here & {"IS", "RANDOMLY", "KEPT", "REPLACED"}:
        yield "ALONE"
