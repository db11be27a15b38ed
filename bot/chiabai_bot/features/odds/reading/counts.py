"""Counts of kinds: what `no aces or kings` and `both are red` say about some cards."""

from collections.abc import Sequence
from dataclasses import replace

from chiabai_bot.features.odds.reading.amounts import read_counts, with_repeats_added
from chiabai_bot.features.odds.reading.attempt import Attempt, Misfit, Unreadable
from chiabai_bot.features.odds.reading.kinds import (
    EVERY_CARD,
    are_disjoint,
    opens_with_a_trait,
    union,
)
from chiabai_bot.features.odds.reading.numberless import also_denied
from chiabai_bot.features.odds.reading.outcome import Reason
from chiabai_bot.features.odds.reading.ranks import is_whole_ranks
from chiabai_bot.features.odds.reading.terms import (
    NONE,
    SOME,
    Bounds,
    Count,
    Scope,
    Term,
    all_of,
    any_of,
    is_plain_number,
    join,
    read_bounds,
    spelt_out,
)
from chiabai_engine.odds.algebra import AllOf, AnyOf, CardSet, CountOf, Event, Not, Within

_NEGATIONS = ("NOT", "NEITHER", "NOR")


def within(kind: CardSet, bounds: Bounds, scope: Scope) -> Within:
    return Within(CountOf(kind, scope.stages), bounds.least, bounds.most)


def as_one_kind(terms: Sequence[Term], attempt: Attempt) -> CardSet:
    """What is said of a single card, as the set of the cards of which it is true."""
    if any(term.core.name != "cards" or term.at or term.joiner == "THEN" for term in terms):
        raise Misfit
    event = counts_event(terms, Scope(None, 1), attempt)
    return cards_where(event)


def cards_where(event: Event) -> CardSet:
    if isinstance(event, Not):
        return EVERY_CARD - cards_where(event.event)
    if isinstance(event, Within) and isinstance(event.quantity, CountOf):
        if (event.least or 0) > 1 or (not event.least and event.most != 0):
            raise Misfit
        return event.quantity.kind if event.least else EVERY_CARD - event.quantity.kind
    if not isinstance(event, AllOf | AnyOf):
        raise Misfit
    kinds = [cards_where(each) for each in event.events]
    return EVERY_CARD.intersection(*kinds) if isinstance(event, AllOf) else union(kinds)


def counts_event(terms: Sequence[Term], scope: Scope, attempt: Attempt) -> Event:
    events, joiners = counts_events(terms, scope, attempt)
    return join(events, joiners, attempt)


def counts_events(
    terms: Sequence[Term], scope: Scope, attempt: Attempt
) -> tuple[list[Event], list[str]]:
    """An event for each head with the bare kinds that follow it, and the word before each."""
    # `another king` is a card of a later draw.
    if any(term.core.find("FURTHER") for term in terms) and not (
        scope.size == 1 and any(scope.stages or ())
    ):
        raise Misfit
    if "besides" in terms[0].adverbs and not any(scope.stages or ()):
        raise Misfit
    if scope.size == 1:
        _check_is_of_one_card(terms, attempt)
    counts = read_counts(terms, scope.size, attempt)
    if scope.size > 1 and not scope.is_each:
        counts = with_repeats_added(counts)
    # `two kings` cannot be about the second card alone.
    if scope.stages and scope.size == 1 and any(c.bounds and c.bounds.least > 1 for c in counts):
        raise Misfit
    joiners = _joiners(counts, scope, attempt)
    runs: list[list[Count]] = []
    for count, joiner in zip(counts, joiners, strict=True):
        count = replace(count, term=replace(count.term, joiner=joiner))
        if runs and _leans_on(runs[-1][0], count, scope, attempt):
            runs[-1].append(count)
        else:
            runs.append([count])
    runs = [_with_numberless(run, scope, attempt) for run in runs]
    return [_run(run, scope, attempt) for run in runs], [run[0].term.joiner for run in runs]


def _check_is_of_one_card(terms: Sequence[Term], attempt: Attempt) -> None:
    first = terms[0]
    if attempt.inflects and first.verbs == ("BOTH", "IS"):
        raise Misfit
    if attempt.is_terse:
        return
    # `2 hoặc 3 cơ` are ranks.
    if first.core.find("range") and (read_bounds(first.core) or SOME).least > 1:
        raise Misfit
    # The reach of `không phải vừa… vừa…`, `chỉ… hoặc chỉ…` and `chất khác cơ và rô` is lost.
    if first.verbs[:2] == ("NOT", "BOTH") and terms[1:] and terms[1].joiner == "BUT":
        raise Misfit
    if terms[1:] and all(term.has("ALL") for term in terms) and attempt.cues.says("ONLY"):
        raise Misfit
    is_other = first.kind and first.kind.children[-1].name == "non" and not attempt.inflects
    if is_other and any(t.kind and t.kind.children[0].name == "SUIT" for t in terms[1:2]):
        raise Misfit


def _with_numberless(run: list[Count], scope: Scope, attempt: Attempt) -> list[Count]:
    """`The number is not even` may rule out a king too, unlike `no even card is drawn`."""
    head = run[0]
    is_of_each_card = scope.size == 1 or _says_all(head.term, scope)
    if not (head.term.is_negated and is_of_each_card) or head.bounds or head.term.is_drawn:
        return run
    denied = union(also_denied(count.term.kind, attempt) for count in run if count.term.kind)
    return [replace(head, kind=head.kind | denied), *run[1:]]


def _joiners(counts: Sequence[Count], scope: Scope, attempt: Attempt) -> list[str]:
    """No one card is `J, Q, K` or `J and Q`, so there the list may be of alternatives."""
    joiners = _with_denials_apart(counts)
    excludes = scope.size == 1 and are_disjoint([count.kind for count in counts])
    if not (excludes and len(counts) > 1) or _each_holds(counts, attempt):
        return _with_choices_kept_whole(spelt_out(joiners), counts)
    is_plain = not any(map(_is_denied, counts)) and not any(c.term.verbs for c in counts[1:])
    if is_plain and "AND" in joiners and "OR" not in joiners and attempt.choose("and as or"):
        return ["OR" if joiner == "AND" else joiner for joiner in spelt_out(joiners)]
    return spelt_out(joiners, lone_comma="OR")


def _is_denied(count: Count) -> bool:
    return count.term.is_negated or count.bounds == NONE


def _with_denials_apart(counts: Sequence[Count]) -> list[str]:
    """The `or` of `not a king, not a queen or red` is inside the second denial."""
    terms = [count.term for count in counts]
    joiners = [term.joiner for term in terms]
    for place in range(1, len(terms) - 1):
        before, term, after = terms[place - 1 : place + 2]
        are_denials = before.is_negated and term.is_negated and not after.verbs
        if are_denials and (term.joiner, after.joiner) == ("COMMA", "OR"):
            joiners[place] = "AND"
    return joiners


def _each_holds(counts: Sequence[Count], attempt: Attempt) -> bool:
    """`không phải át, không phải K` denies both, and `2 aces, 3 kings` counts both."""
    if all(map(_is_denied, counts)):
        return True
    if not attempt.is_short:
        return False
    later = [count.term for count in counts[1:]]
    counted = counts[1:] if counts[0].bounds == NONE else counts
    if any(c.bounds or c.term.has("ALL") for c in counted) or any(t.has("HAS") for t in later):
        return True
    # `No spades, a heart` starts afresh, where `no spades, hearts` goes on denying.
    starts_afresh = any(term.verbs or term.core.find("ARTICLE", "THE") for term in later)
    return starts_afresh and any(map(_is_denied, counts))


def _with_choices_kept_whole(joiners: list[str], counts: Sequence[Count]) -> list[str]:
    """The `and` of `a 9 or jack and is red` or `an ace and either a ten or a king` binds last."""
    ands = [count.term for count, word in zip(counts, joiners, strict=True) if word == "AND"]
    ors = [count.term for count, word in zip(counts, joiners, strict=True) if word == "OR"]
    if not ors or any(term.verbs or term.core.name != "cards" for term in ors):
        return joiners
    if counts[0].term.opens_a_choice or not all(t.verbs or t.opens_a_choice for t in ands):
        return joiners
    return ["BUT" if word == "AND" else word for word in joiners]


def _says_all(term: Term, scope: Scope) -> bool:
    if term.core.name != "cards" or scope.size == 1:
        return False
    return term.has("ALL", "BOTH") or scope.is_each


def _leans_on(head: Count, count: Count, scope: Scope, attempt: Attempt) -> bool:
    """Whether the head's `no`, `all` or number may reach this kind too."""
    term = count.term
    # `cả át cơ lẫn K cơ đều được chọn`
    has_own_verb = term.verbs and not (term.verbs == ("drawn",) and head.term.has("BOTH"))
    if term.core.name != "cards" or has_own_verb or term.joiner == "BUT":
        return False
    # The last card of `all red and an ace` or `toàn bích, át bích` is one of those.
    is_one_card = term.has_article or len(count.kind) == 1
    if attempt.is_terse and head.term.has("ALL") and is_one_card and not scope.is_each:
        return False
    if head.term.is_negated or _says_all(head.term, scope):
        return not (term.has_article and head.bounds)
    if head.bounds == NONE and term.joiner == "OR" and attempt.cues.says("WITHOUT_A"):
        return True  # `without a king or a queen`
    if head.term.core.name == "cards" or term.has_article:
        return False
    return head.bounds == NONE or (scope.size > 1 and len(count.kind) > 1 and head.bounds != SOME)


def _run(run: Sequence[Count], scope: Scope, attempt: Attempt) -> Event:
    head = run[0]
    words = {count.term.joiner for count in run[1:]}
    if len(words) > 1:
        raise Unreadable(Reason.UNSUPPORTED, "and_with_or")
    is_or = words <= {"OR", "NOR"}
    if "NOR" in words and not (head.term.is_negated or head.bounds == NONE):
        raise Misfit
    if _says_all(head.term, scope):
        return _all(run, is_or, scope, attempt)
    kinds = [count.kind for count in run]
    joined = any_of if is_or else all_of
    alone = [within(kind, SOME, scope) for kind in kinds[1:]]
    if head.bounds == NONE and head.term.is_negated:
        raise Misfit
    if head.bounds == NONE or (head.term.is_negated and head.bounds is None):
        nones = [within(kind, NONE, scope) for kind in kinds]
        can_be_both = scope.size > 1 or not are_disjoint(kinds)
        ways = 3 if head.term.is_negated and can_be_both else 2
        # `không có J, Q, K` is none of them. With two, `và` may mean not both.
        is_neither = head.term.verbs in (("NOT", "HAS"), ("NOT", "DRAW")) and len(run) > 2
        way = 0 if is_or or is_neither else attempt.choose(("negation", head.term), ways)
        if way == 2:
            return Not(all_of([within(kind, SOME, scope) for kind in kinds]))
        return all_of(nones if way == 0 else [nones[0], *alone])

    bounds = head.bounds or SOME
    says_is = head.term.verbs == ("IS",) and not scope.subject
    if says_is and head.term.joiner and scope.size > 1:
        raise Misfit
    is_of_cards = says_is and not attempt.is_terse
    is_of_cards |= opens_with_a_trait(head.term.kind) and not attempt.is_short
    may_be_each = scope.size > 1 and head.bounds is None and is_of_cards
    # `In how many of these … are face cards?`
    is_each = says_is and attempt.counts_ways and attempt.inflects and not head.term.has_article
    if may_be_each and (is_each or not attempt.choose(("each or some", head.term))):
        bounds = Bounds(scope.size, scope.size)
    way = attempt.choose(("carry", head.term), 3 if is_or else 2) + (not is_or) if run[1:] else 0
    if way == 0:
        event: Event = within(union(kinds), bounds, scope)
    elif way == 1:
        event = joined([within(kind, bounds, scope) for kind in kinds])
    else:
        event = joined([within(head.kind, bounds, scope), *alone])
    if not head.term.is_negated:
        return event
    # `không có 1 lá át` is none, as often as it is not exactly one.
    if bounds.exact == 1 and is_plain_number(head.term.core) and not attempt.choose("not one"):
        return within(union(kinds), NONE, scope)
    return Not(event)


def _all(run: Sequence[Count], is_or: bool, scope: Scope, attempt: Attempt) -> Event:
    term, kinds = run[0].term, [count.kind for count in run]
    every = Bounds(scope.size, scope.size)
    one_of_each = all_of([within(kind, SOME, scope) for kind in kinds])
    if run[1:] and not is_or and not term.has("ALL"):
        is_both_and = term.has("BOTH") and not scope.is_each
        if is_both_and or are_disjoint(kinds) or all(c.term.has_article for c in run):
            if term.is_negated:
                raise Misfit
            return one_of_each
    # `chỉ có át cơ`, of several cards, means no other ace.
    may_be_only = attempt.cues.says("ONLY") or not attempt.is_short
    if len(union(kinds)) == 1 and may_be_only and not scope.is_each and not term.has("BOTH"):
        raise Misfit
    if term.has("BOTH") and attempt.inflects and scope.size != 2:
        raise Misfit
    if term.is_negated:
        # `not all are red`, unlike `all are not red`.
        words = (term.joiner, *term.verbs)
        order = [word for word in words if word in (*_NEGATIONS, "ALL", "BOTH")]
        if order[0] in _NEGATIONS and order[1:]:
            if run[1:]:
                raise Misfit
            return Not(within(kinds[0], every, scope))
        is_sure = term.has("ALL", "BOTH", "NEITHER") or term.joiner == "NOR"
        # `the first two are not aces`, unlike `both are not aces`.
        is_sure |= scope.subject in ("place", "they") or not (attempt.inflects or attempt.is_terse)
        if not is_sure and attempt.choose("not all"):
            return Not(within(union(kinds), every, scope))
        return within(union(kinds), NONE, scope)
    if not is_or and not are_disjoint(kinds):
        return within(EVERY_CARD.intersection(*kinds), every, scope)
    # `all are J, Q or K` lets each card be any of them.
    is_one_kind = len(run) > 2 and all(map(is_whole_ranks, kinds))
    is_one_kind |= scope.subject == "each"
    if is_or and run[1:] and not is_one_kind and attempt.choose(("all of either", term)):
        return any_of([within(kind, every, scope) for kind in kinds])
    return within(union(kinds), every, scope)
