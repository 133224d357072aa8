import pytest
from sqlalchemy import make_url, text

from bot.settings import Settings
from storage.connections.postgresql import plain_address
from storage.database import Database


@pytest.mark.parametrize(("before", "after"), [(None, 0o600), (0o644, 0o600), (0o660, 0o660)])
async def test_no_file_of_the_database_is_open_to_everyone(tmp_path, before, after):
    if before:
        (tmp_path / "a.db").touch()
        (tmp_path / "a.db").chmod(before)
    async with Database.open(f"sqlite:///{tmp_path}/a.db"):
        assert [file.stat().st_mode & 0o777 for file in tmp_path.iterdir()] == [after] * 3


@pytest.mark.parametrize(
    ("scheme", "options"),
    [
        ("postgres", "sslmode=prefer&channel_binding=require&connect_timeout=15"),
        ("postgresql+psycopg", "schema=public&pgbouncer=true&supa=base-pooler.x&application_name=daftar"),
    ],
)
async def test_an_address_with_other_clients_options_opens(postgresql_url, scheme, options):
    url = Settings(database_url=f"{postgresql_url.replace('postgresql', scheme, 1)}?{options}").database_url
    async with Database.open(url) as database, database.write() as connection:
        assert await connection.scalar(text("SHOW idle_in_transaction_session_timeout")) == "30s"


@pytest.mark.parametrize(
    ("given", "used"),
    [
        ("ep-a-1-pooler.eu.aws.neon.tech/d?sslmode=require", "ep-a-1.eu.aws.neon.tech/d?sslmode=require"),
        ("aws-0.pooler.supabase.com:6543/d?pgbouncer=true", "aws-0.pooler.supabase.com:5432/d"),
        ("db-pooler.example:6543/d?ssl=true", "db-pooler.example:6543/d?sslmode=require"),
        ("db.example/d?sslmode=no-verify", "db.example/d?sslmode=require"),
    ],
)
def test_an_address_keeps_its_encryption_and_leads_to_real_sessions(given, used):
    assert plain_address(make_url(f"postgres://u:p%40@{given}")) == make_url(f"postgresql://u:p%40@{used}")
