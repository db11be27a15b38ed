"""A bot running against the Telegram stand-in. Pacing is off unless `telegram_pacing=True`."""

import asyncio
from contextlib import asynccontextmanager, suppress

from chiabai_adapters.telegram.platform import TelegramPlatform
from chiabai_config.settings import Settings
from tests.support.serving import serve


@asynccontextmanager
async def in_process(telegram, dispatcher, **settings):
    """Yields the platform once it is receiving, and stops it as a signal would."""
    values = {"telegram_pacing": False, **telegram.settings, **settings}
    platform = TelegramPlatform(Settings(**values), dispatcher, telegram.clock)
    running = asyncio.create_task(platform.run())
    try:
        await telegram.until(lambda: platform.is_receiving() or running.done())
        if running.done():
            running.result()
        yield platform
    finally:
        running.cancel()
        with suppress(asyncio.CancelledError):
            await running


@asynccontextmanager
async def real_process(telegram, folder, **settings):
    """Yields `chiabai serve` once it has polled or set its webhook. It logs to folder/serve.log."""
    sign = "setWebhook" if "telegram_webhook_url" in settings else "getUpdates"
    before = telegram.calls[sign]
    async with serve(folder, telegram, **settings) as process:
        await telegram.until(
            lambda: telegram.calls[sign] > before or process.returncode is not None, seconds=60
        )
        assert process.returncode is None, (folder / "serve.log").read_text()
        yield process
