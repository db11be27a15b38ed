"""Running the real `chiabai` command, cut off from this machine's settings and from the world."""

import json
import os
import socket
import subprocess
import sys
from pathlib import Path

CHIABAI = str(Path(sys.executable).with_name("chiabai"))


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def environment(folder, **settings):
    """Run with `cwd=folder`. A platform given no stand-in points at a closed loopback port."""
    closed = f"127.0.0.1:{free_port()}"
    values = {
        "database_url": f"sqlite:///{folder}/chiabai.db",
        "telegram_api_url": f"http://{closed}",
        "discord_api_url": f"http://{closed}/api/v10",
        "discord_gateway_url": f"ws://{closed}/gateway",
        **settings,
    }
    inherited = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(("CHIABAI_", "XDG_")) and not name.upper().endswith("_PROXY")
    }
    folders = {f"XDG_{kind}_HOME": str(folder) for kind in ("CONFIG", "DATA", "STATE")}
    return inherited | folders | {f"CHIABAI_{k.upper()}": str(v) for k, v in values.items()}


def run(folder, *arguments, stdin="", **settings):
    """One finished run of the command."""
    return subprocess.run(
        [CHIABAI, *map(str, arguments)],
        input=stdin,
        env=environment(folder, **settings),
        cwd=folder,
        capture_output=True,
        encoding="utf-8",
        timeout=60,
        check=False,
    )


class JsonChat:
    """A running `chiabai chat --json`."""

    def __init__(self, folder, **settings):
        self.process = subprocess.Popen(
            [CHIABAI, "chat", "--json"],
            env=environment(folder, **settings),
            cwd=folder,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            encoding="utf-8",
        )

    def write(self, line):
        print(line, file=self.process.stdin, flush=True)

    def read(self):
        return json.loads(self.process.stdout.readline())

    def say(self, line):
        self.write(line)
        return self.read()

    def kill(self):
        self.process.kill()
        self.process.communicate()
