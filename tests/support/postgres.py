"""A PostgreSQL server of a test's own, which it may stop and start."""

import os
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.support.process import free_port


class Cluster:
    def __init__(self, programs, folder):
        self._programs, self._folder, self._port = programs, folder, free_port()
        self.url = f"postgresql://postgres@127.0.0.1:{self._port}/postgres"

    def run(self, program, *arguments, check=True):
        # PostgreSQL refuses to run as root.
        subprocess.run(
            [self._programs / program, "-D", "data", *arguments],
            cwd=self._folder,
            user="postgres" if os.geteuid() == 0 else None,
            stdout=subprocess.DEVNULL,
            check=check,
        )

    def start(self):
        options = f"-p {self._port} -k {self._folder} -c listen_addresses=127.0.0.1 -c fsync=off"
        self.run("pg_ctl", "-l", "log", "-o", options, "-w", "start")

    def crash(self, check=True):
        self.run("pg_ctl", "-m", "immediate", "stop", check=check)


@contextmanager
def own_cluster():
    found = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    if not found:
        pytest.skip("no PostgreSQL server is installed; .ci/run installs Debian's")
    with tempfile.TemporaryDirectory() as folder:
        if os.geteuid() == 0:
            shutil.chown(folder, "postgres")
        cluster = Cluster(found[-1].parent, folder)
        cluster.run(
            "initdb", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync"
        )
        cluster.start()
        try:
            yield cluster
        finally:
            cluster.crash(check=False)
