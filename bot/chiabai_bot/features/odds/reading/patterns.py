"""Patterns among cards: same suit, suits covered, pairs, runs and a game's categories."""

from fractions import Fraction

from chiabai_bot.features.odds.reading.attempt import Attempt, Misfit, Unreadable
from chiabai_bot.features.odds.reading.chart import Node
from chiabai_bot.features.odds.reading.counts import within
from chiabai_bot.features.odds.reading.kinds import are_disjoint, read_kind
from chiabai_bot.features.odds.reading.lexicon import phrases_of
from chiabai_bot.features.odds.reading.outcome import Context, Reason
from chiabai_bot.features.odds.reading.ranks import FACES, JOKERS, is_whole_ranks, of_ranks
from chiabai_bot.features.odds.reading.tallies import read_tally
from chiabai_bot.features.odds.reading.terms import (
    SOME,
    Bounds,
    Scope,
    all_of,
    any_of,
    bounded,
    is_plain_number,
    read_bounds,
)
from chiabai_bot.i18n.folding import fold
from chiabai_bot.i18n.translator import Phrase
from chiabai_engine import lieng, poker
from chiabai_engine.cards import STANDARD_CARDS, Rank, Suit
from chiabai_engine.maubinh import Natural
from chiabai_engine.odds import CategoryQuestion, Game, Trait
from chiabai_engine.odds.algebra import (
    Ace,
    CardSet,
    Event,
    InCategory,
    LongestRun,
    Matches,
    Not,
    Sampling,
    SumOf,
    Within,
)
from chiabai_engine.odds.questions import Category

_CATEGORIES: dict[str, Category] = {
    category.value: category for category in (*poker.Category, *lieng.Category, *Natural)
} | {"three_faces": lieng.Category.ANH}
_SETS: dict[tuple[int, int], Category] = {
    (1, 2): poker.Category.PAIR,
    (2, 2): poker.Category.TWO_PAIR,
    (1, 3): poker.Category.THREE_OF_A_KIND,
    (1, 4): poker.Category.FOUR_OF_A_KIND,
    (6, 2): Natural.SIX_PAIRS,
}
_MOST_POINTS = 9


def category_of(node: Node, context: Context) -> CategoryQuestion | None:
    """The category that a node names, if a game has one of that name."""
    bounds = {bound.value for bound in node.all("BOUND", "BOUND_AFTER")}
    or_better = "least" in bounds
    if node.name not in ("category", "sets") or not bounds <= {"least", "exactly"}:
        return None
    category: Category | None
    if node.find("NATURAL"):
        return CategoryQuestion(Game.MAUBINH.ladder[-1], or_better=True)
    if node.name == "sets":
        if node.find("kind", "range", "NO"):
            return None
        count = node.number()
        category = _SETS.get((1 if count is None else count, node.number("SET") or 0))
    elif (category := node.number()) is None:
        category = _CATEGORIES[str(node.word("CATEGORY"))]
    elif category > _MOST_POINTS:
        raise Unreadable(Reason.OUT_OF_RANGE, "points")
    if category is None:
        return None
    return CategoryQuestion(category, or_better, context.rules.lieng)


def read_pattern(node: Node, scope: Scope, sampling: Sampling, attempt: Attempt) -> Event:
    match node.name:
        case "relation":
            size = node.find("size")
            if size and size.number() != scope.size:
                held = bounded(node.word("BOUND") or "exactly", size.number() or 0)
                return some_related(node, held, scope)
            if node.word("BOUND") not in (None, "exactly", "least"):
                raise Misfit
            return _relation(node, scope)
        case "coverage":
            return _coverage(node, scope, sampling)
        case "run":
            return _run(node, scope, attempt)
        case "suited":
            return _suited(node, scope, attempt)
        case "one_each" | "parity" | "majority" | "each_kind" | "blackjack":
            return read_tally(node, scope, attempt)
        case "three_faces":
            return _three_faces(node, scope)
        case "all_there":
            kind = read_kind(node.part("kind"), attempt)
            count = sampling.supply(kind)
            # A terse `all kings` means that every card is one, unlike `has all kings`.
            is_of_every_card = attempt.is_terse and not (attempt.cues.says("HAS") and count > 1)
            if count >= scope.size or sampling.replace or is_of_every_card:
                raise Misfit
            return within(kind, Bounds(count, count), scope)
    category = category_of(node, attempt.context)
    is_standard = sampling.cards == STANDARD_CARDS and not sampling.replace
    if node.name == "sets":
        if not (category and category.size == scope.size and is_standard):
            return _sets(node, scope, attempt)
        # A straight is a pair or better, but does not hold at least one pair.
        if node.word("BOUND") == "least" and not attempt.is_terse and node.find("NUMBER"):
            return _sets(node, scope, attempt)
        if node.word("BOUND") == "least" and not attempt.is_terse and not attempt.choose(node):
            return _sets(node, scope, attempt)
    if category is None:
        raise Misfit
    is_three_faces = node.word("CATEGORY") == "three_faces"
    if is_three_faces and (scope.size != category.size or attempt.cues.says("BAI_CAO")):
        return _three_faces(node, scope)
    if category.size != scope.size:
        game = Phrase(f"game.{category.game.value}")
        raise Unreadable(Reason.UNSUPPORTED, "category_size", game=game, size=category.size)
    if not is_standard:
        raise Unreadable(Reason.UNSUPPORTED, "category_deck")
    # Liêng's own `ba tây` leaves out the hands that beat it, and a textbook's does not.
    if is_three_faces and not node.children[1:]:
        is_a_count = attempt.cues.says("CARD") if attempt.is_terse else not attempt.choose(node)
        if is_a_count:
            return _three_faces(node, scope)
    if node.find("POINTS") and attempt.cues.says("BAI_CAO"):
        return _bai_cao_points(node.number() or 0, category.or_better, scope, attempt)
    if node.find("SUIT"):
        return _royal_flush_in(node, scope, attempt)
    return InCategory(category, scope.stages)


def _bai_cao_points(points: int, or_better: bool, scope: Scope, attempt: Attempt) -> Event:
    """Liêng's count, but threes and runs keep their points, and only ba cào is above them."""
    attempt.note("bai_cao")
    # The game's name does bear on the count.
    names = [fold(name) for name in phrases_of("BAI_CAO")]
    attempt.set_aside([each for each in attempt.remarks if not any(n in fold(each) for n in names)])
    ranks = sorted(filter(lieng.card_points, Rank), key=lieng.card_points)
    values = tuple((of_ranks([rank]), Fraction(lieng.card_points(rank))) for rank in ranks)
    total, best = SumOf(values, scope.stages), _MOST_POINTS if or_better else points
    tens = range(0, _MOST_POINTS * scope.size - points + 1, 10)
    held = any_of([Within(total, ten + points, ten + best) for ten in tens])
    ba_cao = within(FACES, Bounds(scope.size, scope.size), scope)
    if or_better:
        return any_of([held, ba_cao])
    return held if points else all_of([held, Not(ba_cao)])


def _three_faces(node: Node, scope: Scope) -> Event:
    bound = node.word("BOUND") or node.word("BOUND_AFTER") or "exactly"
    return within(FACES, bounded(bound, lieng.HAND_SIZE), scope)


def related(trait: Trait, is_same: bool, scope: Scope) -> Event:
    if scope.size < 2:
        raise Misfit
    if is_same:
        return Within(Matches(trait, scope.size, None, scope.stages), 1, None)
    return Within(Matches(trait, 1, None, scope.stages), scope.size, scope.size)


def as_a_category(event: Event, scope: Scope, sampling: Sampling) -> Event:
    """`Five of one suit but not in sequence` is a flush, which has a formula."""
    if scope.size != poker.HAND_SIZE or sampling.cards != STANDARD_CARDS or sampling.replace:
        return event
    suited = related(Trait.SUIT, True, scope)
    run = Within(LongestRun(Ace.EITHER, False, scope.stages), scope.size, None)
    for category, held, lacked in (
        (poker.Category.FLUSH, suited, run),
        (poker.Category.STRAIGHT, run, suited),
    ):
        if event in (all_of([held, Not(lacked)]), all_of([Not(lacked), held])):
            return InCategory(CategoryQuestion(category), scope.stages)
    return event


def some_related(node: Node, held: Bounds, scope: Scope) -> Event:
    """`At least 2 are of the same rank`, `exactly 3 of the 5 share a suit`."""
    if held.least > scope.size:
        raise Misfit
    # No two groups can each hold more than half of the cards.
    is_one_group = held.exact is not None and 2 * held.least > scope.size
    is_same = node.find("SAME", "SAME_AFTER", "MATCH") and not node.find("place")
    if not is_same or held.least < 2 or not (held.most is None or is_one_group):
        raise Unreadable(Reason.UNSUPPORTED, "some_related")
    return Within(Matches(Trait(node.word("TRAIT")), *held, scope.stages), 1, None)


def _run(node: Node, scope: Scope, attempt: Attempt) -> Event:
    """`Five consecutive cards of one suit.`"""
    length = node.part("size").number() if node.find("size") else scope.size
    if not length or not 2 <= length <= scope.size or node.word("TRAIT") not in (None, "suit"):
        raise Misfit
    if node.word("BOUND") not in (None, "least"):
        raise Misfit
    if attempt.ace is None:
        attempt.note("ace_either")
    one_suit = node.find("TRAIT") is not None
    return Within(LongestRun(attempt.ace or Ace.EITHER, one_suit, scope.stages), length, None)


def suited_ranks(node: Node, attempt: Attempt) -> list[CardSet]:
    """The cards of each rank in `10, J and Q of one suit` or `ten to ace of one suit`."""
    if listing := node.find("listing"):
        if listing.find("NUMBER", "ALL", "ellipsis"):
            raise Misfit
        return [read_kind(kind, attempt) for kind in listing.all("kind")]
    named = node.part("suited_ranks")
    ranks = named.children[-1]
    if ranks.name == "rank_run":
        ranks = ranks._replace(name="rank_list")
    cards = read_kind(Node("kind", (ranks,)), attempt)
    kinds = [of_ranks([rank]) for rank in Rank if of_ranks([rank]) <= cards]
    if named.number() not in (None, len(kinds)):
        raise Misfit
    return kinds


def _suited(node: Node, scope: Scope, attempt: Attempt) -> Event:
    """`A king and a queen of the same suit.`"""
    kinds = suited_ranks(node, attempt)
    are_ranks = all(len(kind) == len(Suit) and is_whole_ranks(kind) for kind in kinds)
    if not (are_ranks and are_disjoint(kinds) and 1 < len(kinds) == scope.size):
        raise Misfit
    if node.word("TRAIT") != "suit" or node.number() not in (None, scope.size):
        raise Misfit
    return all_of(
        [*(within(kind, SOME, scope) for kind in kinds), related(Trait.SUIT, True, scope)]
    )


def _royal_flush_in(node: Node, scope: Scope, attempt: Attempt) -> Event:
    """`A royal flush in spades` is five named cards."""
    if node.word("CATEGORY") != "royal_flush" or node.find("BOUND", "BOUND_AFTER"):
        raise Misfit
    cards = read_kind(Node("kind", (node.part("SUIT"),)), attempt)
    cards &= of_ranks(range(Rank.TEN, Rank.ACE + 1))
    return within(cards, Bounds(len(cards), len(cards)), scope)


def _relation(node: Node, scope: Scope) -> Event:
    trait = Trait(node.word("TRAIT"))
    if node.find("DIFFER"):
        return Not(related(trait, True, scope)) if scope.size > 2 else related(trait, False, scope)
    if (count := node.number()) is not None:
        return Within(Matches(trait, 1, None, scope.stages), count, count)
    return related(trait, node.find("SAME", "SAME_AFTER", "MATCH") is not None, scope)


def _coverage(node: Node, scope: Scope, sampling: Sampling) -> Event:
    if repeated := node.find("repeated"):
        matches = Matches(
            Trait(repeated.word("TRAIT")), *(read_bounds(repeated) or SOME), scope.stages
        )
        return Within(matches, *(read_bounds(node) or SOME))
    if (hand := node.find("whole_hand")) and hand.part("size").number() != scope.size:
        raise Misfit
    trait = Trait(node.word("TRAIT"))
    groups = len({trait.of(card) for card in sampling.cards if card not in JOKERS})
    present = Matches(trait, 1, None, scope.stages)
    if node.find("every_trait", "each"):
        if node.number() not in (None, groups):
            if node.find("each") or node.number() == 1:
                raise Misfit
            return Within(present, node.number(), node.number())
        each = node.find("each")
        held = SOME if each is None or each.children[0].name == "single" else read_bounds(each)
        if held is None or held.least == 0:
            raise Misfit
        if held.exact == 1 and scope.size == groups:
            held = SOME
        return Within(Matches(trait, held.least, held.most, scope.stages), groups, groups)
    bounds = read_bounds(node) or SOME
    if not node.find("MISSING", "absent"):
        return Within(present, bounds.least, bounds.most)
    if node.find("single") and not node.find("BOUND"):
        bounds = SOME
    least = None if bounds.most is None else groups - bounds.most
    return Within(present, least, groups - bounds.least)


def _sets(node: Node, scope: Scope, attempt: Attempt) -> Event:
    each = node.number("SET") or 0
    bounds = read_bounds(node)
    if kind_node := node.find("kind"):
        kind = read_kind(kind_node, attempt)
        if not kind_node.find("RANK", "PIP") or bounds not in (None, Bounds(1, 1)):
            raise Misfit
        if node.find("BOUND_AFTER") or (node.find("OF") and kind_node.find("PIP")):
            raise Misfit
        held = within(kind, Bounds(each, each), scope)
        # `a pair of aces` may or may not rule out a second pair.
        if scope.size - each < 2 or each == 4 or attempt.choose(node) == 0:
            return held
        repeats = Matches(Trait.RANK, 2, None, scope.stages)
        return all_of([held, Within(repeats, 1, 1)])
    if scope.size < 2:
        raise Misfit
    exact = Matches(Trait.RANK, each, each, scope.stages)
    or_longer = Matches(Trait.RANK, each, None, scope.stages)
    if node.find("BOUND_AFTER") and not node.find("NUMBER"):
        raise Misfit
    if bounds is None and (bound := node.word("BOUND")):  # `at least three of a kind`
        if bound not in ("least", "exactly"):
            raise Misfit
        bounds = bounded(bound, 1)
    if bounds is None or (bounds.exact == 1 and is_plain_number(node)):
        if each == 4 or scope.size == each:
            return Within(or_longer, 1, None)
        if attempt.choose(node) == 0:
            return Within(exact, 1, 1)
        return Within(or_longer, 1, None)
    if bounds.exact == 0:
        return Not(Within(or_longer, 1, None))
    if bounds.exact is None:
        return Within(or_longer, bounds.least, bounds.most)
    return Within(exact, bounds.least, bounds.most)
