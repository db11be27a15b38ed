"""Questions: one reading of one question, from the trees of its sentences."""

from collections.abc import Sequence
from dataclasses import replace

from chiabai_bot.features.odds.reading.attempt import Attempt, Misfit, Unreadable
from chiabai_bot.features.odds.reading.chart import Node
from chiabai_bot.features.odds.reading.clauses import Question, flattened
from chiabai_bot.features.odds.reading.events import Events
from chiabai_bot.features.odds.reading.experiment import read_experiment
from chiabai_bot.features.odds.reading.lists import check_asked_is_one_event
from chiabai_bot.features.odds.reading.losses import (
    check_which_lost,
    with_loss_as_draw,
    with_lost_subjects,
)
from chiabai_bot.features.odds.reading.normal_form import normal_form
from chiabai_bot.features.odds.reading.outcome import Asked, Figure, Part, Reason
from chiabai_bot.features.odds.reading.removals import check_any_would_do, kept_or_removed
from chiabai_bot.features.odds.reading.statements import check_premises, in_full
from chiabai_bot.features.odds.reading.terms import all_of, any_of
from chiabai_bot.features.odds.reading.values import in_thousands, worth_of_ranks
from chiabai_bot.framework.refusals import quoted
from chiabai_engine.odds.algebra import (
    CERTAIN,
    Ace,
    Ask,
    Chance,
    CountOf,
    Distribution,
    Event,
    Independence,
    Not,
    Problem,
    Quantity,
    WaitFor,
    Ways,
    Within,
)
from chiabai_engine.odds.validation import terms_of, walk

_QUANTITIES = ("number_of", "sum_of", "score", "wait", "trait_count", "set_count")
_MAKES_EXACT = ("BOUND", "BOUND_AFTER", "ALL", "BOTH", "ONLY", "name")
_MOST_PLACES = 12


def read_question(question: Question, attempt: Attempt) -> Part:
    clauses = with_lost_subjects(list(flattened(question.clauses)))
    check_which_lost([question.node, *clauses])
    node, clauses = with_loss_as_draw(question.node, clauses)
    clauses = [kept_or_removed(clause, clauses, attempt) for clause in clauses]
    if Node("aside_in_thousands") in clauses:
        # The bound of `P(X > 5000)` could be in either unit.
        if node.name != "distribution" or any(c.name in ("told", "known") for c in clauses):
            raise Misfit
        clauses = [in_thousands(clause) for clause in clauses]
    attempt.is_terse, attempt.is_short = question.is_terse, question.is_short
    attempt.counts_ways = node.name == "ways"
    if any(clause.name == "unclear_draw" for clause in clauses):
        raise Unreadable(Reason.UNSUPPORTED, "which_draw")
    attempt.set_aside([str(clause.value) for clause in clauses if clause.name == "aside_remark"])
    for claim in (clause for clause in clauses if clause.name == "aside_claim"):
        attempt.note("claim", typed=quoted(str(claim.value)))
    aces = {clause.word("ACE") for clause in clauses if clause.name == "aside_ace"}
    if len(aces) > 1:
        raise Misfit
    attempt.ace = Ace(aces.pop()) if aces else None

    definitions = _definitions(clauses)
    premises = [clause.part("event") for clause in clauses if clause.name in ("told", "known")]
    bets = [clause for clause in clauses if clause.name == "bet"]
    asked = _subjects_of(node, question.earlier, definitions, bets)
    uses_names = any(part.name == "name" for each in (*asked, *premises) for part in each.walk())
    hinting = [*asked, *(definitions.values() if uses_names else ())]
    check_premises(clauses)
    _settle_values(clauses, hinting + premises, attempt)
    experiment = read_experiment(clauses, hinting, premises, attempt)
    if not question.is_terse:
        check_asked_is_one_event(asked, experiment.whole.size, attempt)
    events = Events(experiment, clauses, definitions, attempt)
    known = [events.premise(in_full(premise, asked)) for premise in premises]
    given = all_of(known) if known else CERTAIN

    ask: Ask
    match node.name:
        case "chance":
            event = _added([events.event(each) for each in asked])
            if _is_a_lower_bound(given, event, premises) and not question.is_terse:
                assert isinstance(given, Within)
                given = replace(given, most=None)
            is_opposite = node.find("LOSES_THE_GAME") and not bets[0].find("LOSES_THE_GAME")
            ask = Chance(Not(event) if is_opposite else event, given)
        case "ways":
            demands = [*known, *map(events.event, asked)]
            ask = Ways(all_of(demands) if demands else CERTAIN)
        case "independence" if node.find("EXCLUSIVE_EVENTS"):
            ask = Chance(all_of([events.event(each) for each in asked]), given)
        case "independence":
            if known:
                raise Unreadable(Reason.UNSUPPORTED, "independent_given")
            ask = Independence(*map(events.event, asked))
        case _:
            ask = Distribution(events.quantities.quantity(asked[0]), given)
    is_a_wait = any(isinstance(term, WaitFor) for term in walk(*terms_of(ask)))
    if not experiment.draws and not is_a_wait:
        raise Unreadable(Reason.UNSUPPORTED, "wait_in_a_draw")
    check_any_would_do(Problem(experiment.sampling, ask), attempt.partly_removed)
    if restated := node.find("restated"):
        _check_is_the_same(restated, Problem(experiment.sampling, ask), events)
    return Part(
        label=question.label,
        problem=Problem(experiment.sampling, ask),
        asked=_asked(node, clauses),
        notes=tuple(attempt.notes.values()),
        names=_names(asked, definitions, events),
        size_is_assumed="assumed_size" in attempt.notes,
    )


def _subjects_of(
    node: Node, earlier: Node | None, definitions: dict[str, Node], bets: Sequence[Node]
) -> list[Node]:
    """The events or the quantity that are asked about, which may have been told before."""
    if node.find("same_event") and earlier and (events := earlier.all("event")):
        return events
    if own := node.all("event", "definition", *_QUANTITIES):
        return [child.children[-1] if child.name == "definition" else child for child in own]
    match node.name:
        case "independence":  # `Are the two events independent?`
            sides = earlier.all("event") if earlier and earlier.name == "independence" else []
            sides = sides or list(definitions.values())
            if [each.name for each in sides] != ["event", "event"]:
                raise Misfit
            return sides
        case "chance":  # `the odds against his winning`
            if len(bets) != 1:
                raise Misfit
            # Whoever does not lose may only draw.
            if bets[0].find("LOSES_THE_GAME") and not node.find("LOSES_THE_GAME"):
                raise Misfit
            return bets[0].all("event")
        case "distribution":  # `Find the distribution of the number of aces. Also find E(X).`
            is_named = node.find("NAME") and definitions
            quantities = earlier.all(*_QUANTITIES) if earlier and not is_named else []
            return quantities or [_variable(node, definitions)]
    return []


def _is_a_lower_bound(given: Event, event: Event, premises: Sequence[Node]) -> bool:
    """`Given that it has one ace, … two aces?` would ask nothing if the one were exact."""
    if not (isinstance(given, Within) and isinstance(event, Within)):
        return False
    is_plain = not any(n.name in _MAKES_EXACT for premise in premises for n in premise.walk())
    is_counted = isinstance(given.quantity, CountOf) and given.least == given.most != 0
    return is_plain and is_counted and event.quantity == given.quantity


def _check_is_the_same(restated: Node, problem: Problem, events: Events) -> None:
    """`…a spade, given that it is black, that is, P(S | B)` must say one thing twice."""
    known = restated.find("known")
    given = events.premise(known.part("event")) if known else CERTAIN
    again = Problem(problem.sampling, Chance(events.event(restated.part("event")), given))
    if normal_form(again) != normal_form(problem):
        raise Misfit


def _added(events: Sequence[Event]) -> Event:
    """`P(X = 1) + P(X = 2)` is the chance of either, since they cannot both happen."""
    if len(events) == 1:
        return events[0]
    values = [e for e in events if isinstance(e, Within) and e.least == e.most]
    if len(set(values)) < len(events) or len({each.quantity for each in values}) > 1:
        raise Misfit
    return any_of(events)


def _definitions(clauses: Sequence[Node]) -> dict[str, Node]:
    definitions: dict[str, Node] = {}
    for clause in clauses:
        for node in clause.children if clause.name == "definitions" else (clause,):
            if node.name in ("definition", "variable"):
                meaning = node.children[-1]
                if definitions.setdefault(str(node.word("NAME")), meaning) != meaning:
                    raise Misfit
    return definitions


def _variable(node: Node, definitions: dict[str, Node]) -> Node:
    """The variable that is named, or else the only one."""
    name = node.word("NAME")
    variables = [
        meaning
        for each, meaning in definitions.items()
        if meaning.name != "event" and name in (None, each)
    ]
    if len(variables) != 1:
        raise Misfit
    return variables[0]


def _settle_values(clauses: Sequence[Node], meant: Sequence[Node], attempt: Attempt) -> None:
    """Values that nothing adds up number the ranks. Any others were misread."""
    said = {clause.name for clause in clauses}
    if not said & {"values", "aside_values", "prizes", "fee"}:
        return
    names = {node.name for each in meant for node in each.walk()}
    if said & {"values", "aside_values"} and not names & {"total", "sum_of", "score"}:
        attempt.worth = worth_of_ranks(clauses, attempt)
        if not attempt.worth or names & {"run", "comparison", "extreme"}:
            raise Misfit
    if "fee" in said and "prizes" not in said and names & {"score", "sum_of"}:
        raise Misfit
    if "prizes" in said and "score" not in names:
        raise Misfit


def _asked(node: Node, clauses: Sequence[Node]) -> Asked:
    figures = [Figure(figure.value) for figure in node.all("FIGURE", "FUNCTION", "ODDS_SIDE")]
    if node.find("EXCLUSIVE_EVENTS"):
        figures = [Figure.EXCLUSIVE]
    usual = {
        "chance": Figure.PROBABILITY,
        "ways": Figure.WAYS,
        "independence": Figure.INDEPENDENT,
        "distribution": Figure.MEAN,
    }
    rounding = [clause.children[0].value for clause in clauses if clause.name == "aside_rounding"]
    places = int(str(rounding[-1])) if rounding else None
    if places is not None and places > _MOST_PLACES:
        raise Unreadable(Reason.OUT_OF_RANGE, "places", most=_MOST_PLACES)
    return Asked(
        figures=tuple(figures or [usual[node.name]]),
        percentage=any(clause.name == "aside_percent" for clause in clauses),
        places=places,
    )


def _names(
    asked: Sequence[Node], definitions: dict[str, Node], events: Events
) -> tuple[tuple[str, Event | Quantity], ...]:
    for name, meaning in definitions.items():
        if meaning in asked:
            events.by_name(name)
    return tuple(sorted(events.named.items(), key=lambda pair: pair[0]))
