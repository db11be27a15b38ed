"""`Lá bài tây` is any playing card, unless it is what is counted among some others."""

from chiabai_bot.features.odds.reading.style import Style
from chiabai_bot.features.odds.reading.word_classes import Starts
from chiabai_engine.cards import Rank

_NEAR = 12
_OF_A_COUNT = {
    *(("BOUND", bound) for bound in ("least", "most", "above", "below")),
    *(("ALL", None), ("TO", None)),
}
_VERBS = ("SAME", "DIFFERENT", "ALL", "IS", "HAS", "NOT")


def counts_face_cards(place: int, spelt: list[str], starts: list[Starts], style: Style) -> bool:
    """`place` is that of the `bài`, and `starts` has only the words before it."""
    if not place or (place + 1, None) not in starts[place - 1].get("CARD", ()):
        return False
    count = place - 1 - (place > 1 and "NUMBER" in starts[place - 2])
    before = {
        (word_class, value)
        for each in starts[max(count - 2, 0) : count]
        for word_class, ends in each.items()
        for end, value in ends
        if end == count
    }
    if before & _OF_A_COUNT:
        return True
    words = style.words()
    if any(sense.word_class == "BOUND_AFTER" for _, sense in words.phrases_at(spelt, place + 2)):
        return True
    is_the_subject = any(s.word_class in _VERBS for _, s in words.phrases_at(spelt, place + 2))
    if is_the_subject or not style.is_one_sentence or ("DRAW", None) in before:
        return False
    rest = (words.phrases_at(spelt, at) for at in range(place + 2, len(spelt) - 1)[:_NEAR])
    ends = {end for found in rest for end, sense in found if sense.word_class in ("INSIDE", "DRAW")}
    return any(_is_a_hand_size(word, style) for end in ends for word in spelt[end : end + 1])


def _is_a_hand_size(word: str, style: Style) -> bool:
    listed = [sense.value for sense in style.words().senses(word) if sense.word_class == "NUMBER"]
    sizes = [int(word[:3])] if word.isdecimal() else listed
    return any(size in range(2, len(Rank) + 1) for size in sizes)
