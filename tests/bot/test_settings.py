from pathlib import Path

import pytest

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
