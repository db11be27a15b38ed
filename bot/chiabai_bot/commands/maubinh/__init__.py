"""Mậu binh's commands, and its part of `/rank`, `/compare` and `/rules`."""

from chiabai_bot.command import Command, Feature
from chiabai_bot.commands.maubinh.arranging import CARDS, arrange, arrange_typed
from chiabai_bot.commands.maubinh.dealing import PLAYERS, compare_rows, deal
from chiabai_bot.commands.maubinh.rulebook import NATURALS, rules_page
from chiabai_bot.common_options import SEED
from chiabai_bot.workers import Lane

__all__ = ["FEATURE", "arrange_typed", "compare_rows", "rules_page"]

FEATURE = Feature(
    (
        Command("maubinh", deal, PLAYERS, (SEED,), lane=Lane.COMPUTE),
        Command("arrange", arrange, CARDS, (SEED,), lane=Lane.COMPUTE),
    ),
    (NATURALS,),
)
