import asyncio
import json
import shutil
import signal
import sqlite3
import subprocess
import tomllib
from contextlib import closing
from pathlib import Path

import pytest
from typer.testing import CliRunner

from bot.cli import app


@pytest.fixture
def daftar(sqlite_url, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DAFTAR_DATABASE_URL", sqlite_url)
    monkeypatch.setattr("bot.cli.starting.configure_log", lambda level: None)
    return lambda *arguments, typed=None: CliRunner().invoke(app, arguments, input=typed)


def test_a_file_goes_in_after_its_question_is_answered_and_comes_out_again(daftar):
    Path("a.csv").write_text("Date,Description,Amount USD\n01/02/2026,DELI,-4")
    assert daftar("import", "a.csv").exit_code == 1
    assert daftar("import", "a.csv", typed="7\n2\n").exit_code == 0
    written = Path(daftar("export").output.split()[-1])
    assert [entry["date"] for entry in json.loads(written.read_text())["transactions"]] == ["2026-01-02"]


def test_an_account_that_does_not_exist_is_named_and_nothing_is_imported(daftar):
    Path("a.csv").write_text("Date,Description,Amount\n20/01/2026,DELI,-4")
    result = daftar("import", "a.csv", "--account", "CIB")
    assert (result.exit_code, "no account called CIB" in result.output) == (1, True)
    daftar("chat", typed="open a bank account called CIB with 10\n")
    assert "CIB: 6 EGP" in daftar("import", "a.csv", "--account", "CIB").output


def test_a_refused_file_ends_with_status_1(daftar):
    Path("a.pdf").write_bytes(b"%PDF-1.7")
    result = daftar("import", "a.pdf")
    assert (result.exit_code, "PDF" in result.output) == (1, True)


def test_a_backup_holds_what_was_committed_while_another_process_writes(daftar):
    with closing(sqlite3.connect("daftar.db", isolation_level=None)) as bot:
        bot.execute("INSERT INTO members (sender, owner) VALUES ('kept', 0)")
        bot.execute("BEGIN IMMEDIATE")
        bot.execute("INSERT INTO members (sender, owner) VALUES ('unfinished', 0)")
        assert daftar("backup", "copy.db").exit_code == 0
    with closing(sqlite3.connect("copy.db")) as copy:
        assert copy.execute("SELECT sender FROM members").fetchall() == [("kept",)]


@pytest.mark.parametrize("target", ["daftar.db", "nowhere/copy.db"])
def test_a_backup_that_cannot_be_made_says_so_and_overwrites_nothing(daftar, target):
    result = daftar("backup", target)
    assert (result.exit_code, result.output.startswith("No backup was made")) == (1, True)


@pytest.mark.skipif(not shutil.which("pg_dump"), reason="pg_dump is not installed")
@pytest.mark.parametrize("database_url", ["postgresql"], indirect=True)
def test_a_backup_of_postgresql_is_a_dump(daftar, database, database_url, monkeypatch):
    monkeypatch.setenv("DAFTAR_DATABASE_URL", database_url)
    assert daftar("backup", "copy.dump").exit_code == 0
    assert b"TABLE DATA public entries" in subprocess.check_output(["pg_restore", "--list", "copy.dump"])


def test_stats_take_their_days_and_language(daftar):
    assert "آخر 7 أيام" in daftar("stats", "--days", "7", "--language", "ar").output


def test_the_version_is_that_of_the_project(daftar):
    project = tomllib.loads((Path(__file__).parents[3] / "pyproject.toml").read_text())["project"]
    assert daftar("--version").output == f"daftar {project['version']}\n"


def test_a_database_of_a_newer_release_is_refused_in_one_line(daftar):
    with closing(sqlite3.connect("daftar.db")) as database, database:
        database.execute("UPDATE alembic_version SET version_num = '9999'")
    result = daftar("chat", typed="tea 5\n")
    assert (result.exit_code, result.output) == (
        1,
        "The database was last opened by a newer Daftar: upgrade this one.\n",
    )


def test_a_tilde_in_the_address_is_the_home_folder(daftar, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("DAFTAR_DATABASE_URL", "sqlite:///~/daftar.db")
    assert [daftar(command).exit_code for command in ("stats", "backup")] == [0, 0]
    assert not Path("~").exists()


def test_the_doctor_finds_a_damaged_database(daftar):
    with closing(sqlite3.connect("daftar.db")) as database:
        (page,) = database.execute("SELECT rootpage FROM sqlite_master WHERE name = 'entries'").fetchone()
    with Path("daftar.db").open("r+b") as file:
        file.seek(4096 * (page - 1))
        file.write(b"x" * 4096)
    assert "daftar.db is damaged" in daftar("doctor").output


def test_ctrl_c_twice_lets_the_work_wind_up(daftar, monkeypatch):
    async def work(assistant):
        signal.raise_signal(signal.SIGINT)
        signal.raise_signal(signal.SIGINT)
        try:
            await asyncio.sleep(10)
        except asyncio.CancelledError:
            print("wound up")

    monkeypatch.setattr("bot.terminal.channel.chat", work)
    result = daftar("chat")
    assert (result.exit_code, result.output) == (0, "wound up\n")


def test_empty_books_are_said_to_be_so_and_no_file_is_written(daftar):
    assert "daftar import" in daftar("export").output
    assert list(Path().glob("daftar-*.json")) == []


def test_help_shows_plain_flags_and_answers_to_its_short_one(daftar):
    assert "-h, --help  Show" in daftar("-h").output
    assert "[FORMAT]" in daftar("export", "-h").output
