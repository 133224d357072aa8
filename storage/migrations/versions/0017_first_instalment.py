"""The day of a plan's first instalment, where that was said."""

import sqlalchemy as sa
from alembic import op

revision = "0017"
down_revision = "0016"


def upgrade() -> None:
    op.add_column("instalments", sa.Column("first_due", sa.Date))
