"""The lexicon: every phrase that is read, with its word classes, from the locales' word lists."""

import re
import tomllib
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

from chiabai_bot.features.odds.reading.word_patterns import (
    Choice,
    Junction,
    Sense,
    expanded,
    graph,
    merged,
    parsed,
    words_in,
)
from chiabai_config.catalogue import LANGUAGES, Language, catalogue
from chiabai_engine import lieng, poker
from chiabai_engine.maubinh import Natural

_TONES = frozenset("\u0300\u0301\u0303\u0309\u0323")
_WORDS_KEPT = 1_024
_ALSO_RUN_TOGETHER = ("BOUND", "CATEGORY", "SET")  # atleast, fullhouse
_ALSO_SHORT = ("RANK", "SUIT", "COLOUR", "JOKER", "NUMBER", "CATEGORY", "POINTS", "NATURAL")
_CATEGORY_ENTRIES = {
    "poker.category": poker.Category,
    "lieng.category": lieng.Category,
    "maubinh.natural": Natural,
}
# These are built from their words, since they mean something in a hand of any size.
_SETS = frozenset({"pair", "two_pair", "three_of_a_kind", "four_of_a_kind", "six_pairs"})


class Lexicon:
    def __init__(self, start: Junction, *, accents: bool) -> None:
        """`accents` says that a word must have the accents that it is listed with."""
        self._start = start
        self._accents = accents
        self._openings: dict[str, Junction] = {}

    def phrases_at(self, spelt: Sequence[str], place: int) -> list[tuple[int, Sense]]:
        """Where each phrase that starts here ends, and what it means."""
        found: list[tuple[int, Sense]] = []
        junction = self._start
        for end in range(place + 1, len(spelt) + 1):
            word = spelt[end - 1]
            if unaccented(word) not in junction.following:
                break
            # Hundreds of patterns start with the same word, so that step is taken once.
            junction = self._after(junction, word) if end > place + 1 else self._opening(word)
            found += [(end, sense) for sense in junction.senses]
        return found

    def senses(self, word: str) -> list[Sense]:
        return [sense for _, sense in self.phrases_at((word,), 0)]

    def _opening(self, word: str) -> Junction:
        if word not in self._openings:
            junction = self._after(self._start, word)
            if not (junction.senses or junction.following):
                return junction
            self._openings[word] = junction
        return self._openings[word]

    def _after(self, junction: Junction, word: str) -> Junction:
        bare = unaccented(word)
        ways = [
            after
            for listed, after in junction.following[bare]
            if word == (listed if self._accents else bare)
        ]
        return ways[0] if len(ways) == 1 else merged(ways)


def _read(language: Language, name: str) -> dict[str, Any]:
    """Empty for a language that has no words for questions yet."""
    file = files("chiabai_config") / "locales" / language / "reading" / name
    return tomllib.loads(file.read_text(encoding="utf-8")) if file.is_file() else {}


@cache
def _word_list(language: Language) -> dict[str, Any]:
    return {"properties": []} | _read(language, "sentences.toml") | _read(language, "events.toml")


def has_property(language: Language, name: str) -> bool:
    return name in _word_list(language)["properties"]


def _patterns(language: Language, only: str = "") -> Iterator[tuple[Sense, Choice]]:
    if only in ("", "CATEGORY"):
        for name, sense in _category_names(language):
            yield sense, [list(name.split())]
    yield from _listed(_word_list(language), only)


def _listed(word_list: Mapping[str, Any], only: str = "") -> Iterator[tuple[Sense, Choice]]:
    for word_class, entry in word_list.items():
        if word_class.isupper() and only in ("", word_class):
            table: Mapping[str, str] = entry if isinstance(entry, dict) else {"": entry}
            for key, patterns in table.items():
                value = int(key) if key.isdigit() else key or None
                yield Sense(word_class, value), parsed(patterns)


@cache
def _start(language: Language) -> Junction:
    return _graph_of(_patterns(language))


def _graph_of(patterns: Iterable[tuple[Sense, Choice]]) -> Junction:
    spell = cache(lambda word: (unaccented(word), spelling(word)))
    starts = []
    for sense, choice in patterns:
        if sense.word_class in _ALSO_RUN_TOGETHER:
            choice += [["".join(words)] for words in expanded(choice) if len(words) in (2, 3)]
        starts.append(graph(choice, Junction((sense,), {}), spell))
    return merged(starts)


@cache
def lexicon(languages: tuple[Language, ...] = LANGUAGES, *, accents: bool = True) -> Lexicon:
    return Lexicon(merged(map(_start, languages)), accents=accents)


@cache
def short_lexicon(language: Language, *, accents: bool) -> Lexicon:
    """The few words that a short question is made of."""
    kinds = (each for word_class in _ALSO_SHORT for each in _patterns(language, word_class))
    return Lexicon(_graph_of([*_listed(_read(language, "short.toml")), *kinds]), accents=accents)


@cache
def vocabulary(language: Language) -> frozenset[str]:
    """Each word that is part of some phrase."""
    words = {word for _, choice in _patterns(language) for word in words_in(choice)}
    return frozenset(map(spelling, words))


@cache
def phrases_of(word_class: str) -> tuple[str, ...]:
    """As they are listed, the longest first."""
    phrases = {
        " ".join(words)
        for language in LANGUAGES
        for _, choice in _patterns(language, word_class)
        for words in expanded(choice)
        if words
    }
    return tuple(sorted(phrases, key=lambda phrase: (-len(phrase), phrase)))


def is_a_word_of(word_class: str, word: str) -> bool:
    """With or without its accents."""
    return unaccented(word) in map(unaccented, phrases_of(word_class))


@cache
def any_phrase_of(word_class: str) -> str:
    """A regular expression for them."""
    return f"(?:{'|'.join(map(re.escape, phrases_of(word_class)))})"


@lru_cache(_WORDS_KEPT)
def spelling(word: str) -> str:
    """Lower case with the tone mark last, so that `hoà` and `hòa` are one word."""
    if word.isascii():
        return word.lower()
    letters = unicodedata.normalize("NFD", word.lower().replace("ð", "đ"))
    return "".join(sorted(letters, key=lambda letter: letter in _TONES))


@lru_cache(_WORDS_KEPT)
def unaccented(word: str) -> str:
    letters = spelling(word).replace("đ", "d")
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def full_spelling(word: str, accents: bool) -> str:
    """`ko` is `không`, in any phrase."""
    full = _shorthand().get(word, word)
    return full if accents else unaccented(full)


@cache
def _shorthand() -> dict[str, str]:
    lists = (_word_list(language).get("shorthand", {}) for language in LANGUAGES)
    return {spelling(short): spelling(full) for each in lists for short, full in each.items()}


def with_its_accents(word: str) -> str:
    """`dam` is no listed word, and can only be `đầm`."""
    return _accented_words().get(word, word)


@cache
def _accented_words() -> dict[str, str]:
    listed = frozenset[str]().union(*map(vocabulary, LANGUAGES))
    spellings: dict[str, list[str]] = defaultdict(list)
    for word in listed:
        spellings[unaccented(word)].append(word)
    kinds = {spelling(phrase) for each in ("RANK", "SUIT", "COLOUR") for phrase in phrases_of(each)}
    likeliest = {
        bare: [word for word in words if word in kinds] or words
        for bare, words in spellings.items()
    }
    return {
        bare: words[0] for bare, words in likeliest.items() if not words[1:] and bare not in listed
    }


def _category_names(language: Language) -> Iterator[tuple[str, Sense]]:
    """A category is also known by its JSON key, and by the name that replies give it."""
    for prefix, categories in _CATEGORY_ENTRIES.items():
        for category in categories:
            name = catalogue(language).get(f"{prefix}.{category.value}", "")
            sense = Sense("CATEGORY", category.value)
            if category.value in _SETS:
                yield category.value.replace("_", "") if "_" in category.value else "", sense
            else:
                yield category.value.replace("_", " "), sense
                yield re.sub(r"([()])", r" \1 ", str(name)), sense
