"""What is typed in place of a question: a game's bare name, or a hand of cards."""

import re
from itertools import pairwise

from chiabai_bot.cards.reading.hands import TypedHands, read_one_hand
from chiabai_bot.features.odds.reading import Exercise, read_exercise
from chiabai_bot.features.odds.reading.lexicon import phrases_of
from chiabai_bot.framework.refusals import Refusal
from chiabai_bot.games.description import GameDescription
from chiabai_bot.games.registry import GAMES
from chiabai_bot.i18n.folding import fold, spellings, squash
from chiabai_bot.i18n.translator import Phrase
from chiabai_engine import EngineError, MissingSuit, Rank

_LONGEST_HAND = 400
_FEWEST_CARDS = 3


def read_game(text: str) -> GameDescription | None:
    name = squash(text)
    return next((g for g in GAMES if name in (g.key, *spellings(f"game.{g.key}"))), None)


def game_with_chances(size: int) -> GameDescription | None:
    return next((g for g in GAMES if g.hand_chances and g.game.hand_size == size), None)


def read_hand(text: str) -> TypedHands | None:
    """None unless the text is cards and nothing else. Raises if they make no hand."""
    if len(text) > _LONGEST_HAND or _counts_cards(text):
        return None
    try:
        typed = read_one_hand(text)
    except Refusal:
        return None
    except MissingSuit:
        # The number of `2 K♥` is no card.
        if isinstance(read_exercise(text), Exercise):
            return None
        raise
    hand = typed.hands[0]
    if hand.name and len(hand.name.split()) > _FEWEST_CARDS:
        return None
    is_versus = not set(spellings("read.versus")).isdisjoint(fold(text).split())
    if len(hand.rows) > 1 and (is_versus or len(hand.rows[0]) >= _FEWEST_CARDS):
        raise Refusal("bad_question", "odds_one_hand", example=Phrase("command.compare.examples"))
    if game_with_chances(len(hand.cards)):
        return typed
    if len(hand.cards) < _FEWEST_CARDS:
        return None
    raise Refusal("wrong_card_count", "odds_hand_size", count=len(hand.cards))


def _counts_cards(text: str) -> bool:
    """`2 át và K`, `2-3 át` and `2 át 3 lá` are made of cards' names, but are no hands."""
    folded = fold(text)
    nouns = set(map(fold, phrases_of("CARD"))) | {"cards"}
    joiners = "|".join(map(re.escape, set(map(fold, phrases_of("AND"))) - nouns))
    pieces = [piece for piece in re.split(rf"[,;&|]|\b(?:{joiners})\b", folded) if piece.strip()]
    if len(pieces) > 2 and not re.search("[,;|]", folded):
        return True
    if len(pieces) > 1 and any(map(_is_a_count, pieces)):
        return True
    if re.fullmatch(r"\s*[0-9]+ ?[-–] ?[0-9]+ [^-–]+", folded):
        return True
    words = folded.split()
    # `con 2 con 3 con 4` has the noun before each card.
    is_led = bool(words) and words[0] in nouns and words[-1] not in nouns
    return not is_led and any(a.isdigit() and b in nouns for a, b in pairwise(words))


def _is_a_count(piece: str) -> bool:
    try:
        cards = read_one_hand(piece).hands[0].cards
    except Refusal:
        return False
    except EngineError:
        return len(piece.split()) > 1 and piece.split()[0].isdigit()
    # The article of `a queen` is no ace.
    has_an_article = re.match(r"\s*a [a-z]{3}", piece) is not None
    return len(cards) == 2 and (cards[0].rank <= Rank.TEN or has_an_article)
