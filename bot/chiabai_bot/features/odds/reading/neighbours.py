"""Neighbours: what the words on either side say about a word that has several classes."""

from chiabai_bot.cards.reading.vocabulary import SUIT_SIGNS
from chiabai_bot.features.odds.reading.boundaries import add_boundaries
from chiabai_bot.features.odds.reading.card_phrases import add_card_phrases
from chiabai_bot.features.odds.reading.event_names import settle_joined_events, settle_names
from chiabai_bot.features.odds.reading.frames import settle_frames
from chiabai_bot.features.odds.reading.homographs import settle_faces, settle_unaccented
from chiabai_bot.features.odds.reading.numerals import settle_numbers
from chiabai_bot.features.odds.reading.signs import add_signed_card, settle_letter_a, settle_plus
from chiabai_bot.features.odds.reading.style import Style
from chiabai_bot.features.odds.reading.verbs import settle_verbs
from chiabai_bot.features.odds.reading.word_classes import Starts
from chiabai_engine.cards import STANDARD_CARDS, Suit

_SMALL_NUMBERS = {1: "ONE", 2: "TWO", 3: "THREE", 4: "FOUR"}
_NUMBERS_OF_LETTERS = range(11, 15)
_SMALLEST_DECK = 20
_FEWEST_TO_DRAW_FROM = 12


def settle(words: list[str], starts: list[Starts], style: Style) -> None:
    """Adds classes to `starts`, and takes away those that cannot be meant."""
    for place, word in enumerate(words):
        _add_narrower_classes(place, starts[place])
        if place + 1 < len(words) and words[place + 1] in SUIT_SIGNS:
            add_signed_card(words, place, starts)
        if word.lower() == "a":
            settle_letter_a(words, place, starts, style)
        if word == "+":
            settle_plus(words, place, starts)
    for place in range(len(words)):
        if style.lacks_its_accents:
            settle_unaccented(place, starts, style)
        settle_verbs(place, starts, style)
        settle_joined_events(place, starts)
        settle_frames(place, starts)
        settle_numbers(place, starts, style)
        settle_faces(place, starts, style)
        settle_names(place, starts)
    add_card_phrases(words, starts)
    starts[:] = ({name: ends for name, ends in each.items() if ends} for each in starts)
    add_boundaries(starts, style)


def _add_narrower_classes(place: int, starts: Starts) -> None:
    for end, number in starts.get("NUMBER", ()):
        assert isinstance(number, int)
        if number in _SMALL_NUMBERS:
            starts[_SMALL_NUMBERS[number]].add((end, None))
        if 2 <= number <= 10:
            starts["PIP"].add((end, number))
        if number in _NUMBERS_OF_LETTERS:
            starts["HIGH_PIP"].add((end, number))
        if number >= _FEWEST_TO_DRAW_FROM:
            starts["MANY"].add((end, number))
        if _SMALLEST_DECK <= number < len(STANDARD_CARDS) and number % len(Suit) == 0:
            starts["SHORT_DECK"].add((place, None))
        if number >= _SMALLEST_DECK:
            starts["LARGE_NUMBER"].add((end, number))
    if ordinals := starts.get("ORDINAL"):
        starts["FIRST"] = {(end, None) for end, value in ordinals if value == 1}
    if traits := starts.get("TRAIT"):
        starts["TRAIT_AFTER"] = traits
        starts["TRAIT_LABEL"] |= traits
    # Without accents `do` is đỏ, as it is far more often than dô.
    if starts.get("COLOUR"):
        starts["SUIT"] = set()
