"""What to tell a host whose token is wrong."""

import re

from chiabai_adapters.platforms import CannotStart
from chiabai_config.settings import Settings

WHERE_TO_GET_ONE = (
    "press Reset Token on the Bot page at https://discord.com/developers/applications "
    "and put the new one in CHIABAI_DISCORD_TOKEN"
)


class BadToken(CannotStart):
    def __init__(self, cause: str, advice: str = WHERE_TO_GET_ONE) -> None:
        super().__init__(f"{cause}; {advice}")
        self.cause, self.advice = cause, advice


def rejected_token() -> BadToken:
    return BadToken("Discord rejected the token")


def checked_token(settings: Settings) -> str:
    """Refuses only what no server could accept, since self-hosted ones use any shape."""
    token = settings.discord_token.get_secret_value().strip() if settings.discord_token else ""
    if not token:
        raise BadToken("the Discord token is blank")
    if re.fullmatch(r"\d{5,}:[\w-]{30,}", token):
        raise BadToken(
            "the Discord token is malformed: it looks like a Telegram token",
            "put that one in CHIABAI_TELEGRAM_TOKEN instead",
        )
    if not re.fullmatch(r"[!-~]+", token):
        raise BadToken("the Discord token is malformed: it has a space or a non-ASCII character")
    return token
