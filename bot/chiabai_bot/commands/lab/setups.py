"""A question as it was typed, with the cards and rules that it was asked under."""

from dataclasses import dataclass

from chiabai_bot.chat_deck import ChatDeck
from chiabai_engine import lieng


@dataclass(frozen=True, slots=True)
class Setup:
    """An experiment stores this, so later draws and settings cannot change what it tests."""

    text: str
    replace: bool
    deck: ChatDeck
    from_deck: bool
    rules: lieng.Rules
