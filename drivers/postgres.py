"""Runs a private PostgreSQL server on loopback, using whichever installation can be found."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import psycopg

from drivers.seeded import is_testing


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def programs():
    found = [
        *map(Path, filter(None, [shutil.which("pg_ctl")])),
        *Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"),
    ]
    return found[0].parent if found else None


class Postgres:
    def __init__(self, folder):
        self.folder, self.port, self.names = folder, free_port(), count()
        # PostgreSQL refuses to run as root.
        self.user = "nobody" if os.geteuid() == 0 else None
        if self.user:
            shutil.chown(folder, self.user)
        self._run(
            "initdb", "--username=cinquillo", "--auth=trust", "--no-sync", "--encoding=UTF8", "--locale=C"
        )

    def _run(self, program, *args):
        command = [programs() / program, "-D", f"{self.folder}/data", *args]
        subprocess.run(command, user=self.user, cwd=self.folder, check=True, stdout=subprocess.DEVNULL)

    def start(self):
        options = f"-h 127.0.0.1 -p {self.port} -k {self.folder}"
        # No test cuts the power, so a test's server need not flush. A benchmark's does, but all at once
        # when it recovers from a crash: flushing each file in turn can take minutes.
        if is_testing():
            options += " -c fsync=off"
        elif sys.platform == "linux":
            options += " -c recovery_init_sync_method=syncfs"
        self._run("pg_ctl", "-l", f"{self.folder}/log", "-o", options, "start")

    def stop(self):
        self._run("pg_ctl", "-m", "immediate", "stop")

    def new_database(self, encoding="UTF8"):
        base, name = f"postgresql://cinquillo@127.0.0.1:{self.port}/", f"test{next(self.names)}"
        with psycopg.connect(base + "postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} TEMPLATE template0 ENCODING '{encoding}'")
        return base + name


@contextmanager
def running_postgres():
    with tempfile.TemporaryDirectory() as folder:
        postgres = Postgres(folder)
        postgres.start()
        try:
            yield postgres
        finally:
            postgres.stop()
