"""Bringing a database up to this version's tables."""

from pathlib import Path

from sqlalchemy import Connection, inspect, text

from chiabai_adapters.storage.connecting import CannotOpen
from chiabai_adapters.storage.schema import REVISION

_SCRIPTS = Path(__file__).parent / "migrations"


def stored_revision(connection: Connection) -> str | None:
    """None for an empty database. One from a newer version is refused."""
    if not inspect(connection).has_table("alembic_version"):
        return None
    revision: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    if revision is not None:
        check_revision(revision)
    return revision


def check_revision(revision: str) -> None:
    known = {script.name.partition("_")[0] for script in (_SCRIPTS / "versions").glob("*.py")}
    if revision not in known:
        raise CannotOpen(
            f"the database was written by a newer version of chiabai (format {revision}; this one "
            f"reads up to {REVISION}) and was left untouched; upgrade chiabai or restore a backup"
        )


def upgrade(connection: Connection) -> None:
    """Call it in a transaction that keeps other processes from doing the same."""
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(_SCRIPTS).replace("%", "%%"))
    command.upgrade(config, "head")
