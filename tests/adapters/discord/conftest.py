import pytest
from discord.http import Route

from chiabai_adapters.discord import answering, gateway
from chiabai_bot.dispatcher import Dispatcher
from tests.support.fake_discord import FakeDiscord


@pytest.fixture
async def discord(monkeypatch):
    monkeypatch.setattr(gateway, "IDENTIFY_EVERY_SECONDS", 0)
    # On a busy machine, nothing is deferred or expires unless a test means it to.
    monkeypatch.setattr(answering, "DEFER_AFTER_SECONDS", 30)
    monkeypatch.setattr(answering, "FIRST_TRY_SECONDS", 30)
    async with FakeDiscord() as fake:
        fake.ack_limit = 60
        monkeypatch.setattr(Route, "BASE", fake.settings["discord_api_url"])
        yield fake


@pytest.fixture
async def dispatcher(store):
    made = Dispatcher(store, "en")
    yield made
    await made.close()


@pytest.fixture
async def platform(discord, dispatcher):
    async with discord.serving(dispatcher) as running:
        yield running


@pytest.fixture
def channel(discord, platform):
    return discord.channel()


@pytest.fixture
def lan(channel):
    return channel.member("Lan")
