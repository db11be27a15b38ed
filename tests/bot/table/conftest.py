import hashlib
import itertools

import pytest

from chiabai_bot.commands.table import opening, presses


@pytest.fixture(autouse=True)
def seeded_secrets(monkeypatch):
    secrets = (hashlib.sha256(b"%d" % n).hexdigest() for n in itertools.count())
    for module in (opening, presses):
        monkeypatch.setattr(module, "new_secret", secrets.__next__)
