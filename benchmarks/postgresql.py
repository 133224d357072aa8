"""A throwaway PostgreSQL, with its usual durable settings."""

import contextlib
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from aiohttp.test_utils import unused_port

_USER = "postgres" if os.geteuid() == 0 else None  # it refuses to run as root


class Server:
    def __init__(self, folder: str) -> None:
        self.folder, self.port = folder, unused_port()
        self.url = f"postgresql://postgres@127.0.0.1:{self.port}/postgres"

    def run(self, program: str, *arguments: str) -> None:
        programs = subprocess.run(["pg_config", "--bindir"], check=True, capture_output=True, text=True).stdout.strip()
        command = [Path(programs, program), "-D", f"{self.folder}/data", *arguments]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL, user=_USER, cwd=self.folder)

    def start(self) -> None:
        self.run("pg_ctl", "start", "-l", "log", "-o", f"-p {self.port} -k {self.folder}")

    def crash(self) -> None:
        self.run("pg_ctl", "stop", "-m", "immediate")

    def crash_and_restart(self) -> None:
        self.crash()
        self.start()


@contextlib.contextmanager
def own_postgresql() -> Iterator[Server]:
    with tempfile.TemporaryDirectory() as folder:
        if _USER:
            shutil.chown(folder, _USER)
        server = Server(folder)
        server.run("initdb", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync")
        server.start()
        try:
            yield server
        finally:
            server.crash()


@contextlib.contextmanager
def chosen_database(folder: str) -> Iterator[str]:
    """The URL of a new database: PostgreSQL if the command line says so, else SQLite in the folder."""
    if "postgresql" in sys.argv[1:]:
        with own_postgresql() as server:
            yield server.url
    else:
        yield f"sqlite:///{folder}/daftar.db"
