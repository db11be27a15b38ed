"""The one loop, for each platform, that applies deadlines and keeps public messages current."""

import asyncio
import logging
import time
from collections import defaultdict
from collections.abc import Awaitable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from chiabai_bot.deadlines import apply_deadline
from chiabai_bot.delivery import LEASE_SECONDS, Delivery, Services
from chiabai_bot.exchange import Outlet
from chiabai_bot.records import Database
from chiabai_bot.refusals import Refusal
from chiabai_bot.store import StoreUnavailable
from chiabai_bot.workers import Lane

_log = logging.getLogger(__name__)

POLL_SECONDS = 0.5
_FINISH_SECONDS = 1.5
_MOST_AT_ONCE = 200
_REST_AFTER_A_BUG = 300.0


class Courier:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._news: defaultdict[str, asyncio.Event] = defaultdict(asyncio.Event)
        self._cut_off: set[str] = set()
        self._back_at = 0.0
        """Nobody can move while the database fails, so that earns the same grace as a restart."""

    def nudge(self, platform: str) -> None:
        """Something was saved: look now, rather than at the next poll."""
        self._news[platform].set()

    async def run(self, outlet: Outlet) -> None:
        """Serves the outlet's chats until cancelled. A slow chat holds up no other."""
        news = self._news[outlet.reach.platform]
        sending: dict[str, asyncio.Task[bool]] = {}

        def finished(activity_id: str, task: asyncio.Task[bool]) -> None:
            del sending[activity_id]
            if not task.cancelled() and task.result():
                news.set()

        try:
            while True:
                news.clear()
                for activity_id in await self._look(outlet):
                    if activity_id not in sending and len(sending) < _MOST_AT_ONCE:
                        task = asyncio.create_task(self._deliver(outlet, activity_id))
                        sending[activity_id] = task
                        task.add_done_callback(partial(finished, activity_id))
                with suppress(TimeoutError):
                    async with asyncio.timeout(POLL_SECONDS):
                        await news.wait()
        finally:
            try:
                # A post that is cut off before it is recorded would be made again after a restart.
                if sending:
                    await asyncio.wait(sending.values(), timeout=_FINISH_SECONDS)
            finally:
                for task in sending.values():
                    task.cancel()

    async def catch_up(self, outlet: Outlet, *, outwait_leases: bool = False) -> None:
        """Does what is waiting now and, if asked, what another process has begun or died in."""
        give_up_at = time.monotonic() + LEASE_SECONDS + 1
        while True:
            done = [await self._deliver(outlet, each) for each in await self._look(outlet)]
            if not (outwait_leases and all(done) and await self._any_leased(outlet)):
                return
            if time.monotonic() > give_up_at:
                return
            await asyncio.sleep(0.02)

    async def _any_leased(self, outlet: Outlet) -> bool:
        def look_past_leases() -> list[str]:
            with self._services.store.read() as transaction:
                later = self._services.clock() + LEASE_SECONDS
                return transaction.unshown_activities(outlet.reach, later, 1)

        with suppress(StoreUnavailable, Refusal):
            return bool(await self._services.workers.run(Lane.LOOKUP, look_past_leases))
        return False

    async def _look(self, outlet: Outlet) -> list[str]:
        """Applies the deadlines that are due, and lists the activities with something to show."""
        awake_since = outlet.ready_since
        if awake_since is None:
            return []
        services = self._services

        def waiting() -> tuple[list[str], list[str]]:
            now = services.clock()
            with services.store.read() as transaction:
                return (
                    transaction.due_activities(outlet.reach, now, _MOST_AT_ONCE),
                    transaction.unshown_activities(outlet.reach, now, _MOST_AT_ONCE),
                )

        platform = outlet.reach.platform
        try:
            due, unshown = await services.workers.run(Lane.LOOKUP, waiting)
        except (StoreUnavailable, Refusal) as error:
            if platform not in self._cut_off:
                _log.warning("deadlines are waiting for the database: %s", error)
            self._cut_off.add(platform)
            return []
        if platform in self._cut_off:
            self._cut_off.remove(platform)
            self._back_at = services.clock()
        for activity_id in due:
            apply = partial(
                apply_deadline,
                registry=services.registry,
                activity_id=activity_id,
                awake_since=max(awake_since, self._back_at),
            )
            await self._guarded(activity_id, services.write(apply))
        return list(dict.fromkeys(due + unshown))

    async def _deliver(self, outlet: Outlet, activity_id: str) -> bool:
        return await self._guarded(activity_id, Delivery(self._services, outlet, activity_id).run())

    async def _guarded(self, activity_id: str, work: Awaitable[None]) -> bool:
        """One activity's fault must neither stop the others nor repeat twice a second."""
        try:
            await work
        except (StoreUnavailable, Refusal) as error:
            _log.warning("activity %s is waiting for the database: %s", activity_id, error)
            self._back_at = self._services.clock()
        except Exception:
            _log.exception("activity %s failed, and rests before another try", activity_id)
            with suppress(StoreUnavailable, Refusal):
                await self._services.write(partial(_rest, activity_id=activity_id))
        else:
            return True
        return False


def _rest(db: Database, activity_id: str) -> None:
    if stored := db.transaction.activity(activity_id):
        later = db.now + _REST_AFTER_A_BUG
        deadline = stored.deadline and max(stored.deadline, later)
        db.transaction.save_activity(replace(stored, deliver_at=later, deadline=deadline))
