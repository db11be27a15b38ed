"""Splitting a sentence into its words, numbers and signs."""

import re

from chiabai_bot.cards.reading.vocabulary import RANK_SIGNS, SUIT_SIGNS
from chiabai_bot.features.odds.reading.lexicon import is_a_word_of, spelling
from chiabai_bot.features.odds.reading.style import is_a_word_with

_WORD = re.compile(
    r"""
    (?<![\w)]) (?<![0-9]\ ) [-−] [0-9]+         # -3
    | (?<![0-9,]) 0,[0-9]+ (?![0-9]*,[0-9])      # 0,25
    | [0-9]+ (?:\.[0-9]+)+                      # 1.000, or 1.5
    | (?<![\w.)]) \.[0-9]+                      # .50
    | [^\W_]+ (?:'(?:s|t|re|ve|ll|em)\b)?
    | \.\.\. | [<>]=
    | (?<=[0-9\ ]) [-–] (?=[0-9\ ]) | (?<=[A-Za-z]) - (?=10\b|[JQK]\b)
                                                  # the dash of 2-3, but no hyphen
    | (?<![\w)]) [-–] (?=[A-Z]\b|\() | (?<=\b[A-Z]) [-–] (?=[A-Z0-9]\b)
                                                  # the minus of -X and A-B
    | (?:(?<=\b[A-Z])|(?<=\b[A-Z][A-Z0-9])) ' (?!\w) | (?<=\)) '
                                                  # A' and A1'
    | (?<=\b[A-Z0-9]) !                           # X!
    | [^\s_.?!'"“”‘’«»`*\-‐-―]                  # a sign, unless it is only punctuation
    """,
    re.VERBOSE,
)
_SIGNED_ACE = re.compile(rf"\ba(?=[{''.join(SUIT_SIGNS)}])")
_BARE_FUNCTION = re.compile(r"\b([EDV]|Var) ?([XY])\b")
_BETWEEN_NAMES = re.compile(r"(?<=[A-H][0-9]) ?(?=¬?[A-H][0-9])")
_NAME = r"¬?[A-H][0-9]?'?"
_NAMES_IN_A_ROW = re.compile(rf"(?<![\w'])(?:{_NAME}){{2,5}}(?![\w'])")
_GLUED_COUNT = re.compile(r"([0-9]+)([^\W\d]{2,})")


def split_words(sentence: str) -> list[str]:
    words: list[str] = []
    # `a♥` is the ace, and `a ♥` any heart.
    sentence = _SIGNED_ACE.sub("A", sentence)
    # `EX` is `E(X)`, and `A1A2` is `A1 ∩ A2`.
    sentence = _BARE_FUNCTION.sub(r"\1(\2)", sentence)
    sentence = _BETWEEN_NAMES.sub(" ∩ ", _NAMES_IN_A_ROW.sub(_with_signs_between, sentence))
    for word in _WORD.findall(sentence):
        if word.endswith("'s") and word[:-2].istitle() and not _is_listed(word):  # `Mai's`
            words += [word[:-2], "'s"]
            continue
        # `5lá` and `2át` are a count and a word.
        glued = _GLUED_COUNT.fullmatch(word)
        is_ordinal = glued and glued[2].lower() in ("st", "nd", "rd", "th")
        words += glued.groups() if glued and not (is_ordinal or _is_a_card(glued)) else [word]
    return words


def _is_a_card(glued: re.Match[str]) -> bool:
    """`2cơ`, like `2♥`."""
    return glued[1] in RANK_SIGNS and is_a_word_of("SUIT", glued[2])


def _with_signs_between(names: re.Match[str]) -> str:
    """The complement of `AB'` is that of B alone."""
    has_a_complement = "'" in names[0] or "¬" in names[0]
    return " ∩ ".join(re.findall(_NAME, names[0])) if has_a_complement else names[0]


def _is_listed(word: str) -> bool:
    return is_a_word_with("plurals", spelling(word))
