"""Whether updates can reach the bot, and since when."""

import logging
import time

_log = logging.getLogger(__name__)

_REPEAT_SECONDS = 600.0


class Reception:
    def __init__(self) -> None:
        self.since: float | None = None
        self._cause = ""
        self._lost_at = float("-inf")
        self._announces = True

    def gained(self) -> None:
        if self.since is None:
            self.since = time.time()
            if self._announces:
                _log.info("receiving updates from Telegram")
            self._announces = False

    def lost(self, cause: str) -> None:
        """Logs a cause once, however often it comes back, until it has long been quiet."""
        self.since = None
        now = time.monotonic()
        if cause != self._cause or now - self._lost_at > _REPEAT_SECONDS:
            _log.warning("%s", cause)
            self._announces = True
        self._cause, self._lost_at = cause, now

    def stopped(self) -> None:
        self.since = None
