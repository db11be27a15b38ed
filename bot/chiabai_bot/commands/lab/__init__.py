"""The probability lab: `/odds`, `/simulate` and `/experiment`.

Each handler is imported when it is first needed, so that other commands start without NumPy.
"""

from collections.abc import Sequence

from chiabai_bot.command import Action, Command, Feature
from chiabai_bot.commands.lab.experiments import EXPERIMENTS
from chiabai_bot.commands.lab.options import DRAW_OPTIONS, FROM, OPTIONAL_QUESTION, QUESTION, TRIALS
from chiabai_bot.common_options import SEED
from chiabai_bot.options import Options
from chiabai_bot.reading.command_line import read_line, read_named
from chiabai_bot.reply import Audience, LongJob, Reply
from chiabai_bot.request import Request
from chiabai_bot.workers import Lane


def _odds(request: Request, options: Options) -> Reply:
    from chiabai_bot.commands.lab.answering import answer

    return answer(request, _with_options_in_question(_ODDS, options))


def _simulate(request: Request, options: Options) -> Reply | LongJob:
    from chiabai_bot.commands.lab.simulating import run_simulation

    return run_simulation(request, _with_options_in_question(_SIMULATE, options))


def _experiment(request: Request, options: Options) -> Reply:
    from chiabai_bot.commands.lab.experimenting import open_experiment

    return open_experiment(request, _with_options_in_question(_EXPERIMENT, options))


def _deal(request: Request, arguments: Sequence[str]) -> Reply:
    from chiabai_bot.commands.lab.experimenting import deal_own_trials

    return deal_own_trials(request, arguments)


def _close(request: Request, arguments: Sequence[str]) -> Reply:
    from chiabai_bot.commands.lab.experimenting import close_experiment

    return close_experiment(request, arguments)


def _with_options_in_question(command: Command, options: Options) -> Options:
    """On Discord a whole example is often pasted into the question: `1 át hoàn lại joker=2`."""
    typed = options.typed()
    pasted = read_line(command, typed.pop(QUESTION.name, "")).typed()
    return read_named(command, [*pasted.items(), *typed.items()])


def _lane(options: Options) -> Lane:
    """`from=deck` reads the database, wherever it was typed."""
    return Lane.STORAGE if FROM in options or "=" in options[QUESTION] else Lane.COMPUTE


_ODDS = Command("odds", _odds, QUESTION, DRAW_OPTIONS, lane=_lane)
_SIMULATE = Command("simulate", _simulate, QUESTION, (TRIALS, SEED, *DRAW_OPTIONS), lane=_lane)
_EXPERIMENT = Command(
    "experiment",
    _experiment,
    OPTIONAL_QUESTION,
    DRAW_OPTIONS,
    Audience.RECEIPT,
    Lane.STORAGE,
    personal=True,
    posts=True,
)

FEATURE = Feature(
    (_ODDS, _SIMULATE, _EXPERIMENT),
    (Action("labdeal", _deal, 2), Action("labclose", _close, 1, checks_admin=True)),
    (EXPERIMENTS,),
)
