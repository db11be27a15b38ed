"""What `chiabai doctor` can find out about Discord by reading alone."""

import aiohttp
from discord.http import Route

from chiabai_adapters.discord.bodies import Json
from chiabai_adapters.discord.permissions import invite_link
from chiabai_adapters.discord.rest import FAILURES, USER_AGENT, describe, time_limit, use_api_of
from chiabai_adapters.discord.tokens import BadToken, checked_token, rejected_token
from chiabai_adapters.platforms import Finding
from chiabai_config.settings import Settings

_PORTAL = "https://discord.com/developers/applications"


async def examine(settings: Settings) -> list[Finding]:
    """Opens no gateway session, so a bot that is running notices nothing."""
    try:
        application = await _application(settings)
    except BadToken as error:
        return [Finding(False, error.cause, error.advice)]
    except (*FAILURES, ValueError) as error:
        return [_unreachable(settings, error)]
    findings = [Finding(True, f"Discord accepts the token of {application.get('name')}")]
    if application.get("interactions_endpoint_url"):
        findings.append(
            Finding(
                False,
                "Discord sends every command to an Interactions Endpoint URL, not to this bot",
                f"clear that field under General Information at {_PORTAL}",
            )
        )
    if application.get("bot_require_code_grant"):
        findings.append(
            Finding(
                False,
                "Discord will not let the invite link add the bot",
                f"turn off Requires OAuth2 Code Grant on the Bot page at {_PORTAL}",
            )
        )
    return [*findings, Finding(True, f"Discord invite link: {invite_link(application['id'])}")]


async def _application(settings: Settings) -> Json:
    """Asked once, without discord.py's half a minute of retries."""
    headers = {"Authorization": f"Bot {checked_token(settings)}", "User-Agent": USER_AGENT}
    use_api_of(settings)
    async with (
        aiohttp.ClientSession(headers=headers, timeout=time_limit()) as session,
        session.get(Route("GET", "/oauth2/applications/@me").url) as response,
    ):
        if response.status == 401:
            raise rejected_token()
        response.raise_for_status()
        application = await response.json(content_type=None)
    if not isinstance(application, dict) or "id" not in application:
        raise ValueError("not an application")
    return application


def _unreachable(settings: Settings, error: Exception) -> Finding:
    cause = "the answer was not Discord's" if isinstance(error, ValueError) else describe(error)
    check = "CHIABAI_DISCORD_API_URL" if settings.discord_api_url else "https://discordstatus.com"
    return Finding(
        False,
        f"Discord is unreachable ({cause}), so the token could not be checked",
        f"check this machine's network and {check}, then try again",
    )
