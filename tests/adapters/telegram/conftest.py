from contextlib import asynccontextmanager

import pytest

from tests.support.fake_telegram import FakeTelegram
from tests.support.fake_telegram_running import in_process

SPEED = 40


@pytest.fixture
async def telegram():
    async with FakeTelegram(speed=SPEED) as stand_in:
        yield stand_in


@pytest.fixture
async def running(telegram, dispatcher):
    async with in_process(telegram, dispatcher) as platform:
        yield platform


@pytest.fixture
def lan(telegram):
    return telegram.person("Lan")


@pytest.fixture
def minh(telegram):
    return telegram.person("Minh")


@pytest.fixture
def group(telegram, lan):
    """Lan is its admin."""
    return telegram.group(admins=[lan])


@pytest.fixture
def settled(telegram, dispatcher):
    """Runs the bot for a block, and lets it finish with all that was sent in it."""

    @asynccontextmanager
    async def run(**settings):
        async with in_process(telegram, dispatcher, **settings):
            yield
            await telegram.until(lambda: not telegram.pending)

    return run


@pytest.fixture
def script(dispatcher):
    """Outcomes, or coroutine functions of the `Incoming`, to be given in place of the real ones."""
    steps, dispatch = [], dispatcher.dispatch

    async def scripted(incoming):
        step = steps.pop(0) if steps else dispatch
        return await step(incoming) if callable(step) else step

    dispatcher.dispatch = scripted
    return steps
