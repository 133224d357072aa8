from pathlib import Path

import pytest

from bot.cli.starting import opened
from bot.settings import SetupError, load_settings


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("name", "value", "advice"),
    [
        ("DAFTAR_DATABASE_URL", "sqlite:///:memory:", "must be in a file"),
        ("DAFTAR_DATABASE_URL", "mysql://localhost/daftar", "use sqlite:///PATH"),
        ("DAFTAR_TIMEZONE", "Cairo", "IANA name"),
        ("TELEGRAM_API_URL", "localhost:8081", "must start with http"),
    ],
)
def test_a_wrong_setting_is_named_with_how_to_mend_it(name, value, advice, monkeypatch):
    monkeypatch.setenv(name, value)
    with pytest.raises(SetupError, match=f"^{name} is not valid: .*{advice}"):
        load_settings()


def test_a_file_of_settings_in_another_encoding_is_named():
    Path(".env").write_text("DAFTAR_CURRENCY=SAR", encoding="utf-16")  # as PowerShell's `>` writes it
    with pytest.raises(SetupError, match="UTF-8"):
        load_settings()


@pytest.mark.parametrize("line", ['DAFTAR_DATABASE_URL="sqlite:///a.db', "DAFTAR_DATABASE_URL: sqlite:///a.db", "SAR"])
def test_a_line_that_cannot_be_parsed_stops_the_start(line):
    Path(".env").write_text(f"# mine\n\n{line}\n")
    with pytest.raises(SetupError, match=r"^Cannot read line 3 of \.env"):
        load_settings()


def test_a_log_level_may_be_in_any_case(monkeypatch):
    monkeypatch.setenv("DAFTAR_LOG_LEVEL", "info")
    assert load_settings().log_level == "INFO"


async def test_an_old_sqlite_is_named(sqlite_url, monkeypatch):
    monkeypatch.setattr("sqlite3.sqlite_version_info", (3, 31, 1))
    with pytest.raises(SetupError, match=r"needs 3\.35 or later: use a newer Python"):
        await opened(sqlite_url, "").__aenter__()
