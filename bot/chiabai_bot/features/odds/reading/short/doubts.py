"""Texts that have the shape of a short question, but may mean something else.

`said` has every word class in the text, whether or not this tree uses it.
"""

from chiabai_bot.features.odds.reading.ranks import JOKERS, PIPS
from chiabai_bot.features.odds.reading.short.conditions import Condition
from chiabai_bot.features.odds.reading.short.lists import list_is_doubtful
from chiabai_bot.features.odds.reading.short.question import ShortQuestion
from chiabai_bot.features.odds.reading.steps import MOST_DRAWN
from chiabai_bot.features.odds.reading.style import Style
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
    sides = (question.asked, question.known)
    return (
        "OR_HIGHER" in said
        or _is_worded_as_an_exercise(question, said)
        or _may_be_the_whole_draw(question, said, style)
        or _may_describe_the_draw(question, said, style)
        or _may_describe_the_deck(question, said)
        or any(_may_be_of_other_cards(each, question, said) for each in conditions)
        or any(_number_may_be_a_rank(each, question, said, style) for each in conditions)
        or any(_bound_may_be_on_ranks(each, question, style) for each in conditions)
        or any(list_is_doubtful(side, question, "ASKS" in said) for side in sides)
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
        return bool(is_of_a_draw) or "FACE" not in said
    # A straight is a pair or better, but does not hold at least one pair.
    is_at_least = named.name == "sets" and named.word("BOUND") == "least"
    return is_at_least and question.opens_with_a_draw and "ASKS" in said


def _is_worded_as_an_exercise(question: ShortQuestion, said: set[str]) -> bool:
    """It may ask several things, or leave an `at least` unsaid."""
    has_several = bool(question.asked[1:] or question.known)
    return "ASKS" in said and ("SEMICOLON" in said or (question.opens_with_a_draw and has_several))


def _may_be_the_whole_draw(question: ShortQuestion, said: set[str], style: Style) -> bool:
    """`drawing 2 aces`, `the chance of getting a king and a queen` and `cả 3 lá đỏ`."""
    first = question.asked[0]
    if not question.size_is_assumed:
        return False
    is_drawn = "DRAW" in said or said >= {"ASKS", "GETS"}
    if first.node.find("all_of_them"):
        return is_drawn or not style.inflects or first.node.number() != len(first.cards)
    return is_drawn and (first.number is not None or not first.has_a_count)


def _may_describe_the_draw(question: ShortQuestion, said: set[str], style: Style) -> bool:
    """`trong 13 lá cơ, có át`, `rút 2 lá có hình` and `2 lá không cơ và 1 lá át`."""
    first, *others = question.asked
    if question.opening is None or question.tree.find("pause", "aside_deck"):
        return False
    if question.opening.find("IN"):
        return first.is_bare and question.has_a_comma_after_the_first
    if first.node.name not in ("some", "none") or first.node.find("ARTICLE"):
        return False
    if question.has_a_comma_after_the_first:
        return True
    if first.node.name == "none":
        is_an_adjective = first.classes in (["SUIT"], ["COLOUR"]) and "HAS" not in said
        return bool(others) and is_an_adjective and not style.inflects
    goes_on = any(not each.node.find("HAS") for each in others)
    is_more_than_terse = question.opens_with_a_draw or goes_on or "ASKS" in said
    may_be_said_of_each = "BEARING" in said and first.classes[0] in (*_LABELS, "FACE")
    return (may_be_said_of_each or style.inflects) and is_more_than_terse


def _may_describe_the_deck(question: ShortQuestion, said: set[str]) -> bool:
    """`ace, no jokers`, `…if there are 4 kings`, `lá bài tây màu đỏ` and `5 lá bài tây, có át`."""
    first, *others = question.asked
    for each in (*others, *question.known):
        if question.size_is_assumed and each.node.name == "none" and each.cards == JOKERS:
            return True
    for each in question.known:
        if "ASKS" in said and each.node.find("HAS") and each.number == len(each.cards) > 1:
            return True
    if "OUR_DECK" not in said or "face" not in first.traits:
        return False
    if first.opens_with_a_number and question.has_a_comma_after_the_first:
        return True
    is_one_card = not first.has_a_count or (first.number == 1 and question.size_is_assumed)
    follows_a_size = first.is_bare and question.opening is not None
    return follows_a_size or (is_one_card and bool(first.traits[1:]))


def _may_be_of_other_cards(condition: Condition, question: ShortQuestion, said: set[str]) -> bool:
    """`là cơ` may be said of every card, `1 is an ace` of two, and `has all aces` of just four."""
    node = condition.node
    if node.name == "some":
        return node.find("IS") is not None and question.size > 1
    if node.name == "every":
        is_held = "ALL_OF" in said and bool(node.find("HAS")) and not node.find("CARDS_ARE", "IS")
        return is_held and 1 < len(condition.cards) < question.size and not question.is_replaced
    if "NEXT" in said and (condition.number or 0) > question.size:  # `sau la co`
        return True
    says_one_is = condition.number == 1 and node.find("CARDS_ARE") is not None
    return says_one_is and (question.opens_with_a_draw or condition in question.known)


def _number_may_be_a_rank(
    condition: Condition, question: ShortQuestion, said: set[str], style: Style
) -> bool:
    """`2 cơ`, `toàn 7 cơ`, and `10 đỏ` or `trên 7 màu đỏ` where it is too many to be a count."""
    node = condition.node
    if node.name == "none" or node.find("CARDS_ARE", "IS"):
        return False
    if node.name in ("every", "some"):
        return condition.may_be_a_count
    if condition.number in PIPS and condition.classes == ["SUIT"]:
        return True
    # With only `trong 1 lá` beside it, it may be typed for its answer of 0.
    if "IN" in said and not (question.opening or said & {"DRAW", "ASKS"}):
        return False
    number = (node.find("range") or node).number() or 0
    could_follow_a_rank = "CARD" not in condition.classes and not style.inflects
    is_too_many = number in PIPS and number > question.size
    return is_too_many and could_follow_a_rank and condition.traits in (["suit"], ["colour"])


def _bound_may_be_on_ranks(condition: Condition, question: ShortQuestion, style: Style) -> bool:
    """`over a nine`, and of one card `at least a jack` or `1 lá J trở lên`."""
    node, bound = condition.node, condition.node.word("BOUND")
    if node.find("single") and bound in ("above", "below"):
        return True
    ends_in_a_bound = node.children[-1].name == "BOUND_AFTER" and not style.inflects
    is_of_one = node.find("single") or (node.number() == 1 and ends_in_a_bound)
    is_drawn = question.size == 1 or question.tree.find("DRAW") is not None
    is_ranked = "rank" in condition.traits and condition.kind.number("RANK") != Rank.ACE
    return bool(is_of_one) and is_drawn and is_ranked and bound != "exactly"
