"""Applying a deadline, by the same load and save as any move."""

from dataclasses import replace

from chiabai_bot.records import Database
from chiabai_bot.registry import Registry

GRACE_SECONDS = 60.0
_SHORTEST_GRACE = 10.0


def apply_deadline(db: Database, registry: Registry, activity_id: str, awake_since: float) -> None:
    """Does nothing if a move, or another process, got there first."""
    stored = db.transaction.activity(activity_id)
    if stored is None or stored.deadline is None or stored.deadline > db.now:
        return
    kind = registry.activities[stored.kind]
    activity = kind.wrap(stored)
    wait = kind.wait(activity.state)
    if wait and stored.deadline < awake_since and not stored.graced:
        # It passed while nobody could move. Once is enough, or a restart loop would stall it.
        grace = min(GRACE_SECONDS, max(_SHORTEST_GRACE, wait.seconds))
        db.transaction.save_activity(replace(stored, deadline=db.now + grace, graced=True))
    else:
        kind.save(db, activity, kind.on_deadline(db, activity))
