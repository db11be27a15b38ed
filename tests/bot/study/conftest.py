import pytest

from chiabai_bot.commands.study import practice, quiz
from chiabai_engine import randomness


@pytest.fixture(autouse=True)
def seeded(monkeypatch):
    chance = randomness("study")
    for module in (quiz, practice):
        monkeypatch.setattr(module, "randomness", lambda: chance)
