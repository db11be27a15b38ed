"""The words of a short question, by their classes in short.lark."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from chiabai_bot.cards.reading.vocabulary import RANK_SIGNS, SUIT_SIGNS
from chiabai_bot.features.odds.reading.card_codes import named_cards
from chiabai_bot.features.odds.reading.lexicon import has_property, short_lexicon
from chiabai_bot.features.odds.reading.ranks import PIPS
from chiabai_bot.features.odds.reading.style import Style
from chiabai_bot.features.odds.reading.tokens import Tokens
from chiabai_bot.features.odds.reading.word_classes import DECK_SIZE, Starts, has
from chiabai_bot.features.odds.reading.word_patterns import Sense
from chiabai_config.catalogue import LANGUAGES

_SIGNS = {
    **dict.fromkeys(",;", Sense("COMMA")),
    ":": Sense("COLON"),
    ".": Sense("STOP"),
    "&": Sense("AND"),
    "|": Sense("GIVEN"),
    **dict.fromkeys("-–", Sense("TO")),
    "≥": Sense("BOUND", "least"),
    "≤": Sense("BOUND", "most"),
    ">": Sense("BOUND", "above"),
    "<": Sense("BOUND", "below"),
    "+": Sense("BOUND_AFTER", "least"),
    "🃏": Sense("JOKER"),
    **{sign: Sense("SIGN", suit.value) for sign, suit in SUIT_SIGNS.items()},
    **{sign: Sense("RANK", int(rank)) for sign, rank in RANK_SIGNS.items() if sign.isalpha()},
}
_NOUNS = ("RANK", "SUIT", "COLOUR", "FACE", "JOKER", "NUMBER", "CATEGORY", "SET")
_OF_A_SUIT = ("SUIT", "SIGN", "COLOUR", "SUIT_LABEL", "COLOUR_LABEL")
_MOST_DIGITS = 3


def short_tokens(words: Sequence[str], style: Style) -> Tokens | None:
    """None at the first word that a short question cannot have."""
    spelt = style.spelt(words)
    starts: list[Starts] = [defaultdict(set) for _ in range(len(words) + 1)]
    reached = 0
    for place, word in enumerate(words):
        found = list(_phrases_at(spelt, place, style))
        is_listed = bool(found) or reached > place
        found += [(place + 1, sense) for sense in _by_shape(word, style, is_listed)]
        for end, sense in found:
            starts[place][sense.word_class].add((end, sense.value))
            reached = max(reached, end)
        if reached <= place:
            return None
    for place in range(len(words) + 1):
        _settle(place, words, starts, style)
    return Tokens(tuple(words), tuple({c: e for c, e in each.items() if e} for each in starts))


def _phrases_at(spelt: Sequence[str], place: int, style: Style) -> Iterator[tuple[int, Sense]]:
    """Languages may be mixed. One that has plurals also says `red king` and `red card`."""
    for language in LANGUAGES:
        inflects = has_property(language, "plurals")
        for end, sense in short_lexicon(language, accents=style.accents).phrases_at(spelt, place):
            yield end, sense
            if inflects and sense.word_class in ("SUIT", "COLOUR"):
                yield place, Sense("ADJECTIVE")
            if inflects and sense.word_class == "CARD":
                yield end, Sense("CARD_AFTER")
            if inflects and sense.word_class in _NOUNS and not spelt[place].endswith("s"):
                yield end, Sense("SINGULAR")


def _by_shape(word: str, style: Style, is_listed: bool) -> list[Sense]:
    if word.lower() in _SIGNS:
        return [_SIGNS[word.lower()], *([Sense("SEMICOLON")] if word == ";" else [])]
    if word.isascii() and word.isdigit():
        return [Sense("NUMBER", int(word))] if len(word) <= _MOST_DIGITS else []
    return [Sense("NAMED_CARD", card) for card in named_cards(word, style, is_listed)]


def _settle(place: int, words: Sequence[str], starts: list[Starts], style: Style) -> None:
    here, after = starts[place], starts[min(place + 1, len(words))]
    here["PIP"] = {(end, number) for end, number in here["NUMBER"] if number in PIPS}
    here["FULL_DECK"] = {match for match in here["NUMBER"] if match[1] == DECK_SIZE}
    if not has(here, "CARD", "DRAWS"):
        here["NO_NOUN"].add((place, None))
    if has(here, "COLOUR"):  # With no accents, `do` is đỏ and not dô.
        here["SUIT"] = set()
    if has(here, "CARD") and not has(after, "CARD"):  # `la K` is lá K, and `la la K` is là lá K.
        here["IS"] = set()
    if place and has(starts[place - 1], "OR"):  # `hoặc là` is one word.
        here["IS"] = set()
    if has(here, "NEXT") and has(after, *_OF_A_SUIT):  # `la sau co` may be of the next card.
        here["PIP"] = set()
    if has(here, "NAMED_CARD") and not (place and _says_several(starts[place - 1])):
        here["RANK"] = set()  # `7s` is a card, though `two 7s` may be any sevens.
    if has(here, "ARTICLE") and has(here, "RANK"):
        _settle_letter_a(place, words, starts, style)


def _says_several(word: Starts) -> bool:
    is_many = any(number != 1 for _, number in word["NUMBER"])
    return is_many or has(word, "NO", "ALL")


def _settle_letter_a(place: int, words: Sequence[str], starts: list[Starts], style: Style) -> None:
    """It is the article in `a heart` and `get a ♥`, and the ace in `A ♥` and `a hearts`."""
    here, after = starts[place], starts[place + 1]
    is_a_sign = has(after, "SIGN") and style.inflects and words[place] == "a" and place > 0
    here["RANK" if has(after, "SINGULAR", "CARD_AFTER", "DECK") or is_a_sign else "ARTICLE"] = set()
