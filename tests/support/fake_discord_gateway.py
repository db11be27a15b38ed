"""The stand-in's gateway: sessions, shards, heartbeats and resumes."""

import asyncio
import json
import secrets
from collections import deque
from contextlib import suppress

from aiohttp import WSMsgType, web

_DISPATCH, _HEARTBEAT, _IDENTIFY, _RESUME, _INVALID, _HELLO, _ACK = 0, 1, 2, 6, 9, 10, 11


class Session:
    def __init__(self, shard, count):
        self.id, self.shard, self.count = secrets.token_hex(8), shard, count
        self.sequence = 0
        self.recent = deque(maxlen=200)
        self.socket = self.transport = self.frames = None

    def dispatch(self, event, data):
        self.sequence += 1
        frame = json.dumps({"op": _DISPATCH, "t": event, "s": self.sequence, "d": data})
        self.recent.append((self.sequence, frame))
        if self.socket is not None:
            self.frames.put_nowait(frame)


class Gateway:
    def __init__(self, discord):
        self._discord = discord
        self.sessions = {}
        """The newest for each shard."""
        self.identifies, self.resumes = [], []
        self.refusing = False
        self.close_code = None
        """Set it to answer every IDENTIFY by closing with that code."""
        self.resume_url = None

    @property
    def connected(self):
        return {shard for shard, session in self.sessions.items() if session.socket is not None}

    def dispatch(self, server_id, event, data):
        for session in self.sessions.values():
            if ((server_id or 0) >> 22) % session.count == session.shard:
                return session.dispatch(event, data)
        raise AssertionError("no shard has connected for that chat; await ready() first")

    def drop(self, shard=None, *, resumable=True):
        """Cuts the connection with no goodbye. Events wait for a resume."""
        for session in list(self.sessions.values()):
            if shard in (None, session.shard):
                if session.socket is not None:
                    session.socket = None
                    session.transport.abort()
                if not resumable:
                    session.id = None

    async def serve(self, request):
        if self.refusing:
            return web.Response(status=503)
        socket = web.WebSocketResponse(max_msg_size=4096)
        await socket.prepare(request)
        frames = asyncio.Queue()
        writer = asyncio.create_task(_write(socket, frames))
        frames.put_nowait(json.dumps({"op": _HELLO, "d": {"heartbeat_interval": 41250}}))
        session = None
        try:
            async for frame in socket:
                if frame.type is not WSMsgType.TEXT:
                    break
                sent = json.loads(frame.data)
                if sent["op"] == _HEARTBEAT:
                    frames.put_nowait(json.dumps({"op": _ACK}))
                elif sent["d"].get("token") != self._discord.token or self.close_code:
                    await socket.close(code=self.close_code or 4004)
                elif sent["op"] in (_IDENTIFY, _RESUME):
                    start = self._identify if sent["op"] == _IDENTIFY else self._resume
                    session = start(sent["d"], (socket, request.transport, frames))
                    self._discord.changed()
        finally:
            writer.cancel()
            if session and session.socket is socket:
                session.socket = None
            self._discord.changed()
        return socket

    def _identify(self, data, connection):
        self.identifies.append({key: data.get(key) for key in ("shard", "intents")})
        session = Session(*data.get("shard", (0, 1)))
        session.socket, session.transport, session.frames = connection
        self.sessions[session.shard] = session
        ready = {
            "v": 10,
            "user": self._discord.bot_user,
            "guilds": [],
            "session_id": session.id,
            "resume_gateway_url": self.resume_url or self._discord.gateway_url,
            "shard": [session.shard, session.count],
            "application": {"id": self._discord.bot_user["id"], "flags": 0},
        }
        session.dispatch("READY", ready)
        return session

    def _resume(self, data, connection):
        frames = connection[2]
        session = next((s for s in self.sessions.values() if s.id == data["session_id"]), None)
        if session is None or session.id is None:
            frames.put_nowait(json.dumps({"op": _INVALID, "d": False}))
            return None
        self.resumes.append(session.shard)
        session.socket, session.transport, session.frames = connection
        for sequence, frame in session.recent:
            if sequence > data["seq"]:
                frames.put_nowait(frame)
        session.dispatch("RESUMED", {})
        return session


async def _write(socket, frames):
    with suppress(ConnectionError):
        while True:
            await socket.send_str(await frames.get())
