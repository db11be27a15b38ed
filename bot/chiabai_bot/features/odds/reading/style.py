"""The style of a text: its language, as far as that can be told, and whether it has accents."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from chiabai_bot.cards.reading.vocabulary import RANK_SIGN, SUIT_LETTER
from chiabai_bot.features.odds.reading.lexicon import (
    Lexicon,
    any_phrase_of,
    full_spelling,
    has_property,
    lexicon,
    phrases_of,
    spelling,
    unaccented,
    vocabulary,
    with_its_accents,
)
from chiabai_config.catalogue import LANGUAGES, Language

_SHARE_OF_KNOWN_WORDS = 0.7
_FEWEST_WORDS = 8
_LONGEST_TERSE = 12
_CARD_CODE = re.compile(rf"(?i)\b(?:{RANK_SIGN})({SUIT_LETTER})\b")


@dataclass(frozen=True)
class Style:
    languages: tuple[Language, ...]
    """Every language, unless the text is plainly in one that is written with no accents."""
    accents: bool
    is_terse: bool
    """It was typed in a few words, and one of them may have lost its accents."""
    is_one_sentence: bool
    names_an_event_a: bool
    """It says something like `let A be…`, so that `P(A)` is not about an ace."""
    names_a_court_letter: bool
    """It says something like `let K be…`, so that K need not be a king."""
    suit_letters: frozenset[str]
    """The `h` of `Kh`, for each card that is typed so."""

    @staticmethod
    def of(sentences: Sequence[str]) -> "Style":
        text = " ".join(sentences)
        words = [word.lower() for word in re.findall(r"[^\W\d_]+", text) if len(word) > 1]
        accents = any(unaccented(word) != word for word in words)
        denotes = f"{any_phrase_of('DENOTES')}|{any_phrase_of('EVENT')}"
        return Style(
            languages=_languages(words, accents),
            accents=accents,
            is_terse=len(words) <= _LONGEST_TERSE,
            is_one_sentence=len(sentences) == 1,
            names_an_event_a=bool(
                re.search(rf"\bA\s*(?:(?:,| \w+) B\b|:|=(?! ?[0-9])|(?:{denotes})\b)", text)
            ),
            names_a_court_letter=bool(
                re.search(rf"\b[JQK]\s*(?::|=(?! ?[0-9])|(?:{denotes})\b)", text)
            ),
            suit_letters=frozenset(
                card[1].lower() for card in _CARD_CODE.finditer(text) if not _is_a_word(card[0])
            ),
        )

    @cached_property
    def inflects(self) -> bool:
        """Its nouns have plurals and articles, so that `a 2` is not `2 hearts`."""
        return all(has_property(language, "plurals") for language in self.languages)

    @cached_property
    def lacks_its_accents(self) -> bool:
        return not self.accents and any(has_property(each, "accents") for each in self.languages)

    def spelt(self, words: Sequence[str]) -> list[str]:
        """As they are looked up."""
        spelt = [(spelling if self.accents else unaccented)(word) for word in words]
        if not self.inflects:
            spelt = [full_spelling(word, self.accents) for word in spelt]
        if self.accents and self.is_terse:
            spelt = [with_its_accents(word) for word in spelt]
        return spelt

    def words(self) -> Lexicon:
        return lexicon(self.languages, accents=not self.lacks_its_accents)


def _languages(words: list[str], accents: bool) -> tuple[Language, ...]:
    # `at` and `do` alone are át and đỏ.
    if set(words) <= set(phrases_of("FALSE_FRIEND")):
        return LANGUAGES
    # An English text may name Mậu binh or Liêng, and then has no word that is not English.
    enough = len(words) - 1 if accents else _SHARE_OF_KNOWN_WORDS * len(words)
    if accents and len(words) < _FEWEST_WORDS:
        return LANGUAGES
    for language in LANGUAGES:
        known = sum(spelling(word) in vocabulary(language) for word in words)
        if not has_property(language, "accents") and known > enough:
            return (language,)
    return LANGUAGES


def _is_a_word(word: str) -> bool:
    """`at`, and the event `AB`."""
    is_listed = any(spelling(word) in vocabulary(language) for language in LANGUAGES)
    return is_listed or word == "AB"


def is_a_word_with(name: str, word: str) -> bool:
    """Whether some language that has the property lists the word."""
    return any(word in vocabulary(each) for each in LANGUAGES if has_property(each, name))
