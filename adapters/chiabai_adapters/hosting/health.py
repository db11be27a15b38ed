"""`GET /health`: 200 while every platform is receiving, and 503 when one is not."""

from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager

from aiohttp import web

from chiabai_adapters.platforms import CannotStart, Platform


@asynccontextmanager
async def health_endpoint(
    host: str, port: int, platforms: Mapping[str, Platform]
) -> AsyncIterator[None]:
    async def health(request: web.Request) -> web.Response:
        receiving = {name: platform.is_receiving() for name, platform in platforms.items()}
        ok = all(receiving.values())
        return web.json_response({"ok": ok, "receiving": receiving}, status=200 if ok else 503)

    application = web.Application()
    application.add_routes([web.get("/health", health), web.get("/", health)])
    runner = web.AppRunner(application, access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, host, port).start()
        except OSError as error:
            raise CannotStart(
                f"the health endpoint cannot listen on {host}:{port} ({error.strerror}); "
                "set another CHIABAI_HEALTH_PORT"
            ) from None
        yield
    finally:
        await runner.cleanup()
