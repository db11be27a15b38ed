"""An experiment's public messages: the pooled count and, once it closes, the result."""

from fractions import Fraction

from chiabai_bot.activities import Activity, Board, Upkeep
from chiabai_bot.commands.lab.experiments import IDLE_HOURS, Experiment
from chiabai_bot.commands.lab.naming import event_name, restated
from chiabai_bot.commands.lab.posing import Posed, pose_again
from chiabai_bot.commands.lab.results import chart, comparison, exact_value, tally
from chiabai_bot.reply import Button, Message, action_data, command_data
from chiabai_bot.text import Text, lines, paragraphs
from chiabai_bot.wording import Say
from chiabai_engine import Rank, Suit

HANDFUL = 10


def boards(activity: Activity[Experiment], say: Say) -> list[Board]:
    state = activity.state
    posed = pose_again(state.setup)
    heading = restated(posed, say, "lab.heading.experiment")
    if state.is_closed:
        count = Message(paragraphs(heading, _pooled(state, say), say("lab.experiment.closed")))
        return [Board("count", count), Board("result", _result(state, posed, say), Upkeep.FIXED)]
    text = paragraphs(
        heading, _pooled(state, say), say("lab.experiment.invitation", hours=IDLE_HOURS)
    )
    close = Button("close", say.plain("lab.button.close"), action_data("labclose", activity.id))
    return [Board("count", Message(text, (deal_buttons(activity.id, say), (close,))))]


def deal_buttons(activity_id: str, say: Say) -> tuple[Button, ...]:
    return tuple(
        Button(name, say.plain("lab.button.deal", count=n), action_data("labdeal", activity_id, n))
        for name, n in (("deal", 1), ("ten", HANDFUL))
    )


def _pooled(state: Experiment, say: Say) -> Text:
    if not state.trials:
        return say("lab.experiment.no_trials")
    people = say("lab.experiment.people", count=state.people)
    return lines(people, tally(state.trials, state.hits, say))


def _result(state: Experiment, posed: Posed, say: Say) -> Message:
    chance, heading = Fraction(state.probability), restated(posed, say, "lab.heading.result")
    buttons = () if state.setup.from_deck else ((_working_button(posed, say),),)
    if not state.trials:
        return Message(paragraphs(heading, exact_value(chance, say)), buttons)
    return Message(
        paragraphs(heading, comparison(state.trials, state.hits, chance, "class", say)),
        buttons,
        chart(event_name(posed.question, say), state.points, chance, say),
    )


def _working_button(posed: Posed, say: Say) -> Button:
    """Not for the chat's deck, which may have changed since."""
    setup, deck = posed.setup, posed.setup.deck.deck
    options = {"question": setup.text}
    if setup.replace:
        options["replace"] = "yes"
    if len(deck.suits) < len(Suit):
        options["suits"] = ",".join(s.name.lower() for s in Suit if s in deck.suits) or "none"
    if len(deck.ranks) < len(Rank):
        options["ranks"] = ",".join(rank.code for rank in sorted(deck.ranks)) or "none"
    if deck.jokers:
        options["jokers"] = str(deck.jokers)
    return Button("odds", say.plain("lab.button.working"), command_data("odds", **options))
