import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

Id = sa.BigInteger().with_variant(sa.Integer, "sqlite")


def upgrade() -> None:
    op.drop_index("unfinished", "turns")
    _index_turns("unfinished", ["channel", "chat", "id"], "request IS NOT NULL")
    _index_turns("keyed", ["arrived_at"], "key IS NOT NULL")
    _create("leases", _unique("chat"), sa.Column("worker_id", sa.BigInteger, nullable=False))
    _create("send_slots", _unique("name"), sa.Column("taken_until", sa.Double, nullable=False))
    _create("moved_chats", _unique("first"), _unique("current"))


def _index_turns(name: str, columns: list[str], where: str) -> None:
    op.create_index(name, "turns", columns, sqlite_where=sa.text(where), postgresql_where=sa.text(where))


def _create(name: str, *columns: sa.schema.SchemaItem) -> None:
    op.create_table(name, sa.Column("id", Id, primary_key=True), *columns, sqlite_autoincrement=True)


def _unique(name: str) -> sa.Column[str]:
    return sa.Column(name, sa.Text, nullable=False, unique=True)
