"""discord.py's client, cut down to a connection that hands over interactions and caches nothing."""

import asyncio
import logging
import time
from collections.abc import Callable
from typing import Any

import aiohttp
import discord
from yarl import URL

from chiabai_adapters.discord.bodies import Json
from chiabai_adapters.discord.shards import Shards
from chiabai_config.settings import Settings

_log = logging.getLogger(__name__)

IDENTIFY_EVERY_SECONDS = 5.0

# The library warns of missing voice support and of empty caches, and the bot wants neither.
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
logging.getLogger("discord.state").addFilter(lambda line: "Guilds intent" not in str(line.msg))


class Gateway(discord.AutoShardedClient):
    """Interactions need no intent, and each carries all that its answer depends on."""

    def __init__(
        self, settings: Settings, shards: Shards, on_interaction: Callable[[Json], None]
    ) -> None:
        super().__init__(intents=discord.Intents.none(), max_messages=None)
        if settings.discord_shard_count:
            self.shard_count, self.shard_ids = shards.count, list(shards.ids)
        self._shard_states = shards
        self._has_own_gateway = settings.discord_gateway_url is not None
        self._identified_at = float("-inf")
        # In place of the library's parsers, which build and keep an object for everything.
        self._connection.parsers.clear()
        self._connection.parsers.update(
            READY=lambda ready: self._came_up(ready.get("shard", [0])[0]),
            RESUMED=lambda resumed: self._came_up(resumed["__shard_id__"]),
            INTERACTION_CREATE=on_interaction,
        )
        if settings.discord_gateway_url:
            self._connect_only_to(URL(settings.discord_gateway_url))

    def dispatch(self, event: str, /, *args: Any, **kwargs: Any) -> None:
        if event == "shard_disconnect":
            self._shard_states.went_down(args[0])

    async def launch_shards(self) -> None:
        try:
            await super().launch_shards()
        except discord.GatewayNotFound as error:
            # A self-hosted server need not say how many shards to run.
            if not (self._has_own_gateway and isinstance(error.__cause__, discord.NotFound)):
                raise
            self.shard_count = 1
            await super().launch_shards()

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        """Waits only for what is left of Discord's interval, where the library waits all of it."""
        await asyncio.sleep(max(0, self._identified_at + IDENTIFY_EVERY_SECONDS - time.monotonic()))
        self._identified_at = time.monotonic()

    def _came_up(self, shard: int) -> None:
        if not self.is_closed():
            self._shard_states.count = self.shard_count or 1
            self._shard_states.came_up(shard)
            _log.info("Discord shard %d of %d is connected", shard, self._shard_states.count)

    def _connect_only_to(self, gateway: URL) -> None:
        """Discord names other addresses for first connections and for resumes."""
        connect = self.http.ws_connect

        async def redirected(url: str, *, compress: int = 0) -> aiohttp.ClientWebSocketResponse:
            return await connect(str(gateway.update_query(URL(url).query)), compress=compress)

        self.http.ws_connect = redirected  # type: ignore[method-assign]
