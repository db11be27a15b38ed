"""In a burst, acknowledging comes before working: an answer can be late, but that cannot."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from typing import TypeVar

T = TypeVar("T")

TURN_SECONDS = 0.25
WORKING_AT_ONCE = 16
ACKNOWLEDGING_AT_ONCE = 100
"""Opening a connection for each one of a burst takes longer than sharing these."""
LONG_QUEUE = 250
MOST_WAITING = 2_000

_PAUSE_SECONDS = 0.1


class Admission:
    """Lets a few interactions at a time through to the dispatcher, first come first served."""

    def __init__(self) -> None:
        self.acknowledging = asyncio.Semaphore(ACKNOWLEDGING_AT_ONCE)
        self._waiting: deque[asyncio.Future[None]] = deque()
        self._working: set[asyncio.Future[None]] = set()
        self._pause: asyncio.TimerHandle | None = None

    def has_long_queue(self) -> bool:
        return len(self._waiting) >= LONG_QUEUE

    def is_full(self) -> bool:
        return len(self._waiting) >= MOST_WAITING

    async def in_turn(self, work: Callable[[], Awaitable[T]]) -> T:
        """Work that turns out to be slow goes on, but gives its place to the next."""
        loop = asyncio.get_running_loop()
        ticket = loop.create_future()
        self._waiting.append(ticket)
        self._admit()
        overstay = None
        try:
            await ticket
            overstay = loop.call_later(TURN_SECONDS, self._leave, ticket)
            # Or else a whole burst of commands that never wait would run before any is answered.
            await asyncio.sleep(0)
            return await work()
        finally:
            if overstay:
                overstay.cancel()
            self._leave(ticket)

    def _leave(self, ticket: asyncio.Future[None]) -> None:
        self._working.discard(ticket)
        self._admit()

    def _admit(self) -> None:
        if not self.acknowledging.locked():
            self._let_in(WORKING_AT_ONCE)
        elif self._waiting and self._pause is None:
            # Even one picture being drawn slows the loop severalfold, as they share the GIL.
            self._pause = asyncio.get_running_loop().call_later(_PAUSE_SECONDS, self._end_pause)

    def _end_pause(self) -> None:
        self._pause = None
        self._let_in(1)
        self._admit()

    def _let_in(self, most: int) -> None:
        while self._waiting and len(self._working) < most:
            ticket = self._waiting.popleft()
            if not ticket.cancelled():
                self._working.add(ticket)
                ticket.set_result(None)
