"""Loading what is imported, built or drawn on first use, before anyone has to wait for it."""

import asyncio
import gc
import logging
from importlib import import_module

from chiabai_bot.ports.chats import Chat, User
from chiabai_bot.ports.exchange import Incoming, Typed
from chiabai_bot.runtime.dispatcher import Dispatcher
from chiabai_engine import STANDARD_DECK, parse_cards

_log = logging.getLogger(__name__)

# Late enough to slow neither connecting nor the exit of a bot that cannot start.
_PAUSE_SECONDS = 2.0
# None of them stores anything: a seeded deal is not tallied.
COMMANDS = (
    "/deal seed=0",
    "/lieng seed=0",
    "/draw 5 seed=0",
    "/maubinh seed=0",
    "/arrange seed=0",
    "/compare As Ks vs Qd Qh",
    "/compare flush vs straight",
    "/rank Ks Kh 7d 7c 9s",
    "/rules poker",
    "/rules straight",
    # These load both grammars, each language's words, and Typst.
    "/odds Draw a card. Find the chance of a king.",
    "/odds Rút 1 lá. Tính xác suất được lá K.",
    "/odds Rut 1 la. Tinh xac suat duoc la K.",
    "/odds flush",
    "/odds ít nhất 1 át trong 5 lá",
    "/odds it nhat 1 co trong 5 la",
    "/odds three straights",
    "/odds Ks Kd 9h 7c 2d",
    "/odds 9s 9d 2c",
    "/simulate flush seed=0",
)
# Only commands that store something would load these.
MODULES = (
    "chiabai_bot.features.experiment.handlers",
    "chiabai_engine.games.maubinh_choices",
    "chiabai_engine.lieng_strategy",
    "fsrs",
)
_USUAL_CARD_WIDTHS = (120, 104, 96, 88, 80, 60)


async def warm_up(dispatcher: Dispatcher) -> None:
    async def is_admin(space: str) -> bool:
        return False

    await asyncio.sleep(_PAUSE_SECONDS)
    chat, user = Chat("host", "warm-up"), User("host:warm-up", "host")
    for command in COMMANDS:
        await dispatcher.dispatch(Incoming(f"host:{command}", chat, user, Typed(command), is_admin))
    try:
        await asyncio.to_thread(_load_the_rest)
    except Exception:
        _log.exception("could not load everything in advance")
    # The collector would otherwise stop every thread to look through these modules again and again.
    gc.collect()
    gc.freeze()


def _load_the_rest() -> None:
    from chiabai_bot.pictures.deck import card_sprite
    from chiabai_engine.poker.draws import swaps

    for name in MODULES:
        import_module(name)
    swaps(parse_cards("As Ks Qs Js 9d"))
    for width in _USUAL_CARD_WIDTHS:
        for card in STANDARD_DECK:
            card_sprite(card, width, four_colour=False)
