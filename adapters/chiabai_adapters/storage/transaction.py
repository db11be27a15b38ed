"""The bot's `Transaction`, in SQL that SQLite and PostgreSQL both speak."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from typing import Any

from sqlalchemy import Connection, CursorResult, RowMapping, TextClause, bindparam, text

from chiabai_adapters.storage.schema import activities
from chiabai_bot.chats import Chat, Reach
from chiabai_bot.store import Shown, StoredActivity

_COLUMNS = [column.name for column in activities.columns]
_SAVE_ACTIVITY = (
    f"INSERT INTO activities ({', '.join(_COLUMNS)}) "
    f"VALUES ({', '.join(f':{name}' for name in _COLUMNS)}) "
    f"ON CONFLICT (id) DO UPDATE SET {', '.join(f'{n} = excluded.{n}' for n in _COLUMNS[1:])}"
)
_RECORD = "space = :space AND kind = :kind AND name = :name"
# The concatenation keeps SQLite on the index of times, which holds only the few rows that wait.
_IN_REACH = "platform || '' = :platform AND shard_key % :shard_count IN :shard_ids"


@cache
def _statement(sql: str) -> TextClause:
    lists = [name for name in ("shard_ids", "ids") if f":{name}" in sql]
    return text(sql).bindparams(*(bindparam(name, expanding=True) for name in lists))


class SqlTransaction:
    def __init__(self, connection: Connection, *, writing: bool) -> None:
        self.connection = connection
        # A SQLite writer already holds the whole database.
        self._locks = writing and connection.dialect.name == "postgresql"
        self.has_erased = False
        self._members: dict[str, frozenset[str]] = {}

    def lock(self, *name: str) -> None:
        """Locks a name rather than a row, so that it also covers a row that is not there yet."""
        if self._locks:
            digest = hashlib.sha256("\0".join(name).encode()).digest()
            key = int.from_bytes(digest[:8], signed=True)
            self._run("SELECT pg_advisory_xact_lock(CAST(:key AS bigint))", key=key)

    def get(self, kind: str, space: str, name: str) -> str | None:
        self.lock("record", space, kind, name)
        sql = f"SELECT value FROM records WHERE {_RECORD}"
        return self._run(sql, space=space, kind=kind, name=name).scalar()

    def find(self, kind: str, space: str, limit: int) -> list[tuple[str, str]]:
        rows = self._run(
            "SELECT name, value FROM records WHERE space = :space AND kind = :kind "
            "ORDER BY expires_at DESC, name LIMIT :limit",
            space=space,
            kind=kind,
            limit=limit,
        )
        return [(row.name, row.value) for row in rows]

    def put(
        self, kind: str, space: str, name: str, value: str, *, owner: str | None, expires_at: float
    ) -> None:
        self._run(
            "INSERT INTO records (space, kind, name, value, owner, expires_at) "
            "VALUES (:space, :kind, :name, :value, :owner, :expires_at) "
            "ON CONFLICT (space, kind, name) DO UPDATE SET value = excluded.value, "
            "owner = excluded.owner, expires_at = excluded.expires_at",
            space=space,
            kind=kind,
            name=name,
            value=value,
            owner=owner,
            expires_at=expires_at,
        )

    def delete(self, kind: str, space: str, name: str) -> None:
        self._run(f"DELETE FROM records WHERE {_RECORD}", space=space, kind=kind, name=name)

    def erase(self, user_id: str) -> None:
        self.has_erased = True
        self._run("DELETE FROM records WHERE owner = :id OR space = :id", id=user_id)
        platform, _, space = user_id.partition(":")
        self._delete_activities(self._activities_in(platform, space))

    def activity(self, activity_id: str) -> StoredActivity | None:
        sql = "SELECT * FROM activities WHERE id = :id" + (" FOR UPDATE" if self._locks else "")
        row = self._run(sql, id=activity_id).mappings().first()
        if row is None:
            return None
        members = self._ids("SELECT user_id FROM members WHERE activity_id = :id", id=activity_id)
        self._members[activity_id] = frozenset(members)
        return _from_row(row, frozenset(members))

    def open_activity(self, kind: str, chat: Chat) -> StoredActivity | None:
        self.lock("open", chat.space_key, chat.room, kind)
        found = self._ids(
            "SELECT id FROM activities WHERE platform = :platform AND space = :space "
            "AND room = :room AND kind = :kind AND is_open",
            platform=chat.platform,
            space=chat.space,
            room=chat.room,
            kind=kind,
        )
        activity = self.activity(found[0]) if found else None
        # It may have been closed while this transaction waited for its row.
        return activity if activity and activity.is_open else None

    def save_activity(self, activity: StoredActivity) -> None:
        self._run(_SAVE_ACTIVITY, **_to_row(activity))
        before = self._members.get(activity.id, frozenset())
        for user in before - activity.members:
            sql = "DELETE FROM members WHERE activity_id = :id AND user_id = :user"
            self._run(sql, id=activity.id, user=user)
        for user in activity.members - before:
            sql = "INSERT INTO members (activity_id, user_id) VALUES (:id, :user)"
            self._run(sql, id=activity.id, user=user)
        self._members[activity.id] = activity.members

    def activities_with(self, user_id: str) -> list[str]:
        sql = "SELECT activity_id FROM members WHERE user_id = :user ORDER BY activity_id"
        return self._ids(sql, user=user_id)

    def due_activities(self, reach: Reach, now: float, limit: int) -> list[str]:
        return self._in_reach("deadline", "", reach, now, limit)

    def unshown_activities(self, reach: Reach, now: float, limit: int) -> list[str]:
        return self._in_reach("deliver_at", "AND leased_until <= :now", reach, now, limit)

    def claim(self, request_id: str, expires_at: float) -> bool:
        sql = "INSERT INTO claims (id, expires_at) VALUES (:id, :at) ON CONFLICT DO NOTHING"
        return self._run(sql, id=request_id, at=expires_at).rowcount == 1

    def move_space(self, platform: str, old: str, new: str, now: float) -> None:
        # Whatever the group has already done under its new id is newer, and stays.
        self._run(
            "UPDATE records SET space = :new WHERE space = :old AND NOT EXISTS (SELECT 1 FROM "
            "records r WHERE r.space = :new AND r.kind = records.kind AND r.name = records.name)",
            old=f"{platform}:{old}",
            new=f"{platform}:{new}",
        )
        self._run("DELETE FROM records WHERE space = :old", old=f"{platform}:{old}")
        for activity_id in self._activities_in(platform, old):
            if activity := self.activity(activity_id):
                chat = replace(activity.chat, space=new)
                is_open = activity.is_open and not self.open_activity(activity.kind, chat)
                moved = replace(
                    activity,
                    chat=chat,
                    is_open=is_open,
                    version=activity.version + 1,
                    deadline=None,
                    shown={},
                    deliver_at=now if is_open else None,
                )
                self.save_activity(moved)

    def sweep(self, now: float, limit: int) -> int:
        expired = "WHERE expires_at < :now LIMIT :limit"
        old = self._ids(f"SELECT id FROM activities {expired}", now=now, limit=limit)
        self._delete_activities(old)
        swept = len(old)
        for table, key in (("records", "space, kind, name"), ("claims", "id")):
            sql = f"DELETE FROM {table} WHERE ({key}) IN (SELECT {key} FROM {table} {expired})"
            swept += self._run(f"{sql} AND expires_at < :now", now=now, limit=limit).rowcount
        return swept

    def _activities_in(self, platform: str, space: str) -> list[str]:
        sql = "SELECT id FROM activities WHERE platform = :platform AND space = :space ORDER BY id"
        return self._ids(sql, platform=platform, space=space)

    def _delete_activities(self, ids: list[str]) -> None:
        if ids:
            self._run("DELETE FROM activities WHERE id IN :ids", ids=ids)
            self._run("DELETE FROM members WHERE activity_id IN :ids", ids=ids)

    def _in_reach(self, time: str, also: str, reach: Reach, now: float, limit: int) -> list[str]:
        return self._ids(
            f"SELECT id FROM activities WHERE {time} <= :now {also} AND {_IN_REACH} "
            f"ORDER BY {time} LIMIT :limit",
            now=now,
            limit=limit,
            platform=reach.platform,
            shard_count=reach.shard_count,
            shard_ids=list(reach.shard_ids),
        )

    def _ids(self, sql: str, **values: object) -> list[str]:
        return list(self._run(sql, **values).scalars())

    def _run(self, sql: str, **values: object) -> CursorResult[Any]:
        return self.connection.execute(_statement(sql), values)


def _to_row(activity: StoredActivity) -> Mapping[str, object]:
    chat = activity.chat
    row = {name: getattr(chat if hasattr(chat, name) else activity, name) for name in _COLUMNS}
    return {**row, "is_open": activity.is_open or None, "shown": json.dumps(dict(activity.shown))}


def _from_row(row: RowMapping, members: frozenset[str]) -> StoredActivity:
    chat = Chat(
        row["platform"],
        row["space"],
        row["room"],
        bool(row["is_private"]),
        bool(row["can_whisper"]),
        row["shard_key"],
    )
    return StoredActivity(
        id=row["id"],
        kind=row["kind"],
        chat=chat,
        state=row["state"],
        expires_at=row["expires_at"],
        is_open=bool(row["is_open"]),
        version=row["version"],
        members=members,
        phase=row["phase"],
        deadline=row["deadline"],
        graced=bool(row["graced"]),
        shown={slot: Shown(*sent) for slot, sent in json.loads(row["shown"]).items()},
        reposts=row["reposts"],
        deliver_at=row["deliver_at"],
        leased_until=row["leased_until"],
    )
