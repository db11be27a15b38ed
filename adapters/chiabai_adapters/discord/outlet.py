"""The courier's way to post and edit, by channel and message id and never by a stored token."""

import logging
import secrets
import time
from collections import OrderedDict
from collections.abc import Awaitable, Callable
from functools import partial

import aiohttp
from discord import HTTPException

from chiabai_adapters.discord.bodies import Body, body_of, text_only
from chiabai_adapters.discord.rest import FAILURES, BotApi, describe
from chiabai_adapters.discord.shards import Shards
from chiabai_bot.chats import Chat, Reach
from chiabai_bot.exchange import ChatGone, MaybeSent, MessageGone, Outgoing, Unreachable

_log = logging.getLogger(__name__)

NONCE_SECONDS = 120.0
"""Discord promises to know a nonce again for "a few minutes"."""

_REMEMBERED_NONCES = 1_000
_UNKNOWN_MESSAGE, _NO_ACCESS, _CANNOT_DM, _THREAD_ARCHIVED = 10008, 50001, 50007, 50083


class DiscordOutlet:
    draws_pictures = True

    def __init__(self, api: BotApi, shards: Shards) -> None:
        self._api = api
        self._shards = shards
        self._unconfirmed: OrderedDict[tuple[str, int], tuple[str, float]] = OrderedDict()

    @property
    def reach(self) -> Reach:
        return self._shards.reach

    @property
    def ready_since(self) -> float | None:
        return self._shards.ready_since

    async def post(self, chat: Chat, message: Outgoing) -> str:
        """A post keeps its nonce until it is confirmed, so trying it again cannot double it."""
        key = (chat.room, hash((str(message.text), message.buttons)))
        nonce, first_tried = self._unconfirmed.pop(key, (secrets.token_hex(12), time.monotonic()))

        def send(body: Body) -> Awaitable[str]:
            return self._api.post(chat.room, body.adding(nonce=nonce, enforce_nonce=True))

        try:
            return await _with_or_without_uploads(send, message)
        except FAILURES as error:
            if _may_have_arrived(error) and time.monotonic() - first_tried > NONCE_SECONDS:
                raise MaybeSent(describe(error)) from None
            failure = _meaning(error)
        if isinstance(failure, Unreachable):
            self._unconfirmed[key] = (nonce, first_tried)
            if len(self._unconfirmed) > _REMEMBERED_NONCES:
                self._unconfirmed.popitem(last=False)
        raise failure

    async def edit(self, chat: Chat, reference: str, message: Outgoing) -> str:
        send = partial(self._api.edit, chat.room, reference)
        try:
            return await _with_or_without_uploads(send, message)
        except FAILURES as error:
            # Nothing in an archived thread can be edited, but a new post reopens it.
            if isinstance(error, HTTPException) and error.code in (
                _UNKNOWN_MESSAGE,
                _THREAD_ARCHIVED,
            ):
                raise MessageGone(describe(error)) from None
            raise _meaning(error) from None


async def _with_or_without_uploads(
    send: Callable[[Body], Awaitable[str]], message: Outgoing
) -> str:
    body = body_of(message)
    try:
        return await send(body)
    except FAILURES as error:
        if not (body.uploads and _may_be_the_upload(error)):
            raise
        _log.warning("sending a message without its picture after: %s", describe(error))
    return await send(body_of(text_only(message)))


def _may_be_the_upload(error: Exception) -> bool:
    if isinstance(error, HTTPException):
        return error.status not in (401, 404, 429) and error.code != _NO_ACCESS
    return _may_have_arrived(error)


def _may_have_arrived(error: Exception) -> bool:
    return not isinstance(error, HTTPException | aiohttp.ClientConnectorError)


def _meaning(error: Exception) -> Exception:
    if isinstance(error, HTTPException):
        # Without one of Discord's codes, the refusal came from something in between.
        if (error.status in (403, 404) and error.code) or error.code == _CANNOT_DM:
            return ChatGone(describe(error))
        if error.status in (400, 413):
            return ValueError(f"Discord refused a message: {describe(error)}")
    return Unreachable(describe(error))
