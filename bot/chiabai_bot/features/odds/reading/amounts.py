"""Amounts: the kind and the number that each term gives, as in `at least 2 red kings`."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from chiabai_bot.features.odds.reading.attempt import Attempt, Misfit, Unreadable
from chiabai_bot.features.odds.reading.chart import Node
from chiabai_bot.features.odds.reading.kinds import (
    excepted,
    opens_with_a_trait,
    read_gloss_of_list,
    read_kind,
    share_suit,
    starts_like_a_count,
    union,
)
from chiabai_bot.features.odds.reading.ranks import of_ranks
from chiabai_bot.features.odds.reading.said_once import (
    share_bound,
    share_qualifier,
    with_shared_rank,
)
from chiabai_bot.features.odds.reading.terms import (
    NONE,
    SOME,
    Bounds,
    Count,
    Term,
    is_plain_number,
    read_bounds,
)
from chiabai_engine.cards import Rank


def read_counts(terms: Sequence[Term], size: int | None, attempt: Attempt) -> list[Count]:
    """Terms that all name kinds. `size` is None while the draw's size is being worked out."""
    if glossed := _with_last_gloss(terms, size, attempt):
        return glossed
    counts = [_count(term, size, attempt) for term in terms]
    if size is not None:
        counts = [_count_or_card(count, counts, size, attempt) for count in counts]
    nodes = [term.kind for term in terms if term.kind]
    _check_exceptions(counts, size, attempt)
    _check_counts_no_traits(counts, attempt)
    counts = share_qualifier(counts, attempt)
    if size != 1:
        counts = _apart_from_earlier(counts, attempt)
    if attempt.inflects or not attempt.is_terse:
        counts = with_shared_rank(counts, attempt)
    if not attempt.is_terse:
        counts = share_bound(counts, attempt)
    if any(count.bounds and count.bounds.exact != 1 for count in counts):
        return counts
    if any(term.verbs for term in terms[1:]) or any(term.core.find("BOUND") for term in terms):
        return counts
    later = terms[1:]
    # In a few words, each count of `một K và một Q đen` has its own kind.
    is_apart = any(count.bounds for count in counts[1:]) or nodes[0].find("RANKS")
    if attempt.is_short and any(count.bounds for count in counts) and is_apart:
        return counts
    if later and later[-1].core.find("THE") and terms[0].core.find("ARTICLE"):
        return counts
    # The second article of `a red king or a queen` closes the adjective.
    if attempt.inflects and nodes[0].find("COLOUR", "SUIT") and all(t.has_article for t in later):
        return counts
    is_sure = not any(
        term.has_article or node.children[0].name == "CARD" or term.core.name == "count_of"
        for term, node in zip(later, nodes[1:], strict=True)
    ) or all(term.core.find("THE") for term in terms)
    # In `lá át và K cơ` the ace may be any.
    is_sure &= attempt.inflects or attempt.is_terse or [t.joiner for t in later] != ["AND"]
    kinds = share_suit(nodes, [count.kind for count in counts], is_sure, attempt)
    return [replace(count, kind=kind) for count, kind in zip(counts, kinds, strict=True)]


def with_repeats_added(counts: Sequence[Count]) -> list[Count]:
    """`a king and a king` are two kings, and `1 red, 1 black, 1 red` has two red cards."""
    if any(count.term.joiner not in ("", "AND", "COMMA") for count in counts):
        return list(counts)
    added: list[Count] = []
    for count in counts:
        form = count.kind, count.term.core.name
        alike = (at for at, each in enumerate(added) if (each.kind, each.term.core.name) == form)
        place = next(alike, None)
        # With a verb of its own, it may only say the same again.
        if place is None or count.term.verbs or not all(map(_is_plain, (added[place], count))):
            added.append(count)
            continue
        one, other = added[place].bounds or SOME, count.bounds or SOME
        most = None if one.most is None or other.most is None else one.most + other.most
        added[place] = replace(added[place], bounds=Bounds(one.least + other.least, most))
    return added


def _is_plain(count: Count) -> bool:
    term = count.term
    is_one = term.core.name == "cards" or (is_plain_number(term.core) and term.core.number() == 1)
    return is_one and not (term.is_negated or term.has("ALL", "BOTH", "IS") or term.adverbs)


def _check_exceptions(counts: Sequence[Count], size: int | None, attempt: Attempt) -> None:
    """The queens of `other than kings and queens` are no term of their own."""
    for before, count in pairwise(counts):
        term = count.term
        assert before.term.kind
        assert term.kind
        if term.joiner not in ("AND", "COMMA") or term.verbs or count.bounds:
            continue
        left_out = excepted(before.term.kind, attempt)
        is_bare = not (term.has_article or term.kind.find("CARD"))
        if left_out and not left_out & count.kind and (size == 1 or is_bare):
            raise Misfit


def _check_counts_no_traits(counts: Sequence[Count], attempt: Attempt) -> None:
    """`2 chất cơ, rô` counts suits. Only alone and in a few words is `2 chất cơ` two hearts."""
    for count, following in zip(counts, (*counts[1:], None), strict=True):
        kind = count.term.kind
        if count.bounds and kind and opens_with_a_trait(kind) and not kind.find("CARD"):
            goes_on = following and not (following.bounds or following.term.verbs)
            if goes_on or not attempt.is_short:
                raise Misfit


def _apart_from_earlier(counts: Sequence[Count], attempt: Attempt) -> list[Count]:
    """In `át cơ và 1 lá át nữa` the ace of hearts is not counted again. Without `nữa` it may be."""
    apart = list(counts)
    for place, count in enumerate(counts):
        term = count.term
        is_besides = "besides" in term.adverbs
        may_be = term.joiner == "AND" and is_plain_number(term.core) and not attempt.is_terse
        for before in (each for each in counts[:place] if each.kind & count.kind):
            if len(before.kind) > 1 or before.kind == count.kind or before.term.is_negated:
                if is_besides:
                    raise Misfit
            elif is_besides or (may_be and attempt.choose(("besides", term))):
                apart[place] = replace(count, kind=apart[place].kind - before.kind)
    return apart


def _with_last_gloss(
    terms: Sequence[Term], size: int | None, attempt: Attempt
) -> list[Count] | None:
    """The counts, if a bracket at the end can be about the whole of a list of alternatives."""
    last = terms[-1].kind
    is_a_choice = all(t.core.name == "cards" and t.joiner in ("OR", "COMMA") for t in terms[1:])
    if not (terms[1:] and is_a_choice and last and last.children[-1].name == "gloss"):
        return None
    *words, gloss = last.children
    # The bracket of `a heart or a face card (J, Q, K)` defines the last word alone.
    if any(word.name in ("RANKS", "compared") for word in words) and not gloss.find("tally"):
        return None
    if not words or any(term.is_negated for term in terms[1:]):
        return None
    core = Node("cards", (*terms[-1].core.children[:-1], Node("kind", tuple(words))))
    counts = read_counts([*terms[:-1], replace(terms[-1], core=core)], size, attempt)
    try:
        cards = read_gloss_of_list(gloss, union(count.kind for count in counts), attempt)
    except (Misfit, Unreadable):
        return None
    return [replace(count, kind=count.kind & cards) for count in counts]


def _count(term: Term, size: int | None, attempt: Attempt) -> Count:
    node, core = term.kind, term.core
    assert node is not None
    bounds = read_bounds(core) if core.name == "count_of" else None
    first, last = node.children[0], node.children[-1]
    if starts_like_a_count(node) and not (term.has_article or bounds or core.find("at_all")):
        raise Misfit
    # In a hand, `a jack, queen and king` and `các lá J, Q, K` are not one card of any of them.
    ranks = node.find("rank_list")
    is_listed = ranks and not ranks.find("OR", "SLASH") and (ranks.find("AND") or bounds is None)
    if is_listed and size != 1 and not core.find("at_all"):
        raise Misfit
    # `at least 2` is a rank only in `it is at least 2`.
    is_a_bound = first.name == "compared" and first.find("BOUND")
    goes_on = term.joiner in ("AND", "BUT") and not node.find("TRAIT_LABEL")
    # `nhỏ hơn 3 hoặc lớn hơn 10`, of one card
    is_bare = first.word("BOUND") in ("above", "below") and not node.children[1:]
    goes_on |= is_bare and term.joiner == "OR" and size == 1
    # `hai lá đều nhỏ hơn 5`
    goes_on |= is_bare and term.has("ALL")
    if is_a_bound and (bounds or not term.has("IS") or (size or 1) > 1) and not goes_on:
        raise Misfit
    # `3 aces are not drawn` and `có lá át không được rút` count those that stay in the deck.
    if term.verbs[-2:] == ("NOT", "drawn") and (term.has("HAS") or _counts_some(core, size)):
        raise Misfit
    # `từ 1 đến 3 chất cơ` counts hearts.
    is_a_range = attempt.is_short and size != 1 and node.find("TRAIT_LABEL")
    if first.name == "span" and (bounds or is_a_range):
        raise Misfit
    if first.name == "PIP" and node.find("suit_list") and not attempt.inflects:  # `2 chất cơ và rô`
        raise Misfit
    # `2 át trở lên` is two aces or more.
    if bounds and last.name == "compared":
        is_rank_up = last.find("BOUND_AFTER") and not (term.is_drawn and bounds.exact == 1)
        if is_rank_up and (
            attempt.is_short or not attempt.inflects or last.number("RANK") == Rank.ACE
        ):
            raise Misfit
        if last.word("BOUND") in ("least", "most", "exactly") and len(node.children) == 2:
            raise Misfit
    # The second kind of `không có lá J nào và lá K nào`.
    if core.find("at_all") and not term.is_negated:
        if term.verbs or term.joiner not in ("AND", "COMMA"):
            raise Misfit
        bounds = NONE
    return Count(term, read_kind(node, attempt), bounds)


def _counts_some(core: Node, size: int | None) -> bool:
    return core.name == "count_of" and not (size == 1 == core.number() and is_plain_number(core))


def _count_or_card(count: Count, counts: Sequence[Count], size: int, attempt: Attempt) -> Count:
    """`2 cơ` is two hearts or the two of hearts."""
    core, node = count.term.core, count.term.kind
    number = core.number()
    if node is None or number is None or not 2 <= number <= 10:
        return count
    if [child.name for child in core.children] != ["NUMBER", "kind"] or count.term.has("ALL"):
        return count
    names = [child.name for child in node.children if child.name != "TRAIT_LABEL"]
    if names not in (["SUIT"], ["COLOUR"]) or opens_with_a_trait(node):
        return count
    is_plural = attempt.inflects and not attempt.is_terse
    if size == 1:
        is_card = not (is_plural and attempt.choose("count or card"))
    elif attempt.is_short and count.term.is_negated and not attempt.inflects:  # `ko 10 rô`
        is_card = True
    elif (
        names == ["COLOUR"]
        or is_plural
        or sum(each.bounds.least for each in counts if each.bounds) == size
    ):
        is_card = False
    else:
        is_card = bool(attempt.choose("count or card"))
    return Count(count.term, count.kind & of_ranks([number]), SOME) if is_card else count
