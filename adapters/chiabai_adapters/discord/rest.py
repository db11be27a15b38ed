"""The calls that the bot makes to Discord's API, with discord.py's pacing and retries.

They take ready-made bodies. The library's own message methods would want a `View` for the buttons,
and would build a `Message` from each answer only for it to be dropped.
"""

import json
from typing import Any

import aiohttp
from discord import HTTPException, __version__
from discord.http import HTTPClient, Route
from discord.webhook.async_ import async_context

from chiabai_adapters.discord.bodies import Body, Json
from chiabai_config.settings import Settings

REQUEST_SECONDS = 10.0
USER_AGENT = f"DiscordBot (https://github.com/Rapptz/discord.py {__version__})"
FAILURES = (HTTPException, aiohttp.ClientError, OSError)
"""All that a call can raise. A time-out is an `OSError`."""

_DISCORDS_OWN_API = Route.BASE


def use_api_of(settings: Settings) -> None:
    """discord.py keeps one address for the whole process."""
    Route.BASE = settings.discord_api_url or _DISCORDS_OWN_API


def describe(error: BaseException) -> str:
    """One line with no address in it, since an interaction's address holds its token."""
    if isinstance(error, HTTPException):
        detail = f", code {error.code}: {' '.join(error.text.split())}" if error.code else ""
        return f"HTTP {error.status}{detail}"
    if isinstance(error, aiohttp.ClientResponseError):
        return f"HTTP {error.status}"
    if isinstance(error, TimeoutError):
        return "no answer in time"
    if isinstance(error, aiohttp.ClientConnectorError):
        return f"cannot connect to {error.host}:{error.port}"
    return type(error).__name__


def time_limit() -> aiohttp.ClientTimeout:
    return aiohttp.ClientTimeout(total=REQUEST_SECONDS)


class Webhook:
    """Answers to one interaction, which need no bot token and count toward no global limit."""

    def __init__(self, session: aiohttp.ClientSession, interaction: Json) -> None:
        self._session = session
        self._interaction = interaction

    async def acknowledge(self, kind: int, body: Body | None = None) -> None:
        whole = Body({"type": kind, "data": body.fields}, body.uploads) if body else None
        path = "/interactions/{webhook_id}/{webhook_token}/callback"
        await self._call("POST", path, whole or Body({"type": kind}), owner="id")

    async def follow_up(self, body: Body) -> str:
        sent = await self._call("POST", "/webhooks/{webhook_id}/{webhook_token}", body)
        return str(sent["id"])

    async def edit(self, message: str, body: Body) -> None:
        await self._call(
            "PATCH", "/webhooks/{webhook_id}/{webhook_token}/messages/" + message, body
        )

    async def delete(self, message: str) -> None:
        await self._call("DELETE", "/webhooks/{webhook_id}/{webhook_token}/messages/" + message)

    async def _call(
        self, method: str, path: str, body: Body | None = None, owner: str = "application_id"
    ) -> Any:
        interaction = self._interaction
        route = Route(
            method, path, webhook_id=interaction[owner], webhook_token=interaction["token"]
        )
        adapter = async_context.get()
        if body and body.uploads:
            return await adapter.request(route, self._session, multipart=_form(body))
        return await adapter.request(route, self._session, payload=body.fields if body else None)


class BotApi:
    """What the bot does under its own token."""

    def __init__(self, http: HTTPClient) -> None:
        self._http = http

    async def post(self, channel: str, body: Body) -> str:
        route = Route("POST", "/channels/{channel_id}/messages", channel_id=channel)
        return await self._call(route, body)

    async def edit(self, channel: str, message: str, body: Body) -> str:
        path = "/channels/{channel_id}/messages/{message_id}"
        return await self._call(Route("PATCH", path, channel_id=channel, message_id=message), body)

    async def set_commands(self, application: int, tree: list[Json]) -> None:
        route = Route("PUT", "/applications/{application_id}/commands", application_id=application)
        await self._http.request(route, timeout=time_limit(), json=tree)

    async def _call(self, route: Route, body: Body) -> str:
        # The limit is on each try. Cancelling the whole call while it waits out a global 429
        # would leave discord.py's global lock shut for good.
        content: Json = {"form": _form(body)} if body.uploads else {"json": body.fields}
        sent = await self._http.request(route, timeout=time_limit(), **content)
        return str(sent["id"])


def _form(body: Body) -> list[Json]:
    return [
        {"name": "payload_json", "value": json.dumps(body.fields)},
        *(
            {
                "name": f"files[{place}]",
                "value": upload.content,
                "filename": upload.name,
                "content_type": upload.content_type,
            }
            for place, upload in enumerate(body.uploads)
        ),
    ]
