"""How many cards a question draws, when only its events can say."""

from collections.abc import Sequence

from chiabai_bot.features.odds.reading.amounts import read_counts
from chiabai_bot.features.odds.reading.attempt import Attempt, Unreadable
from chiabai_bot.features.odds.reading.chart import Node
from chiabai_bot.features.odds.reading.kinds import are_disjoint
from chiabai_bot.features.odds.reading.outcome import Reason
from chiabai_bot.features.odds.reading.patterns import category_of, suited_ranks
from chiabai_bot.features.odds.reading.shapes import is_a_shape, shape_size
from chiabai_bot.features.odds.reading.tallies import BLACKJACK_SIZE
from chiabai_bot.features.odds.reading.terms import Term, is_plain_number, read_bounds, terms_of
from chiabai_bot.features.odds.reading.word_classes import GROUPS


def hand_size(node: Node) -> int | None:
    return node.number() or node.number("GAME_HAND")


def place_number(node: Node) -> int | str:
    """A number from 1, `next` or `last`."""
    inner = node.find("place") or node
    value = inner.part("ORDINAL", "NUMBER").value
    assert value is not None
    return value


def is_about_them_all(statement: Node) -> bool:
    """`2 cards are both red`, unlike `2 cards are red`, says that there are two."""
    subject = statement.find("counted")
    if subject is None or not is_plain_number(subject) or subject.number() == 1:
        return False
    first = terms_of(statement.part("items"))[0]
    return first.has("ALL", "BOTH") or first.core.name in ("relation", "total", "run", "category")


def named_size(events: Sequence[Node], attempt: Attempt) -> int | None:
    """The size that some word gives away: `both`, `the third card`, `full house`."""
    stated, least = [], []
    in_shapes: set[Node] = set()
    nodes = [node for event in events for node in event.walk()]
    counts_kinds = attempt.is_terse and any(node.name == "kind" for node in nodes)
    for node in nodes:
        match node.name:
            case "category" if counts_kinds and node.word("CATEGORY") == "three_faces":
                pass  # `3 tây và 1 át` is no hand of Liêng.
            case "all_of":
                stated.append(node.number() or 2)
            case "relation" | "run" if node.find("size") and node not in in_shapes:
                if not node.find("BOUND"):
                    stated.append(node.part("size").number() or 0)
            case "just_one":
                least.append(1)
            case "suited":
                stated.append(len(suited_ranks(node, attempt)))
            case "coverage" if (each := node.find("each")) and not each.find("BOUND", "range"):
                if not each.find("BOUND_AFTER"):  # `one card of each suit`
                    stated.append((each.number() or 1) * GROUPS[str(node.word("TRAIT"))])
            case "blackjack":
                stated.append(BLACKJACK_SIZE)
            case "one_each":
                least.append(len(node.all("kind")))
            case "suit_pattern":
                stated.append(sum(each.integer for each in node.children))
            case "statement" if is_about_them_all(node):
                stated.append(node.part("counted").number() or 0)
            case "place" | "at":
                place = place_number(node)
                least.append(place if isinstance(place, int) else 2)
            case "places" if node.number("ORDINAL") == 1:
                least.append(node.number() or 0)
            case "places" if node.word("ORDINAL") == "next":
                least.append(max(least, default=0) + (node.number() or 0))
            case "sets" if _may_stand_alone(node, attempt) and not attempt.choose("in a hand"):
                stated.append((node.number() or 1) * (node.number("SET") or 0))
            case "category" | "sets" if category := category_of(node, attempt.context):
                stated.append(category.size)
            case "items":
                terms = terms_of(node)
                if is_a_shape(terms):
                    in_shapes |= {term.core for term in terms}
                    stated.append(shape_size(terms))
                if terms[0].has("BOTH") and len(terms) == 1 and attempt.inflects:
                    stated.append(2)
                if terms[0].has("BOTH") and terms[0].core.number():
                    stated.append(terms[0].core.number() or 0)
                if any(term.joiner == "THEN" for term in terms):
                    least.append(sum(step_size(term) for term in terms if term.joiner != "OR"))
            case "event" if node.find("THEN"):
                least.append(len(node.all("statement")))
    # `The second card and the bottom card` are two.
    places = {place_number(node) for node in nodes if node.name == "place"}
    names_others = places - {"last", 1} or any(node.name == "places" for node in nodes)
    if "last" in places and names_others and not stated:
        return max(least) + 1
    return max(stated + least, default=None)


def _may_stand_alone(sets: Node, attempt: Attempt) -> bool:
    """With no word of a hand, `the ways to choose a pair` may be of just two cards."""
    names_a_hand = attempt.cues.says("POKER", "GAME_HAND", "HAND_NOUN", "HANDS")
    return attempt.counts_ways and not names_a_hand and not sets.find("BOUND", "BOUND_AFTER", "NO")


def held_size(premise: Node) -> int | None:
    """`You hold 2 hearts and a club` tells of three cards."""
    items = premise.children[0].find("items")
    if items is None or premise.children[1:]:
        return None
    terms = terms_of(items)
    for term in terms:
        is_counted = term.core.name == "cards" or _is_bare_number(term)
        if not (term.kind and is_counted) or term.is_negated or term.joiner == "OR":
            return None
    return sum(map(step_size, terms))


def step_size(term: Term) -> int:
    """How many cards one step of `a king and then two queens` takes."""
    bounds = read_bounds(term.core) if term.core.name == "count_of" else None
    return (bounds.exact or 1) if bounds else 1


def drawn_size(event: Node, attempt: Attempt) -> int | None:
    """One card for kinds alone, or as many as a verb of drawing takes."""
    sizes = [_statement_size(statement, attempt) for statement in event.all("statement")]
    known = [size for size in sizes if size]
    if len(known) < len(sizes) or not known:
        return None
    is_split = len(known) > 1 and event.find("AND", "COMMA") and not event.children[0].find("it")
    return None if is_split else max(known)


def _statement_size(statement: Node, attempt: Attempt) -> int | None:
    if statement.find("denied", "echoed"):
        return None
    terms = terms_of(statement.part("items"))
    if all(term.core.name == "name" for term in terms):
        sizes = [drawn_size(e, attempt) for term in terms for e in term.core.all("event")]
        return max((size or 0 for size in sizes), default=1) or None
    if not all(term.kind for term in terms):
        return None
    counts = read_counts(terms, None, attempt)
    if subject := statement.find("counted"):
        return None if attempt.is_terse or not is_plain_number(subject) else subject.number()
    has_number = any(count.bounds for count in counts)
    is_one_card = terms[0].has("IS") and is_plain_number(terms[0].core) and step_size(terms[0]) == 1
    if statement.find("it") and (not has_number or (is_one_card and not terms[1:])):
        return 1
    if len(statement.children) > 1:
        return None
    is_drawn = any(term.is_drawn for term in terms)
    is_listed = any(term.joiner in ("AND", "COMMA") for term in terms) and not any(
        term.joiner in ("OR", "NOR") for term in terms
    )
    if has_number:
        is_exact = all(count.bounds is None or _is_bare_number(count.term) for count in counts)
        if not (is_drawn and is_exact) or any(t.is_negated or t.has("ALL") for t in terms):
            return None
        # Only a verb before them all makes the counts the whole draw.
        if attempt.is_terse and not terms[0].is_drawn:
            return None
        steps = [step_size(term) for term in terms]
        if any(t.joiner == "OR" for t in terms) and any(t.joiner == "AND" for t in terms):
            return None
        # `2 hearts or 3 spades` are draws of two sizes.
        if attempt.counts_ways and terms[-1].joiner == "OR" and len(set(steps)) > 1:
            raise Unreadable(Reason.MISSING, "no_size")
        is_listed |= terms[-1].joiner == "BUT" and are_disjoint([count.kind for count in counts])
        return sum(steps) if is_listed else max(steps)
    if any(term.has("ALL") or _says_none(term, attempt) for term in terms):
        return None
    if not is_listed:
        after_but = [term for term in terms if term.joiner == "BUT"]
        holds_both = any(term.has("HAS") for term in after_but)
        # `có bích nhưng không tép` would say nothing more of one card.
        if after_but and terms[0].has("HAS"):
            holds_both |= are_disjoint([count.kind for count in counts])
        return None if holds_both and attempt.is_terse else 1
    if attempt.is_terse and not is_drawn:
        return None
    if any(term.is_negated for term in terms):
        return 1
    if are_disjoint(list({count.kind for count in counts})):
        return len(terms)
    return len(terms) if terms[-1].has_article and attempt.choose("one card or two") else 1


def _is_bare_number(term: Term) -> bool:
    is_bounded = term.core.find("BOUND", "BOUND_AFTER") is not None or term.core.number() == 0
    return term.core.find("NUMBER", "REPEATS") is not None and not is_bounded


def _says_none(term: Term, attempt: Attempt) -> bool:
    """`không có cơ` is a count of none, and `không phải cơ` is about one card."""
    is_of_one = term.has("IS", "NEITHER") or term.is_drawn or term.joiner in ("BUT", "NOR")
    if attempt.is_terse and term.core.find("at_all"):
        return True
    return term.is_negated and not is_of_one and (term.has("HAS") or not attempt.inflects)


def assumed_size(events: Sequence[Node], names_deck: bool, attempt: Attempt) -> int:
    """Five for a terse count. With a deck named, it may be just the cards that it asks for."""
    size = attempt.context.assumed_size
    counts = [n for e in events[:1] for n in e.walk() if n.name in ("count_of", "counted")]
    needed = [bounds.least for node in counts if (bounds := read_bounds(node))]
    if names_deck and 0 < sum(needed) < size:
        return size if attempt.choose("size") else sum(needed)
    # The 13 of `13 lá không bích` is likelier the size of the draw.
    of_cards = (n for n in counts if n.name == "counted" or (n.find("kind") or n).find("CARD"))
    is_too_many = any(is_plain_number(n) and (n.number() or 0) > size for n in of_cards)
    if is_too_many or not attempt.is_terse:
        raise Unreadable(Reason.MISSING, "no_size")
    attempt.note("assumed_size", count=size)
    return size
