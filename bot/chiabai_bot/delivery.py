"""One pass at making a chat's messages match an activity's saved state."""

import asyncio
import hashlib
import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from chiabai_bot.activities import Board, Upkeep
from chiabai_bot.chat_settings import Pictures, stored_settings
from chiabai_bot.exchange import ChatGone, MaybeSent, MessageGone, Outgoing, Outlet, Unreachable
from chiabai_bot.presenter import Presenter
from chiabai_bot.records import Database
from chiabai_bot.registry import Registry
from chiabai_bot.store import Shown, Store, StoredActivity, StoreUnavailable
from chiabai_bot.wording import Say, say_in
from chiabai_bot.workers import Lane, Workers
from chiabai_config.catalogue import Language

_log = logging.getLogger(__name__)

T = TypeVar("T")

LEASE_SECONDS = 6.0
RETRY_SECONDS = 3.0
SHUT_OUT_SECONDS = 3600.0


@dataclass(frozen=True, slots=True)
class Services:
    store: Store
    workers: Workers
    registry: Registry
    presenter: Presenter
    language: Language
    clock: Callable[[], float]

    async def write(self, change: Callable[[Database], T]) -> T:
        def run() -> T:
            with self.store.write() as transaction:
                return change(Database(transaction, self.clock()))

        return await self.workers.run(Lane.STORAGE, run)


@dataclass(frozen=True, slots=True)
class _Plan:
    stored: StoredActivity
    slots: frozenset[str]
    changed: Sequence[tuple[Board, str, bool]]
    """Each board to send, its digest, and whether it moves to the bottom of the chat."""
    wait_seconds: float | None
    say: Say
    pictures: Pictures


class Delivery:
    def __init__(self, services: Services, outlet: Outlet, activity_id: str) -> None:
        self._services = services
        self._outlet = outlet
        self._id = activity_id

    async def run(self) -> None:
        plan = await self._services.write(self._plan)
        if plan is None:
            return
        renewal = asyncio.create_task(self._keep_lease())
        try:
            for board, digest, moves in plan.changed:
                await self._send(plan, board, digest, moves=moves)
        except Unreachable as error:
            _log.warning("could not update %s %s yet: %s", plan.stored.kind, self._id, error)
            await self._release(renewal, _retry_later)
        except ChatGone as error:
            _log.info("cannot write to the chat of %s %s: %s", plan.stored.kind, self._id, error)
            await self._release(renewal, _shut_out)
        else:
            await self._release(renewal, lambda stored, now: _caught_up(stored, plan, now))
        finally:
            renewal.cancel()

    def _plan(self, db: Database) -> _Plan | None:
        """Leases the activity if anything needs sending."""
        stored = db.transaction.activity(self._id)
        if stored is None or stored.deliver_at is None or stored.leased_until > db.now:
            return None
        kind = self._services.registry.activities[stored.kind]
        activity = kind.wrap(stored)
        settings = stored_settings(db, stored.chat.space_key)
        say = say_in(settings.language or self._services.language)
        boards = kind.boards(activity, say)
        changed = []
        for board in boards:
            digest = hashlib.sha256(repr(board.message).encode()).hexdigest()[:16]
            shown = stored.shown.get(board.slot)
            moves = shown is not None and board is boards[-1] and shown.reposts != stored.reposts
            if shown is None or moves or (board.upkeep is Upkeep.EDITED and shown.digest != digest):
                changed.append((board, digest, moves))
        wait = kind.wait(activity.state)
        slots = frozenset(board.slot for board in boards)
        plan = _Plan(stored, slots, changed, wait.seconds if wait else None, say, settings.pictures)
        if not changed:
            db.transaction.save_activity(_caught_up(stored, plan, db.now))
            return None
        db.transaction.save_activity(replace(stored, leased_until=db.now + LEASE_SECONDS))
        return plan

    async def _send(self, plan: _Plan, board: Board, digest: str, *, moves: bool) -> None:
        chat = plan.stored.chat
        message = await self._services.presenter.present(
            board.message, chat, plan.pictures, can_draw=self._outlet.draws_pictures
        )
        before = plan.stored.shown.get(board.slot)
        old = before.reference if before else None
        reference = await self._edit_or_post(plan, None if moves else old, message)
        shown = {board.slot: Shown(reference, digest, plan.stored.reposts)}
        await self._update_surely(
            # A group that migrated meanwhile has none of these messages.
            lambda stored, _: (
                replace(stored, shown={**stored.shown, **shown}) if stored.chat == chat else stored
            )
        )
        if moves and old:
            try:
                await self._outlet.edit(chat, old, Outgoing(plan.say("activity.moved")))
            except (MessageGone, Unreachable, MaybeSent) as error:
                _log.debug("left an old message as it was: %r", error)

    async def _edit_or_post(self, plan: _Plan, old: str | None, message: Outgoing) -> str | None:
        try:
            if old:
                try:
                    return await self._outlet.edit(plan.stored.chat, old, message)
                except MessageGone:
                    _log.info("a message of %s was deleted; posting it again", self._id)
            return await self._outlet.post(plan.stored.chat, message)
        except MaybeSent:
            return None

    async def _keep_lease(self) -> None:
        def renewed(stored: StoredActivity, now: float) -> StoredActivity:
            still_held = stored.leased_until > 0
            return replace(stored, leased_until=now + LEASE_SECONDS) if still_held else stored

        while True:
            await asyncio.sleep(LEASE_SECONDS / 3)
            await self._update_surely(renewed)

    async def _release(
        self, renewal: asyncio.Task[None], change: Callable[[StoredActivity, float], StoredActivity]
    ) -> None:
        renewal.cancel()
        await self._update_surely(lambda stored, now: replace(change(stored, now), leased_until=0))

    async def _update_surely(
        self, change: Callable[[StoredActivity, float], StoredActivity]
    ) -> None:
        """Waits out a short outage, since a post that goes unrecorded would be made again."""

        def update(db: Database) -> None:
            if stored := db.transaction.activity(self._id):
                db.transaction.save_activity(change(stored, db.now))

        for pause in (0.5, 1, 2, 4, 8):
            try:
                return await self._services.write(update)
            except StoreUnavailable:
                await asyncio.sleep(pause)
        return await self._services.write(update)


def _retry_later(stored: StoredActivity, now: float) -> StoredActivity:
    return replace(stored, deliver_at=now + RETRY_SECONDS)


def _shut_out(stored: StoredActivity, now: float) -> StoredActivity:
    """The next move tries again. If none comes, a deadline still has to bring it to an end."""
    deadline = stored.deadline or (now + SHUT_OUT_SECONDS if stored.is_open else None)
    return replace(stored, deliver_at=None, deadline=deadline)


def _caught_up(stored: StoredActivity, plan: _Plan, now: float) -> StoredActivity:
    """The plan's version is on screen. A later move leaves it waiting for another pass."""
    if stored.deadline is None and plan.wait_seconds and stored.phase == plan.stored.phase:
        stored = replace(stored, deadline=now + plan.wait_seconds)
    if stored.version != plan.stored.version:
        return stored
    shown = {slot: sent for slot, sent in stored.shown.items() if slot in plan.slots}
    return replace(stored, deliver_at=None, shown=shown)
