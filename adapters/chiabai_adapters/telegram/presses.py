"""Button presses: taken in order, and answered once, soon, and outside all pacing."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import TypeVar

from telegram import Bot
from telegram.error import BadRequest, TelegramError

from chiabai_adapters.telegram.markup import to_alert

_log = logging.getLogger(__name__)

T = TypeVar("T")

_RETRY_SECONDS = 0.3


class PressOrder:
    """Quick taps arrive together, and "submit" must not overtake the card picked before it."""

    def __init__(self) -> None:
        self._latest: dict[str, asyncio.Event] = {}

    def start(
        self, user_id: str, work: Callable[[], Awaitable[T]], cleared: asyncio.Event
    ) -> asyncio.Task[T]:
        """Runs the work after this user's last. A long job sets `cleared` to let the next by."""

        async def in_order(earlier: asyncio.Event | None) -> T:
            if earlier:
                await earlier.wait()
            return await work()

        def finish(task: asyncio.Task[T]) -> None:
            cleared.set()
            if self._latest.get(user_id) is cleared:
                del self._latest[user_id]

        task = asyncio.create_task(in_order(self._latest.get(user_id)))
        self._latest[user_id] = cleared
        task.add_done_callback(finish)
        return task


class PressAnswer:
    def __init__(self, bot: Bot, query_id: str) -> None:
        self.is_given = False
        self.came_too_late = False
        """The press had waited so long, as through an outage, that Telegram had given it up."""
        self._bot = bot
        self._query_id = query_id

    async def give(self, text: str = "", *, alert: bool = False) -> None:
        """Only the first answer counts. Without `alert` it is a toast, which fades by itself."""
        if self.is_given:
            return
        self.is_given = True
        for pause in (0, _RETRY_SECONDS):
            await asyncio.sleep(pause)
            try:
                await self._bot.answer_callback_query(
                    self._query_id, to_alert(text) or None, show_alert=alert or None
                )
            except BadRequest as error:
                if "query is too old" in error.message.lower():
                    # On a second try it may only mean that the first one arrived.
                    self.came_too_late = not pause
                    return
                failure: TelegramError = error
                break
            except TelegramError as error:
                failure = error
            else:
                return
        _log.warning("could not answer a press: %s", failure)
