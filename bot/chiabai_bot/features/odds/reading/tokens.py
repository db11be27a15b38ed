"""Tokens: a sentence's words, and every word class that can start at each of them."""

import re
from collections import defaultdict
from collections.abc import Set
from dataclasses import dataclass
from functools import cached_property

from chiabai_bot.cards.reading.vocabulary import RANK_SIGNS, SUIT_SIGNS
from chiabai_bot.features.odds.reading.bai_tay import counts_face_cards
from chiabai_bot.features.odds.reading.card_codes import named_cards
from chiabai_bot.features.odds.reading.lexicon import (
    spelling,
)
from chiabai_bot.features.odds.reading.neighbours import settle
from chiabai_bot.features.odds.reading.style import Style, is_a_word_with
from chiabai_bot.features.odds.reading.word_classes import Starts, Value, end_of, has
from chiabai_bot.features.odds.reading.word_patterns import Sense

_SIGNS = {
    **dict.fromkeys(",;:", Sense("COMMA")),
    **dict.fromkeys("([{", Sense("OPEN")),
    **dict.fromkeys(")]}", Sense("CLOSE")),
    **dict.fromkeys("-–", Sense("DASH")),
    "&": Sense("AND"),
    "∩": Sense("AND", "∩"),
    **dict.fromkeys("'¬", Sense("PRIME")),
    **dict.fromkeys(("≥", ">="), Sense("BOUND", "least")),
    **dict.fromkeys(("≤", "<="), Sense("BOUND", "most")),
    **{sign: Sense("SUIT", suit.value) for sign, suit in SUIT_SIGNS.items()},
    ">": Sense("BOUND", "above"),
    "<": Sense("BOUND", "below"),
    "+": Sense("BOUND_AFTER", "least"),
    "∪": Sense("OR"),
    "|": Sense("GIVEN"),
    "=": Sense("EQUALS"),
    "≠": Sense("DIFFERS"),
    "/": Sense("SLASH"),
    "Ω": Sense("OMEGA"),
    "$": Sense("CURRENCY"),
    "...": Sense("ELLIPSIS"),
    "🃏": Sense("JOKER"),
}
_SECOND_SENSES = {":": Sense("COLON"), "+": Sense("PLUS")}
_COURT_LETTERS = ("J", "Q", "K")
_FUNCTIONS = {
    "e": "mean",
    "v": "variance",
    "m": "mean",
    "d": "variance",
    "var": "variance",
    "σ": "deviation",
}
# No shorter phrase is looked for inside one of these: `tây` in `bộ bài tây` is no face card.
_SOLID = frozenset(
    {"DECK", "CATEGORY", "SET", "NUMBER", "KEPT", "DIFFERENT_AFTER", "NO_TWO", "SOME_TWO", "HALF"}
)
# These mark a story, a name or a remark. A word that has no other class is reported as unknown.
_ONLY_MARKERS = frozenset(
    {
        *("PROPER_NAME", "WEIGHTY", "STORY", "DESCRIBING", "ADVICE", "HINT", "EXAMPLE", "TOPIC"),
        *("CONSISTS", "AROUND_REPLACEMENT", "PUT_BACK", "DIGITS", "FROM_NOW_ON", "PART", "ANSWER"),
        *("ALWAYS", "BEFORE_THE_SECOND", "EARLIER", "SAYS_THE_REST", "TAKES_AWAY", "YOU"),
        *("OPENING", "GAME_NAME", "GAME_WORD", "PEOPLE", "OPPONENT", "EQUALLY_LIKELY", "SOLUTION"),
        *("FROM_A_DECK", "NET", "WAYS_NOUN", "ILLUSTRATED", "CHATTER", "SAYS_NOTHING"),
        *("OF_EACH_RANK", "BOOK", "JOINED_EVENT", "COMPASS", "OUR_DECK", "VERDICT"),
        *("NAMED_ANSWER", "HENCE", "AMOUNTS_TO", "THE_NUMBER", "FROM_THOSE", "TAKES_ALL"),
        *("OUT_OF_THE_DECK", "CARD_BY_ANOTHER_NAME", "OF_PLAYING_CARDS", "RELATIVE", "SOMEONE"),
        *("PARTY", "A_PLAYER", "ANOTHER_DECK", "CENTS", "DOLLARS", "REVEALS", "SOME"),
        *("AGAIN", "DRAWS_BEFORE", "BAI_CAO", "WITHOUT_A"),
        *("CONDITIONAL", "BRIDGE", "CHOSEN", "EXERCISE", "IN_THAT_EVENT"),
        *("MAYBE_ANOTHER_DECK", "PREVIOUS", "POKER", "SUPPOSE", "MIXES"),
        *("GIVES", "TAG", "EVERYBODY", "POCKET", "IN_LOWEST_TERMS", "THAT_FRACTION"),
    }
)

_LARGEST_NUMBER = 10**12 - 1


@dataclass(frozen=True)
class Tokens:
    words: tuple[str, ...]
    starts: tuple[Starts, ...]
    """One for each word, and one for the end."""

    def end_of(self, word_class: str, place: int) -> int | None:
        """Where the longest such phrase that starts here ends."""
        return end_of(self.starts[place], word_class)

    def values_in(self, word_class: str, span: range) -> set[Value]:
        return {value for place in span for _, value in self.starts[place].get(word_class, ())}

    def first(self, classes: Set[str], span: range) -> int | None:
        """Where the first phrase of any of these classes starts."""
        return next((place for place in span if not classes.isdisjoint(self.starts[place])), None)

    def covered_by(self, classes: Set[str], span: range) -> set[int]:
        """The places of the words in such phrases."""
        return {
            inside
            for place in span
            for word_class in classes & self.starts[place].keys()
            for inside in range(place, self.end_of(word_class, place) or place)
        }

    def classes(self) -> set[str]:
        """Every word class in the sentence."""
        return set[str]().union(*self.starts)

    def proper_names(self) -> set[str]:
        """`Lan` and `An`, but not the `Ace` of `Át (Ace)`."""
        names = set()
        for place, word in enumerate(self.words):
            starts = self.starts[place]
            if "PROPER_NAME" not in starts:
                continue
            classes = {name for name, ends in starts.items() if any(e > place for e, _ in ends)}
            if "RANK" in classes and self._is_a_card(place):
                continue
            if classes == {"PROPER_NAME"} or classes >= {"PROPER_NAME", "GIVEN_NAME"}:
                names.add(word)
        return names

    def _is_a_card(self, place: int) -> bool:
        """`a Jack`, `the red Jack` and `Jack of clubs` are nobody."""
        before = self.starts[place - 1].keys() if place else set()
        return bool(before & {"ARTICLE", "THE", "COLOUR"}) or "OF" in self.starts[place + 1]

    @cached_property
    def unknown(self) -> list[int]:
        """The places of the words that are in no phrase."""
        covered = {
            inside
            for place, starts in enumerate(self.starts)
            for word_class, ends in starts.items()
            if word_class not in _ONLY_MARKERS
            for end, _ in ends
            for inside in range(place, end)
        }
        return [place for place in range(len(self.words)) if place not in covered]


def tokenise(words: list[str], style: Style) -> Tokens:
    spelt = style.spelt(words)
    starts: list[Starts] = [defaultdict(set) for _ in range(len(words) + 1)]
    phrases, solid_until = style.words(), 0
    for place in range(len(words)):
        if place < solid_until:
            continue
        found = phrases.phrases_at(spelt, place)
        classes = {sense.word_class for _, sense in found}
        if "CATEGORY" in classes and _is_a_count(place, starts):
            found = [each for each in found if each[1].word_class != "CATEGORY"]
        # `toàn bộ lá bài đen` names no deck.
        is_all = "DECK" in classes and end_of(starts[place - 1], "ALL") == place + 1
        following = phrases.senses("".join(spelt[place + 1 : place + 2]))
        is_all = is_all and any(sense.word_class in ("CARD", "RANKS") for sense in following)
        if is_all or ("OUR_DECK" in classes and counts_face_cards(place, spelt, starts, style)):
            found = [each for each in found if each[1].word_class != "DECK"]
        solid = [end for end, sense in found if sense.word_class in _SOLID and end > place + 1]
        solid_until = max(solid, default=0)
        found += [(place + 1, sense) for sense in _spelt_senses(words, place, style, bool(found))]
        for end, sense in found:
            if end >= solid_until:
                starts[place][sense.word_class].add((end, sense.value))
    if not style.inflects:
        _settle_numbers_as_names(words, starts, style)
    settle(words, starts, style)
    return Tokens(tuple(words), tuple(starts))


def _is_a_count(place: int, starts: list[Starts]) -> bool:
    """`từ 1 đến 3 tây` and `nhiều nhất 3 tây` hold no `ba tây`."""
    if place > 1 and has(starts[place - 1], "TO", "OR", "DASH") and "NUMBER" in starts[place - 2]:
        return True
    earlier = (each.get("BOUND", ()) for each in starts[max(place - 2, 0) : place])
    # The longest comes first, so `không dưới` is not `dưới`.
    bounds = [bound for each in earlier for end, bound in each if end == place]
    return bool(bounds) and bounds[0] in ("most", "above", "below")


def _settle_numbers_as_names(words: list[str], starts: list[Starts], style: Style) -> None:
    """`Ba` and `Năm` are people when they draw or hold cards."""
    for place, word in enumerate(words):
        if "NUMBER" not in starts[place] or not word.isalpha():
            continue
        before = starts[place - 1].keys() if place else set()
        is_a_name = word.istitle() or "TITLE" in before or "GIVEN_NAME" in starts[place]
        is_a_place = bool(before & {"NTH", "TURN", "CARD", "DRAW_NOUN"})
        # Without accents, `Hai co` is two hearts.
        verbs = {"DRAW", "HAS", "NOT", "WILL"} if style.accents else {"DRAW"}
        if is_a_name and not is_a_place and verbs & starts[place + 1].keys():
            starts[place] = defaultdict(set, PROPER_NAME={(place + 1, None)})


def _spelt_senses(words: list[str], place: int, style: Style, is_listed: bool) -> list[Sense]:
    """What a word is by its shape alone: a sign, a number, a card's code or a name."""
    word, lower = words[place], words[place].lower()
    if word in _SIGNS:
        return [_SIGNS[word], *([_SECOND_SENSES[word]] if word in _SECOND_SENSES else [])]
    # Most words are plain ones.
    if is_listed and len(word) > 1 and word.isalpha() and word.islower():
        return []
    if re.fullmatch(r"[-−]?([0-9]+|[1-9][0-9]{0,2}(\.[0-9]{3})+)", word):
        number = int(word.replace(".", "").replace("−", "-"))
        number = max(-_LARGEST_NUMBER, min(number, _LARGEST_NUMBER))
        return [Sense("SIGNED" if number < 0 else "NUMBER", number)]
    if not is_listed and (ordinal := re.fullmatch("([0-9]{2,3})(?:st|nd|rd|th)", lower)):
        return [Sense("ORDINAL", int(ordinal[1]))]
    senses = []
    if lower in RANK_SIGNS:
        senses.append(Sense("RANK", int(RANK_SIGNS[lower])))
    # `Ac` may be the complement of A, pasted without its raised letter.
    is_a_complement = word == "Ac" and style.names_an_event_a
    if not is_a_complement:
        senses += [Sense("NAMED_CARD", card) for card in named_cards(word, style, is_listed)]
    if words[place + 1 : place + 2] in (["("], ["["], ["{"]):
        if lower in ("p", "pr"):
            return [Sense("P")]
        if lower == "n":
            return [Sense("SIZE_OF")]
        if lower in _FUNCTIONS:
            return [Sense("FUNCTION", _FUNCTIONS[lower])]
    if word in _COURT_LETTERS and not style.names_a_court_letter:
        return senses
    if re.fullmatch(r"[A-Z][0-9]?|[xy]", word):
        senses.append(Sense("NAME", word.upper()))
    elif re.fullmatch(r"[A-HMN]{2,3}", word):
        senses.append(Sense("NAMES", word))
    elif word.istitle() and word.isalpha() and not (senses or is_a_complement):
        is_a_word = is_listed or (style.accents and is_a_word_with("accents", spelling(word)))
        # `bạn Cúc` is no part of `tam cúc`.
        if not is_listed and _is_where_a_name_is(words, place, style):
            is_a_word = False
        # `Hoa` and `An` are names, though they are words too.
        listed = style.words().senses(spelling(word))
        if not is_a_word or Sense("GIVEN_NAME") in listed:
            senses.append(Sense("PROPER_NAME"))
    return senses


def _is_where_a_name_is(words: list[str], place: int, style: Style) -> bool:
    """After a title or a small letter, or before a verb of drawing."""
    if place and words[place - 1].islower():
        return True
    before, after = (" ".join(words[at : at + 1]) for at in (place - 1, place + 1))
    senses = style.words().senses
    return Sense("TITLE") in senses(spelling(before)) or Sense("DRAW") in senses(spelling(after))
