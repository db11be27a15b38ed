"""Texts that have the shape of a short question, but may mean something else.

`said` has every word class in the text.
"""

from itertools import combinations, pairwise

from chiabai_bot.features.odds.reading.kinds import are_disjoint
from chiabai_bot.features.odds.reading.ranks import PIPS
from chiabai_bot.features.odds.reading.short.conditions import Condition, joiners_of
from chiabai_bot.features.odds.reading.short.question import ShortQuestion
from chiabai_bot.features.odds.reading.steps import MOST_DRAWN
from chiabai_bot.features.odds.reading.style import Style
from chiabai_bot.features.odds.reading.terms import SOME
from chiabai_bot.features.odds.reading.word_classes import DECK_SIZE
from chiabai_engine.cards import STANDARD_CARDS, Rank

_LABELS = ("SUIT_LABEL", "COLOUR_LABEL", "RANK_LABEL")


def is_doubtful(question: ShortQuestion, said: set[str], style: Style) -> bool:
    if _size_is_doubtful(question):
        return True
    if question.category:
        return _category_is_doubtful(question, said)
    if question.relation:
        return False
    conditions = [*question.asked, *question.known]
    return (
        "OR_HIGHER" in said
        or _is_worded_as_an_exercise(question, said)
        or _may_be_the_whole_draw(question, said)
        or _may_describe_the_cards(question, said, style)
        or any(_may_be_of_each_card(each, question) for each in conditions)
        or any(_may_be_a_rank(each, question, style) for each in conditions)
        or any(_list_is_doubtful(side, question, said) for side in (question.asked, question.known))
    )


def _size_is_doubtful(question: ShortQuestion) -> bool:
    in_use = len(question.context.cards)
    decks = question.tree.all("aside_deck")
    if any(word.value != in_use for deck in decks for word in deck.children):
        return True
    # `2 aces from a deck` may draw just those.
    if decks and question.size_is_assumed:
        return True
    # `in 52` names the deck.
    most = MOST_DRAWN if question.is_replaced else min(in_use, DECK_SIZE - 1)
    return not 1 <= question.size <= most


def _category_is_doubtful(question: ShortQuestion, said: set[str]) -> bool:
    assert question.category
    is_standard = question.context.cards == STANDARD_CARDS and not question.is_replaced
    if not is_standard or question.size != question.category.size:
        return True
    named = question.tree.part("category", "sets")
    if named.word("CATEGORY") == "three_faces":  # A textbook's `ba tây` is any three face cards.
        is_of_a_draw = question.opening or (question.stated_size and "ASKS" in said)
        return bool(is_of_a_draw) or "OUR_DECK" not in said
    # A straight is a pair or better, but does not hold at least one pair.
    is_at_least = named.name == "sets" and named.word("BOUND") == "least"
    return is_at_least and question.opens_with_a_draw and "ASKS" in said


def _is_worded_as_an_exercise(question: ShortQuestion, said: set[str]) -> bool:
    """It may ask several things, leave `at least` unsaid, or mean four by `all aces`."""
    if "ASKS" not in said:
        return False
    first, *others = question.asked
    has_them_all = first.node.name == "every" and first.node.find("HAS") and "ALL_OF" in said
    says_more = bool(others or question.known or has_them_all)
    tells_a_fact = any(
        each.node.find("HAS") and each.number == len(each.cards) > 1 for each in question.known
    )
    return (question.opens_with_a_draw and says_more) or "SEMICOLON" in said or tells_a_fact


def _may_be_the_whole_draw(question: ShortQuestion, said: set[str]) -> bool:
    """`drawing 2 aces`, `the chance of getting a king and a queen` and `cả 3 lá đỏ`."""
    first = question.asked[0]
    if not question.size_is_assumed:
        return False
    if first.number is not None and first.node.find("CARDS_ARE") and "ASKS" in said:
        return True
    is_drawn = "DRAW" in said or said >= {"ASKS", "GETS"}
    is_unbounded = first.number is not None or not first.has_a_count
    return (is_drawn and is_unbounded) or first.node.find("all_there") is not None


def _may_describe_the_cards(question: ShortQuestion, said: set[str], style: Style) -> bool:
    """`5 lá bài tây, có át`, `trong 13 lá cơ, có át`, `2 lá có hình` and `2 cards with hearts`."""
    first, *others = question.asked
    names_the_deck = "OUR_DECK" in said and first.words[-1] == "FACE"
    has_a_pause = bool(others) and others[0].joiner == "COMMA"
    if question.opening is None or question.tree.find("pause", "aside_deck"):
        return names_the_deck and has_a_pause and first.opens_with_a_number
    if question.opening.find("IN"):
        return first.is_bare and (has_a_pause or names_the_deck)
    if first.node.name not in ("some", "none") or first.node.find("ARTICLE"):
        return False
    if has_a_pause:
        return True
    if first.node.name == "none":  # `2 lá không đỏ`
        return first.words in (["SUIT"], ["COLOUR"]) and not said & {"HAVING", "HAS"}
    return style.inflects or ("HAVING" in said and first.words[0] in (*_LABELS, "FACE"))


def _may_be_of_each_card(condition: Condition, question: ShortQuestion) -> bool:
    """`là cơ` may be said of every card, and `1 is an ace` may not rule out a second."""
    if condition.node.name == "some" and condition.node.find("IS"):
        return question.size > 1
    says_one_is = condition.number == 1 and condition.node.find("CARDS_ARE") is not None
    return says_one_is and (question.opens_with_a_draw or condition in question.known)


def _may_be_a_rank(condition: Condition, question: ShortQuestion, style: Style) -> bool:
    """The number of `2 cơ` may be a card's, and the bound of `at least a jack` may be on ranks."""
    node = condition.node
    if node.name == "none" or node.find("CARDS_ARE", "IS"):
        return False
    if node.name in ("every", "some"):  # `toàn 7 cơ`, `the two hearts`
        return condition.may_be_a_count
    if condition.number in PIPS and condition.words == ["SUIT"]:
        return True
    if node.find("single") and node.word("BOUND") in ("above", "below"):
        return True
    number = node.number() or condition.bounds(question.size).least
    if question.size == 1 and number > 1 and not style.inflects:  # One card can be `10 đỏ`.
        is_bare = condition.words in (["SUIT"], ["COLOUR"])
        return is_bare or (condition.number is not None and condition.words[0] in _LABELS)
    ends_in_a_bound = node.children[-1].name == "BOUND_AFTER" and not style.inflects
    is_of_one = node.find("single") or (number == 1 and ends_in_a_bound)  # `1 lá J trở lên`
    is_drawn = question.size == 1 or question.tree.find("DRAW") is not None
    is_ranked = "rank" in condition.traits and condition.kind.number("RANK") != Rank.ACE
    return bool(is_of_one) and is_drawn and is_ranked and node.word("BOUND") != "exactly"


def _list_is_doubtful(side: list[Condition], question: ShortQuestion, said: set[str]) -> bool:
    joiners = joiners_of(side)
    if len(joiners) > 1:
        return True
    if any(_may_share_a_count(*pair, question.size) for pair in pairwise(side)):
        return True
    if any(_may_share_a_word(*pair) for pair in combinations(side, 2)):
        return True
    if question.size > 1 or joiners != {"AND"} or any(each.has_a_count for each in side):
        return False
    # No one card is `J, Q, K`, so those may be alternatives, or several questions.
    has_a_comma = any(each.joiner == "COMMA" for each in side)
    are_apart = are_disjoint([each.cards for each in side])
    if "ASKS" in said:
        return has_a_comma or are_apart
    return has_a_comma and are_apart and all(each.is_bare for each in side[1:])


def _may_share_a_count(before: Condition, condition: Condition, size: int) -> bool:
    """`2 or 4 aces` and `no aces or kings`, unlike `2 aces and K♥`."""
    if not before.has_a_count and before.words == ["PIP"] and not before.node.find("ARTICLE"):
        return condition.node.name == "count" and not condition.node.find("HAS")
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
            return before.cards.isdisjoint(condition.cards)
        case ["suit" | "colour", "rank" | "face"], ["rank" | "face"]:
            return condition.is_bare
        case (["rank" | "face", trait], [other]) | ([trait], [other, "rank" | "face"]):
            return trait == other and condition.is_bare and "CARD" not in condition.words
    return False
