"""The bot on Discord, from logging in to the last reply before it stops."""

import asyncio
import logging
import time
from functools import partial

import aiohttp
import discord

from chiabai_adapters.discord.admission import Admission
from chiabai_adapters.discord.answering import Answer
from chiabai_adapters.discord.bodies import Json
from chiabai_adapters.discord.gateway import Gateway
from chiabai_adapters.discord.interactions import PRESS, SLASH, shard_key
from chiabai_adapters.discord.outlet import DiscordOutlet
from chiabai_adapters.discord.permissions import invite_link
from chiabai_adapters.discord.rest import (
    FAILURES,
    USER_AGENT,
    BotApi,
    Webhook,
    describe,
    time_limit,
    use_api_of,
)
from chiabai_adapters.discord.shards import Shards
from chiabai_adapters.discord.slash_tree import slash_tree
from chiabai_adapters.discord.tokens import checked_token, rejected_token
from chiabai_adapters.platforms import CannotStart
from chiabai_bot.dispatcher import Dispatcher
from chiabai_config.settings import Settings

_log = logging.getLogger(__name__)

LOGIN_SECONDS = 30.0
FINISH_SECONDS = 3.0
SYNC_AGAIN_SECONDS = 10.0
START_AFRESH_SECONDS = 90.0
"""discord.py's pauses between reconnections grow to a quarter of an hour, so we start over."""
ANSWER_WITHIN_SECONDS = 3.0

_TOKEN_REJECTED, _INVALID_SHARD, _SHARDING_REQUIRED = 4004, 4010, 4011


class DiscordPlatform:
    def __init__(self, settings: Settings, dispatcher: Dispatcher) -> None:
        self._settings = settings
        self._dispatcher = dispatcher
        self._shards = Shards(settings)
        self._admission = Admission()
        self._answering: dict[str, asyncio.Task[None]] = {}
        self._courier: asyncio.Task[None] | None = None
        self._needs_sync = 0 in self._shards.ids

    def is_receiving(self) -> bool:
        return self._shards.all_up()

    async def run(self) -> None:
        token = checked_token(self._settings)
        use_api_of(self._settings)
        async with aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=0),
            headers={"User-Agent": USER_AGENT},
            timeout=time_limit(),
            cookie_jar=aiohttp.DummyCookieJar(),
        ) as session:
            gateway = Gateway(self._settings, self._shards, partial(self._receive, session))
            tasks: list[asyncio.Task[None]] = []
            try:
                async with asyncio.timeout(LOGIN_SECONDS):
                    await gateway.login(token)
                outlet = DiscordOutlet(BotApi(gateway.http), self._shards)
                self._courier = asyncio.create_task(self._dispatcher.courier.run(outlet))
                tasks += map(
                    asyncio.create_task, (self._sync(gateway), gateway.connect(), self._watch())
                )
                tasks.append(self._courier)
                ended, _ = await asyncio.wait(tasks[1:], return_when=asyncio.FIRST_COMPLETED)
                ended.pop().result()
            except (discord.DiscordException, *FAILURES) as error:
                raise _for_the_host(error) from None
            finally:
                await self._stop(gateway, tasks)

    def _receive(self, session: aiohttp.ClientSession, interaction: Json) -> None:
        name = interaction["id"]
        if interaction["type"] not in (SLASH, PRESS) or name in self._answering:
            return
        if self._expired_while_down(interaction):
            _log.info("dropped interaction %s, which expired while Discord was away", name)
            return
        self._answering[name] = asyncio.create_task(self._answer(session, interaction))

    def _expired_while_down(self, interaction: Json) -> bool:
        """A resume replays what was missed, though its senders were told that it had failed.

        The host's clock may be wrong, so an interaction's age counts only after a real gap.
        """
        if self._shards.seconds_down(shard_key(interaction)) <= ANSWER_WITHIN_SECONDS:
            return False
        sent = discord.utils.snowflake_time(int(interaction["id"])).timestamp()
        return time.time() - sent > ANSWER_WITHIN_SECONDS

    async def _answer(self, session: aiohttp.ClientSession, interaction: Json) -> None:
        try:
            webhook = Webhook(session, interaction)
            await Answer(self._dispatcher, self._admission, webhook, interaction).give()
        except Exception:
            _log.exception("could not answer interaction %s", interaction["id"])
        finally:
            del self._answering[interaction["id"]]

    async def _sync(self, gateway: Gateway) -> None:
        """Runs beside the gateway, since the last menu keeps working until this one is in."""
        application = gateway.application
        assert application is not None
        servers_only = application.guild_integration_config and (
            not application.user_integration_config
        )
        tree = slash_tree(self._dispatcher.registry.commands, user_installs=not servers_only)
        while self._needs_sync:
            try:
                await BotApi(gateway.http).set_commands(application.id, tree)
            except FAILURES as error:
                _log.error("could not update Discord's command menu: %s", describe(error))
                if isinstance(error, discord.HTTPException) and error.status == 400:
                    return
                await asyncio.sleep(SYNC_AGAIN_SECONDS)
            else:
                self._needs_sync = False
                _log.info("to add the bot to a Discord server: %s", invite_link(application.id))

    async def _watch(self) -> None:
        heard_at = time.monotonic()
        while time.monotonic() - heard_at < START_AFRESH_SECONDS:
            await asyncio.sleep(START_AFRESH_SECONDS / 10)
            if self._shards.ready_since is not None:
                heard_at = time.monotonic()
        raise TimeoutError

    async def _stop(self, gateway: Gateway, tasks: list[asyncio.Task[None]]) -> None:
        # The courier goes first: closing the gateway also closes the session that it sends on.
        if self._courier:
            self._courier.cancel()
            await asyncio.wait([self._courier], timeout=FINISH_SECONDS)
        # Closed before it is cancelled, since a client that is reconnecting ignores that.
        closing = asyncio.create_task(gateway.close())
        await asyncio.sleep(0)
        self._shards.stop()
        for task in tasks:
            task.cancel()
        await asyncio.wait([closing, *tasks, *self._answering.values()], timeout=FINISH_SECONDS)
        # A first cancellation lets a reply say that it was cut short, and a second ends it.
        for _ in range(2):
            if unfinished := [task for task in self._answering.values() if task.cancel()]:
                await asyncio.wait(unfinished, timeout=FINISH_SECONDS / 2)
        await gateway.http.close()
        for task in (closing, *tasks):
            task.cancel()
        await asyncio.gather(closing, *tasks, return_exceptions=True)


def _for_the_host(error: Exception) -> Exception:
    closed_with = error.code if isinstance(error, discord.ConnectionClosed) else None
    if isinstance(error, discord.LoginFailure) or closed_with == _TOKEN_REJECTED:
        return rejected_token()
    if closed_with in (_INVALID_SHARD, _SHARDING_REQUIRED):
        return CannotStart(
            "Discord refused these shards; raise CHIABAI_DISCORD_SHARD_COUNT, or unset it and "
            "CHIABAI_DISCORD_SHARD_IDS to let Discord choose"
        )
    return ConnectionError(describe(error))
