import pytest

from tests.support.fake_discord import FakeDiscord
from tests.support.fake_telegram import FakeTelegram


@pytest.fixture
async def discord():
    async with FakeDiscord() as stand_in:
        # These tests share the machine with others, and none is about speed.
        stand_in.ack_limit = 60
        yield stand_in


@pytest.fixture
async def telegram():
    async with FakeTelegram(rate_limits=False) as stand_in:
        yield stand_in
