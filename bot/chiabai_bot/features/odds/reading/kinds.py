"""Kinds of card: the sets that `red face card` and `the K, Q and J of clubs` name."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise

from chiabai_bot.features.odds.reading.attempt import Attempt, Misfit
from chiabai_bot.features.odds.reading.chart import Node
from chiabai_bot.features.odds.reading.glosses import Glossed, is_a_definition, read_gloss
from chiabai_bot.features.odds.reading.numberless import OF_ARITHMETIC, also_denied, with_a_number
from chiabai_bot.features.odds.reading.ranks import (
    JOKERS,
    PIPS,
    named_ranks,
    of_ranks,
    ranks_between,
    ranks_compared,
)
from chiabai_bot.features.odds.reading.worth import by_worth
from chiabai_engine.cards import STANDARD_CARDS, Rank, Suit, parse_card
from chiabai_engine.odds.algebra import CardSet

EVERY_CARD: CardSet = frozenset(STANDARD_CARDS) | JOKERS
NO_CARD: CardSet = frozenset()
GLUE = frozenset({"CARD", "OF", "TRAIT_LABEL", "TRAIT_AFTER"})
"""The words of a kind that rule out no card."""

_ONE_RANK = ("RANK", "PIP", "NAMED_CARD", "rank_list", "any_rank_of")
_SUITS = ("SUIT", "COLOUR", "suit_list")
_RANGES = ("span", "compared", "interval")
_BY_NUMBER = ("number", *OF_ARITHMETIC)
_NAMED_BY_TRAIT = {"suit": ("SUIT", "COLOUR"), "colour": ("COLOUR",), "rank": ("RANKS",)}
_OF_SUIT = {suit: frozenset(c for c in STANDARD_CARDS if c.suit is suit) for suit in Suit}


def union(kinds: Iterable[CardSet]) -> CardSet:
    return NO_CARD.union(*kinds)


def are_disjoint(kinds: Sequence[CardSet]) -> bool:
    return sum(map(len, kinds)) == len(union(kinds))


def starts_like_a_count(kind: Node) -> bool:
    """The `2` of `2 hearts` or `2 lá cơ`, or `at least 2`, with no word before it."""
    names = [child.name for child in kind.children]
    return names[0] == "PIP" and names[1:2] not in ([], ["OF"], ["gloss"], ["suit_list"])


def opens_with_a_trait(kind: Node | None) -> bool:
    """`có màu đỏ`, unlike `có lá đỏ`, is said of cards and not of a hand."""
    return kind is not None and kind.children[0].name == "TRAIT_LABEL"


def read_kind(kind: Node, attempt: Attempt) -> CardSet:
    cards = EVERY_CARD
    qualities = [child for child in kind.children if child.name not in GLUE]
    glossed = Glossed(kind, cards, cards)
    for quality, following in zip(qualities, (*qualities[1:], kind), strict=False):
        if quality.name == "gloss":
            cards = read_gloss(quality, glossed, partial(_read_any, attempt=attempt))
            glossed = Glossed(quality, cards, cards)
            continue
        # The heart of `a spade but not a king, or a heart` is no exception to the spades.
        if quality.name == "exception" and not all(
            cards & each for each in _alternatives(quality, attempt)
        ):
            raise Misfit
        # The `số` of `lá số lẻ (A, 3, 5, 7, 9)` or `lá số từ A đến 10` rules nothing out.
        if (
            quality.value == "number"
            and following.name in ("RANKS", "span")
            and following.value != "face"
        ):
            continue
        if (numbered := by_worth(quality, kind, attempt.worth)) is not None:
            meaning = numbered
        elif quality.name == "RANKS":
            meaning = named_ranks(str(quality.value), is_a_definition(following), attempt)
        elif is_a_definition(following):  # Our own conventions then need no note.
            meaning = _quality(quality, replace(attempt, notes={}))
        else:
            meaning = _quality(quality, attempt)
        glossed = Glossed(quality, meaning, before=cards)
        cards = glossed.cards
    if not cards or not qualities or qualities[0].name == "gloss":
        raise Misfit
    return cards


def read_gloss_of_list(gloss: Node, cards: CardSet, attempt: Attempt) -> CardSet:
    """The bracket of `a king or a heart (16 cards)`, which is about them both."""
    return read_gloss(gloss, Glossed(gloss, cards, cards), partial(_read_any, attempt=attempt))


def read_listing(listing: Node, attempt: Attempt) -> CardSet:
    """Every card that is listed. A number before a kind must be all of that kind."""
    nodes = listing.all("kind")
    if any(starts_like_a_count(node) for node in nodes) and not listing.find("ARTICLE", "THE"):
        raise Misfit
    # One `all the` covers the whole of `all the jacks, queens and kings of clubs`.
    is_one_list = len(nodes) > 2 and all(each.name == "kind" for each in listing.children[1:])
    is_sure = is_one_list or not listing.find("ALL")
    kinds = share_suit(nodes, [read_kind(node, attempt) for node in nodes], is_sure, attempt)
    remaining, cards = iter(share_rank(nodes, kinds, attempt)), NO_CARD
    for before, member in zip((listing, *listing.children), listing.children, strict=False):
        if member.name == "kind":
            kind = next(remaining)
            if before.name == "NUMBER" and before.value != len(kind):
                raise Misfit
            cards |= kind
    if listing.find("ellipsis"):
        pips = [pip for pip in PIPS if of_ranks([pip]) <= cards] or [2]
        step = pips[1] - pips[0] if pips[2:] else 1
        cards |= of_ranks(
            range(pips[0], Rank.JACK if of_ranks([Rank.KING]) <= cards else pips[-1], step)
        )
    return cards


def share_suit(
    nodes: Sequence[Node], kinds: Sequence[CardSet], is_sure: bool, attempt: Attempt
) -> list[CardSet]:
    """`king or queen of hearts`, and the doubtful `red king or queen`."""
    suited = [place for place, node in enumerate(nodes) if node.find(*_SUITS, "NAMED_CARD")]
    if len(nodes) < 2 or len(suited) in (0, len(nodes)):
        return list(kinds)
    if suited[1:]:  # `king and queen of hearts, jack and ten of clubs` is two lists.
        comes_first = _words_of(nodes[suited[0]])[0] in _SUITS and suited[0] == 0
        cut = suited[1] if comes_first else suited[0] + 1
        halves = ((nodes[:cut], kinds[:cut]), (nodes[cut:], kinds[cut:]))
        return [kind for half in halves for kind in share_suit(*half, is_sure, attempt)]
    node = nodes[suited[0]]
    suit, rank = node.find(*_SUITS), node.find("RANK", "PIP", "RANKS", "rank_list")
    if suit is None or rank is None:
        return list(kinds)
    # `an ace or the ace of spades`
    if any(other.find(rank.name) == rank for other in nodes if other is not node):
        return list(kinds)
    follows = node.children.index(suit) > node.children.index(rank)
    if suited[0] != (len(nodes) - 1 if follows else 0):
        return list(kinds)
    is_doubtful = not (follows and is_sure)
    if is_doubtful and follows and nodes[0].find("RANKS") and not node.find("RANKS"):
        return list(kinds)
    if is_doubtful and not attempt.choose(("suit", node)):
        return list(kinds)
    return [kind & _quality(suit, attempt) for kind in kinds]


def share_rank(nodes: Sequence[Node], kinds: Sequence[CardSet], attempt: Attempt) -> list[CardSet]:
    """`lá át cơ và rô`, `red or black ace`, and the doubtful `heart or diamond king`."""
    shared = list(kinds)
    # English names the rank last.
    order = range(len(nodes))[:: -1 if attempt.inflects else 1]
    for named, place in pairwise(order):
        words, adjectives = (_words_of(nodes[each]) for each in (named, place))
        words = words[::-1] if attempt.inflects else words
        if adjectives not in (["SUIT"], ["COLOUR"]) or words[-1:] != adjectives:
            continue
        ranks = of_ranks(rank for rank in Rank if of_ranks([rank]) & shared[named])
        is_doubtful = attempt.inflects and adjectives == ["SUIT"] and not kinds[place] <= ranks
        if not (is_doubtful and attempt.choose(("rank", nodes[order[0]]))):
            shared[place] &= ranks
    return shared


def _words_of(kind: Node) -> list[str]:
    return [word.name for word in kind.children if word.name != "TRAIT_LABEL"]


def is_in_order(parts: Sequence[Node]) -> bool:
    """Whether the words can stand in this order in the name of one kind."""
    if sum(part.name in _ONE_RANK for part in parts) > 1:
        return False
    for place, part in enumerate(parts[1:], 1):
        before = parts[place - 1]
        # `2 to 3 hearts` and `at least 2 hearts` are counts.
        if before.name in _RANGES and part.name not in (
            "OF",
            "gloss",
            "exception",
            "TRAIT_LABEL",
            "suit_list",
        ):
            return False
        if before.name == "either" and part.name != "gloss":
            return False
        if part.name in _RANGES and before.name in (*_ONE_RANK, "OF"):
            return False
        if part.name == "TRAIT_AFTER" and before.name not in _NAMED_BY_TRAIT[str(part.value)]:
            return False
        if part.name == "gloss" and part.find("rank_list") and before.name != "RANKS":
            return False
        if part.name == "gloss" and part.find("unnumbered") and before.value not in _BY_NUMBER:
            return False
        if part.value == "number" and before.name == "RANKS":  # `odd number` is one name.
            return False
        if part.name == "CARD" and before.name == "PIP" and place + 1 < len(parts):
            return False
        if part.name == "PIP" and before.name == "OF":
            return False
        if part.name == "PIP" and before.name in _SUITS and place + 1 < len(parts):
            return False
    return True


def cards_named(word: Node) -> CardSet | None:
    """By one word that means the same in every text."""
    match word.name, word.value:
        case "RANK" | "PIP", int(rank):
            return of_ranks([rank])
        case "SUIT", str(suit):
            return _OF_SUIT[Suit(suit)]
        case "COLOUR", colour:
            return union(_OF_SUIT[suit] for suit in Suit if suit.is_red == (colour == "red"))
        case "NAMED_CARD", str(code):
            return frozenset({parse_card(code)})
        case "JOKER", _:
            return JOKERS
    return None


def _quality(node: Node, attempt: Attempt) -> CardSet:
    if (numbered := by_worth(node, node, attempt.worth)) is not None:
        return numbered
    if named := cards_named(node):
        return named
    match node.name, node.value:
        case "RANKS", str(name):
            return named_ranks(name, False, attempt)
        case "non", _:
            return EVERY_CARD - _quality(node.children[-1], attempt) - also_denied(node, attempt)
        case "exception", _:
            denied = (also_denied(each.part("kind"), attempt) for each in node.all("alternative"))
            return EVERY_CARD - union((*_alternatives(node, attempt), *denied))
        case "either", _:
            return union(_alternatives(node, attempt))
        case "suit_list", _:
            return union(_quality(suit, attempt) for suit in node.children)
        case "multiple", _:
            attempt.note("number_cards")
            return of_ranks(pip for pip in PIPS if pip % (node.number() or PIPS.stop) == 0)
        case "span", _:
            return ranks_between(node, attempt)
        case "interval", _:
            low, high = (ranks_compared(end, attempt) for end in node.children)
            return with_a_number(low & high, attempt)
        case "rank_list", _:
            return union(_quality(each.children[0], attempt) for each in node.all("listed_rank"))
        case "among", _:
            return _among(node, attempt)
    return with_a_number(ranks_compared(node, attempt), attempt)


def excepted(kind: Node, attempt: Attempt) -> CardSet:
    """The cards that an exception at the end of a kind leaves out."""
    last = kind.children[-1]
    return union(_alternatives(last, attempt)) if last.name == "exception" else NO_CARD


def _alternatives(node: Node, attempt: Attempt) -> list[CardSet]:
    nodes = [each.part("kind") for each in node.all("alternative", "also_excepted")]
    # `or exactly 2 cards…` starts another count.
    is_bounded = any(each.children[0].name == "compared" for each in nodes[1:])
    if is_bounded or any(starts_like_a_count(each) or each.find("either") for each in nodes):
        raise Misfit
    is_sure = not any(each.children[0].name == "CARD" for each in nodes[1:])
    kinds = share_suit(nodes, [read_kind(each, attempt) for each in nodes], is_sure, attempt)
    kinds = share_rank(nodes, kinds, attempt)
    # `không phải K và màu đỏ` is red.
    says_a_trait = node.find("also_excepted") and opens_with_a_trait(nodes[-1])
    if says_a_trait and not are_disjoint(kinds):
        raise Misfit
    return kinds


def _among(node: Node, attempt: Attempt) -> CardSet:
    """The number in `of the four aces` or `trong ba lá J, Q, K` must be right."""
    kinds = _alternatives(node, attempt)
    if node.number() not in (None, len(union(kinds)), len(kinds)):
        raise Misfit
    return union(kinds)


def _read_any(node: Node, attempt: Attempt) -> CardSet:
    read = {"listing": read_listing, "kind": read_kind}.get(node.name, _quality)
    return read(node, attempt)
