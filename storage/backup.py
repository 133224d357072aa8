"""A copy of the whole database as it stood at one moment, made while others write."""

import contextlib
import os
import shutil
import sqlite3
import subprocess
import tempfile
from pathlib import Path

from sqlalchemy import URL

from storage.connections.postgresql import plain_address
from storage.connections.sqlite import file_of


class BackupError(Exception):
    pass


def back_up(url: URL, target: Path) -> None:
    """Only its owner can read the copy, and it takes its name only when it is whole."""
    if target.exists():
        raise BackupError(f"{target} exists already")
    try:
        with tempfile.TemporaryDirectory(dir=target.parent) as folder:
            draft = Path(folder, target.name)
            draft.touch(0o600)
            (_copy_sqlite if url.get_backend_name() == "sqlite" else _dump_postgresql)(url, draft)
            draft.replace(target)
    except (OSError, sqlite3.Error) as error:
        raise BackupError(getattr(error, "strerror", None) or error) from error


def _copy_sqlite(url: URL, target: Path) -> None:
    source = sqlite3.connect(f"{file_of(url).resolve().as_uri()}?mode=rw", uri=True)
    with contextlib.closing(source), contextlib.closing(sqlite3.connect(target)) as copy:
        source.backup(copy)


def _dump_postgresql(url: URL, target: Path) -> None:
    if not shutil.which("pg_dump"):
        raise BackupError("install PostgreSQL's pg_dump")
    # The password goes by the environment, where other users' `ps` does not show it.
    url = plain_address(url)
    address = URL.create("postgresql", url.username, None, url.host, url.port, url.database, url.query)
    done = subprocess.run(
        ["pg_dump", "--format=custom", "--no-password", f"--file={target}", f"--dbname={address}"],
        env=os.environ | ({"PGPASSWORD": url.password} if url.password else {}),
        capture_output=True,
        text=True,
    )
    if done.returncode:
        raise BackupError(done.stderr.partition("\n")[0])
