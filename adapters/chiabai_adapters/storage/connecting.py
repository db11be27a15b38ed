"""From a database URL to an engine that loses no update."""

from pathlib import Path
from typing import Any

from sqlalchemy import URL, Engine, QueuePool, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError

LOCK_WAIT_SECONDS = 5


class CannotOpen(Exception):
    """One line for the host, with no password in it."""


def parse_url(url: str) -> URL:
    try:
        parsed = make_url(url)
    except (ArgumentError, ValueError):
        raise CannotOpen(
            "the database URL cannot be read; write sqlite:////path/to/chiabai.db "
            "or postgresql://user:password@host/name"
        ) from None
    if parsed.drivername in ("postgres", "postgresql", "postgresql+psycopg"):
        return parsed.set(drivername="postgresql+psycopg")
    if parsed.drivername not in ("sqlite", "sqlite+pysqlite"):
        raise CannotOpen("the database URL must start with sqlite:// or postgresql://")
    if parsed.database in (None, "", ":memory:"):
        return parsed.set(database=":memory:")
    return parsed.set(database=str(Path(parsed.database or "").expanduser()))


def sqlite_file(url: URL) -> Path | None:
    is_file = url.get_backend_name() == "sqlite" and url.database != ":memory:"
    return Path(url.database or "") if is_file else None


def describe(url: URL) -> str:
    """Where the database is, fit for a log."""
    return str(sqlite_file(url) or url.set(query={}).render_as_string(hide_password=True))


def cause_of(error: Exception) -> str:
    """The driver's own first line: SQLAlchemy's message would add the statement."""
    cause = error.orig if isinstance(error, DBAPIError) else error
    return next(iter(str(cause).strip().splitlines()), type(cause).__name__)


def connect(url: URL) -> Engine:
    return _sqlite(url) if url.get_backend_name() == "sqlite" else _postgresql(url)


def _sqlite(url: URL) -> Engine:
    engine = create_engine(
        url,
        # The store says BEGIN itself: the driver's own comes too late to lock what was read.
        connect_args={
            "timeout": LOCK_WAIT_SECONDS,
            "isolation_level": None,
            "check_same_thread": False,
        },
        poolclass=QueuePool,
        # A database in memory lives in its one connection.
        pool_size=8 if sqlite_file(url) else 1,
        max_overflow=0,
        hide_parameters=True,
    )

    @event.listens_for(engine, "connect")
    def _configure(connection: Any, _record: object) -> None:
        connection.execute("PRAGMA synchronous = FULL")
        # What /forget erases must not linger in free pages.
        connection.execute("PRAGMA secure_delete = ON")

    return engine


def _postgresql(url: URL) -> Engine:
    milliseconds = LOCK_WAIT_SECONDS * 1000
    limits = f"-c lock_timeout={milliseconds} -c idle_in_transaction_session_timeout=30000"
    try:
        return create_engine(
            url,
            connect_args={
                "connect_timeout": 3,
                "tcp_user_timeout": 2 * milliseconds,
                "options": f"{limits} {url.query.get('options', '')}",
            },
            pool_size=8,
            max_overflow=0,
            pool_pre_ping=True,
            hide_parameters=True,
        )
    except ImportError:
        raise CannotOpen(
            'PostgreSQL needs its driver; in the project folder run: pip install ".[postgres]"'
        ) from None
