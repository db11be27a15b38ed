"""A Bot API client that has signed in, from the host's settings."""

import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from urllib.parse import urlsplit

from telegram import Bot
from telegram.error import InvalidToken

from chiabai_adapters.platforms import CannotStart
from chiabai_adapters.telegram.transport import Transport
from chiabai_config.settings import Settings

API_URL = "https://api.telegram.org"
ALLOWED_UPDATES = ("message", "callback_query")
"""Without `edited_message`, since editing a command must not run it again."""
UNREADABLE = (ValueError, TypeError, KeyError, AttributeError)
"""What the library raises for an update of a shape that it does not expect."""


class BadToken(CannotStart):
    def __init__(self, fault: str) -> None:
        self.fault = fault
        self.advice = (
            "copy it again from @BotFather (/mybots, API Token) into CHIABAI_TELEGRAM_TOKEN"
        )
        super().__init__(f"{fault}: {self.advice}")


def rejected_token() -> BadToken:
    return BadToken("Telegram rejected the token")


@dataclass(frozen=True, slots=True)
class Client:
    bot: Bot
    transport: Transport


@asynccontextmanager
async def signed_in(settings: Settings) -> AsyncIterator[Client]:
    """Raises `BadToken`, or a `TelegramError` if Telegram cannot be reached."""
    token = settings.telegram_token.get_secret_value() if settings.telegram_token else ""
    if not re.fullmatch(r"[0-9]+:[A-Za-z0-9_-]+", token):
        raise BadToken(
            "The Telegram token is malformed (it should be digits, a colon, then letters)"
        )
    url = settings.telegram_api_url or API_URL
    async with Transport(url, token) as transport:
        bot = Bot(token, f"{url}/bot", f"{url}/file/bot", transport, transport)
        try:
            # Not `initialize`, whose error quotes the token.
            await bot.get_me()
        except InvalidToken:
            raise rejected_token() from None
        yield Client(bot, transport)


def host_of(url: str) -> str:
    """All of an address that is safe to show: a webhook's path is often a secret."""
    return urlsplit(url).hostname or "?"
