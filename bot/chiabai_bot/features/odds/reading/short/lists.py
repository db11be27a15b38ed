"""Lists of conditions whose members may not stand apart."""

from itertools import combinations, pairwise

from chiabai_bot.features.odds.reading.kinds import are_disjoint
from chiabai_bot.features.odds.reading.short.conditions import Condition, joiners_of
from chiabai_bot.features.odds.reading.short.question import ShortQuestion
from chiabai_bot.features.odds.reading.terms import SOME


def list_is_doubtful(side: list[Condition], question: ShortQuestion, asks: bool) -> bool:
    """`asks` says that the text has a word such as `probability`."""
    joiners = joiners_of(side)
    if len(joiners) > 1:
        return True
    if any(_may_share_a_count(*pair, question.size) for pair in pairwise(side)):
        return True
    if any(_may_share_a_word(*pair) for pair in combinations(side, 2)):
        return True
    if joiners != {"AND"}:
        return False
    if question.size == 1:
        return _may_be_alternatives(side, asks)
    # `an ace and an ace` are two.
    verbless = (each for each in side if not (each.joiner and each.node.find("HAS")))
    singles = [(e.cards, e.number) for e in verbless if not e.has_a_count or e.number == 1]
    is_repeated = len(set(singles)) < len(singles)
    # `lá cơ nhưng không có hình` may be one card.
    lacks_a_face = side[-1].node.name == "none" and side[-1].classes == ["FACE"]
    return is_repeated or (question.size_is_assumed and side[0].is_bare and lacks_a_face)


def _may_be_alternatives(side: list[Condition], asks: bool) -> bool:
    """No one card is `J, Q, K`. After a word that asks, they may also be several questions."""
    if any(each.has_a_count for each in side):
        return False
    has_a_comma = any(each.joiner == "COMMA" for each in side)
    are_apart = are_disjoint([each.cards for each in side])
    if asks:
        return has_a_comma or are_apart
    return has_a_comma and are_apart and all(each.is_bare for each in side[1:])


def _may_share_a_count(before: Condition, condition: Condition, size: int) -> bool:
    """`2 or 4 aces`, `no aces or kings` and `without a king or a queen`, unlike `2 aces and K♥`."""
    if not before.has_a_count and before.classes == ["PIP"] and not before.node.find("ARTICLE"):
        return condition.node.name == "count" and not condition.node.find("HAS")
    if before.node.name == "none" and before.node.find("ARTICLE") and condition.joiner == "OR":
        return not (condition.has_a_count or condition.node.find("HAS"))
    bounds = before.bounds(size)
    is_one_card = size == 1 or len(condition.cards) == 1
    return condition.is_bare and bounds != SOME and not (is_one_card and bounds.least)


def _may_share_a_word(before: Condition, condition: Condition) -> bool:
    """`king or queen of hearts`, `red king or queen`, `át cơ hoặc rô` and `red or black ace`."""
    if condition.has_a_count or condition.node.find("HAS") or condition.joiner == "BUT":
        return False
    if before.bounds(1).least != 1:
        return False
    match before.traits, condition.traits:
        case ["rank"], ["rank" | "face", "suit" | "colour"]:
            is_one_sign = condition.classes == ["PIP", "SIGN"]  # `K or 5♣`
            return before.cards.isdisjoint(condition.cards) and not is_one_sign
        case ["suit" | "colour", "rank" | "face"], ["rank" | "face"]:
            return condition.is_bare
        case (["rank" | "face", trait], [other]) | ([trait], [other, "rank" | "face"]):
            return trait == other and condition.is_bare and "CARD" not in condition.classes
    return False
